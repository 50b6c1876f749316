"""Where the pellets of a shot go."""

from typing import Final

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, cross, is_zero, scale, unit

MASK: Final = 0x3FFFFFFF


def scattered(look: Vec, up: Vec, planar: bool, spread: float, pellet: int) -> Vec:
    """Every angle off the aim is as likely, so pellets are thickest in the middle."""
    if spread == 0.0:
        return look
    off, around = spread * _chance(2 * pellet), 360.0 * _chance(2 * pellet + 1)
    if planar:
        across = scale((-look[1], look[0], 0.0), 1.0 if around < 180.0 else -1.0)
    else:
        right = unit(cross(look, up))
        if is_zero(right):  # straight up or down
            right = unit(cross(look, (1.0, 0.0, 0.0) if abs(look[0]) < 0.7 else (0.0, 1.0, 0.0)))
        across = add(scale(right, cosine(around)), scale(cross(right, look), sine(around)))
    return add_scaled(scale(look, cosine(off)), across, sine(off))


def _chance(number: int) -> float:
    """From 0 to 1, scrambled by whole-number arithmetic, which every machine does alike."""
    bits = (number + 0x1F123BB5) & MASK
    for _ in range(3):
        bits = ((bits ^ (bits >> 15)) * 0x2C1B3C6D) & MASK
    return float(bits ^ (bits >> 15)) / float(MASK + 1)
