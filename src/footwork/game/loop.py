"""The window's loop."""

import time
from collections.abc import Callable
from typing import Protocol

import raylib as rl
from PIL import Image

from footwork.game.interruption import interruption
from footwork.game.screen.window import capture, open_window
from footwork.game.sound.speaker import Speaker, open_speaker


class Shown(Protocol):
    @property
    def is_over(self) -> bool: ...
    def update(self, dt: float) -> None: ...
    def draw(self) -> None: ...
    def summary(self) -> str: ...


def run_window(start: Callable[[Speaker], Shown], frames: int | None) -> Image.Image:
    """Run until the window is closed, and return its last frame. Raises `NoDisplayError` if none can be opened."""
    with interruption() as interrupted, open_window("footwork"), open_speaker() as speaker:
        app = start(speaker)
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
        print(app.summary(), flush=True)
        return picture
