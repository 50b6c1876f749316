"""Which of a map's pictures show something that an edit has taken away."""

from math import floor

import numpy as np
from numpy.typing import NDArray

from footwork.formats.art import Art, Cells, Sprites
from footwork.formats.maps.areas import Area, runs_in, without
from footwork.geometry.shapes.tiles import Runs, has_cell
from footwork.world.layout.layout import Layout

INSET = 0.1  # of a tile's size: a piece that only touches its edge isn't what it shows
PICTURED = ("solid", "hazard", "climbable")


class LostArt:
    """What a level has lost in an area since its map was read."""

    def __init__(self, art: Art, layout: Layout, area: Area) -> None:
        self._art, self._layout = art, layout
        gone = [art.pieces[identity] for identity in art.pieces.keys() - layout.pieces.keys()]
        removed = [Area.between(each.low, each.high) for each in gone if each.kind in PICTURED]
        self._removed = [each for each in removed if each.meets(area)]
        now = {grid.piece: runs_in(grid, area) for grid in layout.grids}
        layers = [(piece.cells, now.get(identity, {})) for identity, piece in art.pieces.items() if piece.cells]
        self._cleared = [(cells, runs) for cells, left in layers if (runs := without(runs_in(cells, area), left))]

    def kept(self, sprites: Sprites, corners: NDArray[np.float32]) -> NDArray[np.bool_]:
        """For each of some of those sprites, by their corners."""
        lost = np.zeros(len(corners), bool)
        if sprites.platform is None and (self._removed or self._cleared) and may_show_solids(self._art, sprites):
            lows, highs, middles = corners.min(axis=1), corners.max(axis=1), corners.mean(axis=1)
            insets = INSET * (highs - lows)
            for area in self._removed:
                lost |= area.meets_each(lows + insets, highs - insets)
            for cells, runs in [] if sprites.of_objects else self._cleared:
                lost |= among(middles, cells, runs)
            # It may be the picture of another solid, in the same place.
            lost[lost] = [not self._layout.fills((x, y, 0.0)) for x, y in middles[lost].tolist()]
        return ~lost


def may_show_solids(art: Art, sprites: Sprites) -> bool:
    """Where what collides has no art of its own, any tile in its place is taken for its picture."""
    return sprites.tangible or not (sprites.of_objects or any(each.tangible for each in art.sprites))


def among(points: NDArray[np.float32], cells: Cells, runs: Runs) -> NDArray[np.bool_]:
    places = ((points - cells.origin[:2]) / (cells.width, cells.height)).tolist()
    return np.array([has_cell(runs, floor(x), floor(y)) for x, y in places], bool)
