"""Notices a place that was given in a map's pixels, where metres belong."""

import warnings
from typing import Final

from footwork.geometry.vector import Vec, highest, lowest, zero
from footwork.world.layout.layout import Layout

FEWEST_PIXELS: Final = 4.0  # to a metre
# Metres outside the level. A character may well be dropped from some way above it.
FAR_ACROSS: Final = 20.0
FAR_UP: Final = 50.0


def warn_of_pixels(layout: Layout, point: Vec) -> None:
    """If it is far outside the level, and would be inside it as pixels."""
    scale = layout.pixels_per_meter
    if not layout.planar or scale < FEWEST_PIXELS:
        return
    extent = layout.extent  # unlike `low` and `high`, it costs nothing after an edit
    low = lowest(layout.low if extent is None else extent.low, zero())
    high = highest(layout.high if extent is None else extent.high, zero())
    x, y, _ = point
    if low[0] - FAR_ACROSS < x < high[0] + FAR_ACROSS and low[1] - FAR_UP < y < high[1] + FAR_UP:
        return
    if low[0] <= x / scale <= high[0] and abs(y) / scale <= max(-low[1], high[1]):
        text = f"footwork: ({x:g}, {y:g}) looks like pixels, and is far outside the level as metres"
        warnings.warn(f"{text}; convert it with level.from_pixels", stacklevel=1)
