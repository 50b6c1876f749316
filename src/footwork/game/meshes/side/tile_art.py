"""A map's own pictures, as textures and the rows that tile.glsl draws with them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from footwork.errors import printable
from footwork.formats.art import Art, Sprites
from footwork.formats.images import MAX_PIXELS, image_size, read_image
from footwork.formats.maps import areas
from footwork.formats.maps.lost_art import LostArt
from footwork.game.meshes.rows import Floats
from footwork.game.meshes.side.culling import Area, Index, Indices, areas_of
from footwork.world.layout.layout import Layout

MAX_TOTAL_PIXELS = 2 * MAX_PIXELS
# A sprite's two triangles, as its corners, and where each is in its source.
ORDER = [0, 1, 2, 0, 2, 3]
SHARES = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])[ORDER]


class Sheet(NamedTuple):
    """Sprites whose image could be read."""

    sprites: Sprites
    texture: int


class TileArt:
    def __init__(self, art: Art, upload: Callable[[Image.Image], int], longest: int) -> None:
        """`upload` makes a texture, which isn't zero, of a picture that is at most `longest` pixels long."""
        self._upload, self._longest = upload, longest
        self._art, self.background = art, art.background
        self._pixels_left = MAX_TOTAL_PIXELS
        self._problems: dict[Path, str] = {}
        batches = [each for each in art.sprites if len(each.sources)]
        self.textures: dict[tuple[Path, tuple[int, int, int] | None], int] = {}
        self.sheets = [sheet for sheet in map(self._sheet, batches) if sheet.texture]
        self.is_whole = bool(self.sheets) and not self._problems
        entities = {identity: [*map(self._sheet, own)] for identity, own in art.entities.items()}
        # By id. One with an image that can't be drawn keeps its plain look.
        self.entities = {identity: own for identity, own in entities.items() if all(each.texture for each in own)}
        self._indices = [Index(areas_of(sheet.sprites.corners)) for sheet in self.sheets]
        self.pictured = {sheet.sprites.platform for sheet in self.sheets}

    @property
    def problem(self) -> str:
        if not self._problems:
            return ""
        (path, problem), *more = self._problems.items()
        others = f", and {len(more)} more can't be used" if more else ""
        return printable(f"the image {path} {problem}{others} (drawing plain shapes)")

    def within(self, area: Area, layout: Layout | None = None) -> list[tuple[Sheet, Floats]]:
        """From the back, less any of what the layout has lost. Those on a platform could be anywhere, so all count."""
        lost, found = layout and LostArt(self._art, layout, areas.Area(*area)), []
        for sheet, index in zip(self.sheets, self._indices, strict=True):
            sprites = sheet.sprites
            chosen = index.within(area) if sprites.platform is None else np.arange(len(sprites.sources))
            if lost is not None:
                chosen = chosen[lost.kept(sprites, sprites.corners[chosen])]
            if len(chosen):
                found.append((sheet, _rows(sprites, chosen)))
        return found

    def entity(self, identity: int) -> list[tuple[Sheet, Floats]]:
        """Round its middle."""
        return [(each, _rows(each.sprites, np.arange(len(each.sprites.sources)))) for each in self.entities[identity]]

    def _sheet(self, sprites: Sprites) -> Sheet:
        if (key := (sprites.image, sprites.key_color)) not in self.textures:
            self.textures[key] = self._load(*key)
        return Sheet(sprites, self.textures[key])

    def _load(self, path: Path, key_color: tuple[int, int, int] | None) -> int:
        """Zero if it can't be drawn."""
        width, height = image_size(path)
        if width * height > self._pixels_left:
            self._problems[path] = f"would bring the map's images to over {MAX_TOTAL_PIXELS:,} pixels"
            return 0
        picture = read_image(path, key_color)
        if picture is None:
            damaged = f"is damaged, or over {MAX_PIXELS:,} pixels"
            self._problems[path] = damaged if os.path.lexists(path) else "is missing"
            return 0
        if max(picture.size) > self._longest:
            self._problems[path] = f"is over {self._longest:,} pixels long, which the graphics driver can't take"
            return 0
        self._pixels_left -= width * height
        # With the alpha multiplied in, the colour of clear pixels doesn't fringe their neighbours.
        return self._upload(picture.convert("RGBa"))


def _rows(sprites: Sprites, chosen: Indices) -> Floats:
    """A corner's place in the level and in the image; the corners of its source; and the opacity."""
    start, size = sprites.sources[chosen, None, :2], sprites.sources[chosen, None, 2:]
    rows = np.full((len(chosen), len(ORDER), 12), sprites.opacity, np.float32)
    rows[..., :2], rows[..., 2:4] = sprites.corners[chosen][:, ORDER], start + SHARES * size
    rows[..., 4:6], rows[..., 6:8] = start, start + size
    return rows.reshape(-1, 12)
