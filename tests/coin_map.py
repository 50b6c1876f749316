"""A Tiled map with art, and a roles file that makes one tile a coin and some of the floor ice."""

import json

from PIL import Image

FLOOR, COIN, WALL = (255, 0, 255), (0, 255, 0), (40, 40, 40)
ICE = (182, 230, 255)  # as the game draws it
ROLES = {"Wall": "decor", "Floor": "solid", "Rink": "solid surface(ice) grip(0.1)", "Coins": "pickup(coin)"}


def write_coin_map(folder):
    """From the left: the spawn, the coin, a checkpoint and the ice."""
    image = Image.new("RGB", (12, 4))
    for index, color in enumerate([FLOOR, COIN, WALL]):
        image.paste(color, (4 * index, 0, 4 * index + 4, 4))
    image.save(folder / "tiles.png")
    cells = {
        "Wall": [3] * 60,
        "Floor": [0] * 40 + [1] * 12 + [0] * 8,
        "Rink": [0] * 52 + [1] * 8,
        "Coins": [0] * 27 + [2] + [0] * 32,
    }
    size, tiles = {"width": 20, "height": 3}, {"tilewidth": 4, "tileheight": 4}
    layers = [{"type": "tilelayer", "name": name, "data": data, **size} for name, data in cells.items()]
    places = {"fw_spawn": 4, "fw_checkpoint": 9}
    marks = [{"id": x, "name": name, "x": 4 * x, "y": 4, "width": 4, "height": 4} for name, x in places.items()]
    layers.append({"type": "objectgroup", "name": "marks", "objects": marks})
    sheet = {"firstgid": 1, "name": "a", "image": "tiles.png", "imagewidth": 12, "imageheight": 4, **tiles}
    document = {"type": "map", "orientation": "orthogonal", "layers": layers, **size, **tiles}
    (folder / "map.tmj").write_text(json.dumps(document | {"tilesets": [sheet | {"columns": 3, "tilecount": 3}]}))
    roles = "".join(f'{name} = "{role}"\n' for name, role in ROLES.items())
    (folder / "map.roles.toml").write_text(f"version = 1\n[roles]\n{roles}")
    return folder / "map.tmj"
