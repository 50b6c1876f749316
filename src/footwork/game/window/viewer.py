"""Watching a recording in the window: its keys and its seek bar, round the frame loop."""

import raylib as rl

from footwork.game.controls.mapping import Reading
from footwork.game.hud.combat import shown_name
from footwork.game.meshes.lettering import ACCENT, PANEL
from footwork.game.sessions.replay import Replay
from footwork.game.window.canvas import MUTED, Rectangle
from footwork.game.window.overlay.hud import draw_fight, draw_items, draw_scoreboard
from footwork.game.window.screen import Screen
from footwork.game.window.speaker import Speaker

KEYS = {"space": "pause", "left": "back", "right": "on", "up": "faster", "down": "slower", "home": "start", "n": "next"}
PAD = {"a": "pause", "dpad_left": "back", "dpad_right": "on", "dpad_up": "faster", "dpad_down": "slower", "x": "next"}
HINT = "Space: pause     Left Right: seek     Up Down: speed     N: next character     Esc: leave"


class Viewer(Screen):
    def __init__(self, replay: Replay, title: str, speaker: Speaker) -> None:
        super().__init__(replay, speaker)
        self._replay, self._playback, self.is_over = replay, replay.game, False
        rl.SetWindowTitle(f"footwork: {title}".encode())

    def update(self, dt: float) -> None:
        reading = self._devices.read()
        for device, name in reading.pressed:
            self.is_over |= name == "escape"
            if (moment := self._replay.obey((KEYS if device == "keys" else PAD).get(name, name))) is not None:
                self._seek(moment)
        self._scrub(reading)
        self.step(dt, reading)
        self.loop.wants_scores &= ("gamepad", "dpad_right") not in reading.held

    def draw(self) -> None:
        canvas, playback, hud = self.canvas, self._playback, self.draw_world()
        if playback.player.weapon:
            draw_fight(canvas, hud.fight)
        draw_items(canvas, hud.items)
        if self.loop.wants_scores:
            draw_scoreboard(canvas, hud.scores)
        canvas.label(HINT, canvas.width / 2, 34, 17)
        left, top, width, height = self._bar()
        canvas.box((20, top - 23, canvas.width - 40, 52), PANEL)
        canvas.box((left, top, width, height), MUTED, 3.0)
        along = width * playback.seconds / max(playback.duration, 1e-9)
        canvas.ring(left + along, top + height / 2, (0.0, 9.0), ACCENT)
        who = shown_name(playback.player.name, playback.player.id)
        canvas.text(canvas.shortened(who, 18, left - 56), 36, top + 3, 18)
        pace = "paused" if playback.paused else f"x{playback.speed:g}"
        canvas.text(f"{_clock(playback.seconds)} / {_clock(playback.duration)}", left + width + 24, top + 3, 18)
        canvas.text(pace, canvas.width - 36, top + 3, 16, ACCENT, 1.0)

    def summary(self) -> str:
        return f"Watched up to {self._playback.seconds:.2f} s of {self._playback.duration:.2f}"

    def _scrub(self, reading: Reading) -> None:
        (left, top, width, _), (x, y) = self._bar(), (each / self.canvas.scale for each in reading.pointer)
        if ("keys", "mouse_left") in reading.held and abs(y - top) < 30 and left - 12 < x < left + width + 12:
            self._seek((x - left) / width * self._playback.duration)

    def _seek(self, seconds: float) -> None:
        self._playback.seek(seconds)
        self.loop.cut()
        self.loop.scene.follow(10.0)  # long enough for a camera to settle, which it otherwise wouldn't while paused

    def _bar(self) -> Rectangle:
        return 170.0, self.canvas.height - 49.0, self.canvas.width - 440.0, 6.0


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(100.0 * seconds), 6000)
    return f"{minutes}:{hundredths / 100.0:05.2f}"
