"""The solver, and its command."""

import subprocess
import sys

import pytest
from PIL import Image
from pytest import mark
from starters.playing import rules_of
from test_routes import BASIC, Blink, banks

import footwork as fw
from footwork.entities import Door, Pickup, Switch
from footwork.levels import PRESET_FOR

LONG = 600  # seconds, which decide nothing where there is a run to find


def with_goal(gap, planar=False):
    level = banks(gap, planar)
    level.add_goal((gap + 3, 0, -1.5), (gap + 6, 1, 1.5), name="far bank")
    return level


def replayed(level, profile, run):
    sim = fw.Simulation(level)
    hero, kinds = sim.spawn(profile), []
    for wish in run.inputs:
        hero.input = wish
        kinds += [event.kind for event in sim.step()]
    assert "respawn" not in kinds
    return kinds


@mark.parametrize("name", ["parkour", "climb", "planets", "orbit", "summit", "lagoon"])
def test_it_finishes_a_built_in_level(name):
    level, profile = fw.load_level(name), fw.load_profile(PRESET_FOR[name])
    assert "goal" in replayed(level, profile, fw.solve(level, profile, seconds=LONG))


@mark.parametrize("number", range(3))
def test_it_finishes_each_level_of_meadow(number):
    rules = rules_of("meadow")
    level = rules.load(number)
    assert "goal" in replayed(level, rules.PROFILE, fw.solve(level, rules.PROFILE, seconds=LONG))


@mark.parametrize("planar", [False, True])
def test_it_crosses_a_gap_only_with_a_move_that_it_has_never_seen(planar):
    level, profile = with_goal(9, planar), BASIC.with_moves(Blink())
    assert {"blink_start", "goal"} <= set(replayed(level, profile, fw.solve(level, profile, seconds=LONG)))
    assert fw.solve(level, BASIC, seconds=0.3) is None


def test_it_fetches_a_key_and_pulls_a_lever():
    level = with_goal(0)
    level.add_box((-20, -1, -1.5), (-6, 0, 1.5))
    level.add_entity(Pickup(item="key"), ball=((-18, 1, 0), 0.4))
    level.add_entity(Switch(mode="lever"), box=((-12, 0, 1), (-11.5, 1, 1.5)), name="lever")
    level.add_entity(Door(key="key", offset=(0, -9, 0)), box=((-1, 0, -9), (-0.5, 8, 9)), solid=True)
    # It is the taller, or the solver would ride the first as it closes, and jump over.
    level.add_entity(Door(opened_by="lever", offset=(0, -13, 0)), box=((1, 0, -9), (1.5, 12, 9)), solid=True)
    assert {"pickup", "switch_on", "goal"} <= set(replayed(level, BASIC, fw.solve(level, BASIC, seconds=LONG)))


def test_a_run_over_open_ground_is_nearly_straight():
    level = fw.Level()
    level.add_box((-30, -1, -30), (30, 0, 30))
    level.add_goal((19, 0, 9), (21, 2, 11))
    assert fw.solve(level, BASIC, seconds=LONG).seconds < 1.4 * 22 / BASIC.moves["walk"].settings.speed


def test_it_shoots_a_rope_and_swings_over_a_pit():
    level, profile = fw.load_level("caves"), fw.load_profile("archer")
    assert "rope_start" in replayed(level, profile, fw.solve(level, profile, (36, -36), LONG))


def test_a_seed_gives_one_run_however_long_it_may_take():
    level = with_goal(3)
    first, again, other = [fw.solve(level, BASIC, None, *more).inputs for more in [(LONG, 1), (LONG / 2, 1), (LONG, 2)]]
    assert first == again != other


def test_to_a_point_or_a_goal_by_name():
    level = with_goal(2)
    level.add_goal((-6, 0, -1.5), (-5, 1, 1.5), name="near bank")
    assert "jump" in replayed(level, BASIC, fw.solve(level, BASIC, "far bank", LONG))
    assert fw.solve(banks(2), BASIC, (5, 1, 0), LONG).seconds > 1
    with pytest.raises(fw.LevelError, match="did you mean 'far bank'"):
        fw.solve(level, BASIC, "far bnak")
    with pytest.raises(fw.LevelError, match="has no goal"):
        fw.solve(banks(2), BASIC)


def command(*arguments, cwd):
    return subprocess.run([sys.executable, "-m", "footwork", *arguments], cwd=cwd, capture_output=True, text=True)


def pixels(file, color):
    return dict(each[::-1] for each in Image.open(file).convert("RGB").getcolors(1 << 24)).get(color, 0)


def test_the_command_records_and_draws_a_run(tmp_path):
    result = command("solve", "summit", "--record", "run.fwr", "--picture", "run.png", cwd=tmp_path)
    assert (result.returncode, "Found a run of" in result.stdout) == (0, True)
    assert command("replay", "run.fwr", "--verify", cwd=tmp_path).returncode == 0
    assert pixels(tmp_path / "run.png", (225, 30, 140)) > 300


def test_with_no_run_it_claims_no_proof_and_lists_what_it_did_not_reach(tmp_path):
    result = command("solve", "summit", "--profile", "basic", "--seconds", "0.3", cwd=tmp_path)
    assert (result.returncode, "doesn't prove" in result.stdout, "\n  goal '" in result.stdout) == (3, True, True)


def test_check_draws_more_for_a_better_jumper(tmp_path):
    for name in ("basic", "precision"):
        command("check", "summit", "--picture", f"{name}.png", "--reachable", "--profile", name, cwd=tmp_path)
    assert 0 < pixels(tmp_path / "basic.png", (0, 130, 130)) < pixels(tmp_path / "precision.png", (0, 130, 130))
