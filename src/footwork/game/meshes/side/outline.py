"""A part of a planar level, as triangles to fill and edges to stroke."""

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from footwork.game.meshes.rows import Floats
from footwork.game.meshes.side.culling import Area, Index, areas_of
from footwork.geometry.vector import lerp
from footwork.world.layout.part import Part

PAIRS = 1 << 20  # of a triangle and a point that are tried at once, to bound the memory
FEW = 8  # edges, which are quicker to draw than to search


class Outline:
    """Where it is filled, the inside is on each edge's left."""

    def __init__(self, part: Part) -> None:
        lines = [np.array(line)[:, :2] for line in part.outlines]
        self.triangles: Floats = np.zeros((0, 3, 2))
        if not lines:
            self.edges = _section(part)
        elif part.filled:
            rings = [ring if (_area(ring) >= 0.0) == (index == 0) else ring[::-1] for index, ring in enumerate(lines)]
            self.edges = np.concatenate([np.stack([np.roll(ring, 1, axis=0), ring], axis=1) for ring in rings])
            points, ends = np.concatenate(rings), np.cumsum([len(ring) for ring in rings], dtype=np.uint32)
            self.triangles = points[mapbox_earcut.triangulate_float64(points, ends)].reshape(-1, 3, 2)
        else:
            self.edges = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])
        self._triangle_index, self._edge_index = Index(areas_of(self.triangles)), Index(areas_of(self.edges))

    def within(self, area: Area) -> tuple[Floats, Floats]:
        """Its triangles and its edges."""
        if len(self.edges) <= FEW:
            return self.triangles, self.edges
        return self.triangles[self._triangle_index.within(area)], self.edges[self._edge_index.within(area)]


def normals_of(edges: Floats) -> Floats:
    """To their right."""
    span = edges[:, 1] - edges[:, 0]
    return np.asarray(span[:, ::-1] * (1.0, -1.0) / np.maximum(np.hypot(*span.T), 1e-12)[:, None])


def covered(points: Floats, triangles: Floats) -> NDArray[np.bool_]:
    """Whether each point is in any of the triangles."""
    order, areas = np.argsort(points[:, 0]), areas_of(triangles)
    firsts, lasts = (np.searchsorted(points[order, 0], areas[:, column]) for column in (0, 2))
    inside = np.zeros(len(points), bool)
    # Each triangle is paired with the points in its own strip.
    for batch in np.array_split(np.arange(len(triangles)), 1 + (lasts - firsts).sum() // PAIRS):
        chosen, steps = counted(lasts[batch] - firsts[batch])
        owners = batch[chosen]
        tried = order[firsts[owners] + steps]
        level = (areas[owners, 1] <= points[tried, 1]) & (points[tried, 1] <= areas[owners, 3])
        arms = triangles[owners[level]] - points[tried[level], None]
        turns = arms[..., 0] * np.roll(arms[..., 1], 1, axis=1) - arms[..., 1] * np.roll(arms[..., 0], 1, axis=1)
        inside[tried[level][(turns >= 0.0).all(axis=1) | (turns <= 0.0).all(axis=1)]] = True
    return inside


def counted(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For counts of 2 and 3: (0, 0, 1, 1, 1) and (0, 1, 0, 1, 2)."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _area(ring: Floats) -> float:
    x, y = (ring - ring[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1])


def _section(part: Part) -> Floats:
    """Where a mesh crosses the plane."""
    edges = []
    for each in part.triangles:
        sides = [(each.a, each.b), (each.b, each.c), (each.c, each.a)]
        edges += [lerp(a, b, a[2] / (a[2] - b[2]))[:2] for a, b in sides if (a[2] > 0.0) != (b[2] > 0.0)]
    return np.array(edges).reshape(-1, 2, 2)
