import base64
import gzip
import json
import struct
import zlib

import numpy as np
import pytest
from level_files import write
from map_files import D, H, Play, V, corners, load, objects, solid_area, thing, tile, tiles, tileset, tmj, tmx, top_at
from pytest import approx, mark

import footwork as fw
from footwork.formats.maps.tiled.cell_data import zstd

pytestmark = mark.filterwarnings("error")
STEPS = ["..1", "111"]
STEP_CORNERS = {(0, 32), (64, 32), (64, 0), (96, 0), (96, 64), (0, 64)}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(compression, cells=(0, 0, 1, 1, 1, 1)):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(cells)}I", *cells))).decode()


@mark.parametrize("compression", PACKERS)
def test_base64_with_each_compression(tmp_path, compression):
    data = f'<data encoding="base64" compression="{compression}">\n {packed(compression)}\n</data>'
    assert corners(load(tmp_path, tiles("Ground", *STEPS, data=data))) == STEP_CORNERS
    layer = {"type": "tilelayer", "name": "Ground", "encoding": "base64", "compression": compression}
    chunk = {"x": -300, "y": 0, "width": 300, "height": 200, "data": packed(compression, [1] * 60_000)}
    level = fw.load_level(write(tmp_path, tmj(layer | {"chunks": [chunk]}, infinite=True), "map.tmj"))
    assert [corner[:2] for corner in level.bounds] == [(-300, -200), (0, 0)]


def test_csv_tile_elements_and_json_arrays(tmp_path):
    elements = "<data><tile/><tile/>" + '<tile gid="1"/>' * 4 + "</data>"
    layer = {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "encoding": "csv"}
    levels = [load(tmp_path, tiles("Ground", *STEPS, data=data)) for data in (None, elements)]
    levels.append(fw.load_level(write(tmp_path, tmj(layer | {"data": [0, 0, 1, 1, 1, 1]}), "map.json")))
    assert [corners(level) for level in levels] == [STEP_CORNERS] * 3


def test_an_infinite_map_may_have_empty_layers(tmp_path):
    chunk = '<data encoding="csv"><chunk x="-16" y="-32" width="2" height="1">0,1</chunk></data>'
    layers = tiles("Ground", "1", data=chunk), tiles("Walls", "1", data='<data encoding="csv"/>'), "<imagelayer/>"
    path = write(tmp_path, tmx(*layers, attributes='orientation="orthogonal" infinite="1"'), "map.tmx")
    assert [corner[:2] for corner in fw.load_level(path).bounds] == [(-15, 31), (-14, 32)]


def test_a_tile_is_a_metre_unless_scaled_and_pixels_convert(tmp_path):
    plain, halved = [load(tmp_path, tiles("Ground", *STEPS), scale=scale) for scale in (None, 0.5)]
    assert (plain.planar, solid_area(plain), solid_area(halved)) == (True, 4, 1)
    assert (halved.from_pixels((64, 32)), halved.to_pixels((1, -0.5))) == ((1, -0.5, 0), (64, 32))
    assert corners(halved) == STEP_CORNERS


def test_groups_hand_down_offsets_and_names_even_when_hidden(tmp_path):
    inner = tiles("a", "1", attributes='offsetx="1"') + objects("b", thing(100, 0, 32, 32), attributes='offsety="2"')
    groups = f'<group name="Walls" offsetx="10" visible="0"><group offsety="20">{inner}</group></group>'
    assert {(11, 20), (43, 52), (110, 22), (142, 54)} < corners(load(tmp_path, groups))


@mark.parametrize("flips", [h | v | d for h in (0, H) for v in (0, V) for d in (0, D)])
def test_a_tile_flips_diagonally_then_horizontally_then_vertically(tmp_path, flips):
    points = [(0, 32), (24, 32), (0, 16)]
    shape = thing(0, 0, inside='<polygon points="0,32 24,32 0,16"/>')
    points = [(y, x) for x, y in points] if flips & D else points
    points = [(32 - x if flips & H else x, 32 - y if flips & V else y) for x, y in points]
    assert corners(load(tmp_path, tileset(tile(1, shape)), tiles("Ground", [1 | flips]))) == set(points)


def test_a_tile_object_stands_on_its_position_and_a_rectangle_hangs_from_it(tmp_path):
    for attributes, rows in [('gid="1"', {64, 96}), ("", {96, 128})]:
        level = load(tmp_path, objects("Ground", thing(64, 96, 32, 32, attributes=attributes)))
        assert corners(level) == {(x, y) for x in (64, 96) for y in rows}


def test_a_tile_object_is_stretched_flipped_aligned_and_turned_with_its_shape(tmp_path):
    sheet = tileset(tile(1, thing(0, 0, 8, 16)), attributes='objectalignment="center"')
    level = load(tmp_path, sheet, objects("Ground", thing(100, 100, 64, 32, attributes=f'gid="{1 | H}" rotation="90"')))
    assert corners(level) == {(x, y) for x in (100, 116) for y in (116, 132)}


def test_a_tall_tile_rises_from_its_cell_by_its_offset(tmp_path):
    tall = '<tile id="0"><image source="tree.png" width="32" height="96"/></tile><tileoffset x="4" y="0"/>'
    assert corners(load(tmp_path, tileset(tall), tiles("Walls", "1"))) == {(4, -64), (36, -64), (4, 32), (36, 32)}


