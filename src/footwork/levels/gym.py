"""The gym: a course round a pool and up a tower, with things to try on either side. The spawn looks along -Z."""

from footwork.geometry.trig import cosine, sine
from footwork.levels import gym_annex, gym_lanes
from footwork.levels.guide import Guide, Sign
from footwork.levels.shapes import add_drum, add_ramp, add_stairs
from footwork.world.level import Level
from footwork.world.motion import Motion

GOAL = "top of the gym"
SPAWN = (0.0, 0.0, 14.0)

FLOOR = (0.72, 0.74, 0.77)
STONE = (0.9, 0.87, 0.81)
SLATE = (0.36, 0.43, 0.54)
BLUE = (0.33, 0.58, 0.86)
TEAL = (0.27, 0.7, 0.65)
PINK = (0.88, 0.5, 0.68)
VIOLET = (0.6, 0.51, 0.84)
AMBER = (0.98, 0.7, 0.22)
GRASS = (0.53, 0.71, 0.44)
LEAVES = (0.29, 0.56, 0.4)
BARK = (0.47, 0.36, 0.29)

# Each with the x of its middle. The last is more than the basic preset can climb.
SLOPES = {20: 7.5, 30: 10.5, 40: 13.5, 55: 16.5}
BLOCKS = {0.3: -15.5, 0.7: -17.5, 1.1: -19.5}
TREES = [(-24, -27, 1.3), (-19, -29, 1.0), (-24, -17, 1.0), (-23, -8, 1.2), (-24, 12, 1.1), (-23, 19, 0.9)]
TREES += [(23, -28, 1.3), (24, -19, 1.0), (23, -10, 1.2), (24, 3, 0.9), (23, 17, 1.2), (9, -30, 1.1)]


def build() -> Level:
    level = Level()
    level.add_spawn(SPAWN)
    _add_yard(level)
    _add_terrace(level)
    _add_crossing(level)
    _add_tower(level)
    _add_practice(level)
    gym_annex.add_annex(level)
    gym_lanes.add_lanes(level)
    return level


def _add_yard(level: Level) -> None:
    level.add_box((-21, -1, -27), (21, 0, 22), name="floor", color=FLOOR)
    for side in (-1, 1):
        level.add_box((21 * side, -1, -27), (27 * side, 0, 22), color=GRASS)
        level.add_box((gym_annex.DOORWAY * side, -1, 22), (28 * side, 1.5, 23), color=STONE)
        level.add_box((27 * side, -1, -33), (28 * side, 1.5, 22), color=STONE)
    level.add_box((-27, -1, -33), (27, 0, -27), color=GRASS)
    level.add_box((-28, -1, -34), (28, 1.5, -33), color=STONE)
    for x, z, size in TREES:
        add_drum(level, (x, 0, z), (0.3 * size, 0.25 * size), 2.2 * size, BARK, sides=6)
        add_drum(level, (x, 2.2 * size, z), (2.0 * size, 0.7 * size), 2.2 * size, LEAVES, sides=7)
        add_drum(level, (x, 4.0 * size, z), (1.5 * size, 0.02), 3.0 * size, LEAVES, sides=7)


def _add_terrace(level: Level) -> None:
    """Stairs, a crouch tunnel and the first checkpoint."""
    add_stairs(level, (-10, 0, 1), (-6, 2, 6), 10, BLUE)
    for x in (-10.3, -6.0):
        level.add_box((x, 0, 6), (x + 0.3, 3.2, 6.3), color=SLATE)
    level.add_box((-10.3, 3.2, 6), (-5.7, 4.1, 6.3), color=SLATE)
    level.add_box((-12, 0, -12), (-4, 2, 1), name="terrace", color=STONE)
    level.add_box((-12, 2, -6), (-9, 4.4, -3), color=VIOLET)
    level.add_box((-7, 2, -6), (-4, 4.4, -3), color=VIOLET)
    level.add_box((-9, 3.1, -6), (-7, 4.4, -3), name="tunnel", color=VIOLET)
    level.add_checkpoint((-9.5, 2, -11), (-6.5, 4.5, -8), name="terrace")


