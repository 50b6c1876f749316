"""`footwork check`: how a level file is read."""

import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.character.profile import Profile
from footwork.cli.options import LevelName, ProfileName, Scale, Solid, own_classes, profile_name, profile_with
from footwork.errors import FootworkError, brief, printable
from footwork.geometry.vector import Vec, is_zero, sub
from footwork.levels import BUILT_IN
from footwork.loading import read_level
from footwork.navigation.navigator import Navigator, planner_of
from footwork.world.gravity import GravityField
from footwork.world.layout.part import Part, Volume
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import Level, layout_of
from footwork.world.surface import PLAIN, Surface

if TYPE_CHECKING:
    from footwork.formats.report import Report

MOST_LISTED = 8
MOST_OF_A_KIND = 3
MOST_OMISSIONS = 100


def check(
    level: LevelName,
    picture: Annotated[str | None, typer.Option(metavar="FILE", help="Draw the level into this image.")] = None,
    scale: Scale = None,
    solid: Solid = None,
    area: Annotated[str | None, typer.Option(metavar="NAME", help="Take only this level of an LDtk project.")] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Write the guesses to a roles file, to correct.")] = False,
    moves: Annotated[
        list[str] | None, typer.Option(metavar="MODULE", help="Import the behaviours that marks name. Repeatable.")
    ] = None,
    reachable: Annotated[bool, typer.Option("--reachable", help="Draw where agents can go from the spawn.")] = False,
    profile: ProfileName = None,
) -> None:
    """Say what footwork understands in a level, and what it ignores."""
    from footwork.cli.progress import progress_bar
    from footwork.formats.roles.file import write_draft
    from footwork.picture import check_picture_path, save_picture

    if picture is not None:
        check_picture_path(picture)
    if (reachable and picture is None) or (profile is not None and not reachable):
        raise FootworkError("--reachable needs --picture, and --profile needs --reachable")
    if draft and (level in BUILT_IN or solid):
        raise FootworkError("--draft needs a level file, and no --solid, which a roles file can't hold")
    options = {"scale": scale, "solid": solid or None, "area": area, "behaviors": own_classes(moves)[1]}
    with progress_bar() as progress:
        loaded, report = read_level(level, progress, **options)
    found = [*_Contents(loaded, report).lines(), *_reading(report), *_guessed(report), *_ignored(report)]
    for line in [level, *found, *_hints(loaded, report, scale or 1.0)]:
        print(printable(line))
    if draft:
        print(printable(f"Wrote the draft {write_draft(Path(level), scale, report)}"))
    if picture is not None:
        places = _reachable(loaded, profile_with(profile_name(profile, level), moves)) if reachable else []
        save_picture(loaded, picture, reachable=places)
        print(printable(f"Saved the picture {picture}"))


def _reachable(level: Level, profile: Profile) -> list[Vec]:
    from footwork.cli.progress import progress_bar

    with progress_bar() as progress, warnings.catch_warnings(record=True) as caught:
        navigator = Navigator(level, profile, progress=partial(progress, "Exploring"))
    for warning in caught:
        print(warning.message, file=sys.stderr)
    return planner_of(navigator).reachable_from(level.spawns[0] if level.spawns else (0.0, 0.0, 0.0))


def _reading(report: "Report") -> Iterator[str]:
    if report.readings:
        yield "Read as"
    for role, sources in report.readings.items():
        yield from _list(role.replace("oneway", "one-way"), list(sources))


def _guessed(report: "Report") -> Iterator[str]:
    """As lines for the roles file."""
    from footwork.formats.roles.file import entry_for

    guesses = report.guesses
    if guesses:
        yield "Guessed (to settle these, put them in the roles file; --draft writes one)"
    yield from (f"  {entry_for(guess)}" for guess in guesses[:MOST_OMISSIONS])
    if len(guesses) > MOST_OMISSIONS:
        yield f"  and {len(guesses) - MOST_OMISSIONS:,} more"


