"""What a player asks for in one tick. It is quantised when made, so every machine simulates the same numbers."""

from enum import IntFlag
from math import floor, sqrt
from typing import Final, final

from footwork.arguments import number, numbers, whole
from footwork.geometry.trig import cosine, sine

# Plain ints for compiled code, where testing an IntFlag costs fifty times as much.
JUMP: Final = 1
CROUCH: Final = 2
CLIMB: Final = 4
HOOK: Final = 8
BLAST: Final = 16
FIRE: Final = 32
AIM: Final = 64
ALL_BUTTONS: Final = 0xFFFF

STICK_STEPS: Final = 1000
ANGLE_STEPS: Final = 65536
DEGREES_PER_STEP: Final = 360.0 / 65536.0
MAX_SLOT: Final = 255
MAX_NUMBER: Final = 1e15
AT_REST: Final[object] = (0, 0)
# How far behind the simulation a player's picture was is counted in this many parts of a tick.
LAG_STEPS: Final = 16


# An input as whole numbers: right, forward, lift, yaw, pitch, aim, buttons, slot.
Steps = tuple[int, int, int, int, int, int, int, int]


class Button(IntFlag):
    JUMP = 1
    CROUCH = 2
    CLIMB = 4
    HOOK = 8
    BLAST = 16
    FIRE = 32
    AIM = 64
    # Bits 7 to 11 are kept for built-in moves.
    USER1 = 4096
    USER2 = 8192
    USER3 = 16384
    USER4 = 32768


@final
class Input:
    def __init__(
        self,
        move: object = AT_REST,
        *,
        yaw: object = 0.0,
        pitch: object = 0.0,
        buttons: object = 0,
        lift: object = 0.0,
        aim: object = 0.0,
        slot: object = 0,
    ) -> None:
        stick = [0.0, 0.0] if move is AT_REST else numbers(move, "move", 2)
        size = max(sqrt(stick[0] * stick[0] + stick[1] * stick[1]), 1.0)
        self._right = _nearest(stick[0] / size * STICK_STEPS)
        self._forward = _nearest(stick[1] / size * STICK_STEPS)
        self._lift = _nearest(_clamped(lift, "lift", 1.0) * STICK_STEPS)
        self._yaw = _angle_steps(yaw, "yaw")
        self._aim = _angle_steps(aim, "aim")
        self._pitch = _nearest(_clamped(pitch, "pitch", 90.0) / DEGREES_PER_STEP)
        self._buttons = whole(buttons, "buttons", 0, ALL_BUTTONS)
        self._slot = whole(slot, "slot", 0, MAX_SLOT)
        self._yaw_sine = sine(self._yaw * DEGREES_PER_STEP)
        self._yaw_cosine = cosine(self._yaw * DEGREES_PER_STEP)

    @property
    def move(self) -> tuple[float, float]:
        return (float(self._right) / STICK_STEPS, float(self._forward) / STICK_STEPS)

    @property
    def lift(self) -> float:
        return float(self._lift) / STICK_STEPS

    @property
    def yaw(self) -> float:
        return self._yaw * DEGREES_PER_STEP

    @property
    def pitch(self) -> float:
        return self._pitch * DEGREES_PER_STEP

    @property
    def aim(self) -> float:
        return self._aim * DEGREES_PER_STEP

    @property
    def buttons(self) -> Button:
        return Button(self._buttons)

    @property
    def slot(self) -> int:
        return self._slot

    def _steps(self) -> Steps:
        return (self._right, self._forward, self._lift, self._yaw, self._pitch, self._aim, self._buttons, self._slot)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Input) and self._steps() == other._steps()

    def __hash__(self) -> int:
        return hash(self._steps())

    def __repr__(self) -> str:
        return (
            f"Input(move={self.move}, yaw={self.yaw}, pitch={self.pitch}, buttons={self._buttons}, "
            f"lift={self.lift}, aim={self.aim}, slot={self._slot})"
        )


def from_steps(steps: Steps) -> Input:
    """The very input that gave `steps`. Making it afresh could round a full diagonal differently."""
    right, forward, lift, yaw, pitch, aim, buttons, slot = steps
    made = Input(yaw=float(yaw) * DEGREES_PER_STEP)
    made._right, made._forward, made._lift, made._pitch, made._aim = right, forward, lift, pitch, aim
    made._buttons, made._slot = buttons, slot
    return made


def _nearest(value: float) -> int:
    """Halves round away from zero, so that a mirrored input stays mirrored."""
    return floor(value + 0.5) if value >= 0.0 else -floor(0.5 - value)


def _clamped(value: object, what: str, most: float) -> float:
    return max(-most, min(most, number(value, what, -MAX_NUMBER, MAX_NUMBER)))


def _angle_steps(value: object, what: str) -> int:
    """From just over -180 degrees to 180."""
    steps = _nearest(number(value, what, -MAX_NUMBER, MAX_NUMBER) / DEGREES_PER_STEP) % ANGLE_STEPS
    return steps - ANGLE_STEPS if steps > ANGLE_STEPS // 2 else steps
