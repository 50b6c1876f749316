"""Climbing: while the button is held inside a climbable volume, the character moves freely and has no weight."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CLIMB
from footwork.character.move import Move
from footwork.geometry.vector import add_scaled, dot, flatten, length, scale
from footwork.state.settings import setting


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
        return body.climbable() is not None

    def enter(self, body: Body, state: ClimbState) -> None:
        state.holding = True

    def steer(self, body: Body, state: ClimbState) -> None:
        across, ahead = body.input.move
        way = add_scaled(scale(body.right, across), body.up, ahead if body.lift == 0.0 else body.lift)
        hold = body.climbable()
        if hold is not None:
            if dot(way, body.up) > 0.0:
                body.leave_ground()
            body.carry_with(hold)
        body.velocity = scale(way, self.settings.speed / max(length(way), 1.0))

    def leave(self, body: Body, state: ClimbState) -> None:
        state.holding = False
        if body.signalled("launched"):
            state.cooldown_ticks = body.ticks(self.settings.cooldown)
        elif dot(body.velocity, body.up) > 0.0:  # it falls at once
            body.velocity = flatten(body.velocity, body.up)
