"""Shapes that the built-in levels are made of."""

from typing import Any

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec
from footwork.world.level import Level

Pair = tuple[float, float]


def cells_in(rectangles: list[tuple[int, int, int, int]]) -> set[tuple[int, int]]:
    """Each is its left, bottom, right and top."""
    return {(x, y) for left, bottom, right, top in rectangles for x in range(left, right) for y in range(bottom, top)}


def add_stairs(level: Level, low: Vec, high: Vec, steps: int, color: Vec) -> None:
    """Stairs that fill a box and rise toward -Z."""
    rise, tread = (high[1] - low[1]) / steps, (high[2] - low[2]) / steps
    for step in range(steps):
        front = high[2] - step * tread
        level.add_box((low[0], low[1], front - tread), (high[0], low[1] + (step + 1) * rise, front), color=color)


def add_ramp(level: Level, low: Vec, high: Vec, color: Vec) -> None:
    """A wedge that fills half of a box and rises toward -Z."""
    side = [(low[1], high[2]), (low[1], low[2]), (high[1], low[2])]
    vertices = [(x, y, z) for x in (low[0], high[0]) for y, z in side]
    faces = [(0, 2, 1), (3, 4, 5), (0, 3, 5), (0, 5, 2), (1, 2, 5), (1, 5, 4)]
    level.add_mesh(vertices, faces, color=color)


def add_slab(level: Level, side: list[Pair], across: Pair, color: Vec) -> None:
    """A convex outline of (y, z) corners, drawn out along X."""
    add_prism(level, [[(x, y, z) for y, z in side] for x in across], color)


def on_circle(center: Vec, radius: float, degrees: float) -> Vec:
    """0 is toward +X, and 90 toward -Z."""
    return (center[0] + radius * cosine(degrees), center[1], center[2] - radius * sine(degrees))


def add_bend(level: Level, base: Vec, radii: Pair, height: float, color: Vec, facets: int = 24) -> None:
    """An upright wall round the -Z half of a circle. `radii` are those of its inner and outer faces."""
    inner, outer = radii
    for facet in range(facets):
        start, end = 180.0 * facet / facets, 180.0 * (facet + 1) / facets
        plan = [on_circle(base, *at) for at in [(inner, start), (outer, start), (outer, end), (inner, end)]]
        add_prism(level, [[(x, y + lift, z) for x, y, z in plan] for lift in (0.0, height)], color)


def add_prism(level: Level, ends: list[list[Vec]], color: Vec, **options: Any) -> None:
    """The solid between two convex outlines that have as many corners. `options` are `add_mesh`'s."""
    sides, faces = len(ends[0]), []
    for side in range(sides):
        after = (side + 1) % sides
        faces += [(side, sides + side, after), (after, sides + side, sides + after)]
    for side in range(1, sides - 1):
        faces += [(0, side, side + 1), (sides, sides + side + 1, sides + side)]
    level.add_mesh(ends[0] + ends[1], faces, color=color, **options)


def add_drum(level: Level, base: Vec, radii: Pair, height: float, color: Vec, sides: int = 8, **options: Any) -> None:
    """An upright cylinder or cone. `radii` are those of its bottom and its top."""
    x, y, z = base
    angles = [360.0 * side / sides for side in range(sides)]
    ends = [
        [(x + radius * cosine(angle), y + lift, z + radius * sine(angle)) for angle in angles]
        for radius, lift in zip(radii, (0.0, height), strict=True)
    ]
    add_prism(level, ends, color, **options)
