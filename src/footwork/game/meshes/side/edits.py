"""What a planar level's edits change in a rectangle, at a cost that doesn't grow with the map."""

from bisect import bisect_left, bisect_right

import numpy as np
from numpy.typing import NDArray

from footwork.game.meshes.rows import Floats
from footwork.game.meshes.side.culling import Area, areas_of, overlap, padded
from footwork.geometry.shapes.mesh import PLANAR_DEPTH
from footwork.geometry.shapes.tiles import Runs, has_cell, runs_of, toggled
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Part, Volume

BEYOND = 2.0  # metres past an area at which a layer of tiles is cut, so that the cut shades nothing in it
INSET = 0.1  # of a picture's size: what only touches its edge isn't what it shows


def solids_in(layout: Layout, area: Area, only_added: bool = False) -> list[Part]:
    """The fixed ones, as they now are. `only_added` leaves out those that the level started with."""
    low, high = (*area[:2], -PLANAR_DEPTH), (*area[2:], PLANAR_DEPTH)
    near = layout.fixed().parts_in(low, high)
    edited = {grid.piece: grid for grid in layout.grids if grid.flipped}
    parts = [part for part in near if part.piece not in edited and (part.piece in layout.edited or not only_added)]
    for piece, grid in edited.items():
        parts += _islands_in(grid, padded(area, BEYOND), only_added and piece not in layout.edited)
    return parts


def _islands_in(grid: TileGrid, area: Area, only_added: bool) -> list[Part]:
    (left, bottom), (right, top) = (grid.cell_at((x, y, 0.0)) for x, y in (area[:2], area[2:]))
    flipped = [(x, y) for x, y in grid.flipped if left <= x <= right and bottom <= y <= top]
    if only_added:
        runs = runs_of([cell for cell in flipped if grid.has(cell)])
    else:
        rows: Runs = {y: _clipped(row, left, right + 1) for y, row in grid.runs.items() if bottom <= y <= top}
        runs = toggled(rows, flipped)
    window = TileGrid(runs, grid.origin, grid.width, grid.height, grid.name, grid.one_way)
    window.piece, window.color, window.surface = grid.piece, grid.color, grid.surface
    window.build()
    return window.built


def _clipped(row: list[int], start: int, stop: int) -> list[int]:
    """A row is where each of its runs starts and stops, in turn."""
    first, last = bisect_right(row, start), bisect_left(row, stop)
    return [start] * (first % 2) + row[first:last] + [stop] * (last % 2)


def lost_art(layout: Layout, corners: Floats, of_objects: bool) -> NDArray[np.bool_]:
    """Which of some pictures show a tile that has been cleared, or a piece that has been removed."""
    areas, middles = areas_of(corners), corners.mean(axis=1)
    insets = INSET * (areas[:, 2:] - areas[:, :2])
    areas = areas + np.hstack([insets, -insets])
    gone = [layout.base[piece] for piece in layout.edited if piece in layout.base and piece not in layout.pieces]
    (left, bottom), (right, top) = areas[:, :2].min(axis=0).tolist(), areas[:, 2:].max(axis=0).tolist()
    lost = np.zeros(len(corners), bool)
    for thing in gone:
        (x0, y0, _), (x1, y1, _) = thing.low, thing.high
        if isinstance(thing, Part | Volume) and x0 <= right and left <= x1 and y0 <= top and bottom <= y1:
            lost |= overlap(areas, (x0, y0, x1, y1))
    grids = [grid for grid in layout.grids if grid.flipped] + [each for each in gone if isinstance(each, TileGrid)]
    for grid in [] if of_objects else grids:
        cells = np.floor((middles - grid.origin[:2]) / (grid.width, grid.height)).astype(int).tolist()
        lost |= [(not grid.present or (x, y) in grid.flipped) and has_cell(grid.runs, x, y) for x, y in cells]
    # It may be the picture of another solid, in the same place.
    lost[lost] = [not layout.fills((x, y, 0.0)) for x, y in middles[lost].tolist()]
    return lost
