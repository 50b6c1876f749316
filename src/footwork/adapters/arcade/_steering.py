"""Makes inputs of a sprite's `change_x` and `change_y`, which are pixels a frame."""

import arcade

import footwork as fw
from footwork.adapters._driver import Driver
from footwork.adapters._tuning import setting
from footwork.adapters.arcade._platforms import FRAME_RATE
from footwork.character.character import actor_of


def jump_height(speed: float, gravity: float) -> float:
    """Arcade takes a whole frame's gravity before it moves, which is like leaving with half a frame's less."""
    return max(speed - 0.5 * gravity / FRAME_RATE, 0.0) ** 2 / (2.0 * gravity) if gravity else 0.0


def _set_velocity(character: fw.Character, x: float, y: float) -> None:
    """Not as a launch, since in Arcade a `change_x` of 0 stops a sprite in the air too."""
    actor = actor_of(character)
    launched_at, character.velocity = actor.state.launched_at, (x, y)
    actor.state.launched_at = launched_at


class Steering:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.jumps = 0  # since the ground or a ladder
        self.jump_asked = False
        self.taps = self.held = 0  # buttons
        self._aim = 0.0
        self._jump_held = False
        self._airborne = 0.0
        self._climbing = False
        self._across = 0.0
        self._shown = 0.0  # the change_y that the sprite was left with

    def can_jump(self) -> bool:
        profile = self._driver.profile
        if self._driver.game.state != "playing" or "jump" not in profile.moves:
            return False
        if self._driver.game.player.grounded or self._has_foothold():
            return True
        return bool(max(self.jumps, 1) <= setting(profile, "jump.air_jumps"))

    def _has_foothold(self) -> bool:
        return self.jumps == 0 and self._airborne < max(setting(self._driver.profile, "jump.coyote_time"), 1e-9)

    def restart(self) -> None:
        """The character's moves have started afresh, so a held button would count as pressed again."""
        self._jump_held = False

    def input(self, sprite: arcade.Sprite, unit: float) -> fw.Input:
        """`unit` is a pixel a frame, in metres a second."""
        across, up = sprite.change_x * unit, sprite.change_y * unit
        climbing = self._climbing and not self.jump_asked
        if not climbing and (self.jump_asked or sprite.change_y != self._shown):
            self._launch(up)
        if not climbing and not self._driver.game.player.grounded and 0.0 < across * self._across < self._across**2:
            self._slow_down(across - self._across)
        self.jump_asked, self._across = False, across
        label, move = ("climb.speed", (across, up)) if climbing else ("walk.speed", (across, 0.0))
        wanted = max(map(abs, move))
        if wanted > setting(self._driver.profile, label):
            self._driver.tune("the speed", {label: wanted})
        most = setting(self._driver.profile, label) or 1.0
        buttons = fw.Button.CLIMB | (fw.Button.JUMP if self._jump_held else 0)
        buttons, self.taps = buttons | self.held | self.taps, 0
        self._aim = 180.0 if across < 0.0 else 0.0 if across > 0.0 else self._aim
        return fw.Input((move[0] / most, move[1] / most), buttons=buttons, aim=self._aim)

    def _slow_down(self, change: float) -> None:
        """In the air, a stick that is only eased off keeps the speed."""
        game = self._driver.game
        if isinstance(game, fw.Local):
            _set_velocity(game.character, game.character.velocity[0] + change, game.character.velocity[1])
        else:
            self._driver.say("slowing", "online, a smaller change_x doesn't slow the player in the air until it is 0")

    def _launch(self, speed: float) -> None:
        game, gravity = self._driver.game, self._driver.profile.body.gravity
        height = jump_height(speed, gravity)
        if height and self.can_jump():
            self._driver.tune("the jump's speed", {"jump.height": height})
            self._driver.note(fw.Input(buttons=fw.Button.CLIMB))  # lets go, so that this is a fresh press
            self._jump_held = True
        elif isinstance(game, fw.Local):
            _set_velocity(game.character, game.character.velocity[0], speed - 0.5 * gravity / FRAME_RATE)
        elif speed <= 0.0 or game.player.velocity[1] > speed:
            self._jump_held = False
            if speed:
                self._driver.say("cut", "online, lowering change_y can only end a jump")
        else:
            self._driver.say("launch", "online, raising change_y does nothing unless can_jump()")

    def show(self, sprite: arcade.Sprite, unit: float, dt: float, events: list[fw.Event]) -> None:
        pose, was_climbing = self._driver.game.player, self._climbing
        self._climbing = pose.mode == "climb"
        jumped = sum(event.kind == "jump" and event.character == pose.id for event in events)
        if jumped:
            self.jumps = jumped + (0 if self._has_foothold() else max(self.jumps, 1))
        if pose.grounded or self._climbing:
            self.jumps, self._airborne = 0, 0.0
        else:
            self._airborne += dt
        if not self._climbing and not pose.grounded:
            sprite.change_y = (pose.velocity[1] + 0.5 * self._driver.profile.body.gravity / FRAME_RATE) / unit
        elif not (self._climbing and was_climbing):
            sprite.change_y = 0.0
        self._shown = sprite.change_y
