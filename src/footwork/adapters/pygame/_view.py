"""A planar game on the screen: between its points and pixels, and drawn."""

from collections.abc import Callable, Iterable
from math import atan2, degrees

import pygame

from footwork import Camera2D, Level, LevelError, Pose, arguments
from footwork.adapters._drawing.picture import Picture, entities_in
from footwork.adapters._driver import Game, checked_game
from footwork.adapters._entities import tint_of
from footwork.adapters.pygame._painter import Painter
from footwork.adapters.pygame._sketch import Sketch
from footwork.argument_types import VectorLike
from footwork.formats.maps.areas import Area
from footwork.geometry.rotation import rotate
from footwork.geometry.vector import Vec, add
from footwork.view.entities import EntityPose


class View:
    """Converts between a planar game and the screen, and draws it.

    A metre is `zoom` times the level's `pixels_per_meter`. `scroll` is taken from every point, after that. A server
    sends no art, so give a client your own copies of the `maps` that it may play, from `fw.load_level`.
    """

    def __init__(self, game: Game, *, zoom: float = 1, maps: Iterable[Level] = ()) -> None:
        self._game = checked_game(game)
        self.zoom = zoom
        self.scroll: pygame.Vector2 = pygame.Vector2()
        self._picture, self._painter = Picture(game, maps), Painter()
        self._sketch: Sketch | None = None
        self.camera: Camera2D = Camera2D(game)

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

    def follow(self, surface: pygame.Surface, dt: float | None = None, *poses: Pose) -> None:
        """Scroll after the player, or after some `poses`, as `self.camera` says. `dt` is the frame's seconds.

        With no `dt`, it puts the player in the very middle of the surface.
        """
        width, height = arguments.instance(surface, pygame.Surface, "surface").get_size()
        if dt is not None:
            self.camera.height, self.camera.aspect = max(height, 1) / self._scale, max(width, 1) / max(height, 1)
            self.camera.update(dt, *poses)
        middle = self._game.player.center if dt is None else self.camera.center
        offset = self.to_screen(middle) - surface.get_rect().center
        self.scroll = pygame.Vector2([round(pixels) for pixels in offset + self.scroll])

    def rect(self, pose: Pose) -> pygame.Rect:
        """Where to draw a character that stands upright."""
        scale = self._scale
        rect = pygame.Rect(0, 0, round(2 * arguments.instance(pose, Pose, "pose").radius * scale), 0)
        rect.height = round(pose.height * scale)
        rect.midbottom = [round(pixels) for pixels in self.to_screen(pose.position)]
        return rect

    def aim(self, pixel: VectorLike) -> float:
        """An input's `aim`, from the player's eye to a pixel such as the mouse's."""
        target, eye = self.from_screen(pixel), self._game.player.eye
        return degrees(atan2(target[1] - eye[1], target[0] - eye[0]))

    def draw(self, surface: pygame.Surface, *, objects: bool = True, entities: bool = True) -> None:
        """Draw what is in view of the map's art and its entities, and plain shapes for what has no art.

        Without `objects`, the tiles of objects that have no part in play are left for you, as the characters are.
        """
        area = self._area(surface)
        if self._level.planar:
            if self._picture.background:
                surface.fill([round(255 * each) for each in self._picture.background])
            self._painter.draw(surface, self._picture.scenery(area, objects), self._scale, self.scroll)
            if entities:
                self.draw_entities(surface)

    def draw_entities(
        self, surface: pygame.Surface, image_of: Callable[[EntityPose], pygame.Surface | None] | None = None
    ) -> None:
        """Draw the entities in view. `image_of` gives one's image, unturned, or None for its tile or plain shape."""
        for pose, own in self._picture.entities(self._area(surface)):
            if image_of is not None and (image := image_of(pose)) is not None:
                angle = 2.0 * degrees(atan2(pose.rotation[2], pose.rotation[3]))
                turned = pygame.transform.rotate(image, angle) if angle else image
                surface.blit(turned, turned.get_rect(center=self.to_screen(pose.position)))
            elif own[0].sheet is not None:
                self._painter.draw(surface, own, self._scale, self.scroll)
            else:
                self._draw_shape(surface, pose)

    def draw_debug(self, surface: pygame.Surface) -> None:
        """Draw the solids, volumes, entities, props, ropes and characters, over what is there."""
        area, level = self._area(surface), self._level
        if level.planar:
            if self._sketch is None or not self._sketch.covers(level, area):
                self._sketch = Sketch(level, area)
            for pose in entities_in(self._game, area, {}):
                self._draw_shape(surface, pose)
            self._sketch.draw(surface, self._game, self._scale, self.scroll)

    def _draw_shape(self, surface: pygame.Surface, pose: EntityPose) -> None:
        *color, opacity = (round(255 * each) for each in tint_of(pose))
        for ring in [pose.outline] if pose.outline else pose.triangles:
            corners = [self.to_screen(add(pose.position, rotate(pose.rotation, point))) for point in ring]
            pygame.draw.polygon(surface, color, corners, 0 if opacity == 255 else 2)

    def _area(self, surface: pygame.Surface) -> Area:
        size = arguments.instance(surface, pygame.Surface, "surface").get_size()
        return Area.between(self.from_screen((0, 0)), self.from_screen(size))

    @property
    def _scale(self) -> float:
        return self._level.pixels_per_meter * self.zoom

    @property
    def _level(self) -> Level:
        level = self._game.level
        if not level.planar and self._game.state == "playing":
            raise LevelError("a View needs a planar level, and this game's is 3D")
        return level
