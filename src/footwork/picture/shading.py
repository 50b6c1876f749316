"""Colours a view of the level: sun, shadow, a tint for height, a grid and outlines."""

import numpy as np
from PIL import Image

from footwork.formats.arrays import Floats
from footwork.picture.raster import View, rasterise

BACKGROUND = (236, 240, 245)
SUN = np.array([-0.45, 0.8, 0.4])
SHADOW_PIXELS = 1400
LOW_TINT, HIGH_TINT = np.array([0.74, 0.82, 0.94]), np.array([1.08, 1.03, 0.93])


class Model:
    """Triangles with a colour each. `frame` holds the points that every view must show."""

    def __init__(self, corners: Floats, colors: Floats, frame: Floats) -> None:
        self.corners, self.colors, self.frame = corners, colors, frame
        across = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        self.normals = across / np.maximum(np.linalg.norm(across, axis=1), 1e-30)[:, None]
        self.sun = View(SUN, frame.mean(axis=0) + 1.3 * (frame - frame.mean(axis=0)), SHADOW_PIXELS, SHADOW_PIXELS)
        owner, depth = rasterise(self.sun, corners, self.normals @ SUN < 0.0)
        self.shadow_depth = np.where(owner < 0, np.inf, depth).astype(np.float32)

    def draw(self, view: View, grid: float) -> Image.Image:
        # Faces seen from the back hide nothing, which opens up a room's ceiling and its nearer walls.
        backward = self.normals @ view.toward < 0.0
        owner, depth = rasterise(view, self.corners, backward)
        normals = np.where(backward[:, None], -self.normals, self.normals)
        rows, columns = np.nonzero(owner >= 0)
        hit = owner[rows, columns]
        points = view.unproject(np.stack([columns + 0.5, rows + 0.5, depth[rows, columns]], axis=1))

        ambient = 0.58 + 0.1 * normals[:, 1] + 0.06 * normals[:, 2]
        sunlight = 0.38 * np.maximum(normals @ self.sun.toward, 0.0)
        light = ambient[hit] + sunlight[hit] * (1.0 - 0.75 * self._shaded(points, normals[hit]))
        on_line = (points[:, ::2] % grid < 1.2 / view.scale).any(axis=1)
        light *= 1.0 - 0.1 * (on_line & (normals[hit, 1] > 0.5))
        light *= 1.0 - 0.45 * _outlines(owner, depth, normals)[rows, columns]
        low, high = np.quantile(points[::7, 1], [0.01, 0.99]) if len(points) else (0.0, 0.0)
        height = np.clip((points[:, 1] - (low + high) / 2.0) / max(high - low, 2.0) + 0.5, 0.0, 1.0)
        color = self.colors[hit] * light[:, None] * (LOW_TINT + height[:, None] * (HIGH_TINT - LOW_TINT))

        pixels = np.full((view.height, view.width, 3), BACKGROUND, np.uint8)
        pixels[rows, columns] = np.clip(color * 255.0, 0.0, 255.0)
        return Image.fromarray(pixels)

    def _shaded(self, points: Floats, normals: Floats) -> np.typing.NDArray[np.bool_]:
        # Lifted off its surface, so that a point isn't shaded by its own coarse pixel.
        x, y, depth = self.sun.project(points + normals * (1.5 / self.sun.scale)).T
        inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SHADOW_PIXELS)
        column, row = (np.clip(each, 0, SHADOW_PIXELS - 1).astype(np.int64) for each in (x, y))
        return np.asarray(inside & (self.shadow_depth[row, column] < depth - 1.0))


def _outlines(owner: np.typing.NDArray[np.int64], depth: Floats, normals: Floats) -> np.typing.NDArray[np.bool_]:
    """Pixels at a crease, a step in depth or the level's edge."""
    edges = np.zeros(owner.shape, bool)
    for owners, depths, marks in [(owner, depth, edges), (owner.T, depth.T, edges.T)]:
        i, k = np.nonzero(owners[1:-2] != owners[2:-1])
        here, there = owners[i + 1, k], owners[i + 2, k]
        step = depths[i + 2, k] - depths[i + 1, k]
        before, after = depths[i + 1, k] - depths[i, k], depths[i + 3, k] - depths[i + 2, k]
        jump = np.minimum(np.abs(step - before), np.abs(step - after)) > 1.5
        edge = (here < 0) | (there < 0) | jump | ((normals[here] * normals[there]).sum(axis=1) < 0.8)
        marks[i[edge] + 1 + (here[edge] < 0), k[edge]] = True
    return edges
