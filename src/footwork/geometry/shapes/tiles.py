"""Merges square cells into outlines, so that a wall of many tiles is a few long sides with no seams.

An edge is one side of a cell, with solid on its left. It is four times the corner that it starts at, plus its heading.
"""

from bisect import bisect_right
from typing import Final

Cell = tuple[int, int]
# For each row, the columns at which its runs of cells start and stop, in order.
Runs = dict[int, list[int]]

# A corner is one int, with this many to a row.
ROW: Final = 1 << 24
MAX_CELL: Final = 1_000_000
MAX_CELLS: Final = 16_000_000
# A longer side is cut, because its box would be in the way of every query along it.
LONGEST_SIDE: Final = 32
EAST: Final = 0
NORTH: Final = 1
WEST: Final = 2
SOUTH: Final = 3


def corner_at(x: int, y: int) -> int:
    return (y + ROW // 2) * ROW + x + ROW // 2


def cell_of(corner: int) -> Cell:
    return corner % ROW - ROW // 2, corner // ROW - ROW // 2


def step(heading: int) -> int:
    return 1 if heading == EAST else ROW if heading == NORTH else -1 if heading == WEST else -ROW


def has_cell(runs: Runs, x: int, y: int) -> bool:
    return y in runs and bisect_right(runs[y], x) % 2 == 1


def runs_of(cells: list[Cell]) -> Runs:
    runs: Runs = {}
    for corner in sorted({corner_at(x, y) for x, y in cells}):
        x, y = cell_of(corner)
        row = runs.setdefault(y, [])
        if row and row[-1] == x:
            row[-1] = x + 1
        else:
            row += [x, x + 1]
    return runs


def toggled(runs: Runs, cells: list[Cell]) -> Runs:
    """With each of these cells set if it was clear, and clear if it was set."""
    flips = runs_of(cells)
    changed = runs | {y: sorted(set(runs.get(y, ())) ^ set(row)) for y, row in flips.items()}
    return {y: row for y, row in changed.items() if row}


def islands(runs: Runs) -> list[list[list[Cell]]]:
    """The rings of corners round each group of cells that share sides. The outer comes first; solid is on the left."""
    rows, firsts = sorted(runs), {}
    leaders: list[int] = []  # of each run, an earlier one that it is joined to, or itself
    for y in rows:
        firsts[y] = len(leaders)
        leaders += range(len(leaders), len(leaders) + len(runs[y]) // 2)
        if y - 1 in runs:
            _join(leaders, runs[y - 1], firsts[y - 1], runs[y], firsts[y])
    sides: dict[int, dict[int, int]] = {}  # of each island, by their first edge: how many edges long
    for y in rows:
        row, below, above = runs[y], runs.get(y - 1, []), runs.get(y + 1, [])
        for index in range(0, len(row), 2):
            start, stop = row[index], row[index + 1]
            found = sides.setdefault(_leader(leaders, firsts[y] + index // 2), {})
            found[4 * corner_at(stop, y) + NORTH] = found[4 * corner_at(start, y + 1) + SOUTH] = 1
            for left, right in _gaps(below, start, stop):
                found[4 * corner_at(left, y) + EAST] = right - left
            for left, right in _gaps(above, start, stop):
                found[4 * corner_at(right, y + 1) + WEST] = right - left
    return [_rings(each) for each in sides.values()]


def _join(leaders: list[int], lower: list[int], first_lower: int, upper: list[int], first_upper: int) -> None:
    i = j = 0
    while i < len(lower) and j < len(upper):
        if lower[i] < upper[j + 1] and upper[j] < lower[i + 1]:
            a, b = _leader(leaders, first_lower + i // 2), _leader(leaders, first_upper + j // 2)
            leaders[max(a, b)] = min(a, b)
        if lower[i + 1] <= upper[j + 1]:
            i += 2
        else:
            j += 2


def _leader(leaders: list[int], run: int) -> int:
    while leaders[run] != run:
        leaders[run] = leaders[leaders[run]]
        run = leaders[run]
    return run


def _gaps(row: list[int], start: int, stop: int) -> list[tuple[int, int]]:
    """The stretches between two columns where a row has no cell."""
    index: int = bisect_right(row, start)
    gaps: list[tuple[int, int]] = []
    while start < stop:
        end = min(row[index], stop) if index < len(row) else stop
        if index % 2 == 0:
            gaps.append((start, end))
        start, index = end, index + 1
    return gaps


def _rings(sides: dict[int, int]) -> list[list[Cell]]:
    rings, untraced = [], set(sides)
    for first in sorted(sides):
        side, last_heading, run = first, -1, 0
        ring: list[Cell] = []
        while side in untraced:
            untraced.remove(side)
            corner, heading, edges = side >> 2, side & 3, sides[side]
            run = run if heading == last_heading else 0
            for edge in range(-run % LONGEST_SIDE, edges, LONGEST_SIDE):
                ring.append(cell_of(corner + edge * step(heading)))
            last_heading, run = heading, run + edges
            # Left first, which keeps apart two cells that only share a corner.
            for turn in (1, 0, 3):
                side = 4 * (corner + edges * step(heading)) + ((heading + turn) & 3)
                if side in sides:
                    break
        if ring:
            rings.append(ring)
    return rings
