"""The arena's guide: the trails that bots take between its junctions."""

from dataclasses import replace

from footwork.levels.arena import BEACON, DECK, RIM, ROOF, turned
from footwork.levels.guide import Guide, Trail, Waypoint
from footwork.levels.seaside import SEA

# The junctions of the first quarter, and those of its neighbours that its trails lead to.
YARD, LANE, CORNER = (0.0, 0.0, -11.0), (0.0, 0.0, -21.0), (13.5, 0.0, -13.5)
BASTION, TOP = (22.0, DECK, -22.0), (3.0, ROOF, -3.0)
WEST_CORNER, WEST_BASTION, SOUTH_YARD = turned(CORNER, -1), turned(BASTION, -1), turned(YARD, 2)


def _along_the_rampart(way: float) -> tuple[Waypoint, ...]:
    """`way` is 1 for eastward. Points on the wall lie a little inside it, which keeps the bot leaning in."""
    return (
        Waypoint((-23.5 * way, DECK, -25.5)),
        Waypoint((-20.0 * way, DECK, -26.8), "wall_run"),
        Waypoint((-15.5 * way, DECK, -RIM - 0.5), "wall_leap"),
        Waypoint((18.5 * way, DECK, -RIM), "wall_run"),
    )


def _trail(*points: tuple[float, float, float] | Waypoint) -> Trail:
    """A plain point is run to."""
    first, *rest = [point if isinstance(point, Waypoint) else Waypoint(point) for point in points]
    return Trail(first.to, tuple(rest))


_QUARTER = (
    _trail(YARD, (7.6, 0, -11), Waypoint((11, 0, -11), "jump"), CORNER),
    _trail(CORNER, (12.5, 0, -11), (11.2, 0, -11), Waypoint((8, 0, -11), "jump"), YARD),
    _trail(YARD, (-7, 0, -12.5), WEST_CORNER),
    _trail(WEST_CORNER, (-7, 0, -12.5), YARD),
    _trail(YARD, (0, 0, -7), Waypoint((0, 0, 5.6), "slide"), SOUTH_YARD),
    _trail(YARD, (0, 0, -14.5), Waypoint((0, 0, -18), "slide"), LANE),
    _trail(LANE, (0, 0, -18.2), Waypoint((0, 0, -15), "slide"), YARD),
    _trail(LANE, (10.5, 0, -19.5), CORNER),
    _trail(WEST_CORNER, (-10.5, 0, -19.5), LANE),
    _trail(
        CORNER, (10.5, 0, -19.5), (6, 0, -22), (6, 0, -25), (8.8, 0, -25), Waypoint((19, DECK, -25), "jump"), BASTION
    ),
    _trail(LANE, (-4, 0, -25.5), (-19.5, DECK, -25.5), WEST_BASTION),
    _trail(WEST_BASTION, (-21, DECK, -25.5), (-17, DECK, -25.5), Waypoint((-5, 0, -25.5), "slide"), LANE),
    _trail(WEST_BASTION, *_along_the_rampart(1.0), BASTION),
    _trail(BASTION, *_along_the_rampart(-1.0), WEST_BASTION),
    _trail(BASTION, Waypoint(BEACON, "hook"), TOP),
    _trail(TOP, (2, ROOF, -6), YARD),
)


def _turned_trail(trail: Trail, quarter: int) -> Trail:
    waypoints = [replace(each, to=turned(each.to, quarter)) for each in trail.waypoints]
    return Trail(turned(trail.start, quarter), tuple(waypoints))


_TRAILS = tuple(_turned_trail(trail, quarter) for quarter in range(4) for trail in _QUARTER)
GUIDE = Guide(trails=_TRAILS, first_person=True, sea=SEA)
