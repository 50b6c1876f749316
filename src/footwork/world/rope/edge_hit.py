"""Where a taut line first catches on the level, as one of its ends moves.

The line sweeps a triangle. Whatever it meets first is a point where an edge of the mesh pierces that triangle, since a
face can't get in without one of its edges. In a planar level those edges are the polygons' corners.
"""

from typing import Final, final

from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import STATIC, as_triangle
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, flatten, length, lerp, scale, sub, unit
from footwork.world.world import World

ANY_PART: Final = -2
# Metres by which a bend stands off its edge, so that rounding can't put the line on the wrong side.
STAND_OFF: Final = 1e-4
# An edge this near the line's last position counts as met, or rounding could let it slip between two ticks.
EARLY: Final = 1e-9
SAME_POINT: Final = 1e-7


@final
class EdgeHit:
    def __init__(self, point: Vec, axis: Vec, face: Vec, part: int, share: float) -> None:
        self.point = point
        self.axis = axis  # along the edge; the line turns counter-clockwise about it
        self.face = face  # a point of the triangle, off that edge
        self.part = part
        self.share = share  # of the end's motion


@final
class Fan:
    """The swept triangle, in a frame of its own."""

    def __init__(self, pivot: Vec, start: Vec, end: Vec) -> None:
        self.pivot = pivot
        self.reach = length(sub(start, pivot))
        self.along = unit(sub(start, pivot))
        self.across = unit(flatten(unit(flatten(sub(end, start), self.along)), self.along))
        self.normal = cross(self.along, self.across)
        self.end_along = dot(sub(end, pivot), self.along)
        self.width = dot(sub(end, start), self.across)
        self.met: list[EdgeHit] = []

    def try_edge(self, a: Vec, b: Vec, a_height: float, b_height: float, face: Vec, part: int) -> None:
        if a_height * b_height > 0.0 or a_height == b_height:
            return
        point = lerp(a, b, a_height / (a_height - b_height))
        of_end = dot(sub(point, self.pivot), self.across) / self.width
        of_start = (dot(sub(point, self.pivot), self.along) - of_end * self.end_along) / self.reach
        if of_end > 0.0 and of_start * self.reach >= -EARLY and 0.0 < of_start + of_end <= 1.0:
            axis = unit(sub(b, a) if b_height > a_height else sub(a, b))
            self.met.append(EdgeHit(point, axis, face, part, min(of_end / (of_start + of_end), 1.0)))


def first_edge_hit(world: World, pivot: Vec, start: Vec, end: Vec, part: int) -> EdgeHit | None:
    """The line from `pivot` is clear at `start`. Only `part` is looked at, and one-way surfaces catch nothing."""
    fan = Fan(pivot, start, end)
    if fan.reach < EARLY or fan.width < 0.1 * EARLY:
        return None
    for item in _near(
        world, pivot, sub(lerp(start, end, 0.5), pivot), 0.5 * length(sub(end, start)) + SAME_POINT, part
    ):
        triangle = as_triangle(item)
        if not triangle.one_way:
            a, b, c, normal = triangle.a, triangle.b, triangle.c, fan.normal
            a_height, b_height = dot(sub(a, pivot), normal), dot(sub(b, pivot), normal)
            c_height = dot(sub(c, pivot), normal)
            fan.try_edge(a, b, a_height, b_height, c, triangle.mover)
            fan.try_edge(b, c, b_height, c_height, a, triangle.mover)
            fan.try_edge(c, a, c_height, a_height, b, triangle.mover)
    if not fan.met:
        return None
    first = fan.met[0]
    for hit in fan.met:
        if hit.share < first.share:
            first = hit
    tip = lerp(start, end, first.share)
    point = add_scaled(first.point, _outward(fan, first), STAND_OFF)
    if part == ANY_PART and not (is_clear(world, pivot, point) and is_clear(world, point, tip)):
        # At a vertex, "outward" is a guess. The side that the line came from is known to be free.
        point = add_scaled(first.point, unit(cross(sub(tip, pivot), fan.normal)), STAND_OFF)
    first.point = (point[0], point[1], 0.0) if world.layout.planar else point
    return first


def is_clear(world: World, start: Vec, end: Vec) -> bool:
    return world.cast(start, sub(end, start), False) is None


def _near(world: World, origin: Vec, span: Vec, padding: float, part: int) -> list[Box]:
    found: list[Box] = []
    if part in (ANY_PART, STATIC):
        world.static.gather_along(origin, span, found, padding)
    for mover in world.solids_along(origin, span, padding):
        if mover.solid and part in (ANY_PART, mover.index):
            mover.gather_along(origin, span, found, padding)
    return found


def _outward(fan: Fan, first: EdgeHit) -> Vec:
    """Midway between the outermost faces that meet at the edge, so that the line can turn all the way to the next."""
    line = unit(flatten(sub(first.point, fan.pivot), first.axis))
    inward = cross(first.axis, line)
    back = ahead = unit(flatten(sub(first.face, first.point), first.axis))
    for hit in fan.met:
        if length(sub(hit.point, first.point)) < SAME_POINT:
            face = unit(flatten(sub(hit.face, first.point), first.axis))
            back = face if dot(face, line) < dot(back, line) else back
            ahead = face if dot(face, line) > dot(ahead, line) else ahead
    return scale(unit(add_scaled(add(back, ahead), inward, 0.1)), -1.0)
