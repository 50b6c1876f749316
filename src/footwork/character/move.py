"""The interface of every move, built in or a user's own."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, final

from mypy_extensions import mypyc_attr

from footwork.geometry.vector import Vec
from footwork.state.settings import make_settings
from footwork.world.world import Hit

if TYPE_CHECKING:
    from footwork.character.body import Body

SettingsT = TypeVar("SettingsT")
StateT = TypeVar("StateT")


@final
@dataclass(frozen=True)
class Nothing:
    """The settings or state of a move that has none."""


@final
class Preview:
    """Where an arrow would be on each tick, and where it would land."""

    def __init__(self, points: tuple[Vec, ...], hit: Hit | None) -> None:
        self.points = points
        self.hit = hit


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Generic[SettingsT, StateT]):
    """One instance serves every character of a profile, so all that changes belongs in `state`."""

    name: ClassVar[str] = ""
    priority: ClassVar[int] = 50
    Settings: ClassVar[type[Any]] = Nothing
    State: ClassVar[type[Any]] = Nothing

    def __init__(self, **settings: object) -> None:
        kind = type(self)
        self.settings: SettingsT = make_settings(kind.Settings, kind.name, settings)

    def weapons(self) -> dict[str, Any]:
        """The settings of each weapon that it adds to the profile's slots, by name."""
        return {}

    def _table(self) -> dict[str, Any]:
        """The keywords that make this move again."""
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

    def _preview(self, body: Body, state: StateT) -> Preview | None:
        return None

    def _stop_dart(self, state: StateT, end: Vec) -> None:
        """What it had flying to `end` has struck a character."""
