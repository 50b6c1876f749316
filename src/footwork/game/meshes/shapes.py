"""The meshes that models are made of: round shapes, and a gun for each style of effect."""

from collections.abc import Callable
from math import pi, tau

import numpy as np

from footwork.game.meshes.rows import Floats
from footwork.game.models.own_mesh import rim
from footwork.game.models.pieces import HANDLE
from footwork.geometry.shapes.mesh import box_corners, from_corners
from footwork.geometry.vector import Vec
from footwork.view.camera import BARREL

STEEL = (0.42, 0.46, 0.53)
BLACK = (0.17, 0.19, 0.24)
YELLOW = (0.98, 0.76, 0.18)
WOOD = (0.62, 0.36, 0.2)
BRASS = (0.95, 0.75, 0.35)
SHELL = (0.95, 0.96, 0.98)
RED = (0.8, 0.22, 0.18)
OLIVE = (0.36, 0.5, 0.26)
CYAN = (0.1, 0.92, 1.0)

Span = tuple[float, float]


def shape_meshes() -> dict[str, Floats]:
    """By the names in `models.pieces`."""
    sphere, half = np.linspace(-pi / 2, pi / 2, 11), np.linspace(0.0, pi / 2, 6)
    return _gun_meshes() | {
        "box": _box(),
        "ball": _lathe(np.cos(sphere), np.sin(sphere), np.sin(sphere)),
        "dome": _lathe(np.cos(half), np.sin(half), np.sin(half)),
        "rod": _lathe(np.ones(2), np.array([0.0, 1.0]), np.zeros(2)),
        "cone": _lathe(np.array([0.0, 1.0, 0.0]), np.array([0.0, 0.0, 1.0]), np.array([-1.0, 0.0, 1.0])),
    }


def _box() -> Floats:
    faces = from_corners(box_corners((0.0, 0.0, 0.0), (1.0, 1.0, 1.0)))
    corners = [(at, face.normal) for face in faces for at in (face.a, face.b, face.c)]
    corners += rim([(0.0, 0.0, 1.0), (1.0, 0.0, 1.0), (1.0, 1.0, 1.0), (0.0, 1.0, 1.0)])
    return np.array([(*at, *normal, 1.0, 1.0, 1.0) for at, normal in corners])


def _lathe(widths: Floats, heights: Floats, rises: Floats) -> Floats:
    """For each ring, its radius, its height, and the upward part of its normal."""
    around = np.linspace(0.0, tau, 17)

    def corners(width: Floats, height: Floats) -> Floats:
        across, along = np.outer(width, np.sin(around)), np.outer(width, np.cos(around))
        grid = np.stack([across, np.outer(height, np.ones_like(around)), along], axis=-1)
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3)

    positions = corners(widths, heights)
    return np.hstack([positions, corners(widths, rises), np.ones_like(positions)])


class Model:
    """Solids that are drawn out along Z, from `z[0]` at the back to `z[1]`."""

    def __init__(self) -> None:
        self._solids: list[tuple[Floats, Vec]] = []

    def block(self, half_width: float, y: Span, z: Span, color: Vec, *, drop: float = 0.0) -> None:
        """A box with its long edges bevelled. Its back is lower by `drop`."""
        (low, high), cut = y, 0.3 * min(half_width, (y[1] - y[0]) / 2.0)
        right = [(half_width - cut, low), (half_width, low + cut), (half_width, high - cut), (half_width - cut, high)]
        front = np.array(right + [(-x, height) for x, height in reversed(right)])
        self._solid(front - (0.0, drop), front, z, color)

    def tube(self, radius: float, z: Span, color: Vec, *, at: Span = (0.0, 0.0), taper: float = 1.0) -> None:
        angles = np.linspace(0.0, tau, 12, endpoint=False) + pi / 12
        circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        self._solid(circle + at, taper * circle + at, z, color)

    def mesh(self) -> Floats:
        triangles = np.concatenate([solid for solid, _ in self._solids])
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        colors = np.concatenate([np.tile(color, (3 * len(solid), 1)) for solid, color in self._solids])
        return np.hstack([triangles.reshape(-1, 3), normals.repeat(3, axis=0), colors])

    def _solid(self, back: Floats, front: Floats, z: Span, color: Vec) -> None:
        """The outlines go anticlockwise, seen from behind."""
        a, b = (np.insert(outline, 2, depth, axis=1) for outline, depth in zip((back, front), z, strict=True))
        sides = [face for i in range(len(a)) for face in [(a[i - 1], b[i - 1], b[i]), (a[i - 1], b[i], a[i])]]
        ends = [face for i in range(2, len(a)) for face in [(a[0], a[i - 1], a[i]), (b[0], b[i], b[i - 1])]]
        self._solids.append((np.array(sides + ends), color))


