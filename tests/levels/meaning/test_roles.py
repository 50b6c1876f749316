"""`roles=`, and the file that holds the same table."""

import subprocess
import sys

import pytest
from level_files import FLOOR as OBJ_FLOOR
from level_files import check, cube, events_at, guessed, height_at, obj_box, scene, write
from map_files import load, objects, thing, tile, tiles, tileset, tmx, top_at
from pytest import mark

import footwork as fw
from footwork.entities import Pickup
from footwork.world.level import layout_of

pytestmark = mark.filterwarnings("error")
FLOOR = tiles("Ground", "....", "....", "1111")
MAP = tmx(FLOOR, tiles("Pipés", "1"), tiles("Trees", ".1"))
ROLES = 'version = 1\n\n[roles]\n"Pipés" = "solid"  # by hand\n'


def beside(folder, roles):
    write(folder, roles, "cave.roles.toml")
    return write(folder, MAP, "cave.tmx")


def test_one_warning_lists_what_was_left_out_but_not_the_art(tmp_path):
    path = write(tmp_path, MAP, "cave.tmx")
    assert guessed(fw.load_level, path)[1] == {"Pipés": "decor"}
    assert top_at(fw.load_level(path, roles={"PIP*": "solid"}), 0.5) == 0
    assert top_at(fw.load_level(path, roles={"Pipés": "decor"}), 0.5) == -2


def test_the_warning_stays_short_however_much_is_guessed(tmp_path):
    layers = [tiles(f"Zork{'x' * count}", "1") for count in range(60)]
    with pytest.warns(UserWarning, match="and 48 more") as caught:
        load(tmp_path, FLOOR, *layers)
    assert (len(caught), len(str(caught[0].message)) < 700) == (1, True)


def test_a_role_beats_a_mark_and_a_name_beats_a_pattern(tmp_path):
    layers = FLOOR, tiles("Wall fw_hazard", "1"), tiles("Wall 2", ".1")
    level = load(tmp_path, *layers, roles={"Wall*": "decor", "Wall": "solid"})
    assert ([top_at(level, x) for x in (0.5, 1.5)], "hazard" in events_at(level, (0.5, 0))) == ([0, -2], False)


def test_things_with_no_names_are_picked_by_selectors(tmp_path):
    things = objects("Things", thing(0, 0, 32, 32, attributes='id="7"'), thing(32, 0, 32, 32, sort="pipe"))
    parts = tileset(tile(2)), FLOOR, things, tiles("Odds", "..12")
    for selector, column in [("id=7", 0), ("sort=pipe", 1), ("tile=sheet:1", 3)]:
        level = load(tmp_path, *parts, roles={selector: "solid", "Things": "decor", "Odds": "decor"})
        assert [top_at(level, x + 0.5) == 0 for x in range(4)] == [x == column for x in range(4)]


def test_roles_in_3d_files(tmp_path):
    for content in [scene(cube("Pool")), OBJ_FLOOR + obj_box("Pool", (-1, 0, -1), (1, 2, 1))]:
        level = fw.load_level(write(tmp_path, content), roles={"pool": "hazard"})
        assert (height_at(level, 0), "hazard" in events_at(level, (0, 0, 0))) == (0, True)


