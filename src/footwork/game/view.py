"""The picture of a game: its camera, its world, its characters' names and the crosshair."""

from dataclasses import replace
from math import radians, tan

from footwork.errors import printable
from footwork.game.chase import Chase, is_inside
from footwork.game.drawing.renderer import Renderer, Shows
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.game.screen.hud import draw_crosshair
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import Vec, add_scaled, dot, length, sub, unit
from footwork.levels import guide_for
from footwork.moves.hook import HookSettings
from footwork.view.pose import Pose
from footwork.world.level import Level

NAME_RANGE = 60.0  # metres
MAX_NAME = 32


class View:
    def __init__(self, game: Playable) -> None:
        self._game = game
        self._level: Level | None = None
        self.third_person = not guide_for(game.level).first_person
        self.rolls = True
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
        eyes = game.camera.without(roll=self.third_person or not self.rolls)
        self.camera = self._chase.follow(eyes, game.player, dt) if self.third_person else eyes

    def draw(self, canvas: Canvas) -> None:
        shows: Shows = "hands"
        if self.third_person:
            shows = "nothing" if is_inside(self.camera, self._game.camera, self._game.player) else "figure"
        self._renderer.draw(self.camera, self._platforms, shows, self._ghost)
        for pose in self._others:
            if pose.name:
                self._draw_name(canvas, pose)

    def draw_crosshair(self, canvas: Canvas) -> None:
        """On what the character's own eye looks at, which in third person is off the middle of the screen."""
        hook = self._game.profile.moves.get("hook")
        if hook is None or not isinstance(hook.settings, HookSettings):
            if not self.third_person:
                draw_crosshair(canvas, canvas.width / 2, canvas.height / 2, False)
            return
        eyes, reach = self._game.camera, hook.settings.range
        distance = self._surroundings.room(eyes.eye, eyes.forward, reach)
        offset = sub(add_scaled(eyes.eye, eyes.forward, distance), self.camera.eye)
        if dot(offset, self.camera.forward) > 0.0:
            draw_crosshair(canvas, *self._on_screen(canvas, offset), distance < reach)

    def _on_screen(self, canvas: Canvas, offset: Vec) -> tuple[float, float]:
        """`offset` is from the camera, and in front of it."""
        camera = self.camera
        zoom = canvas.height / (2.0 * dot(offset, camera.forward) * tan(radians(camera.fov) / 2.0))
        return canvas.width / 2 + zoom * dot(offset, camera.right), canvas.height / 2 - zoom * dot(offset, camera.up)

    def _draw_name(self, canvas: Canvas, pose: Pose) -> None:
        camera = self.camera
        head = sub(add_scaled(pose.position, pose.up, pose.height - 0.5 * pose.radius), camera.eye)
        tag = add_scaled(head, pose.up, pose.radius)
        depth, distance = dot(tag, camera.forward), length(head)
        if depth < pose.radius or distance > NAME_RANGE:
            return
        if self._surroundings.room(camera.eye, unit(head), distance) < distance:
            return
        x, y = self._on_screen(canvas, tag)
        canvas.label(printable(pose.name[:MAX_NAME]), x, y - 14, 15)
