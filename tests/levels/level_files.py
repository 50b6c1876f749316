"""Writes small level files for the tests, and runs the command line."""

import base64
import json
import re
import struct
import subprocess
import sys
import warnings
from ast import literal_eval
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


def guessed(load, *arguments, **options):
    """The level, and the roles that its one warning gives. Any other warning fails the test."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        level = load(*arguments, **options)
    if not caught:
        return level, {}
    (warning,) = caught
    found = re.fullmatch(r"\S+: guessed roles=(\{.*\}), where .*", str(warning.message))
    assert found, warning.message
    return level, literal_eval(found[1])


def cube(name, at=(0, 1, 0), size=(2, 2, 2), **more):
    """A node for `scene`."""
    return {"mesh": 1, "translation": list(at), "scale": list(size)} | ({"name": name} if name else {}) | more


def scene(*nodes, **changes):
    """As `gltf`, with a spawn after the nodes, and a metre cube as mesh 1 if that is used."""
    corners = [side for z in (-0.5, 0.5) for y in (-0.5, 0.5) for x in (-0.5, 0.5) for side in (x, y, z)]
    data = struct.pack("<24f36H", *corners, *(index for a, b, c, d in BOX_FACES for index in (a, b, c, a, c, d)))
    file = gltf(*nodes, {"name": "Spawn", "translation": [-4, 0, -4]}, **changes)
    if all(node.get("mesh") != 1 for node in nodes) and "'mesh': 1" not in repr(changes):
        return file
    file["buffers"].append({"byteLength": 168, "uri": "data:;base64," + base64.b64encode(data).decode()})
    file["bufferViews"].append({"buffer": 1, "byteLength": 168})
    file["accessors"].append({"bufferView": 1, "componentType": 5126, "count": 8, "type": "VEC3"})
    file["accessors"].append({"bufferView": 1, "byteOffset": 96, "componentType": 5123, "count": 36, "type": "SCALAR"})
    file["meshes"].append({"primitives": [{"attributes": {"POSITION": 2}, "indices": 3}]})
    return file


def height_at(level, x, z=0):
    hit = level.raycast((x, 50, z), (0, -1, 0), 100)
    return hit and round(hit.point[1], 6)


def events_at(level, at):
    """What happens to a character who starts there."""
    sim = fw.Simulation(level)
    sim.spawn(fw.load_profile("platformer"), at=at)
    return {event.kind for _ in range(12) for event in sim.step()}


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
