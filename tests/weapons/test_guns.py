"""The trigger, the mechanism and the cast, offline."""

import math
from dataclasses import astuple
from itertools import cycle

import numpy as np
import pytest
from duel import FIRE, LASER, MACHINE_GUN, SHOTGUN, aimed, armed, harmless, of_kind
from match import yard
from pytest import approx, mark
from stage import FRAMES, RATES, Stage

import footwork as fw
from footwork.moves import Move
from footwork.weapons import Gun, Guns

SHOOTER, BASIC = fw.load_profile("shooter"), fw.load_profile("basic")


def shots_in(seconds, profile, rate, keys):
    sim = fw.Simulation(yard(), rate)
    hero, events = sim.spawn(profile), []
    for hero.input, _ in zip(cycle(keys), range(round(seconds * rate))):
        events += sim.step()
    return of_kind(events, "shot")


def tapping(slot=0):
    return [fw.Input(buttons=FIRE, slot=slot), fw.Input(slot=slot)]


def test_the_preset_is_parkour_with_three_guns():
    assert set(SHOOTER.moves) == {*fw.load_profile("parkour").moves, "guns"}
    assert {name: astuple(gun)[:13] for name, gun in SHOOTER.weapons.items()} == {
        "machine_gun": (40, True, 1, 4.4, 4, 1000, 0.06, 0.2, 5, 12, 0.8, 0.8, "tracer"),
        "shotgun": (1.3, False, 24, 9, 10, 1000, 1, 0.7, 30, 25, 0.8, 0.7, "pellets"),
        "laser": (1.5, False, 1, 1000, 0, 1000, 1, 0.5, 20, 12, 0.5, 0.35, "beam"),
    }
    hero = fw.Simulation(yard()).spawn(SHOOTER)
    assert (hero.health, hero.weapon) == (100, "machine_gun")


@mark.parametrize("rate", RATES)
@mark.parametrize(("slot", "expected"), [(MACHINE_GUN, 400), (SHOTGUN, 13), (LASER, 15)])
def test_each_gun_fires_its_rate(rate, slot, expected):
    keys = tapping(slot)[: 1 if slot == MACHINE_GUN else 2]
    assert len(shots_in(10, SHOOTER, rate, keys)) == approx(expected, abs=1)


@mark.parametrize("rate", RATES)
@mark.parametrize("per_second", [200, 7.3, 1000])
def test_a_rate_beyond_the_tick_rate_is_kept(rate, per_second):
    profile = armed(minigun={"rate": per_second, "automatic": True})
    assert len(shots_in(10, profile, rate, tapping()[:1])) == approx(10 * per_second, abs=1)


def test_idle_time_banks_nothing():
    shots = shots_in(6, SHOOTER, 60, [fw.Input()] * 300 + [fw.Input(buttons=FIRE)] * 60)
    assert (len(shots), len({shot.tick for shot in shots})) == (40, 40)


def test_a_single_shot_needs_a_fresh_press():
    assert len(shots_in(5, SHOOTER, 60, tapping(LASER)[:1])) == 1


@mark.parametrize(("second_press", "ticks"), [(20, [1]), (35, [1, 41]), (50, [1, 51])])
def test_a_press_just_too_early_is_kept(second_press, ticks):
    keys = [fw.Input(buttons=FIRE * (tick in (0, second_press)), slot=LASER) for tick in range(120)]
    assert [shot.tick for shot in shots_in(2, SHOOTER, 60, keys)] == ticks


def test_a_kept_press_never_fires_another_gun():
    keys = [fw.Input(buttons=FIRE * (tick in (0, 35)), slot=LASER if tick < 37 else SHOTGUN) for tick in range(120)]
    assert [shot.name for shot in shots_in(2, SHOOTER, 60, keys)] == ["laser"]


def test_switching_guns_is_no_faster():
    slots = np.random.default_rng(1).choice([LASER, SHOTGUN], 300)
    shots = shots_in(10, SHOOTER, 60, [keys for slot in slots for keys in tapping(slot)])
    assert {shot.name for shot in shots} == {"laser", "shotgun"}
    assert 13 <= len(shots) <= 15


def test_a_slot_picks_in_the_profiles_order_and_an_empty_one_changes_nothing():
    sim = fw.Simulation(yard())
    hero, held = sim.spawn(armed(zapper={}, arbalest={})), []
    for slot in (0, 1, 7, 0):
        hero.input = fw.Input(slot=slot)
        sim.step()
        held.append(hero.weapon)
    assert held == ["zapper", "arbalest", "arbalest", "zapper"]


