"""`footwork play` running on a private X display, driven by real key and mouse events."""

import os
import signal
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

PATIENCE = 60.0
SMALL = (480, 270)  # software rendering is slow, and this also tests resizing


@pytest.fixture
def environment(tmp_path):
    """With no display, and a config folder of its own."""
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return kept | {
        "XDG_CONFIG_HOME": str(tmp_path / "config"),
        "XDG_RUNTIME_DIR": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path / "data"),
    }


@pytest.fixture
def play(display, environment, tmp_path):
    """Starts `footwork play` with some arguments, and returns its `Window`."""
    windows = []

    def start(*arguments, command="play"):
        windows.append(Window([command, *arguments], environment | {"DISPLAY": display}, tmp_path))
        windows[-1].take_over(can_restart="--online" not in arguments and command == "play")
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()


class Window:
    def __init__(self, arguments, environment, folder):
        self.environment = environment
        self._log = folder / "output.txt"
        command = [sys.executable, "-m", "footwork", *map(str, arguments)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, env=environment, cwd=folder, stdout=log, stderr=log)

    @property
    def output(self):
        return self._log.read_text()

    def take_over(self, can_restart):
        self.id = self.wait_until(lambda: self.xdotool("search", "--name", "^footwork: "))
        self.xdotool("windowmove", self.id, 0, 0, "windowsize", self.id, *SMALL, "windowfocus", self.id)
        # Each restart that it reports is a frame that has passed, and the pointer needs a few to settle.
        for _ in range(3 if can_restart else 0):
            self.restart()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.strip()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, f"it ended:\n{self.output}"
            assert time.monotonic() < deadline, f"it never happened:\n{self.output}"
            time.sleep(0.03)
        return result

    def wait_for(self, text, times=1):
        self.wait_until(lambda: self.output.count(text) >= times)

    def tap(self, *keys):
        """Down and up at once, so nearly always inside one frame."""
        self.xdotool("key", "--delay", 0, *keys)

    def hold_until(self, key, text):
        before = self.output.count(text)
        self.xdotool("keydown", key)
        try:
            self.wait_for(text, before + 1)
        finally:
            self.xdotool("keyup", key)

    def restart(self):
        before = self.output.count("Restarted")
        self.tap("BackSpace")  # R reloads in the arena
        self.wait_for("Restarted", before + 1)

    def set_paused(self, paused):
        self.tap("Escape")
        self.wait_until(lambda: self.xdotool("getwindowname", self.id).endswith("(paused)") == paused)

    def picture(self):
        return ImageGrab.grab((0, 0, *SMALL), xdisplay=self.environment["DISPLAY"])

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.ended()

    def ended(self):
        assert self.process.wait(PATIENCE) == 0, self.output
        return self.output
