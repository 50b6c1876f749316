"""A level at one moment: its fixed triangles, and its movers where they now are."""

from typing import Final, final

from footwork.arguments import direction as checked_direction
from footwork.arguments import is_infinite, number, vector
from footwork.geometry.rotation import Rotation
from footwork.geometry.trees.dynamic_tree import DynamicTree
from footwork.geometry.trees.tree import Box, is_along, overlaps
from footwork.geometry.triangle import END, MISS, STATIC, Triangle, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, highest, length, lowest, offset, scale, zero
from footwork.world.layout.layout import Layout
from footwork.world.layout.spec import FIRST_ENTITY, FIRST_PROP
from footwork.world.mover import Mover, in_order
from footwork.world.workspace import Workspace

# A character this many metres below the whole level is lost; or beyond it on any side, where down can be any way.
FALL_MARGIN: Final = 50.0
MAX_REACH: Final = 1e7
NO_MOVERS: Final[list[Mover]] = []


@final
class Hit:
    """Where a ray met a surface: its `point`, the `normal` facing the ray, and the `distance`.

    `name` is that of a moving part. `part` and `local` find the point again after the part has moved.
    `entity` and `character` are the id of what it met, or None.
    """

    def __init__(self, point: Vec, normal: Vec, distance: float, mover: Mover | None) -> None:
        self.point = point
        self.normal = normal
        self.distance = distance
        self.name = "" if mover is None else mover.spec.name
        self.entity = mover.index if mover is not None and mover.index >= FIRST_ENTITY else None
        self.character: int | None = None
        # These two find the point again after the part has moved.
        self.part = STATIC if mover is None else mover.index
        self.local = point if mover is None else mover.to_part(point)

    def __repr__(self) -> str:
        return f"Hit(point={self.point}, normal={self.normal}, distance={self.distance}, name={self.name!r})"


