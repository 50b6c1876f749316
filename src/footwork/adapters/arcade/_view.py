"""`View`."""

from collections.abc import Iterable

import arcade

from footwork import Camera2D, Level, LevelError, arguments
from footwork.adapters._drawing.picture import Picture
from footwork.adapters._drawing.quads import Quads, area_corners
from footwork.adapters._driver import Game, checked_game
from footwork.adapters.arcade._painter import Painter


class View:
    """Draws a planar game's level. A point of it, times `level.pixels_per_meter`, is Arcade's.

    A server sends no art, so give a client your own copies of the `maps` that it may play, from `fw.load_level`.
    """

    def __init__(self, game: Game, *, maps: Iterable[Level] = ()) -> None:
        self._game = checked_game(game)
        self._picture = Picture(game, maps)
        self._painter: Painter | None = None
        self.camera: Camera2D = Camera2D(game)

    def follow(self, camera: arcade.camera.Camera2D, dt: float) -> None:
        """Call once a frame. It moves Arcade's camera as `self.camera` says, at whatever zoom that has."""
        arguments.instance(camera, arcade.camera.Camera2D, "camera")
        scale = self._game.level.pixels_per_meter
        self.camera.height, self.camera.aspect = camera.height / scale, camera.width / camera.height
        self.camera.update(dt)
        camera.position = (self.camera.center[0] * scale, self.camera.center[1] * scale)

    def draw(self, *, objects: bool = True, entities: bool = True, pixelated: bool = False) -> None:
        """Draw what the current camera sees of the map's art and its entities, and plain shapes for what has no art.

        Without `objects`, the tiles of objects that have no part in play are left for you. `pixelated` is Arcade's.
        """
        level = self._game.level
        if not level.planar:
            if self._game.state == "playing":
                raise LevelError("a View needs a planar level, and this game's is 3D")
            return
        context = arcade.get_window().ctx
        if self._painter is None or self._painter.context is not context:
            self._painter = Painter(context)
        area, background = self._painter.seen(level.pixels_per_meter), self._picture.background
        batches = [Quads(area_corners(area.widened()), (*background, 1.0))] if background else []
        batches += self._picture.scenery(area, objects)
        batches += [quads for _, own in self._picture.entities(area) for quads in own] if entities else []
        self._painter.draw(batches, level.pixels_per_meter, pixelated)
