"""`Level`: the public way to describe a world."""

from collections.abc import Collection
from typing import Any, final

from footwork import arguments
from footwork.argument_types import BallLike, BoxLike, Checked, MeshLike, VectorLike
from footwork.errors import FootworkError, LevelError, brief, suggestion
from footwork.geometry.rotation import inverse, rotate, unturned
from footwork.geometry.shapes.mesh import (
    MAX_TRIANGLES,
    PLANAR_DEPTH,
    box_corners,
    from_corners,
    from_faces,
    from_line,
    from_outline,
    from_ring,
)
from footwork.geometry.shapes.round import capsule_faces, capsule_ring
from footwork.geometry.shapes.tiles import MAX_CELL, MAX_CELLS, Cell, islands
from footwork.geometry.vector import Vec, add_scaled, highest, lowest, zero
from footwork.world.behavior import Behavior
from footwork.world.gravity import GravityField
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Part, PropStart, Volume
from footwork.world.layout.shapes import ball_part, make_entity, make_part
from footwork.world.layout.spec import EntitySpec
from footwork.world.motion import Motion
from footwork.world.world import Hit, World


@final
class Level:
    """A world to play in, in metres: solids, volumes, gravity and spawns. Many simulations can share one.

    A `planar` level is 2D, and takes points as (x, y). Without `default_gravity`, only fields pull. Each solid takes a
    `name` and a `color` (three numbers from 0 to 1). A `one_way` solid can only be landed on. One with a `motion` is a
    platform and a `movable` one is moved by your code, each about its `pivot`.
    """

    def __init__(
        self,
        *,
        planar: Checked[bool] = False,
        up: VectorLike = (0.0, 1.0, 0.0),
        default_gravity: Checked[bool] = True,
        pixels_per_meter: Checked[float] = 1.0,
    ) -> None:
        flat = arguments.instance(planar, bool, "planar")
        self._layout = Layout(
            flat, arguments.direction(up, "up", flat), arguments.instance(default_gravity, bool, "default_gravity")
        )
        if flat and self._layout.up[2] != 0.0:
            raise LevelError(f"a planar level's up must lie in the plane z = 0, not be {brief(up)}")
        self._pixels_per_meter = arguments.number(pixels_per_meter, "pixels_per_meter", 1e-9, 1e12)
        self._at_start: World | None = None

    @property
    def planar(self) -> bool:
        """Whether it is 2D."""
        return self._layout.planar

    @property
    def up(self) -> Vec:
        """Against its default gravity."""
        return self._layout.up

    @property
    def triangles(self) -> list[tuple[Vec, Vec, Vec]]:
        """The corners of every solid face, where it was added."""
        return [(each.a, each.b, each.c) for part in self._layout.parts for each in part.triangles]

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        """The low and high corners of a box round its solids."""
        return self._layout.low, self._layout.high

    @property
    def spawns(self) -> list[Vec]:
        """Where characters start."""
        return list(self._layout.spawns)

    @property
    def spawn_yaws(self) -> list[float]:
        """The way that each spawn faces, for your controls to start from."""
        return list(self._layout.spawn_yaws)

    @property
    def pixels_per_meter(self) -> float:
        """The scale of the map that it came from."""
        return self._pixels_per_meter

    def to_pixels(self, point: VectorLike) -> tuple[float, float]:
        """A point in pixels, as its map counts them: Y goes down."""
        x, y, _ = arguments.vector(point, "point", True)
        return (x * self._pixels_per_meter, 0.0 - y * self._pixels_per_meter)

    def from_pixels(self, pixels: VectorLike) -> Vec:
        """The point at a place in its map's pixels."""
        x, y = arguments.numbers(pixels, "pixels", 2, 1e15)
        return (x / self._pixels_per_meter, 0.0 - y / self._pixels_per_meter, 0.0)

    def add_mesh(
        self,
        vertices: Collection[VectorLike],
        faces: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
    ) -> None:
        """A solid surface. Each of `faces` is the indices of three `vertices`. Both sides block."""
        try:
            triangles = from_faces(vertices, faces)
        except FootworkError as error:
            raise LevelError(f"mesh {brief(name)}: {error}" if name else str(error)) from None
        if not triangles:
            raise LevelError(f"mesh {brief(name)} has no faces" if name else "the mesh has no faces")
        self._layout.add_part(make_part(self._layout, triangles, name, color, one_way, motion, movable, pivot))

    def add_box(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
    ) -> None:
        """A solid box between two opposite corners."""
        a, b = self._box(low, high)
        outline = [(a[0], a[1], 0.0), (b[0], a[1], 0.0), (b[0], b[1], 0.0), (a[0], b[1], 0.0)] if self.planar else []
        triangles = from_outline(outline) if outline else from_corners(box_corners(a, b))
        part = make_part(self._layout, triangles, name, color, one_way, motion, movable, pivot)
        self._add_shape(part, [outline] if outline else [], True)

    def add_polygon(
        self,
        points: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
    ) -> None:
        """In a planar level, a solid with this outline."""
        self._need_plane("add_polygon")
        outline = self._points(points, 3, "a polygon")
        self._add_shape(
            make_part(self._layout, from_outline(outline), name, color, one_way, motion, movable, pivot),
            [outline],
            True,
        )

    def add_polyline(
        self,
        points: Collection[VectorLike],
        *,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
    ) -> None:
        """In a planar level, a solid line with no thickness."""
        self._need_plane("add_polyline")
        line = self._points(points, 2, "a polyline")
        self._add_shape(
            make_part(self._layout, from_line(line), name, color, one_way, motion, movable, pivot), [line], False
        )

    def add_ball(
        self,
        center: VectorLike,
        radius: Checked[float],
        *,
        to: VectorLike | None = None,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
        motion: Checked[Motion | None] = None,
        movable: Checked[bool] = False,
        pivot: VectorLike | None = None,
    ) -> None:
        """A sphere, or in a planar level a circle. With `to`, the capsule that it sweeps on its way there."""
        start, size = self._point(center, "center"), arguments.number(radius, "radius", 1e-3, 1e5)
        end = start if to is None else self._point(to, "to")
        rings = [capsule_ring(start, end, size)] if self.planar else []
        triangles = from_ring(rings[0]) if rings else capsule_faces(start, end, size)
        self._add_shape(
            make_part(self._layout, triangles, name, color, one_way, motion, movable, pivot), rings, self.planar
        )

    def add_tiles(
        self,
        cells: Collection[VectorLike],
        *,
        size: VectorLike | Checked[float] = (1.0, 1.0),
        origin: VectorLike = (0.0, 0.0),
        name: Checked[str] = "",
        color: VectorLike | None = None,
        one_way: Checked[bool] = False,
    ) -> None:
        """Cell (x, y) has its lower left corner at `origin` plus that many tiles. Neighbours are merged."""
        self._need_plane("add_tiles")
        left, bottom, _ = self._point(origin, "origin")
        sides = arguments.numbers(size if hasattr(size, "__len__") else (size, size), "size", 2)
        width, height = [arguments.number(side, "size", 1e-3, 1e5) for side in sides]
        listed = arguments.rows(list(cells) if isinstance(cells, set) else cells, "cells", MAX_CELLS)
        for island in islands([_cell(cell) for cell in listed]):
            rings = [
                [self._point((left + x * width, bottom + y * height), "a tile") for x, y in ring] for ring in island
            ]
            triangles = [triangle for ring in rings for triangle in from_ring(ring)]
            self._add_shape(make_part(self._layout, triangles, name, color, one_way, None, False, None), rings, True)

    def add_spawn(self, at: VectorLike, *, yaw: Checked[float] = 0.0) -> None:
        """A place for a character to start."""
        point, facing = self._point(at, "at"), arguments.number(yaw, "yaw")
        self._layout.spawns.append(point)
        self._layout.spawn_yaws.append(facing)

    def add_hazard(
        self, low: VectorLike, high: VectorLike, *, name: Checked[str] = "", rotation: VectorLike | None = None
    ) -> None:
        """A box that sends whoever touches it back to their checkpoint. `rotation` is a quaternion (x, y, z, w)."""
        self._layout.add_volume(self._volume("hazard", low, high, name, rotation))

    def add_goal(
        self, low: VectorLike, high: VectorLike, *, name: Checked[str] = "", rotation: VectorLike | None = None
    ) -> None:
        """A box that reports a `goal` event when a character enters it."""
        self._layout.add_volume(self._volume("goal", low, high, name, rotation))

    def add_checkpoint(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        rotation: VectorLike | None = None,
        at: VectorLike | None = None,
    ) -> None:
        """A box that sets where a character respawns: `at`, or else the middle of its underside."""
        volume = self._volume("checkpoint", low, high, name, rotation)
        volume.respawn = _underside(volume, self.up) if at is None else self._point(at, "at")
        self._layout.add_volume(volume)

    def add_climbable(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        name: Checked[str] = "",
        rotation: VectorLike | None = None,
        on: Checked[str | None] = None,
    ) -> None:
        """A box in which characters can climb. `on` names a platform or a movable collider that carries it."""
        volume, names = (
            self._volume("climbable", low, high, name, rotation),
            [each.name for each in self._layout.moving_parts],
        )
        if on is not None:
            if not on or on not in names:
                raise LevelError(
                    f"the level has no moving part named {brief(on)}; {suggestion(on, filter(None, names))}"
                )
            volume.mover = names.index(str(on))
        self._layout.add_climbable(volume)

    def add_gravity(
        self,
        *,
        toward: VectorLike | Collection[VectorLike] | None = None,
        direction: VectorLike | None = None,
        reach: Checked[float | None] = None,
        box: Collection[VectorLike] | None = None,
        rotation: VectorLike | None = None,
        priority: Checked[int] = 0,
        scale: Checked[float] = 1.0,
        name: Checked[str] = "",
    ) -> None:
        """A field. It pulls `toward` a point or a segment, or in a `direction`; within `reach`, or in a `box`."""
        if (toward is None) == (direction is None):
            raise LevelError("a gravity field needs either toward= (a point, or a segment's two ends) or direction=")
        if (reach is None) == (box is None) or (direction is not None and box is None):
            raise LevelError("a gravity field needs either box=(low, high) or, with toward=, a reach=")
        start, end = (zero(), zero()) if toward is None else self._ends(toward, "toward", True)
        pull = zero() if direction is None else arguments.direction(self._point(direction, "direction"), "direction")
        region: Volume | None = None
        if box is not None:
            low, high = self._ends(box, "box", False)
            region = self._volume("gravity", low, high, "", rotation)
        field = GravityField(start, end, pull, 0.0 if reach is None else arguments.number(reach, "reach", 1e-3), region)
        field.priority = arguments.whole(priority, "priority", -1_000_000, 1_000_000)
        field.scale, field.name = arguments.number(scale, "scale", 0.0, 100.0), arguments.instance(name, str, "name")
        self._layout.add_field(field)

    def add_prop(
        self,
        at: VectorLike,
        *,
        radius: Checked[float] = 0.3,
        name: Checked[str] = "",
        bounce: Checked[float] = 0.4,
        gravity: Checked[float] = 20.0,
    ) -> None:
        """A loose ball, with its centre at `at`."""
        size, label = arguments.number(radius, "radius", 0.01, 100.0), arguments.instance(name, str, "name")
        share, weight = arguments.number(bounce, "bounce", 0.0, 0.9), arguments.number(gravity, "gravity", 0.0, 1e4)
        spec = EntitySpec("ball", ball_part(size, self.planar), self._point(at, "at"), label)
        spec.prop = PropStart(spec.position, size, label, share, weight)
        self._layout.add_prop(spec.prop, spec)

    def add_entity(
        self,
        *behaviors: Checked[Behavior[Any, Any]],
        box: BoxLike | None = None,
        ball: BallLike | None = None,
        mesh: MeshLike | None = None,
        polygon: Collection[VectorLike] | None = None,
        solid: Checked[bool] = False,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        motion: Checked[Motion | None] = None,
    ) -> None:
        """Something that acts, by its behaviours. It is a trigger unless it is `solid`.

        Its shape is `box=(low, high)`, `ball=(center, radius)`, `mesh=(vertices, faces)`, `polygon=points` or none.
        """
        shapes = {"box": box, "ball": ball, "mesh": mesh, "polygon": polygon}
        spec = make_entity(self._layout, behaviors, shapes, solid, name, color, motion)
        self._layout.add_entity(spec)

    def raycast(self, origin: VectorLike, direction: VectorLike, reach: Checked[float]) -> Hit | None:
        """The first surface within `reach` metres, with moving parts where they start."""
        if self._at_start is None:
            self._at_start = World(self._layout)
        return self._at_start.raycast(origin, direction, reach)

    def _point(self, value: object, what: str) -> Vec:
        return arguments.point(value, what, self.planar)

    def _points(self, value: object, least: int, shape: str) -> list[Vec]:
        points = [self._point(point, "each of points") for point in arguments.rows(value, "points", MAX_TRIANGLES)]
        if len(points) < least:
            raise LevelError(f"{shape} needs at least {least} points, not {len(points)}")
        return points

    def _ends(self, value: object, what: str, may_be_one: bool) -> tuple[Vec, Vec]:
        ends = arguments.rows(value, what, 3)
        if len(ends) == 2 and hasattr(ends[0], "__len__"):
            return self._point(ends[0], what), self._point(ends[1], what)
        arguments.require(may_be_one, value, what, "two opposite corners", LevelError)
        return self._point(value, what), self._point(value, what)

    def _need_plane(self, method: str) -> None:
        if not self.planar:
            raise LevelError(f"{method} needs a planar level: make it with Level(planar=True)")

    def _add_shape(self, part: Part, outlines: list[list[Vec]], filled: bool) -> None:
        part.outlines, part.filled = outlines, filled
        self._layout.add_part(part)

    def _box(self, low: object, high: object) -> tuple[Vec, Vec]:
        first, second = self._point(low, "low"), self._point(high, "high")
        a, b = lowest(first, second), highest(first, second)
        return ((a[0], a[1], -PLANAR_DEPTH), (b[0], b[1], PLANAR_DEPTH)) if self.planar else (a, b)

    def _volume(self, kind: str, low: object, high: object, name: object, rotation: object) -> Volume:
        a, b = self._box(low, high)
        turn = unturned() if rotation is None else arguments.quaternion(rotation, "rotation")
        return Volume(kind, arguments.instance(name, str, "name"), a, b, turn)


def layout_of(level: Level) -> Layout:
    """What has been added to a level, for the rest of footwork."""
    return level._layout  # noqa: SLF001


def _cell(value: Any) -> Cell:
    pair = arguments.rows(value, "each of cells", 1000)
    arguments.require(len(pair) == 2, value, "each of cells", "a column and a row", LevelError)
    return arguments.whole(pair[0], "a column", -MAX_CELL, MAX_CELL), arguments.whole(
        pair[1], "a row", -MAX_CELL, MAX_CELL
    )


def _underside(volume: Volume, up: Vec) -> Vec:
    """Where a line straight down from the centre leaves the volume."""
    x, y, z = rotate(inverse(volume.rotation), up)
    drop = float("inf")
    for half, slope in [(volume.half[0], x), (volume.half[1], y), (volume.half[2], z)]:
        if abs(slope) > 1e-9:
            drop = min(drop, half / abs(slope))
    return add_scaled(volume.center, up, -drop)
