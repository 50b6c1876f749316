"""How surfaces look and sound, and the gym's lanes."""

import numpy as np
from pytest import approx, mark

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.loop import FrameLoop
from footwork.game.meshes.scenery import Scenery
from footwork.game.meshes.side.layers import Look, SideLayers
from footwork.game.sessions.solo import Solo
from footwork.game.sound.cues import FOOTSTEPS, Cues
from footwork.levels.gym_lanes import LANES, START

BASIC = fw.load_profile("basic")
AROUND = (-20, -20, 20, 20)


def on(surface, height=0):
    level = fw.Level()
    level.add_box((-50, -1, -50), (50, 0, 50), surface=surface)
    level.add_spawn((0, height, 0))
    return fw.Local(level, BASIC)


def heard(game, seconds, wish, rate=30):
    cues, sounds = Cues(), []
    for _ in range(seconds * rate):
        events = game.update(1 / rate, wish)
        sounds += [name for name, _ in cues.update(1 / rate, game.player, [], events)]
    return sounds


def test_footsteps_go_by_a_word_in_the_surfaces_name():
    names = {**FOOTSTEPS, "Thin Ice.001": "step_ice", "rustyMetal": "step_metal", "office": "step", "": "step"}
    for name, sound in names.items():
        assert set(heard(on(fw.Surface(name)), 1, fw.Input(move=(0, 1)))) == {sound}, name


@mark.parametrize("rate", [30, 240])
def test_steps_keep_time_with_the_pace(rate):
    counts = [len(heard(on(fw.Surface(pace=pace)), 4, fw.Input(move=(0, 1)), rate)) for pace in (1, 0.5)]
    assert counts == [approx(12, abs=1), approx(7, abs=1)]


@mark.parametrize("ride", [{"surface": fw.Surface(flow=(3, 0, 0))}, {"motion": fw.Motion([(9, 0, 0)], speed=3)}])
def test_a_ride_on_a_conveyor_or_a_platform_takes_no_steps(ride):
    level = fw.Level()
    level.add_box((-9, -1, -9), (9, 0, 9), **ride)
    level.add_spawn((0, 0, 0))
    loop = FrameLoop(Solo(fw.Local(level, BASIC)), Bindings())
    sounds = [sound for _ in range(60) for sound in loop.update(1 / 30).sounds]
    assert (sounds, loop.game.player.position[0]) == ([], approx(6, abs=0.5))


def test_a_bounce_and_a_landing_in_mud_are_heard():
    assert heard(on(fw.Surface(bounce=0.9), 3), 2, fw.Input()).count("bounce") == 2
    assert heard(on(fw.Surface("mud"), 3), 2, fw.Input()) == ["land", "step_mud"]


def test_each_of_the_gyms_lanes_has_its_own_colour_and_pattern():
    batches = [batch for _, chunk in Scenery(fw.load_level("gym")).changes() for batch in chunk if any(batch.coat)]
    assert [batch.coat for batch in batches] == [(0, 0, 0, 1), (0, 0, 0, 2), (0, 0, 0, 3), (-2.5, 0, 0, 4)]
    assert len({tuple(batch.rows[0, 6:]) for batch in batches}) == 4


def test_each_of_the_gyms_lanes_can_be_walked_onto():
    game = fw.Local(fw.load_level("gym"), BASIC)
    for lane in LANES:
        game.character.teleport((START - 1, 0, lane.z))
        heard(game, 1, fw.Input(move=(0, 1), yaw=-90))
        assert game.player.surface == lane.surface.name


def test_from_the_side_a_band_lies_on_bare_tops_and_flows_the_conveyors_way():
    level = fw.Level(planar=True)
    level.add_box((0, -1), (10, 0), surface=fw.Surface(flow=(-2, 0, 0)))
    level.add_box((4, 0), (10, 3), surface=fw.Surface("wood"))
    level.add_box((0, 5), (2, 6), surface=fw.Surface(grip=0.1), motion=fw.Motion([(1, 0, 0)]))
    layers = SideLayers(level)
    belt, ice = layers.coats(AROUND), layers.platform(0)[2]
    assert (belt[:, 0].min(), belt[:, 0].max(), np.abs(belt[:, 1]).max() < 0.5) == (0, 4, True)
    assert (set(belt[:, 6]), set(belt[:, 11]), set(ice[:, 6])) == ({Look.CONVEYOR}, {-2}, {Look.ICE})
