"""Paints a map's own art."""

from pathlib import Path

import numpy as np
from PIL import Image

from footwork.formats.arrays import Floats
from footwork.formats.art import Art, Sprites
from footwork.formats.images import read_image
from footwork.picture.raster import View

MOST_SPRITES = 100_000
MOST_COATS = 60  # times that the whole picture may be painted over


def paint(canvas: Image.Image, view: View, art: Art) -> str:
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
