"""The picture of a planar level: what collides, over the map's art where there is some."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from footwork.formats.arrays import Floats, corner_array
from footwork.formats.art import Art, Sprites
from footwork.formats.images import read_image
from footwork.levels.looks import surface_kind
from footwork.picture.legend import BACKGROUND, COLORS, INK, draw_footer, footer_height, kind_of, kinds_in
from footwork.picture.overlay import draw_marks, extents_of
from footwork.picture.raster import View
from footwork.world.layout.part import Part
from footwork.world.level import Level, layout_of

WIDTH, HEIGHTS = 1504, (300, 1100)
OVERSAMPLE = 1.5
VEIL = 0.3  # of the background's colour over the art, so that what collides stands out
FILL_ALPHA = 105
HEADROOM = 2.0
MOST_SPRITES = 100_000
MOST_COATS = 60  # times that the whole picture may be painted over


def draw_side(level: Level, route: Floats, reachable: Floats) -> Image.Image:
    frame = _frame(level, route)
    across, up, _ = np.ptp(frame, axis=0)
    height = int(np.clip(WIDTH * up / max(across, 0.01), *HEIGHTS))
    view = View(np.array([0.0, 0.0, 1.0]), frame, int(WIDTH * OVERSAMPLE), int(height * OVERSAMPLE))
    plain = Image.new("RGB", (view.width, view.height), BACKGROUND)
    art: Art = layout_of(level).art or Art()
    panel = plain.copy()
    remark = _paint_art(panel, view, art)
    panel = Image.blend(panel, plain, VEIL)
    for part in layout_of(level).parts:
        if part.filled:
            _draw_part(panel, view, part)
    draw_marks(panel, view, level, np.eye(3), route, reachable)
    # A ladder's outline would hide its top.
    for part in layout_of(level).parts:
        if not part.filled:
            _draw_part(panel, view, part)
    kinds = kinds_in(level, route, reachable)
    image = Image.new("RGB", (WIDTH, height + footer_height(kinds)), "white")
    image.paste(panel.resize((WIDTH, height), Image.Resampling.LANCZOS))
    caption = "; ".join(filter(None, ["Solids are shaded and outlined", remark]))
    draw_footer(image, height, kinds, view.scale / OVERSAMPLE, caption)
    return image


def _frame(level: Level, route: Floats) -> Floats:
    bounds = np.array(level.bounds)
    spawns = np.array(level.spawns).reshape(-1, 3)
    hazards = [np.array([each.low, each.high]) for each in layout_of(level).volumes if each.kind == "hazard"]
    # A fall off the level would otherwise shrink it to a speck, and so would a kill zone a mile wide.
    margin = np.ptp(bounds, axis=0).max() / 4.0 + HEADROOM
    near = np.clip(np.concatenate([route, *hazards]), bounds[0] - margin, bounds[1] + margin)
    heads = spawns + (0.0, HEADROOM, 0.0)
    return np.concatenate([bounds, spawns, heads, near, *extents_of(level)])


def _draw_part(panel: Image.Image, view: View, part: Part) -> None:
    kind = kind_of(part) or surface_kind(part.surface)
    color = COLORS[kind] if kind else INK
    rings = [np.array(ring) for ring in part.outlines] or list(corner_array(part.triangles))
    outlines = [np.clip(view.project(ring)[:, :2], -1e5, 1e5) for ring in rings]
    if part.filled:
        low = np.maximum(outlines[0].min(axis=0), 0).astype(np.int64)
        width, height = np.maximum(np.minimum(outlines[0].max(axis=0), panel.size) - low + 1, 1).astype(int).tolist()
        mask = Image.new("L", (width, height))
        for index, outline in enumerate(outlines):
            ImageDraw.Draw(mask).polygon((outline - low).ravel().tolist(), 0 if index else FILL_ALPHA)
        panel.paste(color, tuple(low.tolist()), mask)
    pen = ImageDraw.Draw(panel)
    thickness = 1 if view.scale < 6.0 else 3 if part.filled else 5
    for outline in outlines:
        closed = np.concatenate([outline, outline[:1]]) if part.filled or not part.outlines else outline
        pen.line(closed.ravel().tolist(), color, thickness)


def _paint_art(canvas: Image.Image, view: View, art: Art) -> str:
    """Returns what the caption should say, if anything."""
    if sum(len(batch.sources) for batch in art.sprites) > MOST_SPRITES:
        return "the map has too many tiles to show their art"
    missing: set[Path] = set()
    pixels_left = MOST_COATS * canvas.width * canvas.height
    for batch in art.sprites:
        sheet = read_image(batch.image, batch.key_color) if pixels_left > 0 else None
        if sheet is not None:
            pixels_left = _paint_batch(canvas, view, batch, sheet, pixels_left - sheet.width * sheet.height // 8)
        elif pixels_left > 0:
            missing.add(batch.image)
    if pixels_left <= 0:
        return "the map has too much art to show it all"
    return f"{len(missing):,} of the map's images can't be read" if missing else ""


def _paint_batch(canvas: Image.Image, view: View, batch: Sprites, sheet: Image.Image, pixels_left: int) -> int:
    if batch.opacity < 1.0:
        sheet.putalpha(sheet.getchannel("A").point(lambda alpha: alpha * batch.opacity))
    frames = view.project(np.pad(batch.corners.astype(np.float64), [(0, 0), (0, 0), (0, 1)]))[:, :, :2]
    boxes = np.concatenate([frames.min(axis=1), frames.max(axis=1)], axis=1)
    boxes = np.clip(np.round(boxes), 0, [canvas.width, canvas.height] * 2).astype(np.int64)
    for (x, y, width, height), frame, box in zip(batch.sources.tolist(), frames, boxes.tolist(), strict=True):
        size = (box[2] - box[0], box[3] - box[1])
        width, height = min(width, sheet.width - x), min(height, sheet.height - y)
        if min(*size, width, height) > 0 and min(x, y) >= 0 and pixels_left > 0:
            pixels_left -= size[0] * size[1] + width * height // 8
            sprite = _warped(sheet.crop((x, y, x + width, y + height)), np.round(frame) - box[:2], size)
            canvas.paste(sprite, box[:2], sprite)
    return pixels_left


def _warped(sprite: Image.Image, frame: Floats, size: tuple[int, int]) -> Image.Image:
    sides = np.stack([frame[1] - frame[0], frame[3] - frame[0]], axis=1)
    if abs(np.linalg.det(sides)) < 0.5:
        return Image.new("RGBA", size)
    back = np.linalg.inv(sides) * np.array(sprite.size)[:, None]
    return sprite.transform(size, Image.Transform.AFFINE, np.column_stack([back, -back @ frame[0]]).ravel().tolist())
