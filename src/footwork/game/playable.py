"""What a front needs of a game, wherever its simulation runs."""

from collections.abc import Sequence
from math import dist
from typing import Protocol

from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.profile import Profile
from footwork.view.camera import Camera
from footwork.view.entities import EntityPose
from footwork.view.pose import PlatformPose, Pose, PropPose
from footwork.world.level import Level


class Playable(Protocol):
    def update(self, dt: float, input: Input) -> Sequence[Event]: ...
    @property
    def player(self) -> Pose: ...
    @property
    def others(self) -> Sequence[Pose]: ...
    @property
    def platforms(self) -> Sequence[PlatformPose]: ...
    @property
    def props(self) -> Sequence[PropPose]: ...
    @property
    def entities(self) -> Sequence[EntityPose]: ...

    @property
    def preview(self) -> Preview | None: ...
    @property
    def camera(self) -> Camera: ...
    @property
    def level(self) -> Level: ...
    @property
    def profile(self) -> Profile: ...
    @property
    def state(self) -> str: ...
    def close(self) -> None: ...


def spawn_yaw(game: Playable) -> float:
    """That of the spawn nearest to the player."""
    spawns = zip(game.level.spawns, game.level.spawn_yaws, strict=True)
    return min(spawns, key=lambda spawn: dist(spawn[0], game.player.position), default=(None, 0.0))[1]


def lacking_slots(profile: Profile, pose: Pose) -> list[int]:
    """Those of the guns that a character has yet to pick up."""
    items = [getattr(weapon, "item", "") for weapon in profile.weapons.values()]
    return [slot for slot, item in enumerate(items) if item and item not in pose.items]
