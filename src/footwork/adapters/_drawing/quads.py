"""Four-sided pieces of an image or of one colour, which is all that a picture is made of."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import atan2, cos, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from footwork.formats.maps.areas import Area
from footwork.geometry.rotation import Rotation, rotate
from footwork.geometry.shapes.tiles import Runs
from footwork.geometry.vector import Vec, add, lerp
from footwork.levels.looks import faces_of
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.part import Part, Volume

Floats = NDArray[np.float32]
Color = tuple[float, float, float, float]

LINE_WIDTH = 0.08  # metres


@dataclass(eq=False)
class Sheet:
    image: Image.Image


@dataclass(eq=False)
class Quads:
    corners: Floats  # as those of `Sprites`
    color: Color  # of a sheet, only the opacity counts
    sheet: Sheet | None = None
    sources: NDArray[np.int32] | None = None
    prepared: Any = None  # by the engine, for the next frame

    def placed(self, position: Vec, rotation: Rotation, pivot: Vec = (0.0, 0.0, 0.0)) -> "Quads":
        angle = 2.0 * atan2(rotation[2], rotation[3])
        turn = np.array([(cos(angle), sin(angle)), (-sin(angle), cos(angle))])
        return replace(self, corners=(self.corners - pivot[:2]) @ turn + position[:2], prepared=None)

    def area(self) -> Area:
        return Area(*self.corners.min(axis=(0, 1)).tolist(), *self.corners.max(axis=(0, 1)).tolist())


def part_corners(part: Part) -> Floats:
    if part.filled and part.outlines:
        faces = faces_of(part)
        return _corners([(*first, second[2]) for first, second in zip(faces[::2], faces[1::2], strict=True)])
    return _lines([pair for line in part.outlines or section(part) for pair in pairwise(line)])


def shape_corners(part: Part) -> Floats:
    """Of an entity's or a prop's shape, which is drawn whole."""
    return _corners([(a, b, c, c) for a, b, c in faces_of(part)])


def volume_corners(volume: Volume) -> Floats:
    ring = ring_of(volume)
    return _lines(list(pairwise([*ring, ring[0]])))


def run_corners(grid: TileGrid, runs: Runs) -> Floats:
    spans = [(start, stop, y) for y, row in runs.items() for start, stop in zip(row[::2], row[1::2], strict=True)]
    cells = [[(start, y + 1), (stop, y + 1), (stop, y), (start, y)] for start, stop, y in spans]
    return np.asarray(np.reshape(cells, (-1, 4, 2)) * (grid.width, grid.height) + grid.origin[:2], np.float32)


def area_corners(area: Area) -> Floats:
    left, bottom, right, top = area
    return np.array([[(left, top), (right, top), (right, bottom), (left, bottom)]], np.float32)


def ring_of(volume: Volume) -> list[Vec]:
    x, y, _ = volume.half
    arms = [(-x, -y, 0.0), (x, -y, 0.0), (x, y, 0.0), (-x, y, 0.0)]
    return [add(volume.center, rotate(volume.rotation, arm)) for arm in arms]


def section(part: Part) -> list[list[Vec]]:
    """Where a mesh crosses the plane z = 0."""
    lines = []
    for face in part.triangles:
        sides = [(face.a, face.b), (face.b, face.c), (face.c, face.a)]
        lines.append([lerp(a, b, a[2] / (a[2] - b[2])) for a, b in sides if (a[2] > 0.0) != (b[2] > 0.0)])
    return [line for line in lines if line]


def _corners(quads: list[tuple[Vec, ...]]) -> Floats:
    return np.array(quads, np.float32).reshape(-1, 4, 3)[:, :, :2]


def _lines(pairs: list[tuple[Vec, Vec]]) -> Floats:
    starts, ends = np.array(pairs, np.float32).reshape(-1, 2, 3)[:, :, :2].transpose(1, 0, 2)
    across = (ends - starts)[:, ::-1] * (-1.0, 1.0)
    across *= LINE_WIDTH / 2.0 / np.maximum(np.linalg.norm(across, axis=1, keepdims=True), 1e-9)
    return np.stack([starts + across, ends + across, ends - across, starts - across], axis=1).astype(np.float32)
