"""Makes a level's volumes and gravity fields from the arguments that users give."""

from footwork import arguments
from footwork.errors import LevelError
from footwork.geometry.rotation import inverse, rotate, unturned
from footwork.geometry.shapes.mesh import PLANAR_DEPTH
from footwork.geometry.vector import Vec, add_scaled, highest, lowest, zero
from footwork.world.gravity import GravityField
from footwork.world.layout.part import Volume


def make_box(planar: bool, low: object, high: object) -> tuple[Vec, Vec]:
    first, second = arguments.point(low, "low", planar), arguments.point(high, "high", planar)
    a, b = lowest(first, second), highest(first, second)
    return ((a[0], a[1], -PLANAR_DEPTH), (b[0], b[1], PLANAR_DEPTH)) if planar else (a, b)


def make_volume(planar: bool, kind: str, low: object, high: object, name: object, rotation: object) -> Volume:
    a, b = make_box(planar, low, high)
    turn = unturned() if rotation is None else arguments.quaternion(rotation, "rotation")
    return Volume(kind, arguments.instance(name, str, "name"), a, b, turn)


def underside(volume: Volume, up: Vec) -> Vec:
    """Where a line straight down from the centre leaves the volume."""
    x, y, z = rotate(inverse(volume.rotation), up)
    drop = float("inf")
    for half, slope in [(volume.half[0], x), (volume.half[1], y), (volume.half[2], z)]:
        if abs(slope) > 1e-9:
            drop = min(drop, half / abs(slope))
    return add_scaled(volume.center, up, -drop)


def make_region(planar: bool, box: object, rotation: object) -> Volume:
    low, high = _ends(planar, box, "box", False)
    return make_volume(planar, "gravity", low, high, "", rotation)


def make_field(
    planar: bool,
    toward: object,
    direction: object,
    reach: object,
    region: Volume | None,
    priority: object,
    scale: object,
    name: object,
) -> GravityField:
    if (toward is None) == (direction is None):
        raise LevelError("a gravity field needs either toward= (a point, or a segment's two ends) or direction=")
    if (reach is None) == (region is None) or (direction is not None and region is None):
        raise LevelError("a gravity field needs either box=(low, high) or, with toward=, a reach=")
    start, end = (zero(), zero()) if toward is None else _ends(planar, toward, "toward", True)
    pull = (
        zero()
        if direction is None
        else arguments.direction(arguments.point(direction, "direction", planar), "direction")
    )
    field = GravityField(start, end, pull, 0.0 if reach is None else arguments.number(reach, "reach", 1e-3), region)
    field.priority = arguments.whole(priority, "priority", -1_000_000, 1_000_000)
    field.scale, field.name = arguments.number(scale, "scale", 0.0, 100.0), arguments.instance(name, str, "name")
    return field


def _ends(planar: bool, value: object, what: str, may_be_one: bool) -> tuple[Vec, Vec]:
    ends = arguments.rows(value, what, 3)
    if len(ends) == 2 and hasattr(ends[0], "__len__"):
        return arguments.point(ends[0], what, planar), arguments.point(ends[1], what, planar)
    arguments.require(may_be_one, value, what, "two opposite corners", LevelError)
    return arguments.point(value, what, planar), arguments.point(value, what, planar)
