"""The parkour course: towers in the sea, with a lesson on each move and then all in a chain. It starts along -Z.

For scale, with the parkour preset a jump crosses 7 m, and a double jump 12 m, or 17 m at its very best.
"""

from dataclasses import dataclass

from footwork.geometry.vector import Vec
from footwork.levels.guide import Guide, Sign
from footwork.levels.seaside import BED, GOLD, HOOK, JUMP, PAVING, SEA, SLATE, SLIDE, STONE, VAULT, WALL, add_island
from footwork.levels.shapes import add_bend, add_drum, add_slab
from footwork.world.level import Level

GOAL = "end of the course"
# The heights of the decks at the start, in the middle and at the end.
HIGH, LOW, LAST = 15.0, 3.0, 8.7
SPAWN = (0.0, HIGH, 6.0)
HALF = 5.0  # of a deck's width
LANE = -72.5  # the x of the last straight
BOWL, BOWL_RADIUS = (-15.0, LOW, -171.0), 20.0
DRUM, DRUM_RADIUS = (-49.0, LOW, -155.0), 14.0
TARGETS = [(LANE, LAST + 8.5, -311.0), (LANE + 10.0, LAST + 8.5, -396.0)]
RUN_UP = 9.0  # from where a checkpoint respawns to its gate

# As (x, z, radius, height).
ISLANDS = [(34, -20, 11, 7), (-38, -48, 14, 10), (42, -95, 15, 13), (-30, -108, 8, 4), (32, -190, 12, 8)]
ISLANDS += [(-98, -128, 13, 9), (-30, -238, 14, 12), (-112, -215, 12, 7), (-108, -292, 13, 14), (-34, -322, 11, 6)]
ISLANDS += [(-112, -385, 14, 9), (-24, -410, 13, 15)]


@dataclass(frozen=True)
class Gate:
    """An arch with a lesson on it, and a checkpoint in it. `way` is the sign of the z that one runs toward."""

    title: str
    advice: str
    at: Vec
    color: Vec
    way: float = -1.0

    @property
    def respawn(self) -> Vec:
        return (self.at[0], self.at[1], self.at[2] - self.way * RUN_UP)

    def signs(self) -> list[Sign]:
        x, y, z = self.at
        front, yaw = z - 0.32 * self.way, 0.0 if self.way < 0.0 else 180.0
        return [Sign(self.title, (x, y + 5.85, front), yaw, 1.25), Sign(self.advice, (x, y + 4.9, front), yaw, 0.75)]


START = Gate("Double jump", "Jump, then jump again in the air", (0, HIGH, -6), JUMP)
CHECKPOINTS = [
    Gate("Slide", "Run, then hold crouch", (0, HIGH, -37), SLIDE),
    Gate("Hill", "Slide down, then double jump", (0, HIGH, -66), SLIDE),
    Gate("Wall run", "Jump along the wall and hold forward", (0, LOW, -122), WALL),
    Gate("Inside curve", "Keep looking along the wall", (0, LOW, -165), WALL),
    Gate("Outside curve", "Turn with the wall", (-30, LOW, -163), WALL, way=1.0),
    Gate("Wall jump", "Jump off one wall and steer to the next", (-68, LOW, -163), WALL),
    Gate("Vault", "Hold jump at a ledge", (LANE, LOW, -237), VAULT),
    Gate("Hook", "Aim at the target and hold the hook", (LANE, LAST, -269), HOOK),
    Gate("All together", "Slide, wall run, jump, hook, vault", (LANE, LAST, -320), GOLD),
]
FINISH = Gate("Goal", "Dive off the end to go again", (LANE + 10, LAST + 1.5, -411), GOLD)


def build() -> Level:
    level = Level()
    level.add_spawn(SPAWN)
    level.add_hazard((-150, BED - 2, -470), (80, SEA, 60), name="sea")
    _add_heights(level)
    _add_walls(level)
    _add_ledges_and_hook(level)
    _add_chain(level)
    for gate in (START, *CHECKPOINTS, FINISH):
        _add_arch(level, gate)
    for gate in CHECKPOINTS:
        level.add_checkpoint(*_opening(gate), name=gate.title.lower(), at=gate.respawn)
    level.add_goal(*_opening(FINISH), name=GOAL)
    # Online there is no restart, so the way back to the start is part of the level.
    level.add_checkpoint((LANE + 5, LAST + 1.5, -421), (LANE + 15, LAST + 5.9, -420), name="start", at=SPAWN)
    for island in ISLANDS:
        add_island(level, *island)
    return level


def _add_heights(level: Level) -> None:
    """A gap, a low tunnel, and a hill whose speed carries over a far wider gap."""
    _add_deck(level, 0, HIGH, 12, -16, JUMP)
    _add_deck(level, 0, HIGH, -26, -70, SLIDE)
    _add_tunnel(level, 0, HIGH, -48)
    add_slab(level, [(HIGH, -70), (LOW, -90), (LOW - 0.5, -90), (HIGH - 0.5, -70)], (-HALF, HALF), SLIDE)
    add_slab(level, [(HIGH - 0.5, -70), (LOW - 0.5, -90), (BED, -90), (BED, -70)], (0.4 - HALF, HALF - 0.4), STONE)
    _add_deck(level, 0, LOW, -90, -94, JUMP)
    _add_deck(level, 0, LOW, -111, -130, WALL)


