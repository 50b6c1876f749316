"""What the picture of a game has, whether it is seen in 3D or from the side."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from footwork.character.event import Event
from footwork.errors import printable
from footwork.game.controls.bindings import Bindings
from footwork.game.drawing.cast import Cast
from footwork.game.effects import Effects
from footwork.game.match import MAX_NAME, Match
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.game.screen.combat import draw_charge, draw_sights
from footwork.game.screen.hud import draw_crosshair
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import Vec, length, sub
from footwork.moves.blast import BlastSettings
from footwork.moves.hook import HookSettings
from footwork.view.pose import Pose


class BaseView(ABC):
    """It is for the level that the game had when it was made."""

    def __init__(self, game: Playable, bindings: Bindings | None) -> None:
        self._game, self.level = game, game.level
        self.settings = bindings or Bindings()
        self.surroundings = Surroundings(game.level)
        self.effects = Effects()
        self.rival: Pose | None = None  # a recording's ghost
        self._cast = Cast(self.surroundings)

    def follow(self, dt: float, events: Sequence[Event] = (), ghost: Vec | None = None) -> None:
        """Catch up with the game, after it has been updated. `ghost` is where a server last had the player."""
        game = self._game
        # On the player it would only be in the way.
        apart = ghost is not None and length(sub(ghost, game.player.position)) > 0.2 * game.player.radius
        self._ghost = replace(game.player, position=ghost) if ghost and apart else self.rival
        self._platforms, self._others = game.platforms, game.others
        self.surroundings.follow(self._platforms)
        poses, weapons = [game.player, *self._others], game.profile.weapons
        self._cast.follow(poses, game.props, game.preview, weapons, events, dt)
        muzzles = {pose.id: pose.muzzle for pose in poses} | {game.player.id: self._follow_player(dt)}
        self.effects.update(dt, events, muzzles, weapons)

    def restart(self) -> None:
        self.effects = Effects()
        self._cast.restart()

    @abstractmethod
    def switch(self) -> None:
        """To its other way of showing the game."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def draw_crosshair(self, canvas: Canvas, match: Match | None = None) -> None: ...

    @abstractmethod
    def _follow_player(self, dt: float) -> Vec:
        """Move the camera. Returns where the player's muzzle is drawn."""

    @property
    def _reach(self) -> float:
        """Of the hook or the blast. It is zero with neither."""
        settings = [move.settings for move in self._game.profile.moves.values()]
        return max([0.0, *[each.range for each in settings if isinstance(each, HookSettings | BlastSettings)]])

    def _draw_sights(self, canvas: Canvas, x: float, y: float, in_reach: bool, match: Match | None) -> None:
        shown = self._game.player.shown
        in_reach = in_reach and ("hook.head" in shown or shown.get("blast.ready", False))
        if self._game.player.weapon:
            draw_sights(canvas, x, y, in_reach, match or Match())
        else:
            draw_crosshair(canvas, x, y, in_reach)
        if shown.get("bow.drawing"):
            draw_charge(canvas, x, y, shown["bow.charge"])

    def _draw_name(self, canvas: Canvas, pose: Pose, x: float, y: float) -> None:
        if pose.name and pose.alive:
            canvas.label(printable(pose.name[:MAX_NAME]), x, y - 14, 15)
