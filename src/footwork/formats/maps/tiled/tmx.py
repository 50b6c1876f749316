"""Puts Tiled's XML into the form of its JSON, so that maps, tilesets and templates of both can be mixed."""

from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from footwork.errors import LevelError
from footwork.formats.maps.limits import MAX_DEPTH
from footwork.formats.maps.plan import Reference

MAX_ELEMENTS = 4_000_000
LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
TEXTS = {"name", "type", "class", "source", "template", "trans", "backgroundcolor"}


def from_xml(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
        if "<!ENTITY" in text or "<!ATTLIST" in text:
            raise LevelError("it declares XML entities or attributes, which Tiled never does")
        if text.count("<") > MAX_ELEMENTS:
            raise LevelError(f"it has over {MAX_ELEMENTS:,} XML tags; save its layers as CSV or Base64")
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise LevelError(f"it is cut short, damaged or not UTF-8 XML: {error}") from None
    return _converted(root, 0) | {"type": root.tag}


def _converted(element: Element, depth: int) -> dict[str, Any]:
    _check_depth(depth)
    values: dict[str, Any] = {key: text if key in TEXTS else _number(text) for key, text in element.items()}
    for child in element:
        tag = child.tag
        if tag == "properties":
            values[tag] = _properties(child, depth)
        elif tag == "image":
            found = _converted(child, depth + 1)
            names = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
            values |= {new: found[old] for old, new in names.items() if old in found}
        elif tag == "data":
            values |= child.attrib | _cells(child, child.get("encoding"), depth)
        elif tag in ("polygon", "polyline"):
            pairs = [pair.partition(",") for pair in child.get("points", "").split()]
            values[tag] = [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]
        elif tag == "text":
            values[tag] = {"text": child.text or ""}
        elif tag in ("ellipse", "point", "capsule"):
            values[tag] = True
        elif tag == "tileoffset" or element.tag == "template" or (element.tag, tag) == ("tile", "objectgroup"):
            values[tag] = _converted(child, depth + 1)
        elif tag in LAYERS:
            values.setdefault("layers", []).append(_converted(child, depth + 1) | {"type": LAYERS[tag]})
        elif tag in LISTS:
            values.setdefault(LISTS[tag], []).append(_converted(child, depth + 1))
    return values


def _cells(element: Element, encoding: str | None, depth: int) -> dict[str, Any]:
    _check_depth(depth)
    chunks = element.findall("chunk")
    if chunks:
        places = [{key: _number(text) for key, text in chunk.items()} for chunk in chunks]
        return {"chunks": [at | _cells(each, encoding, depth + 1) for at, each in zip(places, chunks, strict=True)]}
    if encoding is None:
        return {"data": [_number(tile.get("gid", "0")) for tile in element]}
    return {"data": element.text or ""}


def _properties(element: Element, depth: int) -> dict[str, object]:
    return {child.get("name", ""): _value(child, depth) for child in element}


def _value(element: Element, depth: int) -> object:
    """Of a property, or of an item of a list."""
    _check_depth(depth)
    kind, text = element.get("type"), element.get("value", element.text or "")
    if kind == "class":
        members = element.find("properties")
        return {} if members is None else _properties(members, depth + 1)
    if kind == "list":
        return [_value(item, depth + 1) for item in element.findall("item")]
    if kind == "object":
        return Reference(text)
    return _number(text) if kind in ("int", "float") else text == "true" if kind == "bool" else text


def _number(text: str) -> object:
    """Text that is no number stays as it is, for whoever needs one to refuse."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LevelError(f"its XML is nested over {MAX_DEPTH} deep")
