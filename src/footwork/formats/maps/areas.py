"""Rectangles of a planar level, and what the level now has in one."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footwork.formats.art import Cells
from footwork.geometry.shapes.mesh import PLANAR_DEPTH
from footwork.geometry.shapes.tiles import Runs, toggled
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Part, Volume

# What is worked out for a view covers this share of its size more on each side, and serves until the view leaves that.
MARGIN = 0.15


class Area(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def between(cls, first: Vec, second: Vec) -> "Area":
        (left, right), (bottom, top) = sorted((first[0], second[0])), sorted((first[1], second[1]))
        return cls(left, bottom, right, top)

    @property
    def corners(self) -> tuple[Vec, Vec]:
        return (self.left, self.bottom, -PLANAR_DEPTH), (self.right, self.top, PLANAR_DEPTH)

    def widened(self) -> "Area":
        across, up = MARGIN * (self.right - self.left), MARGIN * (self.top - self.bottom)
        return Area(self.left - across, self.bottom - up, self.right + across, self.top + up)

    def holds(self, other: "Area") -> bool:
        holds_across = self.left <= other.left and other.right <= self.right
        return holds_across and self.bottom <= other.bottom and other.top <= self.top

    def meets(self, other: "Area") -> bool:
        meets_across = self.left <= other.right and other.left <= self.right
        return meets_across and self.bottom <= other.top and other.bottom <= self.top

    def meets_each(self, lows: NDArray[np.float32], highs: NDArray[np.float32]) -> NDArray[np.bool_]:
        return np.asarray(((lows <= self[2:]) & (highs >= self[:2])).all(axis=1))


def solids_in(layout: Layout, area: Area) -> list[Part]:
    """The fixed ones, but for tiles."""
    grids = {grid.piece for grid in layout.grids}
    return [part for part in layout.fixed().parts_in(*area.corners) if part.piece not in grids]


def volumes_in(layout: Layout, area: Area) -> list[Volume]:
    """The fixed ones."""
    found: list[Box] = []
    layout.zones.gather(*area.corners, found)
    layout.ladders.gather(*area.corners, found)
    return sorted((each for each in found if isinstance(each, Volume)), key=lambda each: each.piece)


def runs_in(layer: TileGrid | Cells, area: Area) -> Runs:
    """Its cells there, and one more on each side."""
    left, right = (int((x - layer.origin[0]) // layer.width) for x in (area.left, area.right))
    bottom, top = (int((y - layer.origin[1]) // layer.height) for y in (area.bottom, area.top))
    columns, rows = range(left - 1, right + 2), range(bottom - 1, top + 2)
    runs = {y: clipped for y, row in layer.runs.items() if y in rows and (clipped := _clipped(row, columns))}
    flipped = layer.flipped if isinstance(layer, TileGrid) else ()
    return toggled(runs, [(x, y) for x, y in flipped if x in columns and y in rows])


def without(runs: Runs, others: Runs) -> Runs:
    left: Runs = {}
    for y, row in runs.items():
        other = others.get(y, [])
        if row != other:
            # The ends of the gaps in the other row are the ends of its runs.
            gaps = zip([row[0], *other[1::2]], [*other[::2], row[-1]], strict=True)
            left[y] = [end for start, stop in gaps if start < stop for end in _clipped(row, range(start, stop))]
    return {y: row for y, row in left.items() if row}


def _clipped(row: list[int], columns: range) -> list[int]:
    """A row is where each of its runs starts and stops, in turn."""
    first, last = bisect_right(row, columns.start), bisect_left(row, columns.stop)
    return [columns.start] * (first % 2) + row[first:last] + [columns.stop] * (last % 2)
