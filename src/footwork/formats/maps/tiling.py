"""Adds a map's cells to a level, merged across its layers wherever their grids line up."""

from dataclasses import replace

import numpy as np

from footwork.formats.arrays import Indices, check_triangle_count
from footwork.formats.maps import cells
from footwork.formats.maps.plan import Grid
from footwork.formats.maps.shapes import Shape, bounds_of, rectangle
from footwork.world.level import Level

Tiling = dict[tuple[str, str], list[Indices]]  # whole cells of one grid, by role and name


def collect(tilings: dict[Grid, Tiling], grid: Grid, found: Indices, role: str, name: str) -> None:
    (columns, left), (rows, top) = divmod(grid.left, grid.width), divmod(grid.top, grid.height)
    tiling = tilings.setdefault(replace(grid, left=left, top=top), {})
    tiling.setdefault((role, "" if role == "solid" else name), []).append(found + (int(columns), int(rows)))


def add_tiling(level: Level, grid: Grid, tiling: Tiling, metres: float) -> None:
    width, height = grid.width * metres, grid.height * metres
    left, top = grid.left * metres, 0.0 - grid.top * metres
    merged = {key: cells.distinct(np.concatenate(parts)) for key, parts in tiling.items()}
    for (role, name), found in merged.items():
        if role in ("solid", "oneway"):
            # Each level side comes with an upright one, and a side is two triangles.
            check_triangle_count(4 * sum(len(cells.runs(cells.open_to(found, way))) for way in (-1, 1)))
            upward = found * (1, -1) - (0, 1)
            level.add_tiles(upward, size=(width, height), origin=(left, top), name=name, one_way=role == "oneway")
            continue
        for column, row, across, down in cells.blocks(found).tolist():
            low = (left + column * width, top - (row + down) * height)
            getattr(level, f"add_{role}")(low, (left + (column + across) * width, top - row * height), name=name)
    ladders = [found for (role, _), found in merged.items() if role == "climbable"]
    if ladders:
        rungs = cells.distinct(np.concatenate(ladders))
        tops, solid = cells.open_to(rungs, -1), merged.get(("solid", ""), rungs[:0])
        free = tops[~(cells.among(tops - (0, 1), solid) | cells.among(tops, solid))]
        for column, row, across, _ in cells.runs(free).tolist():
            add_ladder_top(level, left + column * width, left + (column + across) * width, top - row * height)


def add_ladder_top(level: Level, left: float, right: float, height: float) -> None:
    """One can stand on it, and climb through it either way."""
    level.add_polyline([(right, height), (left, height)], name="ladder top", one_way=True)


def laid_out(shapes: list[Shape], grid: Grid, found: Indices, join: bool = True) -> list[list[Shape]]:
    """The shapes of each cell. Rectangles that reach from one side of their cell to the other are joined."""
    low, high = bounds_of(shapes)
    size, origin = np.array([grid.width, grid.height]), np.array([grid.left, grid.top])
    if join and len(shapes) == 1 and shapes[0].upright_box() and (low[0], high[0]) == (0.0, grid.width):
        merge = cells.blocks if (low[1], high[1]) == (0.0, grid.height) else cells.runs
        spans = merge(cells.distinct(found))
        check_triangle_count(8 * len(spans))
        starts, sizes = origin + spans[:, :2] * size + low, (spans[:, 2:] - 1) * size + high - low
        return [[Shape("box", rectangle(*start, *sides))] for start, sides in zip(starts, sizes, strict=True)]
    check_triangle_count(2 * len(found) * sum(len(shape.points) for shape in shapes))
    return [[replace(shape, points=shape.points + start) for shape in shapes] for start in origin + found * size]
