"""Loads the maps. The ordinary reader builds them; their colours and signs are read here."""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from footwork.levels.guide import Sign
from footwork.world.level import Level, layout_of

FOLDER = Path(__file__).parent
RAIL = bytes.fromhex("b9822e")  # of the tops that the reader gives to fences


def build(name: str) -> Level:
    """Each solid has its layer's colour, as in Tiled."""
    # The readers are slow to import, and most levels don't need them.
    from footwork.formats.level_file import read_level_file
    from footwork.formats.report import Report
    from footwork.formats.roles.table import Choices

    level = read_level_file(FOLDER / f"{name}.tmx", Choices(), Report(), lambda stage, share: None)
    colors = {
        item.get("name", layer.attrib["name"]): bytes.fromhex(layer.attrib["color"][1:])
        for layer in _document(name).iter("objectgroup")
        for item in layer.iter("object")
    }
    for part in layout_of(level).parts:
        red, green, blue = colors.get(part.name, RAIL)
        part.color = (red / 255.0, green / 255.0, blue / 255.0)
    return level


def signs_in(name: str) -> tuple[Sign, ...]:
    """One for each text object."""
    root, signs = _document(name), []
    tile = float(root.attrib["tileheight"])
    for item in root.iter("object"):
        if text := item.findtext("text"):
            left, top, width, height = (float(item.attrib[key]) / tile for key in ("x", "y", "width", "height"))
            signs.append(Sign(text, (left + width / 2.0, -top - height / 2.0, 0.0), height=height))
    return tuple(signs)


@cache
def _document(name: str) -> ElementTree.Element:
    return ElementTree.parse(FOLDER / f"{name}.tmx").getroot()
