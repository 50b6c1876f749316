"""Puts a character at a point, or at the nearest place with room when that point has none."""

from typing import Final

from footwork.geometry.sweep import SLOP
from footwork.geometry.triangle import STATIC
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, flatten, is_zero, length, scale, sub, unit, zero
from footwork.motor.escape import Escape
from footwork.motor.footing import TOUCH
from footwork.motor.motor import Motor, surface_of
from footwork.motor.probe import Probe

MAX_PUSHES: Final = 24
# The search for room tries this many distances, each 1.4 times the last: out to about 55 radii.
SEARCH_RINGS: Final = 15
# Failing that, it goes as far again in even steps of half a radius.
CLOSE_RINGS: Final = 110


def teleport(motor: Motor, at: Vec, lift: float) -> None:
    """Start afresh, at rest and upright. `at` is that many metres above the bottom of the capsule."""
    state, layout = motor.state, motor.probe.world.layout
    state.fields = layout.gravity.enter(at, ())
    up = layout.gravity.up(state.fields, at)
    up = layout.up if is_zero(up) else up
    state.velocity = state.carry = state.wall_normal = zero()
    state.up, state.lean, state.north, state.rebound = up, up, north_for(up), 0.0
    place(motor, add_scaled(at, up, -lift))
    state.teleports += 1


def north_for(up: Vec) -> Vec:
    """Where yaw 0 faces: -Z, or +Y in a world where Z is up."""
    north = unit(flatten((0.0, 0.0, -1.0), up))
    north = north if abs(up[2]) < 0.999 else unit(flatten(north, up))  # once leaves little but rounding, near a pole
    return (0.0, up[2], 0.0) if is_zero(north) else north


def place(motor: Motor, at: Vec) -> None:
    """With no room anywhere near, the character stays at `at`, and can only move out of what it overlaps."""
    state, probe = motor.state, motor.probe
    state.position = (at[0], at[1], 0.0) if probe.planar else at
    start, state.passing = state.position, False
    # A spawn that a collider has covered mustn't lead out through the wall beside it.
    if not (_is_covered(probe, start) and _make_way(motor)) and (
        _buried(probe, start) or not push_out(motor, state.height) or _buried(probe, state.position)
    ):
        state.position = start
        _search(motor, None)
    _find_footing(motor)


def _is_covered(probe: Probe, position: Vec) -> bool:
    """By a mover."""
    if probe.world.solids.root is None:
        return False
    cut = any(contact.triangle.mover != STATIC for contact in probe.contacts(position, -2.0 * SLOP))
    return cut or bool(probe.world.filling(add_scaled(position, probe.state.lean, 0.5 * probe.state.height)))


def _find_footing(motor: Motor) -> None:
    state = motor.state
    if not state.grounded:
        state.velocity = add(state.velocity, state.carry)
    motor.leave_ground()
    velocity = state.velocity
    ground = motor.ground_within(TOUCH) if dot(velocity, state.up) <= SLOP else None
    if ground is not None:
        motor.stand_on(ground)
        state.velocity = flatten(velocity, state.up)
    state.carry = zero()  # a mover's last shift isn't saved, so it may play no part between ticks


def settle(motor: Motor) -> bool:
    """After something has appeared or gone: move a character that it overlaps, or that has lost its ground.

    Returns false if there is no room that it could get to.
    """
    state, probe = motor.state, motor.probe
    if state.passing:
        return True
    overlapped = bool(probe.contacts(state.position, -2.0 * SLOP)) or _buried(probe, state.position)
    if overlapped and not _make_way(motor):
        return False
    ground = probe.sweep(state.position, scale(state.up, -TOUCH)) if state.grounded else None
    # One who stands still on fixed ground never looks down again, so it wouldn't ride a mover that has taken its place.
    replaced = ground is not None and state.ground == STATIC and ground.triangle.mover != STATIC
    if overlapped or replaced or (state.grounded and (ground is None or surface_of(ground) != state.surface)):
        _find_footing(motor)
    return True


def _make_way(motor: Motor) -> bool:
    state, start = motor.state, motor.state.position
    escape = Escape(motor.probe, motor.center())
    pushed = push_out(motor, state.height) and not _buried(motor.probe, state.position)
    if pushed and escape.is_open(start, state.position):
        return True
    state.position = start
    return _search(motor, escape)


def _buried(probe: Probe, position: Vec) -> bool:
    return probe.world.fills(add_scaled(position, probe.state.lean, 0.5 * probe.state.height))


def push_out(motor: Motor, most: float) -> bool:
    """Deepest first: the shallower overlaps are mostly seams in the same surface, and would push sideways."""
    probe, walls, start, push = motor.probe, motor.walls, motor.state.position, zero()
    walls.clear()
    for _ in range(MAX_PUSHES):
        contacts = probe.contacts(add(start, push), -SLOP)
        if not contacts:
            motor.state.position = add(start, push)
            return True
        deepest = contacts[0]
        for contact in contacts:
            if contact.gap < deepest.gap:
                deepest = contact
        walls.add(deepest.normal, dot(deepest.normal, push) - deepest.gap)
        push = walls.nearest(zero())
        if not walls.solved or length(push) > most:
            break
    return False


def _search(motor: Motor, escape: Escape | None) -> bool:
    """Below comes last, since it is usually the underside of the world."""
    state, probe = motor.state, motor.probe
    right = cross(state.north, state.up)
    directions = [state.up]
    for degrees in range(0, 360, 180 if probe.planar else 45):
        level = add(scale(right, cosine(float(degrees))), scale(state.north, sine(float(degrees))))
        directions += [level, unit(add(level, state.up))]
    widening = [0.5 * probe.radius]
    while len(widening) < SEARCH_RINGS:
        widening.append(1.4 * widening[-1])
    if _find_room(motor, directions, widening, escape):
        return True
    even = [0.5 * probe.radius * float(ring + 1) for ring in range(CLOSE_RINGS)]
    below = [scale(each, -1.0) for each in directions if dot(each, state.up) > 0.5]
    return _find_room(motor, directions, even, escape) or _find_room(motor, below, even, escape)


def _find_room(motor: Motor, directions: list[Vec], distances: list[float], escape: Escape | None) -> bool:
    state, probe = motor.state, motor.probe
    start = state.position
    for distance in distances:
        for direction in directions:
            spot = add_scaled(start, direction, distance)
            if escape is not None and not escape.is_open(start, spot):
                directions = [each for each in directions if each != direction]
            elif not probe.contacts(spot, -SLOP) and not _buried(probe, spot):
                state.position = spot
                motor.advance(sub(start, spot))
                return True
    return False
