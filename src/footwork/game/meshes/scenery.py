"""A level's parts, volumes and signs, as things to draw."""

from collections.abc import Iterator
from itertools import chain
from math import dist
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from footwork.game.meshes.lettering import font
from footwork.game.meshes.rows import CORNERS, Floats
from footwork.game.models.pieces import Finish
from footwork.game.models.place import ORIGIN, UNMOVED, Place, X, Y, Z, placed
from footwork.game.scene.scene_3d import is_space
from footwork.geometry.rotation import about, rotate
from footwork.geometry.shapes.mesh import box_corners, from_corners
from footwork.geometry.triangle import STATIC, Triangle
from footwork.geometry.vector import Vec, scale
from footwork.levels import guide_for
from footwork.levels.guide import Sign
from footwork.levels.looks import SURFACE_COLORS, surface_kind, surfaced
from footwork.world.layout.part import Addition, Part, Volume
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import Level, layout_of
from footwork.world.surface import Surface

# For parts with no colour of their own.
FIXED = (0.8, 0.79, 0.77)
MOVING = (0.98, 0.7, 0.22)
ONE_WAY = (0.3, 0.85, 0.95)
VOLUMES = {
    "hazard": (Finish.HAZARD, (1.0, 0.3, 0.18)),
    "checkpoint": (Finish.GLOW, (0.2, 1.0, 0.5)),
    "goal": (Finish.GLOW, (1.0, 0.82, 0.2)),
    "climbable": (Finish.NET, (0.62, 0.85, 0.4)),
}
SEA, SEA_WIDTH = (0.13, 0.47, 0.66), 2000.0
SIGN_PIXELS = 96
NO_FOG = 1e9  # metres
CHUNK = 8192  # triangles: more make an edit slower, and fewer a frame
SMALL_MESH = 64  # triangles that take as long to make as any mesh does

Coat = tuple[float, float, float, float]  # a surface's flow, and its kind as surface.glsl numbers them
NO_COAT = (0.0, 0.0, 0.0, 0.0)


class Batch(NamedTuple):
    rows: Floats
    finish: Finish
    tint: Vec = (1.0, 1.0, 1.0)
    place: Place = UNMOVED
    platform: int | None = None  # whose place it takes
    picture: Image.Image | None = None
    coat: Coat = NO_COAT


class Scenery:
    """A level's pieces in chunks, so that an edit costs only its own chunk."""

    def __init__(self, level: Level) -> None:
        self._layout, self._guide = layout_of(level), guide_for(level)
        self._revision = -1
        self._chunks: list[dict[int, Addition]] = [{}]
        self._chunk_of: dict[int, int] = {}  # by piece
        self._room = CHUNK  # in the last chunk

    def changes(self) -> Iterator[tuple[int, Iterator[Batch]]]:
        """Each chunk that differs from the last call, by its number. At first that is all of them."""
        layout, edits = self._layout, self._layout.journal.since(self._revision)
        if self._revision < 0:
            yield -1, self._furniture()
        self._revision = layout.revision
        touched = self._chunk_of.keys() | layout.pieces.keys() if edits is None else {each.piece for each in edits}
        stale: set[int] = set()
        for piece in sorted(touched):
            stale.update(self._file(piece, layout.pieces.get(piece)))
        for number in sorted(stale):
            yield number, self._batches(list(self._chunks[number].values()))

    def _file(self, piece: int, thing: Addition | None) -> Iterator[int]:
        """Gives the chunks that this changes."""
        if (number := self._chunk_of.get(piece)) is not None:
            if self._chunks[number][piece] is thing:
                return
            del self._chunks[number][piece], self._chunk_of[piece]
            yield number
        if thing is not None and (cost := _cost_of(thing)):
            if cost > self._room:
                self._chunks.append({})
                self._room = CHUNK
            self._room -= cost
            self._chunks[-1][piece], self._chunk_of[piece] = thing, len(self._chunks) - 1
            yield len(self._chunks) - 1

    def _batches(self, things: list[Addition]) -> Iterator[Batch]:
        fixed: dict[tuple[bool, Coat], list[Part]] = {}
        volumes: dict[tuple[str, int], list[Volume]] = {}
        for thing in things:
            if isinstance(thing, Part):
                fixed.setdefault((thing.one_way, _coat_of(thing.surface)), []).append(thing)
            elif isinstance(thing, EntitySpec):
                finish, rows = Finish.GLASS if thing.part.one_way else Finish.STRIPED, _parts_mesh([thing.part])
                yield Batch(rows, finish, platform=thing.id, coat=_coat_of(thing.surface))
            elif isinstance(thing, Volume) and (thing.kind != "hazard" or not self._is_sea(thing)):
                volumes.setdefault((thing.kind, thing.mover), []).append(thing)
        for (one_way, coat), parts in fixed.items():
            yield Batch(_parts_mesh(parts), Finish.GLASS if one_way else Finish.GRID, coat=coat)
        for (kind, mover), alike in volumes.items():
            yield Batch(_volumes_mesh(alike), *VOLUMES[kind], platform=None if mover == STATIC else mover)

    def _is_sea(self, hazard: Volume) -> bool:
        return self._guide.sea is not None and hazard.piece not in self._layout.edited

    def _furniture(self) -> Iterator[Batch]:
        yield from map(_sign, self._guide.signs)
        if (sea := self._guide.sea) is not None:
            yield Batch(_square(), Finish.SEA, SEA, (scale(X, SEA_WIDTH), scale(Z, -SEA_WIDTH), Y, scale(Y, sea)))


