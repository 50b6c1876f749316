"""What clients are shown of each thing. A change is encoded once, for all who last heard of it at the same time."""

from typing import Final, final

from footwork.geometry.vector import Vec, zero
from footwork.net.snapshots import MAX_AGE, changes_between, write_changes
from footwork.net.wire import Writer

KEPT: Final = 65  # one more than a record's greatest age


@final
class Sight:
    """Times are in rounds of snapshots."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.position = zero()
        self.changed_at = 0
        self._round = 0
        self._reshaped_at = 0  # when it last had another count of values
        self._values: list[int] = []
        self._history: list[list[int]] = [self._values] * KEPT
        self._encoded: list[Writer | None] = [None] * KEPT  # by age

    def show(self, this_round: int, position: Vec, values: list[int]) -> None:
        if len(values) != len(self._values):
            self._reshaped_at = this_round
        if values != self._values:
            self._values, self.changed_at = values, this_round
        self.position, self._round, self._history[this_round % KEPT] = position, this_round, self._values
        self._encoded = [None] * KEPT

    def age_from(self, known_round: int) -> int:
        """Zero where it must be sent whole."""
        age = self._round - known_round
        return age if age <= MAX_AGE and known_round >= self._reshaped_at else 0

    def encoded(self, age: int) -> Writer:
        out = self._encoded[age]
        if out is None:
            out = self._encoded[age] = Writer()
            base = self._history[(self._round - age) % KEPT]
            write_changes(out, changes_between(base, self._values) if age else self._values)
        return out


@final
class Sights:
    def __init__(self) -> None:
        self.round = 0
        self.in_order: list[Sight] = []  # of key; replaced, and never changed, when one comes or goes

    def begin_round(self, keys: list[int]) -> None:
        self.round += 1
        if keys != [sight.key for sight in self.in_order]:
            kept = {sight.key: sight for sight in self.in_order}
            self.in_order = [kept.get(key) or Sight(key) for key in keys]

    def forget(self, key: int) -> None:
        """If it comes back, clients will have to hear of it afresh."""
        self.in_order = [sight for sight in self.in_order if sight.key != key]
