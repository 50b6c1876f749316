"""Tilesets and templates, and where a tile goes under its flips."""

import os
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from footwork.errors import LevelError
from footwork.formats.arrays import Floats
from footwork.formats.entry import Entry
from footwork.formats.files import beside
from footwork.formats.maps.limits import Budget
from footwork.formats.maps.plan import Label, Plan, color_of, image_beside
from footwork.formats.maps.shapes import SQUARE, Shape
from footwork.formats.maps.tiled.documents import (
    class_of,
    parse_document,
    parse_object,
    parse_tileset,
    properties_of,
    shape_of,
)
from footwork.formats.report import naming

HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER = (1 << 28) - 1
SHAPE_KEYS = {"ellipse", "point", "capsule", "polygon", "polyline"}


@dataclass
class Outline:
    """Collision shapes of a tile that share their names and properties."""

    names: tuple[str, ...]
    properties: dict[str, object]
    shapes: list[Shape] = field(default_factory=list)


@dataclass
class Tile:
    tileset: "Tileset"
    index: int
    name: str  # its class
    properties: dict[str, object]
    image: Path | None
    source: tuple[int, int, int, int]  # left, top, width and height in the image
    outlines: list[Outline]

    def label(self, layer: Label, plan: Plan) -> Label:
        picture = self.image.stem if self.image and not self.tileset.image else ""
        selectors = (*[f"image={picture}"] * bool(picture), f"tile={self.tileset.settings.name}:{self.index}")
        parent = plan.label(Label("tileset", (self.tileset.kind,), {}, layer)) if self.tileset.kind else layer
        return plan.label(Label("tile", (self.name,), self.properties, parent, picture, selectors))

    @property
    def size(self) -> tuple[float, float]:
        return self.source[2], self.source[3]

    def frame(self, number: int, size: tuple[float, float]) -> Floats:
        """Where its corners go, from the bottom left of the place of that size in which it is drawn."""
        settings, room = self.tileset.settings, np.array(size, np.float64)
        stretch = room / self.size
        if settings.fill_mode == "preserve-aspect-fit":
            stretch[:] = stretch.min()
        corners = (SQUARE - 0.5) * self.size * stretch
        if number & DIAGONAL:
            corners, room = corners[:, ::-1], room[::-1]
        corners = corners * (-1.0 if number & HORIZONTAL else 1.0, -1.0 if number & VERTICAL else 1.0)
        return np.asarray(corners + room * (0.5, -0.5) + stretch * (settings.tile_offset or (0, 0)))


class Tileset:
    def __init__(self, entry: Entry, file: Path, library: "Library") -> None:
        self.file, self.library = file, library
        self.settings = parse_tileset(entry)
        self.kind = entry.text("class", "")
        self.image = entry.text("image", "")
        self.key_color = color_of(entry.text("transparentcolor", ""))
        self.properties = properties_of(entry)
        if isinstance(entry.values.get("tiles"), dict) or "tileproperties" in entry:
            raise LevelError("its tiles are in the JSON of Tiled 1.1 or older; save it again with a newer Tiled")
        self._entries = {tile.whole("id"): tile for tile in entry.children("tiles")}
        self._tiles: dict[int, Tile] = {}

    def tile(self, index: int) -> Tile:
        if index not in self._tiles:
            with naming("tileset", self.settings.name):
                self._tiles[index] = self._read(index, self._entries.get(index, Entry({}, "")))
        return self._tiles[index]

    def _read(self, index: int, entry: Entry) -> Tile:
        sheet = self.settings
        width, height, gap = sheet.tile_width, sheet.tile_height, sheet.spacing
        if "image" in entry:
            width = entry.whole("width", entry.whole("imagewidth", 0)) or width
            height = entry.whole("height", entry.whole("imageheight", 0)) or height
            left, top = entry.whole("x", 0), entry.whole("y", 0)
        else:
            fitting = ((sheet.image_width or 0) - sheet.margin + gap) // max(width + gap, 1)
            row, column = divmod(index, sheet.columns or max(fitting, 1))
            left, top = sheet.margin + column * (width + gap), sheet.margin + row * (height + gap)
        if not width or not height or max(left, top, width, height) >= 2**31:
            raise LevelError(f"tile {index} has no possible size or place: {width} x {height} at {left}, {top}")
        image = image_beside(self.file, entry.text("image", self.image))
        properties = self.properties | properties_of(entry)
        outlines = self._outlines(entry, (width, height))
        return Tile(self, index, class_of(entry), properties, image, (left, top, width, height), outlines)

    def _outlines(self, tile: Entry, size: tuple[float, float]) -> list[Outline]:
        outlines: dict[str, Outline] = {}
        for written in tile.child("objectgroup").children("objects"):
            entry, _ = self.library.filled_in(written, self.file)
            item = parse_object(entry)
            shape, outline = shape_of(item, entry), Outline((item.name, item.class_), properties_of(entry))
            self.library.budget.spend("corners", len(shape.points))
            self.library.budget.spend_text(outline)
            if shape.kind != "point":
                outlines.setdefault(repr(outline), outline).shapes.append(shape.snapped(size))
        return list(outlines.values())


class Numbering:
    """The tilesets of one map or template."""

    def __init__(self, entries: list[Entry], file: Path, library: "Library") -> None:
        self._tilesets = {entry.whole("firstgid"): library.tileset(entry, file) for entry in entries}
        self._firsts = sorted(self._tilesets)

    def tile(self, number: int) -> Tile:
        place = bisect_right(self._firsts, number & NUMBER)
        if not place:
            raise LevelError(f"it uses tile {number & NUMBER}, which is in none of the tilesets")
        first = self._firsts[place - 1]
        return self._tilesets[first].tile((number & NUMBER) - first)


class Library:
    """The files that a map refers to, each read once."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._tilesets: dict[str, Tileset] = {}
        self._templates: dict[str, tuple[Entry, Numbering]] = {}

    def tileset(self, entry: Entry, file: Path) -> Tileset:
        self.budget.spend("layers, objects and kinds of tile", 1)
        if "source" not in entry:
            return Tileset(entry, file, self)
        with naming("tileset", entry.text("source")):
            path = beside(file, entry.text("source"))
            key = os.path.normpath(path)
            if key not in self._tilesets:
                self._tilesets[key] = Tileset(self._open(path, "tileset"), path, self)
            return self._tilesets[key]

    def filled_in(self, entry: Entry, file: Path) -> tuple[Entry, Numbering | None]:
        """An object with what its template adds, and the template's tilesets if its tile is from there."""
        if not entry.text("template", ""):
            return entry, None
        with naming("template", entry.text("template")):
            template, numbering = self._template(beside(file, entry.text("template")))
        replaced = SHAPE_KEYS if SHAPE_KEYS & entry.values.keys() else set()
        values = {key: value for key, value in template.values.items() if key not in replaced} | entry.values
        values["properties"] = properties_of(template) | properties_of(entry)
        values["class"] = class_of(entry) or class_of(template)
        return Entry(values, entry.where), None if "gid" in entry else numbering

    def _template(self, path: Path) -> tuple[Entry, Numbering]:
        key = os.path.normpath(path)
        if key not in self._templates:
            root = self._open(path, "template")
            tilesets = [root.child("tileset")] if "tileset" in root else []
            self._templates[key] = root.child("object"), Numbering(tilesets, path, self)
        return self._templates[key]

    def _open(self, path: Path, kind: str) -> Entry:
        root = parse_document(self.budget.read(path))
        if root.text("type", kind) != kind or ("tilewidth" if kind == "tileset" else "object") not in root:
            raise LevelError(f"it isn't a Tiled {kind}")
        return root
