"""A level at one moment: its fixed triangles, and its movers where they now are."""

from collections.abc import Iterable
from typing import Final, final

from footwork.arguments import direction as checked_direction
from footwork.arguments import is_infinite, number, vector
from footwork.geometry.closest import to_triangle
from footwork.geometry.rotation import Rotation, rotate
from footwork.geometry.trees.dynamic_tree import DynamicTree
from footwork.geometry.trees.ray import Ray
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.triangle import MISS, STATIC, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, dot, highest, length, lowest, offset, scale, sub, zero
from footwork.world.layout.journal import Change
from footwork.world.layout.layout import Layout
from footwork.world.layout.spec import FIRST_ENTITY, FIRST_PROP, EntitySpec
from footwork.world.mover import Mover, in_order
from footwork.world.surface import PLAIN, Surface
from footwork.world.workspace import Workspace

# A character this many metres below the whole level is lost; or beyond it on any side, where down can be any way.
FALL_MARGIN: Final = 50.0
MAX_REACH: Final = 1e7
NEAR: Final = 0.05  # metres, within which something may rest on a solid or hold on to it
OF_MOVER: Final = -1  # in place of a piece
NO_MOVERS: Final[list[Mover]] = []


@final
class Hit:
    """Where a ray met a surface: its `point`, the `normal` facing the ray, and the `distance`.

    `name` is that of a moving part. `part` and `local` find the point again after the part has moved.
    `entity`, `character` and the level's `piece` are the id of what it met, or None.
    """

    def __init__(self, point: Vec, normal: Vec, distance: float, mover: Mover | None) -> None:
        self.point = point
        self.normal = normal
        self.distance = distance
        self.name = "" if mover is None else mover.spec.name
        self.entity = mover.index if mover is not None and mover.index >= FIRST_ENTITY else None
        self.character: int | None = None
        self.piece = None if mover is None or mover.spec.piece == 0 else mover.spec.piece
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
        self.static = layout.fixed()
        self.by_id: dict[int, Mover] = {}
        self.movers: list[Mover] = []  # the level's platforms and colliders
        self.solids = DynamicTree()
        self.triggers = DynamicTree()  # all that has a shape and isn't solid
        self.platforms: dict[int, Mover] = {}  # all that follows a motion
        self.moving: list[Mover] = []  # in this tick
        self.disturbed: Box | None = None  # where something has appeared or gone, perhaps at a character
        self.workspace = Workspace()
        self._specs: dict[int, EntitySpec] = {}  # the level's
        self._lost_height = 0.0
        self._space = Box(zero(), zero())
        self.refresh()

    def refresh(self) -> None:
        """Take in the level's edits."""
        layout = self.layout
        if self.revision == layout.revision:
            return
        changes, self.revision = layout.journal.since(self.revision), layout.revision
        self.static = layout.fixed()
        for identity in changed_specs(layout, changes, self._specs):
            self._replace(identity, layout.specs.get(identity))
        while len(self.movers) < len(layout.moving_parts):
            self._pad_movers()
        extent = layout.extent
        self._space = Box(zero(), zero()) if extent is None else extent
        self._lost_height = _lowest_height(layout, self._space) - FALL_MARGIN
        self.disturb_changes(changes)

    def _replace(self, identity: int, spec: EntitySpec | None) -> None:
        if self._specs.get(identity) is spec:
            return
        self._specs.pop(identity, None)
        if identity in self.by_id:
            self.by_id[identity].solid = False
            self.remove(self.by_id[identity])
        if spec is not None:
            self._specs[identity] = spec
            self.add(Mover(spec))
            while identity < FIRST_PROP and len(self.movers) <= identity:
                self._pad_movers()
            if identity < FIRST_PROP:
                self.movers[identity] = self.by_id[identity]

    def _pad_movers(self) -> None:
        """With one that stands for a removed part."""
        part = self.layout.moving_parts[len(self.movers)]
        spec = EntitySpec("mesh", part, part.pivot, part.name)
        spec.id = len(self.movers)
        self.movers.append(Mover(spec))

    def disturb_changes(self, changes: list[Change] | None) -> None:
        if changes is None:
            self.disturb_all()
        for change in changes or []:
            self.disturb(offset(change.low, -NEAR), offset(change.high, NEAR))

    def add(self, mover: Mover) -> None:
        self.by_id[mover.index] = mover
        if mover.spec.motion is not None:
            self.platforms[mover.index] = mover
            position, rotation = self.on_schedule(mover, float(self.tick))
            mover.put(position, rotation)
        self.file(mover)

    def remove(self, mover: Mover) -> None:
        if self.by_id.get(mover.index) is mover:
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
        return self.layout.fills(point) or bool(self.filling(point))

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
        ray = Ray(origin, span, one_way)
        ray.among(as_triangles(found))
        self.trace_movers(ray)
        return self.hit_of(ray)

    def trace_movers(self, ray: Ray) -> None:
        if self.solids.root is not None:
            self._trace_movers(ray)

    def _trace_movers(self, ray: Ray) -> None:
        low, high = ray.bounds()
        for mover in self.solids_along(ray.origin, ray.span, 0.0):
            if mover.solid and (ray.one_way or not mover.part.one_way) and overlaps(mover, low, high):
                found: list[Box] = []
                mover.gather_along(ray.origin, ray.span, found)
                for triangle in as_triangles(found):
                    time = ray_time(triangle, ray.origin, ray.span)
                    if time < ray.time:
                        ray.time, ray.triangle = time, triangle

    def hit_of(self, ray: Ray) -> Hit | None:
        if ray.time == MISS:
            return None
        return self.hit(ray.point(), ray.normal(), ray.distance(), ray.triangle.mover, ray.triangle.piece)

    def hit(self, point: Vec, normal: Vec, distance: float, mover: int, piece: int) -> Hit:
        hit = Hit(point, normal, distance, self.mover(mover))
        if mover == STATIC and piece > 0:
            hit.piece = piece
        return hit

    def surface(self, mover: int, piece: int) -> Surface:
        """Of a mover, or else of a fixed piece."""
        owner = self.mover(mover)
        thing = self.layout.pieces.get(piece) if owner is None else owner.spec
        surface = None if thing is None else thing.surface
        return PLAIN if surface is None else surface

    def flow(self, mover: int, piece: int) -> Vec:
        owner, flow = self.mover(mover), self.surface(mover, piece).flow
        return flow if owner is None else rotate(owner.rotation, flow)

    def has_fixed_at(self, point: Vec) -> bool:
        """For a point that was on a fixed solid, which an edit may have taken away."""
        if not self.layout.has_lost_solids:
            return True
        found: list[Box] = []
        self.static.gather(offset(point, -NEAR), offset(point, NEAR), found)
        return any(length(sub(to_triangle(point, zero(), each)[1], point)) <= NEAR for each in as_triangles(found))

    def mover(self, index: int) -> Mover | None:
        return None if index < 0 else self.by_id.get(index)

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        """`cast`, for arguments as users give them."""
        start, span = self.ray(origin, direction, reach)
        return self.cast(start, span, True)

    def ray(self, origin: object, direction: object, reach: object) -> tuple[Vec, Vec]:
        self.refresh()
        planar = self.layout.planar
        distance = checked_reach(reach)
        span = scale(checked_direction(direction, "direction", planar), distance)
        return vector(origin, "origin", planar), span


def checked_reach(reach: object) -> float:
    return MAX_REACH if is_infinite(reach) else number(reach, "reach", 0.0, MAX_REACH)


def changed_specs(layout: Layout, changes: list[Change] | None, known: Iterable[int]) -> list[int]:
    """The ids of the level's entities that may have come or gone."""
    return sorted({*layout.specs, *known} if changes is None else {each.spec for each in changes if each.spec >= 0})


def _lowest_height(layout: Layout, extent: Box) -> float:
    """An empty level has no bottom."""
    if not layout.has_bottom:
        return float("-inf")
    up, low, high = layout.up, extent.low, extent.high
    height = min(up[0] * low[0], up[0] * high[0]) + min(up[1] * low[1], up[1] * high[1])
    return height + min(up[2] * low[2], up[2] * high[2])
