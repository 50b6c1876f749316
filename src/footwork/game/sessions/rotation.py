"""A server's list of levels, and when it goes on to the next."""

from collections.abc import Sequence
from typing import NamedTuple

from footwork import Event, Level, Profile
from footwork.game.sessions.online import Host
from footwork.world.level import layout_of

GOAL_SECONDS = 3.0  # for which a player who has reached a goal can enjoy it
MINUTES_WITHOUT_GOAL = 10.0


class Entry(NamedTuple):
    name: str
    level: Level
    profile: Profile


class Rotation:
    """A level ends soon after a player reaches a goal, or once players have had `minutes` in it."""

    def __init__(self, host: Host, entries: Sequence[Entry], minutes: float | None) -> None:
        self._host, self._entries, self._minutes = host, entries, minutes
        self._index, self._seconds_left = 0, 0.0
        self._begin(0)

    def update(self, dt: float, events: Sequence[Event]) -> Entry | None:
        """Returns the level that it has gone on to, if it has."""
        players = {each.id for each in self._host.server.players}
        self._seconds_left -= dt if players else 0.0
        if any(event.kind == "goal" and event.character in players for event in events):
            self._seconds_left = min(self._seconds_left, GOAL_SECONDS)
        if self._seconds_left > 0.0 or (len(self._entries) == 1 and self._minutes is None):
            return None
        entry = self._begin((self._index + 1) % len(self._entries))
        self._host.change_level(entry.level, entry.profile)
        return entry

    def _begin(self, index: int) -> Entry:
        entry = self._entries[index]
        has_goal = any(volume.kind == "goal" for volume in layout_of(entry.level).volumes)
        self._index = index
        self._seconds_left = 60.0 * (self._minutes or (float("inf") if has_goal else MINUTES_WITHOUT_GOAL))
        return entry
