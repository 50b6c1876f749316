"""Crouching: a shorter capsule and a slower walk, until the button is let go and there is room to stand."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.input import CROUCH
from footwork.character.move import Move
from footwork.state.schema import Nothing
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class CrouchSettings:
    height: float = setting(0.9, 0.02, 1000.0)
    pace: float = setting(0.4, 0.0, 10.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Crouch(Move[CrouchSettings, Nothing]):
    """A shorter capsule and a slower walk, while `CROUCH` is held or there is no room to stand."""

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
