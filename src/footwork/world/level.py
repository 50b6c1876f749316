"""`Level`: the public way to describe a world."""

from typing import final

from footwork import arguments
from footwork.errors import FootworkError, LevelError, brief
from footwork.geometry.mesh import MAX_TRIANGLES, PLANAR_DEPTH, box_corners, from_corners, from_faces, from_outline
from footwork.geometry.rotation import inverse, rotate, unturned
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, add_scaled, highest, lowest
from footwork.world.layout import Layout
from footwork.world.motion import Motion
from footwork.world.part import Part, Volume
from footwork.world.world import Hit, World


@final
class Level:
    def __init__(self, *, planar: object = False, up: object = (0.0, 1.0, 0.0)) -> None:
        flat: bool = arguments.instance(planar, bool, "planar")
        self._layout = Layout(flat, arguments.direction(up, "up", flat))
        if flat and self._layout.up[2] != 0.0:
            raise LevelError(f"a planar level's up must lie in the plane z = 0, not be {brief(up)}")
        self._spawns: list[Vec] = []
        self._spawn_yaws: list[float] = []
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
        return list(self._spawns)

    @property
    def spawn_yaws(self) -> list[float]:
        return list(self._spawn_yaws)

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
        part.outline, part.filled = outline, True
        self._layout.add_part(part)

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
        if not self.planar:
            raise LevelError("add_polygon needs a planar level: make it with Level(planar=True)")
        outline = [self._point(point, "each of points") for point in arguments.rows(points, "points", MAX_TRIANGLES)]
        if len(outline) < 3:
            raise LevelError(f"a polygon needs at least 3 points, not {len(outline)}")
        part = self._part(from_outline(outline), name, color, one_way, motion, movable, pivot)
        part.outline, part.filled = outline, True
        self._layout.add_part(part)

    def add_spawn(self, at: object, *, yaw: object = 0.0) -> None:
        point, facing = self._point(at, "at"), arguments.number(yaw, "yaw")
        self._spawns.append(point)
        self._spawn_yaws.append(facing)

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

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        if self._at_start is None:
            self._at_start = World(self._layout)
        return self._at_start.raycast(origin, direction, reach)

    def _point(self, value: object, what: str) -> Vec:
        x, y, z = arguments.vector(value, what, self.planar)
        return (x, y, 0.0 if self.planar else z)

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
            part.motion = arguments.instance(motion, Motion, "motion")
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
        elif part.motion is not None and part.motion._has_pairs:
            raise LevelError("in a 3D level, each stop of a Motion's path must be 3 numbers")
        return part

    def _check_movable(self, part: Part) -> None:
        if part.motion is not None:
            raise LevelError(f"{brief(part.name)} can't both follow a motion and be movable by your code")
        if not part.name:
            raise LevelError("a movable collider needs a name to find it by")
        if any(other.movable and other.name == part.name for other in self._layout.moving_parts):
            raise LevelError(f"there is already a movable collider named {brief(part.name)}")


def _check_stays_in_plane(motion: Motion) -> None:
    if any(stop[2] != 0.0 for stop in motion._stops):
        raise LevelError("in a planar level, a Motion's path must stay at z = 0")
    if motion._spin != 0.0 and abs(motion._axis[2]) != 1.0:
        raise LevelError("in a planar level, a Motion can only spin with axis=(0, 0, 1)")


def _underside(volume: Volume, up: Vec) -> Vec:
    """Where a line straight down from the centre leaves the volume."""
    x, y, z = rotate(inverse(volume.rotation), up)
    drop = float("inf")
    for half, slope in [(volume.half[0], x), (volume.half[1], y), (volume.half[2], z)]:
        if abs(slope) > 1e-9:
            drop = min(drop, half / abs(slope))
    return add_scaled(volume.centre, up, -drop)
