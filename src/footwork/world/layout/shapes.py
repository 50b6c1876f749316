"""Makes a level's parts and entities from the arguments that users give."""

from functools import lru_cache
from typing import Any, Final, final

from footwork import arguments
from footwork.errors import FootworkError, LevelError, brief
from footwork.geometry.shapes.mesh import PLANAR_DEPTH, box_corners, from_corners, from_faces, from_outline
from footwork.geometry.shapes.round import SPHERE_BANDS, capsule_faces, capsule_ring
from footwork.geometry.shapes.tiles import Runs
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, highest, lerp, lowest, scale, sub, zero
from footwork.world.behavior import Behavior
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Addition, Part, PropStart, bounds_of
from footwork.world.layout.spec import MAX_NAME, NO_PART, EntitySpec
from footwork.world.motion import Motion, Trajectory, trajectory_of
from footwork.world.surface import Surface

MAX_ENTITY_TRIANGLES: Final = 65_536


@final
class Options:
    """What every solid takes, checked."""

    def __init__(
        self,
        layout: Layout,
        name: object,
        color: object,
        one_way: object,
        surface: object,
        motion: object = None,
        movable: object = False,
        pivot: object = None,
    ) -> None:
        self.name = arguments.instance(name, str, "name")
        self.one_way = arguments.instance(one_way, bool, "one_way")
        self.movable = arguments.instance(movable, bool, "movable")
        self.motion = _trajectory(layout, motion)
        self.pivot = None if pivot is None else arguments.point(pivot, "pivot", layout.planar)
        self.color = None if color is None else _color(color)
        self.surface = _surface(layout, surface)
        if self.movable and self.motion is not None:
            raise LevelError(f"{brief(name)} can't both follow a motion and be movable by your code")
        if self.movable and not name:
            raise LevelError("a movable collider needs a name to find it by")


def make_solid(triangles: list[Triangle], outlines: list[list[Vec]], filled: bool, options: Options) -> Addition:
    """A part, or the spec of a platform that has it."""
    part, pivot = Part(triangles, options.name, options.one_way), options.pivot
    part.outlines, part.filled, part.color, part.surface = outlines, filled, options.color, options.surface
    part.movable, part.motion, part.pivot = options.movable, options.motion, part.pivot if pivot is None else pivot
    if not part.moves():
        return part
    spec = EntitySpec("mesh", part, part.pivot, part.name)
    spec.kind, spec.solid, spec.motion, spec.surface = "platform", True, part.motion, part.surface
    return spec


def make_grid(runs: Runs, size: Any, origin: object, options: Options) -> TileGrid:
    sides = arguments.numbers(size if hasattr(size, "__len__") else (size, size), "size", 2)
    width, height = [arguments.number(side, "size", 1e-3, 1e5) for side in sides]
    grid = TileGrid(runs, arguments.point(origin, "origin", True), width, height, options.name, options.one_way)
    grid.color, grid.surface = options.color, options.surface
    for y, row in runs.items():
        arguments.point(grid.point((row[0], y)), "a tile", True)
        arguments.point(grid.point((row[-1], y + 1)), "a tile", True)
    grid.build()
    return grid


def make_prop(planar: bool, at: object, radius: object, name: object, bounce: object, gravity: object) -> EntitySpec:
    size, label = arguments.number(radius, "radius", 0.01, 100.0), arguments.instance(name, str, "name")
    share, weight = arguments.number(bounce, "bounce", 0.0, 0.9), arguments.number(gravity, "gravity", 0.0, 1e4)
    spec = EntitySpec("ball", ball_part(size, planar), arguments.point(at, "at", planar), label)
    spec.kind, spec.prop = "prop", PropStart(spec.position, size, label, share, weight)
    return spec


def make_entity(
    layout: Layout,
    behaviors: tuple[Any, ...],
    shapes: dict[str, Any],
    solid: object,
    name: object,
    color: object,
    motion: object,
    surface: object,
) -> EntitySpec:
    """`shapes` has each of the keywords that can give its shape."""
    for behavior in behaviors:
        is_one = isinstance(behavior, Behavior)
        arguments.require(
            is_one, behavior, "a behaviour", "an instance of a Behavior subclass, like Pickup()", LevelError
        )
    label, given = arguments.instance(name, str, "name"), [key for key, value in shapes.items() if value is not None]
    arguments.require(len(label) <= MAX_NAME, name, "name", f"at most {MAX_NAME} characters", LevelError)
    if len(given) > 1:
        raise LevelError(f"an entity has one shape, not both a {given[0]} and a {given[1]}")
    part, position = _shape(layout.planar, given[0], shapes[given[0]]) if given else (NO_PART, zero())
    spec = EntitySpec(given[0] if given else "", part, position, label)
    spec.solid, spec.motion = arguments.instance(solid, bool, "solid"), _trajectory(layout, motion)
    spec.color, spec.surface = None if color is None else _color(color), _surface(layout, surface)
    if not given and (spec.solid or spec.motion is not None or not behaviors):
        raise LevelError("this entity needs a shape: box=, ball=, mesh= or polygon=")
    spec.set_behaviors(list(behaviors))
    return spec


