"""Sliding: a burst of speed in the crouched capsule, with no steering, that slopes feed or drain."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CROUCH
from footwork.character.move import Move
from footwork.geometry.vector import add_scaled, clamp, dot, flatten, length, scale, unit
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class SlideSettings:
    speed: float = setting(15.0, 0.0, 1e4)
    max_speed: float = setting(20.0, 0.0, 1e4)
    min_speed: float = setting(6.0, 0.01, 1e4)
    braking: float = setting(7.5, 0.0, 1e6)
    cooldown: float = setting(1.0, 0.0, 1000.0)
    height: float = setting(0.9, 0.02, 1000.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class SlideState:
    sliding: bool = False
    armed: bool = False  # by a press that is still held, so that one in the air counts on landing
    cooldown_ticks: int = 0  # until the next boost


@mypyc_attr(allow_interpreted_subclasses=True)
class Slide(Move[SlideSettings, SlideState]):
    """A burst of speed in the crouched capsule, from `CROUCH` at a run."""

    name: ClassVar[str] = "slide"
    priority: ClassVar[int] = 20
    Settings: ClassVar[type] = SlideSettings
    State: ClassVar[type] = SlideState

    def update(self, body: Body, state: SlideState) -> None:
        state.cooldown_ticks = max(state.cooldown_ticks - 1, 0)
        state.armed = body.pressed(CROUCH) or (state.armed and body.held(CROUCH))
        if state.armed and body.grounded and length(body.velocity) < self.settings.min_speed:
            state.armed = False  # only a crouch

    def claims(self, body: Body, state: SlideState) -> bool:
        if not ((state.sliding or state.armed) and body.held(CROUCH) and body.grounded):
            return False
        return length(body.velocity) >= self.settings.min_speed

    def enter(self, body: Body, state: SlideState) -> None:
        state.sliding, state.armed = True, False
        if state.cooldown_ticks == 0 and length(body.velocity) < self.settings.speed:
            body.velocity = scale(unit(body.velocity), self.settings.speed)

    def steer(self, body: Body, state: SlideState) -> None:
        settings = self.settings
        body.resize(settings.height)
        downhill = flatten(body.ground_normal, body.up)  # as long as the sine of the slope
        velocity = add_scaled(flatten(body.velocity, body.up), downhill, body.gravity * body.dt)
        speed = length(velocity) - settings.braking * body.surface.grip * body.dt
        body.velocity = scale(unit(velocity), clamp(speed, 0.0, settings.max_speed))

    def leave(self, body: Body, state: SlideState) -> None:
        state.sliding, state.cooldown_ticks = False, body.ticks(self.settings.cooldown)
        state.armed = not body.grounded and dot(body.velocity, body.up) < 1e-6  # it goes on after a drop
        body.resize(body.settings.height)
