"""The guide to `maps/caves.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Stage
from footwork.levels.map_files import signs_in

GOAL = "end of the caves"

_TOUR = (
    Stage((10, -34, 0)),
    Stage((22.3, -34, 0)),
    Stage((31.3, -36, 0), "swing", (27.5, -26.5, 0)),
    Stage((41.3, -36, 0)),
    Stage((50.8, -38, 0), "swing", (46.6, -24.5, 0)),
    Stage((62, -38, 0)),
    Stage((71.5, -26.5, 0), "haul", (77.9, -16.5, 0)),
    Stage((73.5, -26.5, 0)),
    Stage((65.5, -16, 0), "haul", (63, -6.5, 0)),
    Stage((56, -16, 0)),
    Stage((34, -17, 0), "ride", (55, -9, 0)),
    Stage((28.7, -17, 0)),
    Stage((20.5, -19, 0), "swing", (21.5, -6.5, 0)),
    Stage((9, -19, 0)),
    Stage((6.5, -34, 0)),
)

GUIDE = Guide(signs=signs_in("caves"), tour=_TOUR, underground=True)
