"""Makes the level of the starter game `temple`, as Blender would export it: python tools/temple_level.py"""

import json
import struct
from itertools import product
from pathlib import Path

FILE = Path(__file__).parents[1] / "src" / "footwork" / "starters" / "temple" / "temple.glb"
COLORS = {"sand": "f0dca8", "pale": "e4cc94", "stone": "c8a888", "dark": "a88468", "red": "d8604c", "tile": "58b8b8"}
COLORS |= {"leaf": "58b058", "wood": "8a6040", "gate": "4878b8", "gold": "ffd23e", "water": "38a0e8", "sea": "2c78c0"}
FACES = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
nodes = []


def box(name, color, low, high):
    middle, size = (
        [(a + b) / 2 for a, b in zip(low, high, strict=True)],
        [b - a for a, b in zip(low, high, strict=True)],
    )
    nodes.append({"name": name, "translation": middle, "scale": size, "mesh": list(COLORS).index(color)})


def around(name, color, x, y, z, width, height):
    box(name, color, (x - width / 2, y, z - width / 2), (x + width / 2, y + height, z + width / 2))


def paving(near, far, top=0.0, colors=("sand", "pale")):
    for x, z in product(range(-8, 8, 2), range(far, near, 2)):
        box("Floor", colors[(x + z) // 2 % 2], (x, -6, z), (x + 2, top, z + 2))


def sign(text, x, y, z):
    nodes.append({"name": "Sign", "translation": [x, y, z], "extras": {"text": text}})


def gateway(z, opened_by):
    for low, high in [((-8, 0), (-1.5, 7)), ((1.5, 0), (8, 7)), ((-1.5, 3.5), (1.5, 7))]:
        box("Wall", "stone", (*low, z - 1), (*high, z))
    box("Lintel", "red", (-2.5, 3.5, z - 1.2), (2.5, 4.2, z + 0.2))
    box(f"Gate fw_door(offset=0,0,3.4, opened_by={opened_by})", "gate", (-1.5, 0, z - 0.7), (1.5, 3.5, z - 0.3))
    box("Checkpoint fw_checkpoint", "gold", (-2, 0, z - 4), (2, 3, z - 2))


def build():
    nodes.append({"name": "Spawn", "translation": [0, 0, 0]})
    box("Sea fw_hazard", "sea", (-300, -9, -300), (300, -5, 300))
    box("Wall", "stone", (-9, -6, 8), (9, 7, 9))
    for x in (-9, 8):
        box("Wall", "stone", (x, -6, -62), (x + 1, 7, 8))
        box("Frieze", "red", (x - 0.15, 5.5, -62), (x + 1.15, 6, 8))
        for z in range(-58, 8, 8):
            around("Pillar", "dark", x + 0.5, -4, z, 1.6, 11.6)
    for x, z in [(-5.5, -3), (5.5, -6), (-5, -23)]:
        around("Trunk", "wood", x, 0, z, 0.5, 3.4)
        around("Leaves", "leaf", x, 3.4, z, 2.8, 0.7)
        around("Leaves", "leaf", x, 4.1, z, 1.6, 0.6)

    paving(8, -10)
    paving(-10, -20, -3.5, ("tile", "pale"))
    box("Pool fw_water", "water", (-8.5, -4, -20.5), (8.5, -0.25, -9.5))
    around("Sunken fw_switch(once)", "red", 0, -3.5, -15, 2.4, 0.5)
    sign("A switch lies under the water. Hold C to dive, and Space to rise", 0, 0, -9)
    sign("Press Space at the edge to get out", 0, 0, -20)
    paving(-20, -62)
    gateway(-26, "Sunken")

    sign("Jump on the sentries. Both plates open the gate, and each stays down for a while", 0, 0, -30)
    for x in (-5.5, 5.5):
        around("Plate fw_switch(plate, hold=10)", "red", x, 0, -43, 2, 0.15)
        around("Sentry fw_sentry", "red", 0.7 * x, 0, -38, 1, 1)
        around("Pillar", "stone", x, 0, -35.5, 1.6, 4)
    gateway(-48, "Plate")

    sign("Jump at a ledge to catch it, and jump again to climb", 0, 0, -54)
    for step, z in enumerate((-55, -58.5)):
        box("Terrace", ("dark", "stone")[step], (-8, 0, -62), (8, 3.0 * (step + 1), z))
        box("Edge", "red", (-8, 3.0 * (step + 1) - 0.3, z), (8, 3.0 * (step + 1), z + 0.05))
    box("Checkpoint fw_checkpoint", "gold", (-8, 6, -61), (8, 9, -59))
    sign("Jump, and hold Space to glide", 0, 6, -60)
    box("Island", "sand", (-5, -6, -86), (5, 0, -74))
    around("Altar", "dark", 0, 0, -82, 3, 0.3)
    around("Idol fw_idol", "gold", 0, 0.3, -82, 1.2, 1.8)
    around("Goal fw_goal", "gold", 0, 0.3, -82, 1.2, 1.8)
    for x, z in product((-4, 4), (-85, -79)):
        around("Pillar", "stone", x, 0, z, 0.9, 5)
    box("Roof", "red", (-5, 5, -86), (5, 5.6, -78))
    for x, y, z in [
        (0, 0.6, -5),
        (-6, -3, -12),
        (6, -3, -18),
        (0, 0.6, -38),
        (-6, 3.6, -57),
        (0, 6.2, -68),
        (6, 0.6, -23),
    ]:
        around("Gem fw_pickup(gem)", "gold", x, y, z, 0.7, 0.7)


def linear(color):
    return [round(((part / 255 + 0.055) / 1.055) ** 2.4, 4) for part in bytes.fromhex(color)] + [1]


if __name__ == "__main__":
    build()
    corners = [side for z, y, x in product((-0.5, 0.5), repeat=3) for side in (x, y, z)]
    data = struct.pack("<24f36H", *corners, *(index for a, b, c, d in FACES for index in (a, b, c, a, c, d)))
    cube = {"attributes": {"POSITION": 0}, "indices": 1}
    scene = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [cube | {"material": index}]} for index in range(len(COLORS))],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": linear(color), "metallicFactor": 0}}
            for name, color in COLORS.items()
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-0.5] * 3, "max": [0.5] * 3},
            {"bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 72}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(scene, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    FILE.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
