"""The shape of a fall: a top speed, a heavier descent, and a moment's hang at the top of a jump."""

from dataclasses import dataclass
from math import sqrt
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import (
    add,
    add_scaled,
    dot,
)
from footwork.state.settings import setting

DOWN: Final = -0.5  # of the stick
BRAKING: Final = 3.0  # in gravities, of a fall that is too fast


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class FallSettings:
    max_speed: float = setting(0.0, 0.0, 1e5)
    fast_speed: float = setting(0.0, 0.0, 1e5)
    gravity_scale: float = setting(1.0, 0.01, 100.0)
    apex_scale: float = setting(1.0, 0.01, 1.0)
    apex_speed: float = setting(2.0, 0.0, 1e4)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class FallState:
    hanging: bool = False  # in a jump whose button hasn't been let go


@mypyc_attr(allow_interpreted_subclasses=True)
class Fall(Move[FallSettings, FallState]):
    """A top speed of falling, a heavier descent, and a hang at the top of a held jump."""

    name: ClassVar[str] = "fall"
    priority: ClassVar[int] = 1  # last, once the velocity is settled
    Settings: ClassVar[type] = FallSettings
    State: ClassVar[type] = FallState

    def update(self, body: Body, state: FallState) -> None:
        gravity = body.gravity
        if body.grounded or gravity == 0.0:
            state.hanging = False
            return
        if body.signalled("jumped") and self.settings.apex_scale < 1.0:
            state.hanging = True
            self._allow_for_hang(body)
        state.hanging = state.hanging and body.held(JUMP) and not body.signalled("boosted")
        upward = dot(add(body.velocity, body.carry), body.up)
        body.scale_gravity((upward - self._after_tick(body, state, upward)) / (gravity * body.dt))

    def _allow_for_hang(self, body: Body) -> None:
        """A jump starts slower by what the weak gravity at its top will add, so its height stays the same."""
        settings, upward = self.settings, dot(add(body.velocity, body.carry), body.up)
        extra = settings.apex_speed * settings.apex_speed * (1.0 / settings.apex_scale - 1.0)
        wanted = sqrt(max(upward * upward - extra, upward * upward * settings.apex_scale))
        body.velocity = add_scaled(body.velocity, body.up, wanted - upward)

    def _after_tick(self, body: Body, state: FallState, upward: float) -> float:
        """Each range of speed has its own gravity. A tick may cross several, and the arc is the same at any rate."""
        settings, left = self.settings, body.dt
        top = settings.max_speed or 1e300
        top = max(top, settings.fast_speed) if body.lift < DOWN else top
        if upward < -top:
            return min(upward + BRAKING * body.gravity * left, -top)
        apex = min(settings.apex_speed, top) if state.hanging else 0.0
        upward, left = _slowed(upward, left, apex, body.gravity)
        upward, left = _slowed(upward, left, 0.0, body.gravity * settings.apex_scale)
        upward, left = _slowed(upward, left, -apex, body.gravity * settings.apex_scale * settings.gravity_scale)
        return _slowed(upward, left, -top, body.gravity * settings.gravity_scale)[0]


def _slowed(upward: float, seconds: float, least: float, gravity: float) -> tuple[float, float]:
    """The speed after that long, or `least` and the seconds that are then left."""
    if upward <= least:
        return upward, seconds
    after = upward - gravity * seconds
    return (after, 0.0) if after >= least else (least, (least - after) / gravity)
