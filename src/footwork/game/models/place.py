"""Where a model is put: the images of its three axes, and of its origin."""

from footwork.geometry.rotation import Rotation, rotate
from footwork.geometry.vector import Vec, add_scaled, cross, dot, sub

Place = tuple[Vec, Vec, Vec, Vec]

X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
ORIGIN = (0.0, 0.0, 0.0)
UNMOVED: Place = (X, Y, Z, ORIGIN)


def moved(place: Place, point: Vec) -> Vec:
    x, y, z, origin = place
    return add_scaled(add_scaled(add_scaled(origin, x, point[0]), y, point[1]), z, point[2])


def within(place: Place, point: Vec) -> Vec:
    """The opposite of `moved`."""
    x, y, z, origin = place
    arm, volume = sub(point, origin), dot(x, cross(y, z))
    return (dot(arm, cross(y, z)) / volume, dot(arm, cross(z, x)) / volume, dot(arm, cross(x, y)) / volume)


def placed(rotation: Rotation, pivot: Vec, position: Vec) -> Place:
    return rotate(rotation, X), rotate(rotation, Y), rotate(rotation, Z), sub(position, rotate(rotation, pivot))


def measuring(x: Vec, y: Vec, z: Vec, shift: Vec = ORIGIN) -> Place:
    """The place that moves a point to its dot products with three vectors, as a camera does."""
    return (x[0], y[0], z[0]), (x[1], y[1], z[1]), (x[2], y[2], z[2]), shift
