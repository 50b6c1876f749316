"""Rays and sphere casts that can meet characters, and pass by what they are told to."""

from collections.abc import Iterable
from typing import Any

from footwork import arguments
from footwork.character.queries.hitbox import Hitbox
from footwork.geometry.sweep import Sweep
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import Triangle, as_triangles, ray_time
from footwork.geometry.vector import Vec, add, add_scaled, dot, length, scale, unit, zero
from footwork.world.mover import Mover
from footwork.world.world import Hit, World


def cast(world: World, origin: Vec, span: Vec, radius: object, characters: Iterable[Any], ignore: Any) -> Hit | None:
    """Each of `characters` has a pose's id and capsule. One that the cast starts in is passed by."""
    size = arguments.number(radius, "radius", 0.0, 1000.0)
    parts: set[Any] = set()
    people: set[Any] = set()
    for each in listed(ignore):
        identity = getattr(each, "id", getattr(each, "part", None))
        arguments.require(isinstance(identity, int), each, "each of ignore", "a character, an entity or a collider")
        (parts if hasattr(each, "solid") else people).add(identity)
    hit, direction = cast_solids(world, origin, span, size, parts), unit(span)
    for each in characters:
        hitbox = Hitbox(each.id, each.position, each.up, each.radius, each.height)
        hitbox.radius += size
        distance = hitbox.distance_along(origin, direction)
        if 0.0 < distance < (length(span) if hit is None else hit.distance) and each.id not in people:
            center = add_scaled(origin, direction, distance)
            normal = unit(hitbox.outward(center))
            hit = Hit(add_scaled(center, normal, -size), normal, distance, None)
            hit.character, hit.name = each.id, each.name
    return hit


def listed(ignore: Any) -> list[Any]:
    return list(ignore) if isinstance(ignore, (set, frozenset)) else arguments.rows(ignore, "ignore", 100_000)


def cast_solids(world: World, origin: Vec, span: Vec, radius: float, ignored: set[int]) -> Hit | None:
    if radius == 0.0 and not ignored:
        return world.cast(origin, span, True)
    found: list[Box] = []
    world.static.gather_along(origin, span, found, radius + 1e-6)
    for mover in world.solids_along(origin, span, radius):
        if mover.solid and mover.index not in ignored:
            mover.gather_along(origin, span, found, radius + 1e-6)
    return first_hit(world, as_triangles(found), origin, span, radius)


def cast_at(world: World, mover: Mover, origin: Vec, span: Vec, radius: float) -> Hit | None:
    """At one alone, solid or not."""
    found: list[Box] = []
    mover.gather_along(origin, span, found, radius + 1e-6)
    return first_hit(world, as_triangles(found), origin, span, radius)


def nearer(first: Hit | None, second: Hit | None) -> Hit | None:
    return first if second is None or (first is not None and first.distance <= second.distance) else second


def first_hit(world: World, triangles: list[Triangle], origin: Vec, span: Vec, radius: float) -> Hit | None:
    sweep = Sweep()
    sweep.aim(origin, zero(), radius, span)
    for triangle in triangles:
        if radius > 0.0:
            sweep.against_face(triangle)
        elif (time := ray_time(triangle, origin, span)) < sweep.time:
            normal = scale(triangle.normal, -1.0 if dot(triangle.normal, span) > 0.0 else 1.0)
            sweep.record(time, add(normal, zero()), add_scaled(origin, span, time), triangle)
    sweep.finish()
    struck = sweep.triangle
    if struck is None:
        return None
    return world.hit(sweep.point, sweep.normal, sweep.time * length(span), struck.mover, struck.piece)
