"""`Level`: the public way to describe a world."""

from typing import Any, final

from footwork import arguments
from footwork.errors import FootworkError, LevelError, brief, suggestion
from footwork.geometry.mesh import (
    MAX_TRIANGLES,
    PLANAR_DEPTH,
    box_corners,
    from_corners,
    from_faces,
    from_line,
    from_outline,
    from_ring,
)
from footwork.geometry.rotation import inverse, rotate, unturned
from footwork.geometry.round import capsule_faces, capsule_ring
from footwork.geometry.tiles import MAX_CELL, MAX_CELLS, Cell, islands
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, add_scaled, highest, lowest, zero
from footwork.world.gravity import GravityField
from footwork.world.layout import Layout
from footwork.world.motion import Motion, Trajectory, trajectory_of
from footwork.world.part import Part, PropStart, Volume
from footwork.world.world import Hit, World


@final
class Level:
    def __init__(
        self,
        *,
        planar: object = False,
        up: object = (0.0, 1.0, 0.0),
        default_gravity: object = True,
        pixels_per_meter: object = 1.0,
    ) -> None:
        flat: bool = arguments.instance(planar, bool, "planar")
        self._layout = Layout(
            flat, arguments.direction(up, "up", flat), arguments.instance(default_gravity, bool, "default_gravity")
        )
        if flat and self._layout.up[2] != 0.0:
            raise LevelError(f"a planar level's up must lie in the plane z = 0, not be {brief(up)}")
        self._pixels_per_meter = arguments.number(pixels_per_meter, "pixels_per_meter", 1e-9, 1e12)
        self._at_start: World | None = None

    @property
    def planar(self) -> bool:
        return self._layout.planar

    @property
    def up(self) -> Vec:
        return self._layout.up

    @property
    def triangles(self) -> list[tuple[Vec, Vec, Vec]]:
        return [(each.a, each.b, each.c) for part in self._layout.parts for each in part.triangles]

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        return self._layout.low, self._layout.high

    @property
    def spawns(self) -> list[Vec]:
        return list(self._layout.spawns)

    @property
    def spawn_yaws(self) -> list[float]:
        return list(self._layout.spawn_yaws)

    @property
    def pixels_per_meter(self) -> float:
        return self._pixels_per_meter

    def to_pixels(self, point: object) -> tuple[float, float]:
        """As its map counts them: Y goes down."""
        x, y, _ = arguments.vector(point, "point", True)
        return (x * self._pixels_per_meter, 0.0 - y * self._pixels_per_meter)

    def from_pixels(self, pixels: object) -> Vec:
        x, y = arguments.numbers(pixels, "pixels", 2, 1e15)
        return (x / self._pixels_per_meter, 0.0 - y / self._pixels_per_meter, 0.0)

    def add_mesh(
        self,
        vertices: object,
        faces: object,
        *,
        name: object = "",
        color: object = None,
        one_way: object = False,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        try:
            triangles = from_faces(vertices, faces)
        except FootworkError as error:
            raise LevelError(f"mesh {brief(name)}: {error}" if name else str(error)) from None
        if not triangles:
            raise LevelError(f"mesh {brief(name)} has no faces" if name else "the mesh has no faces")
        self._layout.add_part(self._part(triangles, name, color, one_way, motion, movable, pivot))

    def add_box(
        self,
        low: object,
        high: object,
        *,
        name: object = "",
        color: object = None,
        one_way: object = False,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        a, b = self._box(low, high)
        outline = [(a[0], a[1], 0.0), (b[0], a[1], 0.0), (b[0], b[1], 0.0), (a[0], b[1], 0.0)] if self.planar else []
        triangles = from_outline(outline) if outline else from_corners(box_corners(a, b))
        part = self._part(triangles, name, color, one_way, motion, movable, pivot)
        self._add_shape(part, [outline] if outline else [], True)

    def add_polygon(
        self,
        points: object,
        *,
        name: object = "",
        color: object = None,
        one_way: object = False,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        self._need_plane("add_polygon")
        outline = self._points(points, 3, "a polygon")
        self._add_shape(
            self._part(from_outline(outline), name, color, one_way, motion, movable, pivot), [outline], True
        )

    def add_polyline(
        self,
        points: object,
        *,
        name: object = "",
        color: object = None,
        one_way: object = False,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        self._need_plane("add_polyline")
        line = self._points(points, 2, "a polyline")
        self._add_shape(self._part(from_line(line), name, color, one_way, motion, movable, pivot), [line], False)

    def add_ball(
        self,
        center: object,
        radius: object,
        *,
        to: object = None,
        name: object = "",
        color: object = None,
        one_way: object = False,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        """A sphere, or in a planar level a circle. With `to`, the capsule that it sweeps on its way there."""
        start, size = self._point(center, "center"), arguments.number(radius, "radius", 1e-3, 1e5)
        end = start if to is None else self._point(to, "to")
        rings = [capsule_ring(start, end, size)] if self.planar else []
        triangles = from_ring(rings[0]) if rings else capsule_faces(start, end, size)
        self._add_shape(self._part(triangles, name, color, one_way, motion, movable, pivot), rings, self.planar)

    def add_tiles(
        self,
        cells: object,
        *,
        size: object = (1.0, 1.0),
        origin: object = (0.0, 0.0),
        name: object = "",
        color: object = None,
        one_way: object = False,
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
            self._add_shape(self._part(triangles, name, color, one_way, None, False, None), rings, True)

    def add_spawn(self, at: object, *, yaw: object = 0.0) -> None:
        point, facing = self._point(at, "at"), arguments.number(yaw, "yaw")
        self._layout.spawns.append(point)
        self._layout.spawn_yaws.append(facing)

    def add_hazard(self, low: object, high: object, *, name: object = "", rotation: object = None) -> None:
        self._layout.add_volume(self._volume("hazard", low, high, name, rotation))

    def add_goal(self, low: object, high: object, *, name: object = "", rotation: object = None) -> None:
        self._layout.add_volume(self._volume("goal", low, high, name, rotation))

    def add_checkpoint(
        self, low: object, high: object, *, name: object = "", rotation: object = None, at: object = None
    ) -> None:
        volume = self._volume("checkpoint", low, high, name, rotation)
        volume.respawn = _underside(volume, self.up) if at is None else self._point(at, "at")
        self._layout.add_volume(volume)

    def add_climbable(
        self, low: object, high: object, *, name: object = "", rotation: object = None, on: object = None
    ) -> None:
        """`on` names a platform or a movable collider that carries it."""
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
        toward: object = None,
        direction: object = None,
        reach: object = None,
        box: object = None,
        rotation: object = None,
        priority: object = 0,
        scale: object = 1.0,
        name: object = "",
    ) -> None:
        """It pulls `toward` a point or a pair of them, or in a `direction`; within `reach`, or in a `box`."""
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
        self, at: object, *, radius: object = 0.3, name: object = "", bounce: object = 0.4, gravity: object = 20.0
    ) -> None:
        """A loose ball, with its centre at `at`."""
        size, label = arguments.number(radius, "radius", 0.01, 100.0), arguments.instance(name, str, "name")
        share, weight = arguments.number(bounce, "bounce", 0.0, 0.9), arguments.number(gravity, "gravity", 0.0, 1e4)
        self._layout.add_prop(PropStart(self._point(at, "at"), size, label, share, weight))

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        if self._at_start is None:
            self._at_start = World(self._layout)
        return self._at_start.raycast(origin, direction, reach)

    def _point(self, value: object, what: str) -> Vec:
        x, y, z = arguments.vector(value, what, self.planar)
        return (x, y, 0.0 if self.planar else z)

    def _points(self, value: object, least: int, shape: str) -> list[Vec]:
        points = [self._point(point, "each of points") for point in arguments.rows(value, "points", MAX_TRIANGLES)]
        if len(points) < least:
            raise LevelError(f"{shape} needs at least {least} points, not {len(points)}")
        return points

    def _ends(self, value: object, what: str, may_be_one: bool) -> tuple[Vec, Vec]:
        ends = arguments.rows(value, what, 3)
        if len(ends) == 2 and hasattr(ends[0], "__len__"):
            return self._point(ends[0], what), self._point(ends[1], what)
        if not may_be_one:
            raise LevelError(f"{what} must be two opposite corners, not {brief(value)}")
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

    def _part(
        self,
        triangles: list[Triangle],
        name: object,
        color: object,
        one_way: object,
        motion: object,
        movable: object,
        pivot: object,
    ) -> Part:
        part = Part(triangles, arguments.instance(name, str, "name"), arguments.instance(one_way, bool, "one_way"))
        part.movable = arguments.instance(movable, bool, "movable")
        if motion is not None:
            part.motion = trajectory_of(arguments.instance(motion, Motion, "motion"))
        if pivot is not None:
            part.pivot = self._point(pivot, "pivot")
        if color is not None:
            parts = arguments.numbers(color, "color", 3)
            red, green, blue = [arguments.number(each, "each part of color", 0.0, 1.0) for each in parts]
            part.color = (red, green, blue)
        if part.movable:
            self._check_movable(part)
        if part.motion is not None and self.planar:
            _check_stays_in_plane(part.motion)
        elif part.motion is not None and part.motion.has_pairs:
            raise LevelError("in a 3D level, each stop of a Motion's path must be 3 numbers")
        return part

    def _check_movable(self, part: Part) -> None:
        if part.motion is not None:
            raise LevelError(f"{brief(part.name)} can't both follow a motion and be movable by your code")
        if not part.name:
            raise LevelError("a movable collider needs a name to find it by")
        if any(other.movable and other.name == part.name for other in self._layout.moving_parts):
            raise LevelError(f"there is already a movable collider named {brief(part.name)}")


def layout_of(level: Level) -> Layout:
    """What has been added to a level, for the rest of footwork."""
    return level._layout


def _cell(value: Any) -> Cell:
    pair = arguments.rows(value, "each of cells", 1000)
    if len(pair) != 2:
        raise LevelError(f"each of cells must be a column and a row, not {brief(value)}")
    return arguments.whole(pair[0], "a column", -MAX_CELL, MAX_CELL), arguments.whole(
        pair[1], "a row", -MAX_CELL, MAX_CELL
    )


def _check_stays_in_plane(motion: Trajectory) -> None:
    if any(stop[2] != 0.0 for stop in motion.stops):
        raise LevelError("in a planar level, a Motion's path must stay at z = 0")
    if motion.spin != 0.0 and abs(motion.axis[2]) != 1.0:
        raise LevelError("in a planar level, a Motion can only spin with axis=(0, 0, 1)")


def _underside(volume: Volume, up: Vec) -> Vec:
    """Where a line straight down from the centre leaves the volume."""
    x, y, z = rotate(inverse(volume.rotation), up)
    drop = float("inf")
    for half, slope in [(volume.half[0], x), (volume.half[1], y), (volume.half[2], z)]:
        if abs(slope) > 1e-9:
            drop = min(drop, half / abs(slope))
    return add_scaled(volume.center, up, -drop)
