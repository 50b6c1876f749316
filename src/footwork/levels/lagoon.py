"""The lagoon: a course along -Z for the preset `adventure`, with a ledge, a pool, a net and a glide."""

from footwork.entities import Push, Water
from footwork.levels.guide import Guide, Sign
from footwork.levels.seaside import BED, GOLD, GRASS, HOOK, JUMP, PAVING, SEA, SLATE, STONE, VAULT, WALL, add_island
from footwork.levels.shapes import add_drum
from footwork.world.level import Level

GOAL = "far side of the lagoon"
HALF = 5.0  # of the course's width
LOW, MIDDLE, HIGH, TOWER, LAST = 3.0, 4.1, 6.8, 14.0, 7.0  # the heights of the decks
ISLANDS = [(-26, -18, 9, 4), (24, -44, 11, 6), (-28, -80, 12, 8), (26, -112, 9, 5), (-22, -140, 8, 4)]


def build() -> Level:
    level = Level()
    level.add_spawn((0, LOW, 2))
    level.add_hazard((-140, BED - 2, -260), (140, SEA, 100), name="sea")
    for top, near, far in [(LOW, 8, -14), (LOW, -19, -28), (MIDDLE, -28, -35), (HIGH, -41, -52), (HIGH, -76, -84)]:
        _add_deck(level, top, near, far)
    level.add_box((-HALF, LOW, -14), (HALF, LOW + 0.01, -13), color=JUMP)
    level.add_box((-HALF, LOW, -28.01), (HALF, MIDDLE + 0.01, -27.7), color=VAULT)
    _add_ledge(level)
    _add_pool(level)
    _add_deck(level, TOWER, -84, -92)
    level.add_climbable((-2, HIGH, -84), (2, TOWER, -83.8))
    add_drum(level, (0, BED, -108), (5, 3.5), 4, SLATE)
    level.add_entity(Push(velocity=(0, 7, 0)), box=((-4, 1, -112), (4, 22, -104)), name="updraught")
    add_drum(level, (0, BED, -140), (11, 9), LAST - 0.5 - BED, STONE)
    add_drum(level, (0, LAST - 0.5, -140), (9.4, 9.2), 0.5, GRASS)
    add_drum(level, (0, LAST, -143), (2.2, 2.0), 0.2, GOLD)
    level.add_goal((-1.5, LAST, -144.5), (1.5, LAST + 3, -141.5), name=GOAL)
    for height, z, _, title, _ in LESSONS[1:]:
        level.add_checkpoint((-HALF, height, z - 0.3), (HALF, height + 4, z - 0.1), name=title, at=(0, height, z + 2))
    for height, z, color, _, _ in LESSONS:
        for x in (-HALF, HALF - 0.4):
            level.add_box((x, height, z - 0.4), (x + 0.4, height + 4, z), color=color)
        level.add_box((-HALF, height + 4, z - 0.4), (HALF, height + 5.7, z), color=color)
    for island in ISLANDS:
        add_island(level, *island)
    return level


def _add_deck(level: Level, top: float, near: float, far: float) -> None:
    level.add_box((-HALF, BED, far), (HALF, top - 0.4, near), color=STONE)
    level.add_box((-HALF, top - 0.4, far), (HALF, top, near), color=PAVING)


def _add_ledge(level: Level) -> None:
    """A pier leads to a ledge with a low roof, so one must shimmy aside to climb up."""
    level.add_box((-1, BED, -41), (1, MIDDLE, -35), color=PAVING)
    level.add_box((-HALF, HIGH - 0.3, -41), (HALF, HIGH + 0.01, -40.97), color=HOOK)
    level.add_box((-2, HIGH + 0.9, -43), (2, HIGH + 2.2, -41), color=SLATE)
    level.add_box((-2, HIGH, -43), (2, HIGH + 0.9, -42.5), color=SLATE)


def _add_pool(level: Level) -> None:
    level.add_box((-HALF, BED, -76), (HALF, 2, -52), color=PAVING)
    for x in (-HALF - 1, HALF):
        level.add_box((x, BED, -76), (x + 1, HIGH, -52), color=STONE)
    level.add_box((-HALF - 1, 4.6, -65), (HALF + 1, HIGH + 4, -64), color=WALL)
    level.add_entity(Water(), box=((-HALF, 2, -76), (HALF, HIGH - 0.4, -52)))


# The height and the place of an arch, its colour, and what its signs say.
LESSONS = [
    (LOW, -8.0, JUMP, "Sprint", "Hold sprint, and jump the gap"),
    (LOW, -24.0, VAULT, "Vault", "Jump at a low wall"),
    (MIDDLE, -34.0, HOOK, "Ledge", "Jump to hang, move aside, jump again"),
    (HIGH, -51.0, WALL, "Swim", "Crouch dives. Jump to get out"),
    (HIGH, -81.0, JUMP, "Net", "Hold climb, and go forward"),
    (TOWER, -91.0, GOLD, "Glide", "Keep jump held, and ride the wind"),
]
GUIDE = Guide(
    signs=tuple(
        Sign(text, (0.0, height + over, z + 0.02), height=size)
        for height, z, _, title, advice in LESSONS
        for text, over, size in [(title, 5.15, 0.9), (advice, 4.4, 0.6)]
    ),
    sea=SEA,
)
