"""The cast: where the pellets of one shot land."""

from math import sqrt
from typing import Final, final

from footwork.character.event import Event, Impact
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    flatten,
    is_zero,
    length,
    scale,
    sub,
    unit,
    zero,
)
from footwork.weapons.gun import Gun
from footwork.world.world import World

NEVER: Final = 1e300
MASK: Final = 0x3FFFFFFF


@final
class Target:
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


@final
class Aim:
    def __init__(self, shooter: int, eye: Vec, look: Vec, up: Vec) -> None:
        self.shooter = shooter
        self.eye = eye
        self.look = look
        self.up = up


@final
class Cone:
    """All the ways that a shot can go, for ruling most characters out cheaply."""

    def __init__(self, tip: Vec, axis: Vec, degrees: float) -> None:
        self.tip = tip
        self.axis = axis
        self.sine = sine(degrees)
        self.cosine = cosine(degrees)

    def is_near(self, point: Vec, distance: float) -> bool:
        offset = sub(point, self.tip)
        along = dot(offset, self.axis)
        return along >= -distance and length(flatten(offset, self.axis)) * self.cosine - along * self.sine <= distance


def shot(tick: int, name: str, gun: Gun, number: int, aim: Aim, world: World, targets: list[Target]) -> Event:
    """The event of a character's shot with this `number`."""
    event = Event(tick, aim.shooter, "shot", aim.eye, aim.look, 0.0, name)
    impacts = []
    for pellet in range(gun.pellets):
        direction = _scattered(aim, gun.spread, number * gun.pellets + pellet, world.layout.planar)
        impacts.append(first_impact(world, targets, aim.shooter, aim.eye, direction, gun.range))
    event.impacts = tuple(impacts)
    return event


def first_impact(
    world: World, targets: list[Target], shooter: int, origin: Vec, direction: Vec, reach: float
) -> Impact:
    wall = world.cast(origin, scale(direction, reach), True)
    distance = reach if wall is None else wall.distance
    struck: Target | None = None
    for target in targets:
        if target.id != shooter:
            along = target.distance_along(origin, direction)
            if along < distance:
                distance, struck = along, target
    point = add_scaled(origin, direction, distance)
    if struck is not None:
        normal = unit(struck.outward(point))
        return Impact(point, scale(direction, -1.0) if is_zero(normal) else normal, struck.id, False)
    return Impact(point, zero(), None, False) if wall is None else Impact(point, wall.normal, None, wall.part >= 0)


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


def _scattered(aim: Aim, spread: float, pellet: int, planar: bool) -> Vec:
    """Every angle off the aim is as likely, so pellets are thickest in the middle."""
    if spread == 0.0:
        return aim.look
    off, around = spread * _chance(2 * pellet), 360.0 * _chance(2 * pellet + 1)
    if planar:
        across = scale((-aim.look[1], aim.look[0], 0.0), 1.0 if around < 180.0 else -1.0)
    else:
        right = unit(cross(aim.look, aim.up))
        if is_zero(right):  # straight up or down
            right = unit(cross(aim.look, (1.0, 0.0, 0.0) if abs(aim.look[0]) < 0.7 else (0.0, 1.0, 0.0)))
        across = add(scale(right, cosine(around)), scale(cross(right, aim.look), sine(around)))
    return add_scaled(scale(aim.look, cosine(off)), across, sine(off))


def _chance(number: int) -> float:
    """From 0 to 1, scrambled by whole-number arithmetic, which every machine does alike."""
    bits = (number + 0x1F123BB5) & MASK
    for _ in range(3):
        bits = ((bits ^ (bits >> 15)) * 0x2C1B3C6D) & MASK
    return float(bits ^ (bits >> 15)) / float(MASK + 1)
