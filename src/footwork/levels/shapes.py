"""Shapes that the built-in levels are made of."""

from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import Vec
from footwork.world.level import Level
from footwork.world.motion import Motion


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


def add_drum(
    level: Level,
    base: Vec,
    radii: tuple[float, float],
    height: float,
    color: Vec,
    *,
    sides: int = 8,
    name: str = "",
    motion: Motion | None = None,
) -> None:
    """An upright cylinder or cone. `radii` are those of its bottom and its top."""
    x, y, z = base
    vertices = [
        (x + radius * cosine(360.0 * side / sides), y + lift, z + radius * sine(360.0 * side / sides))
        for radius, lift in zip(radii, (0.0, height), strict=True)
        for side in range(sides)
    ]
    faces = []
    for side in range(sides):
        after = (side + 1) % sides
        faces += [(side, sides + side, after), (after, sides + side, sides + after)]
    for side in range(1, sides - 1):
        faces += [(0, side, side + 1), (sides, sides + side + 1, sides + side)]
    level.add_mesh(vertices, faces, color=color, name=name, motion=motion)
