"""What one client is sent of everything else: only what has changed, as changes from what it is known to have."""

from typing import Final, final

from footwork.geometry.vector import Vec, length, sub
from footwork.net.sights import Sight, Sights
from footwork.net.snapshots import MAX_AGE, MAX_RECORDS, Snapshot, write_address, write_news
from footwork.net.wire import MAX_DATAGRAM, Writer

# Metres added to every distance, so that the nearest are favoured without starving the rest.
NEARNESS: Final = 10.0
NEVER: Final = -1000
# Bits that a record's key and age usually take, where only some are sent.
ADDRESS_BITS: Final = 10


@final
class Known:
    """One thing, as far as this client goes. Times are in rounds of snapshots."""

    def __init__(self, sight: Sight, sent_at: int) -> None:
        self.sight = sight
        self.sent_at = sent_at
        self.acknowledged_at = NEVER
        # For the snapshot being made.
        self.age = 0
        self.record = Writer()
        self.urgency = 0.0


@final
class Feed:
    """It must be given every round, so that an age in rounds is also one in its own sequence."""

    def __init__(self, sequence: int) -> None:
        self.sequence = sequence  # of the last snapshot
        self.acknowledged = sequence
        self._round = 0
        self._sights: list[Sight] = []
        self._known: list[Known] = []
        self._in_flight: dict[int, list[Known]] = {}

    def acknowledge(self, sequence: int) -> None:
        if sequence > self.acknowledged and sequence in self._in_flight:
            self.acknowledged, its_round = sequence, self._round - (self.sequence - sequence)
            for known in self._in_flight.pop(sequence):
                known.acknowledged_at = its_round

    def encode(self, snapshot: Snapshot, sights: Sights, owner: int, eye: Vec) -> bytes:
        """The next snapshot, with as many records as fit."""
        self.sequence, self._round = snapshot.sequence, sights.round
        self._in_flight.pop(snapshot.sequence - MAX_AGE, None)
        if sights.in_order is not self._sights:
            before = {known.sight: known for known in self._known}
            self._sights = sights.in_order
            self._known = [
                before.get(each) or Known(each, self._round - 1) for each in self._sights if each.key != owner
            ]
        wanted: list[Known] = []
        bits = 0
        for known in self._known:
            if known.acknowledged_at < known.sight.changed_at:
                wanted.append(known)
                known.age = known.sight.age_from(known.acknowledged_at)
                known.record = known.sight.encoded(known.age)
                bits += known.record.size()
            else:
                known.sent_at = self._round
        room = 8 * (MAX_DATAGRAM - len(snapshot.state) - 24)
        while True:
            if bits > room or len(wanted) > MAX_RECORDS:
                wanted, snapshot.complete = self._most_urgent(wanted, eye, room), False
            out = _written(snapshot, wanted)
            if out.size() <= 8 * MAX_DATAGRAM:
                break
            bits, room = room, room - max(out.size() - 8 * MAX_DATAGRAM, 64)
        for known in wanted:
            known.sent_at = self._round
        self._in_flight[snapshot.sequence] = wanted
        return out.finish()

    def _most_urgent(self, wanted: list[Known], eye: Vec, room: int) -> list[Known]:
        for known in wanted:
            known.urgency = float(self._round - known.sent_at) / (NEARNESS + length(sub(eye, known.sight.position)))
        for rank, known in enumerate(sorted(wanted, key=_urgency, reverse=True)):
            room -= known.record.size() + ADDRESS_BITS
            if room < 0 or rank >= MAX_RECORDS:
                known.urgency = -1.0
        return [known for known in wanted if known.urgency >= 0.0]


def _urgency(known: Known) -> float:
    return known.urgency


def _written(snapshot: Snapshot, wanted: list[Known]) -> Writer:
    out, last_key, last_age = Writer(), -1, 0
    write_news(out, snapshot, len(wanted))
    for known in wanted:
        write_address(out, known.sight.key, known.age, last_key, last_age)
        out.extend(known.record)
        last_key, last_age = known.sight.key, known.age
    return out
