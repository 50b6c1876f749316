"""The interface of every behaviour, built in or a user's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from mypy_extensions import mypyc_attr

from footwork.argument_types import SettingsT, SettingValue, StateT
from footwork.state.schema import Nothing
from footwork.state.settings import make_settings

if TYPE_CHECKING:
    from footwork.character.body import Body
    from footwork.entity.entity import Entity, EntityDamage


@mypyc_attr(allow_interpreted_subclasses=True)
class Behavior(Generic[SettingsT, StateT]):
    """Subclass it with a `name`, a frozen dataclass of `Settings`, a dataclass of `State`, and a few of the methods.

    The keywords that make one become its `settings`. One instance can serve many entities and simulations, and a client
    replays its methods, so all that changes belongs in `state`.
    """

    name: ClassVar[str] = ""
    Settings: ClassVar[type[Any]] = Nothing
    State: ClassVar[type[Any]] = Nothing
    starts_asleep: ClassVar[bool] = False

    def __init__(self, **settings: SettingValue) -> None:
        kind = type(self)
        self.settings: SettingsT = make_settings(kind.Settings, kind.name, settings)

    def update(self, entity: Entity, state: StateT) -> None:
        """Every tick while the entity is awake, before the characters move."""

    def enter(self, entity: Entity, state: StateT, body: Body) -> None:
        """A character has begun to touch it."""

    def stay(self, entity: Entity, state: StateT, body: Body) -> None:
        """Every tick in which a character touches it, the first included."""

    def leave(self, entity: Entity, state: StateT, body: Body) -> None:
        """A character no longer touches it, or has died or gone."""

    def use(self, entity: Entity, state: StateT, body: Body) -> None:
        """A character in reach has faced it and pressed `USE`."""

    def hurt(self, entity: Entity, state: StateT, damage: EntityDamage) -> None:
        """It has been shot, or given to `Entity.hurt`. Shots stop at an entity that has this, solid or not."""

    def watches(self) -> Sequence[str]:
        """The names of entities whose changes wake this one."""
        return ()
