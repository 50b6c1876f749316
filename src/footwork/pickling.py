"""Lets `pickle` and `copy` take footwork's compiled classes. footwork itself unpickles nothing."""

import copyreg
from dataclasses import asdict
from typing import Any

from footwork.character.actor import Actor
from footwork.character.character import Character, actor_of
from footwork.character.event import Event, Impact
from footwork.character.input import Input, from_steps, steps_of
from footwork.character.profile import Profile, moveset_of
from footwork.character.settings import BodySettings, HealthSettings
from footwork.codec.command import decode_command
from footwork.codec.entities import BehaviorClasses, classes_of, decode_changes, encode_changes
from footwork.codec.level import decode_level, encode_level
from footwork.combat.rewind import Frame
from footwork.entity.entity import Entity, node_of
from footwork.entity.table import EMPTY
from footwork.errors import FootworkError
from footwork.simulation.saved import Saved
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.level import Level, layout_of
from footwork.world.world import Hit

# Plain values: the arguments that make one, and the attributes that are then set.
ZERO = (0.0, 0.0, 0.0)
PLAIN: dict[type, tuple[tuple[Any, ...], str]] = {
    Event: (
        (0, 0, "", ZERO, ZERO, 0.0, ""),
        "tick character kind point normal speed name text other entity amount impacts",
    ),
    Impact: ((ZERO, ZERO, None, False), "point normal character entity moving"),
    Hit: ((ZERO, ZERO, 0.0, None), "point normal distance name entity character part local"),
}
FRAME = "position up height size teleports deaths alive platform last_platform fade"


def _values(thing: object, names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names.split()}


def _filled(thing: Any, values: dict[str, Any]) -> Any:
    for name, value in values.items():
        setattr(thing, name, value)
    return thing


def _plain(kind: type, values: dict[str, Any]) -> Any:
    return _filled(kind(*PLAIN[kind][0]), values)


def _input(steps: Any) -> Input:
    return from_steps(steps)


def _level(data: bytes, classes: Any, art: object) -> Level:
    level = decode_level(data, BehaviorClasses(classes))
    layout_of(level).art = art
    return level


def _profile(body: dict[str, Any], health: dict[str, Any], moves: list[Any]) -> Profile:
    return Profile(BodySettings(**body), HealthSettings(**health), [kind(**table) for kind, table in moves])


def _reduce_profile(profile: Profile) -> tuple[Any, ...]:
    moves = [(type(move), move.settings_table()) for move in moveset_of(profile).given]
    return _profile, (asdict(profile.body), asdict(profile.health), moves)


def _reduce_saved(saved: Saved) -> tuple[Any, ...]:
    versions = [version for key in EMPTY.differences(saved.table) if (version := saved.table.get(key))]
    actors = [
        (
            (each.actor.id, each.actor.name, each.profile),
            (each.command.numbers(), each.lost_mode, each.values, each.vitals),
            [(amount, by and by.id, cause) for amount, by, cause in each.wounds],
            [_values(frame, FRAME) for frame in saved.histories.get(each.actor.id, ())],
        )
        for each in saved.actors
    ]
    entities = encode_changes(EMPTY, saved.table), classes_of(each.spec for each in versions)
    trails = {each.spec.id: each.trail for each in versions if each.trail}
    box, simulation = saved.disturbed, saved.simulation
    rest = saved.tick, saved.next_ids, box and (box.low, box.high), saved.events
    made = simulation.level, saved.tick_rate, state_of(simulation).characters.collide
    return _saved, (made, actors, entities, trails, rest)


def _saved(made: Any, actors: Any, entities: Any, trails: Any, rest: Any) -> Saved:
    game = state_of(simulation := Simulation(made[0], made[1], collide=made[2]))
    tick, (game.characters.next_id, game.entities.next_id), box, events = rest
    game.world.go_to(tick)
    table = decode_changes(entities[0], game.entities, EMPTY, BehaviorClasses(entities[1]))
    for identity, trail in trails.items():
        _filled(table.get(identity), {"trail": trail})
    game.entities.restore(table)
    game.entities.events, histories = list(events), {}
    if box:
        game.world.disturb(*box)
    for (identity, name, profile), (command, lost_mode, values, vitals), _, frames in actors:
        game.characters.add(actor := Actor(identity, name, profile, game.characters))
        actor.command, actor.lost_mode, actor.vitals = decode_command(command), lost_mode, type(actor.vitals)(*vitals)
        actor.record().restore(values)
        histories[identity] = [_filled(Frame(actor, None), frame) for frame in frames]
    for actor, (*_, wounds, _) in zip(game.characters.actors, actors, strict=True):
        actor.wounds = tuple((amount, simulation.character(by), cause) for amount, by, cause in wounds)
    game.combat.restore(histories)
    return simulation.save()


def _simulation(saved: Saved, rule: Any, rewind: float) -> Simulation:
    original = saved.simulation
    simulation = Simulation(original.level, saved.tick_rate, collide=state_of(original).characters.collide)
    simulation.restore(saved)
    simulation.on_damage, state_of(simulation).combat.rewind = rule, rewind
    return simulation


def _reduce_handle(handle: Character | Entity) -> tuple[Any, ...]:
    """It is copied with its simulation, so that the two copies belong together."""
    characters = actor_of(handle).characters if isinstance(handle, Character) else node_of(handle).entities.characters
    method = "character" if isinstance(handle, Character) else "entity"
    if _handle(characters.simulation, method, handle.id) is not handle:
        raise FootworkError(f"{handle!r} has been removed from its simulation, so it can't be copied")
    return _handle, (characters.simulation, method, handle.id)


def _handle(simulation: Simulation, method: str, identity: int) -> Any:
    return getattr(simulation, method)(identity)


REDUCERS: dict[type, Any] = dict.fromkeys(PLAIN, lambda it: (_plain, (type(it), _values(it, PLAIN[type(it)][1]))))
REDUCERS |= {
    Input: lambda it: (_input, (steps_of(it),)),
    Level: lambda it: (_level, (encode_level(it), classes_of(layout_of(it).entities), layout_of(it).art)),
    Profile: _reduce_profile,
    Saved: _reduce_saved,
    Simulation: lambda it: (_simulation, (it.save(), it.on_damage, state_of(it).combat.rewind)),
    Character: _reduce_handle,
    Entity: _reduce_handle,
}
for _kind, _reducer in REDUCERS.items():
    copyreg.pickle(_kind, _reducer)
