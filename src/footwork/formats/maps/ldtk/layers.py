"""Places what is in the layers of an LDtk level, and its pictures."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from footwork.formats.arrays import Floats, Indices
from footwork.formats.entry import Entry
from footwork.formats.maps.cells import filled, grouped, whole_numbers, within
from footwork.formats.maps.plan import Drawing, Grid, Label, MapObject, Piece, Plan, Reference, image_beside
from footwork.formats.maps.shapes import SQUARE, Shape, rectangle
from footwork.formats.marks.parsing import has_marks, without_marks
from footwork.formats.marks.values import Link
from footwork.formats.report import naming

Quads = tuple[NDArray[np.int32], NDArray[np.float32]]  # rectangles of an image, and the corners of each on the map
FLIPPED = np.array([SQUARE, SQUARE[[1, 0, 3, 2]], SQUARE[[3, 2, 1, 0]], SQUARE[[2, 3, 0, 1]]])
NOTHING = Entry({}, "")


@dataclass
class _Tileset:
    image: Path | None = None
    size: float = 0.0  # of a tile, which needn't be that of a layer's cell
    tags: tuple[str, ...] = ()
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)  # of each tile: its enum tags, and any marks


def _tileset(entry: Entry, path: Path) -> _Tileset:
    names: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for tag in entry.children("enumTags"):
        tiles = tag.array("tileIds")
        for tile in whole_numbers(tiles, len(tiles), f"{tag.where}.tileIds").tolist():
            names[tile] += (tag.text("enumValueId"),)
    for note in entry.children("customData"):
        if has_marks(note.text("data", ""), {}):
            names[note.whole("tileId")] += (note.text("data"),)
    image, size = image_beside(path, entry.text("relPath", "")), entry.number("tileGridSize", 0, 0.0, 1e6)
    return _Tileset(image, size, tuple(map(str, entry.array("tags"))), dict(names))


class LevelReader:
    def __init__(self, definitions: Entry, path: Path, plan: Plan) -> None:
        self.path, self.plan = path, plan
        self.entities = {each.whole("uid"): each for each in definitions.children("entities")}
        self.layers = {each.whole("uid"): each for each in definitions.children("layers")}
        self.tilesets = {each.whole("uid"): _tileset(each, path) for each in definitions.children("tilesets")}
        self.values: dict[tuple[int, int], tuple[str, str]] = {}  # a name and a group's, by layer and value
        for uid, layer in self.layers.items():
            groups = {each.whole("uid"): each.text("identifier", "") for each in layer.children("intGridValuesGroups")}
            for place, value in enumerate(layer.children("intGridValues"), 1):
                names = value.text("identifier", ""), groups.get(value.whole("groupUid", 0), "")
                self.values[uid, value.whole("value", place)] = names

    def read(self, level: Entry, corner: Floats) -> None:
        whole = self.plan.label(Label("map", (level.text("identifier"),), _fields(level), None))
        image = image_beside(self.path, level.text("bgRelPath", ""))
        if image is not None and "__bgPos" in level:
            self.plan.drawings.append(Drawing(whole, image, *_background(level.child("__bgPos"), corner)))
        # The file lists the front layer first.
        layers = level.children("layerInstances")[::-1]
        labels = [self.plan.label(Label("layer", (layer.text("__identifier"),), {}, whole)) for layer in layers]
        by_uid = {layer.whole("layerDefUid", 0): label for layer, label in zip(layers, labels, strict=True)}
        for layer, label in zip(layers, labels, strict=True):
            with naming("layer", label.title):
                kind = self.layers.get(layer.whole("layerDefUid", 0), NOTHING)
                label.parallax = any(kind.number(f"parallaxFactor{axis}", 0) for axis in "XY")
                offset = [layer.number(f"__pxTotalOffset{axis}", layer.number(f"pxOffset{axis}", 0)) for axis in "XY"]
                size, (left, top) = layer.number("__gridSize", None, 1.0, 1e6), (corner + offset).tolist()
                grid = Grid(left, top, size, size)
                opacity = layer.number("__opacity", 1, 0.0, 1.0) * layer.flag("visible", True)
                if layer.text("__type") == "IntGrid":
                    self.read_values(layer, label, grid)
                # An auto-layer's tiles go with the values that they dress.
                source = by_uid.get(kind.whole("autoSourceLayerDefUid")) if "autoSourceLayerDefUid" in kind else None
                self.read_tiles(layer, kind, source or label, grid, opacity)
                for entity in layer.children("entityInstances"):
                    self.read_entity(entity, label, grid, opacity)

    def read_values(self, layer: Entry, label: Label, grid: Grid) -> None:
        width, height = layer.whole("__cWid"), layer.whole("__cHei")
        self.plan.budget.spend("cells", max(width, 1) * max(height, 1))
        if "intGrid" in layer and "intGridCsv" not in layer:
            # Before version 0.8, only the cells with a value are listed, and values count from 0.
            numbers: list[object] = [0] * (width * height)
            for cell in layer.children("intGrid"):
                cell.require(cell.whole("coordId") < len(numbers), "coordId", f"below {len(numbers)}")
                numbers[cell.whole("coordId")] = cell.whole("v") + 1
        else:
            numbers = layer.array("intGridCsv")
        cells, values = filled(whole_numbers(numbers, width * height, "intGridCsv"), width)
        self.plan.budget.spend("tiles", len(cells))
        for value, places in grouped(values):
            name, group = self.values.get((layer.whole("layerDefUid"), value), ("", ""))
            parent = self.plan.label(Label("value", (group,), {}, label)) if group else label
            self.add_cells(Label("value", (name or str(value),), {}, parent), grid, cells[places], grid.width, 0.0)

    def read_tiles(self, layer: Entry, kind: Entry, label: Label, grid: Grid, opacity: float) -> None:
        painted = layer.children("gridTiles")
        tiles = painted + layer.children("autoLayerTiles")
        if not tiles:
            return
        self.plan.budget.spend("tiles", len(tiles))
        tileset = self.tilesets.get(layer.whole("__tilesetDefUid", kind.whole("tilesetDefUid", 0)), _Tileset())
        size = tileset.size or grid.width
        shift = np.array([kind.number(f"tilePivot{axis}", 0, 0.0, 1.0) for axis in "XY"]) * (grid.width - size)
        if tileset.image is not None:
            for alpha, cells, quads in _layer_tiles(tiles, grid, size, shift):
                self.plan.drawings.append(Drawing(label, tileset.image, *quads, opacity * alpha, cells=cells))
        # Tiles that rules lay only dress an IntGrid, which says what is there.
        by_names: dict[tuple[str, ...], list[tuple[float, float]]] = defaultdict(list)
        for tile in painted:
            by_names[tileset.names.get(tile.whole("t", 0), ())].append(_pair(tile, "px"))
        parent = self.plan.label(Label("tileset", tileset.tags, {}, label)) if tileset.tags and painted else label
        for names, places in by_names.items():
            cells = (np.array(places) // grid.width).astype(np.int64)
            self.add_cells(Label("tile", names, {}, parent), grid, cells, size, shift)

    def add_cells(self, label: Label, grid: Grid, cells: Indices, size: float, shift: Floats | float) -> None:
        """Each holds a square of that size, whose corner is `shift` from the cell's."""
        square = Shape("box", rectangle(0.0, 0.0, size, size) + shift)
        piece = Piece(self.plan.label(label), [square], grid=grid, cells=cells)
        if size > grid.width and not (square.points % grid.width).any():
            across, start = round(size / grid.width), np.round(square.points[0] / grid.width).astype(np.int64)
            self.plan.budget.spend("tiles", len(cells) * (across * across - 1))
            piece.covered = within(np.column_stack([cells + start, np.full_like(cells, across)]))[0]
        self.plan.add(piece)

    def read_entity(self, entity: Entry, layer: Label, grid: Grid, opacity: float) -> None:
        # Older versions keep the size, the pivot and the tags only in the definition.
        kind = self.entities.get(entity.whole("defUid", 0), NOTHING)
        size = np.array([entity.number(key, kind.number(key, grid.width, 0.0), 0.0) for key in ("width", "height")])
        usual = [kind.number(f"pivot{axis}", 0, 0.0, 1.0) for axis in "XY"]
        at, pivot = np.array(_pair(entity, "px")), np.array(_pair(entity, "__pivot") if "__pivot" in entity else usual)
        frame = rectangle(*(at - pivot * size + (grid.left, grid.top)), *size)
        cell = np.array(_pair(entity, "__grid")) if "__grid" in entity else at // grid.width
        fields = {key: _linked(key, value, cell, grid) for key, value in _fields(entity).items()}
        identifier, iid, name = (
            entity.text("__identifier"),
            entity.text("iid", ""),
            fields.get("name", fields.get("Name")),
        )
        tags = entity.array("__tags") if "__tags" in entity else kind.array("tags")
        label = self.plan.label(Label("object", (identifier, *map(str, tags)), fields, layer))
        label.selectors = (f"id={iid or len(self.plan.objects)}",)
        shape, plain = (
            Shape("ellipse" if kind.text("renderMode", "") == "Ellipse" else "box", frame),
            without_marks(identifier),
        )
        self.plan.add(Piece(label, [shape]))
        self.plan.objects.append(MapObject(label, shape, iid, name if isinstance(name, str) and name else plain, plain))
        tile = entity.child("__tile")
        if tile.values and (image := self.tilesets.get(tile.whole("tilesetUid"), _Tileset()).image) is not None:
            self.plan.drawings.append(Drawing(label, image, *_entity_tile(tile, kind, frame, pivot), opacity))


