"""Teleporters."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.errors import FootworkError
from footwork.geometry.vector import Vec, add_scaled
from footwork.state.schema import Nothing
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class TeleportSettings:
    to: Vec = (0.0, 0.0, 0.0)
    target: str = ""


@mypyc_attr(allow_interpreted_subclasses=True)
class Teleport(Behavior[TeleportSettings, Nothing]):
    """Sends whoever walks into it to the point `to`, or to the foot of the entity named `target`."""

    name: ClassVar[str] = "teleport"
    Settings: ClassVar[type] = TeleportSettings

    def enter(self, entity: Entity, state: Nothing, body: Body) -> None:
        if body.teleported:  # it has arrived here, and must step out before it can go back
            return
        place = self.settings.to
        if self.settings.target:
            target = entity.find(self.settings.target)
            if target is None:
                raise FootworkError(f"there is no entity named {self.settings.target!r} to teleport to")
            x, y, z = target.size
            up = target.up
            place = add_scaled(target.position, up, -0.5 * (abs(x * up[0]) + abs(y * up[1]) + abs(z * up[2])))
        body.character.teleport(place)
        body.emit("teleport", None, None, entity.name)
