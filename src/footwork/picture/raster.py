"""A depth buffer in numpy, and the parallel views that are drawn into it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from footwork.formats.arrays import Floats, Indices

BATCH = 1_000_000  # rows or pixels at a time
INDEX_BITS = 24
DEPTH_STEPS = 2**36
NOTHING = np.iinfo(np.int64).max


class View:
    """A parallel projection that fits some points into an image. `toward` points at the viewer."""

    def __init__(self, toward: Floats, points: Floats, width: int, height: int) -> None:
        self.toward = toward / np.linalg.norm(toward)
        right = np.cross((0.0, 1.0, 0.0), self.toward) if abs(self.toward[1]) < 0.999 else np.array((1.0, 0.0, 0.0))
        right /= np.linalg.norm(right)
        self.axes = np.stack([right, np.cross(right, self.toward), -self.toward])
        self.width, self.height = width, height
        seen = points @ self.axes.T
        low, high = seen.min(axis=0), seen.max(axis=0)
        self.scale = float(0.92 * (np.array([width, height]) / np.maximum(high - low, 0.01)[:2]).min())
        self.shift = np.array([width / 2.0, height / 2.0, 0.0]) - self.scale * (low + high) / 2.0

    def project(self, points: Floats) -> Floats:
        """Right, down and away, all in pixels."""
        pixels: Floats = points.reshape(-1, 3) @ (self.scale * self.axes.T) + self.shift
        return pixels.reshape(points.shape)

    def unproject(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - self.shift) @ (self.axes / self.scale))


def rasterise(view: View, corners: Floats, behind: np.typing.NDArray[np.bool_]) -> tuple[Indices, Floats]:
    """Each pixel's triangle (or -1) and depth. Triangles marked `behind` show only where nothing else does."""
    seen = view.project(corners)
    seen = np.take_along_axis(seen, seen[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    a, b, c = seen.swapaxes(0, 1)
    normal = np.cross(b - a, c - a)
    edge_on = np.abs(normal[:, 2]) < 1e-9
    slope = -normal[:, :2] / np.where(edge_on, 1.0, normal[:, 2])[:, None]
    level = a[:, 2] - (slope * a[:, :2]).sum(axis=1)
    nearest, reach = seen[:, :, 2].min(), np.ptp(seen[:, :, 2]) + 1.0
    top, bottom = _pixel(a[:, 1], view.height), _pixel(c[:, 1], view.height)
    # Depth and triangle share one integer, so that one minimum finds both.
    buffer = np.full(view.width * view.height, NOTHING)
    for owner, row in _ranges(top, np.where(edge_on, top, bottom)):
        y, first, middle, last = row.astype(np.float64) + 0.5, a[owner], b[owner], c[owner]
        upper = (y < middle[:, 1])[:, None]
        long, short = _cut(first, last, y), _cut(np.where(upper, first, middle), np.where(upper, middle, last), y)
        at_zero, step = level[owner] + slope[owner, 1] * y - nearest, slope[owner, 0]
        tag = owner + (behind[owner].astype(np.int64) << 61)
        left, right = _pixel(np.minimum(long, short), view.width), _pixel(np.maximum(long, short), view.width)
        for span, column in _ranges(left, right):
            share = np.clip((at_zero[span] + step[span] * (column + 0.5)) / reach, 0.0, 1.0)
            key = ((share * DEPTH_STEPS).astype(np.int64) << INDEX_BITS) + tag[span]
            np.minimum.at(buffer, row[span] * view.width + column, key)
    image = buffer.reshape(view.height, view.width)
    depth = ((image & (2**61 - 1)) >> INDEX_BITS) * (reach / DEPTH_STEPS) + nearest
    return np.where(image == NOTHING, -1, image & (2**INDEX_BITS - 1)), depth


def _pixel(position: Floats, size: int) -> Indices:
    """The first pixel whose centre is at or past a position."""
    return np.clip(np.ceil(position - 0.5), 0, size).astype(np.int64)


def _cut(start: Floats, end: Floats, y: Floats) -> Floats:
    share = (y - start[:, 1]) / np.maximum(end[:, 1] - start[:, 1], 1e-12)
    return np.asarray(start[:, 0] + share * (end[:, 0] - start[:, 0]))


def _ranges(starts: Indices, stops: Indices) -> Iterator[tuple[Indices, Indices]]:
    """Every number in every range, with the index of its range, in batches."""
    counts = stops - starts
    ends = np.cumsum(counts)
    cuts = [0, *np.searchsorted(ends, np.arange(BATCH, ends[-1], BATCH)).tolist(), len(counts)]
    for first, last in pairwise(cuts):
        owner = np.repeat(np.arange(first, last), counts[first:last])
        if len(owner):
            yield owner, stops[owner] - ends[owner] + (ends[first] - counts[first]) + np.arange(len(owner))