@mark.parametrize(
    ("shape", "area", "top"),
    [
        (thing(0, 0, 128, 64), 8, 0),
        (thing(0, 0, 64, 128, attributes='rotation="-90"'), 8, 2),
        (thing(0, 0, 64, 64, "<ellipse/>"), np.pi, 0),
        (thing(-32, 0, 128, 64, "<ellipse/>"), 2 * np.pi, 0),
        (thing(0, 0, 128, 64, "<capsule/>"), 4 + np.pi, 0),
        (thing(0, 32, inside='<polygon points="0,0 64,-64 64,0"/>'), 2, 0),
        (thing(32, 64, inside='<polyline points="0,0 64,0"/>', fw_radius=32), 4 + np.pi, -1),
        (thing(32, 64, inside="<point/>", fw_radius=32), np.pi, -1),
    ],
)
def test_objects_of_each_shape(tmp_path, shape, area, top):
    level = load(tmp_path, objects("Ground", shape, thing(0, -99, 64, 64, "<text>Hello</text>")))
    assert (solid_area(level), top_at(level, 1)) == approx((area, top), abs=0.03)


def test_a_polyline_is_left_open(tmp_path):
    level = load(tmp_path, objects("Ground", thing(0, 0, inside='<polyline points="0,0 32,64 64,0"/>')))
    assert top_at(level, 0.5) == -1


def test_shapes_drawn_a_little_off_leave_no_lip(tmp_path):
    block, slope = thing(0.7, 1.5, 31, 31), thing(1, 31, inside='<polygon points="0,0 30,-29.5 31.5,0"/>')
    level = load(tmp_path, tileset(tile(1, block), tile(2, slope)), tiles("Ground", "...2", "1111"))
    assert corners(level) == {(0, 32), (96, 32), (128, 0), (128, 32), (128, 64), (0, 64)}


def test_tiles_merge_across_layers_and_half_tiles_along_rows(tmp_path):
    layers = tiles("Ground", "11..", "....", "2222"), tiles("Walls", "11", attributes='offsetx="64"')
    assert len(load(tmp_path, tileset(tile(2, thing(0, 0, 32, 16))), *layers).triangles) == 2 * 8


@mark.parametrize("template_kind", ["tx", "tj"])
@mark.parametrize("map_kind", ["tmx", "tmj"])
def test_an_instance_overrules_its_template_which_has_tilesets_of_its_own(tmp_path, template_kind, map_kind):
    (tmp_path / "parts").mkdir()
    write(tmp_path, tileset(tile(2, thing(0, 16, 32, 16))), "parts/half.tsx")
    as_xml = thing(0, 0, 32, 32, attributes='gid="6"', fw_solid=True)
    as_xml = f'<template><tileset firstgid="5" source="half.tsx"/>{as_xml}</template>'
    as_json = {"gid": 6, "width": 32, "height": 32, "properties": [{"name": "fw_solid", "value": True}]}
    as_json = {"type": "template", "tileset": {"firstgid": 5, "source": "half.tsx"}, "object": as_json}
    name = f"parts/block.{template_kind}"
    write(tmp_path, as_xml if template_kind == "tx" else as_json, name)
    layer = {"type": "objectgroup", "objects": [{"template": name, "x": 0, "y": 32, "width": 96}]}
    instance = objects("a", f'<object template="{name}" x="0" y="32" width="96"/>')
    content = tmx(f"<group>{instance}</group>") if map_kind == "tmx" else tmj({"type": "group", "layers": [layer]})
    assert corners(fw.load_level(write(tmp_path, content, f"map.{map_kind}"))) == {(0, 16), (96, 16), (0, 32), (96, 32)}


@mark.parametrize("name", ["Château.TMX", "Château.JSON"])
def test_maps_as_windows_saves_them_read_the_same(tmp_path, name):
    def save(text, file):
        return write(tmp_path, "\ufeff" + text.replace("\n", "\r\n"), file)

    (tmp_path / "décor").mkdir()
    save(tileset(tile(1, thing(0, 0, 32, 8))), "décor/Été.TSX")
    layer = {"type": "tilelayer", "name": "Ground é", "width": 1, "height": 1, "data": [1]}
    as_json = json.dumps(tmj(layer, tilesets=[{"firstgid": 1, "source": "décor\\Été.TSX"}]), indent=1)
    as_xml = tmx('<tileset firstgid="1" source="décor/Été.TSX"/>', tiles("Ground é", "1"))
    level = fw.load_level(save(as_xml if name.endswith("TMX") else as_json, name), roles={"Ground é": "solid"})
    assert corners(level) == {(0, 0), (32, 0), (0, 8), (32, 8)}


def test_a_profile_as_windows_saves_it_reads_the_same(tmp_path):
    path = write(tmp_path, "\ufeff# é\r\n[body]\r\nheight = 1.25\r\n[walk]\r\n", "Héros.TOML")
    assert fw.load_profile(path).body == fw.load_profile({"body": {"height": 1.25}, "walk": {}}).body


def test_a_map_of_2000_by_500_is_a_few_outlines(tmp_path):
    cells = np.arange(500)[:, None] >= 100 + np.arange(2000) // 10 % 2
    data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
    layer = {"type": "tilelayer", "name": "Ground", "width": 2000, "height": 500, "data": data}
    level = fw.load_level(write(tmp_path, tmj(layer | {"encoding": "base64", "compression": "zlib"}), "map.tmj"))
    assert solid_area(level) == cells.sum()
    assert len(level.triangles) < 1200
    assert Play(level).hold(0.5) == approx(level.spawns[0][:2])


@mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_other_orientations_are_refused(tmp_path, orientation):
    with pytest.raises(fw.LevelError, match=f"it is '{orientation}', and only orthogonal maps"):
        fw.load_level(write(tmp_path, tmx(attributes=f'orientation="{orientation}"'), "map.tmx"))