@mark.parametrize(
    ("options", "cause"),
    [
        ({"roles": {"Pipés": "soild"}}, "there is no role 'soild'; did you mean 'solid'"),
        ({"roles": {"Pipes": "solid"}}, "roles='Pipes' matches no name; did you mean 'pipés'"),
        ({"roles": {"Pipés": ""}}, "must be a role"),
        ({"roles": {"Pipés": True}}, "must be a role"),
        ({"roles": ["Pipés"]}, "roles must be a mapping"),
        ({"roles": {f"{count}*": "solid" for count in range(201)}}, "the limit is 200"),
        ({"entities": {"Pipés": "pickup"}}, "must be a behaviour or its class"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, options, cause):
    with pytest.raises(fw.FootworkError, match=cause):
        fw.load_level(write(tmp_path, MAP, "cave.tmx"), **options)


def test_one_table_can_serve_many_levels(tmp_path):
    assert top_at(load(tmp_path, FLOOR, roles={"Pipes": "solid"}, allow_unmatched=True), 0.5) == -2


@mark.parametrize(
    "saved",
    [ROLES, "\ufeff" + ROLES, ROLES.replace("\n", "\r\n"), ROLES.rstrip(), ROLES.replace("solid", " Solid ")]
    + [ROLES.replace("version = 1", ""), ROLES.replace("é", "e\u0301"), ROLES.replace('"', "'").replace(" ", "\t")],
)
def test_the_file_reads_the_same_however_it_is_saved(tmp_path, saved):
    assert top_at(fw.load_level(beside(tmp_path, saved)), 0.5) == 0


def test_arguments_beat_the_file(tmp_path):
    path = beside(tmp_path, "scale = 2\n" + ROLES)
    assert top_at(fw.load_level(path), 7.5) == -4
    assert top_at(fw.load_level(path, scale=1, roles={"Pipés": "decor"}), 0.5) == -2


@mark.parametrize(
    ("saved", "cause"),
    [
        (ROLES.encode("utf-16"), "save it as UTF-8"),
        (ROLES.encode("cp1252"), "save it as UTF-8"),
        (ROLES.replace('"solid"', "solid"), "isn't valid TOML.*line 4"),
        (ROLES.replace("= 1", "= 2"), "version 2.*upgrade footwork"),
        (ROLES.replace("[roles]", ""), r"a role goes under the line \[roles\]"),
        (ROLES.replace("[roles]", "[role]"), "did you mean 'roles'"),
        (ROLES + 'Door.001 = "solid"', "put a name with a dot in quotes"),
        ("scale = 0", "scale must be"),
        (ROLES.replace("solid", "\\u001b[2J"), "must be a role"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, saved, cause):
    with pytest.raises(fw.LevelError, match=f"cave.roles.toml: .*{cause}") as caught:
        fw.load_level(beside(tmp_path, saved))
    assert str(caught.value).isprintable()


def test_an_entry_that_the_map_has_outlived_warns(tmp_path):
    with pytest.warns(UserWarning, match=r"entries of cave.roles.toml \('Moat'\): they match nothing"):
        fw.load_level(beside(tmp_path, ROLES + 'Moat = "hazard"'))


def test_a_draft_holds_any_name_and_replaces_no_file(tmp_path):
    names = ['Zork "1"\\', "Zork [a]*", "Zork\x9b2J\n# x", "Zork/b=c", "Zork\ud800"]
    path = write(tmp_path, scene(*[cube(name + "-noimp") for name in names]))
    result = check(path, "--draft")
    assert (result.returncode, "\x9b" in result.stdout, height_at(fw.load_level(path), 0)) == (0, False, 0)
    draft = (tmp_path / "level.roles.toml").read_bytes()
    again = check(path, "--draft")
    assert (again.returncode, "level.roles.toml exists" in again.stderr) == (1, True)
    assert (tmp_path / "level.roles.toml").read_bytes() == draft


@mark.parametrize("command", [["check"], ["play"], ["serve"], ["web", "--out", "site"]])
def test_every_command_reads_the_file(tmp_path, command):
    path = beside(tmp_path, ROLES.replace("solid", "soild"))
    line = [sys.executable, "-m", "footwork", *command, path]
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60, check=False)
    assert (result.returncode, "no role 'soild'" in result.stderr, len(result.stderr.splitlines())) == (1, True, 1)


def test_pixels_given_as_a_scale_or_a_setting_warn(tmp_path):
    with pytest.warns(UserWarning, match="scale=32 looks like pixels"):
        load(tmp_path, FLOOR, scale=32)
    pad = objects("a", thing(0, 0, 32, 32, attributes='name="Pad"', velocity="0,600"))
    with pytest.warns(UserWarning, match="'velocity' of 'Pad' looks like pixels"):
        load(tmp_path, FLOOR, pad, entities={"Pad": fw.entities.Launch})


@mark.parametrize("pixels", [(48, 64), (48, -64), (48, 32)])
def test_pixels_given_as_a_place_warn(tmp_path, pixels):
    level, profile = load(tmp_path, FLOOR), fw.load_profile("platformer")
    sim = fw.Simulation(level)
    hero = sim.spawn(profile, at=level.from_pixels(pixels))
    hero.teleport((2, 30))
    for place in [lambda: sim.spawn(profile, at=pixels), lambda: hero.teleport(pixels)]:
        with pytest.warns(UserWarning, match="looks like pixels.*from_pixels"):
            place()


def test_names_with_brackets_are_no_patterns(tmp_path):
    path = write(tmp_path, scene(*[cube(f"Box[{count}]-noimp") for count in range(300)], cube("Box1-noimp fw_solid")))
    assert check(path, "--draft").returncode == 0
    assert len(fw.load_level(path).triangles) == 2 + 12


COINS = tmx(tileset(tile(2, attributes='type="Coin"')), FLOOR, tiles("Coins", "22"))


@mark.parametrize("options", [{"entities": {"Coins": Pickup(item="coin")}}, {"roles": {"Coins": "pickup(coin)"}}])
def test_a_layer_becomes_entities_though_the_draft_calls_its_tiles_decor(tmp_path, options):
    path = write(tmp_path, COINS, "cave.tmx")
    assert check(path, "--draft").returncode == 0
    assert '"Coin" = "decor"' in (tmp_path / "cave.roles.toml").read_text(encoding="utf-8")
    assert len(fw.Simulation(fw.load_level(path, **options)).entities) == 2


def test_an_entry_that_is_overruled_everywhere_warns(tmp_path):
    with pytest.warns(UserWarning, match="the entry 'Coins' does nothing, since 'Coin' is more particular"):
        fw.load_level(write(tmp_path, COINS, "cave.tmx"), roles={"Coins": "pickup(coin)", "Coin": "decor"})


def test_a_name_picks_blenders_copies_unless_one_has_its_own_entry(tmp_path):
    path = write(
        tmp_path, scene(*[cube(name, (3 * x - 3, 1, 0)) for x, name in enumerate(["Coin", "Coin.001", "Coin.002"])])
    )
    for options, heights in [
        ({"entities": {"Coin": Pickup()}}, [0, 0, 0]),
        ({"roles": {"Coin": "decor", "Coin.001": "solid"}}, [0, 2, 0]),
        ({"roles": {"name=Coin": "decor"}}, [0, 2, 2]),
    ]:
        assert [height_at(fw.load_level(path, **options), 3 * x - 3) for x in range(3)] == heights


def test_a_guess_about_an_object_leaves_its_copies_as_they_were_read(tmp_path):
    hidden = {"extensions": {"KHR_node_visibility": {"visible": False}}}
    path = write(tmp_path, scene(cube("Box", **hidden), cube("Box.001", (3, 1, 0)), cube("Lid.001", **hidden)))
    roles = guessed(fw.load_level, path)[1]
    assert roles == {"name=Box": "decor", "Lid.001": "decor"}
    assert [height_at(fw.load_level(path, roles=roles), x) for x in (0, 3)] == [0, 2]


@mark.parametrize("role", ["pickup('coin', count=2)", 'pickup(item="coin", count=2)', "pickup(coin, count=2)"])
def test_quotes_are_no_part_of_a_name(tmp_path, role):
    game = fw.Local(fw.load_level(write(tmp_path, COINS, "cave.tmx"), roles={"Coin": role}), fw.load_profile("basic"))
    game.character.teleport((0.4, -1))
    game.update(1 / 60, fw.Input())
    assert game.character.items == {"coin": 2}


@mark.parametrize(
    ("options", "cause"),
    [
        ({"roles": {"Coin": "pickup(coin, 5)"}}, r"several by name \(item=\.\.\., count="),
        ({"roles": {"Coin": "crate"}}, r"no role 'crate'; the usual ones .*pushable.*behaviors="),
        ({"roles": {"Coin": Pickup()}}, "goes in entities="),
        ({"entities": {"Coin": "pickup(coin)"}}, "goes in roles="),
        ({"roles": "cave.roles.toml"}, "beside a level is read"),
    ],
)
def test_a_newcomers_mistake_is_told_where_it_belongs(tmp_path, options, cause):
    with pytest.raises(fw.FootworkError, match=cause):
        fw.load_level(write(tmp_path, COINS, "cave.tmx"), **options)


@mark.parametrize("name", ["cave.roles.toml.txt", "cave.tmx.roles.toml"])
def test_a_misnamed_roles_file_is_noticed(tmp_path, name):
    write(tmp_path, ROLES, name)
    with pytest.warns(UserWarning, match=f"'{name}' isn't read; call it 'cave.roles.toml'"):
        fw.load_level(write(tmp_path, MAP, "cave.tmx"))


def test_one_way_may_be_two_words(tmp_path):
    path = write(tmp_path, MAP, "cave.tmx")
    assert [each.one_way for each in layout_of(fw.load_level(path, roles={"Pipés": "One way"})).parts] == [False, True]
