"""The marks that say what an object is, from its name and its custom properties.

Marks are a stored format: one that has been released keeps its meaning.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from footwork.arguments import MAX_COORDINATE, require
from footwork.errors import LevelError, brief, suggestion
from footwork.formats.report import Report
from footwork.geometry.vector import Vec
from footwork.world.motion import Motion

VOLUMES = ("hazard", "checkpoint", "goal", "climbable")
FLAGS = ("spawn", *VOLUMES, "solid", "oneway", "movable", "decor", "planet", "prop", "space", "loop")
LENGTHS = ("speed", "reach", "radius")
NUMBERS = (*LENGTHS, "pause", "phase", "spin", "priority", "scale", "bounce")
KNOWN = (*FLAGS, *NUMBERS, "move", "axis", "gravity")
FIELDS = ("gravity", "planet")
NEEDS = dict.fromkeys(["speed", "pause", "loop"], ("move",)) | dict.fromkeys(["reach", "priority", "scale"], FIELDS)
NEEDS |= {"axis": ("spin",), "phase": ("move", "spin"), "bounce": ("prop",)}
TRUTH = {"1": True, "true": True, "yes": True, "on": True, "": True, "0": False, "false": False, "no": False}
TRUTH |= {"off": False, "1.0": True, "0.0": False}

# A value is in brackets so that Blender's ".001" can't be taken for its decimals.
IN_NAME = re.compile(r"(?<![a-z0-9])fw[_-](one[_ -]way|[a-z]+)(?:[ _]?\(([^()]*)\))?", re.IGNORECASE)
AS_PROPERTY = re.compile(r"\s*fw[_ -](.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Axes:
    """Marks are written in the editor's own axes and units: Blender's with Z up, or a map's pixels with Y down."""

    metres: float  # to one of the editor's units
    planar: bool = False

    def vectors(self, word: str, value: object) -> list[Vec]:
        numbers, size = _numbers(value), 2 if self.planar else 3
        form, example = ("pairs (x, y)", "0,-64") if self.planar else ("threes (x, y, z)", "0,0,4")
        expected = f"numbers in {form}, as in fw_{word}({example})"
        require(numbers and len(numbers) % size == 0, value, f"fw_{word}", expected, LevelError)
        if self.planar:
            return [(x, 0.0 - y, 0.0) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        return [(x, z, 0.0 - y) for x, y, z in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)]

    def direction(self, word: str, value: object) -> Vec:
        first, *others = self.vectors(word, value)
        require(not others, value, f"fw_{word}", "one direction", LevelError)
        return first


@dataclass
class Marks:
    name: str  # without the marks
    flags: set[str] = field(default_factory=set)
    numbers: dict[str, float] = field(default_factory=dict)  # lengths are in metres
    motion: Motion | None = None
    down: Vec | None = None  # of a gravity field with a fixed direction

    @property
    def moves(self) -> bool:
        return self.motion is not None or "movable" in self.flags


def matching(pattern: str, names: Iterable[str], offered: Iterable[str], noun: str) -> set[str]:
    """The names that a pattern of `solid=` picks. If there are none, the error suggests one of those `offered`."""
    wanted = pattern.casefold()
    if found := {name for name in names if name.casefold() == wanted or fnmatchcase(name.casefold(), wanted)}:
        return found
    advice = suggestion(pattern, list(dict.fromkeys(offered))[:2000])
    raise LevelError(f"solid={brief(pattern)} matches no {noun}; {advice[:200]}{'...' * (len(advice) > 200)}")


def has_marks(name: str, properties: dict[str, object]) -> bool:
    return bool(IN_NAME.search(name)) or any(AS_PROPERTY.match(key) for key in properties)


def read_marks(name: str, properties: dict[str, object], axes: Axes, report: Report) -> Marks:
    for key in properties:
        if _word(key) in KNOWN:
            report.ignore(f"the property {brief(key)}", f"a mark would be called 'fw_{_word(key)}'", name)
    return understand(name, written_marks([name], properties, name, report), axes, report)


