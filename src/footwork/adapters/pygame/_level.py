"""Levels from rectangles of pixels."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from footwork import Level, LevelError, arguments
from footwork.argument_types import VectorLike
from footwork.geometry.vector import Vec


class HasRect(Protocol):
    """A sprite."""

    @property
    def rect(self) -> VectorLike | None: ...


Rects = Iterable[VectorLike | HasRect]


def level_from_rects(
    solids: Rects,
    *,
    one_way: Rects = (),
    ladders: Rects = (),
    spawn: VectorLike | None = None,
    pixels_per_meter: float = 32,
) -> Level:
    """A planar level. Each rectangle is a `Rect`, four numbers or a sprite, and `spawn` is where the feet start."""
    level = Level(planar=True, pixels_per_meter=pixels_per_meter)
    for low, high in _boxes(level, solids, "solids"):
        level.add_box(low, high)
    for low, high in _boxes(level, one_way, "one_way"):
        level.add_box(low, high, one_way=True)
    for low, high in _boxes(level, ladders, "ladders"):
        level.add_climbable(low, high)
    if spawn is not None:
        level.add_spawn(level.from_pixels(spawn))
    return level


def _boxes(level: Level, rects: Rects, what: str) -> Iterator[tuple[Vec, Vec]]:
    arguments.require(isinstance(rects, Iterable), rects, what, "a list of rects or a group of sprites", LevelError)
    for rect in rects:
        left, top, width, height = arguments.numbers(getattr(rect, "rect", rect), f"each rect of {what}", 4)
        yield level.from_pixels((left, top + height)), level.from_pixels((left + width, top))
