"""Lava, spikes and the like."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity
from footwork.state.schema import Nothing
from footwork.state.settings import setting
from footwork.world.behavior import Behavior


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class HurtSettings:
    damage: float = setting(25.0, 0.0, 1e9)
    interval: float = setting(0.5, 0.0, 3600.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Hurt(Behavior[HurtSettings, Nothing]):
    """Deals `damage` to whoever touches it: at once, and again every `interval` seconds."""

    name: ClassVar[str] = "hurt"
    Settings: ClassVar[type] = HurtSettings

    def stay(self, entity: Entity, state: Nothing, body: Body) -> None:
        if entity.ticks_touching(body) % max(entity.ticks(self.settings.interval), 1) == 0:
            body.character.hurt(self.settings.damage, weapon=entity.name)
