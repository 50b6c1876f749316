"""The annex behind the gym's spawn, with a bay for each built-in behaviour. A door keeps it apart from the course."""

from typing import NamedTuple

from footwork import entities
from footwork.geometry.vector import Vec
from footwork.levels.guide import Sign
from footwork.world.level import Level

HALF_WIDTH, FRONT, BACK, HEIGHT = 12.5, 23.0, 42.0, 5.8
DOORWAY = 1.5  # half its width
FLOOR, WALL, TRIM = (0.78, 0.76, 0.72), (0.9, 0.87, 0.81), (0.36, 0.43, 0.54)
RESPAWN = 5.0  # seconds


class Bay(NamedTuple):
    """A place against a wall. Its points are to the right, up and out, for someone who reads its signs."""

    x: float
    z: float
    yaw: int
    title: str
    advice: str

    def at(self, right: float, up: float, out: float) -> Vec:
        x, z = {180: (-right, -out), 90: (out, -right), -90: (-out, right)}[self.yaw]
        return (self.x + x, up, self.z + z)

    def box(self, low: Vec, high: Vec) -> tuple[Vec, Vec]:
        return self.at(*low), self.at(*high)


BAYS = (
    PUSH := Bay(HALF_WIDTH, 26.0, -90, "Push", "Step into the wind"),
    TELEPORT := Bay(HALF_WIDTH, 30.5, -90, "Teleport", "It leads to the key"),
    CRUMBLE := Bay(HALF_WIDTH, 35.0, -90, "Crumble", "Jump on, and keep going"),
    LAUNCH := Bay(10.0, BACK, 180, "Launch", "Step on the pad"),
    PICKUP := Bay(5.0, BACK, 180, "Pickup", "Take the coins"),
    DOOR := Bay(0.0, BACK, 180, "Door", "Use it, with the key"),
    PUSHABLE := Bay(-5.0, BACK, 180, "Pushable", "Push the crate onto the plate"),
    SWITCH := Bay(-10.0, BACK, 180, "Switch", "The plate holds the gate open"),
    BREAKABLE := Bay(-HALF_WIDTH, 35.0, 90, "Breakable", "Jump into it from below"),
    HURT := Bay(-HALF_WIDTH, 30.5, 90, "Hurt", "Lava hurts, and the box heals"),
    WATER := Bay(-HALF_WIDTH, 26.0, 90, "Water", "Wade in"),
)
SIGNS = (
    Sign("Coins, doors and crates: behind you", (3.2, 0.3, 8.0), height=0.5),
    Sign("Entities: use the door", (0.0, 3.5, FRONT - 1.02), 180, 0.7),
    *[Sign(bay.title, bay.at(0.0, 5.25, 0.02), bay.yaw, 0.8) for bay in BAYS],
    *[Sign(bay.advice, bay.at(0.0, 4.55, 0.02), bay.yaw, 0.48) for bay in BAYS],
)


def add_annex(level: Level) -> None:
    _add_walls(level)
    _add_ways_up(level)
    _add_doors(level)
    for right in (-1.2, 0.0, 1.2):
        _add_pickup(level, PICKUP.at(right, 0.9, 2.5))
    for right in (-1.0, 0.0, 1.0):
        block = BREAKABLE.box((right - 0.5, 2.3, 1.5), (right + 0.5, 3.3, 2.5))
        level.add_entity(entities.Breakable(bump=True, item="coin"), box=block, solid=True)
    level.add_entity(entities.Hurt(damage=15), box=HURT.box((-1.8, 0, 0), (0.6, 0.15, 3)), name="lava")
    level.add_entity(entities.Pickup(heal=50, respawn=RESPAWN), ball=(HURT.at(1.5, 0.8, 2.2), 0.4), name="health")
    level.add_entity(entities.Water(), box=WATER.box((-2, 0, 0), (2, 0.9, 3)), name="water")


def _add_walls(level: Level) -> None:
    level.add_box((-HALF_WIDTH, -1, FRONT), (HALF_WIDTH, 0, BACK), color=FLOOR)
    level.add_box((-DOORWAY, -1, FRONT - 1), (DOORWAY, 0, FRONT), color=FLOOR)
    level.add_box((-HALF_WIDTH - 1, -1, BACK), (HALF_WIDTH + 1, HEIGHT, BACK + 1), color=WALL)
    level.add_box((-DOORWAY - 0.5, 3, FRONT - 1), (DOORWAY + 0.5, 4, FRONT), color=TRIM)
    for side in (-1, 1):
        level.add_box((side * HALF_WIDTH, -1, FRONT), (side * (HALF_WIDTH + 1), HEIGHT, BACK), color=WALL)
        level.add_box((side * DOORWAY, 1.5, FRONT - 1), (side * (DOORWAY + 0.5), 3, FRONT), color=TRIM)
    doorway = ((-DOORWAY, 0, FRONT - 0.9), (DOORWAY, 3, FRONT - 0.6))
    level.add_entity(entities.Door(offset=(0, -3.05, 0)), box=doorway, solid=True, name="annex door")


def _add_ways_up(level: Level) -> None:
    level.add_entity(entities.Push(acceleration=(0, 40, 0)), box=PUSH.box((-1, 0, 0.5), (1, 2.5, 2.5)), name="wind")
    portal = TELEPORT.box((-0.8, 0, 0.6), (0.8, 2.4, 1.4))
    level.add_entity(entities.Teleport(to=DOOR.at(0.9, 3.0, 1.2)), box=portal, name="teleporter")
    _add_pickup(level, DOOR.at(-0.6, 3.5, 1.8), "key")
    for right, top in [(-1.5, 0.7), (0.0, 1.4), (1.5, 2.1)]:
        slab = CRUMBLE.box((right - 0.65, top - 0.3, 0.6), (right + 0.65, top, 2.2))
        level.add_entity(entities.Crumble(delay=0.8), box=slab, solid=True)
    level.add_entity(entities.Launch(velocity=(0, 14, 0)), box=LAUNCH.box((-0.8, 0, 1.7), (0.8, 0.15, 3.3)), name="pad")


def _add_doors(level: Level) -> None:
    doors = [(DOOR, entities.Door(offset=(0, -2.65, 0), key="key"), "locked door")]
    doors += [(SWITCH, entities.Door(offset=(0, -2.65, 0), opened_by="plate"), "gate")]
    for bay, door, name in doors:
        for side in (-1, 1):
            level.add_box(*bay.box((1.2 * side, 0, 0), (1.5 * side, 2.6, 2.4)), color=TRIM)
        level.add_box(*bay.box((-1.5, 2.6, 0), (1.5, 2.9, 2.4)), color=TRIM)
        level.add_entity(door, box=bay.box((-1.2, 0, 2.0), (1.2, 2.6, 2.3)), solid=True, name=name)
        _add_pickup(level, bay.at(0.0, 0.9, 1.0))
    way_out = SWITCH.box((-1.2, 0, 0), (-0.7, 2.2, 0.6))  # for whoever is shut in
    level.add_entity(entities.Teleport(to=SWITCH.at(0, 0, 6)), box=way_out, name="way out")
    plate = SWITCH.box((-3.0, 0, 3.4), (-1.6, 0.12, 4.8))
    level.add_entity(entities.Switch(), box=plate, name="plate")
    level.add_entity(entities.Pushable(), box=PUSHABLE.box((-0.5, 0, 3.6), (0.5, 1, 4.6)), solid=True, name="crate")


def _add_pickup(level: Level, at: Vec, item: str = "coin") -> None:
    level.add_entity(entities.Pickup(item=item, respawn=RESPAWN), ball=(at, 0.35), name=item)
