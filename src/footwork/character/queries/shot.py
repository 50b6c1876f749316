"""Shots and strikes: rays that a weapon casts at the level and at other characters."""

from collections.abc import Callable
from typing import final

from footwork.character.event import Impact
from footwork.character.queries.hitbox import Hitbox
from footwork.geometry.vector import Vec, add_scaled, is_zero, scale, unit, zero
from footwork.world.world import Hit

# The characters that a ray, from an origin in a direction, may hit: where the shooter saw them.
Targets = Callable[[Vec, Vec], list[Hitbox]]
# The first part of the level, or entity, from an origin along a span.
Solids = Callable[[Vec, Vec], Hit | None]


@final
class Strike:
    """A tick of a projectile's flight, which the authoritative simulation tries against the other characters."""

    def __init__(self, weapon: str, start: Vec, end: Vec, damage: float) -> None:
        self.weapon = weapon
        self.start = start
        self.end = end
        self.damage = damage


@final
class Aim:
    """Where shots start, what they can hit, and what the rays of the latest did."""

    def __init__(
        self, shooter: int, eye: Vec, look: Vec, up: Vec, planar: bool, solids: Solids, targets: Targets
    ) -> None:
        self.shooter = shooter
        self.eye = eye
        self.look = look
        self.up = up
        self.planar = planar
        self.solids = solids
        self.targets = targets
        self.pellets: list[tuple[Impact, float]] = []  # each with its damage

    def first_impact(self, direction: Vec, reach: float) -> Impact:
        wall = self.solids(self.eye, scale(direction, reach))
        distance = reach if wall is None else wall.distance
        struck: Hitbox | None = None
        for target in self.targets(self.eye, direction):
            if target.id != self.shooter:
                along = target.distance_along(self.eye, direction)
                if along < distance:
                    distance, struck = along, target
        point = add_scaled(self.eye, direction, distance)
        if struck is not None:
            normal = unit(struck.outward(point))
            return Impact(point, scale(direction, -1.0) if is_zero(normal) else normal, struck.id, False)
        if wall is None:
            return Impact(point, zero(), None, False)
        impact = Impact(point, wall.normal, None, wall.part >= 0)
        impact.entity = wall.entity
        return impact


@final
class Shot:
    """One shot of a `weapon`, for `Move.cast_shot`. It leaves `origin` along `look`; `up` is the shooter's.

    A server and every client each cast it, so any scatter must follow from `number`, which counts the character's
    shots. `planar` says whether the level is.
    """

    def __init__(self, weapon: str, number: int, aim: Aim) -> None:
        self.weapon = weapon
        self.number = number
        self.origin = aim.eye
        self.look = aim.look
        self.up = aim.up
        self.planar = aim.planar
        self._aim = aim

    def cast(self, direction: Vec, reach: float, damage: float) -> Impact:
        """One ray along a unit vector. It hurts the first character or entity in its way, where the shooter saw it."""
        impact = self._aim.first_impact(direction, reach)
        self._aim.pellets.append((impact, damage))
        return impact
