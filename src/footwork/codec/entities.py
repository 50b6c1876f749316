"""Entities as data: how each starts, and how it is now. Code never travels: each end has its own behaviours."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from footwork import arguments
from footwork.codec.allowance import ENTITY, TRIANGLE, Allowance, unlimited
from footwork.codec.json_fields import get
from footwork.codec.motion import decode_motion, decode_surface, encode_motion, encode_surface
from footwork.entity.entities import Entities
from footwork.entity.state import PLACEMENT, schemas_of, version_of
from footwork.entity.table import NOBODY, Table, Version
from footwork.errors import FootworkError, Malformed, NetworkError, brief
from footwork.geometry.triangle import Triangle
from footwork.geometry.vector import length
from footwork.motor.state import FARTHEST, is_sound
from footwork.profile import BUILT_IN_BEHAVIORS, UNMARKED_BEHAVIORS
from footwork.state.record import Record, from_words
from footwork.world.behavior import Behavior
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Part
from footwork.world.layout.shapes import MAX_ENTITY_TRIANGLES, ball_part, box_part, make_entity, mesh_part, polygon_part
from footwork.world.layout.spec import FIRST_ADDED, FIRST_ENTITY, MAX_BEHAVIORS, MAX_ID, NO_PART, EntitySpec, schema_of

REMOVED_WORDS = 5  # the fewest that a snapshot's record has


class BehaviorClasses:
    """The behaviours that this end has. With `missing`, any others are listed there and left out, and not refused.

    Where state is `stored` by name, a behaviour's may have other fields than it had.
    """

    def __init__(
        self, own: Sequence[type[Behavior[Any, Any]]] = (), missing: list[str] | None = None, stored: bool = False
    ) -> None:
        arguments.subclasses(own, Behavior, "behaviors", "Spring")
        self._known = {(kind.name, kind.__name__): kind for kind in [*BUILT_IN_BEHAVIORS, *UNMARKED_BEHAVIORS, *own]}
        self.missing, self._stored = missing, stored

    def decode(self, fields: Any) -> list[Behavior[Any, Any]]:
        name, class_name = get(fields, "name", str), get(fields, "class", str)
        kind = self._known.get((name, class_name))
        if kind is not None and (self._stored or schema_of(kind).form() == get(fields, "form", str)):
            try:
                return [kind(**get(fields, "settings", dict))]
            except (FootworkError, TypeError) as error:
                where = "in the file" if self._stored else "on the server"
                why = f"the behaviour {brief(name)} has other settings {where} than here: {error}"
        elif self._stored:
            why = f"it uses the behaviour {brief(name)} (class {brief(class_name)}); give that in behaviors="
        elif kind is not None:
            why = f"the behaviour {brief(name)} has another state on the server than here"
        else:
            why = f"the server uses the behaviour {brief(name)} (class {brief(class_name)}), which this game lacks; "
            why += "give it to connect() in behaviors=, or its module to join --moves"
        if self.missing is None:
            raise NetworkError(why)
        self.missing += [name] * (name not in self.missing)
        return []


def classes_of(specs: Iterable[EntitySpec]) -> list[type[Behavior[Any, Any]]]:
    return list(dict.fromkeys(type(behavior) for spec in specs for behavior in spec.behaviors))


def encode_spec(spec: EntitySpec) -> dict[str, Any]:
    behaviors = [
        {"name": each.name, "class": type(each).__name__, "form": schema.form(), "settings": asdict(each.settings)}
        for each, schema in zip(spec.behaviors, spec.schemas, strict=True)
    ]
    optional = {"name": spec.name, "solid": spec.solid, "color": spec.color, "behaviors": behaviors}
    fields = {"at": spec.position, "shape": spec.shape, "size": _size(spec.shape, spec.part)}
    fields |= {key: value for key, value in optional.items() if value}
    return fields | encode_motion(spec.motion) | encode_surface(spec.surface)


def decode_spec(fields: Any, layout: Layout, classes: BehaviorClasses) -> EntitySpec:
    """Raises `NetworkError` for a behaviour that is missing, and `Malformed` for all else."""
    try:
        shape, listed = (
            get(fields, "shape", str),
            arguments.rows(fields.get("behaviors", ()), "behaviors", MAX_BEHAVIORS),
        )
        behaviors = tuple(behavior for each in listed for behavior in classes.decode(each))
        # Any shape will do for the checks. The true one is kept round its middle, so that it has the same bits.
        options = fields.get("solid", False), fields.get("name", ""), fields.get("color"), decode_motion(fields)
        spec = make_entity(layout, behaviors, {"box": ((0, 0, 0), (0, 0, 0))}, *options, decode_surface(fields))
        part = _part(shape, fields.get("size"), layout.planar) if shape else NO_PART
        spec.place(shape, part, arguments.point(fields.get("at"), "at", layout.planar))
        if not shape and (spec.solid or spec.motion):
            raise Malformed("an entity lacks a shape")
    except NetworkError:
        raise
    except (FootworkError, ValueError) as error:
        raise Malformed(f"an entity can't be used: {error}") from None
    return spec


def _size(shape: str, part: Part) -> object:
    if shape == "mesh":
        return [(each.a, each.b, each.c) for each in part.triangles]
    return part.outlines[0] if shape == "polygon" else part.radius if shape == "ball" else part.high


def _part(shape: str, size: Any, planar: bool) -> Part:
    if shape == "ball":
        return ball_part(arguments.number(size, "a radius", 1e-3, 1e5), planar)
    if shape == "box":
        x, y, z = map(abs, arguments.point(size, "a size", planar))
        return box_part((x, y, z), planar)
    rows = arguments.rows(size, "a shape", MAX_ENTITY_TRIANGLES)
    if shape == "polygon" and planar and len(rows) >= 3:
        return polygon_part([arguments.point(row, "a point", True) for row in rows])
    if shape != "mesh" or not rows:
        raise Malformed("an entity has an unknown shape")
    corners = [[arguments.vector(at, "a corner") for at in arguments.rows(row, "a face", 3)] for row in rows]
    return mesh_part([Triangle(a, b, c) for a, b, c in corners])


def encode_version(version: Version | None) -> list[int]:
    if version is None or not version.values:
        return [NOBODY if version is None else version.owner] + [0] * (REMOVED_WORDS - 1)
    return version.record().words()


def decode_version(entities: Entities, identity: int, spec: EntitySpec | None, words: list[int]) -> Version | None:
    """What a table holds for it. `spec` is needed for one that isn't the level's, unless it has gone."""
    start = entities.starts.get(identity)
    if len(words) == REMOVED_WORDS and (identity >= FIRST_ENTITY or start is None):
        return None if start is None else Version(start.spec, [], (), words[0])
    spec = spec if start is None else start.spec
    if spec is None:
        raise Malformed("an entity is unknown")
    return checked_version(entities, spec, from_words(schemas_of(spec), words))


def checked_version(entities: Entities, spec: EntitySpec, record: Record) -> Version:
    first, state, world = record.states[0], record.states[-2], entities.world
    places = [*state.bound_for, (*first.position, *first.rotation)] if record.schemas[0] is PLACEMENT else []
    if not (  # written so that a NaN fails
        all(
            length(at[:3]) < FARTHEST and abs(length(at[3:6]) * length(at[3:6]) + at[6] * at[6] - 1.0) < 1e-6
            for at in places
        )
        and (places or not state.bound_for)
        and 0.0 <= state.fall_speed < FARTHEST
        and all(max(index, ~index) < len(world.layout.gravity.fields) for index in state.fields)
        and (not first.solid or (spec.shape and spec.prop is None))
        and (spec.prop is None or _is_sound_ball(record.states[1], record.states[2], spec.prop.radius, entities))
    ):
        raise Malformed("an entity's state is out of range")
    return version_of(spec, record, record.save())


def _is_sound_ball(moving: Any, state: Any, radius: float, entities: Entities) -> bool:
    fits = moving.height == 2.0 * radius and abs(state.fall_speed) < FARTHEST and length(state.home) < FARTHEST
    return bool(fits and is_sound(moving, entities.world))


def encode_specs(before: Table, after: Table, identities: Iterable[int]) -> dict[str, Any]:
    """Of those that have been added in play between two tables."""
    added = [after.get(each) for each in identities if each >= FIRST_ADDED and before.get(each) is None]
    return {str(version.spec.id): encode_spec(version.spec) for version in added if version is not None}


def decode_specs(
    fields: Any, layout: Layout, classes: BehaviorClasses, allowance: Allowance | None = None
) -> dict[int, EntitySpec]:
    specs, allowance = {}, allowance or unlimited()
    for key, each in get(fields, "specs", dict).items():
        spec = decode_spec(each, layout, classes)
        allowance.spend(ENTITY + TRIANGLE * len(spec.part.triangles))
        spec.id = entity_id(key, FIRST_ADDED)
        specs[spec.id] = spec
    return specs


def encode_changes(before: Table, after: Table) -> dict[str, Any]:
    changed = before.differences(after)
    states = {str(each): encode_version(after.get(each)) for each in changed}
    return {"specs": encode_specs(before, after, changed), "states": states}


def decode_changes(fields: Any, entities: Entities, before: Table, classes: BehaviorClasses) -> Table:
    specs, changes = decode_specs(fields, entities.world.layout, classes), {}
    for key, words in get(fields, "states", dict).items():
        identity = entity_id(key, 0)
        if not (isinstance(words, list) and all(type(word) is int for word in words)):
            raise Malformed("an entity's state isn't whole numbers")
        old = before.get(identity)
        new = changes[identity] = decode_version(entities, identity, specs.get(identity, old and old.spec), words)
        if new is not None and old is not None and new.teleports == old.teleports:
            new.trail = old.trail
    return before.changed(changes)


def entity_id(key: str, least: int) -> int:
    if not (key.isascii() and key.isdigit() and len(key) < 20 and least <= int(key) < MAX_ID):
        raise Malformed("an entity's id is out of range")
    return int(key)
