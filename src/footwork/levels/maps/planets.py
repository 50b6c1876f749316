"""The guide to `planets.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Waypoint
from footwork.levels.maps.files import signs_in

GOAL = "last of the planets"

_TOUR = (
    Waypoint((16, -66, 0)),
    Waypoint((21.2, -69, 0)),
    Waypoint((26.3, -66, 0), "hop"),
    Waypoint((32.3, -67.1, 0)),
    Waypoint((36.1, -71.7, 0), "hop"),
    Waypoint((37.5, -71, 0)),
    Waypoint((35, -74.5, 0)),
    Waypoint((38, -77, 0)),
    Waypoint((59, -77, 0)),
    Waypoint((62, -74, 0)),
    Waypoint((75, -74, 0), "blast"),
    Waypoint((81.7, -69.3, 0)),
    Waypoint((83.6, -63.6, 0), "hop"),
    Waypoint((82.1, -61.8, 0)),
    Waypoint((79.1, -47.8, 0)),
    Waypoint((81.5, -44.8, 0)),
    Waypoint((81.5, -31.8, 0), "blast"),
    Waypoint((89.5, -23.8, 0)),
    Waypoint((81.5, -15.8, 0)),
    Waypoint((73.8, -21.7, 0)),
    Waypoint((67.9, -20.1, 0), "hop"),
    Waypoint((65.5, -17, 0)),
    Waypoint((63, -19.9, 0)),
    Waypoint((57.2, -21, 0), "hop"),
    Waypoint((54.2, -18.5, 0)),
    Waypoint((45, -18.5, 0)),
    Waypoint((42, -21.5, 0)),
    Waypoint((22, -21.5, 0), "hop_and_blast"),
    Waypoint((16, -15.5, 0)),
    Waypoint((10, -21.5, 0)),
    Waypoint((16, -27.5, 0)),
    Waypoint((16, -66, 0), "hop"),
)

GUIDE = Guide(signs=signs_in("planets"), tour=_TOUR)
