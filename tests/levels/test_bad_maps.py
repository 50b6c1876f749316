import base64
import copy
import os
import random
import re
import zlib

import pytest
from level_files import FLOOR, is_refused, slots, write
from map_files import (
    entities,
    entity,
    int_grid,
    ldtk,
    ldtk_layer,
    ldtk_level,
    objects,
    properties,
    thing,
    tile,
    tiles,
    tileset,
    tmj,
    tmx,
)
from pytest import mark

import footwork as fw
from footwork.formats.maps.tiled.cell_data import zstd

GROUND = tiles("Ground", "11")


def packed(data, compression, width=1, height=1):
    layer = {"type": "tilelayer", "name": "Ground", "width": width, "height": height, "encoding": "base64"}
    return tmj(layer | {"compression": compression, "data": base64.b64encode(data).decode()})


def marked(**marks):
    return tmx(GROUND, objects("a", thing(0, 0, attributes='name="Odd"', **marks)))


def from_file(source):
    return tmx(f'<tileset firstgid="1" source="{source}"/>', GROUND)


def in_groups(depth):
    return tmj() | {"layers": [{"type": "group", "layers": in_groups(depth - 1)["layers"]}] if depth else []}


ZEROS = bytes(20_000_000)
CHEQUERS = b"\1\0\0\0\0\0\0\0" * (2001 * 250)
BAD = [
    ("a.tmx", tmx(GROUND)[:-20], "cut short"),
    ("a.tmx", tmx(GROUND).replace("Ground", "é").encode("latin-1"), "not UTF-8"),
    ("a.tmx", '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "declares XML entities"),
    ("a.tmx", tmx("<group>" * 5000 + "</group>" * 5000), "XML is nested over 64 deep"),
    ("a.tmj", in_groups(70), "groups are nested over 64 deep"),
    ("a.json", "[" * 100_000, "nested too deeply"),
    ("a.json", {"name": "a package"}, "isn't a Tiled map or an LDtk project"),
    ("a.tsx", tileset(), "load a map that uses it"),
    ("a.ldtkl", "{}", "load the .ldtk file"),
    ("a.tmx", tmx(tiles("Coins", "1")), "nothing in it is solid"),
    ("a.tmx", tmx(GROUND.replace("1,1", "1")), "layer 'Ground': its data has 1 cells, and its size calls for 2"),
    ("a.tmx", tmx(GROUND.replace("1,1", "1,x")), "its data is damaged"),
    ("a.tmx", tmx(GROUND.replace("1,1", "1,-1")), "must hold whole numbers"),
    ("a.tmx", tmx(objects("Ground", thing("nan", 0))), "x must be a number"),
    ("a.tmx", tmx(objects("Ground", thing(1e9, 0, 9, 9))), "within ±1e+06"),
    ("a.tmj", packed(zlib.compress(ZEROS), "zlib"), "doesn't hold the 1 cells"),
    ("a.tmj", packed(zlib.compress(bytes(8))[:-2], "zlib", 2), "doesn't hold the 2 cells"),
    ("a.tmj", packed(zstd.compress(ZEROS), "zstd", 3), "doesn't hold the 3 cells"),
    ("a.tmj", packed(zstd.compress(bytes(16)) + zstd.compress(ZEROS), "zstd", 4), "doesn't hold the 4 cells"),
    ("a.tmj", packed(b"", "lzma"), "compression must be zlib, gzip or zstd"),
    ("a.tmj", packed(b"", "zlib", 10**6, 10**6), "cells, and the limit is 32,000,000"),
    ("a.tmj", packed(zlib.compress(b"\1\0\0\0" * 5_000_000), "zlib", 5000, 1000), "tiles, and the limit is 4,000,000"),
    ("a.tmj", packed(zlib.compress(CHEQUERS), "zlib", 2001, 500), "triangles, and the limit is 2,000,000"),
    ("a.tmj", packed(b"\1\0\0\0", "") | {"tilesets": []}, "tile 1, which is in none of the tilesets"),
    ("a.tmx", from_file("gone.tsx"), "tileset 'gone.tsx': there is no such file"),
    ("a.tmx", from_file("."), "it is a folder"),
    ("a.tmx", from_file("a.tmx"), "isn't a Tiled tileset"),
    ("a.tmx", from_file("C:/art/a.tsx"), "only refer to local files"),
    ("a.tmx", tmx(objects("a", '<object template="a.tmx"/>')), "isn't a Tiled template"),
    ("a.tmx", marked(fw_move="1,2,3"), "object 'Odd': fw_move must be numbers in pairs"),
    ("a.tmx", marked(fw_gravity=True), "needs fw_reach"),
    ("a.tmx", marked(fw_gravity="0,1"), "needs a shape with an inside"),
    ("a.tmx", tmx(tileset(tile(1, fw_spin=9)), GROUND), "cells can't move alone"),
    ("a.tmx", tmx(properties(fw_space=True), GROUND), "needs an fw_planet or an fw_gravity"),
    ("a.ldtk", ldtk(), "has no levels"),
    ("a.ldtk", ldtk(ldtk_level("A", layerInstances=None, externalRelPath="b")), "'A': file 'b': there is no such"),
    ("a.ldtk", ldtk(ldtk_level("A", int_grid("Map", "1") | {"__cHei": 2})), "intGridCsv has 1 cells"),
]


@mark.parametrize(("name", "content", "cause"), BAD, ids=[cause for _, _, cause in BAD])
def test_a_bad_map_gets_a_line_with_its_name_and_the_cause(tmp_path, name, content, cause):
    with pytest.raises(fw.LevelError, match=f"{name}: .*{re.escape(cause)}"):
        fw.load_level(write(tmp_path, content, name))


def test_a_template_cannot_multiply_a_small_map(tmp_path):
    write(tmp_path, f"<template>{thing(0, 0, note='x' * 1_000_000)}</template>", "big.tx")
    with pytest.raises(fw.LevelError, match="characters of names and properties, and the limit"):
        fw.load_level(write(tmp_path, tmx(objects("a", '<object template="big.tx"/>' * 5000)), "a.tmx"))


@mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(fw.LevelError, match="not a regular file"):
        fw.load_level(write(tmp_path, from_file("pipe"), "a.tmx"))
    images = [f'<imagelayer><image source="{source}"/></imagelayer>' for source in ("pipe", "a.tmx", "C:/a.png")]
    assert fw.load_level(write(tmp_path, tmx(GROUND, *images), "a.tmx")).triangles


@mark.parametrize(("content", "name"), [(FLOOR, "a.obj"), (tmx(GROUND), "a.tmx")])
def test_area_is_only_for_ldtk(tmp_path, content, name):
    with pytest.raises(fw.LevelError, match="area is for LDtk"):
        fw.load_level(write(tmp_path, content, name), area="A")


def sound_tiled_map():
    def marks(**values):
        return {"properties": [{"name": key, "value": value} for key, value in values.items()]}

    box = {"name": "a", "x": 1, "y": 2, "width": 64, "height": 32, "rotation": 10}
    line = {"polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 9}]}
    things = [box | {"gid": 2} | marks(fw_move="1,2", fw_speed=3), box | {"ellipse": True} | marks(fw_planet=True)]
    things += [line | marks(fw_radius=4, fw_gravity=True, fw_priority=1, fw_prop=True), box | {"type": "Player"}]
    things += [box | {"type": "Platform"} | marks(change_y=1, boundary_bottom=0, boundary_top=500)]
    document = tmj(
        {"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [1, 2], "offsetx": 1, "opacity": 1},
        {"type": "group", "layers": [{"type": "objectgroup", "name": "Ladders", "objects": things}]},
        {"type": "imagelayer", "image": "a.png", "imagewidth": 9, "imageheight": 9, "repeatx": True},
        backgroundcolor="#102030",
    )
    outlined = {"id": 1, "image": "b.png", "imagewidth": 32, "imageheight": 40, "objectgroup": {"objects": [box, line]}}
    document["tilesets"][0] |= {"tiles": [outlined], "tileoffset": {"x": 1, "y": 1}, "spacing": 1, "margin": 1}
    return document


def sound_ldtk_project():
    lift = entity("Lift", 16, 32, fw_move=[{"cx": 2, "cy": 0}])
    lift["__tile"] = {"tilesetUid": 7, "x": 0, "y": 0, "w": 8, "h": 8}
    painted = [{"px": [0, 0], "src": [0, 0], "t": 2, "f": 1, "a": 1}]
    layers = entities(lift), int_grid("Map", "12"), ldtk_layer("Walls", "Tiles", gridTiles=painted, __tilesetDefUid=7)
    place = {"cropRect": [0, 0, 8, 8], "scale": [1, 1], "topLeftPx": [0, 0]}
    return ldtk(ldtk_level("A", *layers, bgRelPath="a.png", __bgPos=place), values=["wall", "ladder"])


@mark.filterwarnings("ignore::UserWarning")
@mark.parametrize("sound", [sound_tiled_map(), sound_ldtk_project()], ids=["Tiled", "LDtk"])
def test_a_map_with_wrong_values_never_gives_a_traceback(tmp_path, sound):
    chance = random.Random(1)
    wrong = [
        None,
        True,
        -1,
        0,
        3,
        0.5,
        1e-300,
        10**9,
        2**52,
        10**400,
        float("nan"),
        "",
        "x\n\0",
        [],
        [[]],
        {},
        {"a": 1},
    ]
    assert not is_refused(write(tmp_path, sound, "a.json"))
    refused = 0
    for _ in range(500):
        document = copy.deepcopy(sound)
        holder, key = chance.choice(list(slots(document)))
        holder[key] = chance.choice(wrong)
        refused += is_refused(write(tmp_path, document, "a.json"))
    assert 200 < refused < 500
