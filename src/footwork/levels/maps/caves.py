"""The guide to `caves.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Waypoint
from footwork.levels.maps.files import signs_in

GOAL = "end of the caves"

_TOUR = (
    Waypoint((10, -34, 0)),
    Waypoint((22.3, -34, 0)),
    Waypoint((31.3, -36, 0), "swing", (27.5, -26.5, 0)),
    Waypoint((41.3, -36, 0)),
    Waypoint((50.8, -38, 0), "swing", (46.6, -24.5, 0)),
    Waypoint((62, -38, 0)),
    Waypoint((71.5, -26.5, 0), "haul", (77.9, -16.5, 0)),
    Waypoint((73.5, -26.5, 0)),
    Waypoint((65.5, -16, 0), "haul", (63, -6.5, 0)),
    Waypoint((56, -16, 0)),
    Waypoint((34, -17, 0), "ride", (55, -9, 0)),
    Waypoint((28.7, -17, 0)),
    Waypoint((20.5, -19, 0), "swing", (21.5, -6.5, 0)),
    Waypoint((9, -19, 0)),
    Waypoint((6.5, -34, 0)),
)

GUIDE = Guide(signs=signs_in("caves"), tour=_TOUR, underground=True)
