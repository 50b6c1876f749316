"""Climbing: while the button is held inside a climbable volume, the character moves freely and has no weight."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CLIMB
from footwork.character.move import Move
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    dot,
    flatten,
    is_zero,
    length,
    move_toward,
    scale,
    sub,
    unit,
    zero,
)
from footwork.state.settings import setting

MAX_EASED: Final = 3.0  # radii, from a ladder's middle
TOP: Final = 0.05  # metres by which a ledge may be higher than the top of a ladder


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class ClimbSettings:
    speed: float = setting(2.5, 0.0, 1e4)
    cooldown: float = setting(0.2, 0.0, 1000.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class ClimbState:
    holding: bool = False
    cooldown_ticks: int = 0  # until it can grab again, after jumping off


@mypyc_attr(allow_interpreted_subclasses=True)
class Climb(Move[ClimbSettings, ClimbState]):
    """Free movement inside a climbable volume, while `CLIMB` is held."""

    name: ClassVar[str] = "climb"
    priority: ClassVar[int] = 27
    Settings: ClassVar[type] = ClimbSettings
    State: ClassVar[type] = ClimbState

    def update(self, body: Body, state: ClimbState) -> None:
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if state.holding:
            body.signal("foothold")

    def claims(self, body: Body, state: ClimbState) -> bool:
        if not body.held(CLIMB) or state.cooldown_ticks > 0 or body.signalled("launched"):
            return False
        return body.climbable() is not None or (_rise(body) < 0.0 and _way_in(body, -1.0) is not None)

    def enter(self, body: Body, state: ClimbState) -> None:
        state.holding = True

    def steer(self, body: Body, state: ClimbState) -> None:
        speed, up, rise = self.settings.speed, body.up, _rise(body)
        across = body.stick if body.planar else scale(body.right, body.input.move[0])
        way = add_scaled(across, up, rise)
        velocity = scale(way, speed if body.planar else speed / max(length(way), 1.0))
        if rise != 0.0 and is_zero(across):
            aside = _way_in(body, 1.0 if rise > 0.0 else -1.0)
            velocity = (
                velocity if aside is None else add(velocity, move_toward(zero(), scale(aside, 1.0 / body.dt), speed))
            )
        hold = body.climbable()
        if hold is not None:
            if rise > 0.0:
                body.leave_ground()
            body.carry_with(hold)
        body.velocity = _at_top(body, velocity) if rise > 0.0 else velocity

    def leave(self, body: Body, state: ClimbState) -> None:
        state.holding = False
        if body.signalled("launched"):
            state.cooldown_ticks = body.ticks(self.settings.cooldown)
        elif dot(body.velocity, body.up) > 0.0:  # it falls at once
            body.velocity = flatten(body.velocity, body.up)


def _rise(body: Body) -> float:
    return body.lift if body.planar or body.lift != 0.0 else body.input.move[1]


def _way_in(body: Body, sign: float) -> Vec | None:
    """The shift toward a ladder's middle after which the body could go up or down it. Zero if it already can."""
    step = scale(body.up, sign * body.settings.radius)
    middle = body.climbable_middle(step)
    if middle is None or body.sweep(body.position, step) is None:
        return None if middle is None or not body.grounded else zero()
    aside = flatten(sub(middle, body.position), body.up)
    aside = (aside[0], aside[1], 0.0) if body.planar else aside
    if length(aside) > MAX_EASED * body.settings.radius:
        return None
    wall = body.sweep(body.position, aside)  # a ladder that is thinner than the body, against a wall
    if wall is not None and not body.walkable(wall.normal):
        aside = add_scaled(aside, wall.normal, -dot(aside, wall.normal) * (1.0 - wall.distance / length(aside)))
    return aside if body.sweep(add(body.position, aside), scale(step, 2.0)) is None else None


def _at_top(body: Body, velocity: Vec) -> Vec:
    """A climber stays at a top that has nothing to stand on. Forward then goes forward, and onto any ledge there."""
    up, rise = body.up, dot(velocity, body.up) * body.dt
    if body.climbable(scale(up, rise)) is not None:
        return velocity
    over = add_scaled(body.position, up, rise + TOP)
    ground = body.sweep(over, scale(up, -rise - TOP))
    if ground is not None and body.walkable(ground.normal):
        return add_scaled(velocity, up, max(TOP - ground.distance + 1e-6, 0.0) / body.dt)
    low, high = 0.0, rise
    for _ in range(8):
        middle = 0.5 * (low + high)
        low, high = (low, middle) if body.climbable(scale(up, middle)) is None else (middle, high)
    body.slip_corners(TOP)
    onward = zero() if body.planar or body.lift != 0.0 else scale(body.forward, dot(velocity, up))
    ahead = add_scaled(over, unit(onward), 2.0 * body.settings.radius)
    if body.raycast(ahead, scale(up, -1.0), body.settings.radius + rise + TOP) is None:
        onward = zero()
    return add_scaled(add(flatten(velocity, up), onward), up, (low if low > 0.01 * rise else 0.0) / body.dt)
