"""Crouching: a shorter capsule and a slower walk, until the button is let go and there is room to stand."""

from dataclasses import dataclass
from typing import ClassVar, final

from footwork.character.body import Body
from footwork.character.input import CROUCH
from footwork.character.move import Move, Nothing
from footwork.state.settings import setting


@final
@dataclass(frozen=True)
class CrouchSettings:
    height: float = setting(0.9, 0.02, 1000.0)
    pace: float = setting(0.4, 0.0, 10.0)


@final
class Crouch(Move[CrouchSettings, Nothing]):
    name: ClassVar[str] = "crouch"
    priority: ClassVar[int] = 10
    Settings: ClassVar[type] = CrouchSettings

    def claims(self, body: Body, state: Nothing) -> bool:
        return body.held(CROUCH) or not body.has_room(body.settings.height)

    def steer(self, body: Body, state: Nothing) -> None:
        body.resize(self.settings.height)
        body.walk(self.settings.pace)

    def leave(self, body: Body, state: Nothing) -> None:
        body.resize(body.settings.height)
