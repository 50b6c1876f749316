"""What the readers of 3D files produce: named objects with meshes, before any mark is understood."""

from dataclasses import dataclass, field

import numpy as np

from footwork.formats.arrays import Floats, Indices, corner_array
from footwork.geometry.shapes.mesh import box_corners, from_corners
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import Vec


@dataclass(eq=False)
class Submesh:
    """Triangles of one colour."""

    vertices: Floats
    faces: Indices
    color: Vec | None = None


@dataclass(eq=False)
class SceneObject:
    """A reader lists each object after its parent."""

    name: str
    parent: "SceneObject | None" = None
    submeshes: list[Submesh] = field(default_factory=list)
    properties: dict[str, object] = field(default_factory=dict)
    matrix: Floats | None = None  # 4 x 4, to world space; None where the format gives objects no origin
    instances: Floats | None = None  # a matrix to world space for each copy, where there are copies
    anonymous: bool = False  # its name is made up, or is its mesh's
    presumed: tuple[str, str] | None = None  # the role that the file's format implies, and why

    @property
    def is_twin(self) -> bool:
        """Whether it is only a shape of its parent's, as a collider is."""
        return self.anonymous and self.parent is not None and self.name == self.parent.name

    def placements(self) -> Floats:
        if self.instances is not None:
            return self.instances
        return (np.eye(4) if self.matrix is None else self.matrix)[None]


def box_mesh(size: list[float]) -> Submesh:
    """About the origin."""
    x, y, z = (side / 2.0 for side in size)
    return submesh_of(from_corners(box_corners((-x, -y, -z), (x, y, z))))


def submesh_of(triangles: list[Triangle]) -> Submesh:
    return Submesh(corner_array(triangles).reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))


# What Blender draws for a cube Empty.
EMPTY_CUBE = box_mesh([2.0, 2.0, 2.0])


def compact(vertices: Floats, faces: Indices, color: Vec | None) -> Submesh:
    """A submesh with only the vertices that its faces use."""
    first, stop = int(faces.min()), int(faces.max()) + 1
    if stop - first <= 4 * faces.size:
        is_used = np.zeros(stop - first, bool)
        is_used[faces - first] = True
        return Submesh(vertices[first:stop][is_used], (np.cumsum(is_used) - 1)[faces - first], color)
    used, renumbered = np.unique(faces, return_inverse=True)
    return Submesh(vertices[used], renumbered.reshape(-1, 3), color)


def product(a: Floats, b: Floats) -> Floats:
    """`a @ b`, spelt out: a linear algebra library rounds differently from one machine to the next."""
    total = a[..., :, :1] * b[..., :1, :]
    for index in range(1, a.shape[-1]):
        total += a[..., :, index : index + 1] * b[..., index : index + 1, :]
    return total


def placed(submesh: Submesh, matrices: Floats) -> Submesh:
    """A copy of the submesh under each matrix, all in one."""
    faces = submesh.faces + len(submesh.vertices) * np.arange(len(matrices))[:, None, None]
    mirrored = np.linalg.det(matrices[:, :3, :3]) < 0.0
    faces[mirrored] = faces[mirrored][..., [0, 2, 1]]
    vertices = product(submesh.vertices, matrices[:, :3, :3].swapaxes(-1, -2)) + matrices[:, None, :3, 3]
    return Submesh(vertices.reshape(-1, 3), faces.reshape(-1, 3), submesh.color)


def joined(submeshes: list[Submesh]) -> Submesh:
    """One submesh, in the colour that most of the triangles have."""
    starts = np.cumsum([0] + [len(submesh.vertices) for submesh in submeshes[:-1]])
    return Submesh(
        np.concatenate([submesh.vertices for submesh in submeshes]),
        np.concatenate([submesh.faces + start for submesh, start in zip(submeshes, starts, strict=True)]),
        max(submeshes, key=lambda submesh: len(submesh.faces)).color,
    )


def srgb(linear: list[float]) -> Vec:
    """A material's colour as a screen shows it."""
    parts = [min(max(part, 0.0), 1.0) for part in linear]
    red, green, blue = [12.92 * part if part <= 0.0031308 else 1.055 * part ** (1 / 2.4) - 0.055 for part in parts]
    return (red, green, blue)
