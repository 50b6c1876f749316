"""The picture of a game: its camera, its world, its effects, its characters' names and the crosshair."""

from collections.abc import Sequence
from dataclasses import replace
from math import radians, tan

from footwork.character.event import Event
from footwork.errors import printable
from footwork.game.chase import Chase, is_inside
from footwork.game.drawing.renderer import Renderer, Shows
from footwork.game.effects import Effects
from footwork.game.match import MAX_NAME, Match
from footwork.game.playable import Playable
from footwork.game.screen.canvas import Canvas
from footwork.game.screen.combat import draw_sights
from footwork.game.screen.hud import draw_crosshair
from footwork.game.surroundings import Surroundings
from footwork.geometry.vector import Vec, add_scaled, dot, length, sub, unit
from footwork.levels import guide_for
from footwork.moves.hook import HookSettings
from footwork.view.pose import Pose
from footwork.weapons import Gun
from footwork.world.level import Level

NAME_RANGE = 60.0  # metres


class View:
    def __init__(self, game: Playable) -> None:
        self._game = game
        self._level: Level | None = None
        self.third_person = not guide_for(game.level).first_person
        self.rolls = self.bobs = self.kicks = True
        self.follow(0.0)

    def follow(self, dt: float, events: Sequence[Event] = (), ghost: Vec | None = None) -> None:
        """Catch up with the game, after it has been updated. `ghost` is where a server last had the player."""
        game = self._game
        if game.level is not self._level:  # a server can send another
            self._level, self._surroundings = game.level, Surroundings(game.level)
            self.effects = Effects()
            self._chase = Chase(self._surroundings)
            self._renderer = Renderer(game.level, self._surroundings)
        # On the player, or round the camera, it would only be in the way.
        apart = ghost is not None and length(sub(ghost, game.player.position)) > 0.2 * game.player.radius
        self._ghost = replace(game.player, position=ghost) if ghost and apart and self.third_person else None
        self._platforms, self._others = game.platforms, game.others
        self._surroundings.follow(self._platforms)
        poses, weapons = [game.player, *self._others], game.profile.weapons
        self._renderer.follow(poses, weapons, dt)
        eyes = game.camera.without(roll=self.third_person or not self.rolls, bob=not self.bobs, kick=not self.kicks)
        self.camera = self._chase.follow(eyes, game.player, dt) if self.third_person else eyes
        muzzles = {pose.id: pose.muzzle for pose in poses} | (
            {} if self.third_person else {game.player.id: eyes.muzzle}
        )
        self.effects.update(dt, events, muzzles, weapons)

    def draw(self, canvas: Canvas) -> None:
        shows: Shows = "hands"
        if self.third_person:
            shows = "nothing" if is_inside(self.camera, self._game.camera, self._game.player) else "figure"
        self._renderer.draw(self.camera, self._platforms, shows, self._ghost, self.effects)
        for pose in self._others:
            if pose.name and pose.alive:
                self._draw_name(canvas, pose)

    def draw_crosshair(self, canvas: Canvas, match: Match | None = None) -> None:
        """On what the character's own eye looks at, which in third person is off the middle of the screen."""
        game, eyes = self._game, self._game.camera
        hook, gun = game.profile.moves.get("hook"), game.profile.weapons.get(game.player.weapon)
        reach = hook.settings.range if hook is not None and isinstance(hook.settings, HookSettings) else 0.0
        distance = self._surroundings.room(eyes.eye, eyes.forward, reach) if reach else 0.0
        hook_reaches = distance < reach
        if isinstance(gun, Gun):
            distance = self._surroundings.line_of_fire(eyes.eye, eyes.forward, gun.range, self._others)
        elif self.third_person and not reach:
            return
        x, y = canvas.width / 2, canvas.height / 2
        if self.third_person:
            offset = sub(add_scaled(eyes.eye, eyes.forward, distance), self.camera.eye)
            if dot(offset, self.camera.forward) <= 0.0:
                return
            x, y = self._on_screen(canvas, offset)
        if gun is None:
            draw_crosshair(canvas, x, y, hook_reaches)
        else:
            draw_sights(canvas, x, y, hook_reaches, match or Match())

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
