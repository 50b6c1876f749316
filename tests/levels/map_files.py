"""Writes small Tiled and LDtk maps for the tests. A tile is 32 pixels, so a metre is too."""

import json

import numpy as np
from level_files import write

import footwork as fw

PLATFORMER = fw.load_profile("platformer")
H, V, D = 1 << 31, 1 << 30, 1 << 29


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    rows = [
        f'<property name="{key}" type="{kinds[type(value)]}" value="{str(value).lower()}"/>'
        for key, value in values.items()
    ]
    return f"<properties>{''.join(rows)}</properties>"


def thing(x, y, width=0, height=0, inside="", attributes="", **marks):
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f"<object {place} {attributes}>{properties(**marks)}{inside}</object>"


def objects(name, *things, attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(things)}</objectgroup>'


def numbers(rows):
    """Rows are lists of tile numbers, or text with a digit for each and a dot for none."""
    return [[int(cell) if cell != "." else 0 for cell in row] for row in rows]


def tiles(name, *rows, attributes="", data=None, **marks):
    data = data or f'<data encoding="csv">{",".join(str(cell) for row in numbers(rows) for cell in row)}</data>'
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {attributes}>{properties(**marks)}{data}</layer>'


def tile(number, *shapes, attributes="", **marks):
    outlines = f"<objectgroup>{''.join(shapes)}</objectgroup>" if shapes else ""
    return f'<tile id="{number - 1}" {attributes}>{properties(**marks)}{outlines}</tile>'


def tileset(*inside, attributes=""):
    image = '<image source="sheet.png" width="96" height="96"/>'
    size = 'tilewidth="32" tileheight="32" tilecount="9" columns="3"'
    return f'<tileset firstgid="1" name="sheet" {size} {attributes}>{image}{"".join(inside)}</tileset>'


def tmx(*inside, attributes='orientation="orthogonal"'):
    sheet = "" if any(each.startswith("<tileset") for each in inside) else tileset()
    size = 'width="20" height="10" tilewidth="32" tileheight="32"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {size} {attributes}>\n{sheet}\n{"".join(inside)}\n</map>\n'


def tmj(*layers, **changes):
    sheet = {"firstgid": 1, "name": "sheet", "image": "sheet.png", "tilewidth": 32, "tileheight": 32, "columns": 3}
    size = {"width": 20, "height": 10, "tilewidth": 32, "tileheight": 32}
    return {"type": "map", "orientation": "orthogonal", "tilesets": [sheet], "layers": list(layers)} | size | changes


def load(folder, *inside, **options):
    return fw.load_level(write(folder, tmx(*inside), "map.tmx"), **options)


def ldtk_layer(name, kind, **content):
    return {"__identifier": name, "__type": kind, "__gridSize": 32, "layerDefUid": 1} | content


def int_grid(name, *rows):
    cells = [cell for row in numbers(rows) for cell in row]
    return ldtk_layer(name, "IntGrid", __cWid=len(rows[0]), __cHei=len(rows), intGridCsv=cells)


def entity(name, x, y, width=32, height=32, **fields):
    """Placed by the middle of its underside."""
    place = {"px": [x, y], "__grid": [x // 32, (y - 1) // 32], "__pivot": [0.5, 1], "width": width, "height": height}
    values = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    return {"__identifier": name, "__tags": [], "fieldInstances": values} | place


def entities(*listed):
    return ldtk_layer("Entities", "Entities", entityInstances=list(listed))


def ldtk_level(name, *layers, **changes):
    place = {"worldX": 0, "worldY": 0, "pxWid": 128, "pxHei": 96}
    return {"identifier": name, "layerInstances": list(layers)} | place | changes


def ldtk(*levels, values=("wall",), **changes):
    named = [{"value": value, "identifier": name} for value, name in enumerate(values, 1)]
    layer = {"__type": "IntGrid", "uid": 1, "gridSize": 32, "intGridValues": named}
    sheet = {"uid": 7, "relPath": "sheet.png", "enumTags": [{"enumValueId": "Spikes", "tileIds": [2]}]}
    return {"defs": {"layers": [layer], "tilesets": [sheet]}, "worldLayout": "Free", "levels": list(levels)} | changes


def load_ldtk(folder, project, **options):
    return fw.load_level(write(folder, json.dumps(project), "world.ldtk"), **options)


def corners(level):
    """Of every solid, in the map's pixels."""
    points = {level.to_pixels(corner) for triangle in level.triangles for corner in triangle}
    return {(round(x, 6), round(y, 6)) for x, y in points}


def solid_area(level):
    """In square metres, for solids with an inside."""
    a, _, c = np.array(level.triangles[::2]).swapaxes(0, 1)
    return float((a[:, 0] * c[:, 1] - c[:, 0] * a[:, 1]).sum() / 2)


def top_at(level, x):
    hit = level.raycast((x, 50), (0, -1), 100)
    return hit and round(hit.point[1], 6)


class Play:
    def __init__(self, level, at=None):
        self.sim = fw.Simulation(level)
        self.hero = self.sim.spawn(PLATFORMER, at=at)
        self.kinds = []

    def hold(self, seconds, move=(0, 0), buttons=0):
        """Returns where it ends."""
        self.hero.input = fw.Input(move, buttons=buttons)
        for _ in range(round(60 * seconds)):
            self.kinds += [event.kind for event in self.sim.step()]
        return self.hero.position[:2]
