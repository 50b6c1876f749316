"""Merges square cells into outlines, so that a wall of many tiles is a few long sides with no seams."""

from typing import Final

Cell = tuple[int, int]

# A cell or a corner is one int, with this many to a row.
ROW: Final = 1 << 24
MAX_CELL: Final = 1_000_000
MAX_CELLS: Final = 16_000_000
# A longer side is cut, because its box would be in the way of every query along it.
LONGEST_SIDE: Final = 32


def islands(cells: list[Cell]) -> list[list[list[Cell]]]:
    """The rings of corners round each group of cells that share sides. The outer comes first; solid is on the left."""
    solid = {(y + ROW // 2) * ROW + x + ROW // 2 for x, y in cells}
    unvisited, found = set(solid), []
    for first in sorted(solid):
        if first in unvisited:
            found.append(_rings(_sides_of_island(first, solid, unvisited)))
    return found


def _step(heading: int) -> int:
    """East, north, west or south."""
    return 1 if heading == 0 else ROW if heading == 1 else -1 if heading == 2 else -ROW


def _sides_of_island(first: int, solid: set[int], unvisited: set[int]) -> set[int]:
    """Each open side, as four times the corner that it starts at, plus its heading."""
    sides, waiting = set(), [first]
    unvisited.remove(first)
    while waiting:
        corner = cell = waiting.pop()
        for heading in range(4):
            neighbour = cell + _step((heading + 3) & 3)
            if neighbour in unvisited:
                unvisited.remove(neighbour)
                waiting.append(neighbour)
            elif neighbour not in solid:
                sides.add(4 * corner + heading)
            corner += _step(heading)
    return sides


def _rings(sides: set[int]) -> list[list[Cell]]:
    rings, untraced = [], set(sides)
    for first in sorted(sides):
        side, last_heading, run = first, -1, 0
        ring: list[Cell] = []
        while side in untraced:
            untraced.remove(side)
            corner, heading = side >> 2, side & 3
            if heading != last_heading or run == LONGEST_SIDE:
                ring.append((corner % ROW - ROW // 2, corner // ROW - ROW // 2))
                run = 0
            last_heading, run = heading, run + 1
            # Left first, which keeps apart two cells that only share a corner.
            for turn in (1, 0, 3):
                side = 4 * (corner + _step(heading)) + ((heading + turn) & 3)
                if side in sides:
                    break
        if ring:
            rings.append(ring)
    return rings