def _fields(entry: Entry) -> dict[str, object]:
    """Every instance has every field of its kind, so one that is left empty says nothing."""
    values = {each.text("__identifier"): each.values.get("__value", []) for each in entry.children("fieldInstances")}
    return {key: value for key, value in values.items() if value != []}


def _linked(key: str, value: object, cell: Floats, grid: Grid) -> object:
    """A Point or an EntityRef, or an array of them. `cell` is the owner's."""

    def link(item: object) -> object:
        if isinstance(item, dict) and "cx" in item:
            point = np.array([Entry(item, key).number("cx"), Entry(item, key).number("cy")])
            middle = (point + 0.5) * grid.width + (grid.left, grid.top)
            return Link("", middle.tolist(), [((point - cell) * grid.width).tolist()])
        return Reference(str(item["entityIid"])) if isinstance(item, dict) and "entityIid" in item else item

    return [link(item) for item in value] if isinstance(value, list) else link(value)


def _pair(entry: Entry, key: str) -> tuple[float, float]:
    x, y = entry.numbers(key, [0.0, 0.0])
    if key not in entry or max(abs(x), abs(y)) > 1e9:
        raise entry.wrong(key, "2 numbers within ±1e9")
    return x, y


def _layer_tiles(tiles: list[Entry], grid: Grid, size: float, shift: Floats) -> Iterator[tuple[float, Indices, Quads]]:
    """A batch for each opacity, the most opaque first, with its cells."""
    rows = np.array([(*_pair(each, "px"), *_pair(each, "src"), each.whole("f", 0) & 3) for each in tiles])
    sources = np.column_stack([rows[:, 2:4], np.full((len(rows), 2), size)]).astype(np.int32)
    corners = FLIPPED[rows[:, 4].astype(np.int64)] * size + rows[:, None, :2] + (shift + (grid.left, grid.top))
    cells = (rows[:, :2] // grid.width).astype(np.int64)
    for clearness, places in grouped(np.array([round(100 - 100 * each.number("a", 1, 0.0, 1.0)) for each in tiles])):
        yield 1.0 - clearness / 100.0, cells[places], (sources[places], corners[places].astype(np.float32))


def _background(place: Entry, corner: Floats) -> Quads:
    crop = place.numbers("cropRect", [0.0] * 4)
    start, size = corner + _pair(place, "topLeftPx"), np.multiply(crop[2:], _pair(place, "scale"))
    return _quads([np.array(crop)], [rectangle(*start, *size)])


def _entity_tile(tile: Entry, kind: Entry, frame: Floats, pivot: Floats) -> Quads:
    """Repeated and nine-slice tiles are stretched."""
    if "srcRect" in tile:  # before version 1
        tile = Entry(dict(zip("xywh", tile.numbers("srcRect", [0.0] * 4), strict=True)), f"{tile.where}.srcRect")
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
