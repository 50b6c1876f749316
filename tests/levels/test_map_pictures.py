"""The side view, and through it a map's art."""

import numpy as np
from level_files import check, write
from map_files import D, H, V, int_grid, ldtk, ldtk_layer, ldtk_level, load, objects, thing, tiles, tmx
from PIL import Image
from pytest import mark

from footwork.world.level import layout_of

FLOOR = tiles("Ground", "..", "..", "22")


def picture(folder, content, name):
    """Tile 1 is red at its top right, and blue at its top left."""
    sheet = Image.new("RGBA", (96, 96))
    sheet.paste("blue", (0, 0, 16, 16))
    sheet.paste("red", (16, 0, 32, 16))
    sheet.save(folder / "sheet.png")
    result = check(write(folder, content, name), "--picture", folder / "seen.png")
    assert result.returncode == 0, result.stderr
    with Image.open(folder / "seen.png") as image:
        return np.array(image)[:-70].astype(int)


def blue_to_red(pixels):
    red, blue = (np.argwhere(pixels[..., channel] - pixels[..., 1] > 160).mean(axis=0) for channel in (0, 2))
    down, right = np.round((red - blue) / np.linalg.norm(red - blue))
    return right, down


@mark.parametrize(
    ("part", "way"),
    [
        (tiles("Background", [1]), (1, 0)),
        (tiles("Background", [1 | H]), (-1, 0)),
        (tiles("Background", [1 | D | V]), (0, -1)),
        (objects("Background", thing(0, 0, 32, 32, attributes='gid="1" rotation="90"')), (0, 1)),
        ('<imagelayer><image source="sheet.png"/></imagelayer>', (1, 0)),
    ],
)
def test_tiled_art_is_drawn_the_right_way_round(tmp_path, part, way):
    assert blue_to_red(picture(tmp_path, tmx(FLOOR, part), "map.tmx")) == way


def test_ldtk_art_is_flipped_and_its_first_layer_is_in_front(tmp_path):
    def layer(flips):
        painted = [{"px": [0, 0], "src": [0, 0], "f": flips}]
        return ldtk_layer("Art", "AutoLayer", autoLayerTiles=painted, __tilesetDefUid=7)

    project = ldtk(ldtk_level("A", layer(1), layer(0), int_grid("Map", "..", "..", "11")))
    assert blue_to_red(picture(tmp_path, project, "a.ldtk")) == (-1, 0)


def test_each_kind_of_thing_shows_in_its_colour(tmp_path):
    colors = {"hazard": (225, 45, 40), "climbable": (135, 190, 20), "oneway": (70, 200, 215), "prop": (255, 125, 170)}
    colors |= {"gravity": (110, 85, 235), "spawn": (0, 170, 90)}
    things = [thing(64 * place, 0, 32, 32, **{f"fw_{mark}": True}) for place, mark in enumerate(colors)]
    pixels = picture(tmp_path, tmx(FLOOR, objects("a", *things)), "map.tmx")
    found = [np.argwhere(np.abs(pixels - color).max(axis=2) < 40)[:, 1] for color in colors.values()]
    assert min(map(len, found)) > 50
    middles = [np.median(columns) for columns in found]
    assert middles == sorted(middles)


def test_art_rides_its_platform_and_leaves_out_the_hidden_and_the_player(tmp_path):
    def sprite(x, attributes="", **marks):
        return thing(x, 32, 32, 32, attributes=f'gid="1" {attributes}', **marks)

    things = sprite(0, 'type="Player"'), thing(0, 0, 9, 9, fw_spin=9), sprite(64, fw_spin=9), sprite(96, 'visible="0"')
    level = load(tmp_path, tiles("Ground", "1", attributes='visible="0"'), objects("a", *things, sprite(128)))
    assert [(batch.platform, batch.corners[:, 0, 0].tolist()) for batch in layout_of(level).art.sprites] == [
        (1, [2]),
        (None, [4]),
    ]
