"""Draws a level into an image file, with no display: a three-quarter view beside a plan."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from footwork.errors import FootworkError, brief, printable
from footwork.formats.extent import corner_array, main_extent
from footwork.formats.scene import Floats
from footwork.picture.overlay import COLORS, draw_footer, draw_marks, kind_of, paths_of, round_length
from footwork.picture.raster import View
from footwork.picture.shading import Model
from footwork.world.level import Level

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
WIDTHS, HEIGHT, FOOTER = (900, 600), 660, 70
OVERSAMPLE = 1.5
PLAIN = (0.86, 0.86, 0.85)
HEADROOM = 2.0


def check_picture_path(file: str | os.PathLike[str]) -> None:
    """For a command to call before long work."""
    path = Path(file)
    if path.suffix.lower() not in SUFFIXES:
        raise FootworkError(f"a picture's name must end in one of {', '.join(SUFFIXES)}, not be {brief(str(path))}")
    if not os.path.isdir(path.parent):
        raise FootworkError(printable(f"can't write {path}: there is no folder {path.parent}"))


def save_picture(level: Level, file: str | os.PathLike[str], *, route: Sequence[Sequence[float]] = ()) -> None:
    """`route` is the points that a character passed through, in order."""
    check_picture_path(file)
    image = _draw(level, np.array(route, np.float64).reshape(-1, 3))
    try:
        image.save(file)
    except OSError as error:
        raise FootworkError(printable(f"can't write {os.fspath(file)}: {error.strerror or error}")) from None


def _draw(level: Level, route: Floats) -> Image.Image:
    parts = level._layout.parts
    if not parts:
        raise FootworkError("the level is empty, so there is nothing to draw")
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
    goals = [np.array([volume.low, volume.high]) for volume in level._layout.volumes if volume.kind != "hazard"]
    marks = [points @ upright for points in goals + paths_of(level)]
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
    present = {kind_of(part) for part in parts} | {volume.kind for volume in level._layout.volumes}
    present |= {"spawn" if level.spawns else None, "route" if len(route) else None}
    caption = "; ".join([f"Grid of {grid:g} m", "higher is warmer", *remarks])
    draw_footer(image, HEIGHT, [kind for kind in COLORS if kind in present], plan.scale / OVERSAMPLE, caption)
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
