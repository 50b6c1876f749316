"""What moving platforms and colliders do to a character: carry it, push it, or leave it no room.

One shift is found for all of them at once. Each is swept in its own frame, so none is too fast or too thin, and
their order doesn't matter.
"""

from typing import Final

from footwork.geometry.sweep import SLOP
from footwork.geometry.trees.tree import overlaps
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, is_zero, length, scale, sub, unit, zero
from footwork.motor.motor import Motor
from footwork.world.mover import Mover

MAX_ROUNDS: Final = 12
# A closing wedge squeezes a character out, unless that takes more than this many times the wedge's own speed.
SQUEEZE: Final = 4.0


def ride(motor: Motor) -> bool:
    """Move the character as this tick's movers and its ground's flow require. Returns false if it is crushed."""
    state = motor.state
    free = (state.ground == STATIC and not motor.probe.world.moving) or _ride_movers(motor)
    if state.surface != 0:  # it is walked, so that a conveyor takes a character over steps and along walls
        flow = motor.flow()
        state.carry, motor.slip = flow if state.ground == STATIC else add(state.carry, flow), scale(flow, motor.dt)
    return free


def _ride_movers(motor: Motor) -> bool:
    state, probe = motor.state, motor.probe
    carried = zero()
    if state.ground != STATIC:
        ground = probe.world.mover(state.ground)
        if ground is not None and ground.solid:
            # The foot's centre keeps its distance from a platform that tilts; the sole wouldn't.
            carried = ground.shift(probe.foot(state.position))
            _turn_with(motor, ground)
        state.carry = scale(carried, 1.0 / motor.dt)
    if is_zero(carried) and not _near_moving(motor):
        return True
    shift = _find_shift(motor, carried)
    if not motor.walls.solved and not probe.drops:
        # A one-way platform lets a character through rather than crush it.
        probe.drops = True
        shift = _find_shift(motor, carried)
        probe.drops = False
    if not motor.walls.solved:
        return False
    state.position = add(state.position, shift)
    motor.pushed = sub(shift, carried)
    return True


def _turn_with(motor: Motor, ground: Mover) -> None:
    state = motor.state
    if ground.rotation == ground.last_rotation:
        return
    tilted = ground.turned(state.ground_normal)
    if motor.probe.walkable(tilted):
        state.ground_normal = tilted
    north = unit(flatten(ground.turned(state.north), state.up))
    if not motor.probe.planar and not is_zero(north):
        state.north = north
        state.velocity = flatten(ground.turned(state.velocity), state.up)


def _near_moving(motor: Motor) -> bool:
    low, high = motor.probe.bounds(motor.state.position, motor.state.position)
    for mover in motor.probe.solids_around(low, high):
        if mover.moved and mover.solid and overlaps(mover, low, high):
            return True
    return False


def _find_shift(motor: Motor, carried: Vec) -> Vec:
    """The shift nearest to `carried` that nothing objects to. `walls.solved` says whether there is one."""
    probe, walls, start = motor.probe, motor.walls, motor.state.position
    walls.clear()
    walls.solved = True
    shift, fastest = carried, length(carried)
    for _ in range(MAX_ROUNDS):
        count = walls.count
        _sweep_in_frame(motor, STATIC, zero(), shift)
        low, high = probe.bounds(start, add(start, shift))
        for mover in probe.solids_around(low, high):
            if mover.solid and overlaps(mover, low, high):
                frame = mover.shift(probe.foot(start))
                fastest = max(fastest, length(frame))
                _sweep_in_frame(motor, mover.index, frame, shift)
        if walls.count == count:
            # The capsule stays upright while a mover tilts, so a clear sweep can still end in an overlap.
            for contact in probe.contacts(add(start, shift), -2.0 * SLOP):
                if contact.triangle.mover != STATIC:
                    walls.add(contact.normal, dot(contact.normal, shift) - contact.gap)
                    fastest = max(fastest, -contact.gap)
                    motor.note_touch(contact)
        if walls.count == count:
            return shift
        shift = walls.nearest(carried)
        if not walls.solved or length(shift) > SQUEEZE * fastest + SLOP:
            break
    walls.solved = False
    return zero()


def _sweep_in_frame(motor: Motor, owner: int, frame: Vec, shift: Vec) -> None:
    """Seen from something that moves by `frame`, the character starts that far along and moves by the difference."""
    motion = sub(shift, frame)
    if is_zero(motion):
        return
    contact = motor.probe.sweep_only(owner, add(motor.state.position, frame), motion)
    if contact is not None:
        motor.walls.add(contact.normal, dot(contact.normal, add_scaled(frame, motion, motor.probe.hit.time)))
        motor.note_touch(contact)
