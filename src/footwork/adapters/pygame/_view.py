"""Between a planar game and the screen's pixels."""

from math import atan2, degrees

import pygame

from footwork import arguments
from footwork.adapters._driver import Game, checked_game
from footwork.adapters.pygame._sketch import Sketch
from footwork.argument_types import VectorLike
from footwork.errors import LevelError
from footwork.geometry.vector import Vec
from footwork.view.pose import Pose
from footwork.world.level import Level


class View:
    """Converts between a planar game and the screen, and draws it for debugging.

    A metre is `zoom` times the level's `pixels_per_meter`. `scroll` is taken from every point, after that.
    """

    def __init__(self, game: Game, *, zoom: float = 1) -> None:
        self._game = checked_game(game)
        self.zoom = zoom
        self.scroll: pygame.Vector2 = pygame.Vector2()
        self._sketch: Sketch | None = None

    @property
    def zoom(self) -> float:
        """How many of the screen's pixels stand for one of the level's."""
        return self._zoom

    @zoom.setter
    def zoom(self, value: float) -> None:
        self._zoom = arguments.number(value, "zoom", 1e-6)

    def to_screen(self, point: VectorLike) -> pygame.Vector2:
        """The pixel at which a point of the level is drawn."""
        return pygame.Vector2(self._level.to_pixels(point)) * self.zoom - self.scroll

    def from_screen(self, pixel: VectorLike) -> Vec:
        """The point of the level that is drawn at a pixel."""
        x, y = arguments.numbers(pixel, "pixel", 2)
        return self._level.from_pixels(((x + self.scroll[0]) / self.zoom, (y + self.scroll[1]) / self.zoom))

    def follow(self, surface: pygame.Surface) -> None:
        """Scroll so that the player is in the middle of the surface."""
        offset = self.to_screen(self._game.player.center) - surface.get_rect().center
        self.scroll = pygame.Vector2([round(pixels) for pixels in offset + self.scroll])

    def rect(self, pose: Pose) -> pygame.Rect:
        """Where to draw a character that stands upright."""
        scale = self._level.pixels_per_meter * self.zoom
        rect = pygame.Rect(0, 0, round(2 * arguments.instance(pose, Pose, "pose").radius * scale), 0)
        rect.height = round(pose.height * scale)
        rect.midbottom = [round(pixels) for pixels in self.to_screen(pose.position)]
        return rect

    def aim(self, pixel: VectorLike) -> float:
        """An input's `aim`, from the player's eye to a pixel such as the mouse's."""
        target, eye = self.from_screen(pixel), self._game.player.eye
        return degrees(atan2(target[1] - eye[1], target[0] - eye[0]))

    def draw_debug(self, surface: pygame.Surface) -> None:
        """Draw the solids, volumes, props, ropes and characters, over what is there."""
        arguments.instance(surface, pygame.Surface, "surface")
        level = self._level
        if level.planar:
            if self._sketch is None or not self._sketch.is_of(level):
                self._sketch = Sketch(level)
            self._sketch.draw(surface, self._game, level.pixels_per_meter * self.zoom, self.scroll)

    @property
    def _level(self) -> Level:
        level = self._game.level
        if not level.planar and self._game.state == "playing":
            raise LevelError("a View needs a planar level, and this game's is 3D")
        return level
