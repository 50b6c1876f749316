"""What the window needs of a game, wherever its simulation runs."""

from collections.abc import Sequence
from typing import Protocol

from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.view.camera import Camera
from footwork.view.pose import PlatformPose, Pose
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
    def camera(self) -> Camera: ...
    @property
    def level(self) -> Level: ...
    @property
    def profile(self) -> Profile: ...
    @property
    def state(self) -> str: ...
    def close(self) -> None: ...


def spawn_yaw(game: Playable) -> float:
    """Characters take the level's spawns in turn, by id."""
    yaws = game.level.spawn_yaws
    return yaws[game.player.id % len(yaws)] if yaws else 0.0
