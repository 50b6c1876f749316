"""What a player asks for in one tick. It is quantised when made, so every machine simulates the same numbers."""

# ruff: noqa: SLF001  (the functions here are the inside of `Input`)

from enum import IntFlag
from math import floor, sqrt
from typing import Final, final

from footwork.argument_types import Checked, VectorLike
from footwork.arguments import number, pair, whole
from footwork.geometry.trig import cosine, sine

# Plain ints for compiled code, where testing an IntFlag costs fifty times as much.
JUMP: Final = 1
CROUCH: Final = 2
CLIMB: Final = 4
HOOK: Final = 8
BLAST: Final = 16
FIRE: Final = 32
AIM: Final = 64
SPRINT: Final = 128
DASH: Final = 256
USE: Final = 512
RELOAD: Final = 1024
ALL_BUTTONS: Final = 0xFFFF

STICK_STEPS: Final = 1000
ANGLE_STEPS: Final = 65536
DEGREES_PER_STEP: Final = 360.0 / 65536.0
MAX_SLOT: Final = 255
MAX_NUMBER: Final = 1e15
DIAGONAL_STEPS: Final = 707
NEAR_RIM: Final = 0.9  # of a stick's tilt
AT_REST: Final[VectorLike] = (0, 0)


# An input as whole numbers: right, forward, lift, yaw, pitch, aim, buttons, slot.
Steps = tuple[int, int, int, int, int, int, int, int]


class Button(IntFlag):
    """Flags for an `Input`. `USER1` to `USER4` are for moves of your own."""

    JUMP = 1
    CROUCH = 2
    CLIMB = 4
    HOOK = 8
    BLAST = 16
    FIRE = 32
    AIM = 64
    SPRINT = 128
    DASH = 256
    USE = 512
    RELOAD = 1024
    # Bit 11 is kept for built-in moves.
    USER1 = 4096
    USER2 = 8192
    USER3 = 16384
    USER4 = 32768


@final
class Input:
    """What a player asks for in one tick. It can't be changed once made.

    `move` is (right, forward), or (right, up) in a planar level. `yaw` and `pitch` are the look in 3D, and `aim` in a
    planar level, in degrees. `buttons` are the `Button` flags held, `lift` is from -1 to 1, and `slot` picks a weapon.
    """

    def __init__(
        self,
        move: VectorLike = AT_REST,
        *,
        yaw: Checked[float] = 0.0,
        pitch: Checked[float] = 0.0,
        buttons: Checked[int] = 0,
        lift: Checked[float] = 0.0,
        aim: Checked[float] = 0.0,
        slot: Checked[int] = 0,
    ) -> None:
        right, forward = (0.0, 0.0) if move is AT_REST else pair(move, "move")
        size = max(max(abs(right), abs(forward)), 1.0)
        self._right = _nearest(right / size * STICK_STEPS)
        self._forward = _nearest(forward / size * STICK_STEPS)
        self._steering = _steering(self._right, self._forward)
        self._lift = _nearest(_clamped(float(lift) if isinstance(lift, bool) else lift, "lift", 1.0) * STICK_STEPS)
        self._yaw = _angle_steps(yaw, "yaw")
        self._aim = _angle_steps(aim, "aim")
        self._pitch = _nearest(_clamped(pitch, "pitch", 90.0) / DEGREES_PER_STEP)
        self._buttons = whole(buttons, "buttons", 0, ALL_BUTTONS)
        self._slot = whole(slot, "slot", 0, MAX_SLOT)
        self._yaw_sine = sine(self._yaw * DEGREES_PER_STEP)
        self._yaw_cosine = cosine(self._yaw * DEGREES_PER_STEP)

    @property
    def move(self) -> tuple[float, float]:
        """The stick, rounded to 0.001 and at most 1 long."""
        return _stick(self._right, self._forward)

    @property
    def axes(self) -> tuple[float, float]:
        """The stick as two separate controls, each from -1 to 1, which is how a side view reads it."""
        right, forward = self._right, self._forward
        # Two keys, whose vector the game has made 1 long.
        steps = DIAGONAL_STEPS if abs(right) == abs(forward) == DIAGONAL_STEPS else STICK_STEPS
        return (float(right) / steps, float(forward) / steps)

    @property
    def lift(self) -> float:
        """Up or down, from -1 to 1."""
        return float(self._lift) / STICK_STEPS

    @property
    def yaw(self) -> float:
        """Degrees to the left, from -180 to 180."""
        return self._yaw * DEGREES_PER_STEP

    @property
    def pitch(self) -> float:
        """Degrees up, from -90 to 90."""
        return self._pitch * DEGREES_PER_STEP

    @property
    def aim(self) -> float:
        """In a planar level, degrees counter-clockwise from +X."""
        return self._aim * DEGREES_PER_STEP

    @property
    def buttons(self) -> Button:
        """Those that are held."""
        return Button(self._buttons)

    @property
    def slot(self) -> int:
        """Which weapon is in hand."""
        return self._slot

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Input) and steps_of(self) == steps_of(other)

    def __hash__(self) -> int:
        return hash(steps_of(self))

    def __repr__(self) -> str:
        return (
            f"Input(move={(self._right / STICK_STEPS, self._forward / STICK_STEPS)}, yaw={self.yaw}, "
            f"pitch={self.pitch}, buttons={self._buttons}, lift={self.lift}, aim={self.aim}, slot={self._slot})"
        )


