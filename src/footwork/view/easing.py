"""Following a value smoothly, and alike at any frame rate."""

from math import exp


def eased(value: float, wanted: float, rate: float, dt: float) -> float:
    gap = (value - wanted) * exp(-rate * dt)
    return wanted + gap if abs(gap) > 1e-6 else wanted
