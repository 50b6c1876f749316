"""The parkour course's guide: its signs, and the line that a bot takes."""

from footwork.geometry.vector import Vec
from footwork.levels.guide import Guide, Sign, Stretch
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


def _round(center: Vec, radius: float, angles: range) -> list[Stretch]:
    return [Stretch(on_circle(center, radius, angle)) for angle in angles]


# After a respawn the bot goes on from the nearest point.
# Points on a wall lie a little inside it, which keeps the bot leaning in.
_RUN = (
    Stretch(SPAWN),
    Stretch((0, HIGH, -15)),
    Stretch((0, HIGH, -28), "double_jump"),
    Stretch((0, HIGH, -45)),
    Stretch((0, HIGH, -51), "slide"),
    Stretch((0, HIGH, -57)),
    Stretch((0, HIGH, -69)),
    Stretch((0, LOW, -93), "slide"),
    Stretch((0, LOW, -113), "double_jump"),
    Stretch((3.5, LOW, -125)),
    Stretch((5.5, LOW, -130), "jump"),
    Stretch((5, LOW, -154)),
    Stretch((2.5, LOW, -163)),
    Stretch((3.5, LOW, -167)),
    Stretch((5.5, LOW, -172), "jump"),
    *_round(BOWL, BOWL_RADIUS, range(15, 181, 15)),
    Stretch((-33.5, LOW, -166)),
    Stretch((-33, LOW, -160)),
    Stretch(on_circle(DRUM, DRUM_RADIUS - 0.5, 0), "jump"),
    *_round(DRUM, DRUM_RADIUS, range(-15, -166, -15)),
    Stretch((-66, LOW, -159)),
    Stretch((-71.5, LOW, -169)),
    Stretch((-73.5, LOW, -174), "jump"),
    Stretch((-73, LOW, -196)),
    Stretch((-67, LOW, -203), "jump"),
    Stretch((-67.5, LOW, -227)),
    Stretch((LANE + 1, LOW, -238)),
    Stretch((LANE, LOW, -242.8)),
    Stretch((LANE, LOW + 3, -251), "jump"),
    Stretch((LANE, LOW + 3, -255)),
    Stretch((LANE, LAST, -260), "jump"),
    Stretch((LANE, LAST, -270)),
    Stretch(TARGETS[0], "hook"),
    Stretch((LANE, LAST, -326)),
    Stretch((LANE - 1, LAST, -332), "slide"),
    Stretch((LANE - 3, LAST, -337)),
    Stretch((LANE - 5.5, LAST, -342), "jump"),
    Stretch((LANE - 5, LAST, -360)),
    Stretch((LANE - 4, LAST, -362), "jump"),
    Stretch(TARGETS[1], "hook"),
    Stretch((LANE + 10, LAST, -402.8)),
    Stretch((LANE + 10, LAST + 1.5, -405), "jump"),
    Stretch((LANE + 10, SEA, -445)),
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
