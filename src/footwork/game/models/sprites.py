"""Soft, flat shapes. They are unlit, and hide nothing."""

from enum import IntEnum
from typing import NamedTuple

from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, cross, scale, sub
from footwork.view.camera import Camera


class Shape(IntEnum):
    """As sprite.glsl numbers them, and in the order that they are drawn."""

    SPOT = 0
    STREAK = 1
    BALL = 2
    STAR = 3


class Sprite(NamedTuple):
    """It lies between two points, and reaches each way from them by a `side`."""

    shape: Shape
    start: Vec
    end: Vec
    start_side: Vec
    end_side: Vec
    color: Vec
    opacities: tuple[float, float]  # at the start and at the end


def facing(camera: Camera, shape: Shape, at: Vec, size: float, color: Vec, opacity: float, turn: float = 0.0) -> Sprite:
    along = scale(rotate(about(camera.forward, turn), camera.right), size)
    side = cross(camera.forward, along)
    return Sprite(shape, sub(at, along), add(at, along), side, side, color, (opacity, opacity))
