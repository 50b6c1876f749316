"""The side view's shapes and art, and its real window."""

import json
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import footwork as fw
from footwork.formats.art import Art, Sprites
from footwork.game.meshes.side.ground import Ground
from footwork.game.meshes.side.tile_art import TileArt

MAGENTA, CYAN, YELLOW = (255, 0, 255), (0, 255, 255), (255, 255, 0)


def share(picture, color):
    return (np.abs(np.asarray(picture.convert("RGB"), int) - color).max(axis=2) < 12).mean()


@pytest.fixture
def tower(tmp_path):
    """A floor of tiles and a ladder. The checkpoints' messages say where the character has gone."""
    image = Image.new("RGB", (8, 4), YELLOW)  # the second tile isn't used, and must not bleed into the first
    image.paste(MAGENTA, (0, 0, 2, 4))
    image.paste(CYAN, (2, 0, 4, 4))
    image.save(tmp_path / "tiles.png")
    boxes = {"fw_spawn": (9, 11, 1, 1), "fw_climbable": (9, 4, 1, 8), "top fw_checkpoint": (9, 4, 1, 1)}
    boxes |= {"west fw_checkpoint": (5, 0, 1, 12)}
    objects = [
        {"id": index, "name": name, "x": 4 * x, "y": 4 * y, "width": 4 * width, "height": 4 * height}
        for index, (name, (x, y, width, height)) in enumerate(boxes.items(), 1)
    ]
    tiles = {"tilewidth": 4, "tileheight": 4}
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 8, "imageheight": 4, **tiles}
    floor = {"type": "tilelayer", "name": "fw_solid", "width": 20, "height": 14, "data": [0] * 240 + [1] * 40}
    layers = [floor, {"type": "objectgroup", "name": "marks", "objects": objects}]
    document = {"type": "map", "orientation": "orthogonal", "width": 20, "height": 14, "layers": layers, **tiles}
    (tmp_path / "tower.tmj").write_text(json.dumps(document | {"tilesets": [tileset | {"columns": 2, "tilecount": 2}]}))
    return "tower.tmj"


def test_a_map_shows_its_art_crisply_or_its_shapes_and_its_ladder_is_climbed(play, tower):
    window = play(tower)
    window.wait_until(lambda: share(window.picture(), MAGENTA) > 0.02)
    floor = window.picture().crop((300, 0, 400, 270))
    rows = np.flatnonzero((np.asarray(floor.convert("RGB")) == MAGENTA).all(axis=2).any(axis=1))
    floor = floor.crop((0, rows[2], 100, rows[-2]))
    assert share(floor, MAGENTA) + share(floor, CYAN) > 0.8
    assert (np.asarray(floor)[..., 2] > 240).all()  # yellow has no blue
    window.tap("v")
    window.wait_until(lambda: share(window.picture(), MAGENTA) == 0.0)
    window.hold_until("Up", "Checkpoint: top")
    assert float(re.search(r"ended at \(9.5, (\S+),", window.interrupt())[1]) > -6.0


def test_the_pointer_aims_the_blast_and_a_broken_image_gets_one_line(play, tower, tmp_path):
    (tmp_path / "tiles.png").write_bytes(b"\x89PNG\r\n\x1a\n and no more")
    window = play(tower, "--profile", "astronaut")
    window.xdotool("mousemove", "--window", window.id, 330, 268)
    window.restart()
    window.xdotool("click", 1)
    window.wait_for("Checkpoint: west")
    first, *rest = window.interrupt().splitlines()
    assert re.fullmatch(r"footwork: the image .*tiles.png is damaged.*\(drawing plain shapes\)", first)
    assert not any("image" in line for line in rest)


def test_the_bow_shows_its_charge_and_its_rope_online(play):
    def ahead():
        """Between the archer and the wall behind, where no sign or gauge is."""
        return window.picture().convert("RGB").crop((20, 30, 125, 170))

    def rope_shows():
        red, green, blue = np.asarray(ahead(), int).transpose(2, 0, 1)
        return ((red > green) & (green > blue + 25))[:80].any(axis=1).sum() > 25

    window = play("caves", "--online", "--bots", "0")
    window.wait_until(lambda: share(window.picture(), (255, 190, 80)) > 0.002)  # the slot in hand
    assert not rope_shows()
    window.tap("2")
    window.xdotool("mousemove", "--window", window.id, 90, 80, "mousedown", 1)
    try:
        window.wait_until(lambda: share(ahead(), (110, 220, 130)) > 0.003)  # the ring, when it is full
    finally:
        window.xdotool("mouseup", 1)
    window.wait_until(rope_shows)


def one_sheet(image, count=1):
    cells = np.stack(np.divmod(np.arange(count, dtype=np.float32), 500), axis=1)
    corners = cells[:, None] + np.array([(0, 1), (1, 1), (1, 0), (0, 0)], np.float32)
    return Art(sprites=[Sprites(image, np.tile(np.array([0, 0, 4, 4], np.int32), (count, 1)), corners)])


def test_a_huge_image_is_refused_unread(tmp_path):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 90_000, 90_000, 8, 6, 0, 0, 0))
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b""))
    art = TileArt(one_sheet(tmp_path / "vast.png"), lambda picture: 1, 100_000)
    assert art.sheets == []
    assert "vast.png is damaged, or over 67,108,864 pixels" in art.problem


def test_of_a_million_tiles_only_those_in_view_are_drawn(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "tiles.png")
    art = TileArt(one_sheet(tmp_path / "tiles.png", 2000 * 500), lambda picture: 1, 4)
    ((_, rows),) = art.within((1000.5, 200.5, 1029.5, 219.5))
    assert len(rows) == 6 * 30 * 20
    assert (rows[:, :2].min(axis=0).tolist(), rows[:, :2].max(axis=0).tolist()) == ([1000, 200], [1030, 220])


def test_of_a_long_level_only_the_ground_in_view_is_drawn():
    level = fw.Level(planar=True)
    level.add_tiles([(x, y) for x in range(2000) for y in range(1 + x % 2)])
    layers = Ground(level).within((1000, -5, 1030, 15))
    assert 990 < layers.turf_mask[:, 0].min() < layers.turf_mask[:, 0].max() < 1040
    assert len(layers.behind) < 6 * 200


def test_turf_grows_only_on_bare_ground_that_faces_up():
    level = fw.Level(planar=True)
    level.add_box((0, -1), (10, 0))
    level.add_box((4, 0), (10, 3))
    x, y = Ground(level).within((-5, -5, 15, 5)).turf_mask[:, :2].T
    assert set(np.round(y).tolist()) == {0, 3}
    assert 4.0 < x[y < 1].max() < 4.5
