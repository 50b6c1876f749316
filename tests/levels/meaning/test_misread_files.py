"""Files that were once misread in silence, and others of their kinds. Each is right, or its warning names the thing."""

import shutil
from pathlib import Path

import pytest
from level_files import REAL, check, events_at, guessed, height_at, needs_real_levels, write
from map_files import (
    Play,
    entities,
    entity,
    int_grid,
    ldtk,
    ldtk_layer,
    ldtk_level,
    load,
    load_ldtk,
    objects,
    thing,
    tile,
    tiles,
    tileset,
    tmj,
    top_at,
)
from pytest import approx, mark

import footwork as fw

pytestmark = mark.filterwarnings("error")
FOLDER = Path(__file__).parent / "misread"
FLOOR = tiles("Ground", *["." * 9] * 4, "1" * 9)
GRID = int_grid("Map", *["." * 9] * 4, "1" * 9)
LAYERS = ["bricks", "pipes", "Ice", "Conveyor", "Breakable", "Boss floor"]


def read(name, **options):
    return guessed(fw.load_level, FOLDER / name, **options)


def count_of(level, kind):
    return sum(piece.kind == kind for piece in level.pieces)


def carried_by(level, start):
    """How far right a rider gets in a second."""
    return Play(level, start).hold(1)[0] - start[0]


@mark.parametrize(
    ("name", "count", "expected"),
    [
        ("lava-that-collides.tmx", 1, {}),
        ("killing-floor.tmx", 1, {}),
        ("lethal-property.tmx", 3, {"damage=1": "hazard"}),
        ("spike-sensor.tmx", 1, {}),
        ("saw-object.tmx", 1, {}),
        ("class-property.tmx", 1, {}),
        ("tileset-class.tmx", 1, {}),
        ("spike-trigger.ldtk", 1, {"Falling_Spike_Sensor": "hazard"}),
    ],
)
def test_hazards(name, count, expected):
    level, guesses = read(name)
    hazards = [piece.bounds for piece in level.pieces if piece.kind == "hazard"]
    assert (len(hazards), guesses) == (count, expected)
    for low, high in hazards:
        assert "hazard" in events_at(level, ((low[0] + high[0]) / 2, high[1] - 0.05))
        assert top_at(level, (low[0] + high[0]) / 2) in (None, -5)


def test_a_sensor_is_made_harmless_by_its_role():
    level, guesses = read("spike-trigger.ldtk", roles={"*_Sensor": "decor"})
    assert (count_of(level, "hazard"), guesses) == (0, {})


@mark.parametrize("name", ["item-spawn.tmx", "roof-spawn.tmx", "ldtk-093-icon.ldtk", "saw-object.tmx"])
def test_the_player_starts_on_the_floor_at_the_left(name):
    assert fw.load_level(FOLDER / name).spawns == [(1.5, -5, 0)]


def test_a_platform_among_plain_collisions_may_be_one_way():
    assert read("platform-class.tmx")[1] == {"Platform": "solid"}
    level, guesses = read("platform-class.tmx", roles={"Platform": "one_way"})
    (low, high), *_ = [each.bounds for each in level.objects if each.kind == "Platform"]
    assert (Play(level, (low[0] + 0.5, -5)).hold(1.5, buttons=fw.Button.JUMP)[1], guesses) == (approx(high[1]), {})


@mark.parametrize(
    ("name", "expected"), [("moving-platform.tmx", {"Lift": "solid move(64,0) speed(32)"}), ("list-property.tmx", {})]
)
def test_a_platform_carries_its_rider(name, expected):
    level, guesses = read(name)
    assert (carried_by(level, (4, -3)), guesses) == (approx(2, abs=0.05), expected)


@mark.parametrize(
    ("name", "expected"), [("path-named-platform.tmx", {"movingplatform": "decor"}), ("parallax-layer.tmx", {})]
)
def test_routes_and_backdrops_are_not_solid(name, expected):
    level, guesses = read(name)
    assert ({top_at(level, x + 0.5) for x in range(10)}, guesses) == ({-5}, expected)


def test_art_beside_colliders():
    assert read("art-beside-colliders.tmx")[1] == {"Terrain": "solid"}
    level, guesses = read("art-beside-colliders.tmx", roles={"Terrain": "decor"})
    assert (level.tiles, guesses) == ([], {})


