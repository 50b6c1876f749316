"""Turns a character when gravity does.

Its `up`, by which it falls, walks and is steered, changes at once. Its capsule lies along `lean`, which follows when
there is room. So a character that can't turn in a narrow shaft still has a floor, and walks out lying down.
"""

from math import ceil
from typing import Final

from footwork.geometry.rotation import about, arc, rotate
from footwork.geometry.sweep import SLOP
from footwork.geometry.trig import arctangent
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, flatten, is_zero, length, sub, unit
from footwork.motor.motor import Motor
from footwork.motor.placing import push_out
from footwork.motor.state import MotorState
from footwork.world.gravity import winner

TURN_RATE: Final = 10.0  # per second
CLOSE_ENOUGH: Final = 0.05  # degrees
# The cosine of the most that one field can bend in a tick and still be followed like a curve in the ground.
GENTLE: Final = 0.85
# Radii that the end of the capsule moves between two looks for room: too few to get through a wall.
SWING: Final = 0.5


def obey_gravity(motor: Motor) -> bool:
    """Returns whether another field has taken over."""
    gravity, state, center = motor.probe.world.layout.gravity, motor.state, motor.center()
    before, state.fields = winner(state.fields), gravity.enter(center, state.fields)
    # Each is the point that the turn leaves in place, so a character at rest stays at rest.
    point = motor.probe.sole(state.position) if state.grounded else center
    _turn(motor, gravity.up(state.fields, point), winner(state.fields) == before)
    return winner(state.fields) != before


def _turn(motor: Motor, up: Vec, same_field: bool) -> None:
    """A zero `up` leaves it as it is."""
    state = motor.state
    wanted, upright, sole = state.lean, state.lean == state.up, state.position
    follows = same_field and dot(up, state.up) > GENTLE
    if not is_zero(up) and length(sub(up, state.up)) > 1e-9:
        if follows:
            bend = arc(state.up, up, state.north)
            wanted = up if upright else unit(rotate(bend, state.lean))
            _set_frame(motor, up, rotate(bend, state.north))
            if state.grounded:
                state.velocity = rotate(bend, state.velocity)
        else:
            north = seen(state, state.north)
            _set_frame(motor, up, rotate(arc(state.lean, up, north), north))
    if state.lean != state.up:
        _lean_toward(motor, _eased(wanted, state.up, state.north, motor.dt))
        if follows and upright and state.grounded:
            # It rolled on its round foot, which would cost a walk round a planet some of its speed.
            motor.slip = add(motor.slip, flatten(sub(sole, state.position), state.up))


def seen(state: MotorState, direction: Vec) -> Vec:
    """A direction of the character's frame, as its body and its view have it while they are still turning."""
    return direction if state.lean == state.up else rotate(arc(state.up, state.lean, state.north), direction)


def _set_frame(motor: Motor, up: Vec, north: Vec) -> None:
    state = motor.state
    state.up = up
    if not motor.probe.planar:
        state.north = unit(flatten(north, up))
    if state.grounded and not motor.probe.walkable(state.ground_normal):
        motor.leave_ground()


def _eased(lean: Vec, up: Vec, north: Vec, dt: float) -> Vec:
    axis, degrees = _between(lean, up, north)
    x = TURN_RATE * dt
    left = degrees / (
        1.0 + x * (1.0 + x * (0.5 + x / 6.0 + x * x / 24.0))
    )  # the exponential, which itself differs by platform
    return up if left < CLOSE_ENOUGH else unit(rotate(about(axis, degrees - left), lean))


def _between(start: Vec, end: Vec, north: Vec) -> tuple[Vec, float]:
    """The axis and degrees of the short way. Turning right over is a roll, so the heading is kept."""
    across = cross(start, end)
    degrees = arctangent(length(across), dot(start, end))
    return unit(across) if length(across) > 1e-7 or degrees < 90.0 else north, degrees


def _lean_toward(motor: Motor, lean: Vec) -> None:
    state, probe = motor.state, motor.probe
    start = state.lean
    if length(sub(lean, start)) * state.height < SWING * probe.radius:
        _lean(motor, lean)
        return
    axis, degrees = _between(start, lean, state.north)
    steps = min(ceil(degrees / 57.0 * state.height / (SWING * probe.radius)), 256)
    for step in range(1, steps + 1):
        if not _lean(motor, lean if step == steps else unit(rotate(about(axis, degrees * step / steps), start))):
            return


def _lean(motor: Motor, lean: Vec) -> bool:
    """About its middle in the air, and on the ground about the end that bears it. Returns whether there was room."""
    state, probe = motor.state, motor.probe
    position, before, pivot = state.position, state.lean, 0.5 * state.height
    if state.grounded:
        pivot = probe.radius if dot(before, state.up) >= 0.0 else state.height - probe.radius
    state.position, state.lean = add_scaled(position, sub(before, lean), pivot), lean
    if not probe.contacts(state.position, -2.0 * SLOP):
        return True
    if not push_out(motor, 1.2 * SWING * probe.radius):
        state.position, state.lean = position, before
        return False
    if state.grounded and motor.ground_within(probe.radius) is None:
        motor.leave_ground()
    return True
