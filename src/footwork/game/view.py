"""The picture of a game: its camera, its world, and its characters' names."""

from dataclasses import replace
from math import radians, tan

from footwork.errors import printable
from footwork.game.chase import Chase, is_inside
from footwork.game.drawing.renderer import Renderer
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import Vec, add_scaled, dot, length, sub, unit
from footwork.view.pose import Pose
from footwork.world.level import Level

NAME_RANGE = 60.0  # metres
MAX_NAME = 32


class View:
    def __init__(self, game: Playable) -> None:
        self._game = game
        self._level: Level | None = None
        self.third_person = True
        self.follow(0.0)

    def follow(self, dt: float, ghost: Vec | None = None) -> None:
        """Catch up with the game, after it has been updated. `ghost` is where a server last had the player."""
        game = self._game
        if game.level is not self._level:  # a server can send another
            self._level, self._surroundings = game.level, Surroundings(game.level)
            self._chase = Chase(self._surroundings)
            self._renderer = Renderer(game.level, self._surroundings)
        # On the player, or round the camera, it would only be in the way.
        apart = ghost is not None and length(sub(ghost, game.player.position)) > 0.2 * game.player.radius
        self._ghost = replace(game.player, position=ghost) if ghost and apart and self.third_person else None
        self._platforms, self._others = game.platforms, game.others
        self._surroundings.follow(self._platforms)
        self._renderer.follow([game.player, *self._others], dt)
        self.camera = self._chase.follow(game.camera, game.player, dt) if self.third_person else game.camera

    def draw(self, canvas: Canvas) -> None:
        shows_player = not is_inside(self.camera, self._game.camera, self._game.player)
        self._renderer.draw(self.camera, self._platforms, shows_player, self._ghost)
        for pose in self._others:
            if pose.name:
                self._draw_name(canvas, pose)

    def _draw_name(self, canvas: Canvas, pose: Pose) -> None:
        camera = self.camera
        head = sub(add_scaled(pose.position, pose.up, pose.height - 0.5 * pose.radius), camera.eye)
        tag = add_scaled(head, pose.up, pose.radius)
        depth, distance = dot(tag, camera.forward), length(head)
        if depth < pose.radius or distance > NAME_RANGE:
            return
        if self._surroundings.room(camera.eye, unit(head), distance) < distance:
            return
        zoom = canvas.height / (2.0 * depth * tan(radians(camera.fov) / 2.0))
        x, y = canvas.width / 2 + zoom * dot(tag, camera.right), canvas.height / 2 - zoom * dot(tag, camera.up)
        canvas.label(printable(pose.name[:MAX_NAME]), x, y - 14, 15)