@final
class World:
    def __init__(self, layout: Layout, tick_rate: int = 60) -> None:
        self.layout = layout
        self.revision = -1
        self.tick = 0
        self.tick_rate = tick_rate
        self.static = layout.static_tree()
        self.by_id: dict[int, Mover] = {}
        self.movers: list[Mover] = []  # the level's platforms and colliders
        self.solids = DynamicTree()
        self.triggers = DynamicTree()  # all that has a shape and isn't solid
        self.platforms: dict[int, Mover] = {}  # all that follows a motion
        self.moving: list[Mover] = []  # in this tick
        self.disturbed: Box | None = None  # where something has appeared or gone, perhaps at a character
        self.workspace = Workspace()
        self._specs = 0
        self._lost_height = 0.0
        self._space = Box(zero(), zero())
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been added to the level."""
        layout = self.layout
        if self.revision == layout.revision:
            return
        self.revision = layout.revision
        self.static = layout.static_tree()
        for spec in layout.specs[self._specs :]:
            self.add(Mover(spec))
            if spec.id < FIRST_PROP:
                self.movers.append(self.by_id[spec.id])
        self._specs, self._space = len(layout.specs), _extent(layout)
        self._lost_height = _lowest_height(layout, self._space) - FALL_MARGIN
        self.disturb_all()

    def add(self, mover: Mover) -> None:
        self.by_id[mover.index] = mover
        if mover.spec.motion is not None:
            self.platforms[mover.index] = mover
            position, rotation = self.on_schedule(mover, float(self.tick))
            mover.put(position, rotation)
        self.file(mover)

    def remove(self, mover: Mover) -> None:
        del self.by_id[mover.index]
        self.platforms.pop(mover.index, None)
        mover.file_in(None)

    def file(self, mover: Mover) -> None:
        """After a change of `solid`."""
        mover.file_in(None if not mover.spec.shape else self.solids if mover.solid else self.triggers)

    def disturb(self, low: Vec, high: Vec) -> None:
        box = self.disturbed
        self.disturbed = Box(low, high) if box is None else Box(lowest(box.low, low), highest(box.high, high))

    def disturb_all(self) -> None:
        self.disturb(offset(zero(), -1e300), offset(zero(), 1e300))

    def on_schedule(self, mover: Mover, tick: float) -> tuple[Vec, Rotation]:
        motion, seconds = mover.spec.motion, tick / float(self.tick_rate)
        if motion is None:
            return mover.position, mover.rotation
        return add(mover.spec.position, motion.offset(seconds)), motion.rotation(seconds)

    def go_to(self, tick: int) -> None:
        self.rest()
        self.tick = tick
        for mover in self.platforms.values():
            position, rotation = self.on_schedule(mover, float(tick))
            mover.put(position, rotation)

    def advance(self) -> None:
        self.tick += 1
        if self.moving or self.platforms:
            self.rest()
            for mover in self.platforms.values():
                position, rotation = self.on_schedule(mover, float(self.tick))
                self.move(mover, position, rotation)

    def move(self, mover: Mover, position: Vec, rotation: Rotation) -> None:
        if position != mover.position or rotation != mover.rotation:
            if not mover.moved:
                self.moving.append(mover)
            mover.go(position, rotation)

    def rest(self) -> None:
        for mover in self.moving:
            mover.put(mover.position, mover.rotation)
        self.moving = []

    def step_back(self) -> list[tuple[Mover, Vec, Rotation]]:
        """Undo this tick's motion. Returns what to `move` again."""
        moves = [(mover, mover.position, mover.rotation) for mover in self.moving if mover.index in self.by_id]
        for mover in self.moving:
            mover.put(mover.last_position, mover.last_rotation)
        self.moving = []
        return moves

    def holds(self, part: int) -> bool:
        """Whether what was fixed to a part in the last tick still is."""
        mover = self.by_id.get(part)
        return part < 0 if mover is None else mover.solid and mover.teleported_at < self.tick

    def solids_in(self, low: Vec, high: Vec) -> list[Mover]:
        found: list[Box] = []
        self.solids.gather(low, high, found)
        return [mover for mover in in_order(found) if mover.solid and overlaps(mover, low, high)]

    def solids_along(self, origin: Vec, span: Vec, padding: float) -> list[Mover]:
        found: list[Box] = []
        self.solids.gather_along(origin, span, padding, found)
        return in_order(found)

    def is_lost(self, point: Vec) -> bool:
        gravity = self.layout.gravity
        if gravity.has_default or not gravity.fields:
            return dot(point, self.layout.up) < self._lost_height
        return not overlaps(self._space, offset(point, -FALL_MARGIN), offset(point, FALL_MARGIN))

    def fills(self, point: Vec) -> bool:
        """Whether a point is inside a box, a polygon or an entity. A level's mesh is only a surface."""
        for part in self.layout.parts_at(point):
            if not part.one_way and part.fills(point):
                return True
        return bool(self.filling(point))

    def filling(self, point: Vec) -> list[Mover]:
        """The solid movers that a point is inside."""
        return [
            each
            for each in self.solids_in(point, point)
            if not each.part.one_way and each.part.fills(each.to_part(point))
        ]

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
        for mover in NO_MOVERS if self.solids.root is None else self.solids_along(origin, span, 0.0):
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
        return None if index < 0 else self.by_id.get(index)

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        """`cast`, for arguments as users give them."""
        start, span = self.ray(origin, direction, reach)
        return self.cast(start, span, True)

    def ray(self, origin: object, direction: object, reach: object) -> tuple[Vec, Vec]:
        self.refresh()
        planar = self.layout.planar
        distance = MAX_REACH if is_infinite(reach) else number(reach, "reach", 0.0, MAX_REACH)
        span = scale(checked_direction(direction, "direction", planar), distance)
        return vector(origin, "origin", planar), span


def ray_bounds(origin: Vec, span: Vec) -> tuple[Vec, Vec]:
    end = add(origin, span)
    return offset(lowest(origin, end), -1e-6), offset(highest(origin, end), 1e-6)


def _extent(layout: Layout) -> Box:
    """Round the level's solids, its platforms' paths and its gravity fields."""
    low, high = layout.low, layout.high
    for part in layout.moving_parts:
        if part.motion is not None:
            for stop in part.motion.stops:
                low, high = lowest(low, add(part.low, stop)), highest(high, add(part.high, stop))
    for spec in layout.entities:
        if spec.solid:
            low, high = (
                lowest(low, add(spec.position, spec.part.low)),
                highest(high, add(spec.position, spec.part.high)),
            )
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
