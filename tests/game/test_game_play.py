"""The parts of play that need no window: the chase camera, restarting, reloading and the clock."""

from math import dist
from random import Random

import pytest

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.hud.run_stats import RunStats
from footwork.game.scene.queries import WorldQueries
from footwork.game.scene.scene_3d import Scene3D
from footwork.game.sessions.solo import Solo
from footwork.geometry.vector import sub

DT = 1 / 60


@pytest.fixture
def gym():
    return fw.Local(fw.load_level("gym"), fw.load_profile("basic"))


def hold(game, seconds, **wish):
    return [event for _ in range(round(seconds / DT)) for event in game.update(DT, fw.Input(**wish))]


def test_the_chase_camera_never_has_a_wall_or_a_platform_before_the_character():
    level = fw.Level()
    level.add_box((-9, -1, -9), (9, 0, 9))
    level.add_box((-9, 0, -1.2), (9, 3, -1))
    level.add_box((-3, 2, -1), (0, 2.1, 2))
    level.add_box((-2, 0, 2), (0, 3, 2.1), motion=fw.Motion([(3, 0, 0)], speed=3.0))
    game, random = fw.Local(level, fw.load_profile("basic")), Random(1)
    scene, booms = Scene3D(game, Bindings(), lambda: 16 / 9, first_person=False), []
    for frame in range(1200):
        if frame % 30 == 0:
            look = fw.Input(yaw=random.uniform(-180, 180), pitch=random.uniform(-89, 89))
        game.update(DT, look)
        scene.follow(DT)
        eye = scene.camera.eye
        booms.append(dist(eye, game.camera.eye))
        assert game.simulation.raycast(game.camera.eye, sub(eye, game.camera.eye), booms[-1] + 0.1) is None
    assert min(booms) < 1.0 < 4.0 < max(booms)


def test_a_rider_is_known_to_be_carried(gym):
    surroundings = WorldQueries(gym.level)
    gym.character.teleport((-2.4, 2, -9.5))
    for _ in range(120):
        gym.update(DT, fw.Input())
        surroundings.follow(gym.platforms)
    assert surroundings.carried(gym.player) == pytest.approx((2.5 * DT, 0, 0))


def test_restart_forgets_checkpoints_and_keeps_the_profile(gym):
    solo, fast = Solo(gym), fw.load_profile({"walk": {"speed": 9}})
    gym.character.teleport((-8, 2, -9.5))
    assert "checkpoint" in [event.kind for event in hold(gym, 0.1)]
    gym.character.profile = fast
    solo.restart()
    assert dist(gym.player.position, gym.level.spawns[0]) < 0.05
    gym.character.teleport((0, 0.1, -14))
    hold(gym, 0.1)
    assert dist(gym.player.position, gym.level.spawns[0]) < 0.05
    assert gym.character.profile is fast


def test_a_profile_that_is_missing_only_during_a_save_is_no_error(gym, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[walk]")
    solo = Solo(gym, file)
    file.unlink()
    assert solo.reload(1.0) == ""
    file.write_text("[walk]\nspeed = 2")
    assert [solo.reload(1.0) for _ in range(3)] == ["", "Profile reloaded", ""]
    file.unlink()
    assert "no such file" in solo.reload(1.0) + solo.reload(1.0)
    assert gym.character.profile.moves["walk"].settings.speed == 2


def test_the_clock_runs_from_the_first_move_to_the_goal():
    level = fw.Level()
    level.add_box((-9, -1, -30), (9, 0, 9))
    level.add_goal((-1, 0, -8), (1, 2, -6))
    game = fw.Local(level, fw.load_profile("basic"))
    tally, messages = RunStats(game.player), []
    for frame in range(240):
        events = game.update(DT, fw.Input((0, int(frame > 60))))
        messages += tally.update(DT, game.player, events)
    assert tally.clock == pytest.approx(1.0, abs=0.05)
    assert messages == [f"Goal in {tally.clock:.2f} s"]


@pytest.mark.parametrize(("x", "climbs"), [(7.5, True), (10.5, True), (13.5, True), (16.5, False)])
def test_the_gyms_slopes_are_as_their_signs_say(gym, x, climbs):
    gym.character.teleport((x, 0, 9))
    hold(gym, 2.0, move=(0, 1))
    assert (gym.player.position[1] > 1.9) == climbs


@pytest.mark.parametrize(("buttons", "passes"), [(0, False), (fw.Button.CROUCH, True)])
def test_the_gyms_long_tunnel_needs_a_crouch(gym, buttons, passes):
    gym.character.teleport((-18, 0, -1))
    hold(gym, 5.0, move=(0, 1), buttons=buttons)
    assert (gym.player.position[2] < -12) == passes
