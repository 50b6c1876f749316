"""All that the motor remembers from one tick to the next."""

from dataclasses import dataclass
from typing import Final, final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, dot, length
from footwork.state.fields import sequence
from footwork.state.schema import Schema
from footwork.world.gravity import MAX_NESTED
from footwork.world.layout.spec import MAX_ID
from footwork.world.world import OF_MOVER, World


@final
@dataclass
class MotorState:
    position: Vec = (0.0, 0.0, 0.0)  # the bottom of the body
    velocity: Vec = (0.0, 0.0, 0.0)  # the character's own, on top of `carry`
    carry: Vec = (0.0, 0.0, 0.0)  # the velocity of the ground; in the air, of the ground last stood on
    up: Vec = (0.0, 1.0, 0.0)  # against gravity
    lean: Vec = (0.0, 1.0, 0.0)  # along the capsule: the same, once the body has turned
    north: Vec = (0.0, 0.0, -1.0)  # where yaw 0 faces
    height: float = 0.0
    grounded: bool = False
    ground: int = STATIC  # the mover stood on
    ground_normal: Vec = (0.0, 0.0, 0.0)
    wall_normal: Vec = (0.0, 0.0, 0.0)  # of the last surface too steep to walk on that this tick hit
    fields: tuple[int, ...] = sequence(0, MAX_NESTED)  # of gravity
    surface: int = 0  # the piece stood on, or OF_MOVER, if that has a `Surface`
    rebound: float = 0.0  # the upward speed that a bouncy one is about to give
    passing: bool = False  # through solids, so that it may be inside one
    teleports: int = 0  # a count, so that whoever draws it knows not to glide


MOTOR_SCHEMA: Final = Schema("motor", MotorState)
FARTHEST: Final = 1e12
MAX_SPEED: Final = 1e6


def is_sound(state: MotorState, world: World) -> bool:
    """Whether the motor could have reached a state that came from outside. It is written so that a NaN fails."""
    return (
        length(state.position) < FARTHEST
        and length(state.velocity) < 2.0 * MAX_SPEED
        and length(state.carry) < FARTHEST
        and all(abs(length(each) - 1.0) < 1e-6 for each in [state.up, state.lean, state.north])
        and all(max(index, ~index) < len(world.layout.gravity.fields) for index in state.fields)
        and abs(dot(state.up, state.north)) < 1e-6
        and length(state.wall_normal) < 1.001
        and length(state.ground_normal) < 1.001
        and (not state.grounded or dot(state.ground_normal, state.up) > 0.01)
        and 0.0 <= state.rebound <= MAX_SPEED
        and OF_MOVER <= state.surface < MAX_ID
        and STATIC <= state.ground < MAX_ID
        and 0 <= state.teleports < 1 << 62
    )