class _Contents:
    """What a level holds. A planar one is told in two dimensions."""

    def __init__(self, level: Level, report: "Report") -> None:
        self.level, self.report = level, report
        self.axes = 2 if level.planar else 3

    def lines(self) -> Iterator[str]:
        level, layout = self.level, layout_of(self.level)
        low, high = level.bounds
        yield "Understood"
        if level.planar:
            yield _row("solids", f"{len(layout.parts):,}, with {layout.triangle_count // 2:,} sides")
        else:
            empty = sum(is_zero(triangle.normal) for part in layout.parts for triangle in part.triangles)
            remark = f", of which {empty:,} with no area" if empty else ""
            yield _row("triangles", f"{layout.triangle_count:,}{remark}")
        if layout_of(level).art is not None:
            yield _row("scale", f"{_number(level.pixels_per_meter)} pixels to a metre")
        yield _row("bounds", f"{self.point(low)} to {self.point(high)}: {self.size(sub(high, low))}")
        yield from _list("spawns", [self.spawn(*each) for each in zip(level.spawns, level.spawn_yaws, strict=True)])
        # The parts of one platform share its motion.
        platforms = {(id(part.motion), part.pivot): part for part in layout.parts if part.motion}
        yield from _list("platforms", [self.platform(part) for part in platforms.values()])
        yield from _list("one-way", [self.part(part) for part in layout.parts if part.one_way])
        yield from _list("movable", [self.part(part) for part in layout.parts if part.movable])
        for kind in ("hazard", "checkpoint", "goal", "climbable"):
            volumes = [each for each in layout.volumes + layout.climbables if each.kind == kind]
            yield from _list(f"{kind}s", [f"{_name(each.name)} {self.box(each)}" for each in volumes])
        outside = [] if layout.gravity.has_default else ["no default: outside every field, the last goes on applying"]
        yield from _list("gravity", outside + [self.field(field) for field in layout.fields])
        props = [
            f"{_name(ball.name)} at {self.point(ball.at)}, radius {_number(ball.radius)} m" for ball in layout.props
        ]
        yield from _list("props", props)
        kinds: dict[str, list[EntitySpec]] = {}
        for spec in layout.entities:
            kinds.setdefault(" and ".join(each.name for each in spec.behaviors) or "no behaviour", []).append(spec)
        lines = [line for kind, specs in kinds.items() for line in self.entities(kind, specs)]
        yield from _list("entities", lines, MOST_OMISSIONS)
        surfaces = Counter(each.surface for each in layout.pieces.values() if each.surface)
        yield from _list("surfaces", [self.surface(surface, count) for surface, count in surfaces.items()])
        counts = Counter(each.kind or each.name for each in layout.objects)
        yield from _list("objects", [f"{count:,} {_name(kind)}" for kind, count in counts.most_common()])

    def entities(self, kind: str, specs: list[EntitySpec]) -> Iterator[str]:
        """A few of each kind, so that a thousand coins don't hide the one door."""
        for spec in specs[:MOST_OF_A_KIND]:
            shape = f"a {'solid ' * spec.solid}{spec.shape} at {self.point(spec.position)}"
            where = f"{shape}, {self.size(sub(spec.part.high, spec.part.low))}" if spec.shape else "no shape"
            chosen = [
                f"{field.name}={self.point(value) if isinstance(value, tuple) and len(value) == 3 else brief(value)}"
                for each in spec.behaviors
                for field in fields(each.settings)
                if (value := getattr(each.settings, field.name)) != field.default
            ]
            yield f"{kind}: {_name(spec.name)}, {where}{'; ' * bool(chosen)}{', '.join(chosen)}"
        if len(specs) > MOST_OF_A_KIND:
            yield f"{kind}: {len(specs) - MOST_OF_A_KIND:,} more"

    def surface(self, surface: Surface, count: int) -> str:
        numbers = [name for name in ("grip", "pace", "bounce") if getattr(surface, name) != getattr(PLAIN, name)]
        does = [f"{name}={getattr(surface, name):g}" for name in numbers]
        does += [f"flow={self.point(surface.flow)}"] * any(surface.flow)
        return f"{_name(surface.name)} on {count:,} {'piece' if count == 1 else 'pieces'}: {', '.join(does) or 'plain'}"

    def spawn(self, at: Vec, yaw: float) -> str:
        facing = "" if self.level.planar else f", yaw {_number(yaw)}"
        return self.point(at) + facing + (", guessed" if self.report.spawn_guessed else "")

    def part(self, part: Part) -> str:
        return f"{_name(part.name)} at {self.point(part.pivot)}"

    def platform(self, part: Part) -> str:
        motion, does = part.motion, []
        if motion is not None and motion.period:
            stops = list(dict.fromkeys(motion.stops[1:-1]))
            path = ", then ".join(self.point(stop) for stop in stops[:3]) + (" and on" if len(stops) > 3 else "")
            does.append(f"moves to offset {path} at {_number(motion.speed)} m/s")
        if motion is not None and motion.spin:
            about = "" if self.level.planar else f" about {self.point(motion.axis)}"
            does.append(f"spins at {_number(motion.spin)} degrees/s{about}")
        return f"{self.part(part)} {' and '.join(does)}"

    def field(self, field: GravityField) -> str:
        core = " to ".join(dict.fromkeys(map(self.point, (field.start, field.end))))
        pull = f"toward {core}" if is_zero(field.direction) else f"along {self.point(field.direction)}"
        region = f"within {_number(field.reach)} m" if field.box is None else f"in a box {self.box(field.box)}"
        return f"{_name(field.name)} pulls {pull} {region}, priority {field.priority}, scale {_number(field.scale)}"

    def box(self, volume: Volume) -> str:
        return f"at {self.point(volume.center)}, {self.size(volume.half, 2.0)}"

    def point(self, point: Vec) -> str:
        return f"({', '.join(map(_number, point[: self.axes]))})"

    def size(self, size: Vec, factor: float = 1.0) -> str:
        return " x ".join(_number(factor * side) for side in size[: self.axes]) + " m"