def test_layers_with_unknown_names_are_listed():
    assert read("object-layers.tmx")[1] == dict.fromkeys(LAYERS, "decor")
    level, guesses = read("object-layers.tmx", roles=dict.fromkeys(LAYERS, "solid"))
    assert (count_of(level, "solid"), guesses) == (7, {})


def test_a_fine_layer_that_comes_first_sets_the_scale_with_a_warning():
    with pytest.warns(UserWarning, match="solid cells have 16 px; pass scale=0.5"):
        fw.load_level(FOLDER / "fine-layer-first.ldtk")
    assert fw.load_level(FOLDER / "fine-layer-first.ldtk", scale=0.5).bounds[1][0] == 10


def test_tiles_larger_than_their_layers_cells_leave_no_holes():
    level = fw.load_level(FOLDER / "tile-grid-size.ldtk")
    assert {top_at(level, x + 0.5) for x in range(20)} == {-10}


def test_two_movable_doors_of_one_name():
    sim = fw.Simulation(fw.load_level(FOLDER / "movable-twice.gltf"))
    assert [sim.collider(name).position[0] for name in ("Door", "Door.001")] == [0, 4]


def test_a_hazard_whose_mesh_is_on_an_unnamed_child():
    level = fw.load_level(FOLDER / "gltfpack-kn.gltf")
    assert (height_at(level, 4.8, 2.8), "hazard" in events_at(level, (4.8, 0, 2.8))) == (0, True)


@mark.parametrize(
    ("name", "top", "expected"),
    [
        ("khr-physics.gltf", 2, {"Floor": "solid"}),
        ("godot-suffixes.gltf", 0, dict.fromkeys(["Reference-noimp", "Walkable-navmesh", "Blocker-occonly"], "decor")),
        ("node-visibility.gltf", 0, {"Blockout": "decor"}),
    ],
)
def test_what_other_engines_say_of_a_mesh(name, top, expected):
    level, guesses = read(name)
    assert ([height_at(level, 0, z) for z in (-4, 0, 4)], guesses) == ([0, top, 0], expected)


def assert_a_draft_settles(path):
    with pytest.warns(UserWarning, match=path.name):
        before = fw.load_level(path)
    assert check(path, "--draft").returncode == 0
    after = fw.load_level(path)
    assert (after.triangles, after.spawns) == (before.triangles, before.spawns)
    assert [(each.kind, each.bounds) for each in after.pieces] == [(each.kind, each.bounds) for each in before.pieces]


@mark.parametrize(
    "name",
    [
        *["lethal-property.tmx", "moving-platform.tmx", "object-layers.tmx", "fine-layer-first.ldtk"],
        *["art-beside-colliders.tmx", "spike-trigger.ldtk", "khr-physics.gltf", "godot-suffixes.gltf"],
    ],
)
def test_a_draft_keeps_the_level_and_ends_the_warning(tmp_path, name):
    assert_a_draft_settles(Path(shutil.copy(FOLDER / name, tmp_path)))


@needs_real_levels
@mark.parametrize(
    "name",
    [
        *["arcade/tiled_maps/map_with_ladders.json", "bevy-ecs-tiled/demo.tmx", "tiled-sticker-knight/sandbox.tmx"],
        *["tiled-sticker-knight/sandbox2.tmx", "ldtk/Typical_2D_platformer_example.ldtk"],
        "pytiled-encodings/b64_gzip/map.tmx",
    ],
)
def test_a_draft_settles_a_real_map(tmp_path, name):
    shutil.copytree(REAL / name.split("/")[0], tmp_path / name.split("/")[0])
    assert_a_draft_settles(tmp_path / name)


# The same kinds in the other formats


def as_tmj(folder, name, *properties, **more):
    ground = {"type": "tilelayer", "name": "Ground", "width": 9, "height": 5, "data": [0] * 36 + [1] * 9}
    item = {"id": 1, "name": name, "x": 96, "y": 96, "width": 32, "height": 32, "properties": list(properties)}
    layer = {"type": "objectgroup", "name": "Objects", "objects": [item]} | more
    return fw.load_level(write(folder, tmj(ground, layer), "map.tmj"))


def as_ldtk(folder, *things, **options):
    return load_ldtk(folder, ldtk(ldtk_level("A", entities(*things), GRID)), **options)


