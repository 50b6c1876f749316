"""Finds the ground under a map's spawn, or somewhere to start in a map that has none."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import islice
from math import ceil, inf
from statistics import median

from footwork.formats.report import Report
from footwork.formats.spawn import HEIGHT, RADIUS, WALKABLE, has_room, is_safe
from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import Vec, add
from footwork.world.layout.part import Part
from footwork.world.level import Level, layout_of

LOW_HEIGHT = 0.9  # of a body that fits a gap of one tile
MOST_TRIED = 20_000
COLUMNS = 16  # in which to look for rooms
MOST_STOREYS = 8
UP = (0.0, 1.0, 0.0)


def grounded(level: Level, feet: Vec, height: float) -> Vec:
    """A player's picture is often drawn a little above the floor, or a little into it."""
    hit = level.raycast(add(feet, (0.0, max(height / 2.0, 0.05), 0.0)), (0.0, -1.0, 0.0), inf)
    if hit is None or hit.normal[1] < WALKABLE or layout_of(level).gravity.fields:
        return feet
    point = _standing(hit.point, hit.normal[1])
    return point if is_safe(level, point, LOW_HEIGHT) else feet


def guess_start(level: Level, report: Report) -> Vec:
    """The first place from the left with room to stand. Floors that are indoors come before the roof over them."""
    solids = {Box(part.low, part.high): part for part in layout_of(level).parts if part.filled and not part.one_way}
    is_buried = partial(_is_buried, Tree(list(solids)), solids)
    (left, _, _), (right, top, _) = level.bounds
    # The odd fraction keeps the rays off the corners of tiles.
    columns = [left + (right - left) * (step + 0.4871) / COLUMNS for step in range(COLUMNS)]
    rooms = [floor for x in columns if (floor := _room_floor(level, x, is_buried)) is not None]
    eaves = median(rooms) + HEIGHT if 2 * len(rooms) > COLUMNS else inf
    fallback: Vec | None = None
    for point in islice(_floors(level), MOST_TRIED):
        if is_safe(level, point) and has_room(level, point, LOW_HEIGHT) and not is_buried(point):
            # Near the top is the top of a wall, or a ceiling that closes the map in.
            on_roof = point[1] > top - HEIGHT / 4.0 or (point[1] > eaves and not _is_blocked(level, point, UP))
            if has_room(level, point) and not on_roof:
                return point
            fallback = fallback or point
    if fallback is None:
        report.hints.append("No floor has room for a character, so the spawn is above the level.")
    low, high = level.bounds
    return fallback or ((low[0] + high[0]) / 2.0, high[1], 0.0)


def _room_floor(level: Level, x: float, is_buried: Callable[[Vec], bool]) -> float | None:
    """The height of a floor at `x` with a ceiling over it and a wall each way."""
    point = (x, level.bounds[1][1] + 1.0, 0.0)
    for _ in range(MOST_STOREYS):
        hit = level.raycast(add(point, (0.0, -0.01, 0.0)), (0.0, -1.0, 0.0), inf)
        if hit is None:
            break
        point = hit.point
        closed = all(_is_blocked(level, point, way) for way in (UP, (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)))
        if closed and has_room(level, point) and not is_buried(point):
            return point[1]
    return None


def _is_blocked(level: Level, feet: Vec, way: Vec) -> bool:
    return level.raycast(add(feet, (0.0, RADIUS, 0.0)), way, inf) is not None


def _floors(level: Level) -> Iterator[Vec]:
    """A few places along each side that faces up, from the left. A large map has many, and the first mostly serves."""
    parts = sorted((part for part in layout_of(level).parts if not part.moves()), key=lambda part: part.low[0])
    waiting: list[Vec] = []
    for part in parts:
        while waiting and waiting[0][0] < part.low[0]:
            yield heappop(waiting)
        for side in part.triangles[::2]:
            flatness = side.normal[1] if part.filled else abs(side.normal[1])
            if flatness >= WALKABLE:
                (x0, y0, _), (x1, y1, _) = sorted([side.a, side.c])
                count = ceil(x1 - x0 - 1e-6) or 1
                for share in [(step + 0.5) / count for step in range(min(count, 8))]:
                    heappush(waiting, _standing((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, 0.0), flatness))
    yield from sorted(waiting)


def _standing(ground: Vec, flatness: float) -> Vec:
    """On a slope, a round foot touches the ground uphill of its lowest point."""
    return (ground[0], round(ground[1] + RADIUS * (1.0 / flatness - 1.0), 9) + 0.0, 0.0)


def _is_buried(tree: Tree, solids: dict[Box, Part], feet: Vec) -> bool:
    found: list[Box] = []
    middle = add(feet, (0.0, RADIUS, 0.0))
    tree.gather(middle, middle, found)
    return any(solids[each].fills(middle) for each in found)
