"""The picture of a game: its camera, its world, and its characters' names."""

from math import radians, tan

from footwork.errors import printable
from footwork.game.chase import Chase, is_inside
from footwork.game.drawing.renderer import Renderer
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import add_scaled, dot, length, sub, unit
from footwork.view.pose import Pose

NAME_RANGE = 60.0  # metres
MAX_NAME = 32


class View:
    def __init__(self, game: Playable) -> None:
        self._game = game
        self._surroundings = Surroundings(game.level)
        self._chase = Chase(self._surroundings)
        self._renderer = Renderer(game.level, self._surroundings)
        self.third_person = True
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        """Catch up with the game, after it has been updated."""
        game = self._game
        self._platforms, self._others = game.platforms, game.others
        self._surroundings.follow(self._platforms)
        self._renderer.follow([game.player, *self._others], dt)
        self.camera = self._chase.follow(game.camera, game.player, dt) if self.third_person else game.camera

    def draw(self, canvas: Canvas) -> None:
        shows_player = not is_inside(self.camera, self._game.camera, self._game.player)
        self._renderer.draw(self.camera, self._platforms, shows_player)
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
