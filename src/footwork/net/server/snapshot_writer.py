"""What one client is sent of everything else: only what has changed, as changes from what it is known to have.

Where the characters would cost too much, those within a range are sent every time, and the rest every second
time, every fourth, and so on. Those turns are the same for all clients, so they can share the encoded records.
"""

from typing import Any, Final, final

from mypy_extensions import i64

from footwork.codec.bits import MAX_DATAGRAM, Writer
from footwork.geometry.vector import Vec, clamp, dot, length, sub, zero
from footwork.net.protocol.snapshots import (
    MAX_AGE,
    MAX_RECORDS,
    Snapshot,
    hidden_changes,
    write_address,
    write_changes,
    write_news,
)
from footwork.net.server.replication import GONE, Replicated, Replication

# Metres added to every distance, so that the nearest are favoured without starving the rest.
NEARNESS: Final = 10.0
OWN_URGENCY: Final = 1.0
NEVER: Final = -1000
# Bits that a record's key and age usually take, where only some are sent.
ADDRESS_BITS: Final = 10
# Of the square of the range, in metres: the least and the most, and the share by which one snapshot changes it.
LEAST_RANGE: Final = 1.0
FULL_RANGE: Final = 1e6
STEERING: Final = 0.25
# One who is within 15° of the look counts as a fifth as far, so that a shot is aimed at what is fresh.
AIM_SQUARE: Final = 0.933
AIMED_AT: Final = 0.04

# A round, left boxed: compiled code would make a new object each time that it stored an `int` in a list.
Round = Any


@final
class Viewpoint:
    """What matters to a client just now."""

    def __init__(self, owner: int) -> None:
        self.owner = owner
        self.position = zero()
        self.look = zero()
        self.hidden: set[int] = set()
        self.bits = 0.0  # that the characters should take in a snapshot
        self.longest = 1.0  # the period, in snapshots, at which even the farthest is sent

    def square_to(self, place: Vec) -> float:
        apart = sub(place, self.position)
        square, ahead = dot(apart, apart), dot(apart, self.look)
        return square * AIMED_AT if ahead * abs(ahead) > AIM_SQUARE * square else square


