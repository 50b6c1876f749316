"""All that the motor remembers from one tick to the next."""

from dataclasses import dataclass
from typing import final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec


@final
@dataclass
class MotorState:
    position: Vec = (0.0, 0.0, 0.0)  # the bottom of the capsule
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
