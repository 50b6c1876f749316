"""Opens Tiled's files, and checks what is handed to pytiled-parser.

Its parsers get one layer, object or tileset at a time. Left to open a map itself, it would read any file that the map
names, unpack data of any size, and let a JSON template overrule its instances.
"""

from typing import Any

import numpy as np
from pytiled_parser.layer import Layer
from pytiled_parser.parsers.json import layer, tiled_object, tileset
from pytiled_parser.tiled_object import Ellipse, Point, Polygon, Polyline, TiledObject
from pytiled_parser.tileset import Tileset

from footwork.errors import LevelError
from footwork.formats.entry import Entry, parse_json
from footwork.formats.maps.limits import MAX_DEPTH
from footwork.formats.maps.plan import Reference
from footwork.formats.maps.shapes import Shape, rectangle, turned
from footwork.formats.maps.tiled.tmx import from_xml

# The keys that matter, with the values that Tiled leaves unwritten.
COMMON = {"name": "", "class": "", "visible": True}
LAYER = COMMON | {"opacity": 1.0, "offsetx": 0.0, "offsety": 0.0, "repeatx": False, "repeaty": False}
OBJECT = COMMON | dict.fromkeys(["x", "y", "width", "height", "rotation"], 0.0)
OBJECT |= {"id": 0, "gid": 0, "ellipse": False, "point": False}
IMAGE = {"imagewidth": 0, "imageheight": 0}
TILESET = IMAGE | dict.fromkeys(["tilewidth", "tileheight", "tilecount", "columns", "spacing", "margin"], 0)
TILESET_WORDS = {"name": "", "objectalignment": "", "tilerendersize": "tile", "fillmode": "stretch"}
ENCODING = "utf-8"  # unused, since no file is left for it to open
CLOSING_GAP = 0.5  # pixels between the ends of a line that was drawn all the way round


def parse_document(data: bytes) -> Entry:
    if data[:256].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return Entry(from_xml(data), "")
    return parse_json(data, "a Tiled or LDtk file", keep_nulls=False)


def parse_layer(entry: Entry) -> Layer:
    """What layers of every type have."""
    raw: Any = _checked(entry, LAYER) | {"type": "group", "layers": []}
    return layer.parse(raw, ENCODING)


def parse_object(entry: Entry) -> TiledObject:
    raw: Any = _checked(entry, OBJECT) | {"class": class_of(entry)}
    for key in ("polygon", "polyline"):
        if key in entry:
            raw[key] = [{"x": point.number("x"), "y": point.number("y")} for point in entry.children(key)]
    return tiled_object.parse(raw, ENCODING)


def parse_tileset(entry: Entry) -> Tileset:
    """Without its tiles, of which a map uses few."""
    raw: Any = _checked(entry, TILESET | TILESET_WORDS)
    raw["tileoffset"] = _checked(entry.child("tileoffset"), {"x": 0.0, "y": 0.0})
    return tileset.parse(raw, 1, ENCODING)


def class_of(entry: Entry) -> str:
    """Of an object or a tile. Only Tiled 1.9 wrote `class`."""
    return entry.text("class", "") or entry.text("type", "")


def properties_of(entry: Entry) -> dict[str, object]:
    """Those of a class too, which pytiled-parser drops."""
    if isinstance(entry.values.get("properties"), dict):
        return entry.child("properties").values
    return {each.text("name"): _typed(each.values, 0) for each in entry.children("properties")}


def _typed(item: object, depth: int) -> object:
    """A property, or an item of a list, has its type beside its value."""
    if not isinstance(item, dict):
        return item
    value = item.get("value", "")
    return Reference(str(value)) if item.get("type") == "object" else _plain(value, depth + 1)


def _plain(value: object, depth: int) -> object:
    if depth > MAX_DEPTH:
        raise LevelError(f"a property is nested over {MAX_DEPTH} deep")
    if isinstance(value, list):
        return [_typed(item, depth) for item in value]
    return {key: _plain(each, depth + 1) for key, each in value.items()} if isinstance(value, dict) else value


def _checked(entry: Entry, defaults: dict[str, Any]) -> dict[str, Any]:
    readers: dict[type, Any] = {str: entry.text, bool: entry.flag, int: entry.whole, float: entry.number}
    return {key: readers[type(default)](key, default) for key, default in defaults.items()}


def shape_of(item: TiledObject, entry: Entry) -> Shape:
    """It turns about its position, which is the top left of a rectangle."""
    if isinstance(item, (Polygon, Polyline)):
        points, closed = np.array(item.points), isinstance(item, Polygon)
        if len(points) > 3 and np.abs(points[0] - points[-1]).max() <= CLOSING_GAP:
            points, closed = points[:-1], True
        shape = Shape("point" if len(points) == 1 else "polygon" if closed and len(points) > 2 else "line", points)
    elif isinstance(item, Point) or not any(item.size):
        shape = Shape("point", np.zeros((1, 2)))
    elif not all(item.size):
        shape = Shape("line", np.array([(0.0, 0.0), item.size]))
    else:
        frame = rectangle(0.0, 0.0, *item.size)
        is_ellipse = isinstance(item, Ellipse)
        shape = Shape("ellipse" if is_ellipse else "capsule" if entry.flag("capsule", False) else "box", frame)
    return Shape(shape.kind, turned(shape.points, item.rotation) + item.coordinates)
