"""The guide to `climb.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Waypoint
from footwork.levels.maps.files import signs_in

GOAL = "top of the climb"

_TOUR = (
    Waypoint((8, -38, 0)),
    Waypoint((17, -38, 0)),
    Waypoint((17, -32.7, 0), "climb"),
    Waypoint((27.5, -33, 0)),
    Waypoint((31, -34.5, 0), "climb"),
    Waypoint((35.5, -34.5, 0), "climb"),
    Waypoint((38, -32.5, 0), "climb"),
    Waypoint((40.5, -33, 0), "leap"),
    Waypoint((46.5, -33, 0)),
    Waypoint((50, -32.5, 0), "leap"),
    Waypoint((52, -32, 0), "climb"),
    Waypoint((56, -31.5, 0), "leap"),
    Waypoint((58, -31, 0), "climb"),
    Waypoint((62, -30.5, 0), "leap"),
    Waypoint((64, -30, 0), "climb"),
    Waypoint((68, -31, 0), "leap"),
    Waypoint((82.5, -31, 0)),
    Waypoint((82.5, -26, 0), "climb"),
    Waypoint((78.5, -26, 0), "leap"),
    Waypoint((78.5, -22, 0), "climb"),
    Waypoint((82.5, -22, 0), "leap"),
    Waypoint((82.5, -18, 0), "climb"),
    Waypoint((78.5, -18, 0), "leap"),
    Waypoint((76.5, -13.5, 0), "climb"),
    Waypoint((73, -13, 0), "leap"),
    Waypoint((65.5, -13, 0)),
    Waypoint((60.5, -13, 0), "climb"),
    Waypoint((60.5, -17, 0)),
    Waypoint((59.5, -18.5, 0), "climb"),
    Waypoint((53, -18.5, 0), "climb"),
    Waypoint((51, -16.7, 0), "climb"),
    Waypoint((42.5, -17, 0)),
    Waypoint((39, -16.5, 0), "leap"),
    Waypoint((37, -15, 0), "climb"),
    Waypoint((33, -15, 0), "leap"),
    Waypoint((31.5, -13.5, 0), "climb"),
    Waypoint((27.5, -13.5, 0), "leap"),
    Waypoint((26, -11.5, 0), "climb"),
    Waypoint((22, -12, 0), "leap"),
    Waypoint((10, -12, 0)),
    Waypoint((7, -38, 0)),
)

GUIDE = Guide(signs=signs_in("climb"), tour=_TOUR)
