"""Gives the game each of the player's own events once.

An event can turn up three times: when its tick is predicted, in each replay of that tick, and from the server. A
correction can also move it by some ticks, so it is known by its kind, name and entity, and the nearest tick.
"""

from dataclasses import dataclass

from footwork.character.event import Event
from footwork.net.protocol.messages import OWN_EVENTS

# Seconds by which a replay may move an event, and by which the server may be later with one after a blackout.
MOVED = 0.3
DELAYED = 12.0
MAX_ENTRIES = 2048


@dataclass(slots=True)
class _Entry:
    """An event that the game has had."""

    event: Event
    tick: int  # where it was last seen
    confirmed: bool
    undone: bool = False  # a correction took it back, and it hasn't happened again yet


class EventHistory:
    def __init__(self, tick_rate: int) -> None:
        self._moved, self._delayed = MOVED * tick_rate, DELAYED * tick_rate
        self._entries: list[_Entry] = []

    def predicted(self, events: list[Event]) -> list[Event]:
        """Those of a tick's first simulation that are news."""
        return [event for event in events if self._is_news(event, [each for each in self._entries if each.undone])]

    def replayed(self, events: list[Event], after: int) -> list[Event]:
        """Those that are news, of a replay of every tick since `after`."""
        for entry in self._entries:
            entry.undone = entry.tick > after
        # One that was predicted before that tick and isn't confirmed may be happening later instead.
        earlier = [entry for entry in self._entries if not (entry.undone or entry.confirmed)]
        return [
            event
            for event in events
            if self._is_news(event, [each for each in self._entries if each.undone] + earlier, earlier)
        ]

    def confirmed(self, event: Event) -> bool:
        """Whether an event from the server is news."""
        open_entries = [each for each in self._entries if not each.confirmed and each.tick <= event.tick + self._moved]
        entry = _nearest(event, open_entries, self._delayed)
        if entry is None:
            self._add(_Entry(event, event.tick, True))
        else:
            entry.tick, entry.confirmed, entry.undone = event.tick, True, False
        return entry is None

    def retracted(self, heard: int) -> list[Event]:
        """A `retract` for each event of an entity that the server, having spoken up to a tick, never confirmed."""
        false = [each for each in self._entries if each.tick <= heard and not each.confirmed and _is_retractable(each)]
        if false:
            self._entries = [each for each in self._entries if not any(each is other for other in false)]
        return [_retraction(each.event) for each in false]

    def forget_before(self, tick: int) -> None:
        self._entries = [
            entry for entry in self._entries if entry.tick > tick - (self._moved if entry.confirmed else self._delayed)
        ]

    def _is_news(self, event: Event, candidates: list[_Entry], used_up: list[_Entry] | None = None) -> bool:
        entry = _nearest(event, candidates, self._moved)
        if entry is None:
            self._add(_Entry(event, event.tick, False))
            return True
        entry.tick, entry.undone = event.tick, False
        if used_up is not None:
            used_up[:] = [each for each in used_up if each is not entry]
        return False

    def _add(self, entry: _Entry) -> None:
        self._entries = [*self._entries[1 - MAX_ENTRIES :], entry]


def _is_retractable(entry: _Entry) -> bool:
    """A move's own events aren't, since a press that is late still happens."""
    return entry.event.entity is not None and entry.event.kind not in OWN_EVENTS


def _retraction(event: Event) -> Event:
    retraction = Event(event.tick, event.character, "retract", event.point, event.normal, 0.0, event.kind)
    retraction.entity = event.entity
    return retraction


def _key(event: Event) -> tuple[str, str, int | None]:
    return event.kind, event.name, event.entity


def _nearest(event: Event, entries: list[_Entry], most: float) -> _Entry | None:
    alike = [each for each in entries if _key(each.event) == _key(event)]
    nearest = min(alike, key=lambda each: abs(each.tick - event.tick), default=None)
    return nearest if nearest is not None and abs(nearest.tick - event.tick) <= most else None
