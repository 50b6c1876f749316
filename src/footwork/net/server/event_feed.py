"""A server's events on their way to its clients. Each is encoded once, and waits for each player's next snapshot."""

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


def encoded(events: list[Event], words: StringTable) -> list[Encoded]:
    return [Encoded(event, words) for event in events if event.entity or event.kind not in UNSHARED_EVENTS]


@final
class EventFeed:
    """One player's."""

    def __init__(self, owner: int, words: StringTable) -> None:
        self.waiting: list[Encoded] = []
        self._owner = owner
        self._words = words
        self._told = len(words.known)
        self._entity_events_tick = -MAX_EVENTS_AGE

    def take(self, tick: int, hidden: set[int]) -> bytes:
        """The content of the next message, if one is needed."""
        events = [each for each in self.waiting if self._is_told(each, hidden)]
        self.waiting = []
        if not events:
            return NOTHING
        out = Writer()
        write_head(out, tick, self._words.known[self._told :], len(events))
        self._told = len(self._words.known)
        for each in events:
            out.number(max(tick - each.tick, 0))
            each.bits.copy_into(out)
            if each.of_entity:
                self._entity_events_tick = tick
        return out.finish()

    def _is_told(self, event: Encoded, hidden: set[int]) -> bool:
        if event.is_own:
            return event.character == self._owner
        return event.is_public or not hidden or event.character not in hidden

    def age(self, tick: int) -> int:
        """As a snapshot's `events_age`."""
        age = tick - self._entity_events_tick + 1
        return age if 0 < age <= MAX_EVENTS_AGE else 0
