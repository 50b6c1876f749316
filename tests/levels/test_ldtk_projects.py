import json

import pytest
from level_files import check, guessed, write
from map_files import Play, entities, entity, int_grid, ldtk, ldtk_layer, ldtk_level, load_ldtk, solid_area, top_at
from pytest import approx, mark

import footwork as fw

pytestmark = mark.filterwarnings("error")
FLOOR = int_grid("Map", "....", "....", "1111")


def extent(level):
    return [corner[:2] for corner in level.bounds]


def test_values_mean_what_they_are_called_or_else_what_their_layer_is(tmp_path):
    room = ldtk_level("A", int_grid("Collisions", "12345", "....."))
    level, guesses = guessed(load_ldtk, tmp_path, ldtk(room, values=["Stone", "water", None, "LAVA", "Ladder"]))
    assert guesses == {"3": "solid", "water": "decor"}
    assert [top_at(level, x + 0.5) for x in range(5)] == [0, None, 0, None, 0]
    play = Play(level, (3.5, 0.2))
    play.hold(0.3)
    assert "hazard" in play.kinds


def test_an_unnamed_value_is_chosen_by_its_number(tmp_path):
    project = ldtk(ldtk_level("A", int_grid("Map", "122")), values=[None, None])
    assert solid_area(load_ldtk(tmp_path, project, solid="2")) == 2


def test_painted_tiles_go_by_their_layer_and_their_tags(tmp_path):
    painted = [{"px": [32 * number, 0], "src": [0, 0], "t": number} for number in range(3)]
    layer = ldtk_layer("Walls", "Tiles", gridTiles=painted, __tilesetDefUid=7, __pxTotalOffsetY=16)
    assert extent(load_ldtk(tmp_path, ldtk(ldtk_level("A", layer)))) == [(0, -1.5), (2, -0.5)]


@mark.parametrize(
    ("layout", "expected"),
    [("Free", [(-4, -3), (4, 1)]), ("LinearHorizontal", [(0, -3), (8, -2)]), ("LinearVertical", [(0, -6), (4, -2)])],
)
def test_levels_lie_as_their_world_lays_them_out(tmp_path, layout, expected):
    levels = ldtk_level("A", FLOOR), ldtk_level("B", FLOOR, worldX=-128, worldY=-96)
    assert extent(load_ldtk(tmp_path, ldtk(*levels, worldLayout=layout))) == expected


def test_area_takes_one_level_and_leaves_it_in_its_place(tmp_path):
    project = ldtk(ldtk_level("Cave", FLOOR), ldtk_level("Tower", FLOOR, worldX=128))
    assert len(load_ldtk(tmp_path, project).triangles) == 8
    assert extent(load_ldtk(tmp_path, project, area="TOWER")) == [(4, -3), (8, -2)]
    assert "(4, -3) to (8, -2)" in check(tmp_path / "world.ldtk", "--area", "Tower").stdout
    with pytest.raises(fw.LevelError, match="did you mean 'tower'"):
        load_ldtk(tmp_path, project, area="towr")


def test_levels_that_would_overlap_are_left_out_with_a_warning(tmp_path):
    first = {"levels": [ldtk_level("Hall", FLOOR), ldtk_level("Attic", FLOOR, worldDepth=1, worldX=32)]}
    project = ldtk(worlds=[first, {"levels": [ldtk_level("Moon", FLOOR, worldX=64)]}])
    with pytest.warns(UserWarning, match="'Attic', 'Moon'.*area="):
        assert solid_area(load_ldtk(tmp_path, project)) == 4
    assert extent(load_ldtk(tmp_path, project, area="moon"))[0] == (2, -3)


def test_separate_files_as_windows_saves_them(tmp_path):
    def save(content, name):
        return write(tmp_path, "\ufeff" + json.dumps(content, indent=1).replace("\n", "\r\n"), name)

    (tmp_path / "Forêt").mkdir()
    save(ldtk_level("A", FLOOR), "Forêt/A.LDTKL")
    project = ldtk(ldtk_level("A", layerInstances=None, externalRelPath="Forêt/A.LDTKL"))
    assert solid_area(fw.load_level(save(project, "Forêt.LDTK"))) == 4


def test_entities_are_placed_by_their_pivots_and_move_to_their_points(tmp_path):
    lift = entity("Lift", 16, 32, fw_move=[{"cx": 2, "cy": 0}], fw_pause=1, fw_spin=None, fw_oneway=False)
    room = ldtk_level("A", entities(entity("Player", 16, 0), lift), FLOOR, worldX=320, worldY=64)
    level = load_ldtk(tmp_path, ldtk(room))
    assert level.spawns == [(10.5, -2, 0)]
    assert Play(level).hold(2.5) == approx((12.5, -2))


def test_planets_fields_and_props(tmp_path):
    listed = entity("Moon", 0, 64, 128, 128, fw_planet=True), entity("Ball", 0, 120, fw_prop=True)
    wind = entity("Wind", 320, 0, 128, 128, fw_gravity="-1,0")
    room = ldtk_level("A", entities(*listed, wind), fieldInstances=[{"__identifier": "fw_space", "__value": True}])
    level = load_ldtk(tmp_path, ldtk(room))
    play = Play(level, (0, 20))
    assert play.hold(3) == approx((0, 2), abs=0.01)
    assert play.sim.props[0].position == approx((0, -2.5, 0), abs=0.02)
    assert Play(level, (10, 1)).hero.gravity == (-40, 0, 0)
    assert Play(level, (0, -20)).hero.gravity == (0, 40, 0)
