"""Gliding: a slow, steerable descent while jump is held."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import JUMP
from footwork.character.move import Move
from footwork.geometry.vector import (
    add,
    add_scaled,
    clamp,
    dot,
)
from footwork.state.settings import setting

BRAKING: Final = 60.0  # m/s², of a fall as the glider opens
# What brings a rising glider back to its sink is weak, so that a wind can lift it: m/s² at least, and per second.
WEIGHT: Final = 4.0
DRAG: Final = 2.5


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class GlideSettings:
    sink_speed: float = setting(2.0, 0.0, 1e4)
    pace: float = setting(1.0, 0.0, 100.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class GlideState:
    open: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Glide(Move[GlideSettings, GlideState]):
    """Holding `JUMP` in a fall sinks slowly, with full steering."""

    name: ClassVar[str] = "glide"
    priority: ClassVar[int] = 15
    Settings: ClassVar[type] = GlideSettings
    State: ClassVar[type] = GlideState

    def claims(self, body: Body, state: GlideState) -> bool:
        if body.grounded or not body.held(JUMP) or body.signalled("launched") or body.signalled("boosted"):
            return False
        # A button that is still held from a jump waits for the fall to begin in earnest.
        upward = dot(add(body.velocity, body.carry), body.up)
        return state.open or upward <= -self.settings.sink_speed or (upward <= 0.0 and body.pressed(JUMP))

    def enter(self, body: Body, state: GlideState) -> None:
        state.open = True

    def steer(self, body: Body, state: GlideState) -> None:
        body.signal("full_steering")
        body.scale_gravity(0.0)
        body.walk(self.settings.pace)
        excess = dot(add(body.velocity, body.carry), body.up) + self.settings.sink_speed
        change = clamp(-excess, -max(DRAG * excess, WEIGHT) * body.dt, BRAKING * body.dt)
        body.velocity = add_scaled(body.velocity, body.up, change)

    def leave(self, body: Body, state: GlideState) -> None:
        state.open = False
