"""The values of marks and properties, as editors write them."""

import re
from dataclasses import dataclass

from footwork.arguments import MAX_COORDINATE, require
from footwork.errors import LevelError
from footwork.geometry.vector import Vec, scale

TRUTH = {"1": True, "true": True, "yes": True, "on": True, "": True, "0": False, "false": False, "no": False}
TRUTH |= {"off": False, "1.0": True, "0.0": False}
QUOTED = re.compile(r"""(?<![^\s,=])(["'])([^"']*)\1(?![^\s,])""")


class Bracketed(str):
    """A value from a name, as in `fw_hurt(1)`. As a property, that 1 would only switch the mark on."""


def bracketed(text: str | None) -> Bracketed:
    """Programmers put quotes round a name."""
    return Bracketed(QUOTED.sub(r"\2", text or ""))


@dataclass(frozen=True)
class Link:
    """A property that points at a place or at another object, in the editor's units."""

    name: str  # "" for a place
    place: list[float]
    offsets: list[list[float]]  # from the property's owner; for a line, from its start to each later point


@dataclass(frozen=True)
class Axes:
    """Marks are written in the editor's own axes and units: Blender's with Z up, or a map's pixels with Y down."""

    metres: float  # to one of the editor's units
    planar: bool = False

    def vectors(self, word: str, value: object) -> list[Vec]:
        numbers, size = numbers_in(value), 2 if self.planar else 3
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

    def in_metres(self, word: str, value: object) -> Vec:
        return scale(self.direction(word, value), self.metres)


def truth(value: object) -> bool | None:
    return TRUTH.get(str(value).strip().lower())


def word_of(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", spelling.lower())


def number_of(word: str, value: object) -> float:
    numbers = numbers_in(value)
    require(len(numbers) == 1, value, f"fw_{word}", f"a number, as in fw_{word}(1.5)", LevelError)
    return numbers[0]


def numbers_in(value: object) -> list[float]:
    """The numbers in a number, an array or text; none if there is anything else in it."""
    listed = [_coordinates(each) for each in (value if isinstance(value, list) else [value])]
    # An OBJ exporter turns the spaces of a name into underscores.
    words = re.findall(r"[^\s,;_()\[\]]+", " ".join(map(str, listed)))
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return numbers if all(abs(number) <= MAX_COORDINATE for number in numbers) else []


def _coordinates(value: object) -> object:
    if isinstance(value, dict) and value.keys() <= {"x", "y"}:
        # A class of Tiled's, which saves only the members that were changed.
        return [value.get("x", 0), value.get("y", 0)]
    return value.offsets if isinstance(value, Link) else value


def flattened(properties: dict[str, object]) -> dict[str, object]:
    """With the members of a property of class type, or of a Blender property group, beside their owner's own."""
    flat: dict[str, object] = {}
    waiting = [properties]
    for members in waiting:
        for key, value in members.items():
            flat.setdefault(key, value)
            if isinstance(value, dict) and not word_of(key).startswith("fw"):
                waiting.append(value)
    return flat
