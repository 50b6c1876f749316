"""A ray, put to triangles in turn. It keeps the earliest hit and, of equals, the first."""

from typing import final

from mypy_extensions import mypyc_attr

from footwork.geometry.trees.tree import inverses, is_along, overlaps
from footwork.geometry.triangle import END, MISS, STATIC, Triangle, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, highest, length, lowest, offset, scale, zero


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Ray:
    def __init__(self, origin: Vec, span: Vec, one_way: bool) -> None:
        """One-way surfaces count only with `one_way`."""
        self.one_way = one_way
        self.origin = self.span = self.inverse = self.spread = zero()
        self.time = MISS  # as a share of the span
        # The times at which a hit still counts. Compared with a constant, each would cost a branch.
        self.first, self.last = 0.0, 1.0
        self.triangle = END
        self.aim(origin, span)

    def aim(self, origin: Vec, span: Vec) -> None:
        """Start afresh."""
        inverse = inverses(span)
        self.origin, self.span, self.time, self.last = origin, span, MISS, 1.0
        self.inverse, self.spread = inverse, (abs(inverse[0]), abs(inverse[1]), abs(inverse[2]))

    def bounds(self) -> tuple[Vec, Vec]:
        end = add(self.origin, self.span)
        return offset(lowest(self.origin, end), -1e-6), offset(highest(self.origin, end), 1e-6)

    def point(self) -> Vec:
        return add_scaled(self.origin, self.span, self.time)

    def normal(self) -> Vec:
        """Facing the ray."""
        normal = self.triangle.normal
        return add(scale(normal, -1.0) if dot(normal, self.span) > 0.0 else normal, zero())

    def distance(self) -> float:
        return self.time * length(self.span)

    def among(self, near: list[Triangle]) -> None:
        """The fixed triangles of a list."""
        low, high = self.bounds()
        for triangle in near:
            if triangle is END:
                break
            if overlaps(triangle, low, high) and triangle.mover == STATIC:
                self.against(triangle)

    def against(self, triangle: Triangle) -> None:
        """A fixed one. It counts only if a tree would have reported it, however it came here."""
        time = ray_time(triangle, self.origin, self.span, self.last)
        counts = time < self.time and (self.one_way or not triangle.one_way)
        if counts and is_along(triangle, self.origin, self.inverse):
            self.time, self.last, self.triangle = time, time, triangle
