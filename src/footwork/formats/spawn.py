"""Finds somewhere to start in a level that doesn't say.

Upright rays on a grid find every floor, storey by storey. Floors that one can walk between are joined into areas, and
the spawn is an open place near the middle of the broadest area.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import sqrt
from statistics import median

import numpy as np

from footwork.formats.arrays import Floats, corner_array, main_extent
from footwork.formats.report import Report
from footwork.geometry.closest import to_triangle
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import MISS, Triangle, as_triangle, ray_time
from footwork.geometry.vector import Vec, add, length, offset, sub
from footwork.world.level import Level, layout_of

RADIUS = 0.35
HEIGHT = 1.8
COLUMNS = 40  # along each side of the grid
SAMPLE = 50_000  # the most triangles that are looked at to place the grid
WALKABLE = 0.75  # the least upward share of a floor's normal
ROOF_WORTH = 0.1  # of a floor that stands on another, or covers it
SIGHT = 15.0
HALF = sqrt(0.5)
HEADINGS = {0: (0, -1), 90: (-1, 0), 180: (0, 1), -90: (1, 0)}
HEADINGS_BETWEEN = {45: (-HALF, -HALF), 135: (-HALF, HALF), -135: (HALF, HALF), -45: (HALF, -HALF)}


@dataclass(eq=False)
class _Floor:
    point: Vec
    flatness: float
    worth: float
    open_sky: bool
    neighbours: list["_Floor"] = field(default_factory=list)


def guess_spawn(level: Level, report: Report) -> Vec:
    if triangles := _sampled([part.triangles for part in layout_of(level).parts if not part.moves()]):
        for floor in _candidates(level, corner_array(triangles)):
            x, y, z = floor.point
            # On a slope, a round foot touches the ground uphill of its lowest point.
            point = (x, round(y + RADIUS * (1.0 / floor.flatness - 1.0), 6) + 0.0, z)
            if has_room(level, point):
                return point
    report.hints.append("No floor has room for a character, so the spawn is above the level.")
    low, high = level.bounds
    return ((low[0] + high[0]) / 2.0, high[1], (low[2] + high[2]) / 2.0)


def _sampled(parts: list[list[Triangle]]) -> list[Triangle]:
    """Evenly spaced through all the parts, without touching the rest."""
    starts = list(accumulate(map(len, parts), initial=0))
    stride = 1 + starts.pop() // SAMPLE
    return [each for part, start in zip(parts, starts, strict=True) for each in part[-start % stride :: stride]]


def open_yaw(level: Level, at: Vec) -> float:
    """The heading with the most ground in sight; of those that are as good, the one toward the level's middle."""
    low, high = level.bounds
    inward = ((low[0] + high[0]) / 2.0 - at[0], (low[2] + high[2]) / 2.0 - at[2])
    eye = add(at, (0.0, 1.2, 0.0))

    def merit(heading: tuple[int, tuple[float, float]]) -> tuple[float, float]:
        x, z = heading[1]
        wall = level.raycast(eye, (x, 0.0, z), SIGHT)
        steps = range(1, int(wall.distance if wall else SIGHT) + 1, 2)
        ground = [level.raycast(add(eye, (x * step, 0.0, z * step)), (0, -1, 0), 4.0) for step in steps]
        return len(ground) - ground.count(None), x * inward[0] + z * inward[1]

    return float(max([*HEADINGS.items(), *HEADINGS_BETWEEN.items()], key=merit)[0])


def _candidates(level: Level, corners: Floats) -> Iterator[_Floor]:
    """Best first."""
    low, high = main_extent(corners)
    # The odd fraction keeps the rays off the walls and edges of a level that is built on a grid of its own.
    xs, zs = [(low[i] + (high[i] - low[i]) * (np.arange(COLUMNS) + 0.4871) / COLUMNS).round(3).tolist() for i in (0, 2)]
    crossings = {(i, k): _crossings(level, x, z) for i, x in enumerate(xs) for k, z in enumerate(zs)}
    # Which way faces point tells a room from the inside of a solid, unless the level has them all backward.
    for trust_winding in (True, False):
        grid = {(i, k): _floors(level, xs[i], zs[k], found, trust_winding) for (i, k), found in crossings.items()}
        _link(level, grid)
        for area in _areas([floor for floors in grid.values() for floor in floors]):
            yield from _most_open(area)
        # The grid can miss a level of narrow ledges.
        across = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        for a, b, c in corners[np.argsort(-np.abs(across[:, 1]), kind="stable")[:200]]:
            x, _, z = ((a + b + c) / 3.0).tolist()
            yield from _floors(level, x, z, _crossings(level, x, z), trust_winding)


