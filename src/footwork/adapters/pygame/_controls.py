"""Inputs from pygame's events."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pygame
from pygame._sdl2 import controller

from footwork import Button, Input, arguments
from footwork.character.input import squared
from footwork.errors import FootworkError, brief, suggestion

# A key's constant, or a name such as "mouse1" or "pad0".
Control = int | str

DEFAULTS: dict[str, list[Control]] = {
    "left": [pygame.K_a, pygame.K_LEFT],
    "right": [pygame.K_d, pygame.K_RIGHT],
    "up": [pygame.K_w, pygame.K_UP],
    "down": [pygame.K_s, pygame.K_DOWN],
    "jump": [pygame.K_SPACE, "pad0"],
    "crouch": [pygame.K_LCTRL, pygame.K_c, "pad1"],
    "climb": [pygame.K_LSHIFT, "pad2"],
    "hook": [pygame.K_e, "pad3"],
    "blast": [pygame.K_q],
    "use": [pygame.K_f, "pad6"],
    "sprint": [pygame.K_LALT, "pad8"],
    "dash": [pygame.K_x, "pad9"],
    "reload": [pygame.K_r],
    "fire": ["mouse1", "pad5"],
    "aim": ["mouse3", "pad4"],
}
BUTTONS = {name.lower(): button for name, button in Button.__members__.items()}
ACTIONS = ["left", "right", "up", "down", *BUTTONS]
DEAD_ZONE = 0.2
# Any pad that SDL knows has its buttons numbered as an Xbox pad's.
_PAD = "A B X Y LEFTSHOULDER RIGHTSHOULDER BACK START LEFTSTICK RIGHTSTICK GUIDE DPAD_UP DPAD_DOWN DPAD_LEFT DPAD_RIGHT"
PAD_NUMBERS = {getattr(pygame, f"CONTROLLER_BUTTON_{name}"): number for number, name in enumerate(_PAD.split())}
RAW = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION)


class Controls:
    """Makes inputs of pygame's events.

    `bindings` gives actions other controls than their own, as in {"jump": [pygame.K_z, "pad0"]}. For two on one
    machine, give each its own keys, and as `pad` the number of its gamepad: 0 is the first that was plugged in.
    """

    def __init__(
        self, bindings: Mapping[str, Control | Iterable[Control]] | None = None, *, pad: int | None = None
    ) -> None:
        self._pad = None if pad is None else arguments.whole(pad, "pad", 0, 255)
        is_mapping = isinstance(bindings, Mapping | None)
        arguments.require(is_mapping, bindings, "bindings", "a mapping of actions to controls")
        given = {action: _checked(action, controls) for action, controls in (bindings or {}).items()}
        taken = set().union(*given.values())
        self._bindings = {action: set(controls) - taken for action, controls in DEFAULTS.items()} | given
        self._held: set[Control] = set()
        self._stick = [0.0, 0.0]
        self._pads: dict[int, Any] = {}  # pygame sends a pad's events only while something keeps it open
        self._known: dict[int, Any] = {}  # those that SDL has a mapping for
        self._slot = 0

    def read(self, events: Iterable[pygame.event.Event], *, aim: float = 0, yaw: float = 0, pitch: float = 0) -> Input:
        """Call once a frame with all its events. A key that went down and up among them counts for this frame."""
        arguments.require(isinstance(events, Iterable), events, "events", "a list, as from pygame.event.get()")
        pressed: set[Control] = set()
        for event in events:
            self._handle(event, pressed)
        active = {action for action, controls in self._bindings.items() if controls & (self._held | pressed)}
        across, down = (tilt if abs(tilt) > DEAD_ZONE else 0.0 for tilt in self._stick)
        across, down = squared((across, down))
        move = (across + ("right" in active) - ("left" in active), ("up" in active) - ("down" in active) - down)
        buttons = sum(button for action, button in BUTTONS.items() if action in active)
        return Input(move, yaw=yaw, pitch=pitch, aim=aim, buttons=buttons, slot=self._slot)

    def _handle(self, event: pygame.event.Event, pressed: set[Control]) -> None:
        is_of_pad = self._pad is not None and hasattr(event, "instance_id")
        if is_of_pad and [event.instance_id] != list(self._pads)[self._pad :][:1]:
            if event.type == pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
        elif event.type in RAW and getattr(event, "instance_id", None) in self._known:
            return
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.JOYBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN):
            self._held.add(_control(event))
            pressed.add(_control(event))
            if event.type == pygame.KEYDOWN and pygame.K_1 <= event.key <= pygame.K_9:
                self._slot = event.key - pygame.K_1
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.JOYBUTTONUP, pygame.CONTROLLERBUTTONUP):
            self._held.discard(_control(event))
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._stick[event.axis] = event.value
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis < 2:
            self._stick[event.axis] = max(event.value / 32767, -1.0)
        elif event.type == pygame.JOYDEVICEADDED:
            pad = pygame.joystick.Joystick(event.device_index)
            self._pads[pad.get_instance_id()] = pad
            controller.init()
            if controller.is_controller(event.device_index):
                self._known[pad.get_instance_id()] = controller.Controller(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
            self._known.pop(event.instance_id, None)
            self._stick = [0.0, 0.0]
            self._held = {control for control in self._held if not str(control).startswith("pad")}


def _control(event: pygame.event.Event) -> Control:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return int(event.key)
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        return f"pad{PAD_NUMBERS.get(event.button, event.button)}"
    return f"{'pad' if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) else 'mouse'}{event.button}"


def _checked(action: str, given: Control | Iterable[Control]) -> set[Control]:
    if action not in ACTIONS:
        raise FootworkError(f"there is no action {brief(action)}; {suggestion(action, ACTIONS)}")
    controls = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for control in controls:
        known = re.fullmatch(r"(mouse|pad)\d+", control) if isinstance(control, str) else isinstance(control, int)
        arguments.require(known, control, action, "a key like pygame.K_z, 'mouse1' or 'pad0'")
    return set(controls)
