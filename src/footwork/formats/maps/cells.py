"""Sets of cells, as arrays with a column and a row for each."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from footwork.errors import LevelError
from footwork.formats.arrays import Indices
from footwork.geometry.shapes.tiles import MAX_CELL, ROW


def whole_numbers(values: list[object], count: int, what: str) -> NDArray[np.uint32]:
    if len(values) != count:
        raise LevelError(f"{what} has {len(values):,} cells, and its size calls for {count:,}")
    if set(map(type, values)) <= {int}:
        numbers = np.array(values)
        if not count or (numbers.min() >= 0 and numbers.max() < 2**32):
            return numbers.astype(np.uint32)
    raise LevelError(f"{what} must hold whole numbers from 0 to {2**32 - 1}")


def filled(values: NDArray[np.uint32], width: int) -> tuple[Indices, NDArray[np.uint32]]:
    """The cells that aren't empty, and what they hold."""
    places = np.flatnonzero(values)
    return np.stack([places % max(width, 1), places // max(width, 1)], axis=1), values[places]


def grouped(values: NDArray[np.integer]) -> Iterator[tuple[int, Indices]]:
    """Each value, with the places that hold it."""
    kinds, ranks = ranked(values)
    stops = np.cumsum(np.bincount(ranks, minlength=len(kinds)))
    return zip(kinds, np.split(np.argsort(ranks, kind="stable"), stops[:-1]), strict=False)


def ranked(values: NDArray[np.integer]) -> tuple[list[int], NDArray[np.integer]]:
    """The values that occur, in order, and where each of `values` is among them. Short integers sort fastest."""
    ordered = np.sort(values)
    kinds = ordered[_firsts(ordered)]
    return kinds.tolist(), np.searchsorted(kinds, values).astype(np.min_scalar_type(len(kinds)))


def distinct(cells: Indices) -> Indices:
    """Row by row."""
    if np.abs(cells).max() >= MAX_CELL:
        raise LevelError(f"a tile lies over {MAX_CELL:,} cells from the origin")
    keys = np.sort(_keys(cells + (MAX_CELL, 0)))
    keys = keys[_firsts(keys)]
    return np.stack([keys % ROW - MAX_CELL, keys // ROW], axis=1)


def among(cells: Indices, others: Indices) -> NDArray[np.bool_]:
    return np.isin(_keys(cells), _keys(others))


def matches(cells: Indices, others: Indices) -> tuple[Indices, Indices]:
    """The places of the cells that are among the others, and where each is there."""
    order = np.argsort(_keys(others))
    keys, wanted = _keys(others)[order], _keys(cells)
    nearest = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    places = np.flatnonzero(keys[nearest] == wanted)
    return places, order[nearest[places]]


def within(spans: Indices) -> tuple[Indices, Indices]:
    """Every cell of some `blocks`, and the block that it is in."""
    counts = spans[:, 2] * spans[:, 3]
    owners = np.repeat(np.arange(len(spans)), counts)
    down, across = np.divmod(np.arange(counts.sum()) - (np.cumsum(counts) - counts)[owners], spans[owners, 2])
    return spans[owners, :2] + np.stack([across, down], axis=1), owners


def open_to(cells: Indices, rows: int) -> Indices:
    """Those with no neighbour that many rows down."""
    return cells[~among(cells + (0, rows), cells)]


def runs(cells: Indices) -> Indices:
    """The column, row, width and height (1) of each unbroken stretch of a row. The cells must be `distinct`."""
    keys = _keys(cells)
    starts = np.flatnonzero(np.diff(keys, prepend=keys[:1]) != 1)
    return np.column_stack([cells[starts], np.diff(starts, append=len(keys)), np.ones_like(starts)])


def blocks(cells: Indices) -> Indices:
    """`runs`, with those that lie squarely on each other joined."""
    found = runs(cells)
    found = found[np.lexsort((found[:, 1], found[:, 2], found[:, 0]))]
    starts = np.flatnonzero((np.diff(found, axis=0, prepend=found[:1]) != (0, 1, 0, 0)).any(axis=1))
    return np.column_stack([found[starts, :3], np.diff(starts, append=len(found))])


def _firsts(ordered: NDArray[np.integer]) -> NDArray[np.bool_]:
    firsts = np.ones(len(ordered), bool)
    firsts[1:] = ordered[1:] != ordered[:-1]
    return firsts


def _keys(cells: Indices) -> Indices:
    return cells[:, 1] * ROW + cells[:, 0]