def steps_of(input: Input) -> Steps:
    return (
        input._right,
        input._forward,
        input._lift,
        input._yaw,
        input._pitch,
        input._aim,
        input._buttons,
        input._slot,
    )


def squared(stick: tuple[float, float]) -> tuple[float, float]:
    """A gamepad's round stick, stretched near its rim so that a full diagonal is all of each axis, as with keys."""
    right, up = stick
    share = max(0.0, min((sqrt(right * right + up * up) - NEAR_RIM) / (1.0 - NEAR_RIM), 1.0))
    divisor = 1.0 + (min(max(abs(right), abs(up)), 1.0) - 1.0) * share
    return right / divisor, up / divisor


def buttons_of(input: Input) -> int:
    return input._buttons


def heading_of(input: Input) -> tuple[float, float]:
    """The cosine and the sine of its yaw."""
    return input._yaw_cosine, input._yaw_sine


def from_steps(steps: Steps) -> Input:
    """The very input that gave `steps`. Making it afresh could round a full diagonal differently."""
    right, forward, lift, yaw, pitch, aim, buttons, slot = steps
    made = Input(yaw=float(yaw) * DEGREES_PER_STEP)
    made._right, made._forward, made._lift, made._pitch, made._aim = right, forward, lift, pitch, aim
    made._buttons, made._slot, made._steering = buttons, slot, _steering(right, forward)
    return made


def steering_of(input: Input) -> tuple[float, float]:
    """Its `move`, but never longer than 1, as rounding can leave a diagonal."""
    return input._steering


def _steering(right_steps: int, forward_steps: int) -> tuple[float, float]:
    right, forward = _stick(right_steps, forward_steps)
    size = right * right + forward * forward
    shrink = 1.0 / sqrt(size) if size > 1.0 else 1.0
    return right * shrink, forward * shrink


def _stick(right_steps: int, forward_steps: int) -> tuple[float, float]:
    right, forward = float(right_steps), float(forward_steps)
    size = sqrt(right * right + forward * forward) / STICK_STEPS
    if size > 1.001:
        right, forward = float(_nearest(right / size)), float(_nearest(forward / size))
    return (right / STICK_STEPS, forward / STICK_STEPS)


def _nearest(value: float) -> int:
    """Halves round away from zero, so that a mirrored input stays mirrored."""
    return floor(value + 0.5) if value >= 0.0 else -floor(0.5 - value)


def _clamped(value: object, what: str, most: float) -> float:
    return max(-most, min(most, number(value, what, -MAX_NUMBER, MAX_NUMBER)))


def _angle_steps(value: object, what: str) -> int:
    """From just over -180 degrees to 180."""
    steps = _nearest(number(value, what, -MAX_NUMBER, MAX_NUMBER) / DEGREES_PER_STEP) % ANGLE_STEPS
    return steps - ANGLE_STEPS if steps > ANGLE_STEPS // 2 else steps
