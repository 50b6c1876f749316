"""Opens the window, runs it, and takes pictures of it."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import raylib as rl
from PIL import Image

from footwork.game.errors import NoDisplayError
from footwork.game.interruption import interruption
from footwork.game.window.speaker import Speaker, open_speaker

if TYPE_CHECKING:
    from footwork.game.window.app import App
    from footwork.game.window.viewer import Viewer

SIZE = (1280, 720)
SMALLEST = (320, 180)
MAX_FRAME_RATE = 360  # for drivers that don't wait for the monitor
GLFW_PLATFORM, GLFW_PLATFORM_X11 = 0x00050003, 0x00060004


@contextmanager
def open_window(title: str, size: tuple[int, int] = SIZE) -> Iterator[None]:
    rl.SetTraceLogLevel(rl.LOG_NONE)
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ and "WAYLAND_DISPLAY" not in os.environ:
        # There can be no Wayland, and its library would print an error on being tried.
        rl.glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11)
    rl.SetConfigFlags(rl.FLAG_WINDOW_RESIZABLE | rl.FLAG_MSAA_4X_HINT | rl.FLAG_VSYNC_HINT)
    rl.InitWindow(*size, title.encode())
    if not rl.IsWindowReady():
        raise NoDisplayError("there is no display with OpenGL 3.3")
    try:
        rl.SetExitKey(rl.KEY_NULL)
        rl.SetWindowMinSize(*SMALLEST)
        rl.SetTargetFPS(MAX_FRAME_RATE)
        yield
    finally:
        rl.CloseWindow()


def aspect() -> float:
    return max(rl.GetRenderWidth(), 1) / max(rl.GetRenderHeight(), 1)


def capture() -> Image.Image:
    """What has been drawn in this frame. Call it before the frame ends."""
    rl.rlDrawRenderBatchActive()
    size = rl.GetRenderWidth(), rl.GetRenderHeight()
    pixels = rl.rlReadScreenPixels(*size)
    picture = Image.frombytes("RGBA", size, rl.ffi.buffer(pixels, 4 * size[0] * size[1])[:])
    rl.MemFree(pixels)
    return picture.convert("RGB")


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