def _cost_of(thing: Addition) -> int:
    """Of making its mesh, in triangles. It is zero for what isn't scenery."""
    if isinstance(thing, Volume):
        return SMALL_MESH
    if isinstance(thing, EntitySpec) and thing.kind == "platform":
        return SMALL_MESH + len(thing.part.triangles)
    return len(thing.triangles) if isinstance(thing, Part) else 0


def _coat_of(surface: Surface | None) -> Coat:
    kind = surface_kind(surface)
    return (*surface.flow, 1.0 + [*SURFACE_COLORS].index(kind)) if surface and kind else NO_COAT


def fog_distance(level: Level) -> float:
    return NO_FOG if is_space(level) else max(dist(*level.bounds) / 4.0, 260.0)


def _corners(triangles: list[Triangle]) -> tuple[Floats, Floats]:
    """Positions, and the normal of each one's face."""
    numbers = chain.from_iterable(each.a + each.b + each.c + each.normal for each in triangles)
    rows = np.fromiter(numbers, np.float32, 12 * len(triangles)).reshape(-1, 4, 3)
    return rows[:, :3].reshape(-1, 3), rows[:, 3].repeat(3, axis=0)


def _color_of(part: Part) -> Vec:
    return surfaced(part.color, part.surface) or (ONE_WAY if part.one_way else MOVING if part.moves() else FIXED)


def _parts_mesh(parts: list[Part]) -> Floats:
    colors = np.array([_color_of(part) for part in parts], np.float32)
    counts = [3 * len(part.triangles) for part in parts]
    return np.hstack([*_corners([each for part in parts for each in part.triangles]), colors.repeat(counts, axis=0)])


def _volumes_mesh(volumes: list[Volume]) -> Floats:
    """In place of a colour, each corner has where it is in its own box, from 0 to 1."""
    positions, normals, shares = [], [], []
    unit_positions, unit_normals = _corners(from_corners(box_corners((-1.0, -1.0, -1.0), (1.0, 1.0, 1.0))))
    for volume in volumes:
        turn = np.array(placed(volume.rotation, ORIGIN, ORIGIN)[:3])
        # A little smaller, so that no face fights with a floor or a wall that it lies on.
        positions.append((unit_positions * np.maximum(np.array(volume.half) - 0.01, 0.001)) @ turn + volume.center)
        normals.append(unit_normals @ turn)
        shares.append(unit_positions * 0.5 + 0.5)
    return np.hstack([np.concatenate(positions), np.concatenate(normals), np.concatenate(shares)])


def _square() -> Floats:
    """One metre across, facing +Z."""
    square = np.pad(CORNERS / 2.0, [(0, 0), (0, 1)])
    return np.hstack([square, np.tile((0.0, 0.0, 1.0), (6, 1)), np.ones((6, 3))])


def _sign(sign: Sign) -> Batch:
    letters = font(round(0.7 * SIGN_PIXELS))
    size = (round(letters.getlength(sign.text) + 0.6 * SIGN_PIXELS), SIGN_PIXELS)
    picture = Image.new("RGBA", size, (38, 48, 68, 255))
    ImageDraw.Draw(picture).text((size[0] / 2, size[1] / 2), sign.text, "white", letters, anchor="mm", stroke_width=1)
    right, front = (rotate(about(Y, sign.yaw), axis) for axis in (X, Z))
    place = (scale(right, sign.height * size[0] / size[1]), scale(Y, sign.height), front, sign.at)
    return Batch(_square(), Finish.SIGN, place=place, picture=picture)
