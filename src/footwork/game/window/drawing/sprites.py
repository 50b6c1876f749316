"""Draws sprites, many at a time."""

import numpy as np
import raylib as rl

from footwork.game.meshes.rows import CORNERS, Floats
from footwork.game.models.sprites import Shape, Sprite
from footwork.game.window.drawing.gpu import Mesh, Shader
from footwork.geometry.vector import Vec

BATCH = 512


class Sprites:
    def __init__(self) -> None:
        self._shader = Shader("sprite")
        self._mesh = Mesh(np.zeros((len(CORNERS) * BATCH, 9)), changes=True)

    def draw(self, sprites: list[Sprite], eye: Vec, projection: Floats) -> None:
        if not sprites:
            return
        rl.rlDisableDepthMask()
        for shape in Shape:
            rows = [(*a, *b, *c, *d, *color, *ends) for kind, a, b, c, d, color, ends in sprites if kind is shape]
            for first in range(0, len(rows), BATCH):
                self._mesh.refill(_corners(np.array(rows[first : first + BATCH]), eye))
                self._shader.draw(self._mesh, projection=projection, shape=shape)
        rl.rlEnableDepthMask()


def _corners(rows: Floats, eye: Vec) -> Floats:
    ends = (CORNERS[:, 0] > 0).astype(int)
    points, sides = rows[:, 0:6].reshape(-1, 2, 3)[:, ends], rows[:, 6:12].reshape(-1, 2, 3)[:, ends]
    positions = points - eye + sides * CORNERS[:, 1:]
    within = np.column_stack([np.tile(CORNERS, (len(rows), 1)), rows[:, 15:17][:, ends].ravel()])
    return np.hstack([positions.reshape(-1, 3), within, rows[:, 12:15].repeat(len(CORNERS), axis=0)])
