"""The wall run, a sentence at a time. The wall is along +X, at z = 1."""

import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx, mark
from stage import FRAMES_3D, JUMP, RATES, Stage, parkour, tan

import footwork as fw


@pytest.fixture(params=[(frame, rate) for frame in FRAMES_3D for rate in RATES], ids=str)
def stage(request):
    return Stage(*request.param)


def wall(stage, end=400, lean=90, z=1, **options):
    top = z + math.copysign(10, z) / tan(lean)
    stage.quad(
        (-9, -5, 2 * z - top + (top - z) / 2),
        (end, -5, 2 * z - top + (top - z) / 2),
        (end, 10, top),
        (-9, 10, top),
        **options,
    )


def approach(stage, look=20, speed=10, move=(0, 1), **changes):
    """Come at the wall through the air."""
    stage.spawn((0, 0, 0), parkour(**changes)).hero.velocity = stage.world((speed, 2, math.copysign(5, look)))
    stage.play(0.4, stage.keys(look, move))
    return stage


def side(stage):
    return stage.hero.state("wall_run").side * stage.mirror


@mark.parametrize("z", [1, -1])
def test_any_wall_holds_for_any_time_level_and_at_running_speed(stage, z):
    wall(stage, z=z)
    approach(stage, look=20 * z).play(1, stage.keys(0))
    path = stage.play(20, stage.keys(0))
    assert (stage.kinds, side(stage)) == (["wall_run_start"], z)
    assert path[:, 1:] == approx(np.tile((path[0, 1], 0.65 * z), (len(path), 1)), abs=1e-6)
    assert stage.speeds(path) == approx(10)


@mark.parametrize(("lean", "runs"), [(60, True), (90, True), (100, False), (40, False)])
def test_the_wall_is_too_steep_to_walk_on_and_does_not_overhang(stage, lean, runs):
    wall(stage, lean=lean)
    assert (approach(stage).hero.mode == "wall_run") == runs


@mark.parametrize(
    ("options", "runs"),
    [
        ({"look": 44}, True),
        ({"look": 47}, False),
        ({"look": 90, "speed": 0}, False),
        ({"move": (1, 0), "walk": {"air_control": 0}}, False),
        ({"speed": 3.1, "walk": {"air_control": 0}}, True),
        ({"speed": 2.9, "walk": {"air_control": 0}}, False),
    ],
    ids=str,
)
def test_what_it_takes_to_start(stage, options, runs):
    wall(stage)
    assert ("wall_run_start" in approach(stage, **options).kinds) == runs


def test_it_does_not_start_on_the_ground(stage):
    stage.floor()
    wall(stage)
    stage.spawn(using=parkour()).play(1, stage.keys(20))
    assert stage.events == []


def test_a_jump_from_beside_the_wall_rises_before_it_runs(stage):
    stage.floor()
    wall(stage)
    stage.spawn(using=parkour()).play(0.5, stage.keys(20))
    stage.play(0.05, stage.keys(20, buttons=JUMP))
    stage.play(0.5, stage.keys(0, buttons=JUMP))
    assert (stage.hero.mode, stage.position[1]) == ("wall_run", approx(1.06, abs=0.06))


def test_a_jump_clears_the_wall_despite_full_air_control(stage):
    wall(stage)
    assert approach(stage).play(0.6, stage.keys(0, buttons=JUMP))[-1, 2] == approx(0.65 - 1.75, abs=0.1)


def test_speed_from_elsewhere_is_carried_in_and_fades(stage):
    wall(stage)
    assert approach(stage, speed=17).velocity[0] > 15
    stage.play(2, stage.keys(0))
    assert stage.velocity[0] == approx(10)


@mark.parametrize("inside", [True, False], ids=["inside", "outside"])
@mark.parametrize(("radius", "facets"), [(8, 32), (4, 12)])
def test_it_follows_a_faceted_cylinder(stage, inside, radius, facets):
    ring = [(radius * math.cos(a), radius * math.sin(a)) for a in np.linspace(0, math.tau, facets + 1)]
    for start, end in pairwise(ring):
        stage.wall(start, end, height=9)
    stage.spawn((radius + (-0.6 if inside else 0.36), 4, 0), parkour()).hero.velocity = stage.world((0, 0, 10))

    def keys():
        x, _, z = stage.position
        return stage.keys(math.degrees(math.atan2(z, x)) + 90 + (-15 if inside else 30))

    stage.play(0.5, keys)
    path = stage.play(3 * math.tau * radius / 10, keys)
    assert stage.kinds == ["wall_run_start"]
    assert np.ptp(path[:, 1]) < 1e-6
    assert np.abs(np.linalg.norm(path[:, ::2], axis=1) - radius).max() < 0.6
    assert stage.speeds(path).mean() == approx(10, rel=0.03)


