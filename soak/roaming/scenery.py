"""A level as the judge sees it. Only its corners, and where its platforms are on each tick, come from footwork."""

import copy
import random
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

import footwork as fw
from footwork.world.layout.part import Part
from footwork.world.level import layout_of
from footwork.world.world import World
from roaming.distances import Array, Surface, placed

Ticks = NDArray[np.int64]
# Metres by which a piece is put aside while it isn't solid.
AWAY = 1e5


def corners_of(parts: Iterable[Part]) -> Array:
    """Without the triangles that have no area, which aren't solid."""
    corners = np.array([(each.a, each.b, each.c) for part in parts for each in part.triangles]).reshape(-1, 3, 3)
    sides = corners[:, 1:] - corners[:, :1]
    solid: Array = corners[_areas(corners) > 0.5e-9 * (sides * sides).sum(axis=2).max(axis=1)]
    return solid


def _tops(parts: Iterable[Part], up: Array) -> Array:
    tops = [np.zeros((0, 3, 3))]
    for part in parts:
        corners = corners_of([part])
        heights = corners @ up
        tops.append(corners[heights.min(axis=1) > heights.max(initial=-np.inf) - 1e-9])
    return np.concatenate(tops)


def _areas(corners: Array) -> Array:
    areas: Array = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    return areas


class Piece:
    """What moves as one: all that is fixed, or else a thing with its states, one for each tick or one for all.

    A state is a position and a quaternion and, for a box that a game's code changes, whether it is solid and when it
    last jumped.
    """

    def __init__(self, corners: Array, pivot: Array | None = None, states: Array | None = None) -> None:
        self.surface = Surface(corners)
        self.moves = states is not None
        self.box: tuple[Array, Array] | None = None
        self.jumps = np.zeros(1, bool)  # on these ticks it came or went, and passed nothing on the way
        self._placing: tuple[Array, Array] | None = None
        if states is not None:
            axis, w, basis = states[:, None, 3:6], states[:, None, 6:7], np.eye(3)
            unturn = basis + 2 * np.cross(axis, np.cross(axis, basis) + w * basis)
            self._placing = unturn, pivot - np.einsum("tij,tj->ti", unturn, states[:, :3])
        if states is not None and self._placing is not None and states.shape[1] > 7:
            self.box = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
            self.jumps = np.diff(states[:, 7:], axis=0, prepend=states[:1, 7:]).any(axis=1)
            self._placing[1][states[:, 7] == 0] += AWAY

    def as_built(self, points: Array, ticks: Ticks) -> Array:
        """Where points would be if the piece were moved back to where it was built, and they with it."""
        return points if self._placing is None else placed(points, ticks, *self._placing)


class Scenery:
    def __init__(self, level: fw.Level, tick_rate: int, ticks: int) -> None:
        self.level, self.tick_rate = level, tick_rate
        self.solid: list[Piece] = []
        self.one_way: list[Piece] = []
        parts = layout_of(level).parts
        fixed = [part for part in parts if not part.moves()]
        for pieces, one_way in (self.solid, False), (self.one_way, True):
            if len(corners := corners_of(part for part in fixed if part.one_way == one_way)):
                pieces.append(Piece(corners))
        platforms = list(zip(layout_of(level).moving_parts, _platform_poses(level, tick_rate, ticks), strict=True))
        for part, poses in platforms:
            if len(corners := corners_of([part])):
                (self.one_way if part.one_way else self.solid).append(Piece(corners, np.array(part.pivot), poses))
        # The level tops of one-way solids. With gravity fields, the judge doesn't know which side is the top.
        self.ledges: list[Piece] = []
        up, has_fields = np.array(level.up), bool(layout_of(level).gravity.fields)
        if len(corners := _tops([part for part in fixed if part.one_way and not has_fields], up)):
            self.ledges.append(Piece(corners))
        for part, poses in platforms:
            if part.one_way and not (has_fields or poses[:, 3:6].any()) and len(corners := _tops([part], up)):
                self.ledges.append(Piece(corners, np.array(part.pivot), poses))
        self._filled = [part for part in fixed if part.filled and not part.one_way]
        self._corners, self._platform_corners = corners_of(parts), corners_of(layout_of(level).moving_parts)
        self._summed_areas = _areas(self._corners).cumsum().tolist()

    def plus(self, pieces: list[Piece]) -> "Scenery":
        """With more that is solid."""
        more = copy.copy(self)
        more.solid = self.solid + pieces
        return more

    def distances(
        self, starts: Array, ends: Array, ticks: Ticks, limit: float, one_way: bool = False, flat: bool = False
    ) -> Array:
        least = np.full(len(starts), limit)
        for piece in self.solid + self.one_way if one_way else self.solid:
            found = piece.surface.distances(piece.as_built(starts, ticks), piece.as_built(ends, ticks), limit, flat)
            least = np.minimum(least, found)
        return least

    def buries(self, point: Array) -> bool:
        """Whether it is within a fixed box or polygon, which is solid throughout."""
        x, y, z = point.tolist()
        for part in self._filled:
            low, high = part.low, part.high
            if low[0] < x < high[0] and low[1] < y < high[1] and low[2] < z < high[2]:
                edges = [(ring[index - 1], end) for ring in part.outlines for index, end in enumerate(ring)]
                spanning = [(a, b) for a, b in edges if (a[0] > x) != (b[0] > x)]
                above = sum(a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) > y for a, b in spanning)
                if not edges or above % 2:
                    return True
        return False

    def somewhere(self, rng: random.Random) -> list[float]:
        """Near a surface: one chosen by area, or by count, which favours detail, or a platform."""
        way = rng.random()
        if way < 0.15 and len(self._platform_corners):
            corners = self._platform_corners[rng.randrange(len(self._platform_corners))]
        elif way < 0.7:
            corners = self._corners[rng.randrange(len(self._corners))]
        else:
            corners = self._corners[rng.choices(range(len(self._corners)), cum_weights=self._summed_areas)[0]]
        near, far = sorted([rng.random(), rng.random()])
        point = corners[0] * near + corners[1] * (far - near) + corners[2] * (1 - far)
        return [float(each) + rng.uniform(-0.5, 0.5) for each in point + np.multiply(self.level.up, 0.4)]


def _platform_poses(level: fw.Level, tick_rate: int, ticks: int) -> Array:
    world, poses = World(layout_of(level), tick_rate), []  # a simulation would seal the level
    for _ in range(ticks + 1):
        poses.append([(*mover.position, *mover.rotation) for mover in world.movers])
        world.advance()
    return np.array(poses).reshape(ticks + 1, -1, 7).swapaxes(0, 1)
