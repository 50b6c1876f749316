"""One thing to draw."""

from collections.abc import Iterable
from typing import NamedTuple

from footwork.game.meshes.rows import Floats, matrix_of
from footwork.game.meshes.scenery import Finish
from footwork.game.meshes.shapes import shape_meshes
from footwork.game.models.pieces import Model
from footwork.game.models.place import Place, X, Y, Z
from footwork.game.window.drawing.gpu import Mesh
from footwork.geometry.vector import Vec, scale


class Item(NamedTuple):
    mesh: Mesh
    place: Floats
    finish: Finish
    tint: Vec
    texture: int = 0


def from_eye(place: Place, eye: Vec) -> Floats:
    return matrix_of((X, Y, Z, scale(eye, -1.0))) @ matrix_of(place)


class Shapes:
    def __init__(self) -> None:
        self._meshes = {name: Mesh(rows) for name, rows in shape_meshes().items()}

    def items(self, models: Iterable[Model], eye: Vec) -> list[Item]:
        items = []
        for model in models:
            whole, finish = from_eye(model.place, eye), Finish.GHOST if model.is_ghost else Finish.PLAIN
            items += [
                Item(self._meshes[shape], whole @ matrix_of(at), finish, tint) for shape, at, tint in model.pieces
            ]
        return items
