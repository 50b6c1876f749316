"""The guide to `maps/planets.tmx`. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Stage
from footwork.levels.map_files import signs_in

GOAL = "last of the planets"

_TOUR = (Stage((16, -66, 0)),)

GUIDE = Guide(signs=signs_in("planets"), tour=_TOUR)
