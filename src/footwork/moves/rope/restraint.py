"""After the motor has moved: bring the path to the character, and the character back within the rope's length."""

from math import sqrt
from typing import Final

from footwork.character.body import Body
from footwork.geometry.vector import add_scaled, clamp, dot, flatten, is_zero, length, scale, sub, unit, zero
from footwork.moves.rope.state import RopeState
from footwork.world.rope.path import RopePath

# Metres over its length that the path is left at, and that it can be before the character's move is refused.
CLOSE: Final = 1e-6
TOO_LONG: Final = 0.005
PULLS: Final = 6
# Metres of slack from bends coming off that are taken in, at least. Less is caught too softly to feel.
SUDDEN_SLACK: Final = 0.02
# A rope with less of its direction than this along the ground lifts a character, and doesn't drag it.
STEEP: Final = 0.5


def restrain(body: Body, state: RopeState) -> RopePath | None:
    """The path as it now is, or `None` if the rope can't hold."""
    path = body.rope_path(state.knots, state.hand)
    path.move_hand(body.center)
    slack = state.length - state.taken_in - path.length
    if path.slackened > SUDDEN_SLACK and slack < path.slackened + SUDDEN_SLACK:
        state.taken_in += max(slack, 0.0)
    pulled = slack < -CLOSE
    if pulled:
        _pull_in(body, path, state.length - state.taken_in)
    if not _holds(path, state):
        return _hold_back(body, state)
    if pulled or (path.changed and state.length - state.taken_in - path.length < SUDDEN_SLACK):
        _limit_velocity(body, state, path)
    return path


def _holds(path: RopePath, state: RopeState) -> bool:
    """A climb that something blocks is undone first."""
    used, most = path.length, max(state.length, state.length_before)
    if used > most + TOO_LONG or not path.is_sound():
        return False
    if used > state.length - state.taken_in + CLOSE:
        state.length = clamp(used, state.length, most)
        state.taken_in = max(state.length - used, 0.0)
    return True


def _pull_in(body: Body, path: RopePath, allowed: float) -> None:
    effort = 1.0  # more, where a wall takes most of a pull
    for _ in range(PULLS):
        excess, way = path.length - allowed, sub(path.pivot, body.center)
        if excess <= CLOSE:
            return
        inward, distance = unit(way), excess * effort
        level = flatten(inward, body.up)
        if body.grounded and length(level) < STEEP and dot(inward, body.up) > 0.0:
            body.leave_ground()
        elif body.grounded:
            inward, distance = unit(level), distance / max(length(level), 0.1)
        body.nudge(scale(inward, min(distance, length(way))))
        path.move_hand(body.center)
        gained = (allowed + excess - path.length) / excess
        effort = clamp(effort / max(gained, 0.01), 1.0, 8.0)


def _hold_back(body: Body, state: RopeState) -> RopePath | None:
    """The move would take a bend too many, or more rope than there is, so the character goes back and stops."""
    for lifted in (False, True):
        if lifted:
            body.leave_ground()
        body.nudge(sub(state.hand, body.center))
        path = body.rope_path(state.knots, state.hand)
        path.move_hand(body.center)
        if _holds(path, state):
            body.velocity = zero()
            return path
    return None


def _limit_velocity(body: Body, state: RopeState, path: RopePath) -> None:
    """Nothing outward is left, and any height that the pull added is paid for in speed."""
    outward = sub(body.center, path.pivot)
    outward = unit(flatten(outward, body.up) if body.grounded else outward)
    most = max(state.length - state.length_before, 0.0) + state.taken_in - state.drawn_out
    velocity = add_scaled(body.velocity, outward, min(most / body.dt - dot(body.velocity, outward), 0.0))
    unaided = state.drawn_out == 0.0 and state.length >= state.length_before and is_zero(state.pivot_velocity)
    if unaided and not body.grounded and state.target_ticks == 0:
        squared = max(state.energy - 2.0 * body.gravity * dot(sub(body.center, state.hand), body.up), 0.0)
        # Stepped in ticks, the same speed swings a little higher on a shorter rope.
        old = state.knots[-1]
        before, now = length(sub(state.hand, (old[0], old[1], old[2]))), length(sub(body.center, path.pivot))
        if path.changed and 0.0 < now < before:
            squared = min(squared, dot(velocity, velocity))
            squared /= 1.0 + 0.5 * body.gravity * body.dt * body.dt * (1.0 / now - 1.0 / before)
        if dot(velocity, velocity) > squared:
            velocity = scale(unit(velocity), sqrt(squared))
    body.velocity = velocity
