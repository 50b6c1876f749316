"""A level's triangles as arrays: their limit, and where the part of them that matters lies."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from footwork.errors import LevelError
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.triangle import Triangle

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

LEAST_WIDTH = 30.0


def check_triangle_count(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise LevelError(f"it has at least {count:,} triangles, and the limit is {MAX_TRIANGLES:,}")


def corner_array(triangles: list[Triangle]) -> Floats:
    """Indexed by triangle, corner and axis."""
    numbers = chain.from_iterable((*each.a, *each.b, *each.c) for each in triangles)
    return np.fromiter(numbers, np.float64, 9 * len(triangles)).reshape(-1, 3, 3)


def main_extent(corners: Floats) -> tuple[Floats, Floats]:
    """The bounds, but drawn in on x and z where most of them hold only bare ground, a backdrop or a stray object."""
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    width = float((high - low)[::2].max())
    sizes = np.ptp(corners, axis=1)
    detail = corners[(sizes.max(axis=1) < width / 8.0) & (sizes[:, 1] > 1e-3 * sizes.max(axis=1))]
    if width <= LEAST_WIDTH or len(detail) == 0:
        return low, high
    # Each square metre counts once, so that one finely made statue doesn't outweigh a town.
    places = np.unique(np.round(detail[:, :, 0]) + 1j * np.round(detail[:, :, 2]))
    near, far = np.quantile(np.stack([places.real, places.imag], axis=1), [0.02, 0.98], axis=0)
    margin = np.maximum(0.15 * (far - near), (LEAST_WIDTH - (far - near)) / 2.0)
    if (far - near + 2.0 * margin).max() < width / 2.0:
        low[::2], high[::2] = np.maximum(low[::2], near - margin), np.minimum(high[::2], far + margin)
    return low, high
