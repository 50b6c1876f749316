"""Soft, flat shapes, drawn many at a time. They are unlit, and hide nothing."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import raylib as rl

from footwork.game.drawing.gpu import Floats, Mesh, Shader
from footwork.geometry.rotation import about, rotate
from footwork.geometry.vector import Vec, add, cross, scale, sub
from footwork.view.camera import Camera

BATCH = 512
# A sprite's two triangles, as (along, across).
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], np.float32)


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


class Sprites:
    def __init__(self) -> None:
        self._shader = Shader("sprite_place", "sprite")
        blank = np.zeros((len(CORNERS) * BATCH, 3))
        self._mesh = Mesh(blank, blank, blank, changes=True)

    def draw(self, sprites: list[Sprite], eye: Vec, projection: Floats) -> None:
        if not sprites:
            return
        self._shader.use()
        self._shader.set_matrix("projection", projection)
        rl.rlDisableDepthMask()
        for shape in Shape:
            rows = [(*a, *b, *c, *d, *color, *ends) for kind, a, b, c, d, color, ends in sprites if kind is shape]
            self._shader.set_whole("shape", shape)
            for first in range(0, len(rows), BATCH):
                self._mesh.refill(*_corners(np.array(rows[first : first + BATCH]), eye))
                self._mesh.draw()
        rl.rlEnableDepthMask()


def _corners(rows: Floats, eye: Vec) -> tuple[Floats, Floats, Floats]:
    ends = (CORNERS[:, 0] > 0).astype(int)
    points, sides = rows[:, 0:6].reshape(-1, 2, 3)[:, ends], rows[:, 6:12].reshape(-1, 2, 3)[:, ends]
    positions = points - eye + sides * CORNERS[:, 1:]
    within = np.column_stack([np.tile(CORNERS, (len(rows), 1)), rows[:, 15:17][:, ends].ravel()])
    return positions.reshape(-1, 3), within, rows[:, 12:15].repeat(len(CORNERS), axis=0)
