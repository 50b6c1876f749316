"""The meshes that models are made of."""

from math import pi, tau

import numpy as np

from footwork.game.meshes.guns import gun_meshes
from footwork.game.meshes.rows import Floats


def shape_meshes() -> dict[str, Floats]:
    """By the names in `models.pieces`."""
    sphere, half = np.linspace(-pi / 2, pi / 2, 11), np.linspace(0.0, pi / 2, 6)
    return gun_meshes() | {
        "ball": _lathe(np.cos(sphere), np.sin(sphere), np.sin(sphere)),
        "dome": _lathe(np.cos(half), np.sin(half), np.sin(half)),
        "rod": _lathe(np.ones(2), np.array([0.0, 1.0]), np.zeros(2)),
        "cone": _lathe(np.array([0.0, 1.0, 0.0]), np.array([0.0, 0.0, 1.0]), np.array([-1.0, 0.0, 1.0])),
    }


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
