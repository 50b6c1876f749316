"""Trigonometry in degrees, from arithmetic alone: the C library's differs between platforms in the last bit."""

from math import sqrt
from typing import Final

RADIANS_PER_DEGREE: Final = 0.017453292519943295


def sine(degrees: float) -> float:
    """Of an angle in degrees, with the same bits on every platform."""
    return _quarter_turned(degrees, 0)


def cosine(degrees: float) -> float:
    """Of an angle in degrees, with the same bits on every platform."""
    return _quarter_turned(degrees, 1)


def arctangent(y: float, x: float) -> float:
    """The angle of (x, y) counter-clockwise from +x, in degrees from -180 to 180."""
    across, along = abs(y), abs(x)
    if across == 0.0 and along == 0.0:
        return 0.0
    angle = _small_arctangent(across / along) if across <= along else 90.0 - _small_arctangent(along / across)
    if x < 0.0:
        angle = 180.0 - angle
    return -angle if y < 0.0 else angle


def _quarter_turned(degrees: float, quarters: int) -> float:
    """The sine of an angle plus some right angles. Reducing in degrees is exact, so 90 gives exactly 1."""
    turn = degrees % 360.0
    nearest = int(turn / 90.0 + 0.5)
    x = (turn - 90.0 * float(nearest)) * RADIANS_PER_DEGREE
    quadrant = (nearest + quarters) & 3
    odd = 1.0 if quadrant & 1 == 0 else 0.0
    # Taylor's series, innermost term first. Eight terms reach a double's precision at 45 degrees.
    value, power = 1.0, 16.0 + odd
    while power > 1.5:
        value = 1.0 - value * x * x / (power * (power - 1.0))
        power -= 2.0
    if odd == 1.0:
        value *= x
    return value if quadrant < 2 else 0.0 - value


def _small_arctangent(ratio: float) -> float:
    # Halving the angle twice leaves a ratio under 0.2, where twelve terms are enough.
    for _ in range(2):
        ratio /= 1.0 + sqrt(1.0 + ratio * ratio)
    value, power = 0.0, 23.0
    while power > 0.0:
        value = 1.0 / power - value * ratio * ratio
        power -= 2.0
    return 4.0 * ratio * value / RADIANS_PER_DEGREE
