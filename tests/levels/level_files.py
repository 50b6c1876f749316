"""Writes small level files for the tests, and runs the command line."""

import base64
import json
import struct
import subprocess
import sys
from pathlib import Path

import pytest

import footwork as fw

HERE = Path(__file__).parent
REAL = HERE.parents[2] / "shared" / "levels"
needs_real_levels = pytest.mark.skipif(not REAL.is_dir(), reason="the real levels are absent")

FLOOR = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf -4 -3 -2 -1\n"
BOX_FACES = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]


def obj_box(name, low, high):
    corners = [f"v {x} {y} {z}" for z in (low[2], high[2]) for y in (low[1], high[1]) for x in (low[0], high[0])]
    faces = ["f " + " ".join(str(index - 8) for index in face) for face in BOX_FACES]
    return "\n".join([f"o {name}", *corners, *faces, ""])


def gltf(*nodes, **changes):
    """Mesh 0 is a 10 m square that faces up. Node 0 is a floor made of it, and `nodes` follow."""
    data = struct.pack("<12f6H", -5, 0, -5, -5, 0, 5, 5, 0, 5, 5, 0, -5, 0, 1, 2, 0, 2, 3)
    everything = [{"name": "Floor", "mesh": 0}, *nodes]
    children = {child for node in everything for child in node.get("children", [])}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [index for index in range(len(everything)) if index not in children]}],
        "nodes": everything,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [
            {"byteLength": 60, "uri": "data:application/gltf-buffer;base64," + base64.b64encode(data).decode()}
        ],
    } | changes


def write(folder, content, name=None):
    """A dict becomes glTF, and text becomes OBJ."""
    path = folder / (name or ("level.gltf" if isinstance(content, dict) else "level.obj"))
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def upward_areas(level):
    """Each triangle's area as seen from above; negative where it faces down."""
    return [((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2 for a, b, c in level.triangles]


def is_refused(path):
    """Any exception but a one-line LevelError fails the test."""
    try:
        fw.load_level(path)
    except fw.LevelError as error:
        message = str(error)
    else:
        return False
    assert message.startswith(str(path))
    assert message.isprintable()
    return True


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []:
        yield value, key
        yield from slots(value[key])


def check(*arguments):
    command = [sys.executable, "-m", "footwork", "check", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)
