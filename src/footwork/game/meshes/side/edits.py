"""What a planar level's edits change in a rectangle, at a cost that doesn't grow with the map."""

from footwork.formats.maps import areas
from footwork.game.meshes.side.culling import Area, padded
from footwork.geometry.shapes.mesh import PLANAR_DEPTH
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Part

BEYOND = 2.0  # metres past an area at which a layer of tiles is cut, so that the cut shades nothing in it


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
    runs = areas.runs_in(grid, areas.Area(*area))
    if only_added:
        runs = areas.without(runs, grid.runs)
    window = TileGrid(runs, grid.origin, grid.width, grid.height, grid.name, grid.one_way)
    window.piece, window.color, window.surface = grid.piece, grid.color, grid.surface
    window.build()
    return window.built
