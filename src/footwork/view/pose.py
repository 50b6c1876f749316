"""Poses: where to draw things, at a moment between two ticks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from footwork.character.character import Character
from footwork.geometry.rotation import Rotation, blend
from footwork.geometry.vector import Vec, lerp, unit
from footwork.world.mover import Mover


@dataclass(frozen=True, slots=True)
class Pose:
    """A character to draw. Its position is the bottom of the capsule."""

    id: int
    name: str
    position: Vec
    velocity: Vec
    up: Vec
    forward: Vec
    look: Vec
    radius: float
    height: float
    grounded: bool
    mode: str
    shown: Mapping[str, Any]  # its moves' shown state, as "move.field"


@dataclass(frozen=True, slots=True)
class PlatformPose:
    """A moving part to draw: turn it about its pivot by `rotation` (x, y, z, w), then put that at `position`."""

    name: str
    pivot: Vec
    position: Vec
    rotation: Rotation
    solid: bool


@dataclass(frozen=True, slots=True)
class Sample:
    """A character at the end of a tick."""

    pose: Pose
    north: Vec
    teleports: int


def sample(character: Character) -> Sample:
    actor = character._actor
    pose = Pose(
        character.id,
        character.name,
        character.position,
        character.velocity,
        character.up,
        character.forward,
        actor.body.look,
        character.profile.body.radius,
        character.height,
        character.grounded,
        character.mode,
        character._shown(),
    )
    return Sample(pose, actor.moving.north, actor.state.teleports)


def between(before: Sample, after: Sample, share: float) -> Sample:
    """A teleport isn't a journey, so nothing is drawn along it."""
    if before.teleports != after.teleports:
        return after
    a, b = before.pose, after.pose
    pose = Pose(
        b.id,
        b.name,
        lerp(a.position, b.position, share),
        lerp(a.velocity, b.velocity, share),
        _turned(a.up, b.up, share),
        _turned(a.forward, b.forward, share),
        _turned(a.look, b.look, share),
        b.radius,
        b.height,
        b.grounded,
        b.mode,
        {label: _mixed(a.shown.get(label), value, share) for label, value in b.shown.items()},
    )
    return Sample(pose, _turned(before.north, after.north, share), after.teleports)


def platform_pose(mover: Mover, share: float) -> PlatformPose:
    position = lerp(mover.last_position, mover.position, share)
    rotation = blend(mover.last_rotation, mover.rotation, share)
    return PlatformPose(mover.part.name, mover.part.pivot, position, rotation, mover.solid)


def _turned(start: Vec, end: Vec, share: float) -> Vec:
    direction = unit(lerp(start, end, share))
    return direction if any(direction) else end


def _mixed(start: Any, end: Any, share: float) -> Any:
    """Floats glide, in tuples too while their length stays the same. All else steps."""
    if isinstance(start, float) and isinstance(end, float):
        return start + (end - start) * share
    if isinstance(start, tuple) and isinstance(end, tuple) and len(start) == len(end):
        return tuple(_mixed(a, b, share) for a, b in zip(start, end, strict=True))
    return end
