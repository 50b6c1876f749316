"""Opens the window, and takes pictures of it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import raylib as rl
from PIL import Image

from footwork.game.errors import NoDisplayError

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
