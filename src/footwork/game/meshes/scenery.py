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
from footwork.world.layout.part import Part, Volume
from footwork.world.level import Level, layout_of

# For parts with no colour of their own.
FIXED = (0.8, 0.79, 0.77)
MOVING = (0.98, 0.7, 0.22)
ONE_WAY = (0.3, 0.85, 0.95)
VOLUMES = {"hazard": (1.0, 0.3, 0.18), "checkpoint": (0.2, 1.0, 0.5), "goal": (1.0, 0.82, 0.2)}
NET = (0.62, 0.85, 0.4)
SEA, SEA_WIDTH = (0.13, 0.47, 0.66), 2000.0
SIGN_PIXELS = 96
NO_FOG = 1e9  # metres


class Batch(NamedTuple):
    rows: Floats
    finish: Finish
    tint: Vec = (1.0, 1.0, 1.0)
    place: Place = UNMOVED
    platform: int | None = None  # whose place it takes
    picture: Image.Image | None = None


def batches_of(level: Level) -> Iterator[Batch]:
    layout, guide = layout_of(level), guide_for(level)
    for one_way, finish in [(False, Finish.GRID), (True, Finish.GLASS)]:
        if parts := [part for part in layout.parts if not part.moves() and part.one_way == one_way]:
            yield Batch(_parts_mesh(parts), finish)
    for kind, color in VOLUMES.items():
        volumes = [volume for volume in layout.volumes if volume.kind == kind]
        if volumes and (kind != "hazard" or guide.sea is None):
            yield Batch(_volumes_mesh(volumes), Finish.HAZARD if kind == "hazard" else Finish.GLOW, color)
    if fixed := [each for each in layout.climbables if each.mover == STATIC]:
        yield Batch(_volumes_mesh(fixed), Finish.NET, NET)
    yield from map(_sign, guide.signs)
    for index, part in enumerate(layout.moving_parts):
        yield Batch(_parts_mesh([part]), Finish.GLASS if part.one_way else Finish.STRIPED, platform=index)
    for each in layout.carried_climbables:
        yield Batch(_volumes_mesh([each]), Finish.NET, NET, platform=each.mover)
    if guide.sea is not None:
        yield Batch(_square(), Finish.SEA, SEA, (scale(X, SEA_WIDTH), scale(Z, -SEA_WIDTH), Y, scale(Y, guide.sea)))


def fog_distance(level: Level) -> float:
    return NO_FOG if is_space(level) else max(dist(*level.bounds) / 4.0, 260.0)


def _corners(triangles: list[Triangle]) -> tuple[Floats, Floats]:
    """Positions, and the normal of each one's face."""
    numbers = chain.from_iterable(each.a + each.b + each.c + each.normal for each in triangles)
    rows = np.fromiter(numbers, np.float32, 12 * len(triangles)).reshape(-1, 4, 3)
    return rows[:, :3].reshape(-1, 3), rows[:, 3].repeat(3, axis=0)


def _parts_mesh(parts: list[Part]) -> Floats:
    palette = [part.color or (ONE_WAY if part.one_way else MOVING if part.moves() else FIXED) for part in parts]
    colors = np.array(palette, np.float32)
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
