"""A person at the controls: each frame's reading becomes an `Input`, in 3D or from the side."""

from collections.abc import Sequence
from math import dist

from footwork.character.event import Event
from footwork.character.input import Input
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.ladder import LadderAssist
from footwork.game.controls.mapping import Controls, Pair, Reading
from footwork.game.controls.side_view import SideViewControls
from footwork.game.playable import Playable, spawn_yaw
from footwork.game.scene.scene import Scene
from footwork.game.scene.scene_2d import Scene2D

AT_SPAWN = 3.0  # metres


class PlayerController:
    def __init__(self, game: Playable, bindings: Bindings, scene: Scene) -> None:
        self._game = game
        self.controls = Controls(bindings, spawn_yaw(game))
        self.take_scene(scene)

    def take_scene(self, scene: Scene) -> None:
        self._scene, self._ladder = scene, LadderAssist()
        self._side_view = SideViewControls(scene.level, self.controls.bindings)

    def wish(self, reading: Reading, dt: float, pointer: Pair) -> Input:
        """`pointer` is the reading's, as the scene counts places."""
        game, scene = self._game, self._scene
        wish = self.controls.input(reading, dt, len(game.profile.weapons), game.camera.look_speed)
        if isinstance(scene, Scene2D):
            wish = self._side_view.applied(wish, reading, pointer if scene.has_aim else None, game.player, scene.frame)
            scene.pointer = self._side_view.pointer
        return self._ladder.applied(wish, game.player, scene.level.planar)

    def idle(self) -> Input:
        """Behind the pause screen."""
        wish = self._side_view.idle(self.controls.idle())
        return self._ladder.applied(wish, self._game.player, self._scene.level.planar)

    def face_as_spawned(self) -> None:
        self.controls.face(spawn_yaw(self._game))

    def notice(self, events: Sequence[Event]) -> None:
        """Back in a fight, the look that the player died with would as likely as not be at a wall."""
        player, spawns = self._game.player, self._scene.level.spawns
        is_back = player.weapon and any(each.kind == "respawn" and each.character == player.id for each in events)
        if is_back and any(dist(spawn, player.position) < AT_SPAWN for spawn in spawns):
            self.face_as_spawned()
