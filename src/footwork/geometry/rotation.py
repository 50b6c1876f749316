"""Rotations, as unit quaternions (x, y, z, w)."""

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec, add, add_scaled, cross, scale

Rotation = tuple[float, float, float, float]


def unturned() -> Rotation:
    return (0.0, 0.0, 0.0, 1.0)


def about(axis: Vec, degrees: float) -> Rotation:
    """Counter-clockwise, as seen from the tip of the unit vector `axis`."""
    x, y, z = scale(axis, sine(degrees / 2.0))
    return (x, y, z, cosine(degrees / 2.0))


def inverse(rotation: Rotation) -> Rotation:
    return (-rotation[0], -rotation[1], -rotation[2], rotation[3])


def rotate(rotation: Rotation, a: Vec) -> Vec:
    axis = (rotation[0], rotation[1], rotation[2])
    twice = scale(cross(axis, a), 2.0)
    return add(add_scaled(a, twice, rotation[3]), cross(axis, twice))