def _ignored(report: "Report") -> Iterator[str]:
    omissions = report.omissions
    yield "Ignored" if omissions else "Nothing was ignored"
    for omission in omissions[:MOST_OMISSIONS]:
        yield f"  {'warning: ' if omission.lost else ''}{omission}"
    if len(omissions) > MOST_OMISSIONS:
        yield f"  and {len(omissions) - MOST_OMISSIONS:,} more kinds of thing"


def _hints(level: Level, report: "Report", scale: float) -> list[str]:
    hints = [f"warning: {doubt}" for doubt in report.doubts.values()] + report.hints
    if report.spawn_guessed:
        what = "an object or an entity" if level.planar else "an Empty (for OBJ, a small mesh)"
        hints.append(f"To choose the spawn, add {what} named fw_spawn.")
    if not level.planar:
        hints += _hints_on_size(level, scale)
    return ["Hints", *(f"  {hint}" for hint in hints)] if hints else []


def _hints_on_size(level: Level, scale: float) -> Iterator[str]:
    from footwork.formats.arrays import corner_array, main_extent

    triangles = [triangle for part in layout_of(level).parts for triangle in part.triangles]
    low, high = main_extent(corner_array(triangles[:: 1 + len(triangles) // 50_000]))
    width = float((high - low).max())
    if width < 3.0:
        yield f"The level is only {width:.3g} m across, and a character is 1.8 m tall. Try --scale."
    elif width > 1000.0:
        yield f"The level is {width:,.0f} m across. If it is in centimetres, use --scale {scale / 100:g}."


def _list(label: str, entries: list[str], most: int = MOST_LISTED) -> Iterator[str]:
    for index, entry in enumerate(entries[:most]):
        yield _row("" if index else label, entry)
    if len(entries) > most:
        yield _row("", f"and {len(entries) - most:,} more")


def _row(label: str, text: str) -> str:
    return f"  {label:<13}{text}"


def _name(name: str) -> str:
    return brief(name) if name else "unnamed"


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"
