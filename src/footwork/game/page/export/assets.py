"""Meshes, pictures and sounds, made at export since a browser's Python has no numpy. They have no part in play."""

import zlib
from collections.abc import Callable
from itertools import chain, pairwise
from math import dist
from typing import Any

from PIL import Image

from footwork.errors import FootworkError
from footwork.formats.art import Art
from footwork.game.meshes.rows import Floats
from footwork.game.meshes.scenery import Scenery, fog_distance
from footwork.game.meshes.shapes import shape_meshes
from footwork.game.meshes.side.boards import board_mesh
from footwork.game.meshes.side.ground import CORE
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.tile_art import TileArt
from footwork.game.page.runtime import SHAPES
from footwork.game.scene import sun
from footwork.game.scene.scene_3d import is_space
from footwork.game.shaders import PROGRAMS, sources
from footwork.game.sound.samples import RATE, make_sounds
from footwork.world.level import Level, layout_of

MAX_BYTES = 384 << 20  # unpacked
MAX_TILES = 500_000
MAX_OUTLINE = 1e6  # metres
LONGEST_IMAGE = 8192  # pixels
EVERYWHERE = (-1e12, -1e12, 1e12, 1e12)

Warn = Callable[[str], None]


class Pack:
    """One deflated block. What is put in it is known by its start and its size, in bytes."""

    def __init__(self) -> None:
        self._packer, self._size = zlib.compressobj(), 0
        self._pieces: list[bytes] = []
        self._shared: dict[bytes, dict[str, int]] = {}

    def add(self, data: bytes, **facts: int) -> dict[str, int]:
        start, padded = self._size, data + bytes(-len(data) % 4)  # a typed array must be aligned
        self._size += len(padded)
        if self._size > MAX_BYTES:
            most = f"{MAX_BYTES >> 20} MiB"
            raise FootworkError(f"the level's meshes and images come to over {most}, the limit for a page")
        self._pieces.append(self._packer.compress(padded))
        return {"start": start, "size": len(data), **facts}

    def mesh(self, rows: Floats) -> dict[str, int]:
        return self.add(rows.astype("<f4").tobytes(), width=rows.shape[1])

    def shared_mesh(self, rows: Floats) -> dict[str, int]:
        """For a small one that may come many times."""
        if (key := rows.round(4).tobytes()) not in self._shared:
            self._shared[key] = self.mesh(rows)
        return self._shared[key]

    def picture(self, picture: Image.Image) -> dict[str, int]:
        return self.add(picture.tobytes(), width=picture.width, height=picture.height)

    def finish(self) -> bytes:
        return b"".join([*self._pieces, self._packer.flush()])


def make_assets(level: Level, warn: Warn) -> tuple[dict[str, Any], bytes]:
    """A table of contents, and the block that it refers to."""
    pack, shapes = Pack(), shape_meshes()
    contents = {
        "planar": level.planar,
        "scenery": _planar(level, pack, warn) if level.planar else _spatial(level, pack),
        "shaders": {program: sources(program) for program in PROGRAMS},
        "shapes": [pack.mesh(shapes[name]) for name in SHAPES],
        # Half the rate holds all that they have.
        "sounds": {
            name: pack.add((32767 * samples[::2]).astype("<i2").tobytes(), rate=RATE // 2)
            for name, samples in make_sounds().items()
        },
    }
    return contents, pack.finish()


def _spatial(level: Level, pack: Pack) -> dict[str, object]:
    batches = [
        batch._asdict() | {"rows": pack.mesh(batch.rows), "picture": batch.picture and pack.picture(batch.picture)}
        for _, chunk in Scenery(level).changes()
        for batch in chunk
    ]
    light = {"toward_sun": sun.TOWARD_SUN, "shadow_texel": sun.TEXEL, "fog_distance": fog_distance(level)}
    return {"batches": batches, "light": light | {"space": float(is_space(level))}, "shadow_pixels": sun.PIXELS}


def _planar(level: Level, pack: Pack, warn: Warn) -> dict[str, object]:
    lines = [line for part in layout_of(level).parts for line in part.outlines]
    if sum(dist(a, b) for line in lines for a, b in pairwise([*line, line[0]])) > MAX_OUTLINE:
        raise FootworkError(f"the level's outlines are over {MAX_OUTLINE / 1000:,.0f} km long, the limit for a page")
    layers, pictures = SideLayers(level), []

    def upload(picture: Image.Image) -> int:
        pictures.append(pack.picture(picture))
        return len(pictures)

    art = TileArt(_fitting(layout_of(level).art or Art(), warn), upload, LONGEST_IMAGE)
    if art.problem:
        warn(art.problem)
    boards = [(board.at, board.picture()) for board in layers.boards]
    return {
        "sky": layers.sky,
        "core": CORE,
        "ground": [pack.mesh(rows) for rows in layers.ground.within(EVERYWHERE)],
        "tangible": pack.mesh(layers.tangible.within(EVERYWHERE)),
        "intangible": pack.mesh(layers.intangible.within(EVERYWHERE)),
        "coats": pack.mesh(layers.coats(EVERYWHERE)),
        "entities": {
            identity: [(pack.shared_mesh(rows), sheet.texture - 1) for sheet, rows in art.entity(identity)]
            for identity in art.entities
        },
        "platforms": [
            [*map(pack.mesh, layers.platform(index)), index in art.pictured]
            for index in range(len(layout_of(level).moving_parts))
        ],
        "pictures": pictures,
        "boards": [(at, pack.mesh(board_mesh(picture)), pack.picture(picture)) for at, picture in boards],
        "tiles": [
            (pack.mesh(rows), sheet.texture - 1, sheet.sprites.platform) for sheet, rows in art.within(EVERYWHERE)
        ],
        "background": art.background,
        "art_is_whole": art.is_whole,
    }


def _fitting(art: Art, warn: Warn) -> Art:
    count = sum(len(each.sources) for each in chain(art.sprites, *art.entities.values()))
    if count > MAX_TILES:
        warn(f"the map's art is {count:,} tiles, and a page takes {MAX_TILES:,} (drawing plain shapes)")
    return Art() if count > MAX_TILES else art
