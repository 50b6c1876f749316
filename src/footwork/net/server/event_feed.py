"""A server's events on their way to its clients: most to everyone, and a few only to the player that they concern."""

from collections.abc import Sequence

from footwork.character.event import Event
from footwork.codec.events import StringTable, encode_events
from footwork.net.protocol.messages import OWN_EVENTS, UNSHARED_EVENTS, Kind, message
from footwork.net.protocol.snapshots import MAX_EVENTS_AGE
from footwork.net.server.slot import PlayerSlot


class EventFeed:
    def __init__(self) -> None:
        self.words = StringTable([])
        self._unsent: list[Event] = []
        self._entity_events_tick = -MAX_EVENTS_AGE

    def add(self, events: list[Event]) -> None:
        self._unsent += [event for event in events if event.kind not in UNSHARED_EVENTS or event.entity]

    def send(self, slots: Sequence[PlayerSlot], tick: int) -> None:
        shared = [event for event in self._unsent if event.kind not in OWN_EVENTS]
        own: dict[int, list[Event]] = {}
        for event in self._unsent:
            if event.kind in OWN_EVENTS:
                own.setdefault(event.character, []).append(event)
        if any(event.entity for event in shared):
            self._entity_events_tick = tick
        data = message(Kind.EVENTS, encode_events(shared, tick, self.words)) if shared else b""
        for slot in slots:
            if slot.player is not None and slot.character is not None and slot.character.id in own:
                slot.player.send_own_events(own[slot.character.id], tick)
            if slot.player is not None and data:
                slot.link.send_message(data)
        self._unsent = []

    def age(self, tick: int) -> int:
        """As a snapshot's `events_age`."""
        age = tick - self._entity_events_tick + 1
        return age if 0 < age <= MAX_EVENTS_AGE else 0
