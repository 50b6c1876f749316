"""The dash: a short, straight burst with no gravity."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import DASH
from footwork.character.move import Move
from footwork.geometry.vector import (
    Vec,
    add_scaled,
    dot,
    flatten,
    is_zero,
    scale,
    unit,
)
from footwork.state.fields import shown
from footwork.state.settings import setting

DEAD_ZONE: Final = 0.2  # of the stick
OCTANT: Final = 0.41421  # the tangent of 22.5 degrees


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class DashSettings:
    speed: float = setting(20.0, 0.0, 1e4)
    duration: float = setting(0.15, 0.001, 100.0)
    keep: float = setting(2.0 / 3.0, 0.0, 1.0)
    charges: int = setting(1, 1.0, 1000.0)
    cooldown: float = setting(0.2, 0.0, 1000.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class DashState:
    ready: bool = shown(True)  # it has a charge
    used: int = 0
    time_left: float = 0.0
    cooldown_ticks: int = 0
    direction: Vec = (0.0, 0.0, 0.0)
    pace: float = 1.0  # the share of the speed that the last tick had


@mypyc_attr(allow_interpreted_subclasses=True)
class Dash(Move[DashSettings, DashState]):
    """`DASH` gives a short, straight burst with no gravity. Its charges refill on the ground."""

    name: ClassVar[str] = "dash"
    priority: ClassVar[int] = 45
    Settings: ClassVar[type] = DashSettings
    State: ClassVar[type] = DashState

    def update(self, body: Body, state: DashState) -> None:
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        if state.time_left > 0.0 and body.signalled("boosted"):
            state.time_left, state.pace = 0.0, 0.0
        if state.used > 0 and body.grounded:
            self._refill(state)
        if body.pressed(DASH) and state.ready and state.cooldown_ticks == 0 and state.time_left == 0.0:
            self._start(body, state)
        if state.time_left > 0.0 and dot(state.direction, body.up) > 0.1:
            body.signal("no_jump")

    def claims(self, body: Body, state: DashState) -> bool:
        if state.used > 0 and body.signalled("foothold"):
            self._refill(state)
        if body.signalled("jumped"):  # it keeps all of its speed
            state.time_left, state.pace = 0.0, 0.0
        return state.time_left > 0.0

    def steer(self, body: Body, state: DashState) -> None:
        if is_zero(state.direction):
            self._aim(body, state)
        # It may end within a tick, so that it goes as far at any rate.
        share = min(state.time_left / body.dt, 1.0)
        state.pace = share + (1.0 - share) * self.settings.keep
        state.time_left = state.time_left - body.dt if state.time_left > body.dt + 1e-9 else 0.0
        body.carry = flatten(body.carry, body.up)
        body.velocity = scale(state.direction, self.settings.speed * state.pace)

    def leave(self, body: Body, state: DashState) -> None:
        if state.pace > 0.0 and not body.signalled("boosted"):
            body.velocity = scale(body.velocity, self.settings.keep / state.pace)
        state.time_left = 0.0

    def _refill(self, state: DashState) -> None:
        if state.time_left == 0.0:
            state.used, state.ready = 0, True

    def _start(self, body: Body, state: DashState) -> None:
        state.used += 1
        state.ready, state.time_left = state.used < self.settings.charges, self.settings.duration
        state.cooldown_ticks, state.direction = body.ticks(self.settings.cooldown), _steered(body)
        # At once, for a jump in this very tick to keep.
        body.velocity = scale(body.facing if is_zero(state.direction) else state.direction, self.settings.speed)

    def _aim(self, body: Body, state: DashState) -> None:
        """With the stick idle. Seen from above, a body can face up or down the map too."""
        headings = body.posted("heading")
        state.direction = headings[0].point if headings else body.facing


def _steered(body: Body) -> Vec:
    if not body.planar:
        return unit(body.stick)
    across, upward = dot(body.stick, body.right), max(body.lift, 0.0) if body.grounded else body.lift
    least = max(OCTANT * max(abs(across), abs(upward)), DEAD_ZONE)
    return unit(add_scaled(scale(body.right, _sign(across, least)), body.up, _sign(upward, least)))


def _sign(value: float, least: float) -> float:
    return 1.0 if value >= least else -1.0 if value <= -least else 0.0
