"""`Batch`: many characters, each as if alone in a level, stepped with arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from footwork import arguments
from footwork.arrays.lockstep import Lockstep
from footwork.arrays.packed import NUMBER_SIZE
from footwork.arrays.rays import Floats, array_of, ray_count, vectors
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile, moveset_of
from footwork.errors import FootworkError, brief
from footwork.profile import BUILT_IN_MOVES
from footwork.world.level import Level
from footwork.world.world import checked_reach

MAX_COUNT = 100_000
MAX_TICKS = 100_000
ZERO = bytes(NUMBER_SIZE)


class Batch:
    """`count` characters that never meet, each with its own entities and platforms. They take the spawns in turn."""

    def __init__(self, level: Level, profile: Profile, count: int, tick_rate: int = 60) -> None:
        self._level = arguments.instance(level, Level, "level")
        arguments.require(isinstance(profile, Profile), profile, "profile", "what load_profile() returns")
        rate, many = arguments.whole(tick_rate, "tick_rate", 10, 1000), arguments.whole(count, "count", 1, MAX_COUNT)
        aloof = not moveset_of(profile).slots and all(type(move) in BUILT_IN_MOVES for move in profile.moves.values())
        self._all = Lockstep(level, profile, rate, many, aloof)
        self._profile, self._count, self._tick_rate = profile, many, rate

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self._level, self._profile, self._count, self._tick_rate), self._all.save()

    def __setstate__(self, state: tuple[bool, list[Any], list[int]]) -> None:
        self._all.restore(*state)

    def step(
        self,
        move: ArrayLike | None = None,
        *,
        yaw: ArrayLike | None = None,
        pitch: ArrayLike | None = None,
        buttons: ArrayLike | None = None,
        lift: ArrayLike | None = None,
        aim: ArrayLike | None = None,
        slot: ArrayLike | None = None,
        ticks: int = 1,
    ) -> list[Event]:
        """Run that many ticks. The rest are as for an `Input`: an array with a row each, or one value for all.

        The events come row by row. Each one's `character` is its row, and its `tick` counts from that row's last reset.
        """
        count = arguments.whole(ticks, "ticks", 1, MAX_TICKS)
        self._all.order(
            2 * ZERO if move is None else self._column(move, "move", (2,)),
            ZERO if yaw is None else self._column(yaw, "yaw"),
            ZERO if pitch is None else self._column(pitch, "pitch"),
            ZERO if lift is None else self._column(lift, "lift"),
            ZERO if aim is None else self._column(aim, "aim"),
            ZERO if buttons is None else self._column(buttons, "buttons", kinds="biu"),
            ZERO if slot is None else self._column(slot, "slot", kinds="biu"),
        )
        return self._all.step(count)

    def reset(self, which: ArrayLike | None = None) -> None:
        """Put some characters and their entities back as they began: by a mask, by indices, or all of them."""
        rows = np.arange(self._count)
        if which is not None:
            try:
                chosen = array_of(which, "which", "biu")
                rows = np.atleast_1d(rows[chosen] if chosen.size else rows[:0]).ravel()
            except IndexError:
                expected = f"a mask of {self._count}, or indices below that"
                raise FootworkError(f"which must be {expected}, not {brief(which)}") from None
        self._all.reset(rows.tolist())

    def sense(self, directions: ArrayLike, reach: float) -> Floats:
        """Cast the same rays from each character's center, among its own entities. Returns a row of distances each.

        A direction is (right, up, forward), by its yaw and gravity. In a planar level it is (right, up).
        """
        ways = vectors(directions, "directions", self._level.planar)
        if ways.ndim != 2:
            raise FootworkError(f"directions must have a row for each ray, not the shape {ways.shape}")
        ray_count((self._count, len(ways)))
        return self._table(self._all.sense(ways.tobytes(), checked_reach(reach)))

    @property
    def positions(self) -> Floats:
        """A new array, `count` by 3."""
        return self._table(self._all.positions())

    @property
    def velocities(self) -> Floats:
        """A new array, `count` by 3."""
        return self._table(self._all.velocities())

    @property
    def grounded(self) -> NDArray[np.bool_]:
        """A new array of `count`."""
        return np.frombuffer(bytearray(self._all.grounded()), np.bool_)

    @property
    def characters(self) -> tuple[Character, ...]:
        """Their handles, for all that has no array: to read one's health, or to teleport it."""
        return tuple(actor.character for actor in self._all.actors)

    def _table(self, data: bytes) -> Floats:
        return np.ndarray((self._count, len(data) // NUMBER_SIZE // self._count), np.float64, bytearray(data))

    def _column(self, value: Any, name: str, one: tuple[int, ...] = (), kinds: str = "biuf") -> bytes:
        if isinstance(value, Input):
            raise FootworkError("a batch takes no Input; pass its parts, as in step(move=(0, 1), yaw=yaws)")
        array = array_of(value, name, kinds)
        if array.shape != one and array.shape != (self._count, *one):
            raise FootworkError(f"{name} must have the shape {(self._count, *one)} or {one}, not {array.shape}")
        return array.astype("<f8", copy=False).tobytes()


def frames_of(batch: Batch) -> Floats:
    """Each character's center, right, up and forward."""
    return batch._table(batch._all.frames()).reshape(-1, 4, 3)  # noqa: SLF001


def face(batch: Batch, rows: NDArray[np.intp], yaws: Floats) -> None:
    """Give some an input that only looks that way, with no tick."""
    batch._all.face(rows.tolist(), yaws.tolist())  # noqa: SLF001
