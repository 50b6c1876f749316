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
    """A ball of radius 1, its upper half, and a rod and a cone of radius 1 from y = 0 to 1."""

    def __init__(self) -> None:
        sphere, half = np.linspace(-pi / 2, pi / 2, 11), np.linspace(0.0, pi / 2, 6)
        self.ball = _lathe(np.cos(sphere), np.sin(sphere), np.sin(sphere))
        self.dome = _lathe(np.cos(half), np.sin(half), np.sin(half))
        self.rod = _lathe(np.ones(2), np.array([0.0, 1.0]), np.zeros(2))
        self.cone = _lathe(np.array([0.0, 1.0, 0.0]), np.array([0.0, 0.0, 1.0]), np.array([-1.0, 0.0, 1.0]))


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
        self.rod(start, end, radius, color)
        for center in (start, end):
            self.ball(center, (radius, radius, radius), color)

    def rod(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        self._span(self._shapes.rod, start, end, radius, color)

    def cone(self, base: Vec, tip: Vec, radius: float, color: Vec) -> None:
        self._span(self._shapes.cone, base, tip, radius, color)

    def ball(self, center: Vec, radii: Vec, color: Vec) -> None:
        place = frame(scale(X, radii[0]), scale(Y, radii[1]), scale(Z, radii[2]), center)
        self._pieces.append((self._shapes.ball, place, color))

    def _span(self, mesh: Mesh, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        span = sub(end, start)
        depth = square_to(span)
        self._pieces.append(
            (mesh, frame(scale(unit(cross(span, depth)), radius), span, scale(depth, radius), start), color)
        )


def square_to(direction: Vec) -> Vec:
    """Some unit vector at right angles to it."""
    across = unit(cross(X, direction))
    return across if any(across) else Z


def _lathe(widths: Floats, heights: Floats, rises: Floats) -> Mesh:
    """For each ring, its radius, its height, and the upward part of its normal."""
    around = np.linspace(0.0, tau, 17)

    def corners(width: Floats, height: Floats) -> Floats:
        across, along = np.outer(width, np.sin(around)), np.outer(width, np.cos(around))
        grid = np.stack([across, np.outer(height, np.ones_like(around)), along], axis=-1)
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)

    positions = corners(widths, heights)
    return Mesh(positions, corners(widths, rises), np.ones_like(positions))
