"""The parkour course's guide: its signs, and the line that a bot takes."""

from footwork.geometry.vector import Vec
from footwork.levels.guide import Guide, Sign, Waypoint
from footwork.levels.parkour import (
    BOWL,
    BOWL_RADIUS,
    CHECKPOINTS,
    DRUM,
    DRUM_RADIUS,
    FINISH,
    HIGH,
    LANE,
    LAST,
    LOW,
    SPAWN,
    START,
    TARGETS,
)
from footwork.levels.seaside import SEA
from footwork.levels.shapes import on_circle


def _round(center: Vec, radius: float, angles: range) -> list[Waypoint]:
    return [Waypoint(on_circle(center, radius, angle)) for angle in angles]


# After a respawn the bot goes on from the nearest point.
# Points on a wall lie a little inside it, which keeps the bot leaning in.
_RUN = (
    Waypoint(SPAWN),
    Waypoint((0, HIGH, -15)),
    Waypoint((0, HIGH, -28), "double_jump"),
    Waypoint((0, HIGH, -45)),
    Waypoint((0, HIGH, -51), "slide"),
    Waypoint((0, HIGH, -57)),
    Waypoint((0, HIGH, -69)),
    Waypoint((0, LOW, -93), "slide"),
    Waypoint((0, LOW, -113), "double_jump"),
    Waypoint((3.5, LOW, -125)),
    Waypoint((5.5, LOW, -130), "jump"),
    Waypoint((5, LOW, -154)),
    Waypoint((2.5, LOW, -163)),
    Waypoint((3.5, LOW, -167)),
    Waypoint((5.5, LOW, -172), "jump"),
    *_round(BOWL, BOWL_RADIUS, range(15, 181, 15)),
    Waypoint((-33.5, LOW, -166)),
    Waypoint((-33, LOW, -160)),
    Waypoint(on_circle(DRUM, DRUM_RADIUS - 0.5, 0), "jump"),
    *_round(DRUM, DRUM_RADIUS, range(-15, -166, -15)),
    Waypoint((-66, LOW, -159)),
    Waypoint((-71.5, LOW, -169)),
    Waypoint((-73.5, LOW, -174), "jump"),
    Waypoint((-73, LOW, -196)),
    Waypoint((-67, LOW, -203), "jump"),
    Waypoint((-67.5, LOW, -227)),
    Waypoint((LANE + 1, LOW, -238)),
    Waypoint((LANE, LOW, -242.8)),
    Waypoint((LANE, LOW + 3, -251), "jump"),
    Waypoint((LANE, LOW + 3, -255)),
    Waypoint((LANE, LAST, -260), "jump"),
    Waypoint((LANE, LAST, -270)),
    Waypoint(TARGETS[0], "hook"),
    Waypoint((LANE, LAST, -326)),
    Waypoint((LANE - 1, LAST, -332), "slide"),
    Waypoint((LANE - 3, LAST, -337)),
    Waypoint((LANE - 5.5, LAST, -342), "jump"),
    Waypoint((LANE - 5, LAST, -360)),
    Waypoint((LANE - 4, LAST, -362), "jump"),
    Waypoint(TARGETS[1], "hook"),
    Waypoint((LANE + 10, LAST, -402.8)),
    Waypoint((LANE + 10, LAST + 1.5, -405), "jump"),
    Waypoint((LANE + 10, SEA, -445)),
)

GUIDE = Guide(
    signs=(
        *[sign for gate in (START, *CHECKPOINTS, FINISH) for sign in gate.signs()],
        Sign("Slide", (0, HIGH + 2.2, -47.98), height=1.2),
        Sign("Slide", (LANE, LAST + 2.2, -328.98), height=1.2),
        Sign("Jump, and keep holding", (LANE, LAST - 0.7, -257.88)),
    ),
    run=_RUN,
    first_person=True,
    sea=SEA,
)
