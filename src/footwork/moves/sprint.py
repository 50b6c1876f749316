"""Sprinting: a faster walk while the button is held, for as long as any stamina lasts."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import SPRINT
from footwork.character.move import Move
from footwork.geometry.vector import (
    is_zero,
)
from footwork.state.fields import shown
from footwork.state.settings import setting

RESTED: Final = 0.25  # the share of its stamina that a spent sprinter must get back


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class SprintSettings:
    pace: float = setting(1.6, 0.0, 100.0)
    stamina: float = setting(0.0, 0.0, 3600.0)
    recovery_time: float = setting(3.0, 0.01, 3600.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class SprintState:
    stamina: float = shown(1.0, 0.02)
    spent: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Sprint(Move[SprintSettings, SprintState]):
    """A faster walk while `SPRINT` is held, with optional stamina."""

    name: ClassVar[str] = "sprint"
    priority: ClassVar[int] = 8
    Settings: ClassVar[type] = SprintSettings
    State: ClassVar[type] = SprintState

    def update(self, body: Body, state: SprintState) -> None:
        # Jumping is no rest, since it keeps a sprint's speed.
        if state.stamina < 1.0 and body.grounded and not self.claims(body, state):
            state.stamina = min(state.stamina + body.dt / self.settings.recovery_time, 1.0)
            state.spent = state.spent and (state.stamina < RESTED or (body.held(SPRINT) and state.stamina < 1.0))

    def claims(self, body: Body, state: SprintState) -> bool:
        return body.held(SPRINT) and body.grounded and not state.spent and not is_zero(body.stick)

    def steer(self, body: Body, state: SprintState) -> None:
        if self.settings.stamina > 0.0:
            state.stamina = max(state.stamina - body.dt / self.settings.stamina, 0.0)
            state.spent = state.stamina < 1e-9
        body.resize(body.settings.height)
        body.walk(self.settings.pace)
