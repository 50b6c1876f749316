"""Exact distances from a body's axis to triangles, compiled by Numba so that every tick can be judged."""

from math import sqrt

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[np.float64]
Point = tuple[float, float, float]
LEAF = 4  # triangles
compiled = njit(cache=True, error_model="numpy")  # which leaves out a test before each division


@compiled
def _minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@compiled
def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@compiled
def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


@compiled
def _point_to_segment(point: Point, a: Point, b: Point) -> float:
    span = _minus(b, a)
    share = _dot(_minus(point, a), span) / max(_dot(span, span), 1e-300)
    apart = _minus(point, _between(a, b, min(max(share, 0.0), 1.0)))
    return sqrt(_dot(apart, apart))


@compiled
def _segment_to_edge(p: Point, q: Point, a: Point, b: Point) -> float:
    """Leaves out the end `b`, which the next edge begins with."""
    least = min(_point_to_segment(p, a, b), _point_to_segment(q, a, b), _point_to_segment(a, p, q))
    across = _cross(_minus(q, p), _minus(b, a))
    share = _dot(_cross(_minus(a, p), _minus(b, a)), across) / max(_dot(across, across), 1e-300)
    return min(least, _point_to_segment(_between(p, q, share), a, b)) if 0.0 < share < 1.0 else least


@compiled
def _is_over(point: Point, a: Point, b: Point, c: Point, normal: Point) -> bool:
    return (
        _dot(_cross(_minus(b, a), _minus(point, a)), normal) >= 0.0
        and _dot(_cross(_minus(c, b), _minus(point, b)), normal) >= 0.0
        and _dot(_cross(_minus(a, c), _minus(point, c)), normal) >= 0.0
    )


@compiled
def _segment_to_triangle(p: Point, q: Point, a: Point, b: Point, c: Point, limit: float) -> float:
    normal = _cross(_minus(b, a), _minus(c, a))
    size = sqrt(_dot(normal, normal))
    p_height, q_height = _dot(_minus(p, a), normal) / size, _dot(_minus(q, a), normal) / size
    if min(p_height, q_height) >= limit or max(p_height, q_height) <= -limit:
        return limit
    if p_height * q_height < 0.0 and _is_over(_between(p, q, p_height / (p_height - q_height)), a, b, c, normal):
        return 0.0
    least = min(limit, _segment_to_edge(p, q, a, b), _segment_to_edge(p, q, b, c), _segment_to_edge(p, q, c, a))
    if _is_over(p, a, b, c, normal):
        least = min(least, abs(p_height))
    if _is_over(q, a, b, c, normal):
        least = min(least, abs(q_height))
    return least


@compiled
def _sideways_to_triangle(p: Point, q: Point, a: Point, b: Point, c: Point, limit: float) -> float:
    """From the segment's line to the part of the triangle that is level with the segment."""
    axis = _minus(q, p)
    ring = [a, b, c]
    for origin, way in ((p, 1.0), (q, -1.0)):
        kept = ring[:0]
        for index in range(len(ring)):
            last, here = ring[index - 1], ring[index]
            was, now = way * _dot(_minus(last, origin), axis), way * _dot(_minus(here, origin), axis)
            if was * now < 0.0:
                kept.append(_between(last, here, was / (was - now)))
            if now >= 0.0:
                kept.append(here)
        ring = kept
    level = [_minus(each, _between(p, q, _dot(_minus(each, p), axis) / _dot(axis, axis))) for each in ring]
    least, lefts, rights = limit, 0, 0
    for index in range(len(level)):
        least = min(least, _point_to_segment((0.0, 0.0, 0.0), level[index - 1], level[index]))
        turn = _dot(_cross(level[index - 1], level[index]), axis)
        lefts, rights = lefts + (turn > 1e-12), rights + (turn < -1e-12)
    return 0.0 if len(level) > 2 and len(level) in (lefts, rights) else least


@compiled
def _is_outside(a: Point, b: Point, c: Point, low: Point, high: Point) -> bool:
    return (
        min(a[1], b[1], c[1]) > high[1] or max(a[1], b[1], c[1]) < low[1]
        or min(a[0], b[0], c[0]) > high[0] or max(a[0], b[0], c[0]) < low[0]
        or min(a[2], b[2], c[2]) > high[2] or max(a[2], b[2], c[2]) < low[2]
    )  # fmt: skip


