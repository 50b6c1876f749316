"""Balls and rods, which figures, hands and hooks are made of."""

from math import pi, sqrt, tau

import numpy as np

from footwork.game.drawing.gpu import Floats, Mesh
from footwork.game.drawing.item import Finish, Item
from footwork.game.drawing.matrices import frame
from footwork.geometry.vector import Vec, add_scaled, cross, dot, lerp, scale, sub, unit

X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
DARK = (0.2, 0.25, 0.36)
LIGHT = (0.96, 0.96, 0.94)


class Shapes:
    """A ball of radius 1, its upper half, and a rod of radius 1 from y = 0 to 1."""

    def __init__(self) -> None:
        self.ball = _lathe(np.linspace(-pi / 2, pi / 2, 11), rod=False)
        self.dome = _lathe(np.linspace(0.0, pi / 2, 6), rod=False)
        self.rod = _lathe(np.array([0.0, 1.0]), rod=True)


class Pieces:
    """A model under construction."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._pieces: list[tuple[Mesh, Floats, Vec]] = []

    def items(self, place: Floats) -> list[Item]:
        return [Item(mesh, place @ within, Finish.PLAIN, color) for mesh, within, color in self._pieces]

    def bent(self, start: Vec, end: Vec, bone: float, forward: float, radius: float, color: Vec) -> None:
        """Two bones of one length, whose joint points forward or back."""
        span = sub(end, start)
        bulge = sqrt(max(bone * bone - dot(span, span) / 4.0, 0.0))
        joint = add_scaled(lerp(start, end, 0.5), unit(cross(X, span)), forward * bulge)
        self.limb(start, joint, radius, color)
        self.limb(joint, end, radius, color)

    def limb(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        span = sub(end, start)
        depth = square_to(span)
        place = frame(scale(unit(cross(span, depth)), radius), span, scale(depth, radius), start)
        self._pieces.append((self._shapes.rod, place, color))
        for centre in (start, end):
            self.ball(centre, (radius, radius, radius), color)

    def ball(self, centre: Vec, radii: Vec, color: Vec) -> None:
        place = frame(scale(X, radii[0]), scale(Y, radii[1]), scale(Z, radii[2]), centre)
        self._pieces.append((self._shapes.ball, place, color))


def square_to(direction: Vec) -> Vec:
    """Some unit vector at right angles to it."""
    across = unit(cross(X, direction))
    return across if any(across) else Z


def _lathe(rings: Floats, *, rod: bool) -> Mesh:
    """`rings` are a rod's heights, or a ball's latitudes."""
    around, along = np.meshgrid(np.linspace(0.0, tau, 17), rings)
    width, height = (np.ones_like(along), along) if rod else (np.cos(along), np.sin(along))
    grid = np.stack([width * np.sin(around), height, width * np.cos(around)], axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    positions = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)
    return Mesh(positions, positions * (1.0, 0.0 if rod else 1.0, 1.0), np.ones_like(positions))
