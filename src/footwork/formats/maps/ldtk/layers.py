"""Places what is in the layers of an LDtk level, and its pictures."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from footwork.formats.arrays import Floats, Indices
from footwork.formats.entry import Entry
from footwork.formats.maps.cells import filled, grouped, whole_numbers
from footwork.formats.maps.plan import Drawing, Grid, Label, Piece, Plan, image_beside
from footwork.formats.maps.shapes import SQUARE, Shape, rectangle
from footwork.formats.report import naming

Quads = tuple[NDArray[np.int32], NDArray[np.float32]]  # rectangles of an image, and the corners of each on the map
FLIPPED = np.array([SQUARE, SQUARE[[1, 0, 3, 2]], SQUARE[[3, 2, 1, 0]], SQUARE[[2, 3, 0, 1]]])


class LevelReader:
    def __init__(self, definitions: Entry, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self.entities = {each.whole("uid"): each for each in definitions.children("entities")}
        self.images: dict[int, Path | None] = {}
        self.tags: dict[tuple[int, int], tuple[str, ...]] = defaultdict(tuple)  # by tileset and tile
        self.values: dict[tuple[int, int], tuple[str, str]] = {}  # a name and a group's, by layer and value
        for tileset in definitions.children("tilesets"):
            uid = tileset.whole("uid")
            self.images[uid] = image_beside(path, tileset.text("relPath", ""))
            for tag in tileset.children("enumTags"):
                tiles = tag.array("tileIds")
                for tile in whole_numbers(tiles, len(tiles), f"{tag.where}.tileIds").tolist():
                    self.tags[uid, tile] += (tag.text("enumValueId"),)
        for layer in definitions.children("layers"):
            groups = {each.whole("uid"): each.text("identifier", "") for each in layer.children("intGridValuesGroups")}
            for place, value in enumerate(layer.children("intGridValues"), 1):
                names = value.text("identifier", ""), groups.get(value.whole("groupUid", 0), "")
                self.values[layer.whole("uid"), value.whole("value", place)] = names

    def read(self, level: Entry, corner: Floats) -> None:
        whole = self.plan.label(Label("map", (level.text("identifier"),), _fields(level), None))
        image = image_beside(self.path, level.text("bgRelPath", ""))
        if image is not None and "__bgPos" in level:
            self.plan.drawings.append(Drawing(whole, image, *_background(level.child("__bgPos"), corner)))
        # The file lists the front layer first.
        for layer in reversed(level.children("layerInstances")):
            label = self.plan.label(Label("layer", (layer.text("__identifier"),), {}, whole))
            with naming("layer", label.title):
                origin = corner + (layer.number("__pxTotalOffsetX", 0), layer.number("__pxTotalOffsetY", 0))
                size = layer.number("__gridSize", None, 1.0, 1e6)
                grid = Grid(origin[0].item(), origin[1].item(), size, size)
                opacity = layer.number("__opacity", 1, 0.0, 1.0) * layer.flag("visible", True)
                if layer.text("__type") == "IntGrid":
                    self.read_values(layer, label, grid)
                self.read_tiles(layer, label, grid, opacity)
                for entity in layer.children("entityInstances"):
                    self.read_entity(entity, label, grid, opacity)

    def read_values(self, layer: Entry, label: Label, grid: Grid) -> None:
        width, height = layer.whole("__cWid"), layer.whole("__cHei")
        self.plan.budget.spend("cells", max(width, 1) * max(height, 1))
        cells, values = filled(whole_numbers(layer.array("intGridCsv"), width * height, "intGridCsv"), width)
        self.plan.budget.spend("tiles", len(cells))
        for value, places in grouped(values):
            name, group = self.values.get((layer.whole("layerDefUid"), value), ("", ""))
            parent = self.plan.label(Label("value", (group,), {}, label)) if group else label
            self.add_cells(Label("value", (name or str(value),), {}, parent), grid, cells[places])

    def read_tiles(self, layer: Entry, label: Label, grid: Grid, opacity: float) -> None:
        painted = layer.children("gridTiles")
        tiles = painted + layer.children("autoLayerTiles")
        if not tiles:
            return
        self.plan.budget.spend("tiles", len(tiles))
        tileset = layer.whole("__tilesetDefUid", 0)
        if (image := self.images.get(tileset)) is not None:
            for alpha, sources, corners in _layer_tiles(tiles, grid):
                self.plan.drawings.append(Drawing(label, image, sources, corners, opacity * alpha))
        # Tiles that rules lay only dress an IntGrid, which says what is there.
        by_tags: dict[tuple[str, ...], list[tuple[float, float]]] = defaultdict(list)
        for tile in painted:
            by_tags[self.tags[tileset, tile.whole("t", 0)]].append(_pair(tile, "px"))
        for tags, places in by_tags.items():
            self.add_cells(Label("tile", tags, {}, label), grid, (np.array(places) // grid.width).astype(np.int64))

    def add_cells(self, label: Label, grid: Grid, cells: Indices) -> None:
        square = Shape("box", rectangle(0.0, 0.0, grid.width, grid.height))
        self.plan.add(Piece(self.plan.label(label), [square], grid=grid, cells=cells))

    def read_entity(self, entity: Entry, layer: Label, grid: Grid, opacity: float) -> None:
        kind = self.entities.get(entity.whole("defUid", 0), Entry({}, ""))
        size = np.array([entity.number("width", grid.width, 0.0), entity.number("height", grid.height, 0.0)])
        at, pivot = np.array(_pair(entity, "px")), np.array(_pair(entity, "__pivot"))
        frame = rectangle(*(at - pivot * size + (grid.left, grid.top)), *size)
        fields = _fields(entity)
        cell = _pair(entity, "__grid") if "__grid" in entity else at // grid.width
        for key, value in fields.items():
            points = value if isinstance(value, list) else [value]
            if all(isinstance(point, dict) and "cx" in point for point in points):
                stops = [(Entry(point, key).number("cx"), Entry(point, key).number("cy")) for point in points]
                fields[key] = ((np.array(stops) - cell) * grid.width).tolist()
        names = (entity.text("__identifier"), *map(str, entity.array("__tags")))
        label = self.plan.label(Label("object", names, fields, layer))
        self.plan.add(Piece(label, [Shape("ellipse" if kind.text("renderMode", "") == "Ellipse" else "box", frame)]))
        tile = entity.child("__tile")
        if tile.values and (image := self.images.get(tile.whole("tilesetUid"))) is not None:
            self.plan.drawings.append(Drawing(label, image, *_entity_tile(tile, kind, frame, pivot), opacity))


def _fields(entry: Entry) -> dict[str, object]:
    """Every instance has every field of its kind, so one that is left empty says nothing."""
    values = {each.text("__identifier"): each.values.get("__value", []) for each in entry.children("fieldInstances")}
    return {key: value for key, value in values.items() if value != []}


def _pair(entry: Entry, key: str) -> tuple[float, float]:
    x, y = entry.numbers(key, [0.0, 0.0])
    if key not in entry or max(abs(x), abs(y)) > 1e9:
        raise entry.wrong(key, "2 numbers within ±1e9")
    return x, y


def _layer_tiles(tiles: list[Entry], grid: Grid) -> Iterator[tuple[float, NDArray[np.int32], NDArray[np.float32]]]:
    """A batch for each opacity, the most opaque first."""
    rows = np.array([(*_pair(each, "px"), *_pair(each, "src"), each.whole("f", 0) & 3) for each in tiles])
    sources = np.column_stack([rows[:, 2:4], np.full((len(rows), 2), grid.width)]).astype(np.int32)
    corners = FLIPPED[rows[:, 4].astype(np.int64)] * grid.width + rows[:, None, :2] + (grid.left, grid.top)
    for clearness, places in grouped(np.array([round(100 - 100 * each.number("a", 1, 0.0, 1.0)) for each in tiles])):
        yield 1.0 - clearness / 100.0, sources[places], corners[places].astype(np.float32)


def _background(place: Entry, corner: Floats) -> Quads:
    crop = place.numbers("cropRect", [0.0] * 4)
    start, size = corner + _pair(place, "topLeftPx"), np.multiply(crop[2:], _pair(place, "scale"))
    return _quads([np.array(crop)], [rectangle(*start, *size)])


def _entity_tile(tile: Entry, kind: Entry, frame: Floats, pivot: Floats) -> Quads:
    """Repeated and nine-slice tiles are stretched."""
    start = np.array([tile.number("x"), tile.number("y")])
    size = np.array([tile.number("w", None, 1.0), tile.number("h", None, 1.0)])
    room, mode = frame[2] - frame[0], kind.text("tileRenderMode", "")
    zooms = {"FitInside": min(room / size), "Cover": max(room / size), "FullSizeCropped": 1, "FullSizeUncropped": 1}
    drawn = size * zooms[mode] if mode in zooms else room
    if mode in ("Cover", "FullSizeCropped") and drawn.all():
        kept = np.minimum(room / drawn, 1.0)
        start, size, drawn = start + pivot * size * (1.0 - kept), size * kept, drawn * kept
    return _quads([np.concatenate([start, size])], [rectangle(*(frame[0] + pivot * (room - drawn)), *drawn)])


def _quads(sources: list[Floats], corners: list[Floats]) -> Quads:
    return np.round(sources).astype(np.int32), np.array(corners, np.float32)
