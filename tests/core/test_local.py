"""`Local`: the frame loop, smoothed poses and the camera."""

import random

import numpy as np
import pytest
from pytest import approx, mark
from stage import CROUCH, JUMP, Stage, instant, profile

import footwork as fw

EYE = 1.6425
RIGHT = fw.Input(move=(1, 0))


@pytest.fixture
def level():
    stage = Stage()
    stage.floor()
    return stage.level


def eyes(game, seconds, keys, fps=144):
    seen = []
    for _ in range(round(seconds * fps)):
        game.update(1 / fps, keys)
        seen.append(game.camera.eye)
    return np.array(seen)


@mark.parametrize("fps", [11, 30, 60, 144, 1000])
def test_motion_is_even_at_any_frame_rate(level, fps):
    game, rng = fw.Local(level, instant(6)), random.Random(1)
    game.update(0.05, RIGHT)
    for _ in range(fps):
        before, dt = game.player.position[0], rng.uniform(0.5, 1.5) / fps
        game.update(dt, RIGHT)
        assert game.player.position[0] - before == approx(6 * dt)


def test_frames_of_one_tick_run_one_tick_each(level):
    game = fw.Local(level, profile())
    for frame in range(1, 2000):
        game.update(1 / 60, RIGHT)
        assert game.simulation.tick == frame


def test_a_tap_between_two_ticks_counts_once(level):
    game = fw.Local(level, profile(), tick_rate=30)
    events = game.update(0.001, fw.Input(buttons=JUMP))
    for _ in range(1000):
        events += game.update(0.001, fw.Input())
    assert [event.kind for event in events] == ["jump", "land"]


def test_a_held_button_is_one_press_however_long_the_frame(level):
    game = fw.Local(level, profile(jump={"air_jumps": 5}))
    events = [event for _ in range(8) for event in game.update(0.25, fw.Input(buttons=JUMP))]
    assert [event.kind for event in events] == ["jump", "land"]


def test_a_stall_is_not_caught_up(level):
    game = fw.Local(level, profile())
    game.update(3600, RIGHT)
    assert game.simulation.tick == 15


def test_the_view_follows_the_mouse_between_ticks(level):
    game = fw.Local(level, profile())
    game.update(0, fw.Input(yaw=90, pitch=45))
    camera, half = game.camera, 0.5**0.5
    assert (camera.eye, camera.fov) == (approx((0, EYE, 0)), 75)
    assert (camera.forward, camera.up, camera.right) == (approx((-half, half, 0)), approx((half, half, 0)), (0, 0, -1))
    assert game.player.forward == (-1, 0, 0)


def test_a_teleport_is_never_drawn_on_the_way(level):
    game = fw.Local(level, profile())
    game.update(0.02, fw.Input())
    game.character.teleport((90, 0, 0))
    assert eyes(game, 0.1, fw.Input())[:, 0] == approx(90)


def test_the_eye_eases_over_a_step_but_not_up_a_ramp():
    stage = Stage()
    stage.outline((-9, 0), (2, 0), (2, 0.35), (9, 0.35), (19, 5.35))
    game = fw.Local(stage.level, instant(6))
    heights = eyes(game, 1.2, RIGHT)[:, 1]
    assert heights[-1] == approx(0.35 + EYE, abs=1e-3)
    assert np.diff(heights).min() > -1e-9
    assert np.diff(heights).max() * 144 < 4.5
    eyes(game, 1, RIGHT)
    assert game.camera.eye[1] - game.player.position[1] == approx(EYE, abs=1e-3)


def test_the_eye_eases_into_a_crouch_and_stays_under_a_roof(level):
    level.add_box((0.5, 1, -5), (9, 2, 5))
    game = fw.Local(level, instant(20))
    seen = eyes(game, 1, fw.Input(move=(1, 0), buttons=CROUCH))
    assert seen[3, 1] > 1.2
    assert seen[seen[:, 0] > 0.5, 1].max() < 0.9
    assert seen[-1, 1] == approx(EYE - 0.9, abs=1e-3)


def test_a_rider_is_drawn_still_on_its_platform():
    level = fw.Level()
    level.add_box((-1, -1, -1), (1, 0, 1), name="ferry", motion=fw.Motion([(3, 2, 0)], speed=4))
    game = fw.Local(level, profile())
    for _ in range(300):
        game.update(1 / 144, fw.Input())
        (ferry,) = game.platforms
        assert np.subtract(game.player.position, ferry.position) == approx((0, 0.5, 0), abs=1e-9)
        assert game.camera.eye[1] - game.player.position[1] == approx(EYE)
    assert (ferry.name, ferry.pivot, ferry.rotation) == ("ferry", (0, -0.5, 0), (0, 0, 0, 1))


def test_others_are_the_simulations_other_characters(level):
    game = fw.Local(level, profile(), name="me")
    game.simulation.spawn(profile(), at=(3, 0, 0), name="you").input = fw.Input(buttons=JUMP)
    events = game.update(0.1, fw.Input())
    assert (game.player.name, [(other.name, other.mode) for other in game.others]) == ("me", [("you", "air")])
    assert [(event.character, event.kind) for event in events] == [(game.others[0].id, "jump")]


def test_closing(level):
    with fw.Local(level, profile()) as game:
        assert game.state == "playing"
    assert game.state == "closed"
    with pytest.raises(fw.FootworkError, match="closed"):
        game.update(0.1, RIGHT)
