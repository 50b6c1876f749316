"""Maps one frame's reading of the devices to an `Input`."""

from collections.abc import Collection
from dataclasses import dataclass
from math import hypot
from typing import Any

from footwork.character.input import Button, Input, squared
from footwork.game.controls.bindings import SLOTS, SPARE, Bindings
from footwork.geometry.vector import clamp

Pair = tuple[float, float]

BUTTONS = {"jump": Button.JUMP, "crouch": Button.CROUCH, "hook": Button.HOOK, "fire": Button.FIRE, "aim": Button.AIM}
BUTTONS |= {"climb": Button.CLIMB, "blast": Button.BLAST, "use": Button.USE}
BUTTONS |= {"sprint": Button.SPRINT, "dash": Button.DASH, "reload": Button.RELOAD}
BUTTONS |= dict(zip(SPARE, (Button.USER1, Button.USER2, Button.USER3, Button.USER4), strict=True))
# With no weapon, the handiest buttons go to the hook and the blast.
UNARMED_BUTTONS = BUTTONS | {"aim": Button.HOOK, "fire": Button.BLAST}
DEGREES_PER_PIXEL = 0.12
STICK_DEGREES_PER_SECOND = 200.0
# A stick rests inside the first, and reaches the second in every direction.
DEAD_ZONE = 0.18
FULL_TILT = 0.95
MAX_PITCH = 89.0
START_PITCH = -6.0
# `lift` is an axis, whose taps the game doesn't keep between ticks. So a tap is held for this many seconds.
DROP_TIME = 0.12


@dataclass(frozen=True)
class Reading:
    """Keys and buttons are (device, name). `pressed` has those that went down in this frame, even if they came up."""

    held: frozenset[tuple[str, str]] = frozenset()
    pressed: tuple[tuple[str, str], ...] = ()
    # All of these count right and down.
    pointer: Pair = (0.0, 0.0)
    mouse_motion: Pair = (0.0, 0.0)
    move_stick: Pair = (0.0, 0.0)
    look_stick: Pair = (0.0, 0.0)


class Controls:
    def __init__(self, bindings: Bindings, yaw: float) -> None:
        self.bindings = bindings
        self._last_buttons = self._owed = Button(0)
        self._drop_left = 0.0
        self._slot = 0
        self.abilities: Collection[str] = ()  # of the player's profile
        self._lacking: Collection[int] = ()
        self.face(yaw)

    def face(self, yaw: float) -> None:
        self._yaw, self._pitch = yaw, START_PITCH

    def pressed(self, action: str, reading: Reading) -> bool:
        return self._is_among(action, reading.pressed)

    def held(self, action: str, reading: Reading) -> bool:
        return self._is_among(action, reading.held) or self._is_among(action, reading.pressed)

    def idle(self) -> Input:
        return Input(yaw=self._yaw, pitch=self._pitch, slot=self._slot)

    def input(
        self, reading: Reading, dt: float, weapons: int = 0, look_speed: float = 1.0, lacking: Collection[int] = ()
    ) -> Input:
        """`weapons` counts the slots, of which the player is `lacking` some. `look_speed` is the camera's."""
        self._look(reading, dt, look_speed)
        self._choose_weapon(reading, weapons, lacking)
        right, back = squared(past_dead_zone(reading.move_stick))
        right += self.held("right", reading) - self.held("left", reading)
        back += self.held("back", reading) - self.held("forward", reading)
        self._drop_left = DROP_TIME if self.held("drop", reading) else self._drop_left - dt
        lift = self.held("rise", reading) - (self._drop_left > 0.0)
        buttons = self._buttons(reading, weapons > 0)
        return Input((right, -back), yaw=self._yaw, pitch=self._pitch, buttons=buttons, lift=lift, slot=self._slot)

    def _is_among(self, action: str, keys: Collection[tuple[str, str]]) -> bool:
        return bool(keys) and any(
            name in self.bindings.keys_for(device, action, self.abilities) for device, name in keys
        )

    def _choose_weapon(self, reading: Reading, weapons: int, lacking: Collection[int]) -> None:
        """One that has just been picked up is taken in hand."""
        held = [slot for slot in range(weapons) if slot not in lacking] or [0]
        for slot in held:
            if slot in self._lacking or (slot < len(SLOTS) and self.pressed(SLOTS[slot], reading)):
                self._slot = slot
        step = self.pressed("next_weapon", reading) - self.pressed("previous_weapon", reading)
        self._slot = held[(held.index(self._slot) + step) % len(held)] if self._slot in held else held[0]
        self._lacking = lacking

    def _buttons(self, reading: Reading, armed: bool) -> Button:
        buttons = BUTTONS if armed else UNARMED_BUTTONS
        held, pressed = self._owed, Button(0)
        for action, button in buttons.items():
            if self.held(action, reading):
                held |= button
                pressed |= button if self.pressed(action, reading) else 0
        # Presses in two frames running would look like one long one, so the second waits a frame.
        self._owed = pressed & self._last_buttons
        self._last_buttons = held & ~self._owed
        return self._last_buttons

    def _look(self, reading: Reading, dt: float, speed: float) -> None:
        stick = past_dead_zone(reading.look_stick)
        # The rate grows with the square of the tilt, for fine aim near the middle.
        by_stick = STICK_DEGREES_PER_SECOND * self.bindings.stick_sensitivity * hypot(*stick) * dt
        by_mouse = DEGREES_PER_PIXEL * self.bindings.mouse_sensitivity
        right, down = (speed * (reading.mouse_motion[axis] * by_mouse + stick[axis] * by_stick) for axis in (0, 1))
        self._yaw = (self._yaw - right) % 360.0
        self._pitch = clamp(self._pitch + (down if self.bindings.invert else -down), -MAX_PITCH, MAX_PITCH)


def changed(wish: Input, **changes: Any) -> Input:
    """A copy, with other values for some of its fields."""
    fields = {name: getattr(wish, name) for name in ("yaw", "pitch", "buttons", "lift", "aim", "slot")}
    fields["move"] = wish.axes
    return Input(**fields | changes)


def past_dead_zone(stick: Pair) -> Pair:
    """The zone is round, so that a stick's direction is kept, and the tilt starts from nothing at its edge."""
    tilt = hypot(*stick)
    if tilt <= DEAD_ZONE:
        return (0.0, 0.0)
    factor = min((tilt - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 1.0) / tilt
    return (stick[0] * factor, stick[1] * factor)
