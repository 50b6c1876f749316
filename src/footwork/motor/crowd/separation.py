"""Keeps characters out of each other.

Each has already moved as if alone. Every correction is then worked out from the same positions before any is
applied, so their order doesn't matter. Corrections are horizontal and go through the motor. `pile` deals with
many at one point, and `jam` with what the rounds leave.
"""

from math import sqrt
from typing import Final, cast, final

from footwork.geometry.closest import between_segments
from footwork.geometry.planes import Planes
from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    dot,
    flatten,
    highest,
    is_zero,
    length,
    lowest,
    offset,
    scale,
    sub,
    unit,
    zero,
)
from footwork.motor.crowd.jam import limit_overlap
from footwork.motor.crowd.member import Member, by_place, tree_of
from footwork.motor.crowd.pile import PILE, spread_piles
from footwork.motor.motor import Motor
from footwork.motor.travel import shift

ROUNDS: Final = 8
TOLERANCE: Final = 1e-6
NEWTON_STEPS: Final = 12


@final
class Capsule(Box):
    """A character as it was when the tick began."""

    def __init__(self, motor: Motor, position: Vec, lean: Vec, height: float) -> None:
        radius = motor.probe.radius
        base, axis = add_scaled(position, lean, radius), scale(lean, height - 2.0 * radius)
        top = add(base, axis)
        super().__init__(offset(lowest(base, top), -radius), offset(highest(base, top), radius))
        self.motor = motor
        self.base = base
        self.axis = axis


@final
class Headroom:
    """Says whether other characters leave room to stand up. It goes by the start of the tick, which all see alike."""

    def __init__(self, motors: list[Motor]) -> None:
        self._began = [(motor, motor.state.position, motor.state.lean, motor.state.height) for motor in motors]
        self._tree: Tree | None = None  # most ticks never ask

    def allows(self, motor: Motor, start: Vec, growth: float) -> bool:
        if not self._began:
            return True
        if self._tree is None:
            self._tree = Tree([Capsule(each, position, lean, height) for each, position, lean, height in self._began])
        probe, state = motor.probe, motor.state
        low, high = probe.bounds(start, add_scaled(start, state.lean, growth))
        found: list[Box] = []
        self._tree.gather(low, high, found)
        base, spine = add_scaled(start, state.lean, probe.radius), state.height - 2.0 * probe.radius
        for item in found:
            other = cast(Capsule, item)
            if other.motor is not motor:
                # One that it already overlaps from the side is no more in the way than before.
                least = min(probe.radius + other.motor.probe.radius, _distance(base, scale(state.lean, spine), other))
                if _distance(base, scale(state.lean, spine + growth), other) < least - TOLERANCE:
                    return False
        return True


def _distance(base: Vec, axis: Vec, other: Capsule) -> float:
    mine, theirs = between_segments(base, axis, other.base, other.axis)
    return length(sub(mine, theirs))


def separate(members: list[Member]) -> None:
    tree = tree_of(members)
    if not _plan_round(members, tree, True):
        members = spread_piles(members)
        for member in members:
            member.active = True
        _plan_round(members, tree_of(members), False)
    for left in range(ROUNDS - 1, -1, -1):
        pushed = [member for member in members if not is_zero(member.push)]
        if not pushed:
            return
        for member in pushed:
            member.motor.state.velocity, member.wedged = member.velocity, member.wedged_next
            shift(member.motor, member.push)
            member.low, member.high = member.motor.probe.bounds(member.start, member.motor.state.position)
        tree = tree_of(members)
        _wake_around(pushed, tree)
        if left > 0:
            _plan_round(members, tree, False)
    limit_overlap(members)


def _plan_round(members: list[Member], tree: Tree, first: bool) -> bool:
    """The first round gives up at what may be a pile, so that a sparse crowd never pays to look for one."""
    found: list[Box] = []
    for member in members:
        if member.active:
            found.clear()
            tree.gather(member.low, member.high, found)
            if first and len(found) >= PILE:
                return False
            member.push, member.active = zero(), False
            if len(found) > 1:
                _plan(member, found)
    return True


def _wake_around(pushed: list[Member], tree: Tree) -> None:
    found: list[Box] = []
    for member in pushed:
        tree.gather(member.low, member.high, found)
    for item in found:
        cast(Member, item).active = True


def _plan(member: Member, found: list[Box]) -> None:
    state, pushes, brakes = member.motor.state, Planes(), Planes()
    total = zero()
    # By place, because the last bits of a solution depend on the order of its planes.
    for other in sorted([cast(Member, item) for item in found if item is not member], key=by_place):
        away, depth = _overlap(member, other)
        if depth > TOLERANCE:
            member.active = True
            # Whoever made the approach gives way, so that nobody shoves a character that stands still.
            mine, theirs = max(-dot(member.approach(), away), 0.0), max(dot(other.approach(), away), 0.0)
            share = 0.5
            if mine + theirs >= depth - TOLERANCE:
                share = mine / (mine + theirs)
            elif other.wedged or _wedges(other, member):
                member.wedged_next = True
            pushes.add(away, depth * share)
            total = add_scaled(total, away, depth * share)
            others = sub(add(other.motor.state.velocity, other.motor.state.carry), state.carry)
            brakes.add(away, min(dot(others, away), 0.0))
    member.push = pushes.nearest(zero())
    if not pushes.solved or length(member.push) > 2.0 * length(total):
        member.push = total  # squeezed from both sides
    member.velocity = brakes.nearest(state.velocity)


def _wedges(member: Member, other: Member) -> bool:
    """Whether it has come down on the other, or began the tick inside it."""
    state, apart = member.motor.state, member.offset_from(other, member.start, other.start)
    is_above = not state.grounded and dot(apart, state.up) > TOLERANCE
    return is_above or member.reach(other) - length(apart) > TOLERANCE


def _overlap(member: Member, other: Member) -> tuple[Vec, float]:
    """The horizontal way out of `other`, and how far it is. The way is taken where they first touched."""
    probe, others = member.motor.probe, other.motor.probe
    foot, axis = probe.capsule(member.start)
    other_foot, other_axis = others.capsule(other.start)
    motion, reach = sub(member.motion(), other.motion()), probe.radius + others.radius
    time, apart = 0.0, zero()
    for _ in range(NEWTON_STEPS):
        mine, theirs = between_segments(add_scaled(foot, motion, time), axis, other_foot, other_axis)
        apart = sub(mine, theirs)
        gap, closing = length(apart) - reach, -dot(unit(apart), motion)
        if gap <= TOLERANCE:
            break
        if closing * (1.0 - time) <= gap:
            return zero(), 0.0
        time += gap / closing
    state = member.motor.state
    away = unit(flatten(apart, state.up))
    if is_zero(away):
        away = scale(cross(state.north, state.up), 1.0 if member.identity > other.identity else -1.0)
    # Where they end, the rounded ends need less room across the further apart they are in height.
    mine, theirs = between_segments(add(foot, motion), axis, other_foot, other_axis)
    ends = sub(mine, theirs)
    height = dot(ends, state.up)
    if abs(height) >= reach:
        return zero(), 0.0
    return away, sqrt(reach * reach - height * height) - dot(ends, away)
