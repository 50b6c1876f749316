"""One thing to draw."""

from enum import IntEnum
from typing import NamedTuple

from footwork.game.drawing.gpu import Floats, Mesh
from footwork.geometry.vector import Vec


class Finish(IntEnum):
    """As surface.glsl numbers them."""

    GRID = 0
    STRIPED = 1
    PLAIN = 2
    SIGN = 3
    SEA = 4
    GLASS = 5
    HAZARD = 6
    GLOW = 7
    GHOST = 8
    NET = 9


class Item(NamedTuple):
    mesh: Mesh
    place: Floats
    finish: Finish
    tint: Vec = (1.0, 1.0, 1.0)
    texture: int = 0

    @property
    def is_opaque(self) -> bool:
        return self.finish < Finish.GLASS
