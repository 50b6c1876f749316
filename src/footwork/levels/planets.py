"""The guide to `maps/planets.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Stage
from footwork.levels.map_files import signs_in

GOAL = "last of the planets"

_TOUR = (
    Stage((16, -66, 0)),
    Stage((21.2, -69, 0)),
    Stage((26.3, -66, 0), "hop"),
    Stage((32.3, -67.1, 0)),
    Stage((36.1, -71.7, 0), "hop"),
    Stage((37.5, -71, 0)),
    Stage((35, -74.5, 0)),
    Stage((38, -77, 0)),
    Stage((59, -77, 0)),
    Stage((62, -74, 0)),
    Stage((75, -74, 0), "blast"),
    Stage((81.7, -69.3, 0)),
    Stage((83.6, -63.6, 0), "hop"),
    Stage((82.1, -61.8, 0)),
    Stage((79.1, -47.8, 0)),
    Stage((81.5, -44.8, 0)),
    Stage((81.5, -31.8, 0), "blast"),
    Stage((89.5, -23.8, 0)),
    Stage((81.5, -15.8, 0)),
    Stage((73.8, -21.7, 0)),
    Stage((67.9, -20.1, 0), "hop"),
    Stage((65.5, -17, 0)),
    Stage((63, -19.9, 0)),
    Stage((57.2, -21, 0), "hop"),
    Stage((54.2, -18.5, 0)),
    Stage((45, -18.5, 0)),
    Stage((42, -21.5, 0)),
    Stage((22, -21.5, 0), "hop_and_blast"),
    Stage((16, -15.5, 0)),
    Stage((10, -21.5, 0)),
    Stage((16, -27.5, 0)),
    Stage((16, -66, 0), "hop"),
)

GUIDE = Guide(signs=signs_in("planets"), tour=_TOUR)
