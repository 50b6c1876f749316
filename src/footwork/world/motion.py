"""How a platform moves: a function of time alone, so every machine agrees on where it is."""

from collections.abc import Collection
from typing import Final, final

from footwork.argument_types import Checked, VectorLike
from footwork.arguments import direction, instance, number, require, rows, vector
from footwork.errors import FootworkError
from footwork.geometry.rotation import Rotation, about, inverse, rotate
from footwork.geometry.vector import Vec, add, length, lerp, sub, zero

MAX_STOPS: Final = 1000


@final
class Motion:
    """How a platform moves: through the offsets of `path` and back, or round in a `loop`.

    `speed` is in metres a second, and `pause` is the seconds at each stop. `spin` is in degrees a second about `axis`.
    `phase` is the seconds of its round that have passed at the start.
    """

    def __init__(
        self,
        path: Collection[VectorLike] = (),
        *,
        speed: Checked[float] = 2.0,
        pause: Checked[float] = 0.0,
        loop: Checked[bool] = False,
        spin: Checked[float] = 0.0,
        axis: VectorLike = (0.0, 1.0, 0.0),
        phase: Checked[float] = 0.0,
    ) -> None:
        given = rows(path, "path", MAX_STOPS)
        require(all(hasattr(stop, "__len__") for stop in given), path, "path", "a list of offsets, like [(0, 4, 0)]")
        stops = [zero()] + [vector(stop, "each stop of path", len(stop) == 2) for stop in given]
        self._trajectory = Trajectory(
            stops + (stops[:1] if instance(loop, bool, "loop") else stops[-2::-1]),
            number(speed, "speed", 1e-6, 1e4),
            number(pause, "pause", 0.0),
            number(spin, "spin", -3600.0, 3600.0),
            direction(axis, "axis"),
            number(phase, "phase"),
        )
        self._trajectory.has_pairs = any(len(stop) == 2 for stop in given)


def trajectory_of(motion: Motion) -> "Trajectory":
    return motion._trajectory  # noqa: SLF001


@final
class Trajectory:
    def __init__(self, stops: list[Vec], speed: float, pause: float, spin: float, axis: Vec, phase: float) -> None:
        self.stops = stops  # of one round, with the first again at the end
        self.speed = speed
        self.pause = pause
        self.spin = spin
        self.axis = axis
        self.phase = phase
        self.has_pairs = False  # which only a planar level takes
        self.period = 0.0
        moves = False
        for leg in range(len(stops) - 1):
            self.period += pause + self.travel_time(leg)
            moves = moves or self.travel_time(leg) > 0.0
        if not moves and spin == 0.0:
            raise FootworkError("a Motion needs a path that leads somewhere, or a spin")

    def travel_time(self, leg: int) -> float:
        return length(sub(self.stops[leg + 1], self.stops[leg])) / self.speed

    def offset(self, seconds: float) -> Vec:
        if self.period == 0.0:
            return zero()
        left = (seconds + self.phase) % self.period
        for leg in range(len(self.stops) - 1):
            left -= self.pause
            if left <= 0.0:
                return self.stops[leg]
            travel = self.travel_time(leg)
            if left < travel:
                return lerp(self.stops[leg], self.stops[leg + 1], left / travel)
            left -= travel
        return zero()

    def rotation(self, seconds: float) -> Rotation:
        return about(self.axis, self.spin * (seconds + self.phase))

    def carry(self, pivot: Vec, point: Vec, start: float, end: float) -> Vec:
        """Where it takes a point that is fixed to it, between two times."""
        arm = rotate(inverse(self.rotation(start)), sub(point, add(pivot, self.offset(start))))
        return add(add(pivot, self.offset(end)), rotate(self.rotation(end), arm))