def _machine_gun(model: Model) -> None:
    """Square, black and yellow, with a long magazine and a vented barrel."""
    model.block(0.036, (-0.055, 0.035), (0.14, -0.14), BLACK)
    model.block(0.042, (-0.045, 0.03), (-0.14, -0.38), YELLOW)
    model.block(0.039, (-0.02, 0.005), (0.1, -0.08), YELLOW)
    for z in (-0.18, -0.24, -0.3):
        model.block(0.044, (-0.012, 0.012), (z, z - 0.035), BLACK)
    model.block(0.014, (0.03, 0.048), (0.1, -0.36), STEEL)
    model.block(0.005, (0.04, 0.08), (-0.33, -0.35), BLACK)
    model.tube(0.015, (-0.38, -BARREL), STEEL)
    model.tube(0.025, (0.08 - BARREL, -BARREL), BLACK)
    model.block(0.022, (-0.23, -0.05), (-0.04, -0.12), STEEL, drop=0.02)
    model.block(0.018, (-0.025, 0.015), (0.24, 0.14), STEEL)
    model.block(0.024, (-0.06, 0.022), (0.42, 0.22), BLACK, drop=0.04)


def _shotgun(model: Model) -> None:
    """Two wide barrels on a wooden stock."""
    for side in (-1.0, 1.0):
        model.tube(0.028, (-0.04, -BARREL), STEEL, at=(0.027 * side, 0.0))
        model.tube(0.032, (0.03 - BARREL, -BARREL - 0.002), BLACK, at=(0.027 * side, 0.0))
        model.block(0.03 + 0.008 * side, (0.03, 0.05 - 0.005 * side), (0.07, 0.04), BLACK)
    model.block(0.056, (-0.05, 0.033), (0.08, -0.06), BRASS)
    model.block(0.06, (-0.06, -0.004), (-0.09, -0.36), WOOD)
    model.block(0.005, (0.01, 0.048), (0.05 - BARREL, 0.035 - BARREL), BRASS)
    model.block(0.033, (-0.055, 0.022), (0.32, 0.08), WOOD, drop=0.06)


def _laser(model: Model) -> None:
    """Round and white, with coils, and a scope."""
    model.tube(0.03, (0.24, 0.14), SHELL, taper=1.8)
    model.tube(0.054, (0.14, -0.16), SHELL)
    model.tube(0.057, (0.04, 0.01), CYAN)
    model.tube(0.022, (-0.16, 0.06 - BARREL), BLACK)
    for z, radius in [(-0.2, 0.056), (-0.28, 0.05), (-0.36, 0.044), (-0.44, 0.038)]:
        model.tube(radius, (z, z - 0.025), CYAN)
    model.tube(0.034, (0.09 - BARREL, -BARREL), SHELL, taper=0.45)
    model.block(0.01, (0.04, 0.07), (0.0, -0.08), BLACK)
    model.tube(0.021, (0.05, -0.14), BLACK, at=(0.0, 0.083))
    model.tube(0.015, (0.052, 0.05), CYAN, at=(0.0, 0.083))


def _rocket_launcher(model: Model) -> None:
    """A red pipe, flared at both ends."""
    model.tube(0.06, (0.2, 0.06 - BARREL), RED)
    model.tube(0.06, (0.08 - BARREL, -BARREL), BLACK, taper=1.35)
    model.tube(0.078, (0.28, 0.2), BLACK, taper=0.77)
    for z in (0.06, -0.24):
        model.tube(0.066, (z, z - 0.04), YELLOW)
    model.block(0.008, (0.05, 0.11), (-0.1, -0.14), BLACK)


def _grenade_launcher(model: Model) -> None:
    """Green and stubby, with a drum."""
    model.tube(0.046, (-0.14, -BARREL), OLIVE)
    model.tube(0.054, (0.05 - BARREL, -BARREL - 0.002), BLACK)
    for angle in np.linspace(0.0, tau, 6, endpoint=False):
        model.tube(0.03, (0.02, -0.16), BRASS, at=(0.052 * np.sin(angle), 0.052 * np.cos(angle) - 0.03))
    model.block(0.035, (-0.06, 0.04), (0.3, 0.02), OLIVE, drop=0.04)


BUILDERS: dict[str, Callable[[Model], None]] = {"tracer": _machine_gun, "pellets": _shotgun, "beam": _laser}
BUILDERS |= {"rocket": _rocket_launcher, "grenade": _grenade_launcher}


def _gun_meshes() -> dict[str, Floats]:
    """By style."""
    meshes = {}
    for style, build in BUILDERS.items():
        build(model := Model())
        model.block(0.02, (HANDLE[1] - 0.06, -0.03), (HANDLE[2] + 0.03, HANDLE[2] - 0.03), BLACK)
        meshes[style] = model.mesh()
    return meshes
