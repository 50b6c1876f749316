"""A character's own motion for one tick, on the ground or in the air."""

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add_scaled, clamp, dot, flatten, is_zero, length, scale, zero
from footwork.motor.flying import fly, hover
from footwork.motor.footing import TOUCH
from footwork.motor.motor import Motor
from footwork.motor.openings import enter_floor
from footwork.motor.walking import walk


def travel(motor: Motor) -> None:
    """By the velocity averaged over the tick, which makes an arc exact at any rate."""
    state = motor.state
    state.wall_normal = zero()
    motion = add_scaled(motor.slip, add_scaled(state.velocity, motor.gained, -0.5), motor.dt)
    if state.grounded:
        motion, state.velocity = flatten(motion, state.up), flatten(state.velocity, state.up)
    elif not motor.rode:
        motion = add_scaled(motion, state.carry, motor.dt)
    if not is_zero(motor.pushed):
        motion = _after_push(motor, motion)
    elif state.grounded and is_zero(motion) and state.ground == STATIC and not motor.probe.drops:
        return
    shift(motor, enter_floor(motor, motion) if motor.probe.drops and not motor.hovering else motion)


def shift(motor: Motor, motion: Vec) -> None:
    """Move by `motion`, which is horizontal on the ground. A landing or a ledge hands the rest to the other way."""
    if motor.state.grounded:
        left = walk(motor, motion)
        if not is_zero(left):
            fly(motor, left)
    elif motor.hovering:
        hover(motor, motion)
    else:
        left = fly(motor, motion)
        if not is_zero(left):
            shift(motor, left)


def _after_push(motor: Motor, motion: Vec) -> Vec:
    """A character that was already going the way it was pushed has made that much of its own motion."""
    state, distance = motor.state, length(motor.pushed)
    if distance > 1e-12:
        direction = scale(motor.pushed, 1.0 / distance)
        motion = add_scaled(motion, direction, -clamp(dot(motion, direction), 0.0, distance))
    if not (state.grounded or motor.hovering) and dot(motor.pushed, state.up) > 0.0 and dot(motion, state.up) < 1e-9:
        ground = motor.ground_within(TOUCH)  # a platform has caught it from below
        if ground is not None:
            motor.stand_on(ground)
    return flatten(motion, state.up) if state.grounded else motion
