"""Flat colour, as rows for paint.glsl: a corner's place and opacity, where it is in its stroke, and its colour."""

import numpy as np
from numpy.typing import ArrayLike

from footwork.game.meshes.rows import CORNERS, Floats


def filled(triangles: Floats, colors: ArrayLike, opacity: float = 1.0) -> Floats:
    """There is one colour for all, or one for each."""
    rows = np.zeros((len(triangles), 3, 9), np.float32)
    rows[..., :2], rows[..., 2], rows[..., 6:] = triangles, opacity, np.reshape(colors, (-1, 1, 3))
    return rows.reshape(-1, 9)


def stroked(edges: Floats, radius: float, colors: ArrayLike, opacity: float = 1.0) -> Floats:
    """Lines with round ends."""
    span = edges[:, 1] - edges[:, 0]
    size = np.maximum(np.hypot(*span.T), 1e-9)[:, None, None]
    along = span[:, None] / size
    across, half = along[..., ::-1] * (-1.0, 1.0), size / (2.0 * radius)
    ahead, aside = CORNERS[:, :1] * (half + 1.0), CORNERS[:, 1:]
    rows = np.full((len(edges), len(CORNERS), 9), opacity, np.float32)
    rows[..., :2] = edges.mean(axis=1, keepdims=True) + radius * (ahead * along + aside * across)
    rows[..., 3:4], rows[..., 4:5], rows[..., 5:6], rows[..., 6:] = ahead, aside, half, np.reshape(colors, (-1, 1, 3))
    return rows.reshape(-1, 9)
