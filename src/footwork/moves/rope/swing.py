"""Swinging: a weight on the last stretch, which limits its distance from the pivot and does nothing else."""

from math import sqrt
from typing import Final

from footwork.character.body import Body
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit
from footwork.moves.rope.state import RopeSettings, RopeState

# Where less of the stick than this lies along the arc, a push away from the pivot goes up.
LEVEL_WITH_PIVOT: Final = 0.05


def swing(body: Body, settings: RopeSettings, state: RopeState, pivot: Vec, reach: float, let_out: float) -> None:
    """`reach` is what the other stretches leave for the last, and `let_out` is what the rope has just gained.

    The rope pulls along its line at each end of the tick (the RATTLE method), so a swing keeps its height.
    """
    body.drop_carry()
    dt, drift = body.dt, state.pivot_velocity
    arm = sub(body.center, add_scaled(pivot, drift, -dt))
    outward, fade = unit(arm), settings.damping * dt
    velocity = scale(sub(body.velocity, drift), 1.0 / (1.0 + fade * (1.0 + 0.5 * fade)))
    velocity = add(velocity, _push(body, settings, velocity, outward))
    state.energy = dot(velocity, velocity)

    fall = scale(body.up, -0.5 * body.gravity * dt)
    free = add_scaled(arm, add(velocity, fall), dt)
    taut = length(free) > reach
    end = _drawn_in(free, outward, reach) if taut else free
    mean = scale(sub(end, arm), 1.0 / dt)
    velocity = add(mean, fall)
    if taut:
        paying = (let_out - state.drawn_out) / dt - dot(drift, outward)
        velocity = add_scaled(flatten(velocity, unit(end)), unit(end), paying)

    # The motor moves by the mean of the velocity before and after an acceleration.
    body.velocity = add(drift, sub(scale(mean, 2.0), velocity))
    body.accelerate(scale(sub(velocity, mean), 2.0 / dt))


def _push(body: Body, settings: RopeSettings, velocity: Vec, outward: Vec) -> Vec:
    """The speed that the stick adds in this tick."""
    if is_zero(body.stick):
        return body.stick
    along = flatten(unit(body.stick), outward)
    if length(along) < LEVEL_WITH_PIVOT:
        along = flatten(scale(body.up, dot(body.stick, outward)), outward)
    along = unit(along)
    room = max(settings.push_speed - dot(velocity, along), 0.0)
    return scale(along, min(settings.push * length(body.stick) * body.dt, room))


def _drawn_in(free: Vec, outward: Vec, reach: float) -> Vec:
    """Back to the end of the rope along `outward`, or straight toward the pivot if that line passes it by."""
    aside = flatten(free, outward)
    if dot(aside, aside) >= 0.75 * reach * reach or dot(free, outward) <= 0.0:
        return scale(unit(free), reach)
    return add_scaled(aside, outward, sqrt(reach * reach - dot(aside, aside)))
