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


@final
class EventEncoder:
    """The server's. Most players of a group are told just the same, so it keeps its last message."""

    def __init__(self) -> None:
        self.words = StringTable([])
        self._last: tuple[int, list[str], list[Encoded]] = (0, [], [])
        self._content = NOTHING

    def encoded(self, events: list[Event]) -> list[Encoded]:
        return [Encoded(event, self.words) for event in events if event.entity or event.kind not in UNSHARED_EVENTS]

    def content(self, tick: int, new_words: list[str], events: list[Encoded]) -> bytes:
        if (tick, new_words, events) != self._last:
            out = Writer()
            write_head(out, tick, new_words, len(events))
            for each in events:
                out.number(max(tick - each.tick, 0))
                each.bits.copy_into(out)
            self._last, self._content = (tick, new_words, events), out.finish()
        return self._content


@final
class EventFeed:
    """One player's."""

    def __init__(self, owner: int, encoder: EventEncoder) -> None:
        self.waiting: list[Encoded] = []
        self._owner = owner
        self._encoder = encoder
        self._told = len(encoder.words.known)
        self._entity_events_tick = -MAX_EVENTS_AGE

    def take(self, tick: int, hidden: set[int]) -> bytes:
        """The content of the next message, if one is needed."""
        events = [each for each in self.waiting if self._is_told(each, hidden)]
        self.waiting = []
        if not events:
            return NOTHING
        new_words = self._encoder.words.known[self._told :]
        self._told += len(new_words)
        if any(each.of_entity for each in events):
            self._entity_events_tick = tick
        return self._encoder.content(tick, new_words, events)

    def _is_told(self, event: Encoded, hidden: set[int]) -> bool:
        if event.is_own:
            return event.character == self._owner
        return event.is_public or not hidden or event.character not in hidden

    def age(self, tick: int) -> int:
        """As a snapshot's `events_age`."""
        age = tick - self._entity_events_tick + 1
        return age if 0 < age <= MAX_EVENTS_AGE else 0
