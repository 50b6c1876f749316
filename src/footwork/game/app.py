"""The window's loop. It plays any `Playable`; what is offline or online alone is in `Solo` and `Online`."""

import sys
import time
from typing import TYPE_CHECKING

import raylib as rl
from PIL import Image

from footwork.errors import FootworkError
from footwork.game.bots import bot_for
from footwork.game.controls.bindings import Bindings, bindings_file, read_bindings
from footwork.game.controls.mapping import Controls, Reading
from footwork.game.controls.menu import Menu
from footwork.game.interruption import interruption
from footwork.game.playable import Playable, spawn_yaw
from footwork.game.screen.canvas import Canvas
from footwork.game.screen.devices import Devices
from footwork.game.screen.hud import Hud
from footwork.game.screen.pause import draw_pause, pointed_cell
from footwork.game.screen.window import capture, open_window
from footwork.game.solo import Solo
from footwork.game.sound.cues import Cues
from footwork.game.sound.speaker import Speaker, open_speaker
from footwork.game.tally import Tally
from footwork.game.view import View
from footwork.geometry.vector import flatten, length
from footwork.local import MAX_FRAME

if TYPE_CHECKING:
    from footwork.game.online import Online


def run_window(
    game: Playable,
    title: str,
    *,
    solo: Solo | None = None,
    online: "Online | None" = None,
    bot: bool = False,
    frames: int | None = None,
) -> Image.Image:
    """Play until the window is closed, and return its last frame. Raises `NoDisplayError` if none can be opened."""
    with interruption() as interrupted, open_window("footwork"), open_speaker() as speaker:
        app = App(game, title, solo, online, bot, speaker)
        count, last, picture = 0, time.perf_counter(), None
        while picture is None:
            count, now = count + 1, time.perf_counter()
            app.update(now - last)
            last = now
            rl.BeginDrawing()
            app.draw()
            if count == frames or app.is_over or interrupted.is_set() or rl.WindowShouldClose():
                picture = capture()
            rl.EndDrawing()
        print(app.tally.summary(), flush=True)
        return picture


class App:
    def __init__(
        self, game: Playable, title: str, solo: Solo | None, online: "Online | None", bot: bool, speaker: Speaker
    ) -> None:
        self._game, self._solo, self._online = game, solo, online
        self._shows_network = online is not None
        self._title, self._shown_title = title, ""
        self._bot = bot_for(game.level) if bot else None
        self._view = View(game)
        self._devices, self._canvas = Devices(), Canvas()
        self._hud = Hud(self._canvas)
        bindings = _bindings()
        self._controls = Controls(bindings, spawn_yaw(game))
        self._menu = Menu(bindings, bindings_file())
        self._speaker, self._cues = speaker, Cues()
        self._device = "keys"  # the one that was used last
        self._focused = False
        self._has_goal = any(volume.kind == "goal" for volume in game.level._layout.volumes)
        self.tally = Tally(game.player)

    @property
    def is_over(self) -> bool:
        return self._menu.quits or self._game.state.startswith("closed")

    def update(self, dt: float) -> None:
        reading, menu = self._devices.read(), self._menu
        was_open = menu.is_open
        self._update_menu(reading)
        self._device = reading.pressed[-1][0] if reading.pressed else self._device
        self._view.rolls = menu.bindings.camera_roll
        if self._solo and (news := self._solo.reload(dt)):
            self._say(news, on_screen=not self._solo.problem)
        if not (was_open or menu.is_open):
            self._play(menu.leftover(reading), dt)
        elif self._solo is None:
            self._step(None, dt)  # a game that runs elsewhere doesn't wait

    def draw(self) -> None:
        canvas, hud, player = self._canvas, self._hud, self._game.player
        canvas.begin()
        self._view.draw(canvas)
        if self._menu.is_open:
            draw_pause(canvas, self._menu)
        else:
            speed = length(flatten(player.velocity, player.up))
            hud.draw(speed, player.mode, self.tally.clock if self._has_goal else None, self.tally.best)
            self._view.draw_crosshair(canvas)
            if self._bot is None:
                hud.draw_hints(self._controls.bindings, player, self._device)
        if self._online and self._shows_network:
            hud.draw_figures(self._online.figures())
        if self._game.state == "joining":
            hud.draw_problem("Waiting for the server...")
        if problem := (self._menu.is_open and self._menu.problem) or (self._solo and self._solo.problem):
            hud.draw_problem(problem)

    def _update_menu(self, reading: Reading) -> None:
        menu = self._menu
        was_focused, self._focused = self._focused, rl.IsWindowFocused()
        # Online, nothing would wait, and the menu would hide the game from a second window.
        if was_focused and not self._focused and self._bot is None and self._solo and not menu.is_open:
            menu.open()
        menu.update(reading, pointed_cell(self._canvas, reading.pointer) if menu.is_open else None)
        self._devices.capture_pointer(not menu.is_open and self._bot is None)
        title = f"footwork: {self._title}{' (paused)' if menu.is_open else ''}"
        if title != self._shown_title:
            self._shown_title = title
            rl.SetWindowTitle(title.encode())

    def _play(self, reading: Reading, dt: float) -> None:
        if self._controls.pressed("view", reading):
            self._view.third_person = not self._view.third_person
        if self._controls.pressed("network", reading):
            self._shows_network = not self._shows_network
        if self._solo and self._controls.pressed("restart", reading):
            self._solo.restart()
            self._controls.face(spawn_yaw(self._game))
            self.tally.restart(self._game.player)
            self._say("Restarted")
        self._step(reading, dt)

    def _step(self, reading: Reading | None, seconds: float) -> None:
        """The game is told the true time, which a server keeps whatever happens here; all else skips a stall."""
        game, online, dt = self._game, self._online, min(seconds, MAX_FRAME)
        if self._bot is not None:
            wish = self._bot.choose(dt, game.player, game.platforms)
        else:
            wish = self._controls.idle() if reading is None else self._controls.input(reading, dt)
        if online:
            online.before_frame(seconds)
        events = game.update(seconds, wish)
        for message in self.tally.update(dt, game.player, events):
            self._say(message)
        self._view.follow(dt, online.client.stats.server_position if online and self._shows_network else None)
        self._hud.update(dt)
        for sound, loudness in self._cues.update(dt, game.player, game.others, events):
            self._speaker.play(sound, loudness * self._controls.bindings.volume)

    def _say(self, message: str, on_screen: bool = True) -> None:
        print(message, flush=True)
        if on_screen:
            self._hud.say(message)


def _bindings() -> Bindings:
    try:
        return read_bindings(bindings_file())
    except FootworkError as error:
        print(f"footwork: {error} (using the default controls)", file=sys.stderr, flush=True)
        return Bindings()