def _shape(planar: bool, kind: str, value: Any) -> tuple[Part, Vec]:
    """Built round the origin, so that entities of one size share a part; and where its middle is."""
    if kind == "polygon":
        if not planar:
            raise LevelError("polygon= needs a planar level: make it with Level(planar=True)")
        points = [
            arguments.point(at, "each of polygon", True)
            for at in arguments.rows(value, kind, MAX_ENTITY_TRIANGLES // 2)
        ]
        arguments.require(len(points) >= 3, value, kind, "at least 3 points", LevelError)
        middle = _middle(from_outline(points))
        return polygon_part([sub(at, middle) for at in points]), middle
    pair = arguments.rows(value, kind, 1000)
    expected = {"box": "two opposite corners", "ball": "a center and a radius", "mesh": "vertices and faces"}[kind]
    arguments.require(len(pair) == 2 and hasattr(pair[0], "__len__"), value, kind, expected, LevelError)
    if kind == "ball":
        radius = arguments.number(pair[1], "the ball's radius", 1e-3, 1e5)
        return ball_part(radius, planar), arguments.point(pair[0], "the ball's center", planar)
    if kind == "box":
        first, second = arguments.point(pair[0], "box", planar), arguments.point(pair[1], "box", planar)
        return box_part(scale(sub(highest(first, second), lowest(first, second)), 0.5), planar), lerp(
            first, second, 0.5
        )
    arguments.row_count(pair[1], "the mesh's faces", MAX_ENTITY_TRIANGLES)
    try:
        triangles = from_faces(pair[0], pair[1])
    except FootworkError as error:
        raise LevelError(f"mesh: {error}") from None
    if not triangles:
        raise LevelError("the mesh has no faces")
    middle = arguments.point(_middle(triangles), "its middle", planar)
    return mesh_part([Triangle(sub(t.a, middle), sub(t.b, middle), sub(t.c, middle)) for t in triangles]), middle


@lru_cache(maxsize=1024)
def box_part(half: Vec, planar: bool) -> Part:
    x, y, _ = half
    if planar:
        return polygon_part([(-x, -y, 0.0), (x, -y, 0.0), (x, y, 0.0), (-x, y, 0.0)])
    part = mesh_part(from_corners(box_corners(scale(half, -1.0), half)))
    part.filled = True
    return part


@lru_cache(maxsize=256)
def ball_part(radius: float, planar: bool) -> Part:
    # A mover's triangles are placed afresh whenever a solid moves, so a small ball has no more than it needs.
    bands = 4 if radius <= 0.3 else 8 if radius <= 1.0 else SPHERE_BANDS
    if planar:
        part = polygon_part(capsule_ring(zero(), zero(), radius))
    else:
        part = mesh_part(capsule_faces(zero(), zero(), radius, bands))
    part.high = (radius, radius, PLANAR_DEPTH if planar else radius)
    part.low, part.radius, part.filled = scale(part.high, -1.0), radius, True
    return part


def polygon_part(outline: list[Vec]) -> Part:
    part = mesh_part(from_outline(outline))
    part.outlines, part.filled = [outline], True
    return part


def mesh_part(triangles: list[Triangle]) -> Part:
    part = Part(triangles, "", False)
    part.pivot, part.fills_if_closed = zero(), True
    return part


def _middle(triangles: list[Triangle]) -> Vec:
    low, high = bounds_of(triangles)
    return lerp(low, high, 0.5)


def _color(value: object) -> Vec:
    parts = arguments.numbers(value, "color", 3)
    red, green, blue = [arguments.number(each, "each part of color", 0.0, 1.0) for each in parts]
    return (red, green, blue)


def _trajectory(layout: Layout, motion: object) -> Trajectory | None:
    if motion is None:
        return None
    trajectory = trajectory_of(arguments.instance(motion, Motion, "motion"))
    if layout.planar:
        _check_stays_in_plane(trajectory)
    elif trajectory.has_pairs:
        raise LevelError("in a 3D level, each stop of a Motion's path must be 3 numbers")
    return trajectory


def _surface(layout: Layout, value: object) -> Surface | None:
    if value is None:
        return None
    surface = arguments.instance(value, Surface, "surface")
    if layout.planar and surface.flow[2] != 0.0:
        raise LevelError("in a planar level, a Surface's flow must stay at z = 0")
    return surface


def _check_stays_in_plane(motion: Trajectory) -> None:
    if any(stop[2] != 0.0 for stop in motion.stops):
        raise LevelError("in a planar level, a Motion's path must stay at z = 0")
    if motion.spin != 0.0 and abs(motion.axis[2]) != 1.0:
        raise LevelError("in a planar level, a Motion can only spin with axis=(0, 0, 1)")
