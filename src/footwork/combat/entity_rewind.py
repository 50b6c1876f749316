"""Casts a shot at the level, with each entity that can be shot put back where the shooter saw it."""

from footwork.character.queries.casting import cast_solids, first_hit
from footwork.entity.entities import TRAIL_TIME, Entities
from footwork.entity.node import Node
from footwork.geometry.rotation import Rotation, blend, inverse, rotate
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import as_triangles
from footwork.geometry.vector import Vec, add, lerp, sub
from footwork.world.mover import in_order
from footwork.world.world import Hit


def cast_rewound(entities: Entities, origin: Vec, span: Vec, shooter: int, tick: float, own_tick: float) -> Hit | None:
    """The shooter drew its own entities, and those on a schedule, at `own_tick`, and the rest at `tick`."""
    world = entities.world
    if entities.shootable == 0:
        return world.cast(origin, span, True)
    nodes = _candidates(entities, origin, span)
    hit = cast_solids(world, origin, span, 0.0, set(nodes))
    for identity in sorted(nodes):
        node = nodes[identity]
        own = node.spec.motion is not None or node.schedule.owner == shooter
        position, rotation = _pose(node, own_tick if own else tick)
        start, way = rotate(inverse(rotation), sub(origin, position)), rotate(inverse(rotation), span)
        found: list[Box] = []
        node.spec.part.tree().gather_along(start, way, found)
        local = first_hit(world, as_triangles(found), start, way, 0.0)
        if local is not None and (hit is None or local.distance <= hit.distance):
            hit = Hit(
                add(position, rotate(rotation, local.point)), rotate(rotation, local.normal), local.distance, node.mover
            )
    return hit


def _candidates(entities: Entities, origin: Vec, span: Vec) -> dict[int, Node]:
    world = entities.world
    oldest = world.tick - TRAIL_TIME * world.tick_rate - 2.0
    entities.trailing = {
        key: node
        for key, node in entities.trailing.items()
        if node.version.trail and node.version.trail[-1][0] > oldest
    }
    found: list[Box] = []
    world.solids.gather_along(origin, span, 0.0, found)
    world.triggers.gather_along(origin, span, 0.0, found)
    nodes = [
        entities.nodes[each.index]
        for each in [*in_order(found), *world.platforms.values(), *world.moving]
        if each.index in entities.nodes
    ]
    return {
        node.id: node
        for node in [*nodes, *entities.trailing.values()]
        if node.shootable and (node.state.visible or node.mover.solid)
    }


def _pose(node: Node, tick: float) -> tuple[Vec, Rotation]:
    if node.spec.motion is not None:
        return node.entities.world.on_schedule(node.mover, tick)
    version = node.version
    if not version.values:  # it was made in this tick
        return node.mover.position, node.mover.rotation
    position, rotation = version.position, version.rotation
    for index in range(len(version.trail) - 1, 0, -1):
        since, then, turned = version.trail[index]
        if tick >= since:
            return then, turned
        _, position, rotation = version.trail[index - 1]
        if tick > since - 1:
            return lerp(position, then, tick - (since - 1)), blend(rotation, turned, tick - (since - 1))
    return position, rotation
