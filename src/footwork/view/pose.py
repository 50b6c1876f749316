"""Poses: where to draw things, at a moment between two ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from footwork.character.body import EYE_DEPTH
from footwork.character.character import Character, actor_of
from footwork.geometry.rotation import Rotation, blend
from footwork.geometry.vector import Vec, add, add_scaled, cross, flatten, lerp, unit
from footwork.motor.turning import seen
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.layout.part import PropStart
from footwork.world.mover import Mover

# In radii, from the eye.
MUZZLE_DROP, MUZZLE_SIDE, MUZZLE_REACH = 0.9, 0.6, 2.6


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
    weapon: str
    health: float
    score: int
    deaths: int
    _planar: bool
    items: Mapping[str, int] = field(default_factory=dict)
    _shift: Vec = (0.0, 0.0, 0.0)  # by which it is drawn ahead, with the platform that it hangs from
    surface: str = ""  # the name of what it stands on

    @property
    def alive(self) -> bool:
        """False from its death until it respawns."""
        return self.mode != "dead"

    @property
    def center(self) -> Vec:
        """The middle of its capsule."""
        return add_scaled(self.position, self.up, 0.5 * self.height)

    @property
    def eye(self) -> Vec:
        """Where it looks from."""
        return add_scaled(self.position, self.up, self.height - EYE_DEPTH * self.radius)

    @property
    def rope(self) -> tuple[Vec, ...]:
        """From the anchor, or the arrow in flight, to the hand."""
        points = [add(point, self._shift) for point in self.shown.get("rope.points", ())]
        return (*points, self.center) if points else ()

    @property
    def muzzle(self) -> Vec:
        """Where its tracers start, seen from outside."""
        grip = add_scaled(self.eye, self.up, -MUZZLE_DROP * self.radius)
        if not self._planar:
            grip = add_scaled(grip, cross(self.forward, self.up), MUZZLE_SIDE * self.radius)
        return add_scaled(grip, self.look, MUZZLE_REACH * self.radius)


@dataclass(frozen=True, slots=True)
class PlatformPose:
    """A moving part to draw: turn it about its pivot by `rotation` (x, y, z, w), then put that at `position`."""

    name: str
    pivot: Vec
    position: Vec
    rotation: Rotation
    solid: bool


@dataclass(frozen=True, slots=True)
class PropPose:
    """A loose ball to draw. Its position is its centre."""

    name: str
    position: Vec
    radius: float


@dataclass(frozen=True, slots=True)
class PropSample:
    position: Vec
    teleports: int


@dataclass(frozen=True, slots=True)
class Sample:
    """A character at the end of a tick."""

    pose: Pose
    north: Vec
    teleports: int
    shots: int
    shot_slot: int


def is_planar(pose: Pose) -> bool:
    return pose._planar  # noqa: SLF001


def sample(character: Character) -> Sample:
    actor = actor_of(character)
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
        actor_of(character).record().by_label(True),
        character.weapon,
        character.health,
        character.score,
        character.deaths,
        actor.world.layout.planar,
        actor.items(),
        surface=character.surface,
    )
    return Sample(
        pose, seen(actor.moving, actor.moving.north), actor.moving.teleports, actor.state.shots, actor.state.shot_slot
    )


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
        {label: mixed(a.shown.get(label), value, share) for label, value in b.shown.items()},
        b.weapon,
        b.health,
        b.score,
        b.deaths,
        is_planar(b),
        b.items,
        surface=b.surface,
    )
    north = _turned(before.north, after.north, share)
    return Sample(
        pose, north if a.up == b.up else unit(flatten(north, pose.up)), after.teleports, after.shots, after.shot_slot
    )


def platform_pose(mover: Mover, share: float) -> PlatformPose:
    position = lerp(mover.last_position, mover.position, share)
    rotation = blend(mover.last_rotation, mover.rotation, share)
    return PlatformPose(mover.part.name, mover.part.pivot, position, rotation, mover.solid)


def platform_poses(simulation: Simulation, share: float) -> list[PlatformPose]:
    return [platform_pose(mover, share) for mover in state_of(simulation).world.movers]


def prop_pose(start: PropStart, before: PropSample, after: PropSample, share: float) -> PropPose:
    position = lerp(before.position, after.position, share) if before.teleports == after.teleports else after.position
    return PropPose(start.name, position, start.radius)


def _turned(start: Vec, end: Vec, share: float) -> Vec:
    direction = unit(lerp(start, end, share))
    return direction if any(direction) else end


def mixed(start: Any, end: Any, share: float) -> Any:
    """Floats glide, in tuples too while their length stays the same. All else steps."""
    if isinstance(start, float) and isinstance(end, float):
        return start + (end - start) * share
    if isinstance(start, tuple) and isinstance(end, tuple) and len(start) == len(end):
        return tuple(mixed(a, b, share) for a, b in zip(start, end, strict=True))
    return end
