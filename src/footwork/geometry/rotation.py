"""Rotations, as unit quaternions (x, y, z, w)."""

from math import sqrt

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, scale

Rotation = tuple[float, float, float, float]


def unturned() -> Rotation:
    return (0.0, 0.0, 0.0, 1.0)


def about(axis: Vec, degrees: float) -> Rotation:
    """Counter-clockwise, as seen from the tip of the unit vector `axis`."""
    x, y, z = scale(axis, sine(degrees / 2.0))
    return (x, y, z, cosine(degrees / 2.0))


def arc(start: Vec, end: Vec, axis: Vec) -> Rotation:
    """The shortest turn from one unit vector to another. It is about `axis` if they are opposite."""
    x, y, z = cross(start, end)
    if x * x + y * y + z * z <= 1e-14 and dot(start, end) < 0.0:
        return (axis[0], axis[1], axis[2], 0.0)
    w = 0.5 * dot(add(start, end), add(start, end))  # one plus the cosine, which keeps its digits near -1
    size = sqrt(x * x + y * y + z * z + w * w)
    return (x / size, y / size, z / size, w / size)


def inverse(rotation: Rotation) -> Rotation:
    return (-rotation[0], -rotation[1], -rotation[2], rotation[3])


def rotate(rotation: Rotation, a: Vec) -> Vec:
    axis = (rotation[0], rotation[1], rotation[2])
    twice = scale(cross(axis, a), 2.0)
    return add(add_scaled(a, twice, rotation[3]), cross(axis, twice))


def blend(a: Rotation, b: Rotation, share: float) -> Rotation:
    """Part of the way from `a` to `b`, by the short way."""
    keep = 1.0 - share
    take = share if a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] >= 0.0 else -share
    x, y = a[0] * keep + b[0] * take, a[1] * keep + b[1] * take
    z, w = a[2] * keep + b[2] * take, a[3] * keep + b[3] * take
    size = sqrt(x * x + y * y + z * z + w * w)
    return (x / size, y / size, z / size, w / size)


def turned_extent(rotation: Rotation, half: Vec) -> Vec:
    """How far a turned box reaches along each axis."""
    a, b = rotate(rotation, (half[0], 0.0, 0.0)), rotate(rotation, (0.0, half[1], 0.0))
    c = rotate(rotation, (0.0, 0.0, half[2]))
    return (abs(a[0]) + abs(b[0]) + abs(c[0]), abs(a[1]) + abs(b[1]) + abs(c[1]), abs(a[2]) + abs(b[2]) + abs(c[2]))
