"""Circles and spheres, and the capsules made by pulling one apart, as flat facets with their corners on the curve."""

from math import ceil, sqrt
from typing import Final

from footwork.geometry.triangle import Triangle
from footwork.geometry.trig import arctangent, cosine, sine
from footwork.geometry.vector import Vec, add_scaled, cross, is_zero, sub, unit

# Metres by which a circle's side may lie inside it, and the fewest and most sides of half a circle.
SAG: Final = 0.004
FEWEST_SIDES: Final = 24
MOST_SIDES: Final = 512
SPHERE_BANDS: Final = 16  # from a pole to the equator


def capsule_ring(start: Vec, end: Vec, radius: float) -> list[Vec]:
    """Counter-clockwise in the plane z = 0."""
    # Even, so that a circle has a corner at each end of both axes.
    sides = min(max(2 * ceil(0.5556 * sqrt(radius / SAG)), FEWEST_SIDES), MOST_SIDES)
    heading, ring = arctangent(end[1] - start[1], end[0] - start[0]), []
    for center, first in [(end, heading - 90.0), (start, heading + 90.0)]:
        for side in range(sides if start == end else sides + 1):
            angle = first + 180.0 * float(side) / float(sides)
            ring.append(add_scaled(center, (cosine(angle), sine(angle), 0.0), radius))
    return ring


def capsule_faces(start: Vec, end: Vec, radius: float, bands: int = SPHERE_BANDS) -> list[Triangle]:
    """Facing outward. `bands` is a power of two."""
    pole = (0.0, 1.0, 0.0) if is_zero(unit(sub(end, start))) else unit(sub(end, start))
    across = unit(cross(pole, (0.0, 0.0, 1.0) if abs(pole[2]) < 0.7 else (1.0, 0.0, 0.0)))
    around, step = 4 * bands, 90.0 / bands
    rows: list[list[Vec]] = []
    for center, first in [(start, -90.0), (end, 0.0)]:
        for band in range(bands + 1):
            latitude = first + step * float(band)
            middle, width = add_scaled(center, pole, radius * sine(latitude)), radius * cosine(latitude)
            rows.append([])
            for corner in range(around):
                angle = step * float(_kept_corner(corner, latitude, bands) % around)
                point = add_scaled(middle, across, width * cosine(angle))
                rows[-1].append(add_scaled(point, cross(pole, across), width * sine(angle)))
    faces = []
    for row in range(1, len(rows)):
        below, above = rows[row - 1], rows[row]
        for corner in range(around):
            faces.append(Triangle(below[corner - 1], below[corner], above[corner]))
            faces.append(Triangle(below[corner - 1], above[corner], above[corner - 1]))
    return [face for face in faces if not is_zero(face.normal)]


def _kept_corner(corner: int, latitude: float, bands: int) -> int:
    """Toward a pole, corners merge while no side gets longer than the equator's. A foot would meet all of a fine fan.

    Each half rounds the way that puts a merged side opposite the corner that it lost, which keeps the shape convex.
    """
    merged = 1
    while merged < bands and 2.0 * float(merged) * cosine(latitude) <= 1.0:
        merged *= 2
    return corner - corner % merged if latitude > 0.0 else corner + -corner % merged
