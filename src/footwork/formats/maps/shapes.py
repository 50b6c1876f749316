"""The shapes that maps are drawn with, and the boxes and balls that fit them."""

from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal

import numpy as np

from footwork.formats.arrays import Floats
from footwork.formats.marks.fields import Ball, TurnedBox
from footwork.geometry.shapes.round import capsule_ring
from footwork.geometry.trig import cosine, sine

# Top left, top right, bottom right, bottom left.
SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
ROUND = 1.02  # the most that a circle drawn by hand is longer than wide
POINT_REACH = 0.5  # metres round a point or a line that stands for a volume or an entity


@dataclass(frozen=True)
class Shape:
    """A box, an ellipse or a capsule is given by the corners of its frame, in the order of `SQUARE`."""

    kind: Literal["box", "ellipse", "capsule", "polygon", "line", "point"]
    points: Floats

    @property
    def framed(self) -> bool:
        return self.kind in ("box", "ellipse", "capsule")

    def within(self, frame: Floats, size: tuple[float, float]) -> "Shape":
        """Where it goes when the tile of that size, on which it is drawn, is laid on a frame."""
        x, y = self.points[:, :1], self.points[:, 1:]
        across, down = (frame[1] - frame[0]) / size[0], (frame[3] - frame[0]) / size[1]
        return replace(self, points=frame[0] + x * across + y * down)

    def snapped(self, size: tuple[float, float]) -> "Shape":
        """With the corners that nearly lie on a tile's edges put there, so that floors have no lips."""
        sides = np.array(size)
        slack = np.maximum(sides / 60.0, np.minimum(2.0, sides / 16.0))
        points = np.where(np.abs(self.points) <= slack, 0.0, self.points)
        points = np.where(np.abs(points - sides) <= slack, sides, points)
        # A ledge a pixel thick would have no area left.
        return self if self.kind != "line" and area(points) == 0.0 else replace(self, points=points)

    def upright_box(self) -> tuple[Floats, Floats] | None:
        """Its low and high corners, if it is a rectangle square to the axes."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        whole = float((high - low).prod())
        fills = self.kind in ("box", "polygon") and whole > 0.0 and abs(area(self.points) - whole) <= 1e-9 * whole
        return (low, high) if fills else None


def in_metres(shapes: list[Shape], metres: float) -> list[Shape]:
    factors = np.array([metres, -metres])
    return [Shape(shape.kind, shape.points * factors + 0.0) for shape in shapes]


def rectangle(left: float, top: float, width: float, height: float) -> Floats:
    return np.asarray(SQUARE * (width, height) + (left, top))


def turned(points: Floats, degrees: float) -> Floats:
    """Clockwise on a map, about the origin."""
    if degrees % 360.0 == 0.0:
        return points
    along, across = cosine(degrees), sine(degrees)
    return points[:, :1] * (along, across) + points[:, 1:] * (-across, along)


def area(ring: Floats) -> float:
    x, y = (ring - ring[0]).T
    return abs(float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum())) / 2.0


def bounds_of(shapes: list[Shape]) -> tuple[Floats, Floats]:
    points = np.concatenate([shape.points for shape in shapes])
    return points.min(axis=0), points.max(axis=0)


def ellipse_ring(frame: Floats) -> Floats:
    across, down = (frame[1] - frame[0]) / 2.0, (frame[3] - frame[0]) / 2.0
    radius = max(_length(across), _length(down))
    circle = np.array(capsule_ring((0.0, 0.0, 0.0), (0.0, 0.0, 0.0), radius)) / radius
    return np.asarray((frame[0] + frame[2]) / 2.0 + circle[:, :1] * across + circle[:, 1:2] * down)


def ball_of(shapes: list[Shape], radius: float | None = None) -> Ball:
    """The circle or capsule that fits. A point or a line of two points is its own core."""
    first = shapes[0]
    if len(shapes) == 1 and len(first.points) <= 2:
        return Ball(first.points[0], first.points[-1], radius or 0.0)
    center, across, down = _frame(shapes)
    short, long = sorted([across, down], key=_length)
    fitted, most = _length(short), _length(long)
    half = long * (1.0 - fitted / most) if most > ROUND * fitted else np.zeros(2)
    return Ball(center - half, center + half, radius or fitted)


def box_of(shapes: list[Shape], margin: float = 0.0) -> TurnedBox:
    center, across, down = _frame(shapes)
    half = np.array([_length(across), _length(down)]) + margin
    x, y = (across * (-1.0 if across[0] < 0.0 else 1.0)).tolist()
    rotation = (0.0, 0.0, y, x + _length(across)) if y else (0.0, 0.0, 0.0, 1.0)
    return TurnedBox(center - half, center + half, np.array(rotation))


def _frame(shapes: list[Shape]) -> tuple[Floats, Floats, Floats]:
    """The centre, and half of each side."""
    points = shapes[0].points
    if len(shapes) == 1 and len(points) == 2:
        return (points[0] + points[1]) / 2.0, (points[1] - points[0]) / 2.0, np.zeros(2)
    if len(shapes) > 1 or not shapes[0].framed:
        low, high = bounds_of(shapes)
        points = low + SQUARE * (high - low)
    return (points[0] + points[2]) / 2.0, (points[1] - points[0]) / 2.0, (points[3] - points[0]) / 2.0


def _length(vector: Floats) -> float:
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1])
