"""Finds what lies in a rectangle, so that a frame's cost doesn't grow with the map."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from footwork.game.meshes.rows import Floats
from footwork.geometry.vector import Vec

Area = tuple[float, float, float, float]  # left, bottom, right, top
Indices = NDArray[np.intp]

RUN = 64  # neighbours in the list that are first tried as one


class Index:
    """Of rectangles, a row each. They are found in their own order, which is the order to draw them in."""

    def __init__(self, areas: Floats) -> None:
        self._areas = areas
        firsts = np.arange(0, len(areas), RUN)
        self._runs = np.hstack([np.minimum.reduceat(areas[:, :2], firsts), np.maximum.reduceat(areas[:, 2:], firsts)])

    @classmethod
    def of_bounds(cls, bounds: Iterable[tuple[Vec, Vec]]) -> "Index":
        return cls(np.array([(*low[:2], *high[:2]) for low, high in bounds]).reshape(-1, 4))

    def within(self, area: Area) -> Indices:
        near = (RUN * np.flatnonzero(overlap(self._runs, area))[:, None] + np.arange(RUN)).ravel()
        near = near[near < len(self._areas)]
        return np.asarray(near[overlap(self._areas[near], area)])


def areas_of(corners: Floats) -> Floats:
    """Round each row of points."""
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


def padded(area: Area, margin: float) -> Area:
    return (area[0] - margin, area[1] - margin, area[2] + margin, area[3] + margin)


def holds(outer: Area, inner: Area) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def overlap(areas: Floats, area: Area) -> NDArray[np.bool_]:
    return (areas[:, 0] <= area[2]) & (areas[:, 1] <= area[3]) & (areas[:, 2] >= area[0]) & (areas[:, 3] >= area[1])
