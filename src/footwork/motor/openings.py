"""A character that steers at an opening which it fits goes in, although a tick's motion could carry it right past."""

from typing import Final

from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit
from footwork.motor.corners import MARGIN, onto_edge
from footwork.motor.footing import TOUCH
from footwork.motor.motor import Motor
from footwork.motor.probe import Contact

# Metres behind a surface at which a ray looks along it for the far side of an opening.
DEPTH: Final = 0.01
# Faces that one ray may meet there. All but the last are seams between solids.
MAX_FACES: Final = 6
# In heights of the body. A taller opening leaves time to steer in.
TALLEST: Final = 2.5


def enter_wall(motor: Motor, contact: Contact, wanted: Vec) -> float:
    """For a fall that presses on a wall. Returns the metres that it came down to go in, or -1 if it didn't."""
    state, probe, up = motor.state, motor.probe, motor.state.up
    inward, fall = unit(flatten(scale(contact.normal, -1.0), up)), -dot(wanted, up)
    if fall <= 0.0 or dot(wanted, inward) <= 1e-9:
        return -1.0
    sole = probe.sole(state.position)
    behind = add_scaled(add(sole, flatten(sub(contact.point, sole), up)), inward, DEPTH)
    drop = -probe.rounding - TOUCH
    for _ in range(MAX_FACES):
        sill = probe.cast(add_scaled(behind, up, -drop), scale(up, drop - fall), False) if drop < fall else None
        if sill is None:
            break
        drop += sill.gap
        if probe.walkable(probe.in_plane(sill.normal)) and _came_from_above(motor, -drop):
            bite = onto_edge(motor, contact)
            if _has_lintel(motor, sill.point, inward) and motor.detour(scale(up, MARGIN - drop), inward):
                state.position = add_scaled(state.position, inward, bite)
                return max(drop, 0.0)
        drop += TOUCH
    return -1.0


def _came_from_above(motor: Motor, height: float) -> bool:
    """Whether its fall began at least that much higher. A jump that falls short of a sill gets no help."""
    speed, gravity = dot(motor.state.velocity, motor.state.up), -dot(motor.gained, motor.state.up) / motor.dt
    return height <= TOUCH or speed * speed >= 2.0 * gravity * height


def _has_lintel(motor: Motor, sill: Vec, inward: Vec) -> bool:
    """A ledge under the open sky, or under the roof of the whole room, is no opening."""
    probe, up = motor.probe, motor.state.up
    start = add_scaled(sill, up, TOUCH)
    lintel = probe.cast(start, scale(up, TALLEST * motor.state.height), False)
    if lintel is None:
        return False
    return probe.cast(add_scaled(start, inward, -probe.radius), scale(up, lintel.gap + DEPTH), False) is None


def enter_floor(motor: Motor, motion: Vec) -> Vec:
    """For one who steers down: stop over a hole that this motion would cross. Returns the motion that is left."""
    state, probe, up = motor.state, motor.probe, motor.state.up
    level = flatten(motion, up)
    way, reach = unit(level), probe.radius + length(level) + TOUCH
    if is_zero(way) or dot(motion, up) > 1e-9:
        return motion
    under, distance = add_scaled(probe.sole(state.position), up, -DEPTH), 0.0
    for _ in range(MAX_FACES):
        side = probe.cast(add_scaled(under, way, distance), scale(way, reach - distance), False)
        if side is None or probe.walkable(probe.in_plane(side.normal)):
            break
        distance += side.gap
        run = scale(way, max(distance - probe.radius, 0.0))
        is_hole = probe.sweep(add(state.position, run), scale(up, -probe.step_height - probe.radius)) is None
        if is_hole and probe.sweep(state.position, run) is None:
            state.position = add(state.position, run)
            state.velocity = flatten(state.velocity, way)
            motor.leave_ground()
            return sub(motion, level)
        distance += TOUCH
        if distance >= reach:
            break
    return motion
