"""A server's events on their way to its clients. Each is encoded once, and waits for each group's next snapshots."""

from typing import Final, final

from footwork.character.event import Event
from footwork.codec.bits import Writer
from footwork.codec.events import StringTable, write_event, write_head
from footwork.net.protocol.messages import OWN_EVENTS, PUBLIC_EVENTS, UNSHARED_EVENTS
from footwork.net.protocol.snapshots import MAX_EVENTS_AGE

NOTHING: Final = b""


@final
class Encoded:
    def __init__(self, event: Event, words: StringTable) -> None:
        self.tick = event.tick
        self.character = event.character
        self.is_own = event.kind in OWN_EVENTS
        self.of_entity = event.entity is not None
        self.is_public = self.of_entity or event.kind in PUBLIC_EVENTS  # even where its character is hidden
        self.bits = Writer()
        write_event(self.bits, event, words)

    def is_told(self, owner: int, hidden: set[int]) -> bool:
        return self.character == owner if self.is_own else self.is_public or self.character not in hidden


def encoded(events: list[Event], words: StringTable) -> list[Encoded]:
    return [Encoded(event, words) for event in events if event.entity or event.kind not in UNSHARED_EVENTS]


@final
class Backlog:
    """What a group of players has yet to be told. Most of them are told just the same, in the same message."""

    def __init__(self) -> None:
        self.has_entities = False
        self._all: list[Encoded] = []
        self._shared: list[Encoded] = []
        self._owners: set[int] = set()  # of the rest
        self._shared_content = NOTHING

    def add(self, events: list[Encoded]) -> None:
        for each in events:
            self._all.append(each)
            self.has_entities = self.has_entities or each.of_entity
            if each.is_own:
                self._owners.add(each.character)
            else:
                self._shared.append(each)

    def told_to(self, owner: int, hidden: set[int]) -> list[Encoded]:
        if len(hidden) == 0 and owner not in self._owners:
            return self._shared
        return [each for each in self._all if each.is_told(owner, hidden)]

    def content(self, tick: int, new_words: list[str], events: list[Encoded]) -> bytes:
        """It is asked on one tick only."""
        if new_words or events is not self._shared:
            return _content(tick, new_words, events)
        if not self._shared_content:
            self._shared_content = _content(tick, new_words, events)
        return self._shared_content


def _content(tick: int, new_words: list[str], events: list[Encoded]) -> bytes:
    out = Writer()
    write_head(out, tick, new_words, len(events))
    for each in events:
        out.number(max(tick - each.tick, 0))
        each.bits.copy_into(out)
    return out.finish()


@final
class EventFeed:
    """One player's."""

    def __init__(self, owner: int, words: StringTable) -> None:
        self._owner = owner
        self._words = words
        self._told = len(words.known)
        self._entity_events_tick = -MAX_EVENTS_AGE

    def take(self, backlog: Backlog, tick: int, hidden: set[int]) -> bytes:
        """The content of the next message, if one is needed."""
        events = backlog.told_to(self._owner, hidden)
        if not events:
            return NOTHING
        new_words = self._words.known[self._told :]
        self._told += len(new_words)
        if backlog.has_entities and any(each.of_entity for each in events):
            self._entity_events_tick = tick
        return backlog.content(tick, new_words, events)

    def age(self, tick: int) -> int:
        """As a snapshot's `events_age`."""
        age = tick - self._entity_events_tick + 1
        return age if 0 < age <= MAX_EVENTS_AGE else 0
