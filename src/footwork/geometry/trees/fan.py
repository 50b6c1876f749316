"""Rays down a `RayTree`: one at a time, or a fan of them from one point."""

from typing import Final, final

from mypy_extensions import i64

from footwork.geometry.trees.ray import Ray
from footwork.geometry.trees.ray_tree import Child, Extent, Pair, Quad
from footwork.geometry.triangle import END
from footwork.geometry.vector import Vec, add, highest, lerp, lowest, scale, sub, zero

NEVER: Final = 1e300
FAR: Final = 1e100
# Rays in a fan: fewer than the least are quicker one by one, and the most stay in the processor's cache.
LEAST_RAYS: Final = 3
MOST_RAYS: Final = 64


def descend(quad: Quad, ray: Ray) -> None:
    """The nearest child first, so that a hit spares the rest."""
    a, b, c, d = _entry(quad.box0, ray), _entry(quad.box1, ray), _entry(quad.box2, ray), _entry(quad.box3, ray)
    while True:
        soonest = min(min(a, b), min(c, d))
        if soonest > ray.last:
            return
        if a <= soonest:
            child, a = quad.child0, NEVER
        elif b <= soonest:
            child, b = quad.child1, NEVER
        elif c <= soonest:
            child, c = quad.child2, NEVER
        else:
            child, d = quad.child3, NEVER
        _enter(child, ray)


def _enter(child: Child, ray: Ray) -> None:
    if isinstance(child, Quad):
        descend(child, ray)
    elif isinstance(child, Pair):
        ray.against(child.first)
        ray.against(child.second)
    else:
        ray.against(child)


def _entry(box: Extent, ray: Ray) -> float:
    """When the ray enters a box. A miss is put far off by arithmetic, since a branch on it can't be predicted."""
    enters, leaves = _crossing(sub(box[0], ray.origin), box[1], ray)
    return max(enters, (enters - leaves) * NEVER)


def _crossing(center: Vec, half: Vec, ray: Ray) -> tuple[float, float]:
    """When the ray enters and leaves a box, whose center is measured from the ray's origin."""
    x, y, z = center[0] * ray.inverse[0], center[1] * ray.inverse[1], center[2] * ray.inverse[2]
    wide, tall, deep = half[0] * ray.spread[0], half[1] * ray.spread[1], half[2] * ray.spread[2]
    return max(max(x - wide, y - tall), max(z - deep, ray.first)), min(min(x + wide, y + tall), z + deep)


@final
class Fan:
    """Most of the boxes that a ray visits are those round its origin. A fan opens these once, for all of its rays."""

    def __init__(self) -> None:
        self.rays: list[Ray] = []  # those past `count` are spare, to be aimed again
        self.count: i64 = 0
        self._origin = self._middle = self._half = zero()

    def takes(self, origin: Vec) -> bool:
        return self.count == 0 or (origin == self._origin and self.count < MOST_RAYS)

    def add(self, origin: Vec, span: Vec) -> None:
        if self.count < len(self.rays):
            self.rays[self.count].aim(origin, span)
        else:
            self.rays.append(Ray(origin, span, True))
        self._origin, self.count = origin, self.count + 1

    def descend(self, root: Quad) -> None:
        low = high = zero()
        for index in range(self.count):
            ray = self.rays[index]
            low, high = lowest(low, ray.span), highest(high, ray.span)
            if self.count < LEAST_RAYS:
                descend(root, ray)
        if self.count >= LEAST_RAYS:
            self._middle, self._half = lerp(low, high, 0.5), scale(sub(high, low), 0.5)
            self._open(root)

    def _open(self, quad: Quad) -> None:
        a, b, c, d = self._gap(quad.box0), self._gap(quad.box1), self._gap(quad.box2), self._gap(quad.box3)
        while True:
            nearest = min(min(a, b), min(c, d))
            if nearest > FAR:
                return
            if a <= nearest:
                child, box, a = quad.child0, quad.box0, NEVER
            elif b <= nearest:
                child, box, b = quad.child1, quad.box1, NEVER
            elif c <= nearest:
                child, box, c = quad.child2, quad.box2, NEVER
            else:
                child, box, d = quad.child3, quad.box3, NEVER
            if nearest <= 0.0 and isinstance(child, Quad):
                self._open(child)
            elif child is not END:
                self._enter_each(child, box)

    def _gap(self, box: Extent) -> float:
        """From the origin to a box. It is far if the box is clear of the bounds of the whole fan."""
        center = sub(box[0], self._origin)
        return max(_outside(center, box[1]), _outside(sub(center, self._middle), add(box[1], self._half)) * NEVER)

    def _enter_each(self, child: Child, box: Extent) -> None:
        center = sub(box[0], self._origin)
        for index in range(self.count):
            ray = self.rays[index]
            enters, leaves = _crossing(center, box[1], ray)
            if enters <= min(leaves, ray.last):
                _enter(child, ray)


def _outside(point: Vec, half: Vec) -> float:
    return max(max(abs(point[0]) - half[0], abs(point[1]) - half[1]), abs(point[2]) - half[2])
