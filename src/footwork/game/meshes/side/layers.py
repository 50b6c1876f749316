"""All that is drawn of a planar level, but for a map's own art."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from footwork.game.meshes.rows import CORNERS, Floats
from footwork.game.meshes.side.boards import boards_of
from footwork.game.meshes.side.culling import Area, Index
from footwork.game.meshes.side.ground import Ground, plain
from footwork.game.meshes.side.outline import Outline, normals_of
from footwork.game.scene.scene_3d import is_space
from footwork.geometry.rotation import rotate
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, dot, lerp, scale, sub
from footwork.levels import guide_for
from footwork.levels.looks import SURFACE_COLORS, surface_kind
from footwork.world.gravity import Gravity, GravityField
from footwork.world.layout.part import Volume
from footwork.world.level import Level, layout_of
from footwork.world.surface import Surface

WIDEST_LADDER = 1.6  # metres
COAT, COAT_RISE = 0.22, 0.04  # metres: half the height of a surface's band, and how far it stands over the ground


class Sky(IntEnum):
    """As distance.glsl numbers them."""

    DAY = 0
    CAVE = 1
    SPACE = 2
    FLOOR = 3


class SideLayers:
    def __init__(self, level: Level) -> None:
        self._layout = layout = layout_of(level)
        self.sky = Sky.SPACE if is_space(level) else Sky.CAVE if guide_for(level).underground else Sky.DAY
        self.sky = Sky.FLOOR if guide_for(level).overhead else self.sky
        self.ground, self.boards = Ground(level), boards_of(guide_for(level).signs)
        self.tangible, self.added, self.intangible = (Panels(layout.gravity) for _ in range(3))
        self.take_edits()

    def take_edits(self) -> None:
        layout = self._layout
        hazards = [each for each in layout.volumes if each.kind == "hazard"]
        tangible = [each for each in layout.climbables if each.mover == STATIC] + hazards
        self.ground.take_edits()
        self.tangible.show(tangible)
        # What a map's art wouldn't show.
        self.added.show([each for each in tangible if each.piece in layout.edited])
        self.intangible.show([*layout.fields, *[each for each in layout.volumes if each.kind != "hazard"]])

    def coats(self, area: Area) -> Floats:
        """Panels along the tops of the fixed solids whose surfaces have a look. They go over all else."""
        return _rows([band for surface, edges in self.ground.coated(area) for band in _bands(surface, edges)])

    def platform(self, index: int) -> tuple[Floats, Floats, Floats]:
        """Its paint, the panels of the climbables that it carries, and those of its surface."""
        part = self._layout.moving_parts[index]
        outline, carried = Outline(part), [each for each in self._layout.carried_climbables if each.mover == index]
        coat = _bands(part.surface, self.ground.tops(part, outline.edges))
        return plain(part, outline.triangles, outline.edges), _panel_rows(carried, self._layout.gravity), _rows(coat)


class Look(IntEnum):
    """As panel.glsl numbers them."""

    LADDER = 0
    NET = 1
    HAZARD = 2
    CHECKPOINT = 3
    GOAL = 4
    PULL = 5
    FLOW = 6
    ICE = 7
    MUD = 8
    BOUNCY = 9
    CONVEYOR = 10


class Panels:
    """Volumes and gravity fields, as rectangles that panel.glsl fills in."""

    def __init__(self, gravity: Gravity) -> None:
        self._gravity, self._index = gravity, Index.of_bounds([])
        self._things: Sequence[Volume | GravityField] = []

    def show(self, things: Sequence[Volume | GravityField]) -> None:
        if things != self._things:
            self._things, self._index = things, Index.of_bounds((thing.low, thing.high) for thing in things)

    def within(self, area: Area) -> Floats:
        return _panel_rows([self._things[index] for index in self._index.within(area).tolist()], self._gravity)


def _panel_rows(things: Sequence[Volume | GravityField], gravity: Gravity) -> Floats:
    return _rows([_field(each) if isinstance(each, GravityField) else _volume(each, gravity) for each in things])


def _rows(panels: list[tuple[float, ...]]) -> Floats:
    """A corner's place in the level and in its panel; the half size, the look and a reach; and the look's own."""
    center, up, half, rest = np.split(np.array(panels).reshape(-1, 1, 12), [2, 4, 6], axis=2)
    within = CORNERS * half
    places = center + within[..., :1] * up[..., ::-1] * (1.0, -1.0) + within[..., 1:] * up
    same = np.concatenate([half, rest], axis=2).repeat(len(CORNERS), axis=1)
    return np.concatenate([places, within, same], axis=2).reshape(-1, 12)


def _bands(surface: Surface | None, edges: Floats) -> list[tuple[float, ...]]:
    """One hangs from each edge. It has the surface's colour, and how fast that flows to its right."""
    if surface is None or not (kind := surface_kind(surface)):
        return []
    ups, halves = normals_of(edges), 0.5 * np.hypot(*(edges[:, 1] - edges[:, 0]).T)
    centers, (x, y, _) = edges.mean(axis=1) + ups * (COAT_RISE - COAT), surface.flow
    return [
        (*center, *up, half, COAT, Look[kind.upper()], 0.0, *SURFACE_COLORS[kind], x * up[1] - y * up[0])
        for center, up, half in zip(centers.tolist(), ups.tolist(), halves.tolist(), strict=True)
    ]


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
    width, height, _ = volume.half
    x, y = (rotate(volume.rotation, axis) for axis in [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0)])
    ways = [(y, width, height), (scale(y, -1.0), width, height), (x, height, width), (scale(x, -1.0), height, width)]
    axis, across, along = max(ways, key=lambda way: dot(way[0], up))
    return (*volume.center[:2], *axis[:2], across, along)
