"""Makes triangles from the shapes that users describe."""

from typing import Any, Final

from footwork.arguments import MAX_COORDINATE, row_count, rows, vector, whole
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
        if _is_array_of_threes(vertices):
            for first in range(0, last + 1, BATCH):
                flat: list[Any] = vertices[first : first + BATCH].reshape(-1).tolist()
                for at in range(0, len(flat), 3):
                    points.append(_vertex(flat[at], flat[at + 1], flat[at + 2]))
        else:
            for row in rows(vertices, "it", 3 * MAX_TRIANGLES):
                points.append(vector(row, "it"))
        where = "face"
        if _is_array_of_threes(faces):
            for first in range(0, count, BATCH):
                flat = faces[first : first + BATCH].reshape(-1).tolist()
                for at in range(0, len(flat), 3):
                    triangles.append(_face(points, flat[at], flat[at + 1], flat[at + 2]))
        else:
            for row in rows(faces, "it", MAX_TRIANGLES):
                face = row if type(row) is list else rows(row, "it", MAX_TRIANGLES)
                if len(face) != 3:
                    raise FootworkError(f"it must be the indices of 3 vertices, not {brief(face)}")
                triangles.append(_face(points, face[0], face[1], face[2]))
    except FootworkError as error:
        raise FootworkError(f"{where} {len(points) if where == 'vertex' else len(triangles)}: {error}") from None
    return triangles


def _is_array_of_threes(table: Any) -> bool:
    """One is read flat, a little at a time: a list for each row would keep the garbage collector busy."""
    return type(table).__name__ == "ndarray" and table.shape[1:] == (3,)


def _vertex(x: object, y: object, z: object) -> Vec:
    if (
        isinstance(x, float)
        and isinstance(y, float)
        and isinstance(z, float)
        and abs(x) + abs(y) + abs(z) <= MAX_COORDINATE
    ):
        return (x, y, z)
    return vector([x, y, z], "it")


def _face(points: list[Vec], a: Any, b: Any, c: Any) -> Triangle:
    last = len(points) - 1
    return Triangle(
        points[whole(a, "an index", 0, last)],
        points[whole(b, "an index", 0, last)],
        points[whole(c, "an index", 0, last)],
    )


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
        x0, y0, _ = points[index - 1]
        x1, y1, _ = points[index]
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
