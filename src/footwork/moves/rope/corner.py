"""Climbing past a bend. The rope alone would pull the character into the corner, so it steers for a place beyond."""

from typing import Final

from footwork.character.body import Body
from footwork.geometry.vector import add_scaled, cross, dot, flatten, length, scale, sub, unit, zero
from footwork.moves.rope.state import RopeState
from footwork.world.rope.path import RopePath

CLEARANCE: Final = 0.15  # radii
# It gives up after this many times as long as the straight way would take.
TIMEOUT: Final = 2.5


def is_at_corner(body: Body, path: RopePath) -> bool:
    near = 0.5 * body.height + body.settings.radius
    return len(path.points) > 1 and length(sub(path.pivot, body.center)) <= near


def choose_target(body: Body, state: RopeState, path: RopePath, speed: float) -> None:
    """A little way along the next stretch, and as far out from it as the capsule needs."""
    bend, radius = path.pivot, body.settings.radius
    stretch = sub(path.points[-2], bend)
    outward = unit(cross(path.pivot_axis, stretch))
    room = (1.0 + CLEARANCE) * radius + (0.5 * body.height - radius) * abs(dot(outward, body.up))
    target = add_scaled(add_scaled(bend, unit(stretch), min(radius, length(stretch))), outward, room)
    state.target, state.target_part = body.localize(path.pivot_part, target), path.pivot_part
    state.target_ticks = body.ticks(min(TIMEOUT * length(sub(target, body.center)) / speed, 60.0)) + 1


def work_round(body: Body, state: RopeState, speed: float) -> None:
    """Weightless, and along whatever is in the way."""
    way, step = sub(body.locate(state.target_part, state.target), body.center), speed * body.dt
    state.target_ticks -= 1
    if length(way) <= step or state.target_ticks == 0:
        stop(body, state)
        return
    heading = unit(way)
    wall = body.sweep(body.position, scale(heading, step))
    if wall is not None and wall.distance < 0.1 * step:
        heading = unit(flatten(heading, wall.normal))
    body.drop_carry()
    body.velocity = add_scaled(zero() if body.grounded else state.pivot_velocity, heading, speed)


def stop(body: Body, state: RopeState) -> None:
    state.target_ticks, body.velocity = 0, zero() if body.grounded else state.pivot_velocity
