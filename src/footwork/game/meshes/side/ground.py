"""A level's solids as clean shapes: dark within, lighter toward the air, and with turf where one can stand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from footwork.game.meshes.rows import CORNERS, Floats
from footwork.game.meshes.scenery import MOVING, ONE_WAY
from footwork.game.meshes.side.culling import Area
from footwork.game.meshes.side.edits import solids_in
from footwork.game.meshes.side.outline import Outline, counted, covered, normals_of
from footwork.geometry.vector import Vec, add_scaled, lowest
from footwork.levels import guide_for
from footwork.levels.looks import surface_kind, surfaced
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.part import Addition, Part
from footwork.world.level import Level, layout_of
from footwork.world.surface import Surface

INK = (0.1, 0.09, 0.17)
WHITE = (1.0, 1.0, 1.0)
EARTH = ((0.55, 0.41, 0.36), (0.5, 0.78, 0.36))  # rock and turf
PLANETS = [
    ((0.36, 0.52, 0.8), (0.55, 0.9, 0.6)),
    ((0.78, 0.44, 0.36), (1.0, 0.78, 0.45)),
    ((0.56, 0.42, 0.78), (0.95, 0.68, 0.9)),
    ((0.3, 0.6, 0.62), (0.8, 0.97, 0.95)),
]
# The rock's brightness deep inside, and within some metres of the air.
CORE, BANDS = 0.66, [(1.3, 0.76), (0.6, 0.88), (0.14, 1.0)]
TURF = 0.28  # metres deep
EDGE = 0.065  # metres of ink
PLANK = 0.09  # half the thickness of a line
PIECE = 0.5  # metres of an edge that are buried or bare as one
LEVEL_ENOUGH = 0.64  # the cosine of the steepest turf
GLASS = 0.3


class Layers(NamedTuple):
    """Rows for paint.glsl: a corner's place and opacity, where it is in its stroke, and its colour.

    The opacity of a mask says how much of the next layer shows, whichever part that belongs to.
    """

    behind: Floats
    light_mask: Floats
    rock: Floats
    turf_mask: Floats
    turf: Floats


class Ground:
    """The parts that don't move, as they now are. Each is worked out when it first comes near."""

    def __init__(self, level: Level) -> None:
        self._layout, self._gravity = layout_of(level), layout_of(level).gravity
        solids = [piece for piece, thing in self._layout.pieces.items() if thing.kind in ("solid", "tiles")]
        self._ranks = {piece: rank for rank, piece in enumerate(solids)}
        self._outlines: dict[Part, Outline] = {}
        self._overhead = guide_for(level).overhead  # then every side of a wall is alike

    def within(self, area: Area, only_added: bool = False) -> Layers:
        """`only_added` leaves out what the level started with, which a map's art shows."""
        # Each list starts with an empty array, since there may be no part here.
        thin: list[Floats] = [np.zeros((0, 9))]
        triangles: list[Floats] = [np.zeros((0, 3, 2))]
        edges: list[Floats] = [np.zeros((0, 2, 2))]
        colors = [EARTH]
        for part in solids_in(self._layout, area, only_added):
            inside, around = self._outline(part).within(area)
            if part.filled and not part.one_way:
                triangles.append(inside)
                edges.append(around)
                colors.append(self._colors(part))
            else:
                thin.append(plain(part, inside, around, self._colors(part)[1]))
        solid, fills = np.concatenate(triangles), np.array(colors).repeat([len(each) for each in triangles], axis=0)
        pieces = _cut(np.concatenate(edges), area)
        outside = pieces.mean(axis=1) + 0.02 * normals_of(pieces)
        bare = ~covered(outside, solid)
        pieces = pieces[bare]
        level = ((normals_of(pieces) * self._ups(outside[bare])).sum(axis=1) > LEVEL_ENOUGH) | self._overhead
        return Layers(
            np.concatenate([*thin, _stroked(_joined(pieces), EDGE, INK)]),
            np.concatenate([_stroked(_joined(pieces), depth, WHITE, share) for depth, share in BANDS]),
            _filled(solid, fills[:, 0]),
            _stroked(_joined(pieces[level]), TURF, WHITE),
            _filled(solid, fills[:, 1]),
        )

    def take_edits(self) -> None:
        """Forgets the parts that have gone."""
        self._outlines = {part: outline for part, outline in self._outlines.items() if part.present}

    def coated(self, area: Area) -> list[tuple[Surface, Floats]]:
        """The bare edges that can be stood on, of each part whose surface has a look."""
        found = []
        for part in solids_in(self._layout, area):
            if part.surface and surface_kind(part.surface):
                pieces = self.tops(part, _cut(self._outline(part).within(area)[1], area))
                outside = pieces.mean(axis=1) + 0.02 * normals_of(pieces)
                bare = [not self._layout.fills((x, y, 0.0)) for x, y in outside.tolist()]
                found.append((part.surface, _joined(pieces[np.array(bare, bool)])))
        return found

    def tops(self, part: Part, edges: Floats) -> Floats:
        """Those of its edges that face up. A line faces both ways."""
        edges = edges if part.filled else np.concatenate([edges, edges[::-1, ::-1]])
        return np.asarray(edges[(normals_of(edges) * self._ups(edges.mean(axis=1))).sum(axis=1) > LEVEL_ENOUGH])

    def _outline(self, part: Part) -> Outline:
        if part.kind == "tiles" and part not in self._outlines and _is_edited(self._layout.pieces[part.piece]):
            return Outline(part)  # it is only for this area
        if part not in self._outlines:
            self._outlines[part] = Outline(part)
        return self._outlines[part]

    def _colors(self, part: Part) -> tuple[Vec, Vec]:
        if color := surfaced(part.color, part.surface):
            return color, lowest(add_scaled((0.05, 0.05, 0.05), color, 1.12), WHITE)
        return EARTH if self._gravity.has_default else PLANETS[self._ranks.get(part.piece, part.piece) % len(PLANETS)]

    def _ups(self, points: Floats) -> Floats:
        gravity = self._gravity
        if not gravity.fields:
            return np.array([gravity.default_up[:2]])
        places = [(x, y, 0.0) for x, y in points.tolist()]
        return np.array([gravity.up(gravity.enter(place, ()), place)[:2] for place in places]).reshape(-1, 2)


