"""What a gun with a `speed` fires: an entity that flies, perhaps bounces, and explodes."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.character import Character
from footwork.entity.entity import Entity
from footwork.geometry.vector import Vec, add, add_scaled, clamp, dot, flatten, is_zero, length, scale, sub, unit
from footwork.state.fields import shown
from footwork.state.settings import setting
from footwork.world.behavior import Behavior
from footwork.world.world import Hit

OFF_SURFACE: Final = 0.02  # metres
# The shares of its speed that a bounce keeps, off the surface and along it.
REBOUND: Final = 0.5
SKID: Final = 0.8
RESTING: Final = 1.0  # m/s, below which a landing isn't counted as a bounce
# Metres beyond the splash within which a character's middle may be while its feet or its head are in it.
LARGEST_BODY: Final = 10.0


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class ProjectileSettings:
    velocity: Vec = (0.0, 0.0, 0.0)
    shooter: int = setting(-1, -1.0, 1e15)
    damage: float = setting(20.0, 0.0, 1e9)
    range: float = setting(1000.0, 0.01, 1e6)
    gravity: float = setting(0.0, 0.0, 1e4)
    bounces: int = setting(0, 0.0, 1000.0)
    fuse: float = setting(0.0, 0.0, 3600.0)
    splash: float = setting(0.0, 0.0, 1000.0)
    knockback: float = setting(0.0, 0.0, 1e4)
    self_damage: float = setting(1.0, 0.0, 1.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class ProjectileState:
    velocity: Vec = shown((0.0, 0.0, 0.0))
    age: int = 0
    flown: float = 0.0
    bounces: int = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Projectile(Behavior[ProjectileSettings, ProjectileState]):
    """A rocket or a grenade. Its entity's name is the weapon's, and `shooter` is the id of who gets the credit."""

    name: ClassVar[str] = "projectile"
    Settings: ClassVar[type] = ProjectileSettings
    State: ClassVar[type] = ProjectileState

    def update(self, entity: Entity, state: ProjectileState) -> None:
        settings = self.settings
        before = settings.velocity if state.age == 0 else state.velocity
        state.age += 1
        state.velocity = add_scaled(before, entity.up, -settings.gravity * entity.dt)
        step = scale(add(before, state.velocity), 0.5 * entity.dt)
        hit = self._first_hit(entity, step, min(length(step), settings.range - state.flown))
        state.flown += length(step)
        if hit is None:
            entity.move_to(add(entity.position, step))
        else:
            entity.move_to(add_scaled(hit.point, hit.normal, OFF_SURFACE))
            target = entity.find(hit.entity)
            if hit.character is not None or (target is not None and target.hurtable) or not self._bounce(state, hit):
                self._explode(entity, state, hit)
                return
        if settings.fuse > 0.0 and state.age >= entity.ticks(settings.fuse):
            self._explode(entity, state, None)
        elif state.flown >= settings.range or entity.lost:
            entity.remove()

    def _first_hit(self, entity: Entity, step: Vec, reach: float) -> Hit | None:
        if length(step) < 1e-9 or reach <= 0.0:
            return None
        start = entity.position
        hit = entity.raycast(start, step, reach, characters=True, as_shot=True)
        if hit is not None and hit.character == self.settings.shooter:  # a ray that starts in it passes it
            start = add_scaled(hit.point, hit.normal, -1e-3)
            hit = entity.raycast(start, step, max(reach - hit.distance, 0.0), characters=True, as_shot=True)
        return hit

    def _bounce(self, state: ProjectileState, hit: Hit) -> bool:
        speed = max(-dot(state.velocity, hit.normal), 0.0)
        rests = speed < RESTING and self.settings.fuse > 0.0 and self.settings.bounces > 0
        if not rests and state.bounces >= self.settings.bounces:
            return False
        state.bounces += 0 if rests else 1
        state.velocity = add_scaled(scale(flatten(state.velocity, hit.normal), SKID), hit.normal, REBOUND * speed)
        return True

    def _explode(self, entity: Entity, state: ProjectileState, hit: Hit | None) -> None:
        settings, shooter = self.settings, None
        for each in entity.characters:
            shooter = each if each.id == settings.shooter else shooter
        entity.emit("explosion")
        for body in entity.bodies(settings.splash + LARGEST_BODY):
            share = 1.0 if hit is not None and hit.character == body.character.id else self._share_for(entity, body)
            if share > 0.0:
                self._strike(entity, state, body, share, shooter)
        for other in entity.overlapping(settings.splash + 2.0 * OFF_SURFACE):
            share = 1.0 if hit is not None and hit.entity == other.id else self._share_for_entity(entity, other)
            if share > 0.0 and other.hurtable:
                other.hurt(share * settings.damage, by=shooter, weapon=entity.name)
        entity.remove()

    def _strike(self, entity: Entity, state: ProjectileState, body: Body, share: float, by: Character | None) -> None:
        settings = self.settings
        damage = share * settings.damage * (settings.self_damage if body.character is by else 1.0)
        if damage > 0.0:
            body.character.hurt(damage, by=by, weapon=entity.name)
        away = unit(sub(body.center, entity.position) if settings.splash > 0.0 else state.velocity)
        if settings.knockback > 0.0 and not is_zero(away):
            body.launch(add_scaled(body.character.velocity, away, share * settings.knockback))

    def _share_for(self, entity: Entity, body: Body) -> float:
        """By the distance to its capsule, if the blast can see its middle, its head or its feet."""
        radius, axis = body.settings.radius, unit(sub(body.center, body.position))
        along = clamp(dot(sub(entity.position, body.position), axis), radius, body.height - radius)
        distance = length(sub(add_scaled(body.position, axis, along), entity.position)) - radius
        if not distance < self.settings.splash or self.settings.splash == 0.0:
            return 0.0
        for height in [along, 0.5 * body.height, body.height - radius, radius]:
            if _sees(entity, add_scaled(body.position, axis, height), None):
                return 1.0 - max(distance, 0.0) / self.settings.splash
        return 0.0

    def _share_for_entity(self, entity: Entity, other: Entity) -> float:
        """By the distance to the box round it."""
        if self.settings.splash == 0.0 or not other.hurtable:
            return 0.0
        x, y, z = sub(entity.position, other.position)
        wide, high, deep = scale(other.size, 0.5)
        nearest = add(other.position, (clamp(x, -wide, wide), clamp(y, -high, high), clamp(z, -deep, deep)))
        share = 1.0 - length(sub(nearest, entity.position)) / self.settings.splash
        return share if share > 0.0 and _sees(entity, other.position, other) else 0.0


def _sees(entity: Entity, point: Vec, target: Entity | None) -> bool:
    way = sub(point, entity.position)
    hit = None if length(way) < 1e-9 else entity.raycast(entity.position, way, length(way))
    return hit is None or (target is not None and hit.entity == target.id)