@mark.parametrize(
    ("name", "fields"),
    [
        ("Lava", {"collides": True}),
        ("killing_floor", {}),
        ("Pool", {"isLethal": True}),
        ("Spikes", {"bodyType": "static", "isSensor": True}),
        ("Saw", {}),
    ],
)
def test_a_hazard_is_one_in_every_kind_of_map(tmp_path, name, fields):
    rows = ["....", "....", "....", "...2", "1111"]
    for level in [
        load(tmp_path, FLOOR, objects("Objects", thing(96, 96, 32, 32, attributes=f'name="{name}"', **fields))),
        load(tmp_path, tileset(tile(2, attributes=f'type="{name}"', **fields)), tiles("Ground", *rows)),
        as_tmj(tmp_path, name, *[{"name": key, "value": value} for key, value in fields.items()]),
        as_ldtk(tmp_path, entity(name, 112, 128, **fields)),
    ]:
        assert (top_at(level, 3.5), "hazard" in events_at(level, (3.5, -4))) == (-4, True)


def test_lists_and_classes_in_tileds_json(tmp_path):
    offsets = [{"type": "int", "value": 64}, {"type": "int", "value": 0}]
    lift = as_tmj(tmp_path, "Lift", {"name": "fw_move", "type": "list", "value": offsets})
    assert carried_by(lift, (3.5, -3)) == approx(2, abs=0.05)
    pool = as_tmj(tmp_path, "Pool", {"name": "body", "type": "class", "value": {"inner": {"fw_hazard": True}}})
    assert count_of(pool, "hazard") == 1


def test_parallax_in_tileds_json_on_a_group_and_in_ldtk(tmp_path):
    assert top_at(as_tmj(tmp_path, "Wall", parallaxx=0.5), 3.5) == -4
    assert top_at(load(tmp_path, FLOOR, f'<group parallaxy="2">{tiles("Walls", "1")}</group>'), 0.5) == -4
    project = ldtk(ldtk_level("A", int_grid("Far", "1") | {"layerDefUid": 2}, GRID))
    project["defs"]["layers"].append(project["defs"]["layers"][0] | {"uid": 2, "parallaxFactorX": 0.4})
    assert top_at(load_ldtk(tmp_path, project), 0.5) == -4


def test_an_ldtk_tilesets_tag_marks_its_tiles(tmp_path):
    painted = ldtk_layer("Paint", "Tiles", __tilesetDefUid=7, gridTiles=[{"px": [96, 96], "src": [0, 0], "t": 0}])
    project = ldtk(ldtk_level("A", painted, GRID))
    project["defs"]["tilesets"][0]["tags"] = ["fw_hazard"]
    assert "hazard" in events_at(load_ldtk(tmp_path, project), (3.5, -4))


def test_an_ldtk_platform_follows_its_path(tmp_path):
    level, guesses = guessed(as_ldtk, tmp_path, entity("Platform", 112, 96, path=[{"cx": 7, "cy": 2}]))
    assert (carried_by(level, (3.5, -2)), guesses) == (approx(2, abs=0.05), {"Platform": "solid move(128,0)"})


def test_ldtks_other_spawners_are_not_the_players(tmp_path):
    spawners = [
        entity(name, 48 + 64 * place, 128) for place, name in enumerate(["GoblinSpawner", "Weapon_spawn", "Spawn"])
    ]
    level, guesses = guessed(as_ldtk, tmp_path, *spawners)
    assert (level.spawns, guesses) == ([(5.5, -4, 0)], {"GoblinSpawner": "decor", "Weapon_spawn": "decor"})


def test_ldtk_before_its_grids_were_arrays(tmp_path):
    old = ldtk_layer("Map", "IntGrid", __cWid=2, __cHei=2, intGrid=[{"coordId": 3, "v": 0}])
    level = load_ldtk(tmp_path, ldtk(ldtk_level("A", old)))
    assert [top_at(level, x) for x in (0.5, 1.5)] == [None, -1]


def test_movable_objects_of_one_name_in_maps(tmp_path):
    doors = [thing(x, 0, 32, 32, attributes='name="Door"', fw_movable=True) for x in (0, 64)]
    twins = [entity("Door", x, 32, fw_movable=True) for x in (16, 80)]
    for level in [load(tmp_path, FLOOR, objects("a", *doors)), as_ldtk(tmp_path, *twins)]:
        assert [fw.Simulation(level).collider(name).position[0] for name in ("Door", "Door.001")] == [0.5, 2.5]
