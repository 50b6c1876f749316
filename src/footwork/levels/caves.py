"""The guide to `maps/caves.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Stage
from footwork.levels.map_files import signs_in

GOAL = "end of the caves"

_TOUR = (
    Stage((10, -34, 0)),
    Stage((22, -34, 0)),
    Stage((33, -35, 0), "swing", (27.5, -26.5, 0)),
    Stage((42, -35, 0)),
    Stage((54.5, -36.5, 0), "swing", (48.5, -24.4, 0)),
    Stage((65, -36.5, 0)),
    Stage((72, -26.5, 0), "haul", (78, -18, 0)),
    Stage((73.5, -26.5, 0)),
    Stage((65, -16, 0), "haul", (63, -6.5, 0)),
    Stage((56, -16, 0)),
    Stage((34, -17, 0), "ride", (55, -9, 0)),
    Stage((29, -17, 0)),
    Stage((19, -18, 0), "swing", (22, -6.5, 0)),
    Stage((9, -18, 0)),
    Stage((6.5, -34, 0)),
)

GUIDE = Guide(signs=signs_in("caves"), tour=_TOUR)
