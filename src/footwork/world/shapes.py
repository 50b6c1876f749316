"""Makes a level's parts from the arguments that users give."""

from footwork import arguments
from footwork.errors import LevelError, brief
from footwork.geometry.triangle import Triangle
from footwork.world.layout import Layout
from footwork.world.motion import Motion, Trajectory, trajectory_of
from footwork.world.part import Part


def make_part(
    layout: Layout,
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
        part.pivot = arguments.point(pivot, "pivot", layout.planar)
    if color is not None:
        parts = arguments.numbers(color, "color", 3)
        red, green, blue = [arguments.number(each, "each part of color", 0.0, 1.0) for each in parts]
        part.color = (red, green, blue)
    if part.movable:
        _check_movable(layout, part)
    if part.motion is not None and layout.planar:
        _check_stays_in_plane(part.motion)
    elif part.motion is not None and part.motion.has_pairs:
        raise LevelError("in a 3D level, each stop of a Motion's path must be 3 numbers")
    return part


def _check_movable(layout: Layout, part: Part) -> None:
    if part.motion is not None:
        raise LevelError(f"{brief(part.name)} can't both follow a motion and be movable by your code")
    if not part.name:
        raise LevelError("a movable collider needs a name to find it by")
    if any(other.movable and other.name == part.name for other in layout.moving_parts):
        raise LevelError(f"there is already a movable collider named {brief(part.name)}")


def _check_stays_in_plane(motion: Trajectory) -> None:
    if any(stop[2] != 0.0 for stop in motion.stops):
        raise LevelError("in a planar level, a Motion's path must stay at z = 0")
    if motion.spin != 0.0 and abs(motion.axis[2]) != 1.0:
        raise LevelError("in a planar level, a Motion can only spin with axis=(0, 0, 1)")
