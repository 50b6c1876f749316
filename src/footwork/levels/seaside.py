"""The look that the parkour course and the arena share: their colours, their sea and its islands."""

from footwork.levels.shapes import add_drum
from footwork.world.level import Level

# The heights of the water, and of what stands in it.
SEA, BED = -1.0, -3.0

PAVING = (0.93, 0.9, 0.84)
STONE = (0.8, 0.72, 0.63)
SLATE = (0.27, 0.33, 0.45)
GRASS = (0.5, 0.72, 0.42)
LEAVES = (0.27, 0.55, 0.4)
# Each move has its colour, on what it is done to.
JUMP = (0.45, 0.75, 0.42)
SLIDE = (0.62, 0.5, 0.88)
WALL = (0.2, 0.7, 0.7)
VAULT = (0.35, 0.58, 0.92)
HOOK = (0.93, 0.42, 0.62)
GOLD = (0.98, 0.78, 0.25)


def add_island(level: Level, x: float, z: float, radius: float, height: float) -> None:
    """Too steep to land on below its lawn."""
    add_drum(level, (x, BED, z), (radius, 0.8 * radius), height - BED, STONE, sides=7)
    add_drum(level, (x, height, z), (0.84 * radius, 0.7 * radius), 0.9, GRASS, sides=7)
    for across, along, size in [(-0.3, 0.2, 1.0), (0.3, 0.1, 0.7), (0.0, -0.35, 0.85)]:
        foot = (x + across * radius, height + 0.9, z + along * radius)
        add_drum(level, foot, (0.22 * radius * size, 0.02), 0.7 * radius * size, LEAVES, sides=6)