def _add_crossing(level: Level) -> None:
    """Over the pool by a ferry and a turntable."""
    level.add_hazard((-4, 0, -26), (12, 0.2, -3), name="pool")
    level.add_box((-4, 0, -3), (12.5, 0.5, -2.5), color=SLATE)
    level.add_box((12, 0, -6), (12.5, 0.5, -3), color=SLATE)
    level.add_box((-4.5, 0, -26), (-4, 0.5, -12), color=SLATE)
    level.add_box((-4.5, 0, -26.5), (12.5, 0.5, -26), color=SLATE)
    level.add_box((12, 0, -26), (12.5, 0.5, -23), color=SLATE)
    level.add_box((-3.9, 1.6, -11), (-0.9, 2, -8), name="ferry", motion=Motion([(5, 0, 0)], speed=2.5, pause=1.2))
    add_drum(level, (7.3, 0, -9.5), (0.8, 0.5), 1.6, SLATE)
    add_drum(level, (7.3, 1.6, -9.5), (3, 3), 0.4, AMBER, sides=12, name="turntable", motion=Motion(spin=30))
    level.add_box((12, 0, -13), (18, 2, -6), name="far bank", color=STONE)
    level.add_checkpoint((13, 2, -11), (16, 4.5, -8), name="far bank")


def _add_tower(level: Level) -> None:
    """A ramp, a lift and a gap lead to it. One-way decks lead up to the goal, and a slide leads home."""
    level.add_box((12, 0, -19), (16, 2, -13), color=STONE)
    add_ramp(level, (12, 2, -19), (16, 4, -13), TEAL)
    level.add_box((12, 0, -23), (16, 4, -19), color=STONE)
    level.add_box((8.9, 3.6, -22.5), (11.9, 4, -19.5), name="lift", motion=Motion([(0, 3, 0)], speed=1.8, pause=1.2))
    level.add_box((5.8, 0, -22.5), (8.8, 6.6, -19.5), color=SLATE)
    level.add_box((5.8, 6.6, -22.5), (8.8, 7, -19.5), color=STONE)
    level.add_box((-4, 0, -25), (4, 6.6, -17), name="tower", color=BLUE)
    level.add_box((-4, 6.6, -25), (4, 7, -17), color=STONE)
    level.add_checkpoint((2, 7, -22.5), (4, 9.5, -19.5), name="tower")
    for deck in (8, 9, 10):
        level.add_box((-1.5, deck - 0.12, -22.5), (1.5, deck, -19.5), name=f"deck {deck - 7}", one_way=True)
    for x in (-1.7, 1.5):
        for z in (-22.7, -19.5):
            level.add_box((x, 7, z), (x + 0.2, 13, z + 0.2), color=SLATE)
    level.add_box((-1.7, 13, -22.7), (1.7, 14, -19.3), color=SLATE)
    level.add_goal((-1, 11.1, -22), (1, 13, -20), name=GOAL)
    slide = [(x, y, z) for z in (-23, -19) for x, y in [(-10.5, 0), (-4, 0), (-4, 7)]]
    level.add_mesh(slide, [(0, 2, 1), (3, 4, 5), (0, 3, 5), (0, 5, 2)], name="slide", color=PINK)


def _add_practice(level: Level) -> None:
    """Slopes on the right; blocks to jump on and a long tunnel on the left."""
    level.add_box((6, 0, 0), (18, 2, 2), color=STONE)
    level.add_box((6, 2, 0), (18, 3.4, 0.3), color=SLATE)
    for degrees, x in SLOPES.items():
        run = 2.0 * cosine(degrees) / sine(degrees)
        add_ramp(level, (x - 1.4, 0, 2), (x + 1.4, 2, 2 + run), PINK if degrees > 45 else TEAL)
    for height, x in BLOCKS.items():
        level.add_box((x - 1, 0, 3), (x + 1, height, 5), color=BLUE)
    level.add_box((-20, 0, -12), (-19, 1.1, -2), color=VIOLET)
    level.add_box((-17, 0, -12), (-16, 1.1, -2), color=VIOLET)
    level.add_box((-20, 1.1, -12), (-16, 2, -2), name="long tunnel", color=VIOLET)


GUIDE = Guide(
    signs=(
        Sign("Start here", (-8, 3.65, 6.32), height=0.8),
        Sign("Crouch", (-8, 3.75, -2.98), height=0.9),
        Sign("Crouch", (-18, 1.55, -1.98)),
        Sign("footwork", (0, 5.0, -16.98), height=1.5),
        Sign("Goal", (0, 13.5, -19.28), height=0.95),
        Sign("Jump up through", (1.72, 10.4, -21), yaw=90, height=0.55),
        Sign("Keep out of the pool", (2, 0.26, -2.48), height=0.44),
        *[Sign(f"{at}°" if at < 45 else f"{at}° too steep", (x, 2.8, 0.32), height=0.6) for at, x in SLOPES.items()],
        *[Sign(f"{height} m", (x, height - 0.15, 5.02), height=0.28) for height, x in BLOCKS.items()],
        *gym_annex.SIGNS,
        *gym_lanes.SIGNS,
    ),
)
