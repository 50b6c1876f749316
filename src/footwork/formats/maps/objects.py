"""A map's objects and the tiles that are things, for `level.objects`; and the entities that some of them are."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from footwork.entities import Door, Hurt, Push, Switch, Teleport, Water
from footwork.errors import LevelError
from footwork.formats.arrays import Indices
from footwork.formats.maps import cells
from footwork.formats.maps.meaning.reading import Reading
from footwork.formats.maps.plan import Label, Plan
from footwork.formats.maps.shapes import POINT_REACH, Shape, ball_of, bounds_of, ellipse_ring, in_metres
from footwork.formats.maps.tiling import joins, spans_of
from footwork.formats.marks.parsing import SOLIDS, without_marks
from footwork.formats.marks.values import Axes
from footwork.formats.objects import PlannedEntity, add_entities, plain_properties
from footwork.formats.report import Report, naming
from footwork.world.layout.objects import LevelObject
from footwork.world.layout.spec import MAX_ENTITIES
from footwork.world.level import Level

MOST_OF_A_TILE = 4096  # in one layer; any more are terrain
MOST_TILES = 16_384
JOINED = (Door, Hurt, Push, Switch, Teleport, Water)  # a block of such tiles is one entity


class Objects:
    def __init__(self, plan: Plan, axes: Axes) -> None:
        self.axes = axes
        self.listed: list[LevelObject] = []
        self.index_of: dict[Label, int] = {}
        # By layer: cells that are objects, with the index of each one's.
        self.cells: dict[Label, list[tuple[Indices, Indices]]] = defaultdict(list)
        self._planned: list[PlannedEntity] = []
        self._tiles_left = MOST_TILES
        for each in plan.objects:
            self.index_of[each.label] = len(self.listed)
            self._list(each.name, each.kind, each.label, [each.shape], self._properties(each.label))
        self._titles = {each.label: each.title for each in plan.objects}

    def take(self, readings: list[Reading]) -> None:
        """A tile with several kinds of collision shape has a reading for each, and is still one thing."""
        things: dict[object, list[Reading]] = defaultdict(list)
        for reading in readings:
            label = reading.piece.label
            if "entity" in reading.roles or (reading.piece.grid and _is_a_thing(reading)):
                things[label.nearest("object", "tile", "value"), "entity" in reading.roles].append(reading)
        for members in things.values():
            first, shapes = members[0], [shape for each in members for shape in each.piece.shapes]
            with naming(first.piece.label.kind, first.piece.label.title):
                if first.piece.grid is None:
                    label = first.piece.label.nearest("object")
                    self._plan(first, self._titles[label], shapes, self.index_of[label])
                elif not _joins_others(first, shapes):
                    self._take_cells(first, shapes, first.piece.cells, False)
        self._take_blocks([members[0] for members in things.values() if len(members) == 1 and members[0].piece.grid])

    def add_entities(self, level: Level, report: Report) -> None:
        add_entities(level, self._planned, self.listed, report)

    def _take_blocks(self, readings: list[Reading]) -> None:
        """A pool is drawn with several tiles, and is one body of water."""
        alike: dict[object, list[Reading]] = defaultdict(list)
        for each in readings:
            if _joins_others(each, each.piece.shapes):
                marks, shape = each.marks, each.piece.shapes[0].points.tobytes()
                settings = [(type(behavior), behavior.settings) for behavior in marks.behaviors]
                alike[each.layer, marks.name, shape, repr((settings, marks.surface, sorted(marks.flags)))].append(each)
        for members in alike.values():
            found = np.concatenate([each.piece.cells for each in members])
            with naming("layer", members[0].layer.title):
                self._take_cells(members[0], members[0].piece.shapes, found, True)

    def _take_cells(self, reading: Reading, shapes: list[Shape], found: Indices, join: bool) -> None:
        label, grid, is_entity = reading.piece.label, reading.piece.grid, "entity" in reading.roles
        assert grid is not None
        if not is_entity:
            if len(found) > min(MOST_OF_A_TILE, self._tiles_left):
                return
            self._tiles_left -= len(found)
        spans = spans_of(shapes, grid, found, join)
        if len(self._planned) + len(spans) > MAX_ENTITIES and is_entity:
            raise LevelError(f"its tiles make {len(spans):,} entities, and a level can have {MAX_ENTITIES:,}")
        covered, owners = cells.within(spans)
        self.cells[reading.layer].append((covered, owners + len(self.listed)))
        name, properties = without_marks(label.title), self._properties(label)
        kind = without_marks(label.own_name) or label.nearest("tile").picture
        for figure in grid.figures(shapes, spans):
            if is_entity:
                self._plan(reading, name, figure, len(self.listed))
            self._list(name, kind, label, figure, dict(properties))

    def _properties(self, label: Label) -> dict[str, Any]:
        own = {key: value for each in reversed(label.own()) for key, value in each.properties.items()}
        return plain_properties(own, self.axes)

    def _list(self, name: str, kind: str, label: Label, shapes: list[Shape], properties: dict[str, Any]) -> None:
        metres = self.axes.metres
        points = tuple((x * metres + 0.0, 0.0 - y * metres, 0.0) for each in shapes for x, y in each.points.tolist())
        xs, ys, _ = zip(*points, strict=True)
        low, high = (min(xs), min(ys), 0.0), (max(xs), max(ys), 0.0)
        middle = ((low[0] + high[0]) / 2.0, (low[1] + high[1]) / 2.0, 0.0)
        layer = without_marks(next(iter(label.nearest("layer").names), ""))
        self.listed.append(LevelObject(name, kind, layer, middle, (low, high), points, properties, None))

    def _plan(self, reading: Reading, name: str, shapes: list[Shape], index: int) -> None:
        shape = _entity_shape(in_metres(shapes, self.axes.metres), reading.marks.numbers.get("radius"))
        self._planned.append(PlannedEntity(replace(reading.marks, name=name), name, shape, index))


def _is_a_thing(reading: Reading) -> bool:
    """A coin, an enemy or a tile with a class that nothing else accounts for."""
    if reading.roles & SOLIDS or reading.family in ("art", "front") or reading.ground == "parallax":
        return False
    return reading.family == "item" or (reading.roles <= {"decor"} and bool(reading.piece.label.own_name))


def _joins_others(reading: Reading, shapes: list[Shape]) -> bool:
    behaviors, grid = reading.marks.behaviors, reading.piece.grid
    return (
        bool(behaviors) and all(isinstance(each, JOINED) for each in behaviors) and bool(grid and joins(shapes, grid))
    )


def _entity_shape(shapes: list[Shape], radius: float | None) -> dict[str, Any]:
    first, (low, high) = shapes[0], bounds_of(shapes)
    if len(shapes) == 1 and (radius or first.kind in ("point", "ellipse", "capsule")):
        ball = ball_of(shapes, radius)
        if (ball.start == ball.end).all():
            return {"ball": (ball.start, ball.radius or POINT_REACH)}
        if first.kind == "ellipse":
            return {"polygon": ellipse_ring(first.points)}
    if len(shapes) == 1 and first.kind in ("box", "polygon") and (high > low).all() and not first.upright_box():
        return {"polygon": first.points}
    margin = np.where(high > low, 0.0, radius or POINT_REACH)
    return {"box": (low - margin, high + margin)}
