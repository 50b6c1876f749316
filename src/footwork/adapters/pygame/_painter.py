"""Draws quads on a surface."""

from collections.abc import Iterable, Iterator
from math import atan2, degrees, hypot
from typing import Any

import numpy as np
import pygame

from footwork.adapters._drawing.map_art import LONGEST
from footwork.adapters._drawing.quads import Quads, Sheet

MOST_KEPT_PIXELS = 64_000_000
# A tile that would be over this many pixels long is cut up, and only the parts in view are made.
LARGE = 2048

Source = tuple[int, int, int, int]
Blit = tuple[Any, int, int]


class Painter:
    def __init__(self) -> None:
        self._tiles: dict[object, pygame.Surface] = {}
        self._kept_pixels = 0

    def draw(self, surface: pygame.Surface, batches: Iterable[Quads], scale: float, scroll: pygame.Vector2) -> None:
        """`scale` is pixels a metre."""
        left, top = round(scroll[0]), round(scroll[1])
        view = surface.get_rect().move(left, top)
        for quads in batches:
            if quads.sheet is None:
                color = [round(255 * each) for each in quads.color[:3]]
                for corners in (_pixels(quads, scale) - (left, top)).round().tolist():
                    pygame.draw.polygon(surface, color, corners)
                continue
            if quads.prepared is None or quads.prepared[0] != scale:
                quads.prepared = scale, self._blits(quads, quads.sheet, scale, view)
            blits, is_cut = quads.prepared[1]
            surface.blits([(tile, (x - left, y - top)) for tile, x, y in blits], False)
            if is_cut:
                quads.prepared = None

    def _blits(self, quads: Quads, sheet: Sheet, scale: float, view: pygame.Rect) -> tuple[list[Blit], bool]:
        """And whether they hold only for this view."""
        assert quads.sources is not None
        corners, sources = _pixels(quads, scale), quads.sources
        is_cut = bool(np.ptp(corners, axis=1).max() > LARGE)
        if is_cut:
            parts = [part for each in zip(corners, sources.tolist(), strict=True) for part in _cut(*each, view)]
            corners = np.array([each for each, _ in parts]).reshape(-1, 4, 2)
            sources = np.array([each for _, each in parts], np.int32).reshape(-1, 4)
        # Rounding each corner, and not each size, leaves no gaps between tiles at any zoom.
        is_square = np.abs(corners[:, 1] - corners[:, 0]).min(axis=1) < 0.01
        corners = np.where(is_square[:, None, None], np.floor(corners + 0.51), corners)
        sides = np.hstack([corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]]).round().astype(np.int64)
        looks, opacity = map(tuple, np.hstack([sources, sides]).tolist()), quads.color[3]
        tiles = [self._tiles.get((sheet, opacity, look)) or self._tile(sheet, opacity, look) for look in looks]
        sizes = np.array([tile.get_size() for tile in tiles]).reshape(-1, 2)
        lefts, tops = (corners.mean(axis=1) - sizes / 2.0).round().astype(np.int64).T.tolist()
        return list(zip(tiles, lefts, tops, strict=True)), is_cut

    def _tile(self, sheet: Sheet, opacity: float, look: tuple[int, ...]) -> pygame.Surface:
        """`look` is its source, and then where its top and its left side run to on the screen."""
        left, top, width, height, top_x, top_y, left_x, left_y = look
        # A map may name a source that lies outside its image.
        right, bottom = left + min(max(width, 1), sheet.image.width), top + min(max(height, 1), sheet.image.height)
        image = sheet.image.crop((left, top, right, bottom))
        tile = pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA")
        tile = pygame.transform.scale(tile, [min(round(hypot(*side)), LONGEST) for side in (look[4:6], look[6:])])
        tile = pygame.transform.flip(tile, False, top_x * left_y < top_y * left_x)
        tile = pygame.transform.rotate(tile, degrees(atan2(-top_y, top_x)))
        if opacity < 1.0:
            tile.set_alpha(round(255 * opacity))
        elif image.getchannel("A").getextrema()[0] == 255 and 0 in (top_x, top_y):
            tile.set_alpha(None)  # it is copied, which is quicker than blending
        self._kept_pixels += tile.get_width() * tile.get_height() + 256
        if self._kept_pixels > MOST_KEPT_PIXELS:
            self._tiles, self._kept_pixels = {}, 0
        self._tiles[sheet, opacity, look] = tile
        return tile


def _pixels(quads: Quads, scale: float) -> Any:
    return quads.corners * np.array([scale, -scale])


def _cut(corners: Any, source: Source, view: pygame.Rect) -> Iterator[tuple[Any, Source]]:
    low, high = corners.min(axis=0), corners.max(axis=0)
    if (high < view.topleft).any() or (low > view.bottomright).any():
        return
    left, top, width, height = source
    if (high - low).max() <= LARGE / 4 or max(width, height) <= 1:
        yield corners, source
    elif width >= height:
        first, last = (corners[[0, 3]] + (corners[[1, 2]] - corners[[0, 3]]) * (width // 2 / width)).tolist()
        yield from _cut(np.array([corners[0], first, last, corners[3]]), (left, top, width // 2, height), view)
        rest = left + width // 2, top, width - width // 2, height
        yield from _cut(np.array([first, corners[1], corners[2], last]), rest, view)
    else:
        first, last = (corners[[0, 1]] + (corners[[3, 2]] - corners[[0, 1]]) * (height // 2 / height)).tolist()
        yield from _cut(np.array([corners[0], corners[1], last, first]), (left, top, width, height // 2), view)
        rest = left, top + height // 2, width, height - height // 2
        yield from _cut(np.array([first, last, corners[2], corners[3]]), rest, view)
