"""What a character remembers, beside its motor's state and its moves'."""

from dataclasses import dataclass
from typing import Final, final

from footwork.geometry.vector import Vec
from footwork.state.fields import sequence
from footwork.state.schema import Schema

NO_MODE: Final = -1
DEAD: Final = -2  # only ever shown: the moves of the dead don't run
ADRIFT: Final = -2  # in place of a part: in the air, and holding on to nothing
NEVER: Final = -1
AS_LOOK: Final = 1000.0  # in place of a heading
MAX_TOUCHING: Final = 64
MAX_ITEMS: Final = 64
MAX_SCORE: Final = 1_000_000_000


@final
@dataclass
class BodyState:
    mode: int = NO_MODE  # an index into the profile's moves
    announced_mode: int = NO_MODE  # the last whose start was reported; a teleport parts the two
    held: int = 0
    home: Vec = (0.0, 0.0, 0.0)  # where a respawn leads
    at_goal: bool = False
    held_part: int = ADRIFT  # that it hung from in the last tick
    dead_ticks: int = 0  # until it respawns
    slot: int = 0
    shots: int = 0  # ever fired, which is all that other players are told of them
    shot_slot: int = 0  # of the last
    launched_at: int = NEVER  # the tick of a launch that it hasn't landed from
    launch_frees: bool = False  # from any move that holds it
    heading: float = AS_LOOK  # the yaw of a body that faces the way that it moves
    made: int = 0  # entities, whose ids follow from this
    teleported_at: int = NEVER  # the tick that it ended, or that came before
    # The entities that it touches, by id, and the tick from which it has.
    touching: tuple[int, ...] = sequence(0, MAX_TOUCHING)
    touching_since: tuple[int, ...] = sequence(0, MAX_TOUCHING)
    item_names: tuple[str, ...] = sequence("", MAX_ITEMS)
    item_counts: tuple[int, ...] = sequence(0, MAX_ITEMS)


@final
@dataclass
class Vitals:
    """Others change these all the time, so they travel beside the owner's hashed state, and correct nothing."""

    health: float = 0.0
    score: int = 0
    deaths: int = 0


BODY_SCHEMA: Final = Schema("body", BodyState)
VITALS_SCHEMA: Final = Schema("vitals", Vitals)


def mode_name(names: list[str], mode: int, grounded: bool) -> str:
    if mode == DEAD:
        return "dead"
    name = "walk" if mode == NO_MODE else names[mode]
    return "air" if name == "walk" and not grounded else name
