"""A box swept against a triangle, by separating axes. The box is centred on the origin, and not turned."""

from typing import Final, final

from footwork.geometry.sweep import ROUNDING, SLOP
from footwork.geometry.triangle import MISS
from footwork.geometry.vector import Vec, cross, dot, scale, sub, unit, zero

NEVER: Final = 1e300


@final
class BoxSweep:
    def __init__(self, half: Vec) -> None:
        self.half = half
        self.normal = zero()  # from the triangle toward the box
        self.depth = 0.0  # by which they start overlapped, along `normal`
        self._enter = self._leave = 0.0

    def time(self, a: Vec, b: Vec, c: Vec, motion: Vec) -> float:
        """The share of the motion that is free, or MISS. With a `depth`, it is 0 whichever way the motion goes."""
        self._enter, self._leave, self.depth = -1.0, NEVER, NEVER
        edges = [sub(b, a), sub(c, b), sub(a, c)]
        sides = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)]
        # Faces come first, so that a tie gives a face's normal.
        if self._separates(cross(edges[0], edges[1]), a, b, c, motion):
            return MISS
        for side in sides:
            if self._separates(side, a, b, c, motion):
                return MISS
        for edge in edges:
            for side in sides:
                if self._separates(cross(unit(edge), side), a, b, c, motion):
                    return MISS
        if self._enter < 0.0:
            return 0.0
        self.depth = 0.0
        return self._enter if self._enter < self._leave else MISS

    def _separates(self, direction: Vec, a: Vec, b: Vec, c: Vec, motion: Vec) -> bool:
        """Whether they stay apart along a direction. If not, it narrows the time in which they can meet."""
        if dot(direction, direction) < 1e-16:
            return False
        axis, half = unit(direction), self.half
        reach = abs(axis[0]) * half[0] + abs(axis[1]) * half[1] + abs(axis[2]) * half[2]
        low = min(dot(a, axis), min(dot(b, axis), dot(c, axis)))
        high = max(dot(a, axis), max(dot(b, axis), dot(c, axis)))
        if low + high < 0.0:  # so that the triangle is ahead
            axis, low, high = scale(axis, -1.0), -high, -low
        gap, closing = low - reach, dot(motion, axis)
        if gap >= -SLOP:
            if closing <= max(gap + SLOP, ROUNDING):
                return True
            if max(gap, 0.0) / closing > self._enter + 1e-9:
                self._enter, self.normal = max(gap, 0.0) / closing, scale(axis, -1.0)
        elif self._enter < 0.0 and -gap < self.depth - 1e-9:
            self.depth, self.normal = -gap, scale(axis, -1.0)
        if abs(closing) > ROUNDING:
            self._leave = min(self._leave, (high + reach - SLOP if closing > 0.0 else gap + SLOP) / closing)
        return False
