"""Doors, gates and lifts that wait to be called."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.geometry.vector import Vec, add, move_toward
from footwork.state.fields import shown
from footwork.state.settings import item_name, setting
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class DoorSettings:
    offset: Vec = (0.0, 3.0, 0.0)
    speed: float = setting(4.0, 0.001, 1e4)
    opened_by: str = ""
    key: str = item_name()  # which is used up
    close_after: float = setting(0.0, 0.0, 1e6)  # seconds from its use; 0 waits for another


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class DoorState:
    open: bool = shown(False)
    locked: bool = True  # if it has a key
    close_at: int = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Door(Behavior[DoorSettings, DoorState]):
    """Slides by `offset` while every switch named `opened_by` is on. Or else `USE` opens it, given its `key`."""

    name: ClassVar[str] = "door"
    Settings: ClassVar[type] = DoorSettings
    State: ClassVar[type] = DoorState

    def watches(self) -> Sequence[str]:
        return [self.settings.opened_by] if self.settings.opened_by else []

    def use(self, entity: Entity, state: DoorState, body: Body) -> None:
        settings = self.settings
        if settings.opened_by:
            return
        if settings.key and state.locked and not body.take(settings.key):
            body.emit("locked", entity.position, None, settings.key)
            return
        state.locked, state.close_at = False, entity.tick + entity.ticks(settings.close_after)
        self._swing(entity, state, not state.open)

    def update(self, entity: Entity, state: DoorState) -> None:
        settings = self.settings
        timed = state.open and settings.close_after > 0.0 and not settings.opened_by
        if settings.opened_by:
            switches = [each for each in entity.find_all(settings.opened_by) if "switch" in each.behaviors]
            self._swing(entity, state, bool(switches) and all(each.state("switch").on for each in switches))
        elif timed and entity.tick >= state.close_at:
            self._swing(entity, state, False)
        goal = add(entity.home, settings.offset) if state.open else entity.home
        entity.move_to(move_toward(entity.position, goal, settings.speed * entity.dt))
        if entity.position == goal:
            entity.sleep(state.close_at if timed and state.open else None)

    def _swing(self, entity: Entity, state: DoorState, wide: bool) -> None:
        if wide != state.open:
            state.open = wide
            entity.emit("door_open" if wide else "door_close")
