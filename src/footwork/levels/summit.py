"""The summit: a few screens for the preset `precision`, each of which teaches one move. A tile is a metre."""

from footwork.entities import Pickup, Water
from footwork.levels.guide import Guide, lesson
from footwork.levels.shapes import cells_in
from footwork.world.level import Level

GOAL = "top of the summit"
# Left, bottom, right and top.
ROCK = [
    (-3, -4, 0, 12),
    (0, -4, 12, 0),
    (12, -4, 16, 3),
    (16, -4, 21, 0),
    (21, -4, 36, 3),
    (26, 5, 33, 6),  # a roof with a hole in it
    (26, 6, 28, 14),
    (34, 5, 36, 6),
    (36, -4, 46, 6),
    (41, 8, 43, 20),  # the chimney
    (46, -4, 54, 16),
    (54, -4, 65, 12),
    (65, -4, 72, 16),
    (72, -4, 78, 24),
    (78, -4, 81, 12),
    (81, -4, 93, 16),  # the sill of the opening
    (81, 17, 88, 30),
    (93, -4, 105, 10),
    (98, 13, 100, 30),  # to swim under
    (105, -4, 118, 16),
    (107, 21, 110, 22),
    (111, 21, 118, 22),
    (118, -4, 121, 30),
]
LAVA = [(16, 0, 21), (54, 12, 65), (78, 12, 81)]  # left, bottom and right
CHECKPOINTS = {"Corners": (23, 3), "Wall jump": (38, 6), "Dash": (49, 16), "Cling": (67, 16), "Drop": (74, 24)}
CHECKPOINTS |= {"Swim": (90, 16)}
COINS = [(18.5, 6), (44.5, 12), (59.5, 19.5), (84.5, 16.5), (99, 11.3), (108, 23)]


def build() -> Level:
    level = Level(planar=True)
    level.add_tiles(cells_in(ROCK), name="rock")
    level.add_spawn((4, 0))
    for left, bottom, right in LAVA:
        level.add_hazard((left, bottom), (right, bottom + 0.6), name="lava")
    for name, (x, y) in CHECKPOINTS.items():
        level.add_checkpoint((x, y), (x + 1, y + (7 if name == "Dash" else 2)), name=name)  # the chimney throws high
    for at in COINS:
        level.add_entity(Pickup(item="coin"), ball=(at, 0.3))
    for left, right, top in [(93, 98, 15.6), (98, 100, 13), (100, 105, 15.6)]:
        level.add_entity(Water(), box=((left, 10), (right, top)))
    level.add_climbable((110, 16), (111, 22))
    level.add_polyline([(110, 22), (111, 22)], one_way=True)
    level.add_goal((115, 22), (117, 25), name=GOAL)
    return level


GUIDE = Guide(
    signs=(
        *lesson((7, 5.5, 0), "Jump", "Hold it for the full height"),
        *lesson((31.5, 9.5, 0), "Corners", "Jump at the hole: you needn't be exact"),
        *lesson((36.5, 13, 0), "Wall jump", "Jump from one wall to the other"),
        *lesson((52, 21.5, 0), "Dash", "Jump, then dash in the air"),
        *lesson((67, 22.5, 0), "Cling", "Hold climb at a wall, and go up"),
        *lesson((75.5, 28.5, 0), "Openings", "Drop, and hold toward the far wall"),
        *lesson((93, 20, 0), "Swim", "Dive under, and jump to get out"),
        *lesson((114.5, 19, 0), "Ladder", "Up takes hold"),
    )
)