def _crossings(level: Level, x: float, z: float) -> list[tuple[float, float]]:
    """The height of each fixed surface over a point, lowest first, with the upward share of its normal."""
    low, high = level.bounds
    origin, span = (x, low[1] - 1.0, z), (0.0, high[1] - low[1] + 2.0, 0.0)
    found: list[Box] = []
    layout_of(level).fixed().gather_along(origin, span, found)
    times = [(ray_time(as_triangle(item), origin, span), as_triangle(item).normal[1]) for item in found]
    crossings = {(round(origin[1] + time * span[1], 6), round(up, 3)) for time, up in times if time != MISS}
    # Where a solid rests on a floor, the floor comes first.
    return sorted(crossings, key=lambda crossing: (crossing[0], -crossing[1]))


def _floors(
    level: Level, x: float, z: float, crossings: list[tuple[float, float]], trust_winding: bool
) -> list[_Floor]:
    floors: list[_Floor] = []
    worth = 1.0
    for (height, up), (ceiling, ceiling_up) in pairwise([*crossings, (float("inf"), -1.0)]):
        # Under a surface that faces up is the inside of something.
        faces_right_way = not trust_winding or (up > 0.0 and ceiling_up < 0.0)
        if abs(up) >= WALKABLE and ceiling - height > HEIGHT and faces_right_way and is_safe(level, (x, height, z)):
            floors.append(_Floor((x, height, z), abs(up), worth, ceiling == float("inf")))
        if faces_right_way:
            worth = ROOF_WORTH
    return floors[:8]


def is_safe(level: Level, point: Vec, height: float = HEIGHT) -> bool:
    found: list[Box] = []
    low, high = offset(point, -RADIUS), add(point, (RADIUS, height, RADIUS))
    layout_of(level).zones.gather(low, high, found)
    return not found


def _link(level: Level, grid: dict[tuple[int, int], list[_Floor]]) -> None:
    for (i, k), floors in grid.items():
        for other in grid.get((i + 1, k), []) + grid.get((i, k + 1), []):
            for floor in floors:
                x, rise, z = span = sub(other.point, floor.point)
                gentle = abs(rise) <= 0.3 + 0.6 * (abs(x) + abs(z))
                knee = add(floor.point, (0.0, 0.5, 0.0))
                if gentle and length(span) > 1e-6 and level.raycast(knee, span, length(span)) is None:
                    floor.neighbours.append(other)
                    other.neighbours.append(floor)


def _spread(starts: list[_Floor]) -> dict[_Floor, int]:
    """Every floor that can be reached, with the steps that it takes."""
    steps = dict.fromkeys(starts, 0)
    queue = list(starts)
    for floor in queue:
        for other in floor.neighbours:
            if other not in steps:
                steps[other] = steps[floor] + 1
                queue.append(other)
    return steps


def _areas(floors: list[_Floor]) -> list[list[_Floor]]:
    areas: list[list[_Floor]] = []
    seen: set[_Floor] = set()
    for floor in floors:
        if floor not in seen:
            areas.append(list(_spread([floor])))
            seen.update(areas[-1])
    # The median makes a roof's eaves count as roof.
    return sorted(areas, key=lambda area: -len(area) * median(floor.worth for floor in area))


def _most_open(area: list[_Floor]) -> list[_Floor]:
    """Level ground away from edges, walls and overhangs comes first, and then whatever is nearest the middle."""
    from_edge = _spread([floor for floor in area if len(floor.neighbours) < 4])
    x, y, z = np.median([floor.point for floor in area], axis=0).tolist()

    def merit(floor: _Floor) -> tuple[float, float]:
        openness = min(from_edge.get(floor, 0), 2) + floor.worth + (floor.flatness > 0.99) + floor.open_sky / 2.0
        return -openness, length(sub(floor.point, (x, y, z)))

    return sorted(area, key=merit)


def has_room(level: Level, point: Vec, height: float = HEIGHT) -> bool:
    low, high = offset(point, -RADIUS), add(point, (RADIUS, height, RADIUS))
    found: list[Box] = []
    layout_of(level).fixed().gather(low, high, found)
    start, span = add(point, (0.0, RADIUS + 0.01, 0.0)), (0.0, height - 2.0 * RADIUS, 0.0)
    if any(length(sub(*to_triangle(start, span, as_triangle(item)))) < RADIUS for item in found):
        return False
    moving = layout_of(level).moving_parts
    return not any(all(part.low[i] < high[i] and low[i] < part.high[i] for i in range(3)) for part in moving)
