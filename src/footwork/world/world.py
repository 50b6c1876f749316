"""A level at one moment: its fixed triangles, and its movers where they now are."""

from typing import Final, final

from footwork.arguments import direction as checked_direction
from footwork.arguments import number, vector
from footwork.geometry.tree import Box, is_along, overlaps
from footwork.geometry.triangle import END, MISS, STATIC, Triangle, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, highest, length, lowest, offset, scale, zero
from footwork.world.layout import Layout
from footwork.world.mover import Mover
from footwork.world.part import Part
from footwork.world.workspace import Workspace

# A character this many metres below the whole level is lost; or beyond it on any side, where down can be any way.
FALL_MARGIN: Final = 50.0
MAX_REACH: Final = 1e7


@final
class Hit:
    """Where a ray met a surface: its `point`, the `normal` facing the ray, and the `distance`.

    `name` is that of a moving part. `part` and `local` find the point again after the part has moved.
    """

    def __init__(self, point: Vec, normal: Vec, distance: float, mover: Mover | None) -> None:
        self.point = point
        self.normal = normal
        self.distance = distance
        self.name = "" if mover is None else mover.part.name
        # These two find the point again after the part has moved.
        self.part = STATIC if mover is None else mover.index
        self.local = point if mover is None else mover.to_part(point)

    def __repr__(self) -> str:
        return f"Hit(point={self.point}, normal={self.normal}, distance={self.distance}, name={self.name!r})"


@final
class World:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.revision = -1
        self.static = layout.static_tree()
        self.movers: list[Mover] = []
        self._lost_height = 0.0
        self._space = Box(zero(), zero())
        self.stamp = 0  # changes whenever a mover may have, so that caches know
        self.disturbed = False  # something has appeared, perhaps where a character is
        self.seconds = 0.0
        self.workspace = Workspace()
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been added to the level."""
        layout = self.layout
        if self.revision == layout.revision:
            return
        self.revision = layout.revision
        self.static = layout.static_tree()
        for index in range(len(self.movers), len(layout.moving_parts)):
            self.movers.append(Mover(layout.moving_parts[index], index))
        self.put_platforms(self.seconds)
        self._space = _extent(layout)
        self._lost_height = _lowest_height(layout, self._space) - FALL_MARGIN
        self.disturbed = True

    def put_platforms(self, seconds: float) -> None:
        self.seconds = seconds
        self.stamp += 1
        for mover in self.movers:
            motion = mover.part.motion
            if motion is not None:
                mover.put(add(mover.part.pivot, motion.offset(seconds)), motion.rotation(seconds))

    def advance(self, seconds: float) -> None:
        self.seconds = seconds
        if self.movers:
            self.stamp += 1
        for mover in self.movers:
            motion = mover.part.motion
            if motion is not None:
                mover.next_position = add(mover.part.pivot, motion.offset(seconds))
                mover.next_rotation = motion.rotation(seconds)
            if mover.moved or mover.position != mover.next_position or mover.rotation != mover.next_rotation:
                mover.advance(mover.next_position, mover.next_rotation)

    def is_lost(self, point: Vec) -> bool:
        gravity = self.layout.gravity
        if gravity.has_default or not gravity.fields:
            return dot(point, self.layout.up) < self._lost_height
        return not overlaps(self._space, offset(point, -FALL_MARGIN), offset(point, FALL_MARGIN))

    def fills(self, point: Vec) -> bool:
        """Whether a point is inside a box or a polygon. A mesh is only a surface, and has no inside."""
        for part in self.layout.parts:
            if _blocks_inside(part) and not part.moves() and part.fills(point):
                return True
        for mover in self.movers:
            if mover.solid and _blocks_inside(mover.part) and mover.part.fills(mover.to_part(point)):
                return True
        return False

    def cast(self, origin: Vec, span: Vec, one_way: bool) -> Hit | None:
        """The first surface on a segment. One-way surfaces count only with `one_way`."""
        found: list[Box] = []
        self.static.gather_along(origin, span, found)
        return self.cast_among(as_triangles(found), origin, span, one_way)

    def cast_among(self, near: list[Triangle], origin: Vec, span: Vec, one_way: bool) -> Hit | None:
        """`cast`, given a list that starts with all the fixed triangles near the segment, in the tree's order."""
        low, high = ray_bounds(origin, span)
        first, normal, owner = MISS, zero(), STATIC
        for triangle in near:
            if triangle is END or triangle.mover != STATIC:
                break
            if overlaps(triangle, low, high) and (one_way or not triangle.one_way):
                time = ray_time(triangle, origin, span)
                if time < first and is_along(triangle, origin, span):
                    first, normal = time, triangle.normal
        for mover in self.movers:
            if mover.solid and (one_way or not mover.part.one_way) and overlaps(mover, low, high):
                found: list[Box] = []
                mover.gather_along(origin, span, found)
                for triangle in as_triangles(found):
                    time = ray_time(triangle, origin, span)
                    if time < first:
                        first, normal, owner = time, triangle.normal, mover.index
        if first == MISS:
            return None
        if dot(normal, span) > 0.0:
            normal = scale(normal, -1.0)
        return Hit(add_scaled(origin, span, first), add(normal, zero()), first * length(span), self.mover(owner))

    def mover(self, index: int) -> Mover | None:
        return self.movers[index] if 0 <= index < len(self.movers) else None

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        """`cast`, for arguments as users give them."""
        self.refresh()
        planar = self.layout.planar
        distance = MAX_REACH if reach == float("inf") else number(reach, "reach", 0.0, MAX_REACH)
        span = scale(checked_direction(direction, "direction", planar), distance)
        return self.cast(vector(origin, "origin", planar), span, True)


def ray_bounds(origin: Vec, span: Vec) -> tuple[Vec, Vec]:
    end = add(origin, span)
    return offset(lowest(origin, end), -1e-6), offset(highest(origin, end), 1e-6)


def _blocks_inside(part: Part) -> bool:
    return part.filled and not part.one_way


def _extent(layout: Layout) -> Box:
    """Round the level's solids, its platforms' paths and its gravity fields."""
    low, high = layout.low, layout.high
    for part in layout.moving_parts:
        if part.motion is not None:
            for stop in part.motion.stops:
                low, high = lowest(low, add(part.low, stop)), highest(high, add(part.high, stop))
    for field in layout.gravity.fields:
        low, high = lowest(low, field.low), highest(high, field.high)
    return Box(low, high)


def _lowest_height(layout: Layout, extent: Box) -> float:
    """An empty level has no bottom."""
    if not layout.parts:
        return float("-inf")
    up, low, high = layout.up, extent.low, extent.high
    height = min(up[0] * low[0], up[0] * high[0]) + min(up[1] * low[1], up[1] * high[1])
    return height + min(up[2] * low[2], up[2] * high[2])
