"""The lines that show a gravity field."""

import numpy as np

from footwork.formats.arrays import Floats, corner_array
from footwork.world.gravity import GravityField
from footwork.world.level import Level, layout_of

HALF_TURN = np.radians(np.linspace(-90.0, 90.0, 33))[:, None]
ARROW_EVERY = 8  # corners of a silhouette


def extents_of(level: Level) -> list[Floats]:
    """What a picture must leave room for, beside the solids and volumes. A vast field is left to run off it."""
    layout = layout_of(level)
    width = np.ptp(np.array(level.bounds), axis=0).max()
    boxes = [np.array([each.low, each.high]) for each in [*layout.gravity.fields, *layout.climbables]]
    corners = [
        np.array(np.meshgrid(*box.T)).reshape(3, -1).T for box in boxes if np.ptp(box, axis=0).max() <= 3 * width
    ]
    return corners + [np.array([prop.at]) for prop in layout.props]


def silhouette(field: GravityField, toward: Floats) -> Floats:
    """The edge of its reach, for a viewer who lies that way."""
    start, end = np.array(field.start), np.array(field.end)
    across = np.cross(toward, end - start)
    if np.linalg.norm(across) < 1e-9:
        across = np.cross(toward, (1.0, 0.0, 0.0))
    across /= np.linalg.norm(across)
    cap = field.reach * (np.cos(HALF_TURN) * np.cross(across, toward) + np.sin(HALF_TURN) * across)
    return np.concatenate([end + cap, start - cap])


def arrows_of(field: GravityField, toward: Floats) -> list[tuple[Floats, Floats]]:
    """The tail and head of each."""
    if field.box is None:
        caps = silhouette(field, toward).reshape(2, -1, 3)
        tails, length = caps[:, ::ARROW_EVERY].reshape(-1, 3), field.reach / 5.0
    else:
        corners = np.unique(corner_array(field.box.triangles).reshape(-1, 3), axis=0)
        tails, length = (corners + field.box.center) / 2.0, sorted(field.box.half)[1] / 3.0
    return [(tail, tail - length * np.array(field.up(tuple(tail.tolist())))) for tail in tails]
