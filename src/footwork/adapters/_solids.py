"""Triangles from Panda3D's geoms and collision solids, which are Ursina's colliders too."""

import warnings
from math import ceil, pi, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d import core

from footwork.errors import brief
from footwork.geometry.shapes.mesh import box_corners, from_corners
from footwork.world.level import Level
from footwork.world.piece import Piece

# Three corners for each triangle, counter-clockwise from outside.
Triangles = NDArray[np.float64]
# For row vectors, as Panda3D has them.
Matrix = NDArray[np.float64]

# Metres from the middle of an endless plane to the edge of the square that stands for it.
PLANE_REACH = 1000.0
# Metres by which a facet may lie inside a sphere, and the fewest and most bands from its pole to its equator.
SAG = 0.005
FEWEST_BANDS, MOST_BANDS = 4, 16


def matrix_of(mat: Any) -> Matrix:
    return np.array([tuple(mat.get_row(row)) for row in range(4)])


def leave_out(node: Any, what: str) -> None:
    warnings.warn(f"footwork: {what} in {brief(str(node))} can't be made solid", stacklevel=2)


def add_triangles(level: Level, pieces: list[Triangles], **options: Any) -> Piece | None:
    """As one part. None if there are none."""
    corners = np.concatenate([np.zeros((0, 3, 3)), *pieces]).reshape(-1, 3)
    return level.add_mesh(corners, np.arange(len(corners)).reshape(-1, 3), **options) if len(corners) else None


def add_collision_node(level: Level, node: Any, matrix: Matrix, **options: Any) -> Piece | None:
    """A lone upright box is added as a box, so that a character that starts inside it is put out."""
    pieces = collision_triangles(node, matrix)
    upright = np.count_nonzero(np.abs(matrix[:3, :3]) > 1e-6 * np.abs(matrix[:3, :3]).max()) == 3
    if upright and pieces and node.node().get_num_solids() == 1 and type(node.node().get_solid(0)) is core.CollisionBox:
        return level.add_box(pieces[0].min(axis=(0, 1)), pieces[0].max(axis=(0, 1)), **options)
    return add_triangles(level, pieces, **options)


def geom_triangles(node: Any, matrix: Matrix) -> list[Triangles]:
    pieces = []
    for geom in node.node().get_geoms():
        if geom.get_primitive_type() != core.Geom.PT_polygons:
            if geom.get_num_primitives():
                leave_out(node, "lines, points or patches")
            continue
        reader = core.GeomVertexReader(geom.get_vertex_data(), "vertex")
        vertices = np.array([tuple(reader.get_data3()) for _ in range(geom.get_vertex_data().get_num_rows())])
        for primitive in geom.get_primitives():
            indices = np.array(primitive.decompose().get_vertex_list(), dtype=np.int64)
            pieces.append(_transformed(vertices[indices].reshape(-1, 3, 3), matrix))
    return pieces


def collision_triangles(node: Any, matrix: Matrix) -> list[Triangles]:
    """Of the solids that Panda3D itself would be stopped by."""
    if node.node().get_into_collide_mask().is_zero():
        return []
    size = float(np.linalg.norm(matrix[:3, :3], axis=1).max())
    pieces = []
    for solid in node.node().get_solids():
        if solid.is_tangible():
            triangles = _solid(solid, size)
            if triangles is None:
                leave_out(node, f"a {type(solid).__name__}")
            else:
                pieces.append(triangles)
    return [_transformed(np.concatenate(pieces), matrix)] if pieces else []


def _solid(solid: Any, size: float) -> Triangles | None:
    if isinstance(solid, core.CollisionBox):
        faces = from_corners(box_corners(tuple(solid.get_min()), tuple(solid.get_max())))
        return np.array([(face.a, face.b, face.c) for face in faces])
    if isinstance(solid, core.CollisionSphere):
        return _capsule(solid.get_center(), solid.get_center(), solid.get_radius(), size)
    if isinstance(solid, core.CollisionCapsule):
        return _capsule(solid.get_point_a(), solid.get_point_b(), solid.get_radius(), size)
    if isinstance(solid, core.CollisionPolygon):  # before CollisionPlane, which it is a kind of
        return _fan([tuple(point) for point in solid.get_points()])
    if isinstance(solid, core.CollisionPlane):
        middle = np.array(tuple(solid.get_plane().project(core.LPoint3())))
        across, along = _square_to(np.array(tuple(solid.get_normal()))) * PLANE_REACH / size
        return _fan([middle + across * x + along * y for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]])
    if isinstance(solid, core.CollisionFloorMesh):
        corners = [tuple(solid.get_vertex(index)) for face in solid.get_triangles() for index in face]
        return np.array(corners).reshape(-1, 3, 3)
    return None


def _fan(points: list[Any]) -> Triangles:
    return np.array([(points[0], *points[last - 1 : last + 1]) for last in range(2, len(points))]).reshape(-1, 3, 3)


def _square_to(axis: NDArray[np.float64]) -> NDArray[np.float64]:
    """Two unit vectors that make a right-handed frame with it."""
    across = np.cross(axis, np.eye(3)[np.abs(axis).argmin()])
    pair = np.array([across, np.cross(axis, across)])
    pair /= np.linalg.norm(pair, axis=1, keepdims=True)
    return pair


def _capsule(first: Any, second: Any, radius: float, size: float) -> Triangles:
    """Not `Level.add_ball`, since an uneven scale squashes it, and a scene may have hundreds of small ones."""
    start, end = np.array(tuple(first)), np.array(tuple(second))
    pole = (end - start) / np.linalg.norm(end - start) if (start != end).any() else np.eye(3)[2]
    bands = min(max(ceil(pi / 4 * sqrt(abs(radius) * size / SAG)), FEWEST_BANDS), MOST_BANDS)
    turns = np.arange(4 * bands) * pi / 2 / bands
    ring = np.column_stack([np.cos(turns), np.sin(turns)]) @ _square_to(pole)
    latitudes = [(start, -angle) for angle in turns[bands::-1]] + [(end, angle) for angle in turns[: bands + 1]]
    rows = np.array([at + radius * (np.sin(up) * pole + np.cos(up).round(12) * ring) for at, up in latitudes])
    beside = np.roll(rows, -1, axis=1)
    halves = [(rows[:-1], beside[:-1], beside[1:]), (rows[:-1], beside[1:], rows[1:])]
    faces = np.concatenate([np.stack(half, axis=2).reshape(-1, 3, 3) for half in halves])
    return np.asarray(faces[np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]).any(axis=1)])


def _transformed(triangles: Triangles, matrix: Matrix) -> Triangles:
    moved = triangles @ matrix[:3, :3] + matrix[3, :3]
    return moved[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0.0 else moved
