"""A character's capsule, as something that a ray can hit."""

from math import sqrt
from typing import Final, final

from footwork.geometry.vector import Vec, add_scaled, clamp, dot, flatten, sub

NEVER: Final = 1e300


@final
class Hitbox:
    """A character's capsule, at some moment."""

    def __init__(self, identity: int, position: Vec, up: Vec, radius: float, height: float) -> None:
        self.id = identity
        self.foot = add_scaled(position, up, radius)
        self.up = up
        self.radius = radius
        self.spine = height - 2.0 * radius

    def distance_along(self, origin: Vec, direction: Vec) -> float:
        """To where a ray goes in, or `NEVER`. One that starts inside has hit."""
        outward = self.outward(origin)
        if dot(outward, outward) <= self.radius * self.radius:
            return 0.0
        start = sub(origin, self.foot)
        side = _into_ball(flatten(start, self.up), flatten(direction, self.up), self.radius)
        if side < NEVER and 0.0 <= dot(add_scaled(start, direction, side), self.up) <= self.spine:
            return side
        head = add_scaled(start, self.up, -self.spine)
        return min(_into_ball(start, direction, self.radius), _into_ball(head, direction, self.radius))

    def outward(self, point: Vec) -> Vec:
        offset = sub(point, self.foot)
        return add_scaled(offset, self.up, -clamp(dot(offset, self.up), 0.0, self.spine))


def _into_ball(start: Vec, direction: Vec, radius: float) -> float:
    """How far along `direction` a point outside a ball round the origin enters it."""
    size, closing = dot(direction, direction), -dot(start, direction)
    if size < 1e-18 or closing <= 0.0:
        return NEVER
    nearest = add_scaled(start, direction, closing / size)
    spare = radius * radius - dot(nearest, nearest)
    if spare < 0.0 or dot(start, start) < radius * radius:
        return NEVER
    return closing / size - sqrt(spare / size)
