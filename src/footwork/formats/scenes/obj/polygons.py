"""Cuts polygons in space, concave ones too, into triangles."""

import mapbox_earcut
import numpy as np

from footwork.formats.arrays import Floats, Indices


def triangulate(vertices: Floats, corners: Indices, sizes: Indices) -> tuple[Indices, int]:
    """The triangles of polygons whose corners are listed end to end, and how many of the polygons cross themselves."""
    starts = np.cumsum(sizes) - sizes
    pieces, crossed = [], 0
    for size in np.flatnonzero(np.bincount(sizes)):
        rings = corners[starts[sizes == size][:, None] + np.arange(size)]
        if size > 3:
            flat = _flattened(vertices[rings])
            convex = _is_convex(flat)
            for ring, outline in zip(rings[~convex], flat[~convex], strict=True):
                ears = _ears(outline)
                crossed += ears is None
                pieces.append(_fans(ring[None]) if ears is None else ring[ears])
            rings = rings[convex]
        pieces.append(_fans(rings))
    return np.concatenate(pieces), crossed


def _fans(rings: Indices) -> Indices:
    second = np.arange(1, rings.shape[1] - 1)
    return rings[:, np.stack([np.zeros_like(second), second, second + 1], axis=1)].reshape(-1, 3)


def _flattened(polygons: Floats) -> Floats:
    """Each polygon seen along the axis that it faces most, so that it runs counter-clockwise."""
    polygons = polygons - polygons[:, :1]
    normals = np.cross(polygons, np.roll(polygons, -1, axis=1)).sum(axis=1)
    axis = np.abs(normals).argmax(axis=1)[:, None]
    kept = (axis + np.where(np.take_along_axis(normals, axis, 1) < 0.0, [2, 1], [1, 2])) % 3
    return np.take_along_axis(polygons, kept[:, None, :], 2)


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _is_convex(outlines: Floats) -> np.typing.NDArray[np.bool_]:
    edges = np.roll(outlines, -1, axis=1) - outlines
    turns_left = (_cross(edges, np.roll(edges, -1, axis=1)) >= 0.0).all(axis=1)
    # A repeated corner can hide a turn to the right, but not a triangle of the fan that faces backward.
    return np.logical_and(turns_left, (_cross(outlines[:, :-1], outlines[:, 1:]) >= 0.0).all(axis=1))


def _ears(outline: Floats) -> Indices | None:
    """None where the triangles don't add up to the polygon."""
    ends = np.array([len(outline)], np.uint32)
    ears = mapbox_earcut.triangulate_float64(np.ascontiguousarray(outline), ends).astype(np.int64).reshape(-1, 3)
    a, b, c = outline[ears].swapaxes(0, 1)
    areas = _cross(b - a, c - a)
    whole = _cross(outline, np.roll(outline, -1, axis=0)).sum()
    if len(ears) == 0 or abs(np.abs(areas).sum() - whole) > 1e-6 * whole:
        return None
    ears[areas < 0.0] = ears[areas < 0.0][:, ::-1]
    return ears
