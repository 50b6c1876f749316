"""Judges every tick of a path: finite, not inside anything, and not through anything."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from roaming.distances import Array, Surface
from roaming.scenery import Piece, Scenery, Ticks

# Metres of overlap that are put down to rounding. The motor allows itself a tenth of this.
TOLERANCE = 1e-6
# Metres by which a flat body's rims are rounded.
RIM = 0.001
# A line that comes this near to a triangle is taken to cross it, so none slips along a seam.
CROSSING = 1e-9
# Metres below a one-way top that count as through it.
SUNK = 0.001
PUSHED = 0.4
_LEVEL_WAYS = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])
_BENDS = np.array(list(product(np.linspace(-0.5, 0.5, 21), repeat=3)))


@dataclass(frozen=True)
class Fault:
    kind: str
    tick: int
    detail: str


@dataclass
class Track:
    """A character after each tick, and after each spawn or teleport."""

    radius: float
    samples: Array  # position, up, velocity and height
    ticks: Ticks
    placed: NDArray[np.bool_]  # it was put there, and didn't travel
    flat: bool = False
    drops: NDArray[np.bool_] | bool = False  # it was steered down through one-way solids
    roped: NDArray[np.bool_] | bool = False  # a rope may draw it metres round an edge in one tick


def axis_ends(positions: Array, ups: Array, heights: Array, radius: float) -> tuple[Array, Array]:
    return positions + radius * ups, positions + (heights - radius) * ups


def overlaps(
    scenery: Scenery,
    ends: tuple[Array, Array],
    ticks: Ticks,
    radius: float,
    flat: bool,
    by: float,
    one_way: bool = False,
) -> NDArray[np.bool_]:
    """Whether anything reaches further than `by` into each body. `ends` are those of the axis of its capsule."""
    if not flat:
        return scenery.distances(*ends, ticks, radius - by, one_way) < radius - by
    (feet, heads), found = ends, np.zeros(len(ticks), bool)
    axes = (heads - feet) / np.linalg.norm(heads - feet, axis=1, keepdims=True)
    for longer, limit in (radius - by, radius - by - RIM), (radius - by - RIM, radius - by):
        found |= scenery.distances(feet - longer * axes, heads + longer * axes, ticks, limit, one_way, True) < limit
    return found


def first_fault(scenery: Scenery, track: Track) -> Fault | None:
    finite = np.isfinite(track.samples).all(axis=1)
    if not finite.all():
        row = int(finite.argmin())
        return Fault("nan", int(track.ticks[row]), f"its state is {track.samples[row].tolist()}")
    feet, heads = axis_ends(track.samples[:, :3], track.samples[:, 3:6], track.samples[:, 9:], track.radius)
    centers = (feet + heads) / 2
    faults = [
        _inside(scenery, track, feet, heads),
        _buried(scenery, track, centers),
        _through(scenery, track, centers),
        _fallen_through(scenery, track, feet, heads),
        _off_plane(track) if scenery.level.planar else None,
    ]
    return min(filter(None, faults), key=lambda fault: fault.tick, default=None)


def _inside(scenery: Scenery, track: Track, feet: Array, heads: Array) -> Fault | None:
    for row in np.flatnonzero(overlaps(scenery, (feet, heads), track.ticks, track.radius, track.flat, TOLERANCE)):
        how = "put" if track.placed[row] else "moved"
        return Fault("inside", int(track.ticks[row]), f"{how} into a surface at {track.samples[row, :3]}")
    return None


def _buried(scenery: Scenery, track: Track, centers: Array) -> Fault | None:
    """Any other way into a solid is through its surface."""
    for piece in scenery.solid:
        if piece.box is not None:
            points = piece.as_built(centers, track.ticks)
            for row in np.flatnonzero(((piece.box[0] < points) & (points < piece.box[1])).all(axis=1)):
                return Fault("inside", int(track.ticks[row]), f"left within a solid at {track.samples[row, :3]}")
    for row in np.flatnonzero(track.placed):
        if scenery.buries(centers[row]):
            return Fault("inside", int(track.ticks[row]), f"put within a solid at {track.samples[row, :3]}")
    return None


def _off_plane(track: Track) -> Fault | None:
    for row in np.flatnonzero(np.abs(track.samples[:, 2]) > TOLERANCE):
        return Fault("through", int(track.ticks[row]), f"left the plane, for {track.samples[row, :3]}")
    return None


def _through(scenery: Scenery, track: Track, centers: Array) -> Fault | None:
    """The line between two centres crosses a surface, as that surface sees it, and there was no way round.

    That includes being put across one, to make room for another. But a rope may then draw it back by a long way round.
    """
    faults, excused = [], track.placed.copy()
    for piece in scenery.solid if np.any(track.roped) else ():
        excused |= track.roped & piece.jumps.take(track.ticks, mode="clip")
    for piece in scenery.solid:
        points = piece.as_built(centers, track.ticks)
        crossed = piece.surface.distances(points[:-1], points[1:], CROSSING) < CROSSING
        for row in np.flatnonzero(crossed & ~excused[1:] & ~piece.jumps.take(track.ticks[1:], mode="clip")):
            start, end = points[row], points[row + 1]
            speed = np.linalg.norm(track.samples[row : row + 2, 6:9], axis=1).max()
            # The spare length is for steps and for changes of height, which aren't in the velocity.
            reach = max(speed / scenery.tick_rate, float(np.linalg.norm(end - start))) + 2 * track.radius
            if not _has_way_round(piece.surface, start, end, reach, track.radius / 2, scenery.level.planar):
                faults.append(Fault("through", int(track.ticks[row + 1]), f"from {centers[row]} to {centers[row + 1]}"))
                break
    return min(faults, key=lambda fault: fault.tick, default=None)


def _fallen_through(scenery: Scenery, track: Track, feet: Array, heads: Array) -> Fault | None:
    """The soles were over a one-way top and are now under it, unasked, with nothing near that could crush them."""
    up, soles = np.array(scenery.level.up), track.samples[:, :3]
    unasked = ~(track.placed | track.drops | track.roped)
    for ledge in scenery.ledges:
        points = ledge.as_built(soles, track.ticks)
        rows = np.flatnonzero((np.diff(points @ up) < -SUNK) & unasked[1:]) + 1
        starts, ends = points[rows - 1] + TOLERANCE * up, points[rows] + SUNK * up
        fall = ((ends - starts) @ up)[:, None] * up
        over, under = (ledge.surface.distances(top, top + fall, CROSSING) < CROSSING for top in (starts, ends - fall))
        if any(piece.box is not None for piece in scenery.solid):  # in a yard, others may push it round an edge
            for way in PUSHED * _LEVEL_WAYS[: 4 - 2 * scenery.level.planar]:
                over &= ledge.surface.distances(starts + way, starts + way + fall, CROSSING) < CROSSING
        for row in rows[over & under]:
            crushers = [piece for piece in scenery.solid if piece.moves or ledge.moves]
            if not any(_is_near(piece, track, feet, heads, row) for piece in crushers):
                return Fault("through", int(track.ticks[row]), f"a one-way top, from {soles[row - 1]} to {soles[row]}")
    return None


def _is_near(piece: Piece, track: Track, feet: Array, heads: Array, row: int) -> bool:
    """To where the body was before that row's tick, or is after it."""
    ticks, reach = track.ticks[[row, row]], 1.5 * track.radius
    ends = [piece.as_built(each[row - 1 : row + 1], ticks) for each in (feet, heads)]
    return bool(piece.surface.distances(*ends, reach).min() < reach)


def _has_way_round(surface: Surface, start: Array, end: Array, reach: float, room: float, planar: bool) -> bool:
    """Two straight legs, no longer than `reach` together. They stand for a curve, so they need less than a radius."""
    bends = (start + end) / 2 + reach * (_BENDS[np.abs(_BENDS[:, 2]) < 1e-9] if planar else _BENDS)
    bends = bends[np.linalg.norm(bends - start, axis=1) + np.linalg.norm(bends - end, axis=1) <= reach]
    for tip in start, end:
        bends = bends[surface.distances(np.tile(tip, (len(bends), 1)), bends, room) >= room]
    return len(bends) > 0
