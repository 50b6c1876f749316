"""Water, as a volume that moves can ask about."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.state.schema import Nothing
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
class Water(Behavior[Nothing, Nothing]):
    """Reports a `splash` as a character comes in or goes out. A move finds it by `body.touching("water")`."""

    name: ClassVar[str] = "water"

    def enter(self, entity: Entity, state: Nothing, body: Body) -> None:
        self._splash(entity, body)

    def leave(self, entity: Entity, state: Nothing, body: Body) -> None:
        self._splash(entity, body)

    def _splash(self, entity: Entity, body: Body) -> None:
        if not body.teleported and body.character.alive:
            body.emit("splash", None, None, entity.name)
