"""What the frame loop steps."""

from collections.abc import Sequence
from typing import Protocol

from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.game.bots.crew import Crew
from footwork.game.playable import Playable
from footwork.geometry.vector import Vec
from footwork.local import MAX_FRAME
from footwork.view.latch import Latch


class Session(Protocol):
    """A game, with whatever runs beside it."""

    game: Playable

    def update(self, dt: float, input: Input) -> Sequence[Event]:
        """Step the game, and all that runs beside it."""

    def elapsed(self, dt: float) -> float:
        """The seconds that are shown to have passed in the last update, which was given `dt`."""
        return min(dt, MAX_FRAME)

    def controls(self) -> tuple[Latch, Character, Crew] | None:
        """By which a bot can play in the player's place."""
        return None

    def server_position(self) -> Vec | None:
        """Where a server last had the player."""
        return None

    def figures(self) -> list[tuple[str, str]]:
        """For the network overlay."""
        return []


def is_restart(event: Event) -> bool:
    """Whether the characters have gone to another level, to the start of this one, or into a saved game."""
    return event.kind == "level" and event.name != "edit"
