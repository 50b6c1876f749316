"""Fits a turned box around a mesh, and a ball or a capsule into that."""

import numpy as np

from footwork.arguments import quaternion
from footwork.formats.arrays import Floats
from footwork.formats.marks.fields import Ball, TurnedBox
from footwork.formats.scenes.scene import Submesh, product
from footwork.geometry.rotation import rotate

FACES_TRIED = 4
ROUND = 1.2  # the most that a ball of few facets is longer than wide


def fit_box(submesh: Submesh, matrix: Floats) -> TurnedBox:
    """The tightest of a few.

    OBJ files and applied transforms keep no rotation, so the mesh's own largest faces are tried beside the object's
    axes.
    """
    corners = submesh.vertices[submesh.faces]
    areas = np.square(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])).sum(axis=1)
    pairs = [(matrix[:3, 0], matrix[:3, 1])]
    for a, b, c in corners[np.argsort(-areas, kind="stable")[:FACES_TRIED]]:
        pairs += [(b - a, c - a), (c - b, a - b), (a - c, b - c)]
    best, least = np.eye(3), _bulk(submesh.vertices, np.eye(3))
    for first, second in pairs:
        axes = _axes(first, second)
        bulk = _bulk(submesh.vertices, axes)
        # The margin keeps rounding from turning a box that is square to the level. A NaN, from no area, loses.
        if bulk < least * 0.9999:
            best, least = axes, bulk
    local = product(submesh.vertices, best)
    low, high = local.min(axis=0), local.max(axis=0)
    center = product((low + high)[None] / 2.0, best.T)[0]
    return TurnedBox(center - (high - low) / 2.0, center + (high - low) / 2.0, _quaternion(best))


def fit_ball(box: TurnedBox, radius: float | None) -> Ball:
    center, half = (box.low + box.high) / 2.0, (box.high - box.low) / 2.0
    _, middle, most = np.sort(half).tolist()
    if most <= ROUND * middle:
        return Ball(center, center, radius or most)
    x, y, z = (np.eye(3)[half.argmax()] * (most - middle)).tolist()
    arm = rotate(quaternion(box.rotation, "rotation"), (x, y, z))
    return Ball(center - arm, center + arm, radius or middle)


def _axes(first: Floats, second: Floats) -> Floats:
    """Right-handed unit columns, the first along `first` and the second in the plane of both."""
    third = np.cross(first, second)
    axes = np.stack([first, np.cross(third, first), third], axis=1)
    return np.asarray(axes / np.sqrt(np.square(axes).sum(axis=0)))


def _bulk(points: Floats, axes: Floats) -> float:
    """The volume of the box, padded so that flat ones can be compared."""
    x, y, z = np.ptp(product(points, axes), axis=0) + 0.01
    return float(x * y * z)


def _quaternion(axes: Floats) -> Floats:
    """Not of unit length. Each row is a multiple of the answer, and the largest is the most exact."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = axes
    rows = [
        [1.0 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
        [xy + yx, 1.0 - xx + yy - zz, yz + zy, xz - zx],
        [xz + zx, yz + zy, 1.0 - xx - yy + zz, yx - xy],
        [zy - yz, xz - zx, yx - xy, 1.0 + xx + yy + zz],
    ]
    return np.array(rows[np.diagonal(rows).argmax()])
