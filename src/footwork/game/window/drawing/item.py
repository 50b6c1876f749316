"""Draws a draw list's models, as an item for each piece, and its sprites, many at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import raylib as rl

from footwork.game.meshes.rows import CORNERS, Floats, matrix_of
from footwork.game.meshes.scenery import NO_COAT, Coat
from footwork.game.meshes.shapes import shape_meshes
from footwork.game.models.own_mesh import OwnMesh
from footwork.game.models.pieces import Finish, Model
from footwork.game.models.place import Place, X, Y, Z
from footwork.game.models.sprites import Shape, Sprite
from footwork.game.window.drawing.gpu import Mesh, Shader
from footwork.geometry.vector import Vec, scale

BATCH = 512


class Item(NamedTuple):
    mesh: Mesh
    place: Floats
    finish: Finish
    tint: Vec
    texture: int = 0
    coat: Coat = NO_COAT


def from_eye(place: Place, eye: Vec) -> Floats:
    return matrix_of((X, Y, Z, scale(eye, -1.0))) @ matrix_of(place)


class Shapes:
    def __init__(self) -> None:
        self._meshes = {name: Mesh(rows) for name, rows in shape_meshes().items()}
        self._own: dict[OwnMesh, Mesh] = {}
        self._unused: set[OwnMesh] = set()

    def next_frame(self) -> None:
        """Frees the meshes of entities that the last frame didn't draw."""
        for shape in self._unused:
            self._own.pop(shape).release()
        self._unused = set(self._own)

    def items(self, models: Iterable[Model], eye: Vec) -> list[Item]:
        items = []
        for model in models:
            whole, finish = from_eye(model.place, eye), model.finish
            items += [Item(self._mesh(shape), whole @ matrix_of(at), finish, tint) for shape, at, tint in model.pieces]
        return items

    def _mesh(self, shape: str | OwnMesh) -> Mesh:
        if isinstance(shape, str):
            return self._meshes[shape]
        if shape not in self._own:
            self._own[shape] = Mesh(np.array(shape.rows).reshape(-1, 9))
        self._unused.discard(shape)
        return self._own[shape]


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
