"""Balls, rods and boxes, which figures, hands, hooks and entities are made of."""

from enum import IntEnum
from math import sqrt
from typing import NamedTuple

from footwork.game.models.own_mesh import OwnMesh
from footwork.game.models.place import UNMOVED, Place, X, Z
from footwork.geometry.vector import Vec, add_scaled, cross, dot, lerp, scale, sub, unit

DARK = (0.2, 0.25, 0.36)
LIGHT = (0.96, 0.96, 0.94)


# A shape, its place and its colour. A "ball" has radius 1, and a "dome" is its upper half. A "rod" and a "cone" have
# radius 1, from y = 0 to 1. Each style of effect has a gun, whose origin is the grip and whose barrel lies along -Z.
# A "box" goes from 0 to 1 on each axis.
Piece = tuple[str | OwnMesh, Place, Vec]
# Where the hands hold any gun.
HANDLE, FORESTOCK = (0.0, -0.115, 0.06), (0.0, -0.07, -0.2)


class Finish(IntEnum):
    """As surface.glsl numbers them. Those before the sea cast shadows, and those after it are see-through."""

    GRID = 0
    STRIPED = 1
    PLAIN = 2
    SIGN = 3
    SEA = 4
    GLASS = 5
    HAZARD = 6
    GLOW = 7
    GHOST = 8
    NET = 9
    TINTED = 10


# In a side view. The rest are opaque.
OPACITIES = {Finish.GHOST: 0.35, Finish.TINTED: 0.5, Finish.HAZARD: 0.9}


class Model(NamedTuple):
    pieces: list[Piece]
    place: Place = UNMOVED
    finish: Finish = Finish.PLAIN


def gun_model(style: str, place: Place) -> Model:
    return Model([(style, UNMOVED, (1.0, 1.0, 1.0))], place)


class Pieces(list[Piece]):
    """A model under construction."""

    def model(self, place: Place = UNMOVED) -> Model:
        return Model(self, place)

    def bent(self, start: Vec, end: Vec, bone: float, forward: float, radius: float, color: Vec) -> None:
        """Two bones of one length, whose joint points forward or back."""
        span = sub(end, start)
        bulge = sqrt(max(bone * bone - dot(span, span) / 4.0, 0.0))
        joint = add_scaled(lerp(start, end, 0.5), unit(cross(X, span)), forward * bulge)
        self.limb(start, joint, radius, color)
        self.limb(joint, end, radius, color)

    def limb(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        self.rod(start, end, radius, color)
        for center in (start, end):
            self.ball(center, (radius, radius, radius), color)

    def rod(self, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        self._span("rod", start, end, radius, color)

    def cone(self, base: Vec, tip: Vec, radius: float, color: Vec) -> None:
        self._span("cone", base, tip, radius, color)

    def ball(self, center: Vec, radii: Vec, color: Vec) -> None:
        x, y, z = radii
        self.append(("ball", ((x, 0.0, 0.0), (0.0, y, 0.0), (0.0, 0.0, z), center), color))

    def box(self, center: Vec, halves: tuple[Vec, Vec, Vec], color: Vec) -> None:
        """`halves` go from its centre to three of its faces."""
        x, y, z = halves
        self.append(("box", (scale(x, 2.0), scale(y, 2.0), scale(z, 2.0), sub(sub(sub(center, x), y), z)), color))

    def _span(self, shape: str, start: Vec, end: Vec, radius: float, color: Vec) -> None:
        span = sub(end, start)
        depth = square_to(span)
        across = scale(unit(cross(span, depth)), radius)
        self.append((shape, (across, span, scale(depth, radius), start), color))


def square_to(direction: Vec) -> Vec:
    """Some unit vector at right angles to it."""
    across = unit(cross(X, direction))
    return across if any(across) else Z
