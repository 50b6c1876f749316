"""`footwork check`: how a level file is read."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.cli.options import LevelName, Scale, Solid
from footwork.errors import brief, printable
from footwork.geometry.vector import Vec, is_zero, sub
from footwork.loading import read_level
from footwork.world.level import Level
from footwork.world.part import Part

if TYPE_CHECKING:
    from footwork.formats.report import Report

MOST_LISTED = 8
MOST_OMISSIONS = 100


def check(
    level: LevelName,
    picture: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the level into this image.")] = None,
    scale: Scale = None,
    solid: Solid = None,
) -> None:
    """Say what footwork understands in a level, and what it ignores."""
    from footwork.cli.progress import progress_bar
    from footwork.picture import check_picture_path, save_picture

    if picture is not None:
        check_picture_path(picture)
    with progress_bar() as progress:
        loaded, report = read_level(level, scale=scale, solid=solid or None, progress=progress)
    for line in [level, *_understood(loaded, report), *_ignored(report), *_hints(loaded, report, scale or 1.0)]:
        print(printable(line))
    if picture is not None:
        save_picture(loaded, picture)
        print(printable(f"Saved the picture {picture}"))


def _understood(level: Level, report: "Report") -> Iterator[str]:
    layout = level._layout
    low, high = level.bounds
    empty = sum(is_zero(triangle.normal) for part in layout.parts for triangle in part.triangles)
    yield "Understood"
    yield _row("triangles", f"{layout.triangle_count:,}" + (f", of which {empty:,} with no area" if empty else ""))
    yield _row("bounds", f"{_point(low)} to {_point(high)}: {_size(sub(high, low))}")
    guessed = ", guessed" if report.spawn_guessed else ""
    spawns = zip(level.spawns, level.spawn_yaws, strict=True)
    yield from _list("spawns", [f"{_point(at)}, yaw {_number(yaw)}{guessed}" for at, yaw in spawns])
    # The parts of one platform share its motion.
    platforms = {(id(part.motion), part.pivot): part for part in layout.parts if part.motion}
    yield from _list("platforms", [_platform(part) for part in platforms.values()])
    yield from _list("one-way", [_name(part.name) for part in layout.parts if part.one_way])
    yield from _list("movable", [_name(part.name) for part in layout.parts if part.movable])
    for kind in ("hazard", "checkpoint", "goal"):
        volumes = [volume for volume in layout.volumes if volume.kind == kind]
        yield from _list(f"{kind}s", [f"{_name(v.name)} at {_point(v.centre)}, {_size(v.half, 2.0)}" for v in volumes])


def _platform(part: Part) -> str:
    motion, does = part.motion, []
    if motion is not None and motion._period:
        stops = list(dict.fromkeys(motion._stops[1:-1]))
        path = ", then ".join(_point(stop) for stop in stops[:3]) + (" and on" if len(stops) > 3 else "")
        does.append(f"moves to offset {path} at {_number(motion._speed)} m/s")
    if motion is not None and motion._spin:
        does.append(f"spins at {_number(motion._spin)} degrees/s about {_point(motion._axis)}")
    return f"{_name(part.name)} at {_point(part.pivot)} {' and '.join(does)}"


def _ignored(report: "Report") -> Iterator[str]:
    omissions = report.omissions
    yield "Ignored" if omissions else "Nothing was ignored"
    for omission in omissions[:MOST_OMISSIONS]:
        yield f"  {'warning: ' if omission.lost else ''}{omission}"
    if len(omissions) > MOST_OMISSIONS:
        yield f"  and {len(omissions) - MOST_OMISSIONS:,} more kinds of thing"


def _hints(level: Level, report: "Report", scale: float) -> list[str]:
    from footwork.formats.extent import corner_array, main_extent

    hints = list(report.hints)
    if report.spawn_guessed:
        hints.append("To choose the spawn, add an Empty named fw_spawn (for OBJ, a small mesh).")
    triangles = [triangle for part in level._layout.parts for triangle in part.triangles]
    low, high = main_extent(corner_array(triangles[:: 1 + len(triangles) // 50_000]))
    width = float((high - low).max())
    if width < 3.0:
        hints.append(f"The level is only {width:.3g} m across, and a character is 1.8 m tall. Try --scale.")
    elif width > 1000.0:
        hints.append(f"The level is {width:,.0f} m across. If it is in centimetres, use --scale {scale / 100:g}.")
    return ["Hints", *(f"  {hint}" for hint in hints)] if hints else []


def _list(label: str, entries: list[str]) -> Iterator[str]:
    for index, entry in enumerate(entries[:MOST_LISTED]):
        yield _row("" if index else label, entry)
    if len(entries) > MOST_LISTED:
        yield _row("", f"and {len(entries) - MOST_LISTED:,} more")


def _row(label: str, text: str) -> str:
    return f"  {label:<13}{text}"


def _name(name: str) -> str:
    return brief(name) if name else "unnamed"


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"


def _point(point: Vec) -> str:
    return f"({', '.join(map(_number, point))})"


def _size(size: Vec, factor: float = 1.0) -> str:
    return " x ".join(_number(factor * side) for side in size) + " m"
