"""What playing and watching share in the window: the devices, the speaker and the picture of the world."""

import sys
from functools import cached_property

from footwork.errors import FootworkError
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.hud.state import Hud
from footwork.game.loop import FrameLoop, Output
from footwork.game.menu.stored import bindings_file, read_bindings
from footwork.game.scene.scene_2d import Scene2D
from footwork.game.sessions.session import Session
from footwork.game.window.canvas import Canvas
from footwork.game.window.devices import Devices
from footwork.game.window.display import aspect
from footwork.game.window.drawing.renderer import Renderer
from footwork.game.window.drawing.side_renderer import SideRenderer
from footwork.game.window.speaker import Speaker


class Screen:
    def __init__(self, session: Session, speaker: Speaker, bot: bool = False) -> None:
        self.loop = FrameLoop(session, _saved_bindings(), aspect, bot)
        self.canvas, self._devices, self._speaker = Canvas(), Devices(), speaker
        self._renderer = self._load_level()

    def step(self, seconds: float, reading: Reading | None = None) -> Output:
        """Run the loop for a frame, and play its sounds."""
        pointer = None if reading is None else self.canvas.from_pixels(reading.pointer)
        output = self.loop.update(seconds, reading, pointer)
        for sound, loudness in output.sounds:
            self._speaker.play(sound, loudness * self.loop.bindings.volume)
        return output

    def draw_world(self) -> Hud:
        """With the names over it. Returns the HUD, for the caller to draw as much more of as it likes."""
        if self.loop.scene is not self._renderer.scene:
            self._renderer.leave()
            self._renderer = self._load_level()
        self.canvas.begin()
        self._renderer.draw()
        hud = self.loop.hud()
        for name, place in hud.names:
            x, y = self.canvas.from_scene(place)
            self.canvas.label(name, x, y - 14, 15)
        return hud

    def _load_level(self) -> Renderer | SideRenderer:
        scene = self.loop.scene
        if isinstance(scene, Scene2D):
            self._side_renderer.enter(scene)
            return self._side_renderer
        self._3d_renderer.enter(scene)
        return self._3d_renderer

    @cached_property
    def _side_renderer(self) -> SideRenderer:
        return SideRenderer()

    @cached_property
    def _3d_renderer(self) -> Renderer:
        return Renderer()


def _saved_bindings() -> Bindings:
    try:
        return read_bindings(bindings_file())
    except FootworkError as error:
        print(f"footwork: {error} (using the default controls)", file=sys.stderr, flush=True)
        return Bindings()
