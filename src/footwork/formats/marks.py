"""The marks that say what an object is, from its name and its custom properties.

Marks are a stored format: one that has been released keeps its meaning.
"""

import re
from dataclasses import dataclass, field

from footwork.arguments import MAX_COORDINATE
from footwork.errors import LevelError, brief, suggestion
from footwork.formats.report import Report
from footwork.geometry.vector import Vec
from footwork.world.motion import Motion

VOLUMES = ("hazard", "checkpoint", "goal")
FLAGS = ("spawn", *VOLUMES, "oneway", "movable", "decor", "loop")
NUMBERS = ("speed", "pause", "phase", "spin")
VECTORS = ("move", "axis")
KNOWN = FLAGS + NUMBERS + VECTORS
TRUTH = {"1": True, "true": True, "yes": True, "on": True, "": True, "0": False, "false": False, "no": False}
TRUTH |= {"off": False, "1.0": True, "0.0": False}

# A value is in brackets so that Blender's ".001" can't be taken for its decimals.
IN_NAME = re.compile(r"(?<![a-z0-9])fw[_-](one[_ -]way|[a-z]+)(?:[ _]?\(([^()]*)\))?", re.IGNORECASE)
AS_PROPERTY = re.compile(r"\s*fw[_ -](.*)", re.IGNORECASE)


@dataclass
class Marks:
    name: str  # without the marks
    flags: set[str] = field(default_factory=set)
    motion: Motion | None = None


def has_marks(name: str, properties: dict[str, object]) -> bool:
    return bool(IN_NAME.search(name)) or any(AS_PROPERTY.match(key) for key in properties)


def read_marks(name: str, properties: dict[str, object], scale: float, report: Report) -> Marks:
    written: list[tuple[str, object]] = [(found[1], found[2] or "") for found in IN_NAME.finditer(name)]
    for key, value in properties.items():
        if found := AS_PROPERTY.match(key):
            written.append((found[1], value))
        elif _word(key) in KNOWN:
            report.ignore(f"the property {brief(key)}", f"a mark would be called 'fw_{_word(key)}'", name)
    values: dict[str, object] = {}
    for spelling, value in written:
        if _word(spelling) in KNOWN:
            values[_word(spelling)] = value
        else:
            advice = suggestion("fw_" + _word(spelling), ["fw_" + word for word in KNOWN])
            report.lose(f"the unknown mark {brief('fw_' + spelling)}", advice, name)

    marks = Marks(_without_marks(name), {word for word in FLAGS if word in values and _flag(word, values[word])})
    if "move" in values or "spin" in values:
        marks.motion = _motion(values, "loop" in marks.flags, scale)
    for word, needs in [("speed", "move"), ("pause", "move"), ("loop", "move"), ("axis", "spin")]:
        if word in values and needs not in values:
            report.lose(f"fw_{word}", f"it does nothing without fw_{needs}", name)
    if "phase" in values and marks.motion is None:
        report.lose("fw_phase", "it does nothing without fw_move or fw_spin", name)
    marks.flags.discard("loop")
    return marks


def _word(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", spelling.lower())


def _without_marks(name: str) -> str:
    """`Door fw_movable.001` is called `Door.001`."""
    pieces = [piece.strip(" _-") for piece in IN_NAME.sub("\0", name).split("\0")]
    plain = " ".join(piece for piece in pieces if piece).replace(" .", ".")
    return plain if len(pieces) > 1 and plain and not plain.startswith(".") else name


def _flag(word: str, value: object) -> bool:
    truth = TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise LevelError(f"fw_{word} must be true or false, or 1 or 0, not {brief(value)}")
    return truth


def _motion(values: dict[str, object], loop: bool, scale: float) -> Motion:
    settings = {word: _number(word, values[word]) for word in NUMBERS if word in values}
    if "speed" in settings:
        settings["speed"] *= scale
    path = [(x * scale, y * scale, z * scale) for x, y, z in _vectors("move", values.get("move", [0, 0, 0]))]
    axes = _vectors("axis", values.get("axis", [0, 0, 1]))
    if len(axes) != 1:
        raise LevelError(f"fw_axis must be 3 numbers (x, y, z), not {brief(values['axis'])}")
    return Motion(path if "move" in values else (), loop=loop, axis=axes[0], **settings)


def _number(word: str, value: object) -> float:
    numbers = _numbers(value)
    if len(numbers) != 1:
        raise LevelError(f"fw_{word} must be a number, as in fw_{word}(1.5), not {brief(value)}")
    return numbers[0]


def _vectors(word: str, value: object) -> list[Vec]:
    """From Blender's axes, where Z is up, to ours."""
    numbers = _numbers(value)
    if not numbers or len(numbers) % 3:
        raise LevelError(f"fw_{word} must be numbers in threes (x, y, z), as in fw_{word}(0,0,4), not {brief(value)}")
    return [(x, z, 0.0 - y) for x, y, z in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)]


def _numbers(value: object) -> list[float]:
    """The numbers in a number, an array or text; none if there is anything else in it."""
    # An OBJ exporter turns the spaces of a name into underscores.
    words = re.findall(r"[^\s,;_()\[\]]+", str(value))
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return numbers if all(abs(number) <= MAX_COORDINATE for number in numbers) else []
