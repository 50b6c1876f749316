"""4 by 4 matrices that multiply column vectors."""

from math import radians, tan

import numpy as np

from footwork.game.drawing.gpu import Floats
from footwork.geometry.rotation import Rotation, rotate
from footwork.geometry.vector import Vec, sub


def frame(x: Vec, y: Vec, z: Vec, origin: Vec) -> Floats:
    return np.array([(*x, 0.0), (*y, 0.0), (*z, 0.0), (*origin, 1.0)]).T


def moved(place: Floats, point: Vec) -> Vec:
    x, y, z, _ = (place @ (*point, 1.0)).tolist()
    return (x, y, z)


def placed(rotation: Rotation, pivot: Vec, position: Vec) -> Floats:
    x, y, z = (rotate(rotation, axis) for axis in [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)])
    return frame(x, y, z, sub(position, rotate(rotation, pivot)))


def perspective(fov: float, aspect: float, near: float, far: float) -> Floats:
    focal = 1.0 / tan(radians(fov) / 2.0)
    depth = (0.0, 0.0, (far + near) / (near - far), 2.0 * far * near / (near - far))
    return np.array([(focal / aspect, 0.0, 0.0, 0.0), (0.0, focal, 0.0, 0.0), depth, (0.0, 0.0, -1.0, 0.0)])
