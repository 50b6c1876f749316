"""The dungeon: six rooms seen from above, for the preset `topdown`. A tile is a metre."""

from footwork.entities import Door, Pickup, Push, Switch
from footwork.levels.guide import Guide, lesson
from footwork.levels.shapes import cells_in
from footwork.world.level import Level

GOAL = "heart of the dungeon"
WALLS = (0.42, 0.4, 0.56)
# Left, bottom, right and top.
ROOMS = [(2, 2, 13, 11), (15, 2, 28, 11), (34, 2, 46, 11), (30, 14, 46, 24), (15, 14, 28, 24), (2, 14, 13, 24)]
PASSAGES = [(13, 6, 15, 7), (28, 5, 34, 8), (43, 11, 45, 14), (28, 18, 30, 20), (13, 18, 15, 20)]
PILLARS = [(x, y, x + 1, y + 1) for x in (18, 21, 24) for y in (4, 7)]
LAVA = [(37, 2, 39, 8), (41, 5, 43, 11)]
CHECKPOINTS = {"Wind": (26, 6), "Lava": (35, 6), "Plate": (43.5, 15), "Key": (26, 18.5)}
COINS = [(5, 4), (10, 4), (20, 6), (23, 6), (40, 3.5), (40, 9.5), (32, 22.5), (26, 22.5)]


def build() -> Level:
    level = Level(planar=True)
    level.add_tiles(cells_in([(0, 0, 48, 26)]) - cells_in(ROOMS + PASSAGES) | cells_in(PILLARS), color=WALLS)
    level.add_spawn((5, 6))
    level.add_entity(Push(velocity=(-8, 0, 0)), box=((30, 5), (32, 8)))
    for left, bottom, right, top in LAVA:
        level.add_hazard((left, bottom), (right, top), name="lava")
    level.add_entity(Switch(hold=1.4), box=((42, 18.4), (43.2, 19.6)), name="plate")
    level.add_entity(Door(opened_by="plate", offset=(0, 2, 0), speed=8), box=((28.5, 18), (29.5, 20)), solid=True)
    level.add_entity(Pickup(item="key"), ball=((17, 22), 0.35))
    level.add_entity(Door(key="key", offset=(0, 2, 0)), box=((14, 18), (15, 20)), solid=True)
    for name, (x, y) in CHECKPOINTS.items():
        level.add_checkpoint((x, y), (x + 1, y + 1), name=name)
    for at in COINS:
        level.add_entity(Pickup(item="coin"), ball=(at, 0.3))
    level.add_goal((4, 18), (6, 20), name=GOAL)
    return level


GUIDE = Guide(
    signs=(
        *lesson((7.5, 9.8, 0), "From above", "Every way is as fast"),
        *lesson((20.5, 10.2, 0), "Corners", "Clip one, and you slip round it"),
        *lesson((31, 10.2, 0), "Dash", "The wind is too strong to walk"),
        *lesson((38, 12.8, 0), "Lava", "Go round"),
        *lesson((38, 22.5, 0), "The plate opens the door", "Dash there before it shuts"),
        *lesson((21.5, 22.5, 0), "Locked", "Take the key, and use the door"),
    ),
    overhead=True,
)
