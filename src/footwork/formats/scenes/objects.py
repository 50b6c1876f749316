"""A 3D file's objects, for `level.objects`; and the entities that some of them are."""

from dataclasses import replace
from typing import Any

import numpy as np

from footwork.formats.arrays import Floats
from footwork.formats.marks.parsing import Marks, without_marks
from footwork.formats.marks.values import Axes
from footwork.formats.objects import PlannedEntity, add_entities, plain_properties
from footwork.formats.report import Report
from footwork.formats.roles.table import base_name
from footwork.formats.scenes.scene import SceneObject, Submesh, joined
from footwork.geometry.vector import Vec
from footwork.world.layout.objects import LevelObject
from footwork.world.level import Level


class Objects:
    def __init__(self, axes: Axes) -> None:
        self._axes = axes
        self._listed: list[LevelObject] = []
        self._indices: dict[SceneObject | None, int] = {}
        self._entities: list[tuple[Marks, Submesh, list[Submesh], int]] = []

    def add(self, item: SceneObject, marks: Marks, whole: list[Submesh], copies: list[Submesh]) -> list[int]:
        """One for each of the `copies` of a volume or an entity, or else one for the whole. Returns their indices."""
        if item.anonymous and not copies and not item.properties:
            if whole and (index := self._indices.pop(item.parent, None)) is not None:
                self._listed[index] = _around(self._listed[index], _points(whole))
            return []
        if item.matrix is None and not whole:
            return []
        layer = "" if item.parent is None else without_marks(item.parent.name)
        properties, first = plain_properties(item.properties, self._axes), len(self._listed)
        origin = item.placements()[:1, :3, 3] * self._axes.metres
        for points in [each.vertices for each in copies] or [_points(whole) if whole else origin]:
            zero = (0.0, 0.0, 0.0)
            listed = LevelObject(
                marks.name, base_name(marks.name), layer, zero, (zero, zero), (), dict(properties), None
            )
            self._listed.append(_around(listed, points))
        if not whole and not copies:
            self._indices[item] = first
        return list(range(first, len(self._listed)))

    def plan_entity(self, marks: Marks, fallback: Submesh, parts: list[Submesh] | None, index: int) -> None:
        """Its children may yet add to `parts`."""
        self._entities.append((marks, fallback, [] if parts is None else parts, index))

    def add_to(self, level: Level, report: Report) -> None:
        planned = []
        for marks, fallback, parts, index in self._entities:
            shape = joined(parts or [fallback])
            self._listed[index] = _around(self._listed[index], shape.vertices)
            arguments = _entity_shape(shape, marks.numbers.get("radius")) | {"color": shape.color}
            planned.append(PlannedEntity(marks, marks.name, arguments, index))
        add_entities(level, planned, self._listed, report)


def _points(parts: list[Submesh]) -> Floats:
    return np.concatenate([each.vertices for each in parts])


def _around(listed: LevelObject, points: Floats) -> LevelObject:
    low, high = points.min(axis=0), points.max(axis=0)
    return replace(listed, position=_vec((low + high) / 2.0), bounds=(_vec(low), _vec(high)))


def _vec(point: Floats) -> Vec:
    x, y, z = (point + 0.0).tolist()
    return x, y, z


def _entity_shape(shape: Submesh, radius: float | None) -> dict[str, Any]:
    """A box where the mesh is one, since boxes share their triangles."""
    low, high = shape.vertices.min(axis=0), shape.vertices.max(axis=0)
    if radius:
        return {"ball": ((low + high) / 2.0, radius)}
    is_high = shape.vertices == high
    if len(shape.faces) == 12 and (is_high | (shape.vertices == low)).all() and len(np.unique(is_high, axis=0)) == 8:
        return {"box": (low, high)}
    return {"mesh": (shape.vertices, shape.faces)}
