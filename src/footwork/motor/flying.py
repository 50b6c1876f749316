"""Motion through the air: sliding along what is in the way, until there is ground to land on."""

from footwork.geometry.planes import Planes
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, scale, sub, unit, zero
from footwork.motor.corners import slip_round
from footwork.motor.footing import TOUCH, UPRIGHT, support
from footwork.motor.motor import MAX_HITS, Motor
from footwork.motor.openings import enter_wall
from footwork.motor.probe import Contact
from footwork.motor.walking import along


def fly(motor: Motor, wanted: Vec) -> Vec:
    """Returns the horizontal travel that is left if the character lands first."""
    state, probe = motor.state, motor.probe
    up, motion, lifted = state.up, wanted, 0.0
    motor.walls.clear()
    motor.brakes.clear()
    for _ in range(MAX_HITS):
        if is_zero(motion):
            break
        contact = motor.advance(motion)
        if contact is None:
            break
        left = 1.0 - probe.hit.time
        wanted, motion = scale(wanted, left), scale(motion, left)
        rising = dot(wanted, up) > 0.0
        if not rising and (dot(contact.normal, up) > UPRIGHT or motor.walls.count > 0):
            ground = support(probe, state.position, contact)
            if ground is not None:
                motor.stand_on(ground)
                return flatten(motion, up)
        if probe.walkable(contact.normal):
            # A jump up a slope rides it, and is neither slowed nor thrown higher.
            wanted = motion = along(contact.normal, up, flatten(motion, up))
            continue
        if motor.corner > 0.0 and slip_round(motor, contact, motion):
            continue
        dropped = -1.0 if rising else enter_wall(motor, contact, wanted)
        if dropped >= 0.0:
            wanted = motion = add_scaled(wanted, up, min(dropped, -dot(wanted, up) - TOUCH))
            continue
        lift = motor.lift_over(contact)
        lifted += lift
        if lift == 0.0:
            wanted = _meet_wall(motor, contact, wanted)
            motion = _deflect(motor.walls, wanted, up)
    if lifted > 0.0:
        motor.advance(scale(up, -lifted))
    return zero()


def hover(motor: Motor, wanted: Vec) -> None:
    """With no ground: every surface is a wall to slide along."""
    state, motion = motor.state, wanted
    if motor.passing:
        state.position = add(state.position, wanted)
        return
    motor.walls.clear()
    motor.brakes.clear()
    for _ in range(MAX_HITS):
        contact = None if is_zero(motion) else motor.advance(motion)
        if contact is None:
            break
        left = 1.0 - motor.probe.hit.time
        wanted, motion = scale(wanted, left), scale(motion, left)
        if not (motor.corner > 0.0 and motor.walls.count == 0 and slip_round(motor, contact, motion)):
            retreat = dot(contact.normal, motor.probe.surface_velocity(contact, motor.dt))
            motor.walls.add(contact.normal, 0.0)
            motor.brakes.add(contact.normal, min(retreat, 0.0))
            motion, state.wall_normal = motor.walls.nearest(wanted), contact.normal
    if motor.brakes.count > 0:
        state.velocity = motor.brakes.nearest(state.velocity)


def _meet_wall(motor: Motor, contact: Contact, wanted: Vec) -> Vec:
    state, normal = motor.state, contact.normal
    surface = motor.probe.surface_velocity(contact, motor.dt)
    total, carry = add(state.velocity, state.carry), state.carry
    if dot(normal, state.up) > 0.0:
        # A steep slope is also an upright wall, so that no push into it turns into height.
        side = unit(flatten(normal, state.up))
        retreat = min(dot(side, surface), 0.0)
        wanted, total, carry = (
            _stop_at(side, 0.0, wanted),
            _stop_at(side, retreat, total),
            _stop_at(side, retreat, carry),
        )
    motor.walls.add(normal, 0.0)
    motor.brakes.add(normal, min(dot(normal, surface), 0.0))
    if not is_zero(carry):
        carry = _deflect(motor.brakes, carry, state.up)
    state.velocity, state.carry = sub(_deflect(motor.brakes, total, state.up), carry), carry
    state.wall_normal = normal
    return wanted


def _stop_at(normal: Vec, least: float, motion: Vec) -> Vec:
    return add_scaled(motion, normal, max(least - dot(motion, normal), 0.0))


def _deflect(planes: Planes, motion: Vec, up: Vec) -> Vec:
    """Slide along the planes, but never higher than the motion was going: a steep gully is no ramp either."""
    slid, rise = planes.nearest(motion), max(dot(motion, up), 0.0)
    if dot(slid, up) > rise + 1e-12:
        planes.add(scale(up, -1.0), -rise)
        slid = planes.nearest(motion)
        planes.drop_last()
    return slid
