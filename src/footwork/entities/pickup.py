"""Coins, keys and health."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.state.fields import shown
from footwork.state.settings import item_name, setting
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class PickupSettings:
    item: str = item_name()
    count: int = setting(1, 0.0, 1e9)
    heal: float = setting(0.0, 0.0, 1e9)
    respawn: float = setting(0.0, 0.0, 1e6)  # 0 is never


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class PickupState:
    ready: bool = shown(True)
    back_at: int = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Pickup(Behavior[PickupSettings, PickupState]):
    """Gives the first to touch it `count` of an `item`, and heals by `heal`. It comes back after `respawn` seconds."""

    name: ClassVar[str] = "pickup"
    Settings: ClassVar[type] = PickupSettings
    State: ClassVar[type] = PickupState
    starts_asleep: ClassVar[bool] = True

    def stay(self, entity: Entity, state: PickupState, body: Body) -> None:
        settings, character = self.settings, body.character
        only_heals = settings.heal > 0.0 and not settings.item
        if not state.ready or (only_heals and character.health >= character.profile.health.max):
            return
        if settings.item:
            body.give(settings.item, settings.count)
        if settings.heal > 0.0:
            character.health += settings.heal
        body.emit("pickup", entity.position, None, settings.item or entity.name)
        if settings.respawn == 0.0:
            entity.remove()
        else:
            state.ready, entity.visible, state.back_at = False, False, entity.tick + entity.ticks(settings.respawn)

    def update(self, entity: Entity, state: PickupState) -> None:
        if not state.ready and entity.tick >= state.back_at:
            state.ready, entity.visible = True, True
            entity.emit("appear")
        entity.sleep(None if state.ready else state.back_at)
