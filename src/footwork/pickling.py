"""Lets `pickle` and `copy` take footwork's compiled classes. footwork itself unpickles nothing."""

import copyreg
import json
from dataclasses import asdict
from typing import Any

from footwork.character.character import Character, actor_of
from footwork.character.event import Event, Impact
from footwork.character.input import Input, from_steps, steps_of
from footwork.character.profile import Profile, moveset_of
from footwork.character.settings import BodySettings, HealthSettings
from footwork.codec.entities import BehaviorClasses, classes_of
from footwork.codec.level import decode_level, encode_level
from footwork.codec.motion import decode_surface, encode_surface
from footwork.codec.saved import decode_saved, encode_saved, profiles_in
from footwork.entity.entity import Entity, node_of
from footwork.entity.table import EMPTY
from footwork.errors import FootworkError
from footwork.simulation.saved import Saved
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.layout.spec import EntitySpec
from footwork.world.level import Level, layout_of
from footwork.world.surface import Surface
from footwork.world.world import Hit

# Plain values: the arguments that make one, and the attributes that are then set.
ZERO = (0.0, 0.0, 0.0)
PLAIN: dict[type, tuple[tuple[Any, ...], str]] = {
    Event: (
        (0, 0, "", ZERO, ZERO, 0.0, ""),
        "tick character kind point normal speed name text other entity amount impacts",
    ),
    Impact: ((ZERO, ZERO, None, False), "point normal character entity moving"),
    Hit: ((ZERO, ZERO, 0.0, None), "point normal distance name entity character piece part local"),
}


def _values(thing: object, names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names.split()}


def _plain(kind: type, values: dict[str, Any]) -> Any:
    thing = kind(*PLAIN[kind][0])
    for name, value in values.items():
        setattr(thing, name, value)
    return thing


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


def _reduce_level(level: Level) -> tuple[Any, ...]:
    layout = layout_of(level)
    specs = [each for each in [*layout.base.values(), *layout.entities] if isinstance(each, EntitySpec)]
    return _level, (encode_level(level), classes_of(specs), layout.art)


def _reduce_saved(saved: Saved) -> tuple[Any, ...]:
    specs = [version.spec for key in EMPTY.differences(saved.table) if (version := saved.table.get(key))]
    return _saved, (json.dumps(encode_saved(saved)), saved.source, profiles_in(saved), classes_of(specs))


def _saved(text: str, level: Level, profiles: list[Profile], classes: Any) -> Saved:
    return decode_saved(json.loads(text), level, profiles, BehaviorClasses(classes))


def _reduce_simulation(simulation: Simulation) -> tuple[Any, ...]:
    game = state_of(simulation)
    return _simulation, (simulation.save(), game.characters.collide, simulation.on_damage, game.combat.rewind)


def _simulation(saved: Saved, collide: bool, rule: Any, rewind: float) -> Simulation:
    simulation = Simulation(saved.source, saved.tick_rate, collide=collide)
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
    Level: _reduce_level,
    Surface: lambda it: (decode_surface, (encode_surface(it),)),
    Profile: _reduce_profile,
    Saved: _reduce_saved,
    Simulation: _reduce_simulation,
    Character: _reduce_handle,
    Entity: _reduce_handle,
}
for _kind, _reducer in REDUCERS.items():
    copyreg.pickle(_kind, _reducer)
