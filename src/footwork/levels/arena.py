"""The arena: a fort in the sea, with a keep in the middle and a bastion in each corner.

One quarter is described, the north side with the north-east corner, and it is turned to make the other three.
"""

from collections.abc import Callable
from functools import partial

from footwork.entities import Launch, Match, Pickup, Teleport
from footwork.geometry.vector import Vec
from footwork.levels.guide import Guide
from footwork.levels.seaside import BED, GOLD, GRASS, HOOK, PAVING, SEA, SLATE, SLIDE, STONE, VAULT, WALL, add_island
from footwork.levels.shapes import add_drum, add_prism
from footwork.world.level import Level

MOAT = "the sea round the arena"
# From the middle: to the keep's walls, the screens, the bastions and the outer wall.
KEEP, SCREEN, BASTION, RIM = 5.0, 16.0, 18.0, 28.0
# Heights.
GAP, DECK, ROOF, RAMPART = 1.2, 4.5, 6.0, 8.5
BEACON = (0.0, 12.5, 0.0)
# As (where, yaw).
ON_BASTION, IN_LANE = ((23.5, DECK, -23.5), 135.0), ((5.0, 0.0, -20.5), 90.0)
# With their quarters. In this order, the first player starts out of the next three's sight.
SPAWNS = [(ON_BASTION, 0), (IN_LANE, 2), (IN_LANE, 3), (ON_BASTION, 2)]
SPAWNS += [(IN_LANE, 0), (IN_LANE, 1), (ON_BASTION, 1), (ON_BASTION, 3)]
# The quarters are alike, so the roofs of their towers tell them apart.
TOWER_ROOFS = [(0.86, 0.33, 0.28), GOLD, (0.35, 0.68, 0.4), (0.3, 0.45, 0.8)]
TIMBER = (0.78, 0.56, 0.34)
# As (x, z, radius, height).
ISLANDS = [(-62, 48, 17, 17), (-20, 78, 14, 13), (70, 30, 16, 19), (44, -72, 15, 15), (-66, -44, 14, 20)]

AddBox = Callable[[Vec, Vec, Vec], None]


def turned(point: Vec, quarters: int) -> Vec:
    """Clockwise, seen from above."""
    x, y, z = point
    for _ in range(quarters % 4):
        x, z = -z, x
    return (x, y, z)


def build() -> Level:
    level = Level()
    level.add_hazard((-140, BED - 2, -140), (140, SEA, 140), name=MOAT)
    for (at, yaw), quarter in SPAWNS:
        level.add_spawn(turned(at, quarter), yaw=(yaw - 90.0 * quarter) % 360.0)
    _add_middle(level)
    for quarter in range(4):
        box = partial(_add_box, level, quarter)
        for add_piece in (_add_ground, _add_rampart, _add_bastion, _add_keep_side, _add_cover):
            add_piece(box)
        _add_ramp(level, quarter)
        _add_tower(level, quarter)
        _add_pickups(level, quarter)
    level.add_entity(Match(), name="match")
    for island in ISLANDS:
        add_island(level, *island)
    return level


def _add_box(level: Level, quarter: int, low: Vec, high: Vec, color: Vec) -> None:
    level.add_box(turned(low, quarter), turned(high, quarter), color=color)


def _add_pickups(level: Level, quarter: int) -> None:
    """Opposite quarters are alike."""
    weapon, ammo = [("rocket_launcher", "rockets"), ("grenade_launcher", "grenades")][quarter % 2]
    level.add_entity(Pickup(item=weapon, respawn=15), ball=(turned((0, 0.9, -11), quarter), 0.6))
    level.add_entity(Pickup(item=ammo, count=8, respawn=15), ball=(turned((13.5, 0.7, -13.5), quarter), 0.4))
    level.add_entity(Pickup(heal=50, respawn=20), ball=(turned((0, 0.7, -21), quarter), 0.45))
    # A pad throws up to the keep's roof, and a teleporter leads to the far bastion.
    pad = (turned((-5.5, 0, -14.8), quarter), turned((-3.7, 0.15, -13.4), quarter))
    level.add_entity(Launch(velocity=turned((1.4, 18, 7.5), quarter)), box=pad)
    if quarter % 2:
        gate = (turned((2, 0, -RIM), quarter), turned((4, 3, 0.6 - RIM), quarter))
        level.add_entity(Teleport(to=turned((25, DECK, -20), quarter + 2)), box=gate)


