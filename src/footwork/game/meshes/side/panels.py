"""Volumes and gravity fields, as rectangles that panel.glsl fills in."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from footwork.game.meshes.rows import CORNERS, Floats
from footwork.game.meshes.side.culling import Area, Index
from footwork.geometry.rotation import rotate
from footwork.geometry.vector import Vec, dot, lerp, scale, sub
from footwork.world.gravity import Gravity, GravityField
from footwork.world.part import Volume

WIDEST_LADDER = 1.6  # metres


class Look(IntEnum):
    """As panel.glsl numbers them."""

    LADDER = 0
    NET = 1
    HAZARD = 2
    CHECKPOINT = 3
    GOAL = 4
    PULL = 5
    FLOW = 6


class Panels:
    def __init__(self, things: Sequence[Volume | GravityField], gravity: Gravity) -> None:
        self._things, self._gravity = things, gravity
        self._index = Index.of_bounds((thing.low, thing.high) for thing in things)

    def within(self, area: Area) -> Floats:
        return panel_rows([self._things[index] for index in self._index.within(area).tolist()], self._gravity)


def panel_rows(things: Sequence[Volume | GravityField], gravity: Gravity) -> Floats:
    """A corner's place in the level and in its panel; the half size, the look and a reach; and a field's rule."""
    panels = np.array([_field(each) if isinstance(each, GravityField) else _volume(each, gravity) for each in things])
    center, up, half, rest = np.split(panels.reshape(-1, 1, 12), [2, 4, 6], axis=2)
    within = CORNERS * half
    places = center + within[..., :1] * up[..., ::-1] * (1.0, -1.0) + within[..., 1:] * up
    same = np.concatenate([half, rest], axis=2).repeat(len(CORNERS), axis=1)
    return np.concatenate([places, within, same], axis=2).reshape(-1, 12)


def _volume(volume: Volume, gravity: Gravity) -> tuple[float, ...]:
    box = _upright(volume, gravity.up(gravity.enter(volume.center, ()), volume.center))
    if volume.kind == "climbable":
        look = Look.LADDER if 2.0 * box[4] <= WIDEST_LADDER else Look.NET
    else:
        look = Look[volume.kind.upper()]
    return (*box, look, 0.0, 0.0, 0.0, 0.0, 0.0)


def _field(field: GravityField) -> tuple[float, ...]:
    box: tuple[float, ...]
    if field.box is None:
        box = (*lerp(field.low, field.high, 0.5)[:2], 0.0, 1.0, *scale(sub(field.high, field.low), 0.5)[:2])
    else:
        box = _upright(field.box, (0.0, 1.0, 0.0))
    if any(field.direction):
        return (*box, Look.FLOW, 0.0, *field.direction[:2], 0.0, 0.0)
    return (*box, Look.PULL, 0.0 if field.box else field.reach, *field.start[:2], *field.end[:2])


def _upright(volume: Volume, up: Vec) -> tuple[float, ...]:
    """Its centre, whichever of its own axes is nearest to up, and its half width and height that way up."""
    (width, height, _), x, y = (
        volume.half,
        *(rotate(volume.rotation, axis) for axis in [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0)]),
    )
    ways = [(y, width, height), (scale(y, -1.0), width, height), (x, height, width), (scale(x, -1.0), height, width)]
    axis, across, along = max(ways, key=lambda way: dot(way[0], up))
    return (*volume.center[:2], *axis[:2], across, along)
