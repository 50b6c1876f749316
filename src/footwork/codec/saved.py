"""A simulation's whole state as plain data, for saved games and for copies.

State goes by name, so a field that has been added since takes its default, and one that has gone is passed over.
"""

from collections.abc import Sequence
from typing import Any

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body_state import NO_MODE, VITALS_SCHEMA
from footwork.character.profile import Profile, moveset_of
from footwork.codec.command import decode_command
from footwork.codec.entities import BehaviorClasses, checked_version, decode_specs, encode_specs, entity_id
from footwork.codec.events import event_fields, read_event
from footwork.codec.json_fields import FAR, MAX_COUNT, get, get_whole, point
from footwork.codec.state import checked_record
from footwork.combat.rewind import Frame
from footwork.entity.entities import Entities
from footwork.entity.state import schemas_of
from footwork.entity.table import EMPTY, Table, Version
from footwork.errors import Malformed
from footwork.simulation.saved import Saved, SavedActor
from footwork.simulation.simulation import Simulation, state_of
from footwork.state.record import Record, Values
from footwork.state.schema import Schema
from footwork.world.layout.spec import FIRST_ADDED, FIRST_ENTITY, FIRST_MADE
from footwork.world.level import Level

MAX_TICK = 1 << 40
FRAME = ("position", "up", "height", "size", "teleports", "deaths", "alive", "platform", "last_platform", "fade")


def profiles_in(saved: Saved) -> list[Profile]:
    """The data refers to them by their place in this list."""
    return list(dict.fromkeys(each.profile for each in saved.actors))


def encode_saved(saved: Saved) -> dict[str, Any]:
    numbers = {profile: number for number, profile in enumerate(profiles_in(saved))}
    changed, box = EMPTY.differences(saved.table), saved.disturbed
    return {
        "tick": saved.tick,
        "tick_rate": saved.tick_rate,
        "next_character": saved.next_ids[0],
        "next_entity": saved.next_ids[1],
        "disturbed": box and [box.low, box.high],
        "events": [event_fields(event) | {"tick": event.tick} for event in saved.events],
        "characters": [_character_fields(each, saved) | {"profile": numbers[each.profile]} for each in saved.actors],
        "specs": encode_specs(EMPTY, saved.table, changed),
        "entities": {str(key): _entity_fields(version) for key in changed if (version := saved.table.get(key))},
    }


def decode_saved(fields: Any, level: Level, profiles: Sequence[Profile], classes: BehaviorClasses) -> Saved:
    """It is built in a simulation of its own, so a refusal leaves every other as it was."""
    simulation = Simulation(level, get(fields, "tick_rate", int))
    game, characters = state_of(simulation), get(fields, "characters", list)
    game.characters.next_id = get_whole(fields, "next_character", 0, MAX_COUNT)
    game.entities.next_id = get_whole(fields, "next_entity", FIRST_ADDED, FIRST_MADE)
    game.world.go_to(get_whole(fields, "tick", 0, MAX_TICK))
    game.entities.restore(_table(fields, game.entities, classes))
    game.entities.events = [read_event(each, get(each, "tick", int)) for each in get(fields, "events", list)]
    if fields.get("disturbed"):
        game.world.disturb(*[point(corner, 1e300) for corner in fields["disturbed"]])
    histories = {}
    for each in characters:
        identity = get_whole(each, "id", 0, game.characters.next_id - 1)
        actor = Actor(identity, get(each, "name", str), profiles[get(each, "profile", int)], game.characters)
        game.characters.add(_filled(actor, each))
        histories[identity] = [_frame(actor, frame) for frame in get(each, "history", list)]
    for actor, each in zip(game.characters.actors, characters, strict=True):
        for amount, by, cause in get(each, "wounds", list):
            actor.character.hurt(amount, by=simulation.character(by), weapon=cause)
    game.combat.restore(histories)
    return simulation.save()


def _character_fields(each: SavedActor, saved: Saved) -> dict[str, Any]:
    moveset = moveset_of(each.profile)
    return {
        "id": each.actor.id,
        "name": each.name,
        "command": each.command.numbers(),
        "modes": moveset.names,
        "lost_mode": each.lost_mode,
        "state": _labelled([*moveset.schemas, VITALS_SCHEMA], (*each.values, each.vitals)),
        "wounds": [[amount, by and by.id, cause] for amount, by, cause in each.wounds],
        "history": [{key: getattr(frame, key) for key in FRAME} for frame in saved.histories.get(each.actor.id, ())],
    }


def _filled(actor: Actor, fields: Any) -> Actor:
    state, names, modes = get(fields, "state", dict), actor.moveset.names, get(fields, "modes", list)
    record = _record(actor.moveset.schemas, state)
    body = record.states[1]
    body.mode, body.announced_mode = [
        NO_MODE if mode == NO_MODE else names.index(modes[mode]) for mode in (body.mode, body.announced_mode)
    ]
    actor.record().restore(checked_record(actor.profile, record, actor.world).save())
    (actor.vitals,) = _record([VITALS_SCHEMA], state).states
    arguments.number(actor.vitals.health, "health", 0.0, FAR)
    actor.command, actor.lost_mode = decode_command(get(fields, "command", list)), get(fields, "lost_mode", str)
    return actor


def _frame(actor: Actor, fields: Any) -> Frame:
    frame = Frame(actor, None)
    for key in FRAME:
        kind = type(getattr(frame, key))
        setattr(frame, key, point(fields[key]) if kind is tuple else get(fields, key, kind))
    return frame


def _entity_fields(version: Version) -> dict[str, Any]:
    if not version.values:
        return {"removed_by": version.owner}
    return {"state": _labelled(version.schemas, version.values), "trail": version.trail}


def _table(fields: Any, entities: Entities, classes: BehaviorClasses) -> Table:
    specs = entities.world.layout.specs | decode_specs(fields, entities.world.layout, classes)
    versions: dict[int, Version | None] = {}
    for key, each in get(fields, "entities", dict).items():
        spec = specs.get(entity_id(key, 0))
        if spec is None:
            raise Malformed("an entity is unknown")
        if "removed_by" in each and FIRST_ENTITY <= spec.id < FIRST_ADDED:
            versions[spec.id] = Version(spec, [], (), get(each, "removed_by", int))
            continue
        start = entities.starts.get(spec.id)
        version = checked_version(entities, spec, _record(schemas_of(spec), get(each, "state", dict), start))
        version.trail = tuple(_waypoint(*waypoint) for waypoint in each["trail"])
        versions[spec.id] = version
    return EMPTY.changed(versions)


def _waypoint(tick: object, position: object, rotation: object) -> Any:
    turn = tuple(arguments.numbers(rotation, "a rotation", 4, 2.0))
    return arguments.whole(tick, "a tick", -1, MAX_TICK), point(position), turn


def _labelled(schemas: list[Schema], values: Values) -> dict[str, Any]:
    rows = zip(schemas, values, strict=True)
    return {field.label: value for schema, row in rows for field, value in zip(schema.fields, row, strict=True)}


def _record(schemas: list[Schema], values: dict[str, Any], start: Version | None = None) -> Record:
    record = Record(schemas, tuple(schema.new() for schema in schemas)) if start is None else start.record()
    for index, schema in enumerate(schemas):
        record.change(index, {each.name: _tuples(values[each.label]) for each in schema.fields if each.label in values})
    return record


def _tuples(value: object) -> object:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
