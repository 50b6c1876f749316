"""Maps that other people made, for other games."""

import json

import numpy as np
from level_files import REAL, needs_real_levels
from map_files import Play, solid_area, top_at
from pytest import approx, mark

import footwork as fw
from footwork.world.level import layout_of

pytestmark = [needs_real_levels, mark.filterwarnings("ignore:.*no name says what is solid")]
LADDERS = "arcade/tiled_maps/map_with_ladders.json"
CAVES = "ldtk/Typical_2D_platformer_example.ldtk"
DEMO = "bevy-ecs-tiled/demo.tmx"
ENCODINGS = [
    f"pytiled-encodings/{kind}/map.{suffix}"
    for kind in ("b64_gzip", "b64_zstd", "infinite_map_b64")
    for suffix in ("tmx", "json")
]
MAPS = [LADDERS, CAVES, DEMO, "ldtk/SeparateLevelFiles.ldtk", *ENCODINGS]
MAPS += [f"arcade/tiled_maps/{name}.json" for name in ("pymunk_test_map", "map2_level_1")]
MAPS += [f"tiled-sticker-knight/{name}.tmx" for name in ("sandbox", "sandbox2")]
CLIMB = fw.Button.CLIMB


def load(name, **options):
    return fw.load_level(REAL / name, **options)


@mark.parametrize("name", MAPS)
def test_a_character_stands_at_the_spawn(name):
    level = load(name)
    play = Play(level)
    assert play.hold(1) == approx(level.spawns[0][:2], abs=1e-6)
    assert (play.hero.grounded, "respawn" in play.kinds) == (True, False)


@mark.parametrize("name", ENCODINGS)
def test_every_encoding_holds_48_cells(name):
    assert solid_area(load(name)) == 48


def test_the_infinite_map_has_107_tiles_of_which_four_are_doors_and_signs():
    level = load(DEMO)
    drawn = np.concatenate([batch.corners for batch in layout_of(level).art.sprites if "sheet" in batch.image.name])
    columns, rows = (drawn.mean(axis=1) * (1, -1) - 0.5).T
    assert (len(drawn), columns.min(), columns.max(), rows.min(), rows.max()) == (107, -12, 14, 2, 10)
    assert solid_area(level) == approx(93 + 3 / 2 + 7 * 74 / 128)


def test_separate_level_files_lie_side_by_side():
    name = "ldtk/SeparateLevelFiles.ldtk"
    assert solid_area(load(name)) == 51
    assert [load(name, area=f"World_Level_{index}").bounds[0][0] // 15 for index in range(3)] == [0, 1, 2]


@mark.parametrize(("name", "start", "top"), [(DEMO, (6, -8), -5), (LADDERS, (5, -16), -12)])
def test_slopes_are_walked_up(name, start, top):
    assert Play(load(name), start).hold(1.15, (1, 0))[1] == approx(top)


def ladders_of_the_caves():
    """Column, top and bottom of each, straight from the file."""
    cells = set()
    for level in json.loads((REAL / CAVES).read_bytes())["levels"]:
        (layer,) = [layer for layer in level["layerInstances"] if layer["intGridCsv"]]
        found = np.argwhere(np.reshape(layer["intGridCsv"], (-1, layer["__cWid"])) == 2)
        cells |= {(x + level["worldX"] // 16, y + level["worldY"] // 16) for y, x in found.tolist()}
    tops, bottoms = (sorted((x, y) for x, y in cells if (x, y + way) not in cells) for way in (-1, 1))
    return [(x, -top, -bottom - 1) for (x, top), (_, bottom) in zip(tops, bottoms, strict=True)]


@mark.parametrize("name", [CAVES, LADDERS])
def test_the_platformer_climbs_every_ladder_and_comes_back(name):
    level, ladders = load(name), ladders_of_the_caves() if name == CAVES else [(13, -1, -7)]
    assert ladders
    for column, top, bottom in ladders:
        play = Play(level, (column + 0.5, bottom))
        play.hold(5, (0, 1), CLIMB)
        assert play.hold(0.5) == approx((column + 0.5, top))
        assert play.hold(5, (0, -1), CLIMB) == approx((column + 0.5, bottom))


def test_arcades_platform_goes_between_its_boundaries_at_a_pixel_a_frame():
    """Its game draws the map, which is 17 tiles high, with 64 pixels to a tile."""
    level = load(LADDERS)
    play = Play(level, level.from_pixels((2220 + 64, 1834 - 128)))
    tops = [64 * (17 + play.hold(1 / 60)[1]) for _ in range(800)]
    assert np.diff(tops[:300]) == approx(1)
    assert (min(tops) - 64, max(tops)) == approx((150, 580), abs=0.01)


def test_arcades_ground_is_solid_though_few_of_its_tiles_have_shapes():
    assert [top_at(load(LADDERS), x) for x in (1.5, 3.5, 8.5, 15.5)] == [-16, -10, -14.5, -2]


def test_arcades_pond_can_be_fallen_into():
    play = Play(load(LADDERS), (15.5, -16))
    play.hold(1, (1, 0))
    assert "hazard" in play.kinds
