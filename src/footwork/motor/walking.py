"""Motion on the ground. It is horizontal: slopes and steps only change the height, never the speed or heading."""

from typing import Final

from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, add_scaled, dot, is_zero, length, scale, sub, unit, zero
from footwork.motor.footing import STEP_GRACE, TOUCH, UPRIGHT, is_edge, is_high_edge
from footwork.motor.motor import LEAST_LIFT, MAX_HITS, Motor

# A stride is at most this many radii, so that a fast character meets stairs and crests one at a time.
STRIDE: Final = 0.5
MAX_STRIDES: Final = 32


def walk(motor: Motor, travel: Vec) -> Vec:
    """Follow the ground. Returns what is left of `travel` if the ground ends first."""
    state = motor.state
    strides = min(int(length(travel) / (STRIDE * motor.probe.radius)) + 1, MAX_STRIDES)
    stride = scale(travel, 1.0 / float(strides))
    for done in range(1, strides + 1):
        start, velocity, ground = state.position, state.velocity, state.ground_normal
        lifted = _slide(motor, stride, True)
        found = _snap(motor, start, stride)
        if lifted and not found and motor.probe.hit.time != MISS:
            # The step led onto something too steep, so it was a wall after all.
            state.position, state.velocity = start, velocity
            _slide(motor, stride, False)
            found = _snap(motor, start, stride)
        if not found:
            motor.leave_ground()
            if motor.probe.drops:  # start through a one-way platform, so that a tap is enough
                motor.advance(scale(state.up, -LEAST_LIFT))
            return scale(stride, float(strides - done))
        moved = sub(state.position, start)
        motor.stepped += dot(moved, ground) / dot(ground, state.up)
        if is_zero(moved):
            break
    return zero()


def along(ground: Vec, up: Vec, heading: Vec) -> Vec:
    """`heading`, raised or lowered onto a slope."""
    return add_scaled(heading, up, -dot(ground, heading) / dot(ground, up))


def _slide(motor: Motor, wanted: Vec, may_step: bool) -> bool:
    """One stride, along slopes and walls. Returns whether it went up a step."""
    state, probe = motor.state, motor.probe
    up, ground, heading, lifted = state.up, state.ground_normal, wanted, False
    motor.walls.clear()
    motor.brakes.clear()
    for _ in range(MAX_HITS):
        if is_zero(heading):
            break
        contact = motor.advance(along(ground, up, heading))
        if contact is None:
            break
        left = 1.0 - probe.hit.time
        wanted, heading = scale(wanted, left), scale(heading, left)
        if probe.walkable(contact.normal) and not is_high_edge(probe, state.position, contact):
            # Going along an edge's normal would overshoot the edge, and could hit a low ceiling.
            rolls = probe.brim == 0.0 and is_edge(probe, contact)
            ground = up if rolls and motor.lift_to(contact) > 0.0 else contact.normal
        elif may_step and motor.lift_over(contact) > 0.0:
            ground, lifted = up, True
        else:
            if dot(contact.normal, up) < -UPRIGHT and motor.walls.count == 0:
                lower = _lower_ground(motor, ground, heading)
                if lower != ground:
                    ground = lower
                    continue
            # The upright plane through the line where this surface meets the ground: it can't be climbed.
            wall = unit(add_scaled(contact.normal, ground, -dot(contact.normal, up) / dot(ground, up)))
            retreat = dot(wall, sub(probe.surface_velocity(contact, motor.dt), state.carry))
            motor.walls.add(wall, 0.0)
            motor.brakes.add(wall, min(retreat, 0.0))
            heading = motor.walls.nearest(wanted)
            state.wall_normal = contact.normal
    if motor.brakes.count > 0:
        state.velocity = motor.brakes.nearest(state.velocity)
    return lifted


def _lower_ground(motor: Motor, ground: Vec, heading: Vec) -> Vec:
    """On a ridge, one face's plane passes over the other, and can meet a roof that rolling over the edge would not."""
    up = motor.state.up
    under = motor.probe.sweep(motor.state.position, scale(up, -TOUCH))
    if under is None or not motor.probe.walkable(under.normal):
        return ground
    drop = dot(sub(along(ground, up, heading), along(under.normal, up, heading)), up)
    return under.normal if drop > 1e-6 * length(heading) else ground


def _snap(motor: Motor, start: Vec, stride: Vec) -> bool:
    """Come down by what the stride rose, and by a step or the steepest walkable slope beyond that."""
    state, probe = motor.state, motor.probe
    slope_drop = min(length(stride), probe.radius) * probe.slope_sine / probe.slope_cosine
    rose = max(dot(sub(state.position, start), state.up), 0.0)
    ground = motor.ground_within(rose + max(probe.step_height, slope_drop) + STEP_GRACE)
    if ground is None:
        return False
    motor.stand_on(ground)
    return True
