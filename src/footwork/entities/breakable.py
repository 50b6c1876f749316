"""Blocks and targets that break."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.entity.entity import Entity, EntityDamage
from footwork.geometry.vector import dot
from footwork.state.fields import shown
from footwork.state.settings import item_name, setting
from footwork.world.behavior import Behavior

FROM_BELOW: Final = -0.7


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class BreakableSettings:
    health: float = setting(1.0, 0.001, 1e9)
    bump: bool = False
    item: str = item_name()  # for whoever breaks it


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class BreakableState:
    damage: float = shown(0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Breakable(Behavior[BreakableSettings, BreakableState]):
    """Goes once it has taken `health` in damage or, with `bump`, when a head hits it from below."""

    name: ClassVar[str] = "breakable"
    Settings: ClassVar[type] = BreakableSettings
    State: ClassVar[type] = BreakableState

    def hurt(self, entity: Entity, state: BreakableState, damage: EntityDamage) -> None:
        state.damage += damage.amount
        if state.damage >= self.settings.health:
            self._break(entity, damage.attacker)

    def stay(self, entity: Entity, state: BreakableState, body: Body) -> None:
        if self.settings.bump and not body.grounded and dot(entity.contact(body).normal, body.up) < FROM_BELOW:
            self._break(entity, body)

    def _break(self, entity: Entity, body: Body | None) -> None:
        if body is not None and self.settings.item:
            body.give(self.settings.item)
        entity.emit("break")
        entity.remove()
