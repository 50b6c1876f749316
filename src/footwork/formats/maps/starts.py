"""Finds the ground under a map's spawn, or somewhere to start in a map that has none."""

from collections.abc import Iterator
from math import ceil

from footwork.formats.report import Report
from footwork.formats.spawn import HEIGHT, RADIUS, WALKABLE, has_room, is_safe
from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import Vec, add
from footwork.world.layout.part import Part
from footwork.world.level import Level, layout_of

LOW_HEIGHT = 0.9  # of a body that fits a gap of one tile
MOST_TRIED = 20_000


def grounded(level: Level, feet: Vec, height: float) -> Vec:
    """A player's picture is often drawn a little above the floor, or a little into it."""
    hit = level.raycast(add(feet, (0.0, max(height / 2.0, 0.05), 0.0)), (0.0, -1.0, 0.0), float("inf"))
    if hit is None or hit.normal[1] < WALKABLE or layout_of(level).gravity.fields:
        return feet
    point = _standing(hit.point, hit.normal[1])
    return point if is_safe(level, point, LOW_HEIGHT) else feet


def guess_start(level: Level, report: Report) -> Vec:
    """The first place from the left with room to stand. Floors that are indoors come before the roof over them."""
    solids = {Box(part.low, part.high): part for part in layout_of(level).parts if part.filled and not part.one_way}
    tree = Tree(list(solids))
    floors = sorted(_floors(level))[:MOST_TRIED]
    clear = (point for point in floors if not _is_buried(tree, solids, point))
    roof = level.bounds[1][1] - HEIGHT / 4.0  # higher is the top of a wall or a ceiling that closes the map in
    fallback: Vec | None = None
    for point in clear:
        if is_safe(level, point) and has_room(level, point, LOW_HEIGHT):
            if has_room(level, point) and point[1] <= roof:
                return point
            fallback = fallback or point
    if fallback is None:
        report.hints.append("No floor has room for a character, so the spawn is above the level.")
    low, high = level.bounds
    return fallback or ((low[0] + high[0]) / 2.0, high[1], 0.0)


def _floors(level: Level) -> Iterator[Vec]:
    """A few places along each side that faces up."""
    for part in layout_of(level).parts:
        for side in [] if part.moves() else part.triangles[::2]:
            flatness = side.normal[1] if part.filled else abs(side.normal[1])
            if flatness >= WALKABLE:
                (x0, y0, _), (x1, y1, _) = sorted([side.a, side.c])
                count = ceil(x1 - x0 - 1e-6) or 1
                for share in [(step + 0.5) / count for step in range(min(count, 8))]:
                    yield _standing((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, 0.0), flatness)


def _standing(ground: Vec, flatness: float) -> Vec:
    """On a slope, a round foot touches the ground uphill of its lowest point."""
    return (ground[0], round(ground[1] + RADIUS * (1.0 / flatness - 1.0), 9) + 0.0, 0.0)


def _is_buried(tree: Tree, solids: dict[Box, Part], feet: Vec) -> bool:
    found: list[Box] = []
    middle = add(feet, (0.0, RADIUS, 0.0))
    tree.gather(middle, middle, found)
    return any(solids[each].fills(middle) for each in found)
