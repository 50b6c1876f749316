"""Finds the marks in names and custom properties, and works out what they ask for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from footwork.arguments import require
from footwork.errors import LevelError, brief
from footwork.formats.marks.behaviors import BehaviorMarks, asks_for_entity, is_behavior, is_solid
from footwork.formats.marks.values import Axes, bracketed, flattened, number_of, truth, word_of
from footwork.formats.report import Report
from footwork.geometry.vector import Vec, scale
from footwork.world.behavior import Behavior
from footwork.world.motion import Motion
from footwork.world.surface import Surface

VOLUMES = ("hazard", "checkpoint", "goal", "climbable")
FLAGS = ("spawn", *VOLUMES, "solid", "oneway", "movable", "decor", "planet", "prop", "space", "loop")
LENGTHS = ("speed", "reach", "radius")
NUMBERS = (*LENGTHS, "pause", "phase", "spin", "priority", "scale", "bounce", "grip", "pace")
KNOWN = (*FLAGS, *NUMBERS, "move", "axis", "gravity", "surface", "flow")
FIELDS = ("gravity", "planet")
SOLIDS = {"solid", "oneway", "planet"}
ROLES = {*SOLIDS, *VOLUMES, *FIELDS, "spawn", "prop", "decor", "entity"}
NEEDS = dict.fromkeys(["speed", "pause", "loop"], ("move",)) | dict.fromkeys(["reach", "priority", "scale"], FIELDS)
NEEDS |= {"axis": ("spin",), "phase": ("move", "spin")}

# A value is in brackets so that Blender's ".001" can't be taken for its decimals.
IN_NAME = re.compile(r"(?<![a-z0-9])fw[_-](one[_ -]way|[a-z]+)(?:[ _]?\(([^()]*)\))?", re.IGNORECASE)
AS_PROPERTY = re.compile(r"\s*fw[_ -](.*)", re.IGNORECASE)

Written = dict[str, object]  # each mark's word, with its value as it was written


@dataclass
class Marks:
    name: str  # without the marks
    flags: set[str] = field(default_factory=set)  # "entity" stands for any behaviour
    numbers: dict[str, float] = field(default_factory=dict)  # lengths are in metres
    motion: Motion | None = None
    down: Vec | None = None  # of a gravity field with a fixed direction
    surface: dict[str, Any] = field(default_factory=dict)  # what it sets of a `Surface`
    behaviors: list[Behavior[Any, Any]] = field(default_factory=list)

    @property
    def moves(self) -> bool:
        return self.motion is not None or "movable" in self.flags


class MarkReader:
    def __init__(self, axes: Axes, own: Sequence[type[Behavior[Any, Any]]], report: Report) -> None:
        self.axes, self.report = axes, report
        self.behaviors = BehaviorMarks(own, KNOWN, axes, report)

    def word(self, spelling: str) -> str | None:
        """None for a mark that doesn't exist."""
        word = word_of(spelling)
        return word if word in KNOWN else self.behaviors.words.get(word)

    def advice(self, spelling: str, prefix: str) -> str:
        known = ["one_way" if word == "oneway" else word for word in (*KNOWN, *self.behaviors.spellings())]
        setting = next((each for each in known if each.endswith(f"_{spelling.lower()}")), spelling.lower())
        own = "a behaviour of your own needs behaviors= (--moves)"
        if nearest := get_close_matches(setting, known, n=1, cutoff=0.75):
            return f"did you mean {prefix + nearest[0]!r}? If not, {own}"
        common = ["solid", "one_way", *VOLUMES, "spawn", "decor", "surface(NAME)", *self.behaviors.kinds]
        return f"the usual ones are {', '.join(prefix + word for word in common)}, and {own}"

    def written(self, names: Iterable[str], properties: dict[str, object], owner: str) -> Written:
        found: list[tuple[str, object]] = [
            (each[1], bracketed(each[2])) for name in names for each in IN_NAME.finditer(name)
        ]
        found += [(mark[1], value) for key, value in flattened(properties).items() if (mark := AS_PROPERTY.match(key))]
        values: Written = {}
        for spelling, value in found:
            if word := self.word(spelling):
                values[word] = value
            else:
                self.report.lose(f"the unknown mark {brief('fw_' + spelling)}", self.advice(spelling, "fw_"), owner)
        return values

    def understand(self, name: str, values: Written, properties: dict[str, object]) -> Marks:
        """A behaviour takes settings from the plain `properties` too."""
        marks, axes = Marks(without_marks(name), flags_of(values)), self.axes
        for word in NUMBERS:
            if word in values:
                marks.numbers[word] = number_of(word, values[word]) * (axes.metres if word in LENGTHS else 1.0)
        if "gravity" in marks.flags and truth(values["gravity"]) is None:
            marks.down = axes.direction("gravity", values["gravity"])
        if "move" in values or "spin" in values:
            marks.motion = _motion(values, marks, axes)
        given = marks.flags | (values.keys() - {*FLAGS, "gravity"})
        for word, needs in NEEDS.items():
            if word in given and given.isdisjoint(needs):
                self.report.lose(f"fw_{word}", f"it does nothing without fw_{' or fw_'.join(needs)}", name)
        marks.flags.discard("loop")
        marks.surface = _surface(values, marks, axes)
        marks.behaviors = self.behaviors.make(name, values, properties)
        if is_solid(marks.behaviors) and "solid" not in values:
            marks.flags.add("solid")
        return marks


