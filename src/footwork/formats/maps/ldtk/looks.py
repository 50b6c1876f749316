"""Where the pictures of an LDtk level go: rectangles of an image, and the corners of each on the map."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from footwork.formats.arrays import Floats
from footwork.formats.entry import Entry
from footwork.formats.maps.cells import grouped
from footwork.formats.maps.plan import Grid
from footwork.formats.maps.shapes import SQUARE, rectangle

Quads = tuple[NDArray[np.int32], NDArray[np.float32]]
FLIPPED = np.array([SQUARE, SQUARE[[1, 0, 3, 2]], SQUARE[[3, 2, 1, 0]], SQUARE[[2, 3, 0, 1]]])


def pair(entry: Entry, key: str) -> tuple[float, float]:
    x, y = entry.numbers(key, [0.0, 0.0])
    if key not in entry or max(abs(x), abs(y)) > 1e9:
        raise entry.wrong(key, "2 numbers within ±1e9")
    return x, y


def layer_tiles(tiles: list[Entry], grid: Grid) -> Iterator[tuple[float, NDArray[np.int32], NDArray[np.float32]]]:
    """A batch for each opacity, the most opaque first."""
    rows = np.array([(*pair(each, "px"), *pair(each, "src"), each.whole("f", 0) & 3) for each in tiles])
    sources = np.column_stack([rows[:, 2:4], np.full((len(rows), 2), grid.width)]).astype(np.int32)
    corners = FLIPPED[rows[:, 4].astype(np.int64)] * grid.width + rows[:, None, :2] + (grid.left, grid.top)
    for clearness, places in grouped(np.array([round(100 - 100 * each.number("a", 1, 0.0, 1.0)) for each in tiles])):
        yield 1.0 - clearness / 100.0, sources[places], corners[places].astype(np.float32)


def background(place: Entry, corner: Floats) -> Quads:
    crop = place.numbers("cropRect", [0.0] * 4)
    start, size = corner + pair(place, "topLeftPx"), np.multiply(crop[2:], pair(place, "scale"))
    return _quads([np.array(crop)], [rectangle(*start, *size)])


def entity_tile(tile: Entry, kind: Entry, frame: Floats, pivot: Floats) -> Quads:
    """Repeated and nine-slice tiles are stretched."""
    start = np.array([tile.number("x"), tile.number("y")])
    size = np.array([tile.number("w", None, 1.0), tile.number("h", None, 1.0)])
    room, mode = frame[2] - frame[0], kind.text("tileRenderMode", "")
    zooms = {"FitInside": min(room / size), "Cover": max(room / size), "FullSizeCropped": 1, "FullSizeUncropped": 1}
    drawn = size * zooms[mode] if mode in zooms else room
    if mode in ("Cover", "FullSizeCropped") and drawn.all():
        kept = np.minimum(room / drawn, 1.0)
        start, size, drawn = start + pivot * size * (1.0 - kept), size * kept, drawn * kept
    return _quads([np.concatenate([start, size])], [rectangle(*(frame[0] + pivot * (room - drawn)), *drawn)])


def _quads(sources: list[Floats], corners: list[Floats]) -> Quads:
    return np.round(sources).astype(np.int32), np.array(corners, np.float32)
