"""Vectors are plain tuples, which mypyc keeps unboxed."""

from math import sqrt

Vec = tuple[float, float, float]


def zero() -> Vec:
    """The vector (0, 0, 0)."""
    # A function, because mypyc 2.5 fails to read a `Final` tuple of floats.
    return (0.0, 0.0, 0.0)


def add(a: Vec, b: Vec) -> Vec:
    """a + b."""
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def sub(a: Vec, b: Vec) -> Vec:
    """a - b."""
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scale(a: Vec, factor: float) -> Vec:
    """a * factor."""
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def add_scaled(a: Vec, b: Vec, factor: float) -> Vec:
    """a + b * factor."""
    return (a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor)


def dot(a: Vec, b: Vec) -> float:
    """The dot product."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    """The cross product."""
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def length(a: Vec) -> float:
    """How long a vector is."""
    return sqrt(dot(a, a))


def is_zero(a: Vec) -> bool:
    """Whether every part is exactly zero."""
    return a[0] == 0.0 and a[1] == 0.0 and a[2] == 0.0


def unit(a: Vec) -> Vec:
    """The direction of `a`, or zero where it is too short to have one."""
    size = length(a)
    if size < 1e-12:
        return zero()
    return (a[0] / size, a[1] / size, a[2] / size)


def flatten(a: Vec, normal: Vec) -> Vec:
    """`a` without its part along the unit vector `normal`."""
    return add_scaled(a, normal, -dot(a, normal))


def lerp(a: Vec, b: Vec, share: float) -> Vec:
    """A share of the way from `a` to `b`."""
    return add_scaled(a, sub(b, a), share)


def move_toward(a: Vec, target: Vec, most: float) -> Vec:
    """`a` moved toward `target` by at most `most`."""
    gap = sub(target, a)
    distance = length(gap)
    if distance <= most:
        return target
    return add_scaled(a, gap, most / distance)


def clamp(value: float, low: float, high: float) -> float:
    """A number, held from `low` to `high`."""
    return max(low, min(high, value))


def lowest(a: Vec, b: Vec) -> Vec:
    return (min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2]))


def highest(a: Vec, b: Vec) -> Vec:
    return (max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]))


def offset(a: Vec, amount: float) -> Vec:
    """`amount` added on every axis: how a box's corner is padded."""
    return (a[0] + amount, a[1] + amount, a[2] + amount)
