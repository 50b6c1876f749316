"""A two-sided triangle, and what a point or a ray needs to know about it."""

from typing import Final, cast, final

from mypy_extensions import mypyc_attr

from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec, add_scaled, cross, dot, highest, length, lowest, sub, zero

STATIC: Final = -1
MISS: Final = 2.0
NOWHERE: Final = 1e30
# Thinner than this share of its length, a triangle's normal is mostly rounding error.
SLIVER: Final = 1e-9
# Metres by which a triangle is grown, so that nothing slips between two that share an edge.
SEAM: Final = 1e-8


@final
@mypyc_attr(acyclic=True)
class Triangle(Box):
    def __init__(self, a: Vec, b: Vec, c: Vec) -> None:
        super().__init__(lowest(a, lowest(b, c)), highest(a, highest(b, c)))
        self.a = a
        self.b = b
        self.c = c
        self.normal = _normal(a, b, c)  # zero where the triangle has no area
        self.mover = STATIC  # the index of what it moves with
        self.one_way = False
        self.closed = False  # part of a closed one-way mesh, so that `normal` is known to face outward
        self.surfaced = False  # its solid has a `Surface`
        self.piece = 0  # the id of the fixed piece of a level that it belongs to

    def hide(self) -> None:
        """Take it out of a tree that can't be changed, by putting its bounds where no query goes."""
        self.low = self.high = (NOWHERE, NOWHERE, NOWHERE)

    def show(self) -> None:
        self.low, self.high = lowest(self.a, lowest(self.b, self.c)), highest(self.a, highest(self.b, self.c))


def as_triangle(item: Box) -> Triangle:
    return cast(Triangle, item)


def as_triangles(items: list[Box]) -> list[Triangle]:
    """Compiled, a triangle's type is checked at a glance, and a box's takes a call."""
    return cast(list[Triangle], items)


def _normal(a: Vec, b: Vec, c: Vec) -> Vec:
    ab, ac = sub(b, a), sub(c, a)
    across = cross(ab, ac)
    size = length(across)
    if size <= SLIVER * max(dot(ab, ab), dot(ac, ac)) or size < 1e-100:
        return zero()
    return (across[0] / size, across[1] / size, across[2] / size)


def covers(triangle: Triangle, point: Vec) -> bool:
    """Whether `point` lies straight over or under the triangle."""
    a, b, c, normal = triangle.a, triangle.b, triangle.c, triangle.normal
    return _within(a, b, normal, point) & _within(b, c, normal, point) & _within(c, a, normal, point)


def _within(start: Vec, end: Vec, normal: Vec, point: Vec) -> bool:
    edge, inward = sub(end, start), _inward(start, end, normal, point)
    return (inward >= 0.0) | (inward * inward <= SEAM * SEAM * dot(edge, edge))


def _inward(start: Vec, end: Vec, normal: Vec, point: Vec) -> float:
    """How far a point is inside an edge, multiplied by the edge's length."""
    return dot(cross(sub(end, start), sub(point, start)), normal)


def ray_time(triangle: Triangle, origin: Vec, span: Vec, last: float = 1.0) -> float:
    """The share of `span` at which a ray meets the triangle, or MISS if that is after `last` or never."""
    approach = dot(triangle.normal, span)
    if abs(approach) < 1e-12:
        return MISS
    time = dot(triangle.normal, sub(triangle.a, origin)) / approach
    a, b, c, normal, point = triangle.a, triangle.b, triangle.c, triangle.normal, add_scaled(origin, span, time)
    inward = min(min(_inward(a, b, normal, point), _inward(b, c, normal, point)), _inward(c, a, normal, point))
    x, y, z = sub(triangle.high, triangle.low)
    # One branch settles all but a point on a seam, since a processor can't predict it.
    may_hit = (time >= 0.0) & (time <= last) & (inward >= -2.0 * SEAM * (x + y + z))
    if may_hit and (inward >= 0.0 or covers(triangle, point)):
        return time
    return MISS


# Ends the triangles in a list that is written over and never shortened.
END: Final = Triangle(zero(), zero(), zero())