def _is_edited(thing: Addition) -> bool:
    return isinstance(thing, TileGrid) and bool(thing.flipped)


def plain(part: Part, triangles: Floats, edges: Floats, color: Vec = MOVING) -> Floats:
    """A platform, a one-way part or a line."""
    color = surfaced(part.color, part.surface) or (ONE_WAY if part.one_way else color)
    if not part.filled:
        # It hangs from the line, which is where feet are.
        normals = normals_of(edges)
        edges = edges - PLANK * part.one_way * (normals * np.sign(normals[:, 1:]))[:, None]
        return np.concatenate([_stroked(edges, PLANK + EDGE, INK), _stroked(edges, PLANK, color)])
    if not part.one_way:
        return np.concatenate([_stroked(edges, EDGE, INK), _filled(triangles, color)])
    tops = edges[normals_of(edges)[:, 1] > LEVEL_ENOUGH] - (0.0, 0.5 * PLANK)
    return np.concatenate(
        [_filled(triangles, color, GLASS), _stroked(edges, 0.02, color), _stroked(tops, PLANK, color)]
    )


def _joined(pieces: Floats) -> Floats:
    """Those that go straight on from each other as one, since each round end is a lot to paint."""
    normals = normals_of(pieces)
    goes_on = np.abs(np.hstack([pieces[1:, 0] - pieces[:-1, 1], normals[1:] - normals[:-1]])).max(axis=1) < 1e-6
    breaks = np.flatnonzero(~goes_on)
    return np.stack([pieces[[0, *breaks + 1], 0], pieces[[*breaks, -1], 1]], axis=1) if len(pieces) else pieces


def _cut(edges: Floats, area: Area) -> Floats:
    """The short pieces of them that are about the area. They are the same for any area."""
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    counts = np.maximum(np.ceil(np.hypot(*spans.T) / PIECE - 1e-6), 1.0)
    corners = np.array([(x, y) for x in area[::2] for y in area[1::2]])
    shares = ((corners - starts[:, None]) * spans[:, None]).sum(axis=2)
    shares /= np.maximum((spans**2).sum(axis=1, keepdims=True), 1e-18)
    firsts = np.floor(shares.min(axis=1).clip(0.0, 1.0) * counts)
    owners, steps = counted((np.ceil(shares.max(axis=1).clip(0.0, 1.0) * counts) - firsts).astype(np.intp))
    ends = ((firsts[owners] + steps)[:, None] + (0.0, 1.0)) / counts[owners, None]
    return np.asarray(starts[owners, None] + ends[..., None] * spans[owners, None])


def _filled(triangles: Floats, colors: ArrayLike, opacity: float = 1.0) -> Floats:
    """There is one colour for all, or one for each."""
    rows = np.zeros((len(triangles), 3, 9), np.float32)
    rows[..., :2], rows[..., 2], rows[..., 6:] = triangles, opacity, np.reshape(colors, (-1, 1, 3))
    return rows.reshape(-1, 9)


def _stroked(edges: Floats, radius: float, colors: ArrayLike, opacity: float = 1.0) -> Floats:
    """Lines with round ends."""
    span = edges[:, 1] - edges[:, 0]
    size = np.maximum(np.hypot(*span.T), 1e-9)[:, None, None]
    along = span[:, None] / size
    across, half = along[..., ::-1] * (-1.0, 1.0), size / (2.0 * radius)
    ahead, aside = CORNERS[:, :1] * (half + 1.0), CORNERS[:, 1:]
    rows = np.full((len(edges), len(CORNERS), 9), opacity, np.float32)
    rows[..., :2] = edges.mean(axis=1, keepdims=True) + radius * (ahead * along + aside * across)
    rows[..., 3:4], rows[..., 4:5], rows[..., 5:6], rows[..., 6:] = ahead, aside, half, np.reshape(colors, (-1, 1, 3))
    return rows.reshape(-1, 9)
