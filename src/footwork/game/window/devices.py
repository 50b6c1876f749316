"""Reads the keyboard, the mouse and the gamepads."""

from typing import Literal

import raylib as rl

from footwork.game.controls.mapping import Pair, Reading
from footwork.game.menu.names import GAMEPAD_CODES, KEY_CODES, MOUSE_CODES, WHEEL_DOWN, WHEEL_UP

KEY_NAMES = {code: name for name, code in KEY_CODES.items()}
GAMEPADS = 4
GLFW_STICKY_MOUSE_BUTTONS = 0x00033003
# Capturing the pointer moves it, and for this many frames that would show as a look.
SETTLING_FRAMES = 2

PointerMode = Literal["free", "hidden", "captured"]


class Devices:
    def __init__(self) -> None:
        self._window = rl.glfwGetCurrentContext()
        # raylib misses a click that is over within a frame. In this mode GLFW keeps it until it is asked.
        rl.glfwSetInputMode(self._window, GLFW_STICKY_MOUSE_BUTTONS, 1)
        self._held: set[tuple[str, str]] = set()
        self._mode: PointerMode = "free"
        self._settling = 0
        self._wheel = 0.0  # a touchpad scrolls by parts of a notch

    def set_pointer(self, mode: PointerMode) -> None:
        if mode != self._mode:
            if "captured" in (mode, self._mode):
                self._settling = SETTLING_FRAMES
                (rl.DisableCursor if mode == "captured" else rl.EnableCursor)()
            if mode != "captured":
                (rl.HideCursor if mode == "hidden" else rl.ShowCursor)()
            self._mode = mode

    def read(self) -> Reading:
        pads = [pad for pad in range(GAMEPADS) if rl.IsGamepadAvailable(pad)]
        held = {("keys", name) for name, code in MOUSE_CODES.items() if rl.glfwGetMouseButton(self._window, code)}
        for pad in pads:
            held |= {("gamepad", name) for name, code in GAMEPAD_CODES.items() if rl.IsGamepadButtonDown(pad, code)}
        # The queue has every press, which `IsKeyPressed` doesn't.
        pressed = [("keys", KEY_NAMES[code]) for code in iter(rl.GetKeyPressed, 0) if code in KEY_NAMES]
        pressed += sorted(held - self._held)
        self._held = held
        self._wheel += rl.GetMouseWheelMove()
        if abs(self._wheel) >= 1.0:
            pressed.append(("keys", WHEEL_UP if self._wheel > 0.0 else WHEEL_DOWN))
            self._wheel = 0.0
        keys = {("keys", name) for name, code in KEY_CODES.items() if rl.IsKeyDown(code)}
        pointer, motion = rl.GetMousePosition(), rl.GetMouseDelta()
        self._settling -= 1
        return Reading(
            frozenset(held | keys),
            tuple(pressed),
            (pointer.x, pointer.y),
            (motion.x, motion.y) if self._settling < 0 else (0.0, 0.0),
            _stick(pads, rl.GAMEPAD_AXIS_LEFT_X, rl.GAMEPAD_AXIS_LEFT_Y),
            _stick(pads, rl.GAMEPAD_AXIS_RIGHT_X, rl.GAMEPAD_AXIS_RIGHT_Y),
        )


def _stick(pads: list[int], across: int, down: int) -> Pair:
    """Of several gamepads, the one that is tilted most."""
    sticks = [(rl.GetGamepadAxisMovement(pad, across), rl.GetGamepadAxisMovement(pad, down)) for pad in pads]
    return max(sticks, key=lambda stick: abs(stick[0]) + abs(stick[1]), default=(0.0, 0.0))
