"""The guide to `maps/climb.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Stage
from footwork.levels.map_files import signs_in

GOAL = "top of the climb"

_TOUR = (
    Stage((8, -38, 0)),
    Stage((17, -38, 0)),
    Stage((17, -32.7, 0), "climb"),
    Stage((27.5, -33, 0)),
    Stage((31, -34.5, 0), "climb"),
    Stage((35.5, -34.5, 0), "climb"),
    Stage((38, -32.5, 0), "climb"),
    Stage((40.5, -33, 0), "leap"),
    Stage((46.5, -33, 0)),
    Stage((50, -32.5, 0), "leap"),
    Stage((52, -32, 0), "climb"),
    Stage((56, -31.5, 0), "leap"),
    Stage((58, -31, 0), "climb"),
    Stage((62, -30.5, 0), "leap"),
    Stage((64, -30, 0), "climb"),
    Stage((68, -31, 0), "leap"),
    Stage((82.5, -31, 0)),
    Stage((82.5, -26, 0), "climb"),
    Stage((78.5, -26, 0), "leap"),
    Stage((78.5, -22, 0), "climb"),
    Stage((82.5, -22, 0), "leap"),
    Stage((82.5, -18, 0), "climb"),
    Stage((78.5, -18, 0), "leap"),
    Stage((76.5, -13.5, 0), "climb"),
    Stage((73, -13, 0), "leap"),
    Stage((65.5, -13, 0)),
    Stage((60.5, -13, 0), "climb"),
    Stage((60.5, -17, 0)),
    Stage((59.5, -18.5, 0), "climb"),
    Stage((53, -18.5, 0), "climb"),
    Stage((51, -16.7, 0), "climb"),
    Stage((42.5, -17, 0)),
    Stage((39, -16.5, 0), "leap"),
    Stage((37, -15, 0), "climb"),
    Stage((33, -15, 0), "leap"),
    Stage((31.5, -13.5, 0), "climb"),
    Stage((27.5, -13.5, 0), "leap"),
    Stage((26, -11.5, 0), "climb"),
    Stage((22, -12, 0), "leap"),
    Stage((10, -12, 0)),
    Stage((7, -38, 0)),
)

GUIDE = Guide(signs=signs_in("climb"), tour=_TOUR)
