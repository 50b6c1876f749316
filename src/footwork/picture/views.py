"""The picture of a 3D level: a three-quarter view beside a plan."""

import numpy as np
from PIL import Image

from footwork.formats.arrays import Floats, corner_array, main_extent
from footwork.picture.legend import COLORS, FOOTER, draw_footer, kind_of, kinds_in, round_length
from footwork.picture.overlay import draw_marks, extents_of
from footwork.picture.raster import View
from footwork.picture.shading import Model
from footwork.world.level import Level, layout_of

WIDTHS, HEIGHT = (900, 600), 660
OVERSAMPLE = 1.5
PLAIN = (0.86, 0.86, 0.85)
HEADROOM = 2.0


def draw_views(level: Level, route: Floats) -> Image.Image:
    parts = layout_of(level).parts
    upright = _upright(level)
    corners = corner_array([triangle for part in parts for triangle in part.triangles]) @ upright
    palette = [np.divide(COLORS[kind], 255.0) if (kind := kind_of(part)) else part.color or PLAIN for part in parts]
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
    image = Image.new("RGB", (sum(WIDTHS) + 4, HEIGHT + FOOTER), "white")
    for view, width, left in zip([slant, plan], WIDTHS, [0, WIDTHS[0] + 4], strict=True):
        panel = model.draw(view, grid)
        draw_marks(panel, view, level, upright, route)
        image.paste(panel.resize((width, HEIGHT), Image.Resampling.LANCZOS), (left, 0))
    caption = "; ".join([f"Grid of {grid:g} m", "higher is warmer", *remarks])
    draw_footer(image, HEIGHT, kinds_in(level, route), plan.scale / OVERSAMPLE, caption, " on the plan")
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
