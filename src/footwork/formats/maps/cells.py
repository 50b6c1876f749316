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
    order = np.argsort(values, kind="stable")
    distinct, starts = np.unique(values[order], return_index=True)
    return zip(distinct.tolist(), np.split(order, starts[1:]), strict=False)


def distinct(cells: Indices) -> Indices:
    """Row by row."""
    if np.abs(cells).max() >= MAX_CELL:
        raise LevelError(f"a tile lies over {MAX_CELL:,} cells from the origin")
    return cells[np.unique(_keys(cells), return_index=True)[1]]


def among(cells: Indices, others: Indices) -> NDArray[np.bool_]:
    return np.isin(_keys(cells), _keys(others))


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


def _keys(cells: Indices) -> Indices:
    return cells[:, 1] * ROW + cells[:, 0]
