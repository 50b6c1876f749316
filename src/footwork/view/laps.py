"""When a timed run starts, for a player's clock and a ghost's alike."""

from collections.abc import Collection

from footwork.geometry.vector import Vec, flatten, length, sub
from footwork.view.pose import Pose

AT_START = 5.0  # metres


def has_set_off(pose: Pose) -> bool:
    return length(flatten(pose.velocity, pose.up)) > 0.0


def is_back_at(start: Vec, pose: Pose, kinds: Collection[str]) -> bool:
    """After the goal, this begins another run. `kinds` are those of the character's events."""
    return ("respawn" in kinds or "checkpoint" in kinds) and length(sub(pose.position, start)) < AT_START
