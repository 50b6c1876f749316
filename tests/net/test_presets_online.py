"""`precision`, `topdown` and `adventure` online, and a user's move that has a built-in one's name."""

import random
import runpy
from pathlib import Path

import numpy as np
from match import BAD_LINK, Match
from pytest import approx, mark, raises

import footwork as fw
from footwork.levels import PRESET_FOR
from footwork.profile import PRESETS
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference

B = fw.Button
# Each has a start among the things that its moves need.
LEVELS = {
    "summit": ([(44, 6), (70, 16), (96, 16)], {"dash", "wall_slide", "swim"}),
    "dungeon": ([(20, 6), (27, 6), (38, 20)], {"dash", "fly"}),
    "lagoon": ([(3, 7.5, -40.6), (0, 7, -58), (0, 14, -91)], {"sprint", "glide", "ledge", "swim"}),
}
OwnDash = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "dash.py"))["Dash"]


def masher(seed):
    rng, keys = random.Random(seed), [fw.Input((0, 1))]

    def choose(dt):
        if rng.random() < 4 * dt:
            buttons = sum(each for each in (B.JUMP, B.DASH, B.SPRINT, B.CLIMB) if rng.random() < 0.4)
            move = (rng.choice([-1, 0, 1]), rng.choice([-1, 0, 1, 1]))
            keys[0] = fw.Input(move, yaw=rng.uniform(-40, 40), pitch=rng.uniform(-40, 40), buttons=buttons)
        return keys[0]

    return choose


@mark.parametrize("name", LEVELS)
@mark.parametrize(("link", "most"), [({"latency": 0.05}, 0), (BAD_LINK, 1)], ids=["clean", "bad"])
def test_a_minute_of_play_needs_no_correction_or_one_on_a_bad_link(name, link, most):
    starts, modes = LEVELS[name]
    match, corrections, seen = Match(fw.load_level(name), fw.load_profile(PRESET_FOR[name])), 0, set()
    player = match.join(**link)
    for seed, start in enumerate(starts):
        player.keys, player.character.home = fw.Input(), start
        player.character.teleport(start)
        seen |= set(match.run(1, lambda: player.game.player.mode))
        before, player.keys = player.game.stats.corrections, masher(seed)
        seen |= set(match.run(20, lambda: player.game.player.mode))
        corrections += player.game.stats.corrections - before
    assert (corrections <= most, modes - seen) == (True, set()), corrections


def test_others_see_the_way_that_an_adventurer_faces():
    match = Match(profile=fw.load_profile("adventure"))
    runner, watcher = match.join(), match.join()
    runner.keys = fw.Input((1, 0), buttons=B.SPRINT)
    match.run(1)
    (seen,) = watcher.game.others
    assert (seen.forward, seen.mode) == (approx((1, 0, 0), abs=0.01), "sprint")


def test_a_launch_by_the_servers_code_eases_and_only_a_teleport_snaps():
    match = Match(profile=fw.load_profile("platformer"))
    player = match.join(latency=0.05)
    player.character.velocity = (0, 30, 0)
    heights = match.run(1, lambda: player.game.player.position[1])
    assert (np.diff(heights).max() < 1.4, max(heights)) == (True, approx(11.25, abs=0.1))
    player.character.teleport((90, 0, 0))
    assert {round(x) for x in match.run(1, lambda: player.game.player.position[0])} == {0, 90}


@mark.parametrize("name", PRESETS)
def test_check_profile_passes_every_preset(name):
    level = next((fw.load_level(each) for each in LEVELS if PRESET_FOR[each] == name), None)
    kinds = fw.check_profile(fw.load_profile(name), seconds=10)
    assert kinds & {"jump", "dash_start"}
    assert level is None or fw.check_profile(fw.load_profile(name), level, seconds=10)


def own_profile(tmp_path):
    (tmp_path / "mine.toml").write_text("[walk]\n[dash]\nspeed = 30\ncooldown = 2\n", encoding="utf-8")
    return fw.load_profile(tmp_path / "mine.toml", moves=[OwnDash])


def test_a_dash_table_is_still_for_a_users_own_dash(tmp_path):
    match = Match(profile=own_profile(tmp_path))
    player = match.join()
    player.keys = fw.Input((0, 1), buttons=B.USER1)
    assert max(match.run(0.3, lambda: -player.game.player.velocity[2])) == approx(30)
    assert (type(player.game.profile.moves["dash"]), player.game.stats.corrections) == (OwnDash, 0)
    assert type(fw.load_profile("precision", moves=[OwnDash]).moves["dash"]) is OwnDash


def test_a_file_that_has_a_users_dash_is_never_read_as_the_built_in_one(tmp_path):
    game = fw.Local(fw.load_level("gym"), own_profile(tmp_path))
    with fw.record(game, tmp_path / "run.fwr"):
        for _ in range(20):
            game.update(1 / 60, fw.Input((0, 1), buttons=B.USER1))
    fw.save_game(game, tmp_path / "run.sav")
    assert first_difference(Recording(tmp_path / "run.fwr", [OwnDash])) is None
    assert "dash" not in Playback(Recording(tmp_path / "run.fwr")).profile.moves
    with raises(fw.FootworkError, match="give that in moves="):
        fw.load_game(fw.Local(game.level, fw.load_profile("precision")), tmp_path / "run.sav")