def test_a_change_of_profile_keeps_the_gun_in_hand():
    sim = fw.Simulation(yard())
    hero = sim.spawn(SHOOTER)
    hero.input = fw.Input(slot=LASER, buttons=FIRE)
    sim.step()
    hero.profile = armed(laser={})
    assert hero.weapon == "laser"
    hero.profile = BASIC
    assert (hero.weapon, sim.step()) == ("", [])


@mark.parametrize("frame", FRAMES)
def test_a_shot_starts_at_the_eye_and_lands_under_the_crosshair(frame):
    stage = Stage(frame)
    stage.floor()
    stage.outline((10, 0), (10, 30))
    stage.spawn(using=SHOOTER)
    stage.play(0, stage.keys(0, (0, 0), pitch=45, aim=45, buttons=FIRE, slot=LASER))
    (shot,) = of_kind(stage.events, "shot")
    (impact,) = shot.impacts
    eye = stage.local(stage.hero.eye)
    assert stage.local(shot.point) == approx(eye)
    assert stage.local(impact.point) == approx(eye + (10, 10, 0), abs=1e-6)
    assert (stage.local(impact.normal), impact.character) == (approx((-1, 0, 0)), None)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("pitch", [0, 90, -37])
def test_pellets_fill_the_spread_and_stay_within_it(frame, pitch):
    stage = Stage(frame).spawn(using=armed(blunderbuss={"pellets": 100, "spread": 10, "automatic": True}))
    stage.play(2, stage.keys(0, (0, 0), pitch=pitch, aim=pitch, buttons=FIRE))
    shots = of_kind(stage.events, "shot")
    ways = np.array([np.subtract(impact.point, shot.point) / 1000 for shot in shots for impact in shot.impacts])
    off = np.degrees(np.arccos(np.minimum(ways @ shots[0].normal, 1)))
    assert np.linalg.norm(ways, axis=1) == approx(1)
    assert (len(ways), off.max(), np.median(off)) == (1000, approx(9.95, abs=0.05), approx(5, abs=0.5))
    assert ways.mean(axis=0) == approx(shots[0].normal, abs=0.015)
    assert not stage.planar or not ways[:, 2].any()


def test_spread_follows_from_the_shots_number():
    slow, fast = (shots_in(1, SHOOTER, rate, tapping()[:1]) for rate in (30, 240))
    ends = [[shot.impacts[0].point for shot in shots] for shots in (slow, fast)]
    assert ends[0] == ends[1]
    assert len(set(ends[0])) == 40


@mark.parametrize(("distance", "health"), [(999, 0), (1001, 100)])
def test_range(distance, health):
    sim = fw.Simulation(fw.Level())
    hero, foe = sim.spawn(SHOOTER), sim.spawn(BASIC, at=(0, 0.7, -distance))
    hero.input = fw.Input(buttons=FIRE, slot=LASER)
    sim.step()
    assert foe.health == health


@mark.parametrize("frame", FRAMES)
@mark.parametrize("cover", [None, {}, {"one_way": True}, {"name": "door", "movable": True}])
def test_the_level_blocks_shots(frame, cover):
    stage = Stage(frame)
    stage.floor()
    if cover is not None:
        stage.outline((5, 0), (5, 3), **cover)
    foe = stage.spawn(using=SHOOTER).sim.spawn(BASIC, at=stage.world((10, 0, 0)))
    stage.play(0, stage.keys(0, (0, 0), pitch=-3, aim=-3, buttons=FIRE, slot=LASER))
    assert foe.health == (0 if cover is None else 100)
    assert of_kind(stage.events, "shot")[0].impacts[0].moving == bool(cover and "movable" in cover)


@mark.parametrize("pitch", [-90, -45, 0, 90])
def test_a_shooter_never_hits_itself(pitch):
    game = fw.Local(yard(), SHOOTER)
    struck = harmless(game.simulation)
    events = [event for _ in range(60) for event in game.update(1 / 50, fw.Input((0, -1), pitch=pitch, buttons=FIRE))]
    assert (len(of_kind(events, "shot")), struck) == (48, [])


def test_the_nearest_takes_the_shot_and_one_that_overlaps_the_eye_is_hit():
    sim = fw.Simulation(yard())
    hero = sim.spawn(SHOOTER)
    far, near, inside = (sim.spawn(BASIC, at=(0, 0, z)) for z in (-9, -5, 0.1))
    for dead in ([inside], [inside, near]):
        for hero.input in [fw.Input(buttons=FIRE, slot=LASER)] + [fw.Input(slot=LASER)] * 41:
            sim.step()
        assert {each.id for each in (far, near, inside) if each.mode == "dead"} == {each.id for each in dead}