@mark.parametrize(
    ("look", "move", "changes", "goes_on"),
    [
        (0, (0, 0), {}, False),
        (0, (0, -1), {}, False),
        (-70, (0, 1), {}, True),
        (100, (0, 1), {}, False),
        (0, (0, 1), {"steer_into_wall": True}, False),
        (0, (1, 1), {"steer_into_wall": True}, True),
    ],
    ids=["let go", "back", "looking away", "wall on the other side", "not steering in", "steering in"],
)
def test_what_the_player_does_to_end_it(stage, look, move, changes, goes_on):
    wall(stage)
    assert approach(stage, wall_run=changes).hero.mode == "wall_run"
    stage.play(0.2, stage.keys(look, move))
    assert (stage.hero.mode == "wall_run", side(stage)) == (goes_on, goes_on)


def test_an_obstacle_ends_it(stage):
    wall(stage)
    stage.box((8, -5, -3), (9, 9, 1))
    approach(stage).play(0.7, stage.keys(0))
    assert (stage.kinds, stage.position[0]) == (["wall_run_start", "wall_run_end"], approx(7.65))


def test_where_the_wall_ends_it_flies_straight_on(stage):
    stage.box((-9, -5, 1), (8, 10, 9))
    approach(stage).play(0.7, stage.keys(0))
    assert stage.kinds == ["wall_run_start", "wall_run_end"]
    assert stage.velocity[::2] == approx((10, 0), abs=0.2)


def test_a_jump_goes_up_and_away_and_leaves_one_air_jump(stage):
    wall(stage)
    stage.spawn(using=parkour(walk={"air_control": 0})).play(0, stage.keys(0, buttons=JUMP))  # the air jump is spent
    stage.hero.velocity = stage.world((10, 0, 5))
    stage.play(0.4, stage.keys(20))
    height = stage.position[1]
    path = stage.play(0.4, stage.keys(0, buttons=JUMP))
    assert path[:, 1].max() - height == approx(1.2, rel=0.01)
    assert stage.velocity[::2] == approx((stage.hero.state("wall_run").speed, -7))
    for buttons in (0, JUMP, 0, JUMP):
        stage.play(0.1, stage.keys(-20, buttons=buttons))
    assert stage.kinds == ["jump", "wall_run_start", "wall_jump", "wall_run_end", "jump"]


def test_the_same_wall_is_not_caught_again_at_once_but_the_one_opposite_is(stage):
    wall(stage)
    approach(stage, wall_run={"jump_away": 1, "jump_time": 0}).play(0.45, stage.keys(30, buttons=JUMP))
    assert stage.kinds == ["wall_run_start", "wall_jump", "wall_run_end"]
    stage.play(0.2, stage.keys(30))
    assert stage.hero.mode == "wall_run"
    wall(stage, z=-0.5)
    stage.play(0.3, stage.keys(-30, buttons=JUMP))
    assert (stage.hero.mode, side(stage)) == ("wall_run", -1)


def test_a_moving_wall_carries_the_run(stage):
    wall(stage, motion=stage.motion((30, 20, 0), speed=math.sqrt(13)))
    approach(stage).play(1, stage.keys(0))
    assert (stage.hero.mode, stage.velocity) == ("wall_run", approx((13, 2, 0), abs=1e-6))


@mark.parametrize("rate", RATES)
@mark.parametrize("z", [1, -1])
def test_the_view_rolls_away_from_the_wall_unless_that_is_turned_off(rate, z):
    stage = Stage("plain", rate)
    wall(stage, z=z)
    game = fw.Local(stage.level, parkour(), tick_rate=rate)
    game.character.velocity = (10, 2, 5 * z)
    rolls = [
        (game.update(1 / 144, stage.keys(20 * z * (frame < 60))) and 0) or game.camera.roll for frame in range(288)
    ]
    assert (rolls[-1], np.abs(np.diff(rolls)).max() < 1) == (approx(15 * z, abs=0.01), True)
    assert game.camera.up == approx((0, math.cos(math.radians(15)), -z * math.sin(math.radians(15))), abs=1e-3)
    level = game.camera.without(roll=True)
    assert (level.up, level.right, level.roll) == (approx((0, 1, 0)), approx((0, 0, 1)), 0)
