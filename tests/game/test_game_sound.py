"""The samples, and when they are played. Nothing here is listened to."""

from dataclasses import replace

import numpy as np
import pytest
from course_runs import inputs_of

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.loop import FrameLoop
from footwork.game.sessions.solo import Solo
from footwork.game.sound.cues import FOOTSTEPS, GAPS, PLACED, Cues
from footwork.game.sound.samples import RATE, VOICES, make_sounds

SOUNDS = make_sounds()

LAUNCHERS = [("rocket_launcher", "rockets"), ("grenade_launcher", "grenades")]


@pytest.fixture
def game():
    return fw.Local(fw.load_level("parkour"), fw.load_profile("parkour"))


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_audible_with_no_clipping_click_or_shrillness(name):
    samples = SOUNDS[name]
    assert 0.1 < np.abs(samples).max() < 0.5
    assert max(np.abs(samples[:4]).max(), np.abs(samples[-4:]).max()) < 0.005
    assert abs(samples.mean()) < 0.005
    power = np.abs(np.fft.rfft(samples)) ** 2
    assert power[np.fft.rfftfreq(len(samples), 1 / RATE) > 8000].sum() < 0.01 * power.sum()


def test_a_run_of_the_course_plays_every_sound_of_its_moves(game):
    cues, heard = Cues(), set()
    for wish in [*inputs_of("parkour"), *[fw.Input((0, 1))] * 420]:
        events = game.update(1 / 60, wish)
        heard |= {name for name, _ in cues.update(1 / 60, game.player, [], events)}
    others = {"grab", "blast", "draw", "release", "thud", "attach", "snap"}
    of_surfaces = {"bounce", *FOOTSTEPS.values()}  # test_game_surfaces.py hears those
    assert heard == set(SOUNDS) - set(GAPS) - others - of_surfaces
    assert of_surfaces <= set(SOUNDS)


def test_others_are_quieter_with_distance_and_then_silent(game):
    game.update(0.1, fw.Input())
    events = game.update(1 / 60, fw.Input(buttons=fw.Button.JUMP))
    x, y, z = game.player.position
    listeners = [game.player, *[replace(game.player, id=9, position=(x + away, y, z)) for away in (2, 20, 60)]]
    own, near, far, beyond = (Cues().update(1 / 60, listener, [game.player], events) for listener in listeners)
    assert own[0][1] > near[0][1] > far[0][1] > 0.0
    assert beyond == []


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_steps_on_a_wall_keep_their_pace_at_any_frame_rate(game, frame_rate):
    cues, runner = Cues(), replace(game.player, mode="wall_run")
    assert sum(len(cues.update(1 / frame_rate, runner, [], [])) for _ in range(2 * frame_rate)) == 9


def test_a_fight_plays_the_rest():
    game = fw.Local(fw.load_level("arena"), fw.load_profile("arena"))
    loop, heard = FrameLoop(Solo(game, bots=5), Bindings(), bot=True), set()
    loop.is_shown = False
    wanted = set(GAPS) - set(PLACED.values()) | {"explosion"}  # test_game_entities.py hears the others
    for character, (gun, rounds) in zip(game.simulation.characters[1:], LAUNCHERS, strict=False):
        character.give(gun)
        character.give(rounds, 9)
    while not heard >= wanted:
        assert game.simulation.tick < 300 * 60, wanted - heard
        heard |= {name for name, _ in loop.update(1 / 30).sounds}


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_a_room_full_of_machine_guns_neither_clips_nor_runs_out_of_voices(frame_rate):
    level = fw.Level()
    level.add_box((-9, -1, -9), (9, 0, 9))
    game = fw.Local(level, fw.load_profile("shooter"))
    game.simulation.on_damage = lambda damage: 0.01
    for z in range(-8, 0):
        game.simulation.spawn(game.profile, at=(0, 0, z)).input = fw.Input(yaw=180, buttons=fw.Button.FIRE)
    cues, mix, starts = Cues(), np.zeros(3 * RATE), {}
    for frame in range(2 * frame_rate):
        events, at = game.update(1 / frame_rate, fw.Input(buttons=fw.Button.FIRE)), frame * RATE // frame_rate
        for name, loudness in cues.update(1 / frame_rate, game.player, game.others, events, game.profile.weapons):
            mix[at : at + len(SOUNDS[name])] += loudness * SOUNDS[name]
            starts.setdefault(name, []).append(at)
    assert {"tracer", "hit", "hurt"} <= set(starts)
    assert len(starts["tracer"]) >= 30
    assert np.abs(mix).max() < 1.0
    for name, times in starts.items():
        assert all(later - first >= len(SOUNDS[name]) for first, later in zip(times, times[VOICES:], strict=False))
