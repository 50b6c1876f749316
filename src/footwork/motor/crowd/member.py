"""A character as the rest of a crowd sees it, for one tick."""

from typing import final

from footwork.geometry.closest import between_segments
from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import Vec, sub, zero
from footwork.motor.motor import Motor


@final
class Member(Box):
    def __init__(self, motor: Motor, start: Vec, identity: int) -> None:
        low, high = motor.probe.bounds(start, motor.state.position)
        super().__init__(low, high)
        self.motor = motor
        self.start = start
        self.identity = identity  # only to part characters that are at the very same point
        self.push = zero()
        self.velocity = zero()
        self.active = True  # the next round could move it
        self.unpushed = motor.state.position
        self.wedged = False  # aside, by one on top of it or inside it, or by a neighbour that is
        self.wedged_next = False

    def motion(self) -> Vec:
        return sub(self.motor.state.position, self.start)

    def approach(self) -> Vec:
        """The motion that it answers for. Being wedged aside isn't, or a still crowd would never make room."""
        return sub(self.unpushed, self.start) if self.wedged else self.motion()

    def reach(self, other: "Member") -> float:
        return self.motor.probe.radius + other.motor.probe.radius

    def offset_from(self, other: "Member", position: Vec, other_position: Vec) -> Vec:
        """The shortest line from the other's axis to its own, were they at those positions."""
        foot, axis = self.motor.probe.capsule(position)
        other_foot, other_axis = other.motor.probe.capsule(other_position)
        mine, theirs = between_segments(foot, axis, other_foot, other_axis)
        return sub(mine, theirs)


def by_place(member: Member) -> tuple[Vec, Vec, int]:
    return member.motor.state.position, member.start, member.identity


def tree_of(members: list[Member]) -> Tree:
    items: list[Box] = []
    for member in members:
        items.append(member)
    return Tree(items)