@final
class SnapshotWriter:
    """It must be given every round, so that an age in rounds is also one in its own sequence."""

    def __init__(self, sequence: int) -> None:
        self.sequence = sequence  # of the last snapshot
        self.acknowledged = sequence
        self._round = 0
        self._source: Replication | None = None
        self._replicated: list[Replicated] = []
        # By each one's index. An object for each would put a crowd's squared count of them beyond any cache.
        self._sent_at: list[Round] = []
        self._acknowledged_at: list[Round] = []
        self._in_flight: dict[int, list[Replicated]] = {}
        self._range = FULL_RANGE
        self._thinned = False
        self._hidden_at: dict[int, int] = {}  # the round from which each that is hidden has been
        self._shown_at: dict[int, int] = {}  # and from which each that once was has not
        self._gone = Writer()
        write_changes(self._gone, hidden_changes())

    def acknowledge(self, sequence: int) -> None:
        if sequence > self.acknowledged and sequence in self._in_flight:
            its_round: Round = self._round - (self.sequence - sequence)
            for skipped in range(max(self.acknowledged + 1, sequence - MAX_AGE), sequence):
                self._take_as_lost(skipped)
            self.acknowledged, any_shown = sequence, bool(self._shown_at)
            for each in self._in_flight.pop(sequence):
                if each.index != GONE and not (any_shown and its_round < self._shown_at.get(each.key, NEVER)):
                    self._acknowledged_at[each.index] = its_round

    def _take_as_lost(self, sequence: int) -> None:
        """A far character's record goes again at once, or it would stand still until its next turn."""
        its_round = self._round - (self.sequence - sequence)
        for each in self._in_flight.pop(sequence, []):
            if each.index != GONE and each.key >= 0 and self._sent_at[each.index] == its_round:
                self._sent_at[each.index] = its_round - MAX_AGE

    def has(self, each: Replicated) -> bool:
        """Whether the client is known to have it as it now is."""
        if not (0 <= each.index < len(self._replicated) and self._replicated[each.index] is each):
            return False
        known: i64 = self._acknowledged_at[each.index]
        return known >= each.changed_at

    def encode(self, snapshot: Snapshot, replication: Replication, view: Viewpoint) -> bytes:
        """The next snapshot, with as many records as fit."""
        self.sequence, self._round = snapshot.sequence, replication.round
        self._in_flight.pop(snapshot.sequence - MAX_AGE, None)
        if replication is not self._source:  # whose rounds are its own
            self._source, self._replicated, self._in_flight = replication, [], {}
            self._hidden_at, self._shown_at = {}, {}
        if replication.in_order is not self._replicated:
            self._reindex(replication.in_order)
        wanted, bits = self._due(view)
        snapshot.thinned = self._thinned
        room = 8 * (MAX_DATAGRAM - len(snapshot.state) - 24)
        while True:
            if bits > room or len(wanted) > MAX_RECORDS:
                wanted, snapshot.complete = self._most_urgent(wanted, view, room), False
            out = self._written(snapshot, wanted)
            if out.size() <= 8 * MAX_DATAGRAM:
                break
            bits, room = room, room - max(out.size() - 8 * MAX_DATAGRAM, 64)
        now: Round = self._round
        for each in wanted:
            self._sent_at[each.index] = now
        self._in_flight[snapshot.sequence] = wanted
        return out.finish()

    def _due(self, view: Viewpoint) -> tuple[list[Replicated], int]:
        """Those that are due a record, and their bits."""
        now: Round = self._round
        wanted: list[Replicated] = []
        bits: i64 = 0
        character_bits: i64 = 0
        # Once some are left out, no record no longer means no change. So one who stands still is sent in its turn too.
        was_thinned, self._thinned, any_hidden = self._thinned, False, bool(view.hidden or self._hidden_at)
        for each in self._replicated:
            if each.key == view.owner:
                continue
            if any_hidden and self._is_hidden(each, view):
                if self._acknowledged_at[each.index] < self._hidden_at[each.key]:
                    wanted.append(each)
                    bits += self._gone.size()
                continue
            known: i64 = self._acknowledged_at[each.index]
            is_changed, is_character = known < each.changed_at, each.key >= 0
            if not (is_changed or (was_thinned and is_character)):
                self._sent_at[each.index] = now
            elif is_character and known != NEVER and not self._is_its_turn(each, view):
                self._thinned = self._thinned or is_changed
            else:
                wanted.append(each)
                size = each.encoded(each.age_from(known)).size()
                bits += size
                character_bits += size + ADDRESS_BITS if is_character else 0
        spare = clamp(1.0 - float(character_bits) / view.bits, -3.0, 1.0)
        self._range = clamp(self._range * (1.0 + STEERING * spare), LEAST_RANGE, FULL_RANGE)
        return wanted, bits

    def _is_its_turn(self, each: Replicated, view: Viewpoint) -> bool:
        sent_at: i64 = self._sent_at[each.index]
        period = max(each.period, 0.5 * float(i64(self._round) - sent_at))  # the second, where it has missed a turn
        return period >= view.longest or period * self._range >= min(view.square_to(each.position), 0.1 * FULL_RANGE)

    def _is_hidden(self, each: Replicated, view: Viewpoint) -> bool:
        if each.key in view.hidden:
            self._hidden_at.setdefault(each.key, self._round)
            return True
        if each.key in self._hidden_at:
            del self._hidden_at[each.key]
            self._shown_at[each.key], self._acknowledged_at[each.index] = self._round, NEVER
        return False

    def _reindex(self, replication: list[Replicated]) -> None:
        sent_at, acknowledged_at = [self._round - 1] * len(replication), [NEVER] * len(replication)
        for before, each in enumerate(self._replicated):
            if each.index == GONE:
                self._hidden_at.pop(each.key, None)
                self._shown_at.pop(each.key, None)
            else:
                sent_at[each.index], acknowledged_at[each.index] = (
                    self._sent_at[before],
                    self._acknowledged_at[before],
                )
        self._replicated, self._sent_at, self._acknowledged_at = replication, sent_at, acknowledged_at

    def _age_of(self, each: Replicated) -> i64:
        return 0 if self._is_gone(each) else each.age_from(self._acknowledged_at[each.index])

    def _changes(self, each: Replicated, age: i64) -> Writer:
        return self._gone if self._is_gone(each) else each.encoded(age)

    def _is_gone(self, each: Replicated) -> bool:
        return bool(self._hidden_at) and each.key in self._hidden_at

    def _most_urgent(self, wanted: list[Replicated], view: Viewpoint, room: int) -> list[Replicated]:
        urgencies = [self._urgency(each, view) for each in wanted]
        chosen: list[int] = []
        for place in sorted(range(len(wanted)), key=urgencies.__getitem__, reverse=True):
            room -= self._changes(wanted[place], self._age_of(wanted[place])).size() + ADDRESS_BITS
            if room < 0 or len(chosen) == MAX_RECORDS:
                break
            chosen.append(place)
        return [wanted[place] for place in sorted(chosen)]

    def _urgency(self, each: Replicated, view: Viewpoint) -> float:
        sent_at: int = self._sent_at[each.index]
        if each.owner == view.owner:  # its client predicts it, and takes no word of it to mean no change
            return OWN_URGENCY + float(self._round - sent_at)
        distance = 0.0 if each.everywhere else length(sub(view.position, each.position))
        return float(self._round - sent_at) / (NEARNESS + distance)

    def _written(self, snapshot: Snapshot, wanted: list[Replicated]) -> Writer:
        out, last_key, last_age = Writer(), -1, i64(0)
        write_news(out, snapshot, len(wanted))
        for each in wanted:
            age = self._age_of(each)
            write_address(out, each.key, age, last_key, last_age)
            self._changes(each, age).copy_into(out)
            last_key, last_age = each.key, age
        return out
