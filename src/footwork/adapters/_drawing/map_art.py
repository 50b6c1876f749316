"""A map's art with its images read, and which of its tiles the level's edits leave."""

import os
import warnings
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from footwork.adapters._drawing.quads import Floats, Quads, Sheet, run_corners
from footwork.errors import printable
from footwork.formats.art import Art, Cells, Sprites
from footwork.formats.images import MAX_PIXELS, image_size, read_image
from footwork.formats.maps.areas import Area, runs_in, without
from footwork.formats.maps.lost_art import LostArt, among, may_show_solids
from footwork.geometry.shapes.tiles import Runs
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout

MAX_TOTAL_PIXELS = 2 * MAX_PIXELS
LONGEST = 16_384  # pixels, of an image's side, which graphics cards take
SAMPLES = 2000  # of a layer's tiles, to find the commonest


class Layer:
    """Sprites whose image could be read."""

    def __init__(self, sprites: Sprites, sheet: Sheet) -> None:
        self.sprites = sprites
        self.whole = Quads(sprites.corners, (1.0, 1.0, 1.0, sprites.opacity), sheet, sprites.sources)

    @cached_property
    def _index(self) -> tuple[NDArray[np.intp], Floats, float]:
        """The order from left to right, each one's left side in that order, and the greatest width."""
        across = [self.sprites.corners[:, corner, 0] for corner in range(4)]
        lefts, rights = np.minimum.reduce(across), np.maximum.reduce(across)
        order = np.argsort(lefts)
        return order, lefts[order], float((rights - lefts).max())

    @cached_property
    def _heights(self) -> tuple[Floats, Floats]:
        """The bottom and the top of each, in the index's order."""
        up = [self.sprites.corners[:, corner, 1] for corner in range(4)]
        return np.minimum.reduce(up)[self._index[0]], np.maximum.reduce(up)[self._index[0]]

    def within(self, area: Area) -> Quads:
        (order, lefts, widest), (bottoms, tops) = self._index, self._heights
        strip = slice(*np.searchsorted(lefts, np.array([area.left - widest, area.right], np.float32)))
        return _some(self.whole, np.sort(order[strip][(bottoms[strip] <= area.top) & (tops[strip] >= area.bottom)]))


class MapArt:
    def __init__(self, art: Art) -> None:
        self._art, self.background, self.pieces = art, art.background, art.pieces
        self._pixels_left = MAX_TOTAL_PIXELS
        self._sheets: dict[tuple[Path, object], Sheet | None] = {}
        self._problems: dict[Path, str] = {}
        self.layers = self._layers(art.sprites)
        lost = [each for each in art.sprites if each.image in self._problems]
        self.shows_solids = bool(self.layers) and not any(may_show_solids(art, each) for each in lost)
        entities = {identity: (self._layers(own), own) for identity, own in art.entities.items()}
        self.entities = {
            key: [each.whole for each in got] for key, (got, own) in entities.items() if len(got) == len(own)
        }
        self.reaches = {  # from each one's middle
            key: max(float(np.linalg.norm(each.corners, axis=2).max()) for each in own)
            for key, own in self.entities.items()
        }
        self._commonest: dict[int, Quads | None] = {}
        if self._problems:
            (path, problem), *more = self._problems.items()
            others = f", and {len(more)} more can't be used" if more else ""
            warnings.warn(
                printable(f"footwork: the image {path} {problem}{others} (drawing plain shapes)"), stacklevel=2
            )

    def within(self, area: Area, layout: Layout) -> list[tuple[Sprites, Quads]]:
        """From the back, less what has been cleared or removed. A platform's tiles may be anywhere, so all count."""
        lost, found = LostArt(self._art, layout, area), []
        for layer in self.layers:
            sprites = layer.sprites
            quads = layer.within(area) if sprites.platform is None else layer.whole
            if not (kept := lost.kept(sprites, quads.corners)).all():
                quads = _some(quads, kept)
            if len(quads.corners):
                found.append((sprites, quads))
        return found

    def new_cells(self, grid: TileGrid, area: Area) -> Runs:
        """Those that the map didn't have."""
        cells = self.pieces[grid.piece].cells if grid.piece in self.pieces else None
        return without(runs_in(grid, area), runs_in(cells, area) if cells else {})

    def tiled(self, grid: TileGrid, runs: Runs) -> Quads | None:
        """Each cell as the commonest tile of its layer, or None if that has none."""
        if grid.piece not in self._commonest:
            cells = self.pieces[grid.piece].cells if grid.piece in self.pieces else None
            self._commonest[grid.piece] = cells and self._commonest_tile(cells)
        tile = self._commonest[grid.piece]
        if tile is None or tile.sources is None:
            return None
        columns = {
            y: [x for ends in zip(row[::2], row[1::2], strict=True) for x in range(*ends)] for y, row in runs.items()
        }
        corners = run_corners(grid, {y: [end for x in row for end in (x, x + 1)] for y, row in columns.items()})
        return replace(tile, corners=corners, sources=tile.sources.repeat(len(corners), axis=0))

    def _commonest_tile(self, cells: Cells) -> Quads | None:
        counts: Counter[tuple[Layer, tuple[int, ...]]] = Counter()
        # Of two that are as common, the one in front.
        for layer in [each for each in reversed(self.layers) if may_show_solids(self._art, each.sprites)]:
            stride = len(layer.sprites.sources) // SAMPLES + 1
            corners, sources = layer.sprites.corners[::stride], layer.sprites.sources[::stride]
            fits = np.isclose(np.ptp(corners, axis=1), (cells.width, cells.height), rtol=0.01).all(axis=1)
            for source in sources[fits & among(corners.mean(axis=1), cells, cells.runs)].tolist():
                counts[layer, tuple(source)] += stride
        if not counts:
            return None
        layer, source = counts.most_common(1)[0][0]
        return replace(layer.whole, sources=np.array([source], np.int32), prepared=None)

    def _layers(self, batches: list[Sprites]) -> list[Layer]:
        for each in batches:
            if (each.image, each.key_color) not in self._sheets:
                self._sheets[each.image, each.key_color] = self._read(each)
        sheets = [(each, self._sheets[each.image, each.key_color]) for each in batches if len(each.sources)]
        return [Layer(each, sheet) for each, sheet in sheets if sheet is not None]

    def _read(self, sprites: Sprites) -> Sheet | None:
        path, (width, height) = sprites.image, image_size(sprites.image)
        if width * height > self._pixels_left:
            self._problems[path] = f"would bring the map's images to over {MAX_TOTAL_PIXELS:,} pixels"
        elif max(width, height) > LONGEST:
            self._problems[path] = f"is over {LONGEST:,} pixels long"
        elif (image := read_image(path, sprites.key_color)) is None:
            self._problems[path] = (
                f"is damaged, or over {MAX_PIXELS:,} pixels" if os.path.lexists(path) else "is missing"
            )
        else:
            self._pixels_left -= width * height
            return Sheet(image)
        return None


def _some(quads: Quads, chosen: NDArray[np.intp] | NDArray[np.bool_]) -> Quads:
    sources = None if quads.sources is None else quads.sources[chosen]
    return replace(quads, corners=quads.corners[chosen], sources=sources, prepared=None)
