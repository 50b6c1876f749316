"""The step of a tick in which characters meet entities: `leave`, `enter`, `stay` and `use`."""

from typing import Final, Protocol

from footwork.character.actor import Actor
from footwork.character.body_state import MAX_TOUCHING
from footwork.character.event import Event
from footwork.character.input import USE
from footwork.entity.entities import TOUCH, Entities
from footwork.entity.touching import has_passed, is_within, nearest
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, dot, flatten, highest, length, lowest, offset, scale, sub, unit
from footwork.world.layout.spec import FIRST_ENTITY
from footwork.world.mover import Mover, Nearby, in_order
from footwork.world.world import World

USE_REACH: Final = 1.2  # metres from the capsule
USE_COSINE: Final = 0.5  # of the most that it can be off to the side


def meet(entities: Entities, events: list[Event]) -> None:
    if entities.count == 0 and not entities.props:
        return
    for actor in entities.characters.actors:
        state = actor.state
        found = _touched(entities, actor) if actor.is_tangible() else None
        if found is not None or state.touching or actor.pressed & USE:
            actor.events, entities.cause = events, actor.id
            _meet_one(entities, actor, found or [])


def part_from(entities: Entities, actor: Actor) -> None:
    """It is leaving the simulation."""
    if actor.state.touching:
        actor.lend()
        _leave(entities, actor, [])


def _meet_one(entities: Entities, actor: Actor, found: list[int]) -> None:
    state, moving = actor.state, actor.moving
    position, teleports = moving.position, moving.teleports
    _leave(entities, actor, found)
    _enter(entities, actor, found)
    if moving.position != position and moving.teleports == teleports:  # a behaviour has pushed it
        actor.start = position
        _enter(entities, actor, [key for key in _touched(entities, actor) or [] if key not in state.touching])
    if actor.pressed & USE and actor.is_tangible():
        foot, axis = actor.motor.probe.capsule(moving.position)
        used = faced(entities.world, actor.body, actor.body.facing, foot, axis, actor.motor.probe.radius)
        if used != STATIC:
            entities.nodes[used].call("use", actor.body)


def _leave(entities: Entities, actor: Actor, found: list[int]) -> None:
    state = actor.state
    if all(identity in found for identity in state.touching):
        return
    before = dict(zip(state.touching, state.touching_since, strict=False))
    state.touching = tuple([identity for identity in before if identity in found])
    state.touching_since = tuple([before[identity] for identity in state.touching])
    for identity in before:
        if identity not in found and identity in entities.nodes:
            entities.nodes[identity].call("leave", actor.body)


def _enter(entities: Entities, actor: Actor, found: list[int]) -> None:
    state = actor.state
    for identity in found:
        node = entities.nodes.get(identity)
        if node is None:
            continue
        new = identity not in state.touching
        if new and len(state.touching) == MAX_TOUCHING:
            _leave(entities, actor, [each for each in state.touching if each in entities.nodes])
            if len(state.touching) == MAX_TOUCHING:
                continue
        if new:
            state.touching, state.touching_since = (*state.touching, identity), (*state.touching_since, actor.tick)
            node.call("enter", actor.body)
        node.call("stay", actor.body)


def _touched(entities: Entities, actor: Actor) -> list[int] | None:
    """In order of id. It runs for every character and tick, so it makes no list for nothing."""
    probe, position, found = actor.motor.probe, actor.moving.position, None
    low, high = probe.bounds(actor.start, position)
    low, high = offset(low, -TOUCH), offset(high, TOUCH)
    if actor.triggers is None:
        actor.triggers = Nearby(entities.world.triggers)
    for mover in actor.triggers.around(low, high):
        if overlaps(mover, low, high) and entities.nodes[mover.index].feels and _meets_trigger(actor, mover):
            found = [mover.index] if found is None else [*found, mover.index]
    for mover in probe.solids_around(low, high):
        if mover.index >= FIRST_ENTITY and overlaps(mover, low, high) and _meets_solid(actor, mover):
            found = sorted([*(found or []), mover.index])
    return found


def _meets_trigger(actor: Actor, mover: Mover) -> bool:
    probe = actor.motor.probe
    if is_within(mover, probe, actor.moving.position, 1e-6 if mover.spec.prop is None else TOUCH):
        return True
    return mover.index not in actor.state.touching and has_passed(mover, probe, actor.start)


def _meets_solid(actor: Actor, mover: Mover) -> bool:
    if actor.moving.ground == mover.index or any(touch.mover == mover.index for touch in actor.motor.touches):
        return True
    return is_within(mover, actor.motor.probe, actor.moving.position, TOUCH)


class Facing(Protocol):
    """A body, or its pose."""

    @property
    def up(self) -> Vec: ...
    @property
    def eye(self) -> Vec: ...
    @property
    def look(self) -> Vec: ...


def faced(world: World, user: Facing, forward: Vec, foot: Vec, axis: Vec, radius: float) -> int:
    """The id of what `USE` works on, or `STATIC`: of those in reach, in front and in sight, the nearest to the look."""
    best, least, reach, head = STATIC, 1e300, radius + USE_REACH, add(foot, axis)
    found: list[Box] = []
    for tree in [world.solids, world.triggers]:
        tree.gather(offset(lowest(foot, head), -reach), offset(highest(foot, head), reach), found)
    for mover in in_order(found):
        if "use" not in mover.spec.hooks:
            continue
        on_axis, point = nearest(mover, foot, axis, reach)
        way = sub(point, on_axis)
        level = flatten(way, user.up)
        ahead = length(level) < radius - TOUCH or dot(unit(level), forward) >= USE_COSINE
        if length(way) <= reach and ahead:
            wall = world.cast(on_axis, scale(way, 0.999), False)
            on_sight, seen = nearest(mover, user.eye, scale(user.look, reach), 2.0 * reach)
            miss = length(sub(on_sight, seen)) + 0.1 * length(way)
            if (wall is None or wall.part == mover.index) and miss < least:
                best, least = mover.index, miss
    return best
