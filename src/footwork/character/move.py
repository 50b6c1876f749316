"""The interface of every move, built in or a user's own."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, ClassVar, Generic, final

from mypy_extensions import mypyc_attr

from footwork.argument_types import SettingsT, SettingValue, StateT
from footwork.geometry.vector import Vec
from footwork.state.schema import Nothing
from footwork.state.settings import make_settings
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.character.body import Body
    from footwork.character.queries.shot import Shot
    from footwork.combat.damage import Damage


@final
class Preview:
    """Where a projectile would be on each tick (`points`), and the `hit` where it would land, or None."""

    def __init__(self, points: tuple[Vec, ...], hit: Hit | None) -> None:
        self.points = points
        self.hit = hit


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Generic[SettingsT, StateT]):
    """Subclass it with a `name`, a frozen dataclass of `Settings`, a dataclass of `State`, and a few of the methods.

    Moves run in order of `priority`, the highest first. The keywords that make one become its `settings`. One instance
    serves every character of a profile, so all that changes belongs in `state`.
    """

    name: ClassVar[str] = ""
    priority: ClassVar[int] = 50
    Settings: ClassVar[type[Any]] = Nothing
    State: ClassVar[type[Any]] = Nothing

    def __init__(self, **settings: SettingValue) -> None:
        kind = type(self)
        self.settings: SettingsT = make_settings(kind.Settings, kind.name, settings)

    def settings_table(self) -> dict[str, Any]:
        """The keywords that make this move again. Override it if yours has an `__init__` that takes others."""
        settings: Any = self.settings
        return asdict(settings)

    def update(self, body: Body, state: StateT) -> None:
        """Every tick, whatever the mode: timers and actions."""

    def claims(self, body: Body, state: StateT) -> object:
        """Whether this move wants to be the mode for this tick. Any true value will do."""
        return False

    def enter(self, body: Body, state: StateT) -> None:
        """It has become the mode."""

    def steer(self, body: Body, state: StateT) -> None:
        """Every tick while it is the mode: set the velocity."""

    def leave(self, body: Body, state: StateT) -> None:
        """Another has become the mode."""

    def finish(self, body: Body, state: StateT) -> None:
        """Every tick, whatever the mode, after the motor has moved the character."""

    def accepts_state(self, state: StateT) -> bool:
        """Whether a state from a server or a recording is one that this move can go on from."""
        return True

    def weapons(self) -> dict[str, Any]:
        """The settings of each weapon that it adds to the profile's slots, by name."""
        return {}

    def has_weapon(self, body: Body, state: StateT, name: str) -> bool:
        """Whether the character can hold one of this move's weapons just now."""
        return True

    def damage_taken(self, body: Body, state: StateT, damage: Damage) -> float:
        """How much of some damage the character takes, as armour or a team would have it."""
        return damage.amount

    def cast_shot(self, shot: Shot) -> None:
        """Cast the rays of a shot that `body.shoot` fired with one of this move's weapons."""

    def projectile_hit(self, state: StateT, end: Vec) -> None:
        """What `body.strike` sent toward `end` with one of this move's weapons has hit a character."""

    def weapon_preview(self, body: Body, state: StateT) -> Preview | None:
        """Where the shot that is being aimed would go, for the game to draw."""
        return None