def written_marks(names: Iterable[str], properties: dict[str, object], owner: str, report: Report) -> dict[str, object]:
    """Each mark's word, with its value as it was written."""
    written: list[tuple[str, object]] = [(each[1], each[2] or "") for name in names for each in IN_NAME.finditer(name)]
    written += [(found[1], value) for key, value in properties.items() if (found := AS_PROPERTY.match(key))]
    values: dict[str, object] = {}
    for spelling, value in written:
        if _word(spelling) in KNOWN:
            values[_word(spelling)] = value
        else:
            advice = suggestion("fw_" + _word(spelling), ["fw_" + word for word in KNOWN])
            report.lose(f"the unknown mark {brief('fw_' + spelling)}", advice, owner)
    return values


def understand(name: str, values: dict[str, object], axes: Axes, report: Report) -> Marks:
    marks = Marks(without_marks(name), flags_of(values))
    for word in NUMBERS:
        if word in values:
            marks.numbers[word] = _number(word, values[word]) * (axes.metres if word in LENGTHS else 1.0)
    if "gravity" in marks.flags and truth(values["gravity"]) is None:
        marks.down = axes.direction("gravity", values["gravity"])
    if "move" in values or "spin" in values:
        marks.motion = _motion(values, marks, axes)
    given = marks.flags | (values.keys() - {*FLAGS, "gravity"})
    for word, needs in NEEDS.items():
        if word in given and given.isdisjoint(needs):
            report.lose(f"fw_{word}", f"it does nothing without fw_{' or fw_'.join(needs)}", name)
    marks.flags.discard("loop")
    return marks


def flags_of(values: dict[str, object]) -> set[str]:
    flags = {word for word in FLAGS if word in values and _flag(word, values[word])}
    return flags | {"gravity"} if "gravity" in values and truth(values["gravity"]) is not False else flags


def truth(value: object) -> bool | None:
    return TRUTH.get(str(value).strip().lower())


def _word(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", spelling.lower())


def without_marks(name: str) -> str:
    """`Door fw_movable.001` is called `Door.001`."""
    pieces = [piece.strip(" _-") for piece in IN_NAME.sub("\0", name).split("\0")]
    plain = " ".join(piece for piece in pieces if piece).replace(" .", ".")
    return plain if len(pieces) > 1 and plain and not plain.startswith(".") else name


def _flag(word: str, value: object) -> bool:
    require(truth(value) is not None, value, f"fw_{word}", "true or false, or 1 or 0", LevelError)
    return bool(truth(value))


def _motion(values: dict[str, object], marks: Marks, axes: Axes) -> Motion:
    settings = {word: marks.numbers[word] for word in ("speed", "pause", "phase", "spin") if word in values}
    stops = axes.vectors("move", values["move"]) if "move" in values else []
    path = [(x * axes.metres, y * axes.metres, z * axes.metres) for x, y, z in stops]
    if axes.planar and "axis" in values:
        raise LevelError("fw_axis is for 3D levels; to spin the other way, make fw_spin negative")
    axis = (0.0, 0.0, 1.0) if axes.planar else axes.direction("axis", values.get("axis", [0, 0, 1]))
    return Motion(path, loop="loop" in marks.flags, axis=axis, **settings)


def _number(word: str, value: object) -> float:
    numbers = _numbers(value)
    require(len(numbers) == 1, value, f"fw_{word}", f"a number, as in fw_{word}(1.5)", LevelError)
    return numbers[0]


def _numbers(value: object) -> list[float]:
    """The numbers in a number, an array or text; none if there is anything else in it."""
    # An OBJ exporter turns the spaces of a name into underscores.
    words = re.findall(r"[^\s,;_()\[\]]+", str(value))
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return numbers if all(abs(number) <= MAX_COORDINATE for number in numbers) else []
