"""What the readers of 3D files produce: named objects with meshes, before any mark is understood."""

from dataclasses import dataclass, field

import numpy as np

from footwork.formats.arrays import Floats, Indices
from footwork.geometry.vector import Vec


@dataclass(eq=False)
class Surface:
    """Triangles of one colour."""

    vertices: Floats
    faces: Indices
    color: Vec | None = None


@dataclass(eq=False)
class SceneObject:
    """A reader lists each object after its parent."""

    name: str
    parent: "SceneObject | None" = None
    surfaces: list[Surface] = field(default_factory=list)
    properties: dict[str, object] = field(default_factory=dict)
    matrix: Floats | None = None  # 4 x 4, to world space; None where the format gives objects no origin
    instances: Floats | None = None  # a matrix to world space for each copy, where there are copies

    def placements(self) -> Floats:
        if self.instances is not None:
            return self.instances
        return (np.eye(4) if self.matrix is None else self.matrix)[None]


def compact(vertices: Floats, faces: Indices, color: Vec | None) -> Surface:
    """A surface with only the vertices that its faces use."""
    used, renumbered = np.unique(faces, return_inverse=True)
    return Surface(vertices[used], renumbered.reshape(-1, 3), color)


def product(a: Floats, b: Floats) -> Floats:
    """`a @ b`, spelt out: a linear algebra library rounds differently from one machine to the next."""
    total = a[..., :, :1] * b[..., :1, :]
    for index in range(1, a.shape[-1]):
        total += a[..., :, index : index + 1] * b[..., index : index + 1, :]
    return total


def placed(surface: Surface, matrices: Floats) -> Surface:
    """A copy of the surface under each matrix, all in one."""
    faces = surface.faces + len(surface.vertices) * np.arange(len(matrices))[:, None, None]
    mirrored = np.linalg.det(matrices[:, :3, :3]) < 0.0
    faces[mirrored] = faces[mirrored][..., [0, 2, 1]]
    vertices = product(surface.vertices, matrices[:, :3, :3].swapaxes(-1, -2)) + matrices[:, None, :3, 3]
    return Surface(vertices.reshape(-1, 3), faces.reshape(-1, 3), surface.color)


def joined(surfaces: list[Surface]) -> Surface:
    """One surface, in the colour that most of the triangles have."""
    starts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces[:-1]])
    return Surface(
        np.concatenate([surface.vertices for surface in surfaces]),
        np.concatenate([surface.faces + start for surface, start in zip(surfaces, starts, strict=True)]),
        max(surfaces, key=lambda surface: len(surface.faces)).color,
    )


def srgb(linear: list[float]) -> Vec:
    """A material's colour as a screen shows it."""
    parts = [min(max(part, 0.0), 1.0) for part in linear]
    red, green, blue = [12.92 * part if part <= 0.0031308 else 1.055 * part ** (1 / 2.4) - 0.055 for part in parts]
    return (red, green, blue)
