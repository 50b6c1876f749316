"""Runs the window."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import raylib as rl
from PIL import Image

from footwork.game.interruption import interruption
from footwork.game.window.display import capture, open_window
from footwork.game.window.speaker import Speaker, open_speaker

if TYPE_CHECKING:
    from footwork.game.window.app import App
    from footwork.game.window.viewer import Viewer


def run_window(start: Callable[[Speaker], "App | Viewer"], frames: int | None) -> Image.Image:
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