def _add_middle(level: Level) -> None:
    """The keep's floor and roof, and the beacon to hook up to it by."""
    level.add_box((-KEEP, BED, -KEEP), (KEEP, 0, KEEP), color=GOLD)
    level.add_box((-KEEP, ROOF - 0.5, -KEEP), (KEEP, ROOF, KEEP), color=PAVING)
    height = BEACON[1]
    add_drum(level, (0, ROOF, 0), (1.1, 0.6), height - 2.2 - ROOF, SLATE)
    add_drum(level, (0, height - 2.2, 0), (0.6, 1.9), 1.4, HOOK)
    add_drum(level, (0, height - 0.8, 0), (1.9, 1.9), 0.5, PAVING)
    add_drum(level, (0, height - 0.3, 0), (1.9, 0.02), 3.4, HOOK)


def _add_ground(box: AddBox) -> None:
    """Rings from the keep outward: paving, a lawn that paths cross, and the lane."""
    box((-KEEP, BED, -8), (8, 0, -KEEP), PAVING)
    for west, east, color in [(-8, -2, GRASS), (-2, 2, PAVING), (2, 8, GRASS), (8, SCREEN, PAVING)]:
        box((west, BED, -SCREEN), (east, 0, -8), color)
    box((-SCREEN, BED, -RIM), (RIM, 0, -SCREEN), PAVING)


def _add_rampart(box: AddBox) -> None:
    """Its coloured band runs from one bastion to the next."""
    for bottom, top, color in [(BED, DECK, STONE), (DECK, RAMPART - 0.6, WALL), (RAMPART - 0.6, RAMPART, PAVING)]:
        box((-RIM, bottom, -RIM - 1), (RIM + 1, top, -RIM), color)
    for x in range(-22, 23, 4):
        box((x - 1, RAMPART, -RIM - 1), (x + 1, RAMPART + 0.9, -RIM), PAVING)


def _add_bastion(box: AddBox) -> None:
    """With ledges to vault up by, and parapets to crouch behind."""
    box((BASTION, 0, -RIM), (RIM, DECK - 0.4, -BASTION), STONE)
    box((BASTION, DECK - 0.4, -RIM), (RIM, DECK, -BASTION), PAVING)
    for west, top in [(BASTION - 8, 1.5), (BASTION - 4, 3.0)]:
        box((west, 0, -RIM), (west + 4, top, -22.5), VAULT)
    box((BASTION, DECK, -22.5), (BASTION + 0.6, DECK + 1.1, -20.2), SLATE)
    box((20.2, DECK, -BASTION - 0.6), (22.5, DECK + 1.1, -BASTION), SLATE)


def _add_ramp(level: Level, quarter: int) -> None:
    side = [(-BASTION, 0.0), (-BASTION, DECK), (-6.0, 0.0)]
    add_prism(level, [[turned((x, y, z), quarter) for x, y in side] for z in (-RIM, -23.0)], SLIDE)


def _add_tower(level: Level, quarter: int) -> None:
    x, _, z = turned((RIM + 0.5, 0, -RIM - 0.5), quarter)
    add_drum(level, (x, BED, z), (3, 3), 12.5 - BED, STONE, sides=12)
    add_drum(level, (x, 12.5, z), (3.7, 0.02), 5.5, TOWER_ROOFS[quarter], sides=12)


def _add_keep_side(box: AddBox) -> None:
    """The way in is under the wall, and there is a window over it."""
    box((KEEP - 2, 0, -KEEP), (KEEP, ROOF - 0.5, 2 - KEEP), STONE)
    box((2 - KEEP, GAP, -KEEP + 0.2), (KEEP - 2, 3.4, -KEEP + 0.8), SLIDE)
    box((-KEEP, ROOF - 0.5, -KEEP - 1), (KEEP + 1, ROOF, -KEEP), HOOK)


def _add_cover(box: AddBox) -> None:
    """A screen to run along or slide under, a low wall to vault, and crates."""
    back = -SCREEN - 1
    for west, east, bottom, color in [(-8, -2, 0.0, WALL), (-2, 2, GAP, SLIDE), (2, 8, 0.0, WALL)]:
        box((west, bottom, back), (east, 3.6, -SCREEN), color)
    box((-8, 3.6, back), (8, 4.0, -SCREEN), PAVING)
    box((9, 0, -13), (10, GAP, -8), VAULT)
    box((-BASTION, 0, -21.5), (-BASTION + 1.5, 3.0, -20), TIMBER)
    box((-BASTION, 0, -20), (-BASTION + 1.5, 1.5, -18.5), TIMBER)
    box((-7.5, 0, -SCREEN), (-6, 1.5, -SCREEN + 1.5), TIMBER)


GUIDE = Guide(first_person=True, sea=SEA)
