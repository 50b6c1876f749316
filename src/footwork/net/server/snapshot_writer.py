"""What one client is sent of everything else: only what has changed, as changes from what it is known to have."""

from typing import Any, Final, final

from mypy_extensions import i64

from footwork.codec.bits import MAX_DATAGRAM, Writer
from footwork.geometry.vector import Vec, length, sub
from footwork.net.protocol.snapshots import MAX_AGE, MAX_RECORDS, Snapshot, write_address, write_news
from footwork.net.server.replication import GONE, Replicated, Replication

# Metres added to every distance, so that the nearest are favoured without starving the rest.
NEARNESS: Final = 10.0
OWN_URGENCY: Final = 1.0
NEVER: Final = -1000
# Bits that a record's key and age usually take, where only some are sent.
ADDRESS_BITS: Final = 10

# A round, left boxed: compiled code would make a new object each time that it stored an `int` in a list.
Round = Any


@final
class SnapshotWriter:
    """It must be given every round, so that an age in rounds is also one in its own sequence."""

    def __init__(self, sequence: int) -> None:
        self.sequence = sequence  # of the last snapshot
        self.acknowledged = sequence
        self._round = 0
        self._replicated: list[Replicated] = []
        # By each each's index. An object for each would put a crowd's squared count of them beyond any cache.
        self._sent_at: list[Round] = []
        self._acknowledged_at: list[Round] = []
        self._in_flight: dict[int, list[Replicated]] = {}

    def acknowledge(self, sequence: int) -> None:
        if sequence > self.acknowledged and sequence in self._in_flight:
            its_round: Round = self._round - (self.sequence - sequence)
            self.acknowledged = sequence
            for each in self._in_flight.pop(sequence):
                if each.index != GONE:
                    self._acknowledged_at[each.index] = its_round

    def has(self, each: Replicated) -> bool:
        """Whether the client is known to have it as it now is."""
        if not (0 <= each.index < len(self._replicated) and self._replicated[each.index] is each):
            return False
        known: i64 = self._acknowledged_at[each.index]
        return known >= each.changed_at

    def encode(self, snapshot: Snapshot, replication: Replication, owner: int, eye: Vec) -> bytes:
        """The next snapshot, with as many records as fit."""
        self.sequence, self._round = snapshot.sequence, replication.round
        self._in_flight.pop(snapshot.sequence - MAX_AGE, None)
        if replication.in_order is not self._replicated:
            self._reindex(replication.in_order)
        now: Round = self._round
        wanted: list[Replicated] = []
        bits: i64 = 0
        for each in self._replicated:
            known: i64 = self._acknowledged_at[each.index]
            if known < each.changed_at and each.key != owner:
                wanted.append(each)
                bits += each.encoded(each.age_from(known)).size()
            else:
                self._sent_at[each.index] = now
        room = 8 * (MAX_DATAGRAM - len(snapshot.state) - 24)
        while True:
            if bits > room or len(wanted) > MAX_RECORDS:
                wanted, snapshot.complete = self._most_urgent(wanted, owner, eye, room), False
            out = self._written(snapshot, wanted)
            if out.size() <= 8 * MAX_DATAGRAM:
                break
            bits, room = room, room - max(out.size() - 8 * MAX_DATAGRAM, 64)
        for each in wanted:
            self._sent_at[each.index] = now
        self._in_flight[snapshot.sequence] = wanted
        return out.finish()

    def _reindex(self, replication: list[Replicated]) -> None:
        sent_at, acknowledged_at = [self._round - 1] * len(replication), [NEVER] * len(replication)
        for before, each in enumerate(self._replicated):
            if each.index != GONE:
                sent_at[each.index], acknowledged_at[each.index] = (
                    self._sent_at[before],
                    self._acknowledged_at[before],
                )
        self._replicated, self._sent_at, self._acknowledged_at = replication, sent_at, acknowledged_at

    def _age_of(self, each: Replicated) -> i64:
        return each.age_from(self._acknowledged_at[each.index])

    def _most_urgent(self, wanted: list[Replicated], owner: int, eye: Vec, room: int) -> list[Replicated]:
        urgencies = [self._urgency(each, owner, eye) for each in wanted]
        chosen: list[int] = []
        for place in sorted(range(len(wanted)), key=urgencies.__getitem__, reverse=True):
            room -= wanted[place].encoded(self._age_of(wanted[place])).size() + ADDRESS_BITS
            if room < 0 or len(chosen) == MAX_RECORDS:
                break
            chosen.append(place)
        return [wanted[place] for place in sorted(chosen)]

    def _urgency(self, each: Replicated, owner: int, eye: Vec) -> float:
        sent_at: int = self._sent_at[each.index]
        if each.owner == owner:  # its client predicts it, and takes no word of it to mean no change
            return OWN_URGENCY + float(self._round - sent_at)
        return float(self._round - sent_at) / (NEARNESS + (0.0 if each.everywhere else length(sub(eye, each.position))))

    def _written(self, snapshot: Snapshot, wanted: list[Replicated]) -> Writer:
        out, last_key, last_age = Writer(), -1, i64(0)
        write_news(out, snapshot, len(wanted))
        for each in wanted:
            age = self._age_of(each)
            write_address(out, each.key, age, last_key, last_age)
            each.encoded(age).copy_into(out)
            last_key, last_age = each.key, age
        return out
