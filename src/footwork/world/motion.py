"""How a platform moves: a function of time alone, so every machine agrees on where it is."""

from typing import Final, final

from footwork.arguments import direction, instance, number, rows, vector
from footwork.errors import FootworkError, brief
from footwork.geometry.rotation import Rotation, about, inverse, rotate
from footwork.geometry.vector import Vec, add, length, lerp, sub, zero

MAX_STOPS: Final = 1000


@final
class Motion:
    def __init__(
        self,
        path: object = (),
        *,
        speed: object = 2.0,
        pause: object = 0.0,
        loop: object = False,
        spin: object = 0.0,
        axis: object = (0.0, 1.0, 0.0),
        phase: object = 0.0,
    ) -> None:
        given = rows(path, "path", MAX_STOPS)
        if not all(hasattr(stop, "__len__") for stop in given):
            raise FootworkError(f"path must be a list of offsets, like [(0, 4, 0)], not {brief(path)}")
        self._has_pairs = any(len(stop) == 2 for stop in given)  # which only a planar level takes
        stops = [zero()] + [vector(stop, "each stop of path", len(stop) == 2) for stop in given]
        self._stops = stops + (stops[:1] if instance(loop, bool, "loop") else stops[-2::-1])
        self._speed = number(speed, "speed", 1e-6, 1e4)
        self._pause = number(pause, "pause", 0.0)
        self._spin = number(spin, "spin", -3600.0, 3600.0)
        self._axis = direction(axis, "axis")
        self._phase = number(phase, "phase")
        self._period = 0.0
        moves = False
        for leg in range(len(self._stops) - 1):
            self._period += self._pause + self._travel_time(leg)
            moves = moves or self._travel_time(leg) > 0.0
        if not moves and self._spin == 0.0:
            raise FootworkError("a Motion needs a path that leads somewhere, or a spin")

    def _travel_time(self, leg: int) -> float:
        return length(sub(self._stops[leg + 1], self._stops[leg])) / self._speed

    def _offset(self, seconds: float) -> Vec:
        if self._period == 0.0:
            return zero()
        left = (seconds + self._phase) % self._period
        for leg in range(len(self._stops) - 1):
            left -= self._pause
            if left <= 0.0:
                return self._stops[leg]
            travel = self._travel_time(leg)
            if left < travel:
                return lerp(self._stops[leg], self._stops[leg + 1], left / travel)
            left -= travel
        return zero()

    def _rotation(self, seconds: float) -> Rotation:
        return about(self._axis, self._spin * (seconds + self._phase))

    def _carry(self, pivot: Vec, point: Vec, start: float, end: float) -> Vec:
        """Where it takes a point that is fixed to it, between two times."""
        arm = rotate(inverse(self._rotation(start)), sub(point, add(pivot, self._offset(start))))
        return add(add(pivot, self._offset(end)), rotate(self._rotation(end), arm))
