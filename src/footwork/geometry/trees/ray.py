"""A ray, put to triangles in turn. It keeps the earliest hit and, of equals, the first."""

from typing import final

from mypy_extensions import mypyc_attr

from footwork.geometry.trees.tree import is_along, overlaps
from footwork.geometry.triangle import END, MISS, STATIC, Triangle, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, highest, length, lowest, offset, scale, zero


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Ray:
    def __init__(self, origin: Vec, span: Vec, one_way: bool) -> None:
        """One-way surfaces count only with `one_way`."""
        self.origin = origin
        self.span = span
        self.one_way = one_way
        end = add(origin, span)
        self.low = offset(lowest(origin, end), -1e-6)
        self.high = offset(highest(origin, end), 1e-6)
        self.time = MISS  # as a share of the span
        self.triangle = END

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
        low, high = self.low, self.high
        for triangle in near:
            if triangle is END:
                break
            if overlaps(triangle, low, high) and triangle.mover == STATIC:
                self.against(triangle)

    def against(self, triangle: Triangle) -> None:
        """A fixed one. It counts only if a tree would have reported it, however it came here."""
        time = ray_time(triangle, self.origin, self.span, min(self.time, 1.0))
        if (
            time < self.time
            and (self.one_way or not triangle.one_way)
            and overlaps(triangle, self.low, self.high)
            and is_along(triangle, self.origin, self.span)
        ):
            self.time, self.triangle = time, triangle
