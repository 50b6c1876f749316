"""What a bouncy surface does. It holds a character for the tick of its landing, so a jump can be made from it."""

from math import sqrt
from typing import Final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add_scaled, clamp, dot, flatten, sub
from footwork.motor.motor import Motor

LEAST_BOUNCE: Final = 1.0  # m/s
MOST_GAINED: Final = 100.0  # m/s, beyond which a bounce of over 1 adds nothing


def note_landing(motor: Motor, start: Vec) -> None:
    """The speed at the moment of contact follows from the energy, so a bounce is as high at any tick rate."""
    state, last = motor.state, motor.landing_speed
    gained = max(-dot(motor.gained, state.up), 0.0)
    first, speed = last - gained, last - 0.5 * gained
    if state.ground == STATIC:
        squared = first * first + 2.0 * gained / motor.dt * dot(sub(start, state.position), state.up)
        speed = clamp(sqrt(max(squared, 0.0)), first, last)
    rebound = min(motor.surface().bounce * speed, max(speed, MOST_GAINED))
    state.rebound = rebound if rebound >= LEAST_BOUNCE else 0.0


def bounce(motor: Motor, gravity: float) -> bool:
    """Once the moves have steered. Returns false if one of them has made a higher jump."""
    state = motor.state
    upward, state.rebound = state.rebound + dot(motor.gained, state.up), 0.0
    if dot(state.velocity, state.up) >= upward:
        return False
    motor.set_velocity(add_scaled(flatten(state.velocity, state.up), state.up, upward))
    if state.grounded:
        motor.fall(gravity)
    return True
