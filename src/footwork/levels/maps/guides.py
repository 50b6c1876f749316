"""The guides to the maps. A point is a place on the map, in tiles, with Y negated."""

from footwork.levels.guide import Guide, Waypoint, waypoints
from footwork.levels.maps.files import signs_in

_CLIMB_TOUR = waypoints(
    ("walk", (8, -38, 0), (17, -38, 0)),
    ("climb", (17, -32.7, 0)),
    ("walk", (27.5, -33, 0)),
    ("climb", (31, -34.5, 0), (35.5, -34.5, 0), (38, -32.5, 0)),
    ("leap", (40.5, -33, 0)),
    ("walk", (46.5, -33, 0)),
    ("leap", (50, -32.5, 0)),
    ("climb", (52, -32, 0)),
    ("leap", (56, -31.5, 0)),
    ("climb", (58, -31, 0)),
    ("leap", (62, -30.5, 0)),
    ("climb", (64, -30, 0)),
    ("leap", (68, -31, 0)),
    ("walk", (82.5, -31, 0)),
    ("climb", (82.5, -26, 0)),
    ("leap", (78.5, -26, 0)),
    ("climb", (78.5, -22, 0)),
    ("leap", (82.5, -22, 0)),
    ("climb", (82.5, -18, 0)),
    ("leap", (78.5, -18, 0)),
    ("climb", (76.5, -13.5, 0)),
    ("leap", (73, -13, 0)),
    ("walk", (65.5, -13, 0)),
    ("climb", (60.5, -13, 0)),
    ("walk", (60.5, -17, 0)),
    ("climb", (59.5, -18.5, 0), (53, -18.5, 0), (51, -16.7, 0)),
    ("walk", (42.5, -17, 0)),
    ("leap", (39, -16.5, 0)),
    ("climb", (37, -15, 0)),
    ("leap", (33, -15, 0)),
    ("climb", (31.5, -13.5, 0)),
    ("leap", (27.5, -13.5, 0)),
    ("climb", (26, -11.5, 0)),
    ("leap", (22, -12, 0)),
    ("walk", (10, -12, 0), (7, -38, 0)),
)
CLIMB = Guide(signs=signs_in("climb"), tour=_CLIMB_TOUR)

_PLANETS_TOUR = waypoints(
    ("walk", (16, -66, 0), (21.2, -69, 0)),
    ("hop", (26.3, -66, 0)),
    ("walk", (32.3, -67.1, 0)),
    ("hop", (36.1, -71.7, 0)),
    ("walk", (37.5, -71, 0), (35, -74.5, 0), (38, -77, 0), (59, -77, 0), (62, -74, 0)),
    ("blast", (75, -74, 0)),
    ("walk", (81.7, -69.3, 0)),
    ("hop", (83.6, -63.6, 0)),
    ("walk", (82.1, -61.8, 0), (79.1, -47.8, 0), (81.5, -44.8, 0)),
    ("blast", (81.5, -31.8, 0)),
    ("walk", (89.5, -23.8, 0), (81.5, -15.8, 0), (73.8, -21.7, 0)),
    ("hop", (67.9, -20.1, 0)),
    ("walk", (65.5, -17, 0), (63, -19.9, 0)),
    ("hop", (57.2, -21, 0)),
    ("walk", (54.2, -18.5, 0), (45, -18.5, 0), (42, -21.5, 0)),
    ("hop_and_blast", (22, -21.5, 0)),
    ("walk", (16, -15.5, 0), (10, -21.5, 0), (16, -27.5, 0)),
    ("hop", (16, -66, 0)),
)
PLANETS = Guide(signs=signs_in("planets"), tour=_PLANETS_TOUR)

_CAVES_TOUR = (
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
CAVES = Guide(signs=signs_in("caves"), tour=_CAVES_TOUR, underground=True)