@compiled
def _nearest(
    triangles: Array, boxes: Array, starts: Array, ends: Array, limit: float, flat: bool, least: Array
) -> None:
    first_leaf, last_p, last_q = len(boxes) // 2, (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
    for row in range(len(starts)):
        p, q = (starts[row, 0], starts[row, 1], starts[row, 2]), (ends[row, 0], ends[row, 1], ends[row, 2])
        low = min(p[0], q[0]) - limit, min(p[1], q[1]) - limit, min(p[2], q[2]) - limit
        high = max(p[0], q[0]) + limit, max(p[1], q[1]) + limit, max(p[2], q[2]) + limit
        if row and p == last_p and q == last_q:
            least[row] = least[row - 1]
            continue
        node, last_p, last_q = 1, p, q
        while node:
            if (
                boxes[node, 0] <= high[0] and boxes[node, 1] <= high[1] and boxes[node, 2] <= high[2]
                and boxes[node, 3] >= low[0] and boxes[node, 4] >= low[1] and boxes[node, 5] >= low[2]
            ):  # fmt: skip
                if node < first_leaf:
                    node *= 2
                    continue
                for index in range((node - first_leaf) * LEAF, (node - first_leaf + 1) * LEAF):
                    a = triangles[index, 0, 0], triangles[index, 0, 1], triangles[index, 0, 2]
                    b = triangles[index, 1, 0], triangles[index, 1, 1], triangles[index, 1, 2]
                    c = triangles[index, 2, 0], triangles[index, 2, 1], triangles[index, 2, 2]
                    if _is_outside(a, b, c, low, high):
                        continue
                    if flat:
                        least[row] = min(least[row], _sideways_to_triangle(p, q, a, b, c, limit))
                    else:
                        least[row] = min(least[row], _segment_to_triangle(p, q, a, b, c, limit))
            while node % 2:  # climb out of finished branches
                node //= 2
            if node:
                node += 1


@compiled
def placed(points: Array, ticks: NDArray[np.int64], turns: Array, shifts: Array) -> Array:
    """Each point turned and shifted as for its tick. The last stands for all that follow."""
    moved = np.empty((len(points), 3))
    for row in range(len(points)):
        tick, point = min(ticks[row], len(turns) - 1), (points[row, 0], points[row, 1], points[row, 2])
        for axis in range(3):
            turn = turns[tick, axis, 0], turns[tick, axis, 1], turns[tick, axis, 2]
            moved[row, axis] = _dot(turn, point) + shifts[tick, axis]
    return moved


class Surface:
    """Triangles under a complete binary tree of boxes, in which node n has the children 2n and 2n + 1."""

    def __init__(self, triangles: Array) -> None:
        """Each must have an area."""
        leaves = 1 << ((len(triangles) - 1) // LEAF).bit_length()
        self._triangles = np.resize(triangles, (leaves * LEAF, 3, 3))  # repeats fill the spare places
        self._boxes = np.zeros((2 * leaves, 6))
        for depth in range(leaves.bit_length()):
            groups = self._triangles.reshape(1 << depth, -1, 3, 3)
            self._boxes[1 << depth : 2 << depth] = np.hstack([groups.min(axis=(1, 2)), groups.max(axis=(1, 2))])
            centers, each = groups.mean(axis=2), np.arange(len(groups))
            order = centers[each, :, centers.std(axis=1).argmax(axis=1)].argsort(axis=1, kind="stable")
            self._triangles = groups[each[:, None], order].reshape(-1, 3, 3)

    def distances(self, starts: Array, ends: Array, limit: float, flat: bool = False) -> Array:
        """From each segment to the nearest triangle, or `limit` if that is less. If `flat`, nothing past its ends."""
        least = np.full(len(starts), limit)
        _nearest(
            self._triangles, self._boxes, np.ascontiguousarray(starts), np.ascontiguousarray(ends), limit, flat, least
        )
        return least
