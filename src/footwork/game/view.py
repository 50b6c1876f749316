"""The picture of a 3D game: its camera, its world, its characters' names and the crosshair."""

from math import radians, tan

from footwork.game.base_view import BaseView
from footwork.game.chase import Chase, is_inside
from footwork.game.controls.bindings import Bindings
from footwork.game.drawing.renderer import Renderer, Shows
from footwork.game.drawing.scenery import is_space
from footwork.game.match import Match
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.geometry.vector import Vec, add_scaled, dot, length, sub, unit
from footwork.levels import guide_for
from footwork.view.pose import Pose

NAME_RANGE = 60.0  # metres
SIGHT = 50.0  # metres at which the crosshair of a weapon with no range of its own is drawn


class View(BaseView):
    def __init__(self, game: Playable, bindings: Bindings | None = None) -> None:
        super().__init__(game, bindings)
        self.third_person = not guide_for(game.level).first_person
        self._chase = Chase(self.surroundings, is_space(game.level))
        self._renderer = Renderer(game.level, self.surroundings)
        self.follow(0.0)

    def switch(self) -> None:
        self.third_person = not self.third_person

    def draw(self, canvas: Canvas) -> None:
        shows: Shows = "hands"
        if self.third_person:
            shows = "nothing" if is_inside(self.camera, self._game.camera, self._game.player) else "figure"
        ghost = self._ghost
        if ghost and not self.third_person and length(sub(ghost.center, self.camera.eye)) < ghost.height:
            ghost = None  # it would surround the camera
        self._renderer.draw(self.camera, self._platforms, self._cast, shows, ghost, self.effects)
        for pose in self._others:
            if pose.name and (tag := self._name_tag(pose)):
                self._draw_name(canvas, pose, *self._on_screen(canvas, tag))

    def draw_crosshair(self, canvas: Canvas, match: Match | None = None) -> None:
        """On what the character's own eye looks at, which in third person is off the middle of the screen."""
        game, eyes, reach = self._game, self._game.camera, self._reach
        distance = self.surroundings.room(eyes.eye, eyes.forward, reach) if reach else 0.0
        in_reach = distance < reach
        if weapon := game.profile.weapons.get(game.player.weapon):
            sight = getattr(weapon, "range", SIGHT)
            distance = self.surroundings.line_of_fire(eyes.eye, eyes.forward, sight, self._others)
        elif self.third_person and not reach:
            return
        x, y = canvas.width / 2, canvas.height / 2
        if self.third_person:
            offset = sub(add_scaled(eyes.eye, eyes.forward, distance), self.camera.eye)
            if dot(offset, self.camera.forward) <= 0.0:
                return
            x, y = self._on_screen(canvas, offset)
        self._draw_sights(canvas, x, y, in_reach, match)

    def _follow_player(self, dt: float) -> Vec:
        game, settings = self._game, self.settings
        level = self.third_person or not settings.camera_roll
        eyes = game.camera.without(roll=level, bob=not settings.weapon_bob, kick=not settings.camera_kick)
        self.camera = self._chase.follow(eyes, game.player, dt) if self.third_person else eyes
        return game.player.muzzle if self.third_person else eyes.muzzle

    def _on_screen(self, canvas: Canvas, offset: Vec) -> tuple[float, float]:
        """`offset` is from the camera, and in front of it."""
        camera = self.camera
        zoom = canvas.height / (2.0 * dot(offset, camera.forward) * tan(radians(camera.fov) / 2.0))
        return canvas.width / 2 + zoom * dot(offset, camera.right), canvas.height / 2 - zoom * dot(offset, camera.up)

    def _name_tag(self, pose: Pose) -> Vec | None:
        """From the camera, if the character can be seen."""
        camera = self.camera
        head = sub(add_scaled(pose.position, pose.up, pose.height - 0.5 * pose.radius), camera.eye)
        tag, distance = add_scaled(head, pose.up, pose.radius), length(head)
        if dot(tag, camera.forward) < pose.radius or distance > NAME_RANGE:
            return None
        return None if self.surroundings.room(camera.eye, unit(head), distance) < distance else tag
