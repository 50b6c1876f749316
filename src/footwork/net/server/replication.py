"""What clients are shown of each thing. A change is encoded once, for all who last heard of it at the same time."""

from typing import Final, final

from mypy_extensions import i64

from footwork.character.actor import Actor
from footwork.codec.bits import Writer
from footwork.entity.table import NOBODY
from footwork.geometry.vector import Vec, zero
from footwork.net.protocol.dequantize import Member
from footwork.net.protocol.quantize import describe_character
from footwork.net.protocol.snapshots import MAX_AGE, changes_between, write_changes

KEPT: Final = 65  # one more than a record's greatest age
GONE: Final = -1


@final
class Replicated:
    """Times are in rounds of snapshots."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.index: i64 = GONE  # among the replication, as of the last round
        self.position = zero()
        self.owner = NOBODY  # of an entity
        self.everywhere = False
        self.changed_at: i64 = 0
        self.period = 1.0  # the longest of those whose turn this round is
        self._round: i64 = 0
        self._reshaped_at: i64 = 0  # when it last had another count of values
        self._values: list[int] = []
        self._history: list[list[int]] = [self._values] * KEPT
        self._encoded: list[Writer | None] = []  # by age

    def show(self, this_round: int, position: Vec, values: list[int]) -> None:
        if len(values) != len(self._values):
            self._reshaped_at = this_round
        if values != self._values:
            self._values, self.changed_at = values, this_round
        self.position, self._round, self._history[this_round % KEPT] = position, this_round, self._values
        turn = this_round + self.key | MAX_AGE
        self._encoded, self.period = [], float(turn & -turn)

    def age_from(self, known_round: i64) -> i64:
        """Zero where it must be sent whole."""
        age = self._round - known_round
        return age if age <= MAX_AGE and known_round >= self._reshaped_at else 0

    def encoded(self, age: i64) -> Writer:
        out = self._encoded[age] if age < len(self._encoded) else None
        return self._encode(age) if out is None else out

    def _encode(self, age: i64) -> Writer:
        out, base = Writer(), self._history[(self._round - age) % KEPT]
        write_changes(out, changes_between(base, self._values) if age else self._values)
        while len(self._encoded) <= age:
            self._encoded.append(None)
        self._encoded[age] = out
        return out


@final
class Replication:
    def __init__(self) -> None:
        self.round = 0
        self.in_order: list[Replicated] = []  # of key; replaced, and never changed, when one comes or goes
        self._forgotten: set[int] = set()

    def begin_round(self, keys: list[int]) -> None:
        self.round += 1
        if self._forgotten or keys != [each.key for each in self.in_order]:
            kept = {each.key: each for each in self.in_order if each.key not in self._forgotten}
            for each in self.in_order:
                each.index = GONE
            self.in_order, self._forgotten = [kept.get(key) or Replicated(key) for key in keys], set()
            for index, each in enumerate(self.in_order):
                each.index = index

    def show_characters(self, actors: dict[int, Actor], members: dict[int, Member]) -> None:
        for each in self.in_order:
            if each.key >= 0:
                actor = actors[each.key]
                each.show(self.round, actor.moving.position, describe_character(actor, members[each.key].version))

    def forget(self, key: int) -> None:
        """If it comes back, clients will have to hear of it afresh."""
        self._forgotten |= {each.key for each in self.in_order if each.key == key}
