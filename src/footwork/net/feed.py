"""What one client is sent of everything else: only what has changed, as changes from what it is known to have."""

from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from footwork.geometry.vector import Vec
from footwork.net.snapshots import MAX_AGE, MAX_RECORDS, Record, Snapshot, encode_snapshot, record_of
from footwork.net.wire import MAX_DATAGRAM

# Metres added to every distance, so that the nearest are favoured without starving the rest.
NEARNESS = 10.0


class Sight(NamedTuple):
    position: Vec
    values: list[int]


@dataclass(slots=True)
class _Known:
    """One thing, as far as this client goes. The numbers are snapshots' sequences."""

    sent_at: int
    changed_at: int = 0
    sent: list[int] = field(default_factory=list)
    acknowledged_at: int = -MAX_AGE - 1
    acknowledged: list[int] = field(default_factory=list)


class Feed:
    def __init__(self, sequence: int) -> None:
        self.sequence = sequence  # of the last snapshot
        self.acknowledged = sequence
        self._known: dict[int, _Known] = {}
        self._in_flight: dict[int, list[tuple[_Known, list[int]]]] = {}

    def acknowledge(self, sequence: int) -> None:
        if sequence in self._in_flight and sequence > self.acknowledged:
            self.acknowledged = sequence
            for known, values in self._in_flight.pop(sequence):
                known.acknowledged_at, known.acknowledged = sequence, values

    def forget(self, key: int) -> None:
        self._known.pop(key, None)

    def encode(self, snapshot: Snapshot, sights: dict[int, Sight], owner: int) -> bytes:
        """Fill in the records of the next snapshot. `sights` is in order of key."""
        self.sequence = snapshot.sequence
        self._in_flight.pop(snapshot.sequence - MAX_AGE, None)
        for key, sight in sights.items():
            if key != owner:
                known = self._known.get(key) or self._known.setdefault(key, _Known(snapshot.sequence - 1))
                if sight.values != known.sent or known.acknowledged_at < known.changed_at:
                    age = snapshot.sequence - known.acknowledged_at
                    snapshot.records.append(record_of(key, sight.values, age, known.acknowledged))
                else:
                    known.sent_at = snapshot.sequence
        data = encode_snapshot(snapshot)
        if len(data) > MAX_DATAGRAM or len(snapshot.records) > MAX_RECORDS:
            data = self._encode_most_urgent(snapshot, sights, sights[owner].position, len(data))
        carried = self._in_flight[snapshot.sequence] = []
        for record in snapshot.records:
            known, values = self._known[record.key], sights[record.key].values
            if values != known.sent:
                known.changed_at, known.sent = snapshot.sequence, values
            known.sent_at = snapshot.sequence
            carried.append((known, values))
        return data

    def _encode_most_urgent(self, snapshot: Snapshot, sights: dict[int, Sight], eye: Vec, size: int) -> bytes:
        def urgency(record: Record) -> float:
            waited = snapshot.sequence - self._known[record.key].sent_at
            return waited / (NEARNESS + dist(eye, sights[record.key].position))

        wanted, snapshot.complete = sorted(snapshot.records, key=urgency, reverse=True), False
        while True:
            count = min(len(snapshot.records) * MAX_DATAGRAM // size, len(snapshot.records) - 1, MAX_RECORDS)
            snapshot.records = sorted(wanted[:count], key=lambda record: record.key)
            data = encode_snapshot(snapshot)
            size = len(data)
            if size <= MAX_DATAGRAM:
                return data
