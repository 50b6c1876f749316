"""Profiles from TOML files."""

import re

import pytest
from pytest import mark

import footwork as fw

TEXT = "# légère\n[body]\nradius = 0.3\n\n[walk]\nspeed = 8\n\n[jump]\nair_jumps = 1\n"


@mark.parametrize(
    ("name", "data"),
    [
        ("hero.toml", TEXT.encode()),
        ("héros rapide.TOML", TEXT.encode()),
        ("bom.toml", TEXT.encode("utf-8-sig")),
        ("windows.toml", TEXT.replace("\n", "\r\n").encode()),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    profile = fw.load_profile(tmp_path / name)
    assert (profile.body.radius, profile.body.height, sorted(profile.moves)) == (0.3, 1.8, ["jump", "walk"])
    assert (profile.moves["walk"].settings.speed, profile.moves["jump"].settings.air_jumps) == (8, 1)


@mark.parametrize(
    ("data", "message"),
    [
        (b"[walk]\nsped = 8", "[walk] has no setting 'sped'; did you mean 'speed'?"),
        (b"[body]\nRadius = 1", "did you mean 'radius'?"),
        (b"[walk]\nself = 1", "has no setting 'self'"),
        (b"[jmup]", "there is no table 'jmup'; did you mean 'jump'?"),
        (b'["\\u001b[2J"]', r"no table '\x1b[2J'"),
        (b"speed = 8", "'speed' must be a table of settings"),
        (b"[walk]\nspeed = nan", "[walk] speed must be a number from 0 to 100000, not nan"),
        (b'[walk]\nspeed = "8"', "not '8'"),
        (b"[walk]\nspeed = true", "not True"),
        (b"[walk]\nspeed = 1" + b"0" * 400, "speed must be a number"),
        (b"[jump]\nair_jumps = 1.5", "air_jumps must be a whole number"),
        (b"[body]\nradius = 1", "height must be at least twice the radius"),
        (b"[body]\nstep_height = 35", "step_height must be at most the height"),
        (b"[walk]\nspeed = 8,5", "isn't valid TOML: Expected newline or end of document after a statement (at line 2"),
        (b"[walk]\nspe", "isn't valid TOML"),
        (b"", "the profile is empty"),
        (TEXT.encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"a = " + b"[" * 20_000, "nested too deeply", id="deep"),
        pytest.param(b"#" * 200_000, "over the limit", id="large"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_it(tmp_path, data, message):
    path = tmp_path / "hero.toml"
    path.write_bytes(data)
    with pytest.raises(fw.ProfileError, match=re.escape(message)) as raised:
        fw.load_profile(str(path))
    assert str(raised.value).startswith(str(path))
    assert str(raised.value).isprintable()


@mark.parametrize(
    ("source", "message"),
    [
        ("basci", "did you mean 'basic'?"),
        ("absent.toml", "absent.toml: there is no such file"),
        (".", "not a file"),
        (7, "not 7"),
    ],
)
def test_a_bad_source_is_named(source, message):
    with pytest.raises(fw.ProfileError, match=re.escape(message)):
        fw.load_profile(source)


def test_with_settings_changes_only_what_it_is_given():
    shooter = fw.load_profile("shooter")
    changed = shooter.with_settings(walk={"speed": 8}, body={"gravity": 9}, guns={"laser": {"damage": 50}, "colt": {}})
    assert (changed.moves["walk"].settings.speed, changed.moves["walk"].settings.air_control) == (8, 1)
    assert (changed.body.gravity, changed.health, shooter.body.gravity) == (9, shooter.health, 20)
    assert [(gun.rate, gun.damage) for gun in changed.weapons.values()] == [(40, 4.4), (1.3, 9), (1.5, 50), (5, 20)]


@pytest.mark.parametrize(
    ("tables", "message"),
    [({"wlak": {}}, "did you mean 'walk'"), ({"walk": 3}, "must be a mapping"), ({"walk": {"sped": 1}}, "'speed'")],
)
def test_with_settings_names_a_mistake(tables, message):
    with pytest.raises(fw.ProfileError, match=message):
        fw.load_profile("basic").with_settings(**tables)


def test_a_file_can_build_on_a_preset(tmp_path):
    (tmp_path / "hero.toml").write_text('preset = "shooter"\n[walk]\nspeed = 7\n[guns.laser]\nrate = 3\n[guns.colt]\n')
    expected = fw.load_profile("shooter").with_settings(walk={"speed": 7}, guns={"laser": {"rate": 3}, "colt": {}})
    profile = fw.load_profile(tmp_path / "hero.toml")
    assert (profile.weapons, profile.moves["walk"].settings) == (expected.weapons, expected.moves["walk"].settings)
    assert fw.load_profile("shooter").weapons["laser"].rate == 1.5
    with pytest.raises(fw.ProfileError, match="did you mean 'shooter'"):
        fw.load_profile({"preset": "shoter"})
