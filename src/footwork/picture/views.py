"""The picture of a 3D level: a three-quarter view beside a plan, with sun, shadow, a tint for height and a grid."""

import numpy as np
from PIL import Image

from footwork.formats.arrays import Floats, corner_array, main_extent
from footwork.levels.looks import surfaced
from footwork.picture.legend import BACKGROUND, COLORS, draw_footer, footer_height, kind_of, kinds_in, round_length
from footwork.picture.overlay import draw_marks, extents_of
from footwork.picture.raster import View, rasterise
from footwork.world.level import Level, layout_of

WIDTHS, HEIGHT = (900, 600), 660
OVERSAMPLE = 1.5
PLAIN = (0.86, 0.86, 0.85)
HEADROOM = 2.0
SUN = np.array([-0.45, 0.8, 0.4])
SHADOW_PIXELS = 1400
LOW_TINT, HIGH_TINT = np.array([0.74, 0.82, 0.94]), np.array([1.08, 1.03, 0.93])


def draw_views(level: Level, route: Floats, reachable: Floats) -> Image.Image:
    parts = layout_of(level).parts
    upright = _upright(level)
    corners = corner_array([triangle for part in parts for triangle in part.triangles]) @ upright
    palette = [
        np.divide(COLORS[kind], 255.0) if (kind := kind_of(part)) else surfaced(part.color, part.surface) or PLAIN
        for part in parts
    ]
    # Lifted a little, so that shading still shows on black.
    colors = np.repeat(0.15 + 0.85 * np.array(palette), [len(part.triangles) for part in parts], axis=0)
    remarks = []

    low, high = main_extent(corners)
    if np.ptp(corners, axis=(0, 1)).sum() > (high - low).sum() + 1e-6:
        remarks.append("the outskirts are cropped")
    visited = np.concatenate([np.array(level.spawns).reshape(-1, 3), route]) @ upright
    # A fall off the level would otherwise shrink it to a speck.
    visited[:, 1] = np.maximum(visited[:, 1], low[1])
    marks = [points @ upright for points in extents_of(level)]
    frame = np.concatenate([np.clip(corners.reshape(-1, 3), low, high), visited, *marks])
    if _is_roofed(level, upright):
        kept = corners[:, :, 1].min(axis=1) < visited[:, 1].max() + HEADROOM
        if kept.any():
            corners, colors = corners[kept], colors[kept]
            remarks.append("roofs and storeys above the spawn and the route are cut away")

    model = Model(corners, colors, frame)
    slant, plan = [
        View(np.array(toward), frame, int(width * OVERSAMPLE), int(HEIGHT * OVERSAMPLE))
        for toward, width in zip([(0.55, 0.8, 0.85), (0.0, 1.0, 0.0)], WIDTHS, strict=True)
    ]
    grid = round_length(60.0 / plan.scale)
    kinds = kinds_in(level, route, reachable)
    image = Image.new("RGB", (sum(WIDTHS) + 4, HEIGHT + footer_height(kinds)), "white")
    for view, width, left in zip([slant, plan], WIDTHS, [0, WIDTHS[0] + 4], strict=True):
        panel = model.draw(view, grid)
        draw_marks(panel, view, level, upright, route, reachable)
        image.paste(panel.resize((width, HEIGHT), Image.Resampling.LANCZOS), (left, 0))
    caption = "; ".join([f"Grid of {grid:g} m", "higher is warmer", *remarks])
    draw_footer(image, HEIGHT, kinds, plan.scale / OVERSAMPLE, caption, " on the plan")
    return image


def _upright(level: Level) -> Floats:
    """Columns for right, up and back, such that the level's own up is up."""
    up = np.array(level.up)
    right = np.cross(up, (0.0, 0.0, 1.0)) if abs(up[2]) < 0.999 else np.array((1.0, 0.0, 0.0))
    right /= np.linalg.norm(right)
    return np.stack([right, up, np.cross(right, up)], axis=1)


def _is_roofed(level: Level, upright: Floats) -> bool:
    """Whether a roof with an outer side hides the first spawn. A bare ceiling is seen through anyway."""
    if not level.spawns:
        return False
    # Leaning rays tell a roof from a mere bridge.
    for way in np.array([(0, 1, 0), (1, 1, 0), (-1, 1, 0), (0, 1, 1), (0, 1, -1)]) @ upright.T:
        ceiling = level.raycast(level.spawns[0] + upright[:, 1], way, float("inf"))
        if ceiling is None or level.raycast(ceiling.point + 0.001 * way, way, float("inf")) is None:
            return False
    return True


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
