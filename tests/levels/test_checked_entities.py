"""Entities in what `footwork check` prints and draws."""

import numpy as np
from level_files import check
from PIL import Image
from pytest import mark

import footwork as fw
from footwork import entities
from footwork.picture.side import draw_side
from footwork.picture.views import draw_views
from footwork.profile import BUILT_IN_BEHAVIORS


def test_check_lists_a_few_of_each_kind_with_the_settings_that_were_chosen(tmp_path):
    result = check("gym", "--picture", tmp_path / "gym.png")
    lines = [line.removeprefix("  entities").strip() for line in result.stdout.splitlines()]
    assert {kind.name for kind in BUILT_IN_BEHAVIORS} <= {line.partition(":")[0] for line in lines}
    assert "launch: 'pad', a box at (10, 0.07, 39.5), 1.6 x 0.15 x 1.6 m; velocity=(0, 14, 0)" in lines
    assert "pushable: 'crate', a solid box at (-5, 0.5, 37.9), 1 x 1 x 1 m" in lines
    assert [line for line in lines if line.startswith("pickup")][3:] == ["pickup: 4 more"]
    with Image.open(tmp_path / "gym.png") as picture:
        assert (np.abs(np.array(picture, int)[:660] - (255, 204, 38)).max(axis=2) < 12).sum() > 100


@mark.parametrize(("planar", "draw"), [(True, draw_side), (False, draw_views)])
@mark.parametrize("size", [0.01, 2])
@mark.parametrize("shape", ["box", "ball"])
def test_an_entity_of_any_size_shows_even_beyond_the_solids(planar, draw, size, shape):
    level = fw.Level(planar=planar)
    level.add_box((-9, -1, 0 if planar else -9), (9, 0, 0 if planar else 9))
    level.add_entity(entities.Water())

    def purple():
        red, green, blue = np.array(draw(level, np.zeros((0, 3)), np.zeros((0, 3))), int)[:-96].transpose(2, 0, 1)
        return ((red > green + 20) & (blue > red + 20)).sum()

    assert purple() == 0
    shapes = {"box": ((20, 5, 0), (20 + size, 5 + size, 0 if planar else size)), "ball": ((20, 5, 0), size)}
    level.add_entity(entities.Teleport(), **{shape: shapes[shape]})
    assert purple() > 20
