"""Slips a character round a corner that its motion only clips."""

from typing import Final

from footwork.geometry.closest import to_triangle
from footwork.geometry.sweep import SLOP
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit, zero
from footwork.motor.footing import TOUCH, UPRIGHT
from footwork.motor.motor import Motor
from footwork.motor.probe import Contact

SQUARELY: Final = 0.999  # a cosine
MARGIN: Final = 10.0 * SLOP


def slip_round(motor: Motor, contact: Contact, motion: Vec) -> bool:
    """A rising head goes to one side, and level flight goes over a ledge. With no ground, any side will do."""
    state, up = motor.state, motor.state.up
    rise, ledge = dot(motion, up), False
    if motor.hovering:
        ahead = unit(motion)
    elif dot(contact.normal, up) < -UPRIGHT:
        ahead = up if rise > 0.0 else zero()
    else:
        ledge = abs(rise) < 1e-9 or (motor.catches_ledges and rise < 0.0)
        ahead = unit(flatten(scale(contact.normal, -1.0), up)) if ledge else zero()
    on_face = abs(dot(contact.normal, motor.probe.in_plane(contact.triangle.normal))) > 0.999999
    if is_zero(ahead) or (on_face and dot(contact.normal, ahead) > -SQUARELY):
        return False
    clearance = _from_corner(motor, ahead)
    side = unit(clearance)
    clip = motor.probe.extent(side) - length(clearance)
    if is_zero(side) or clip > motor.corner + MARGIN or (ledge and dot(side, up) < SQUARELY):
        return False
    if not motor.detour(scale(side, max(clip, 0.0) + MARGIN), ahead):
        return False
    if ledge:
        state.position = add_scaled(state.position, ahead, onto_edge(motor, contact) if rise < -1e-9 else 0.0)
    return True


def onto_edge(motor: Motor, contact: Contact) -> float:
    """How far a foot must go toward an edge for that to bear it."""
    probe, state = motor.probe, motor.state
    distance = length(flatten(sub(contact.point, probe.foot(state.position)), state.up))
    return max(distance - probe.brim - 0.7 * probe.rounding * probe.slope_sine, 0.0) + TOUCH


def _from_corner(motor: Motor, ahead: Vec) -> Vec:
    """From the nearest of what is in the way, straight across to the line that the body's middle travels along."""
    probe = motor.probe
    front = add(motor.center(), scale(ahead, probe.extent(ahead)))
    nearest, least = zero(), 1e300
    for contact in probe.contacts(motor.state.position, TOUCH):
        if dot(contact.normal, ahead) < -UPRIGHT:
            across = flatten(sub(front, to_triangle(front, zero(), contact.triangle)[1]), ahead)
            across = (across[0], across[1], 0.0) if probe.planar else across
            if length(across) < least:
                nearest, least = across, length(across)
    return nearest if least > TOUCH else zero()
