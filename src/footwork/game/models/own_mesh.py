"""The meshes of entities whose shape is neither a box nor a ball. A front is given each when it is first drawn."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from footwork.game.models.place import Z
from footwork.geometry.vector import Vec, cross, sub, unit
from footwork.levels.looks import faces_of
from footwork.world.layout.part import Part


class OwnMesh:
    """`rows` has nine numbers for each corner: its position, its normal and its colour."""

    def __init__(self, part: Part) -> None:
        corners = [(at, unit(cross(sub(b, a), sub(c, a)))) for a, b, c in faces_of(part) for at in (a, b, c)]
        if part.outlines:
            corners = [*[(at, Z) for at, _ in corners], *rim(part.outlines[0])]
        self.rows = [number for at, normal in corners for number in (*at, *normal, 1.0, 1.0, 1.0)]


@lru_cache(maxsize=1024)
def own_mesh(part: Part) -> OwnMesh:
    return OwnMesh(part)


def rim(ring: Sequence[Vec]) -> Iterator[tuple[Vec, Vec]]:
    """Corners and normals of triangles with no area, which a side view swells into a flat face's outline."""
    sides = list(pairwise([*ring, ring[0]]))
    way = 1.0 if sum(cross(a, b)[2] for a, b in sides) > 0.0 else -1.0
    outs = [unit(cross(sub(b, a), (0.0, 0.0, way))) for a, b in sides]
    for (a, b), out, after in zip(sides, outs, [*outs[1:], outs[0]], strict=True):
        yield from [(a, Z), (b, Z), (b, out), (a, Z), (b, out), (a, out), (b, Z), (b, out), (b, after)]
