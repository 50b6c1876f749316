"""A person at the controls: each frame's reading becomes an `Input`, in 3D or from the side."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from footwork.character.event import Event
from footwork.character.input import Button, Input
from footwork.game.controls.bindings import Bindings, abilities_of
from footwork.game.controls.mapping import Controls, Pair, Reading, changed
from footwork.game.controls.side_view import SideViewControls
from footwork.game.playable import Playable, lacking_slots, spawn_yaw
from footwork.game.scene.scene import Scene
from footwork.game.scene.scene_2d import Scene2D
from footwork.geometry.vector import add_scaled
from footwork.view.pose import Pose

AT_SPAWN = 3.0  # metres
GRABBING = 0.5  # of a stick's tilt


class PlayerController:
    def __init__(self, game: Playable, bindings: Bindings, scene: Scene) -> None:
        self._game, self._scene, self._ladder = game, scene, LadderAssist()
        self.controls = Controls(bindings, spawn_yaw(game))
        self._side_view = SideViewControls(scene.level, bindings)
        self._keeps_draw = False  # of a bow, from a pause until the player takes the trigger again

    def wish(self, reading: Reading, dt: float, pointer: Pair) -> Input:
        """`pointer` is the reading's, as the scene counts places."""
        game, scene = self._game, self._scene
        self.controls.abilities = moves = abilities_of(game.profile)
        lacking = lacking_slots(game.profile, game.player)
        wish = self.controls.input(reading, dt, len(game.profile.weapons), game.camera.look_speed, lacking)
        if isinstance(scene, Scene2D):
            wish = self._side_view.applied(wish, reading, pointer if scene.has_aim else None, game.player, scene.frame)
            scene.pointer = self._side_view.pointer
        self._keeps_draw = self._keeps_draw and Button.FIRE not in wish.buttons
        player, wish = game.player, self._with_draw(wish)
        below = replace(player, position=add_scaled(player.position, player.up, -0.5 * player.height - player.radius))
        over_ladder = player.grounded and scene.queries.is_at_climbable(below)
        # Where the button clings to walls too, only a ladder may be taken hold of unasked.
        if "wall_slide" in moves and not (over_ladder or player.mode == "climb" or self._is_near_ladder()):
            return wish
        return self._ladder.applied(wish, player, scene.level.planar, over_ladder)

    def _is_near_ladder(self) -> bool:
        player = self._game.player
        sides = [add_scaled(player.position, player.forward, side * player.radius) for side in (-1.0, 0.0, 1.0)]
        return any(self._scene.queries.is_at_climbable(replace(player, position=at)) for at in sides)

    def idle(self) -> Input:
        """Behind the pause screen."""
        self._keeps_draw = True
        wish = self._with_draw(self._side_view.idle(self.controls.idle()))
        return self._ladder.applied(wish, self._game.player, self._scene.level.planar)

    def _with_draw(self, wish: Input) -> Input:
        self._keeps_draw = self._keeps_draw and bool(self._game.player.shown.get("bow.drawing"))
        return changed(wish, buttons=wish.buttons | Button.FIRE) if self._keeps_draw else wish

    def face_as_spawned(self) -> None:
        self.controls.face(spawn_yaw(self._game))

    def notice(self, events: Sequence[Event]) -> None:
        """Back in a fight, the look that the player died with would as likely as not be at a wall."""
        player, spawns = self._game.player, self._scene.level.spawns
        is_back = player.weapon and any(each.kind == "respawn" and each.character == player.id for each in events)
        if is_back and any(dist(spawn, player.position) < AT_SPAWN for spawn in spawns):
            self.face_as_spawned()


class LadderAssist:
    """Makes ladders work as players expect: up or down takes hold, and the hold lasts while the keys rest."""

    def __init__(self) -> None:
        self._keeps_hold = False

    def applied(self, wish: Input, player: Pose, planar: bool, over_ladder: bool = False) -> Input:
        """Under the climb button itself, the hold lasts only as long as the press."""
        rise = wish.lift or (wish.axes[1] if planar else 0.0)
        if Button.CLIMB in wish.buttons:
            self._keeps_hold = False
        elif rise > GRABBING or (rise < -GRABBING and (over_ladder or not player.grounded)):
            self._keeps_hold = True
        elif player.mode != "climb" or (player.grounded and (planar or wish.move[1] <= 0.0)):
            self._keeps_hold = False
        return changed(wish, buttons=wish.buttons | Button.CLIMB) if self._keeps_hold else wish
