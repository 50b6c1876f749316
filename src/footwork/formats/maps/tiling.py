"""Adds a map's cells to a level, merged across its layers wherever their grids line up."""

from dataclasses import replace

import numpy as np

from footwork.formats.arrays import Indices, check_triangle_count
from footwork.formats.maps import cells
from footwork.formats.maps.plan import Grid
from footwork.formats.maps.shapes import Shape, bounds_of
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.shapes.tiles import Runs
from footwork.world.level import Level, add_runs
from footwork.world.surface import Surface

Tiling = dict[tuple[str, str, Surface | None], list[Indices]]  # whole cells of one grid, by role, name and surface


def collect(
    tilings: dict[Grid, Tiling], grid: Grid, found: Indices, role: str, name: str, surface: Surface | None
) -> None:
    (columns, left), (rows, top) = divmod(grid.left, grid.width), divmod(grid.top, grid.height)
    tiling = tilings.setdefault(replace(grid, left=left, top=top), {})
    key = (role, "" if role == "solid" else name, surface if role in ("solid", "oneway") else None)
    tiling.setdefault(key, []).append(found + (int(columns), int(rows)))


def add_tiling(level: Level, grid: Grid, tiling: Tiling, metres: float) -> None:
    width, height = grid.width * metres, grid.height * metres
    left, top = grid.left * metres, 0.0 - grid.top * metres
    merged = {key: cells.distinct(np.concatenate(parts)) for key, parts in tiling.items()}
    surfaced = [found for (role, _, surface), found in merged.items() if role == "solid" and surface is not None]
    for (role, name, surface), found in merged.items():
        if role == "solid" and surface is None and surfaced:
            # Ice is often painted over the ground.
            found = found[~cells.among(found, np.concatenate(surfaced))]
        if role in ("solid", "oneway"):
            options = {"size": (width, height), "origin": (left, top), "name": name, "surface": surface}
            if len(found):
                add_runs(level, _upward_runs(found), one_way=role == "oneway", **options)
            continue
        for column, row, across, down in cells.blocks(found).tolist():
            low = (left + column * width, top - (row + down) * height)
            getattr(level, f"add_{role}")(low, (left + (column + across) * width, top - row * height), name=name)
    ladders = [found for (role, _, _), found in merged.items() if role == "climbable"]
    if ladders:
        rungs = cells.distinct(np.concatenate(ladders))
        tops, solid = cells.open_to(rungs, -1), np.concatenate([merged.get(("solid", "", None), rungs[:0]), *surfaced])
        free = tops[~(cells.among(tops - (0, 1), solid) | cells.among(tops, solid))]
        for column, row, across, _ in cells.runs(free).tolist():
            add_ladder_top(level, left + column * width, left + (column + across) * width, top - row * height)


def _upward_runs(found: Indices) -> Runs:
    """A level's rows count upward."""
    runs = cells.runs(found)
    if len(runs) > MAX_TRIANGLES // 16:
        # Each level side comes with an upright one, and a side is two triangles.
        check_triangle_count(4 * sum(len(cells.runs(cells.open_to(found, way))) for way in (-1, 1)))
    ends = np.column_stack([runs[:, 0], runs[:, 0] + runs[:, 2]])
    return {-1 - row: ends[places].ravel().tolist() for row, places in cells.grouped(runs[:, 1])}


def add_ladder_top(level: Level, left: float, right: float, height: float) -> None:
    """One can stand on it, and climb through it either way."""
    level.add_polyline([(right, height), (left, height)], name="ladder top", one_way=True)


def joins(shapes: list[Shape], grid: Grid) -> bool:
    """Whether they are a rectangle that reaches from one side of its cell to the other."""
    box = shapes[0].upright_box() if len(shapes) == 1 else None
    return box is not None and (box[0][0], box[1][0]) == (0.0, grid.width)


def spans_of(shapes: list[Shape], grid: Grid, found: Indices, join: bool) -> Indices:
    """The column, row, width and height of each figure."""
    if not (join and joins(shapes, grid)):
        return np.column_stack([found, np.ones_like(found)])
    low, high = bounds_of(shapes)
    return (cells.blocks if (low[1], high[1]) == (0.0, grid.height) else cells.runs)(cells.distinct(found))


def laid_out(shapes: list[Shape], grid: Grid, found: Indices, join: bool = True) -> list[list[Shape]]:
    """The shapes of each cell, or of each block of cells that can be joined."""
    spans = spans_of(shapes, grid, found, join)
    check_triangle_count(2 * len(spans) * sum(len(shape.points) for shape in shapes))
    return grid.figures(shapes, spans)
