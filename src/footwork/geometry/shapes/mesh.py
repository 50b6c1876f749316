"""Makes triangles from the shapes that users describe."""

from typing import Any, Final

from footwork.arguments import row_count, rows, vector, whole
from footwork.errors import FootworkError, brief
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec, add, cross, dot, length, sub, zero

MAX_TRIANGLES: Final = 2_000_000
BATCH: Final = 256
# Half the depth of a planar level's walls. Any will do: they are only ever touched at z = 0.
PLANAR_DEPTH: Final = 1.0


def from_faces(vertices: Any, faces: Any) -> list[Triangle]:
    count = row_count(faces, "faces", MAX_TRIANGLES)
    points: list[Vec] = []
    triangles: list[Triangle] = []
    where = "vertex"
    last = row_count(vertices, "vertices", 3 * MAX_TRIANGLES) - 1
    try:
        for first in range(0, last + 1, BATCH):
            for row in _batch(vertices, first):
                points.append(vector(row, "it"))
        where = "face"
        for first in range(0, count, BATCH):
            for row in _batch(faces, first):
                face = row if type(row) is list else rows(row, "it", MAX_TRIANGLES)
                if len(face) != 3:
                    raise FootworkError(f"it must be the indices of 3 vertices, not {brief(face)}")
                a, b = whole(face[0], "an index", 0, last), whole(face[1], "an index", 0, last)
                triangles.append(Triangle(points[a], points[b], points[whole(face[2], "an index", 0, last)]))
    except FootworkError as error:
        raise FootworkError(f"{where} {len(points) if where == 'vertex' else len(triangles)}: {error}") from None
    return triangles


def _batch(table: Any, first: int) -> list[Any]:
    """An array's rows as lists, a few at a time: a million lists at once keep the garbage collector busy."""
    if hasattr(table, "tolist") and hasattr(table, "__getitem__"):
        return rows(table[first : first + BATCH], "it", BATCH)
    return rows(table, "it", 3 * MAX_TRIANGLES) if first == 0 else []


def box_corners(low: Vec, high: Vec) -> list[Vec]:
    """Corner i takes `high` on x, y and z where i has bits 1, 2 and 4."""
    return [(x, y, z) for z in [low[2], high[2]] for y in [low[1], high[1]] for x in [low[0], high[0]]]


def from_corners(corners: list[Vec]) -> list[Triangle]:
    """The outward faces of a box, perhaps turned."""
    triangles: list[Triangle] = []
    for a, b, c, d in [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]:
        triangles += _quad(corners[a], corners[b], corners[c], corners[d])
    return triangles


def from_outline(points: list[Vec]) -> list[Triangle]:
    """A wall through the plane z = 0 on each side of a closed outline, facing out of it."""
    area = 0.0
    for index in range(len(points)):
        area += cross(points[index - 1], points[index])[2]
    return from_ring(points if area >= 0.0 else points[::-1])


def from_ring(ring: list[Vec]) -> list[Triangle]:
    return from_line([ring[-1], *ring])


def from_line(points: list[Vec]) -> list[Triangle]:
    """A wall through the plane z = 0 from each point to the next, facing right."""
    triangles: list[Triangle] = []
    for index in range(1, len(points)):
        (x0, y0, _), (x1, y1, _) = points[index - 1], points[index]
        depth = PLANAR_DEPTH
        triangles += _quad((x0, y0, depth), (x0, y0, -depth), (x1, y1, -depth), (x1, y1, depth))
    return triangles


def enclosed_volume(triangles: list[Triangle]) -> float:
    """Negative where the faces point inward, and zero where they enclose nothing."""
    origin = triangles[0].a
    opening, area, volume = zero(), 0.0, 0.0
    for triangle in triangles:
        across = cross(sub(triangle.b, triangle.a), sub(triangle.c, triangle.a))
        opening = add(opening, across)
        area += length(across)
        volume += dot(sub(triangle.a, origin), across) / 6.0
    return volume if length(opening) <= 1e-4 * area else 0.0


def _quad(a: Vec, b: Vec, c: Vec, d: Vec) -> list[Triangle]:
    return [Triangle(a, b, c), Triangle(a, c, d)]
