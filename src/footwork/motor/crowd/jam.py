"""The limit on overlap, for a crowd that pushing apart has left unsettled.

Everyone had room at the start of the tick. So whoever has made an overlap too deep gives up its motion, first the part
that did most of it, horizontal or vertical, and then the other. That can put it in the way of the next, and so on.
"""

from typing import Final, cast, final

from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import Vec, add_scaled, dot, flatten, length, offset, scale, sub, unit
from footwork.motor.crowd.member import Member
from footwork.motor.travel import shift

MAX_OVERLAP: Final = 0.03
MAX_OVERLAP_SHARE: Final = 0.05  # of the two radii, for small characters
# One that began deep in another, as after a respawn, may pass this share of that on, or it could never get out.
PASSED_ON: Final = 0.75
ROUNDING: Final = 1e-9

HORIZONTAL: Final = 1
VERTICAL: Final = 2


@final
class Jammed(Box):
    def __init__(self, member: Member) -> None:
        moved = length(member.motion())
        super().__init__(offset(member.low, -moved), offset(member.high, moved))
        self.member = member
        self.neighbours: list[Jammed] | None = None
        self.began_overlap = 0.0  # its deepest
        self.active = False
        self.blamed = 0  # the parts of its motion that it is to give up
        self.undone = 0

    def own_motion(self) -> Vec:
        """Without what platforms did to it, which it can't give up."""
        motor = self.member.motor
        return sub(add_scaled(self.member.motion(), motor.state.carry, -motor.dt), motor.pushed)

    def look_around(self, tree: Tree) -> "list[Jammed]":
        if self.neighbours is None:
            found: list[Box] = []
            tree.gather(self.low, self.high, found)
            self.neighbours = [cast(Jammed, item) for item in found if item is not self]
            member = self.member
            for other in self.neighbours:
                apart = member.offset_from(other.member, member.start, other.member.start)
                self.began_overlap = max(self.began_overlap, member.reach(other.member) - length(apart))
        return self.neighbours


def limit_overlap(members: list[Member]) -> None:
    everyone = [Jammed(member) for member in members]
    items: list[Box] = []
    for each in everyone:
        items.append(each)
    tree = Tree(items)
    active = [each for each in everyone if each.member.active]
    # It ends, because each has only two parts to give up.
    while active:
        for each in active:
            each.active = False
            for other in each.look_around(tree):
                _blame(each, other, tree)
        blamed, active = [each for each in active if each.blamed != each.undone], []
        for each in blamed:
            _undo(each)
            for other in [each, *each.look_around(tree)]:
                if not other.active:
                    other.active = True
                    active.append(other)
    for each in everyone:
        each.neighbours = None  # so that no cycle is left for the garbage collector


def _blame(jammed: Jammed, neighbour: Jammed, tree: Tree) -> None:
    member, other = jammed.member, neighbour.member
    state, reach = member.motor.state, member.reach(other)
    overlap = reach - length(member.offset_from(other, state.position, other.motor.state.position))
    if overlap <= min(MAX_OVERLAP, MAX_OVERLAP_SHARE * reach):
        return
    neighbour.look_around(tree)
    began = member.offset_from(other, member.start, other.start)
    passed_on = PASSED_ON * max(jammed.began_overlap, neighbour.began_overlap)
    if overlap <= max(reach - length(began), passed_on) + ROUNDING:
        return
    toward, motion = scale(unit(began), -1.0), jammed.own_motion()
    horizontal = 0.0 if jammed.undone & HORIZONTAL else dot(flatten(motion, state.up), toward)
    vertical = 0.0 if jammed.undone & VERTICAL else dot(motion, state.up) * dot(toward, state.up)
    if max(horizontal, vertical) > ROUNDING:
        # On foot, it is the horizontal motion that changed the height.
        walked = member.motor.rode and state.grounded and not jammed.undone & HORIZONTAL
        jammed.blamed |= HORIZONTAL if walked or horizontal >= vertical else VERTICAL


def _undo(jammed: Jammed) -> None:
    motor, parts = jammed.member.motor, jammed.blamed & ~jammed.undone
    state, up = motor.state, motor.state.up
    jammed.undone = jammed.blamed
    if parts & VERTICAL:
        motor.leave_ground()
        motor.advance(scale(up, -dot(jammed.own_motion(), up)))
        state.velocity = flatten(state.velocity, up)
    if parts & HORIZONTAL:
        state.velocity = scale(up, dot(state.velocity, up))
        shift(motor, scale(flatten(jammed.own_motion(), up), -1.0))