def _add_walls(level: Level) -> None:
    """Each starts beside a deck, so that a first try costs nothing."""
    _add_wall(level, (HALF, HALF + 1), LOW, -123, -158)
    _add_deck(level, 0, LOW, -154, -174, WALL)
    _add_wall(level, (HALF, HALF + 1), LOW, -166, BOWL[2])
    radii = (BOWL_RADIUS, BOWL_RADIUS + 1)
    for bottom, top, color in _courses(LOW):
        add_bend(level, (BOWL[0], bottom, BOWL[2]), radii, top - bottom, color)
        add_drum(level, (DRUM[0], bottom, DRUM[2]), (DRUM_RADIUS, DRUM_RADIUS), top - bottom, color, sides=48)
    add_drum(level, (DRUM[0], LOW + 6.5, DRUM[2]), (DRUM_RADIUS - 2, 0.05), 7, SLATE, sides=48)
    _add_deck(level, -30, LOW, -148, -175, WALL)
    _add_deck(level, -68, LOW, -150, -175, WALL)
    _add_wall(level, (-74, -73), LOW, -166, -204)
    _add_wall(level, (-67.5, -66.5), LOW, -195, -230)


def _add_ledges_and_hook(level: Level) -> None:
    """The third ledge is higher than a double jump."""
    _add_deck(level, LANE, LOW, -226, -244, VAULT)
    for below, top, near, far in [(LOW, LOW + 1.5, -244, -250), (LOW + 1.5, LOW + 3, -250, -258)]:
        _add_deck(level, LANE, top, near, far, VAULT)
        _add_ledge(level, LANE, below, top, near)
    _add_deck(level, LANE, LAST, -258, -277, HOOK)
    _add_ledge(level, LANE, LOW + 3, LAST, -258)
    for x, y, z in TARGETS:
        for side in (-1, 1):
            level.add_box((x + side * HALF, BED, z - 0.8), (x + side * (HALF + 0.5), y + 2.5, z - 0.3), color=SLATE)
        level.add_box((x - HALF, y - 2.5, z - 0.8), (x + HALF, y + 2.5, z - 0.3), color=HOOK)
        for half, front, color in [(1.9, 0.2, PAVING), (1.2, 0.1, HOOK), (0.5, 0.0, PAVING)]:
            level.add_box((x - half, y - half, z - 0.3), (x + half, y + half, z - front), color=color)


def _add_chain(level: Level) -> None:
    _add_deck(level, LANE, LAST, -304, -338, JUMP)
    _add_tunnel(level, LANE, LAST, -329)
    _add_wall(level, (LANE - HALF - 1, LANE - HALF), LAST, -339, -366)
    _add_deck(level, LANE + 10, LAST, -390, -404, VAULT)
    _add_deck(level, LANE + 10, LAST + 1.5, -404, -423, GOLD)
    _add_ledge(level, LANE + 10, LAST, LAST + 1.5, -404)


def _add_deck(level: Level, x: float, top: float, near: float, far: float, edge: Vec) -> None:
    """A paved tower, with a band of colour at each end."""
    for start, end, color in [(near, near - 0.8, edge), (near - 0.8, far + 0.8, PAVING), (far + 0.8, far, edge)]:
        level.add_box((x - HALF, top - 0.5, end), (x + HALF, top, start), color=color)
    level.add_box((x - HALF + 0.4, BED, far), (x + HALF - 0.4, top - 0.5, near), color=STONE)


def _add_ledge(level: Level, x: float, bottom: float, top: float, z: float) -> None:
    level.add_box((x - HALF, bottom, z), (x + HALF, top, z + 0.1), color=VAULT)


def _add_tunnel(level: Level, x: float, floor: float, near: float) -> None:
    level.add_box((x - HALF, floor + 1.2, near - 2), (x + HALF, floor + 5.5, near), color=SLIDE)
    for side in (-1, 1):
        level.add_box((x + side * HALF, BED, near - 2.5), (x + side * (HALF + 2), floor + 6, near + 0.5), color=STONE)


def _courses(floor: float) -> list[tuple[float, float, Vec]]:
    """The bands of a wall, from the bottom. The coloured one is where to run."""
    return [(BED, floor, STONE), (floor, floor + 4.5, WALL), (floor + 4.5, floor + 6.5, PAVING)]


def _add_wall(level: Level, across: tuple[float, float], floor: float, near: float, far: float) -> None:
    for bottom, top, color in _courses(floor):
        level.add_box((across[0], bottom, far), (across[1], top, near), color=color)


def _add_arch(level: Level, gate: Gate) -> None:
    x, y, z = gate.at
    for side in (-1, 1):
        level.add_box((x + side * HALF, BED, z - 0.3), (x + side * (HALF + 0.6), y + 6.6, z + 0.3), color=gate.color)
    level.add_box((x - HALF, y + 4.4, z - 0.3), (x + HALF, y + 6.6, z + 0.3), color=gate.color)


def _opening(gate: Gate) -> tuple[Vec, Vec]:
    x, y, z = gate.at
    return (x - HALF, y, z - 0.2), (x + HALF, y + 4.4, z + 0.2)


GUIDE = Guide(
    signs=(
        *[sign for gate in (START, *CHECKPOINTS, FINISH) for sign in gate.signs()],
        Sign("Slide", (0, HIGH + 2.2, -47.98), height=1.2),
        Sign("Slide", (LANE, LAST + 2.2, -328.98), height=1.2),
        Sign("Jump, and keep holding", (LANE, LAST - 0.7, -257.88)),
    ),
    first_person=True,
    sea=SEA,
)
