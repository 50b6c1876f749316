"""`Camera2D`."""

from dataclasses import replace
from typing import Protocol

from footwork import arguments
from footwork.character.profile import Profile
from footwork.geometry.vector import Vec, highest, lerp, lowest
from footwork.view.pose import Pose
from footwork.view.side_camera import LEAD_TIME, Frame, SideCamera, view_height
from footwork.world.level import Level


class Followed(Protocol):
    """A `Local`, a `Client` or a `LocalPlayer`."""

    @property
    def level(self) -> Level: ...
    @property
    def player(self) -> Pose: ...
    @property
    def profile(self) -> Profile: ...


class Camera2D:
    """Follows the player of a planar `game`. It looks ahead, and stays within the map unless `bounded` is false.

    The view is `height` metres high, or by default what suits the profile, and `aspect` times as wide. The player can
    go `dead_zone` metres each way before it moves. It leads by `look_ahead` seconds of running. With `turns`, the
    player's up is the screen's. You can set any of these later.
    """

    def __init__(
        self,
        game: Followed,
        *,
        height: float | None = None,
        aspect: float = 16 / 9,
        dead_zone: float = 0.75,
        look_ahead: float = LEAD_TIME,
        bounded: bool = True,
        turns: bool = False,
    ) -> None:
        is_game = all(hasattr(game, name) for name in ("level", "player", "profile"))
        arguments.require(is_game, game, "game", "a Local, a Client or a LocalPlayer")
        self._game = game
        self.height: float | None = height
        self.aspect: float = aspect
        self.dead_zone: float = dead_zone
        self.look_ahead: float = look_ahead
        self.bounded: bool = bounded
        self.turns: bool = turns
        self._level, self._revision = game.level, game.level.revision
        self._camera = SideCamera(game.level)
        self._frame: Frame
        self.update(0.0)

    def update(self, dt: float, *poses: Pose) -> None:
        """Call once a frame, after the game's. Given `poses`, it follows the middle of those instead."""
        game = self._game
        if game.level is not self._level:
            self._level, self._camera = game.level, SideCamera(game.level)
        elif game.level.revision != self._revision:
            self._camera.fit(game.level)
        self._revision, camera = game.level.revision, self._camera
        camera.dead_zone = arguments.number(self.dead_zone, "dead_zone", 0.0)
        camera.lead_time = arguments.number(self.look_ahead, "look_ahead", 0.0, 100.0)
        camera.bounded = arguments.instance(self.bounded, bool, "bounded")
        self._frame = camera.follow(
            _middle([arguments.instance(each, Pose, "each pose") for each in poses]) if poses else game.player,
            view_height(game.profile) if self.height is None else arguments.number(self.height, "height", 1e-6, 1e12),
            arguments.number(self.aspect, "aspect", 1e-6),
            arguments.instance(self.turns, bool, "turns"),
            arguments.number(dt, "dt", 0.0, 1e15),
        )

    @property
    def center(self) -> Vec:
        """The point of the level in the middle of the view."""
        return self._frame.center

    @property
    def angle(self) -> float:
        """Degrees by which the view's up is counter-clockwise from +Y."""
        return self._frame.angle

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        """The lowest and the highest corner of all that is in view."""
        return self._frame.bounds


def _middle(poses: list[Pose]) -> Pose:
    low = high = poses[0].position
    for pose in poses:
        low, high = lowest(low, pose.position), highest(high, pose.position)
    return poses[0] if len(poses) == 1 else replace(poses[0], position=lerp(low, high, 0.5), velocity=(0.0, 0.0, 0.0))
