"""A bot for any level: again and again, it walks to somewhere near where it hasn't been."""

import heapq
from collections.abc import Iterator, Sequence
from math import dist, inf
from random import Random

from footwork.character.input import Button, Input
from footwork.game.bots.steering import Steering
from footwork.game.bots.terrain import CLIMB, SPACING, Terrain
from footwork.geometry.vector import Vec, dot, flatten, sub, unit, zero
from footwork.view.pose import PlatformPose, Pose
from footwork.world.level import Level

PATCH = 4.5  # metres across the squares that count as visited
STOREY = 3.0  # and their height
CHOICES = 16  # unvisited spots that are compared
# In metres of walking: what going straight on is worth, and what a metre from home and a one-way drop cost.
STRAIGHT_ON = 3.0
STRAYING = 0.3
DROP_COST = 40.0
# Searching is spread over frames, so that none stalls: this many new grid points in each.
SEARCH_BUDGET = 12
# Seconds without reaching the next grid point.
JUMP_AFTER = 0.3
GIVE_UP_AFTER = 1.2

Patch = tuple[int, int, int]


class Explorer:
    def __init__(self, level: Level, seed: int) -> None:
        self._level = level
        self._random = Random(seed)
        self.steering = Steering()
        self._terrain: Terrain | None = None
        self._home = zero()
        self._visited: set[Patch] = set()
        self._spot = zero()  # the grid point that was reached last
        self._path: list[Vec] = []
        self._search: Iterator[None] | None = None
        self._seconds = 0.0

    def choose(self, dt: float, pose: Pose, platforms: Sequence[PlatformPose]) -> Input:
        if self._terrain is None:
            self._terrain, self._home = Terrain(self._level, pose.radius, pose.height), pose.position
        if self.steering.teleported(pose, dt):
            self._path, self._search = [], None
        self._visited.add(_patch(pose.position))
        self._advance(self._terrain, pose, dt)
        if not self._path:
            self._think(self._terrain, pose)
        if not self._path:
            return self.steering.toward(pose, zero(), 0.0, dt)
        way = flatten(sub(self._path[0], pose.position), pose.up)
        jumps = self._seconds > JUMP_AFTER and self._path[0][1] > self._spot[1] + 0.2
        return self.steering.toward(pose, unit(way), 1.0, dt, Button.JUMP if jumps else 0)

    def _advance(self, terrain: Terrain, pose: Pose, dt: float) -> None:
        self._seconds = self._seconds + dt if self._path else 0.0
        while self._path and dist(self._path[0], pose.position) < 0.7 * SPACING:
            self._spot, self._seconds = self._path.pop(0), 0.0
            self._visited.add(_patch(self._spot))
        if self._seconds > GIVE_UP_AFTER:
            terrain.forbid(self._spot, self._path[0])
            self._visited.add(_patch(self._path[-1]))
            self._path = []

    def _think(self, terrain: Terrain, pose: Pose) -> None:
        if self._search is None:
            if not pose.grounded:
                return
            if dist(self._spot, pose.position) > SPACING or not terrain.knows(self._spot):
                self._spot = pose.position
            self._search = self._plan(terrain, pose.forward)
        for _ in zip(range(SEARCH_BUDGET), self._search, strict=False):
            pass

    def _plan(self, terrain: Terrain, facing: Vec) -> Iterator[None]:
        """Dijkstra's search, which yields before each piece of work that needs rays, and ends by setting the path."""
        start = self._spot
        costs, came_from = {start: 0.0}, {start: start}
        queue = [(0.0, start)]
        choices: list[Vec] = []
        while queue and len(choices) < CHOICES:
            cost, spot = heapq.heappop(queue)
            if cost > costs[spot]:
                continue
            if _patch(spot) not in self._visited and dist(spot, start) > SPACING:
                choices.append(spot)
            if not terrain.knows(spot):
                yield
            for way in terrain.ways_from(spot):
                total = cost + dist(spot, way) + (DROP_COST if spot[1] - way[1] > CLIMB else 0.0)
                if total < costs.get(way, inf):
                    costs[way], came_from[way] = total, spot
                    heapq.heappush(queue, (total, way))

        def price(spot: Vec) -> float:
            straight = dot(unit(sub(spot, start)), facing)
            return costs[spot] - STRAIGHT_ON * straight + STRAYING * dist(spot, self._home) + self._random.random()

        self._search = None
        if not choices:
            self._visited.clear()  # it has been everywhere, so it goes round again
            return
        spot = min(choices, key=price)
        while spot != start:
            self._path.insert(0, spot)
            spot = came_from[spot]


def _patch(point: Vec) -> Patch:
    return (round(point[0] / PATCH), round(point[1] / STOREY), round(point[2] / PATCH))