def has_marks(name: str, properties: dict[str, object]) -> bool:
    return bool(IN_NAME.search(name)) or any(AS_PROPERTY.match(key) for key in flattened(properties))


def surface_of(settings: dict[str, Any]) -> Surface | None:
    return Surface(**settings) if settings else None


def is_role(word: str) -> bool:
    """Whether a mark says what a thing is, and not only how it behaves."""
    return word in ROLES or is_behavior(word)


def flags_of(values: Written) -> set[str]:
    flags = {word for word in FLAGS if word in values and _flag(word, values[word])}
    if "gravity" in values and truth(values["gravity"]) is not False:
        flags.add("gravity")
    return flags | {"entity"} if asks_for_entity(values) else flags


def without_marks(name: str) -> str:
    """`Door fw_movable.001` is called `Door.001`."""
    pieces = [piece.strip(" _-") for piece in IN_NAME.sub("\0", name).split("\0")]
    plain = " ".join(piece for piece in pieces if piece).replace(" .", ".")
    return plain if len(pieces) > 1 and plain and not plain.startswith(".") else name


def _flag(word: str, value: object) -> bool:
    require(truth(value) is not None, value, f"fw_{word}", "true or false, or 1 or 0", LevelError)
    return bool(truth(value))


def _motion(values: Written, marks: Marks, axes: Axes) -> Motion:
    settings = {word: marks.numbers[word] for word in ("speed", "pause", "phase", "spin") if word in values}
    path = [scale(stop, axes.metres) for stop in axes.vectors("move", values["move"])] if "move" in values else []
    if axes.planar and "axis" in values:
        raise LevelError("fw_axis is for 3D levels; to spin the other way, make fw_spin negative")
    axis = (0.0, 0.0, 1.0) if axes.planar else axes.direction("axis", values.get("axis", [0, 0, 1]))
    return Motion(path, loop="loop" in marks.flags, axis=axis, **settings)


def _surface(values: Written, marks: Marks, axes: Axes) -> dict[str, Any]:
    words = ("grip", "pace") if "prop" in marks.flags else ("grip", "pace", "bounce")
    surface: dict[str, Any] = {word: marks.numbers[word] for word in words if word in values}
    if "flow" in values:
        surface["flow"] = axes.in_metres("flow", values["flow"])
    if "surface" in values:
        name = values["surface"]
        require(isinstance(name, str), name, "fw_surface", "a name, as in fw_surface(ice)", LevelError)
        surface["name"] = str(name).strip()
    return surface