def test_a_ray_hits_just_where_the_capsule_is():
    rng, sim = np.random.default_rng(1), fw.Simulation(yard())
    hero = sim.spawn(armed(probe={"rate": 60, "automatic": True}))
    foe, hits = sim.spawn(BASIC, at=(0, 0, -2)), 0
    harmless(sim)
    for _ in range(600):
        hero.input = aimed(hero.eye, foe.center + rng.uniform(-1, 1, 3) * (0.6, 1.2, 0), buttons=FIRE)
        (shot,) = sim.step()
        points = shot.point + np.linspace(0, 4, 4001)[:, None] * shot.normal - foe.position
        gaps = np.linalg.norm(points - np.clip(points[:, 1:2], 0.35, 1.45) * (0, 1, 0), axis=1) - 0.35
        if abs(gaps.min()) > 1e-4:
            assert (shot.impacts[0].character == foe.id) == (gaps.min() < 0)
        if gaps.min() < -1e-4:
            hits += 1
            assert math.dist(shot.impacts[0].point, shot.point) == approx(np.argmax(gaps < 0) / 1000, abs=0.0011)
    assert 100 < hits < 500


def test_a_slide_is_a_smaller_target():
    sim = fw.Simulation(yard())
    hero, foe = sim.spawn(SHOOTER, at=(0, 0, 0)), sim.spawn(SHOOTER, at=(0, 0, -30))
    for buttons in [0] * 20 + [fw.Button.CROUCH] * 10:
        foe.input = fw.Input((0, 1), yaw=180, buttons=buttons)
        sim.step()
    hero.input = aimed(hero.eye, np.add(foe.position, (0, 1.2, 0)), buttons=FIRE, slot=LASER)
    assert (foe.mode, [event.kind for event in sim.step()]) == ("slide", ["shot"])


def test_no_firing_in_a_vault():
    stage = Stage()
    stage.floor()
    stage.box((0.6, 0, -5), (9, 1, 5))
    stage.spawn(using=SHOOTER)
    modes = stage.play(1, stage.keys(0, buttons=FIRE | fw.Button.JUMP), lambda: stage.hero.mode)
    ticks = [shot.tick for shot in of_kind(stage.events, "shot")]
    assert list(modes).count("vault") == 12
    assert ticks
    assert "vault" not in [modes[tick - 1] for tick in ticks]


def test_a_move_of_ones_own_can_forbid_firing_and_add_a_weapon():
    class Shield(Move):
        name = "shield"

        def weapons(self):
            return {"buckler": self.settings}

        def update(self, body, state):
            body.signal("no_fire", body.held(fw.Button.USER1))

    profile = SHOOTER.with_moves(Shield())
    assert list(profile.weapons) == ["machine_gun", "shotgun", "laser", "buckler"]
    assert shots_in(1, profile, 60, [fw.Input(buttons=FIRE | fw.Button.USER1)]) == []
    assert shots_in(1, profile, 60, tapping(3)) == []


def test_guns_replay_exactly():
    assert "shot" in fw.check_profile(SHOOTER, seconds=20)


def test_a_gun_from_a_file(tmp_path):
    (tmp_path / "hero.toml").write_text("[walk]\n[guns.nailgun]\nrate = 12\nautomatic = true\neffect = 'nail'\n")
    profile = fw.load_profile(tmp_path / "hero.toml")
    assert [shot.name for shot in shots_in(1, profile, 60, tapping()[:1])] == ["nailgun"] * 12
    assert BASIC.with_moves(Guns(nailgun=Gun(rate=12, automatic=True, effect="nail"))).weapons == profile.weapons


@mark.parametrize(
    ("tables", "message"),
    [
        ({"guns": {}}, r"needs a table for each gun"),
        ({"guns": {"rate": 3}}, r"like \[guns.pistol\], not 'rate' = 3"),
        ({"guns": {"big one": {}}}, "one word"),
        ({"guns": {3: {}}}, "an entry named 3"),
        ({"guns": {"colt": {"rat": 3}}}, r"\[guns.colt\] has no setting 'rat'; did you mean 'rate'"),
        ({"guns": {"colt": {"rate": 0}}}, "from 0.01 to 1000"),
        ({"guns": {"colt": {"pellets": 101}}}, "from 1 to 100"),
        ({"guns": {f"gun{n}": {} for n in range(65)}}, "at most 64 weapons"),
        ({"gun": {"colt": {}}}, "did you mean 'guns'"),
        ({"health": {"respawn": "far"}}, "must be 'home' or 'away'"),
    ],
)
def test_a_bad_table_is_named(tables, message):
    with pytest.raises(fw.ProfileError, match=message):
        fw.load_profile(tables)
