"""Gathers a file's objects for `level.objects`, and adds those that are entities to the level."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from footwork.entities import Door, Teleport
from footwork.errors import brief
from footwork.formats.marks.parsing import Marks, surface_of
from footwork.formats.marks.values import Axes, Link
from footwork.formats.report import Report, naming
from footwork.geometry.vector import Vec
from footwork.world.behavior import Behavior
from footwork.world.layout.objects import MAX_DEPTH, LevelObject
from footwork.world.layout.spec import FIRST_ENTITY, MAX_NAME
from footwork.world.level import Level, layout_of


@dataclass
class PlannedEntity:
    marks: Marks
    name: str
    arguments: dict[str, Any]  # for `add_entity`: its shape, and perhaps more
    index: int  # of its object


class UniqueNames:
    """Numbers a name's later uses as Blender does, and passes over the names that the file already has."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._reserved = set(reserved)
        self._counts: dict[str, int] = {}

    def take(self, name: str) -> str:
        if name not in self._counts:
            self._counts[name] = 0
            return name
        return self.numbered(name)

    def numbered(self, name: str) -> str:
        fresh = name
        while fresh == name or fresh in self._reserved:
            self._counts[name] = self._counts.get(name, 0) + 1
            fresh = f"{name}.{self._counts[name]:03}"
        self._reserved.add(fresh)
        return fresh


def movable_name(names: UniqueNames, name: str, report: Report) -> str:
    unique = names.take(name) if name else name
    if unique != name:
        report.ignore("the shared names of movable colliders", "each later one has a number, as in 'Door.001'", name)
    return unique


def plain_properties(properties: dict[str, object], axes: Axes) -> dict[str, Any]:
    """As JSON has them. A link to an object is its name, and a link to a place is that point in metres."""

    def plain(value: object, depth: int) -> Any:
        if isinstance(value, Link):
            return value.name or list(axes.in_metres("point", value.place))
        if isinstance(value, list):
            return [plain(each, depth + 1) for each in value] if depth < MAX_DEPTH else None
        if isinstance(value, dict):
            return {key: plain(each, depth + 1) for key, each in value.items()} if depth < MAX_DEPTH else None
        return value

    return {key: plain(value, 1) for key, value in properties.items()}


def add_entities(level: Level, planned: list[PlannedEntity], objects: list[LevelObject], report: Report) -> None:
    """And then the objects, with the ids of their entities."""
    names = {each.name for each in planned}
    feet = {each.name: (each.position[0], each.bounds[0][1], each.position[2]) for each in reversed(objects)}
    for entity in planned:
        marks = entity.marks
        behaviors = [_aimed(each, names, feet) for each in marks.behaviors]
        for wanted in [name for each in behaviors for name in _names_needed(each) if name not in names]:
            hint = "; for an item that unlocks a door, write key=NAME" * any(
                isinstance(each, Door) for each in behaviors
            )
            report.doubt(
                f"{brief(entity.name)} refers to the entity {brief(wanted)}, which the file lacks{hint}", wanted
            )
        for word in sorted(marks.flags & {"oneway", "movable"}):
            report.lose(f"fw_{word}", "it isn't for entities", entity.name)
        with naming("object", entity.name):
            options: dict[str, Any] = {"solid": "solid" in marks.flags, "motion": marks.motion, **entity.arguments}
            level.add_entity(*behaviors, name=entity.name[:MAX_NAME], surface=surface_of(marks.surface), **options)
        if objects[entity.index].entity is None:
            objects[entity.index] = replace(
                objects[entity.index], entity=FIRST_ENTITY + layout_of(level).slots["entity"] - 1
            )
    layout_of(level).objects = objects


def _aimed(behavior: Behavior[Any, Any], entities: set[str], feet: dict[str, Vec]) -> Behavior[Any, Any]:
    """A teleporter's target is often a bare point or an Empty, which is no entity."""
    target = behavior.settings.target if isinstance(behavior, Teleport) else ""
    if target and target not in entities and target in feet:
        settings: dict[str, Any] = asdict(behavior.settings) | {"target": "", "to": feet[target]}
        return type(behavior)(**settings)
    return behavior


def _names_needed(behavior: Behavior[Any, Any]) -> list[str]:
    if isinstance(behavior, Teleport) and behavior.settings.target:
        return [behavior.settings.target]
    watched = behavior.watches()
    return [name for name in watched if isinstance(name, str)] if isinstance(watched, (list, tuple)) else []
