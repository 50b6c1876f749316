"""Walks a Tiled map's layers, and places what is in them."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pytiled_parser import tiled_object

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats
from footwork.formats.entry import Entry
from footwork.formats.images import image_size
from footwork.formats.maps.cells import grouped, ranked
from footwork.formats.maps.limits import MAX_DEPTH, Budget
from footwork.formats.maps.plan import Color, Drawing, Grid, Label, MapObject, Piece, Plan, color_of, image_beside
from footwork.formats.maps.shapes import Shape, rectangle, turned
from footwork.formats.maps.tiled.cell_data import read_cells
from footwork.formats.maps.tiled.documents import parse_layer, parse_object, properties_of, shape_of
from footwork.formats.maps.tiled.tilesets import Library, Numbering, Tile
from footwork.formats.marks.parsing import without_marks
from footwork.formats.report import Report, naming

# The point of a tile object that its position gives, as shares of its size from the bottom left.
ALIGNMENTS = {"topleft": (0.0, -1.0), "top": (0.5, -1.0), "topright": (1.0, -1.0), "left": (0.0, -0.5)}
ALIGNMENTS |= {"center": (0.5, -0.5), "right": (1.0, -0.5), "bottom": (0.5, 0.0), "bottomright": (1.0, 0.0)}


@dataclass(frozen=True)
class _Layer:
    """With what its groups hand down."""

    label: Label
    offset: Floats
    opacity: float  # 0 where it is hidden
    parallax: Floats


def read_tiled(root: Entry, path: Path, budget: Budget, report: Report) -> Plan:
    if root.text("type", "map") != "map" or "orientation" not in root:
        raise LevelError("it isn't a Tiled map or an LDtk project")
    if root.text("orientation") != "orthogonal":
        raise LevelError(f"it is {brief(root.text('orientation'))}, and only orthogonal maps, seen from the side, play")
    reader = _Reader(root, path, budget, report)
    label = reader.plan.label(Label("map", (root.text("class", ""),), properties_of(root), None))
    reader.read_group(root, _Layer(label, np.zeros(2), 1.0, np.ones(2)), 0)
    return reader.plan


class _Reader:
    def __init__(self, root: Entry, path: Path, budget: Budget, report: Report) -> None:
        self.path, self.report = path, report
        self.cell = root.number("tilewidth", None, 1.0, 1e6), root.number("tileheight", None, 1.0, 1e6)
        bottom, background = root.whole("height", 0) * self.cell[1], color_of(root.text("backgroundcolor", ""))
        self.plan = Plan(self.cell[1], budget, bottom, background)
        self.infinite = root.flag("infinite", False)
        self.render_order = root.text("renderorder", "right-down")
        self.library = Library(budget)
        self.numbering = Numbering(root.children("tilesets"), path, self.library)

    def read_group(self, group: Entry, outer: _Layer, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise LevelError(f"its groups are nested over {MAX_DEPTH} deep")
        readers = {"tilelayer": self.read_tiles, "objectgroup": self.read_objects, "imagelayer": self.read_image}
        for entry in group.children("layers"):
            common, kind = parse_layer(entry), entry.text("type")
            names = (common.name, common.class_ or "")
            label = Label("group" if kind == "group" else "layer", names, properties_of(entry), outer.label)
            opacity = outer.opacity * min(max(common.opacity, 0.0), 1.0) * common.visible
            parallax = outer.parallax * (entry.number("parallaxx", 1), entry.number("parallaxy", 1))
            label.parallax, label.selectors = not np.allclose(parallax, 1.0), (f"layer={entry.whole('id', 0)}",)
            layer = _Layer(self.plan.label(label), outer.offset + common.offset, opacity, parallax)
            if kind == "group":
                self.read_group(entry, layer, depth + 1)
            elif kind in readers:
                with naming("layer", common.name):
                    readers[kind](entry, layer)
            else:
                raise entry.wrong("type", f"group, {', '.join(readers)}")

    def read_tiles(self, entry: Entry, layer: _Layer) -> None:
        cells, numbers = read_cells(entry, self.infinite, self.plan.budget)
        if not len(cells):
            return
        if self.infinite or self.render_order != "right-down":
            across, down = (-1 if word in self.render_order else 1 for word in ("left", "up"))
            order = np.lexsort((across * cells[:, 0], down * cells[:, 1]))
            cells, numbers = cells[order], numbers[order]
        grid = Grid(layer.offset[0].item(), layer.offset[1].item(), *self.cell)
        kinds, ranks = ranked(numbers)
        # For each kind of tile.
        sources, frames = np.zeros((len(kinds), 4), np.int32), np.zeros((len(kinds), 4, 2), np.float32)
        images: dict[tuple[Path | None, Color | None], int] = {}
        image_of = np.zeros(len(kinds), np.int32)
        for rank, places in grouped(ranks):
            tile = self.numbering.tile(kinds[rank])
            size = self.cell if tile.tileset.settings.tile_render_size == "grid" else tile.size
            frame = tile.frame(kinds[rank], size) + (0.0, grid.height)
            # A picture that only laps over its cell, like grass, doesn't make the block any bigger.
            whole = rectangle(0.0, 0.0, *self.cell)
            body = whole if np.abs(np.sort(frame, axis=0) - np.sort(whole, axis=0)).max() < grid.height / 2 else frame
            for piece in self.pieces_of(tile, frame, body, tile.label(layer.label, self.plan)):
                self.plan.add(replace(piece, grid=grid, cells=cells.take(places, axis=0)))
            sources[rank], frames[rank] = tile.source, frame + layer.offset
            image_of[rank] = images.setdefault((tile.image, tile.tileset.key_color), len(images))
        parts = [(cells[at], ranks[at]) for _, at in grouped(image_of[ranks])] if len(images) > 1 else [(cells, ranks)]
        for (image, key_color), (found, ranks) in zip(images, parts, strict=True):
            if image is not None:
                corners = frames.take(ranks, axis=0)
                for axis, side in enumerate(self.cell):
                    corners[:, :, axis] += (found[:, axis] * side).astype(np.float32)[:, None]
                arrays = sources.take(ranks, axis=0), corners
                self.plan.drawings.append(Drawing(layer.label, image, *arrays, layer.opacity, key_color, cells=found))

    def read_objects(self, group: Entry, layer: _Layer) -> None:
        drawings: list[tuple[float, Drawing]] = []
        for written in group.children("objects"):
            entry, numbering = self.library.filled_in(written, self.path)
            item = parse_object(entry)
            label, kind = Label("object", (item.name, item.class_), properties_of(entry), layer.label), item.class_
            label.selectors = (f"id={item.id}",)
            if isinstance(item, tiled_object.Tile):
                tile = (numbering or self.numbering).tile(item.gid)
                label.parent = tile.label(layer.label, self.plan)
                frame = _frame_of(item, tile) + layer.offset
                shape, kind = Shape("box", frame), kind or tile.name or label.parent.picture
                for piece in self.pieces_of(tile, frame, frame, self.plan.label(label)):
                    self.plan.add(piece)
                if tile.image is not None and item.visible:
                    arrays = np.array([tile.source], np.int32), np.array([frame], np.float32)
                    opacity = layer.opacity * entry.number("opacity", 1, 0.0, 1.0)
                    drawing = Drawing(label, tile.image, *arrays, opacity, tile.tileset.key_color)
                    drawings.append((item.coordinates.y, drawing))
            else:
                shape = shape_of(item, entry)
                shape = replace(shape, points=shape.points + layer.offset)
                if "text" in entry:
                    self.report.ignore("text", "it isn't solid", item.name)
                    label.properties = {"text": entry.child("text").text("text", "")} | label.properties
                    self.plan.label(label)
                else:
                    self.plan.add(Piece(self.plan.label(label), [shape]))
            self.plan.objects.append(
                MapObject(label, shape, str(item.id or ""), *map(without_marks, (item.name, kind)))
            )
        if group.text("draworder", "topdown") == "topdown":
            drawings.sort(key=lambda pair: pair[0])
        self.plan.drawings += [drawing for _, drawing in drawings]

    def read_image(self, entry: Entry, layer: _Layer) -> None:
        image = image_beside(self.path, entry.text("image", ""))
        if image is None:
            return
        width, height = (int(entry.number(key, 0, 0.0)) for key in ("imagewidth", "imageheight"))
        width, height = (width, height) if width and height else image_size(image)
        if width and height:
            frame = rectangle(0.0, 0.0, width, height) + layer.offset
            arrays = np.array([(0, 0, width, height)], np.int32), np.array([frame], np.float32)
            key_color = color_of(entry.text("transparentcolor", ""))
            repeats = entry.flag("repeatx", False), entry.flag("repeaty", False)
            self.plan.drawings.append(Drawing(layer.label, image, *arrays, layer.opacity, key_color, repeats))

    def pieces_of(self, tile: Tile, frame: Floats, body: Floats, label: Label) -> list[Piece]:
        """`body` stands in for a tile that has no collision shapes."""
        pieces = []
        for outline in tile.outlines:
            named = any(outline.names) or outline.properties
            own = self.plan.label(Label("shape", outline.names, outline.properties, label)) if named else label
            pieces.append(Piece(own, [shape.within(frame, tile.size) for shape in outline.shapes], outlined=True))
        return pieces or [Piece(label, [Shape("box", body)])]


def _frame_of(item: tiled_object.Tile, tile: Tile) -> Floats:
    size = (item.size.width or tile.size[0], item.size.height or tile.size[1])
    anchor = np.multiply(ALIGNMENTS.get(tile.tileset.settings.alignment or "", (0.0, 0.0)), size)
    return turned(tile.frame(item.gid, size) - anchor, item.rotation) + item.coordinates
