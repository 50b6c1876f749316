"""`level.objects`, `entities=`, and the marks for behaviours and surfaces."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from level_files import FLOOR as OBJ_FLOOR
from level_files import check, cube, events_at, height_at, obj_box, scene, write
from map_files import (
    Play,
    entities,
    entity,
    int_grid,
    ldtk,
    ldtk_level,
    load,
    load_ldtk,
    objects,
    thing,
    tile,
    tiles,
    tileset,
    tmx,
)
from pytest import approx, mark

import footwork as fw
import footwork.entities
from footwork.entities import Behavior, Pickup
from footwork.recording.reader import Recording
from footwork.world.level import layout_of

pytestmark = mark.filterwarnings("error")
FLOOR = tiles("Ground", *["." * 9] * 4, "1" * 9)
GRID = int_grid("Map", *["." * 9] * 4, "1" * 9)


class Spring(Behavior):
    name = "spring"

    @dataclass(frozen=True)
    class Settings:
        launch_speed: float = 15.0

    def enter(self, entity, state, body):
        body.launch((0.0, self.settings.launch_speed, 0.0))


def in_tiled(folder, name, properties, **options):
    return load(
        folder, FLOOR, objects("a", thing(96, 96, 32, 32, attributes=f'name="{name}"', **properties)), **options
    )


def in_ldtk(folder, name, properties, **options):
    return load_ldtk(folder, ldtk(ldtk_level("A", entities(entity(name, 112, 128, **properties)), GRID)), **options)


def in_gltf(folder, name, properties, **options):
    return fw.load_level(write(folder, scene(cube(name, (3.5, 0.5, 0), (1, 1, 1), extras=properties))), **options)


EDITORS = [in_tiled, in_ldtk, in_gltf]


def settings_of(level):
    ((behavior,),) = [spec.behaviors for spec in layout_of(level).entities]
    return behavior.settings


# Each mark with a setting as Blender has it, as a map does, and what both come to.
MARKS = {
    "launch": ("velocity", "1,0,9", "32,-288", (1, 9, 0)),
    "push": ("acceleration", "0,0,2", "0,-64", (0, 2, 0)),
    "teleport": ("to", "2,0,-1", "64,32", (2, -1, 0)),
    "hurt": ("damage", 7, 7, 7),
    "pickup": ("item", "key", "key", "key"),
    "switch": ("mode", "lever", "lever", "lever"),
    "door": ("speed", 2, 64, 2),
    "breakable": ("bump", True, True, True),
    "crumble": ("delay", 1.5, 1.5, 1.5),
    "pushable": ("speed", 1, 32, 1),
}


def test_every_built_in_behaviour_is_tested_here():
    kinds = [each for each in vars(footwork.entities).values() if isinstance(each, type) and issubclass(each, Behavior)]
    assert {kind.name for kind in kinds if kind is not Behavior} == {*MARKS, "water", "match"}  # which has no mark


@mark.parametrize("editor", EDITORS)
@mark.parametrize("word", MARKS)
def test_a_behaviours_mark_takes_settings_in_a_name_or_as_properties(tmp_path, editor, word):
    setting, in_blender, in_map, expected = MARKS[word]
    value = in_blender if editor is in_gltf else in_map
    for name, properties in [
        (f"Thing fw_{word}({setting}={value})", {}),
        ("Thing", {f"fw_{word}": True, f"fw_{word}_{setting}": value}),
    ]:
        level = editor(tmp_path, name, properties)
        made = fw.Simulation(level).entity("Thing")
        assert getattr(settings_of(level), setting) == expected
        assert (list(made.behaviors), made.position[0], made.size[:2]) == ([word], 3.5, (1, 1))
        assert made.solid == (word in ("door", "breakable", "crumble", "pushable"))
        assert [each.entity for each in level.objects if each.name == "Thing"] == [made.id]


@mark.parametrize("editor", EDITORS)
@mark.parametrize(("word", "event"), [("water", "splash"), ("pickup(coin)", "pickup"), ("launch", "launch")])
def test_a_marked_entity_plays(tmp_path, editor, word, event):
    level = editor(tmp_path, f"fw_{word}", {})
    play = Play(level, (3.5, level.spawns[0][1] + 2, 0))
    play.hold(0.6)
    assert event in play.kinds


@mark.parametrize("editor", EDITORS)
def test_a_class_takes_its_settings_from_properties_and_an_instance_keeps_its_own(tmp_path, editor):
    properties = {"launchSpeed": 9, "item": "gem"}
    assert settings_of(editor(tmp_path, "Pad", properties, entities={"p*d": Spring})).launch_speed == 9
    assert settings_of(editor(tmp_path, "Pad", properties, entities={"Pad": Pickup(item="coin")})).item == "coin"
    assert settings_of(editor(tmp_path, "fw_spring(4)", {}, behaviors=[Spring])).launch_speed == 4
    assert settings_of(editor(tmp_path, "Pad", {}, roles={"Pad": "pickup(item=key, count=2)"})).count == 2


@mark.parametrize(
    ("name", "cause"),
    [
        ("fw_door(sped=2)", "fw_door has no setting 'sped'; did you mean 'speed'"),
        ("fw_hurt(damage=much)", "damage must be"),
        ("fw_water(3)", "no setting that takes '3'"),
        ("fw_grip(-1)", "grip must be"),
    ],
)
@mark.parametrize("editor", EDITORS)
def test_a_bad_setting_is_refused_with_its_object(tmp_path, editor, name, cause):
    with pytest.raises(fw.LevelError, match=f"object 'Thing .*{cause}"):
        editor(tmp_path, f"Thing {name}", {})


def test_a_door_that_names_no_switch_warns(tmp_path):
    with pytest.warns(UserWarning, match="'Gate' refers to the entity 'Plate', which the file lacks"):
        in_gltf(tmp_path, "Gate fw_door(opened_by=Plate)", {})


def test_links_lead_to_one_of_several_objects_of_a_name(tmp_path):
    def link(name, target):
        return f'<properties><property name="{name}" type="object" value="{target}"/></properties>'

    plates = [thing(32 * id_, 120, 32, 8, attributes=f'id="{id_}" name="Plate"', fw_switch=True) for id_ in (1, 3)]
    gate = f'<object name="Gate fw_door" x="192" y="64" width="32" height="64">{link("opened_by", 3)}</object>'
    portal = f'<object name="fw_teleport" x="224" y="96" width="32" height="32">{link("target", 9)}</object>'
    level = load(tmp_path, FLOOR, objects("a", *plates, gate, portal, thing(16, 128, attributes='id="9"')))
    assert ["door_open" in events_at(level, (x, -4)) for x in (1.5, 3.5)] == [False, True]
    assert Play(level, (7.5, -2)).hold(0.6) == approx((0.5, -4))


def test_a_3d_entity_keeps_its_mesh_with_its_childrens(tmp_path):
    nodes = cube("Gate fw_door", children=[2]), cube("Knob", (0, 0.75, 0), (0.5, 0.5, 0.5))
    sim = fw.Simulation(level := fw.load_level(write(tmp_path, scene(*nodes))))
    assert ([height_at(level, x) for x in (0, 0.8)], len(level.triangles)) == ([3, 2], 2)
    sim.remove(sim.entity("Gate"))
    assert sim.raycast((0, 9, 0), (0, -1, 0), 20).point[1] == approx(0)


def test_an_obj_name_can_hold_settings(tmp_path):
    gate = obj_box("Gate_fw_door(offset=0,0,2_close_after=3)", (0, 0, 0), (1, 1, 1))
    settings = settings_of(fw.load_level(write(tmp_path, OBJ_FLOOR + gate)))
    assert (settings.offset, settings.close_after) == ((0, 2, 0), 3)


def test_each_coin_of_a_layer_is_an_entity_with_its_own_tile_and_a_pool_is_one(tmp_path):
    layers = FLOOR, tiles("Coins", "22.2"), tiles("Pool fw_water", "....", "3333", "4444")
    level = load(tmp_path, *layers, entities={"Coins": Pickup(item="coin")})
    coins = [each for each in level.objects if each.layer == "Coins"]
    assert [each.position for each in coins] == [(0.5, -0.5, 0), (1.5, -0.5, 0), (3.5, -0.5, 0)]
    assert [each.size[:2] for each in fw.Simulation(level).entities] == [(1, 1)] * 3 + [(4, 2)]
    art = layout_of(level).art
    assert sum(len(batch.sources) for batch in art.sprites) == 9
    for coin in coins:
        (batch,) = art.entities[coin.entity]
        assert (batch.sources.tolist(), np.abs(batch.corners).max()) == ([[32, 0, 32, 32]], 0.5)


def test_a_tile_object_that_is_no_entity_stays_in_the_art(tmp_path):
    things = objects("a", thing(64, 64, 32, 32, attributes='gid="2" name="Bat"'))
    art = layout_of(load(tmp_path, FLOOR, things, roles={"Bat": "decor"})).art
    assert (art.entities, art.objects[0][0].corners[0, 0].tolist(), art.sprites[-1].of_objects) == ({}, [2, -1], True)


def bats(folder):
    line = '<polyline points="0,0 64,-32"/>'
    things = thing(32, 64, 64, 32, attributes='name="Bob" type="Bat"', hp=3, boss=False), thing(0, 32, inside=line)
    return load(folder, tileset(tile(2)), FLOOR, objects("Enemies", *things), roles={"Enemies": "decor"})


def test_the_objects_of_a_map(tmp_path):
    bat, route = bats(tmp_path).objects
    assert (bat.name, bat.kind, bat.layer, bat.properties) == ("Bob", "Bat", "Enemies", {"hp": 3, "boss": False})
    assert (bat.position, bat.bounds, bat.entity) == ((2, -2.5, 0), ((1, -3, 0), (3, -2, 0)), None)
    assert route.points == ((0, -1, 0), (2, 0, 0))
    (mob,) = in_ldtk(tmp_path, "Mob", {"hp": 3, "to": {"cx": 1, "cy": 0}}, roles={"Mob": "decor"}).objects
    assert (mob.kind, mob.position, mob.properties) == ("Mob", (3.5, -3.5, 0), {"hp": 3, "to": [1.5, -0.5, 0]})


def test_the_objects_of_a_3d_file(tmp_path):
    nodes = {"name": "Cave", "children": [2]}, {"name": "Bat.001", "translation": [1, 2, 3], "extras": {"hp": [3]}}
    floor, _, bat, *_ = fw.load_level(write(tmp_path, scene(*nodes, cube("Rock"))), scale=2).objects
    assert (bat.name, bat.kind, bat.layer, bat.position, bat.properties) == (
        "Bat.001",
        "Bat",
        "Cave",
        (2, 4, 6),
        {"hp": [3]},
    )
    assert floor.bounds == ((-10, 0, -10), (10, 0, 10))
    assert fw.Level().objects == []


def test_objects_reach_clients_recordings_and_other_processes(tmp_path):
    level, profile = bats(tmp_path), fw.load_profile("platformer")
    with fw.Server(level, profile) as server, fw.record(server, tmp_path / "game.fwr"):
        client = server.connect_local()
        for _ in range(60):
            client.update(1 / 60, fw.Input())
            server.update(1 / 60)
        assert client.level.objects == level.objects
    recording = Recording(tmp_path / "game.fwr")
    assert recording.level(recording.frame(0)).objects == pickle.loads(pickle.dumps(level)).objects == level.objects


@mark.parametrize("editor", EDITORS)
@mark.parametrize("also", ["", " fw_oneway", " fw_movable", " fw_crumble(delay=9)"])
def test_a_surfaces_marks(tmp_path, editor, also):
    flow = "0.5,0,0" if editor is in_gltf else "16,0"
    level = editor(tmp_path, f"Belt fw_surface(rubber) fw_flow({flow}){also}", {"fw_grip": 2, "fw_pace": 0.5})
    assert {each.surface for each in level.pieces} == {None, fw.Surface("rubber", grip=2, pace=0.5, flow=(0.5, 0, 0))}
    play = Play(level, (3.2, level.spawns[0][1] + 1, 0))
    assert (play.hold(1)[0], play.hero.surface) == (approx(3.7, abs=0.03), "rubber")


def test_tiles_have_surfaces_by_their_tile_or_their_layer(tmp_path):
    ground, painted = tiles("Ground", "....", "1211"), tiles("Ice", "....", "...1")
    level = load(tmp_path, tileset(tile(2, fw_surface="mud")), ground, painted, roles={"Ice": "solid surface(ice)"})
    names = []
    for x in range(4):
        play = Play(level, (x + 0.5, -1))
        play.hold(0.1)
        names.append(play.hero.surface)
    assert names == ["", "mud", "", "ice"]


def test_children_take_their_parents_surface_and_bounce_is_also_a_props(tmp_path):
    nodes = {"name": "fw_bounce(0.8)", "children": [2]}, cube("Bed fw_surface(bed)"), cube("fw_prop fw_bounce(0.2)")
    level = fw.load_level(write(tmp_path, scene(*nodes)))
    assert [each.surface for each in level.pieces if each.surface] == [fw.Surface("bed", bounce=0.8)]


def test_check_lists_objects_surfaces_and_your_own_behaviours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "from footwork.entities import Water\nclass Tar(Water):\n    name = 'tar'\n", "mine.py")
    things = [thing(x, 0, 32, 32, attributes='type="Pit"', fw_tar=True) for x in (0, 64)]
    path = write(tmp_path, tmx(tiles("Ground fw_grip(0.5)", "...", "111"), objects("a", *things)), "map.tmx")
    said = check(path, "--moves", "mine").stdout
    assert ("tar: 'Pit'" in said, "2 'Pit'" in said, "grip=0.5" in said, "warning" in said) == (True, True, True, False)
