"""`[body] shape = "flat"`: what is its own, and then the capsule's tests of the motor, run again with it."""

import math
import random

import numpy as np
import stage as staging
import test_platforms
import test_random_play
import test_sliding
import test_slopes_and_steps
from clearance import flat_overlaps
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx, fixture, mark
from stage import FRAMES, FRAMES_3D, JUMP, RATES, Stage, instant, profile, tan

import footwork as fw
from footwork.entities import Breakable, Crumble, Pushable

# These expect the places and the normals that a round foot has.
ROUND_ONLY = {
    "test_a_steep_ramp_is_a_wall",
    "test_a_character_on_a_ridge_under_a_low_roof_can_walk_out",
    "test_a_tilting_platform_tips_its_rider_off",
}
for module in (test_sliding, test_slopes_and_steps, test_platforms):
    globals().update({k: v for k, v in vars(module).items() if k.lower().startswith("test") and k not in ROUND_ONLY})


@fixture(params=RATES)
def rate(request):
    return request.param


@fixture(autouse=True)
def flat(monkeypatch):
    monkeypatch.setitem(staging.BODY, "shape", "flat")


@mark.parametrize("frame", FRAMES)
@mark.parametrize("one_way", [False, True])
def test_it_stands_at_full_height_until_its_whole_width_has_left_a_ledge(frame, rate, one_way):
    stage = Stage(frame, rate)
    stage.box((-9, -1, -9), (0, 0, 9), one_way=one_way)
    stage.spawn((0.345, 0.2, 0)).hold(1)
    assert (stage.position, stage.hero.grounded) == (approx((0.345, 0, 0), abs=1e-6), True)
    stage.hero.teleport(stage.world((-0.5, 0, 0)))
    path = stage.hold(1.5, toward=0, push=0.15)
    assert path[path[:, 0] < 0.349, 1] == approx(0, abs=1e-6)
    assert path[-1, 1] < -1


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize(("distance", "stands"), [(0.34, True), (0.36, False)])
def test_in_3d_it_is_a_cylinder(frame, distance, stands):
    stage = Stage(frame)
    stage.box((-9, -1, -9), (0, 0, 0))
    stage.spawn((distance / math.sqrt(2), 0.1, distance / math.sqrt(2))).hold(0.5)
    assert stage.hero.grounded == stands


@mark.parametrize("frame", FRAMES)
def test_its_head_is_flat_too(frame):
    stage = Stage(frame)
    stage.floor()
    stage.box((0.33, 2.2, -5), (5, 3, 5))
    path = stage.spawn().hold(1, buttons=JUMP)
    assert (path[:, 1].max(), path[:, 0]) == (approx(0.4, abs=1e-6), approx(0, abs=1e-6))


@mark.parametrize("frame", FRAMES)
@mark.parametrize("degrees", [46, 60, 85])
def test_a_steep_ramp_stops_its_rim(frame, rate, degrees):
    stage = Stage(frame, rate)
    stage.outline((-20, 0), (0, 0), (60, 60 * tan(degrees)))
    path = stage.spawn((-1, 0, 0)).hold(1, toward=0)
    assert (all(stage.grounded), path[:, 1], path[-1, 0]) == (True, approx(0, abs=1e-6), approx(-0.35, abs=0.001))


@mark.parametrize("frame", FRAMES)
def test_it_walks_over_a_one_way_peak(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((-3, 0), (0, 0), (2, 1), (4, 0), (9, 0), one_way=True)
    path = stage.spawn((-1, 0, 0), instant(6)).hold(1.2, toward=0)
    assert (all(stage.grounded), path[:, 1].max(), stage.speeds(path)) == (True, approx(1), approx(6))


@mark.parametrize("frame", FRAMES)
def test_a_tilting_platform_carries_it_and_tips_it_off(frame, rate):
    stage = Stage(frame, rate)
    spin = fw.Motion(spin=20 * stage.mirror, axis=stage.world((0, 0, 1)))
    stage.box((-3, -0.2, -1), (3, 0, 1), motion=spin, pivot=(0, 0, 0))
    stage.spawn((1, 0, 0)).hold(2.2)
    assert all(stage.grounded)
    stage.hold(2)
    assert stage.kinds == ["fall"]


@mark.parametrize("planar", [False, True])
def test_it_walks_round_a_planet(planar):
    level = fw.Level(planar=planar)
    level.add_ball((0, 0, 0), 10)
    level.add_gravity(toward=(0, 0, 0), reach=30)
    sim = fw.Simulation(level)
    hero = sim.spawn(instant(6), at=(0, 10, 0))
    hero.input, path = fw.Input((1, 0)), []
    for _ in range(640):
        assert not {event.kind for event in sim.step()} - {"gravity", "land"}
        path.append(hero.position)
    assert np.linalg.norm(np.diff(path[10:], axis=0), axis=1).mean() * 60 == approx(6, rel=0.02)
    assert flat_overlaps(level.triangles, [hero.position], 1.8, up=hero.up) == 0


def test_entities_feel_its_corners():
    level = fw.Level(planar=True)
    level.add_entity(Crumble(delay=1), box=((0.3, -1), (2, 0)), solid=True)
    level.add_entity(Breakable(bump=True), box=((-2, 2.2), (-0.3, 3)), solid=True)
    sim = fw.Simulation(level)
    hero = sim.spawn(profile(), at=(0, 0))
    for tick in range(150):
        hero.input = fw.Input(buttons=JUMP * (tick > 3))
        sim.step()
    assert not any(each.solid for each in sim.entities)


def test_it_pushes_a_crate_that_leans_on_it_round_a_planet():
    level = fw.Level(planar=True)
    level.add_ball((0, 0, 0), 6)
    level.add_gravity(toward=(0, 0, 0), reach=30)
    level.add_entity(Pushable(speed=4), box=((1, 6.1), (2, 7.1)), solid=True)
    sim = fw.Simulation(level)
    sim.spawn(profile(), at=(0, 6, 0)).input = fw.Input((1, 0))
    for _ in range(300):
        sim.step()
    assert sim.entities[0].position[1] < -5


def test_a_crate_comes_to_rest_on_the_edge_of_its_head():
    level = fw.Level(planar=True)
    level.add_box((-9, -1), (9, 0))
    level.add_entity(Pushable(), box=((0.3, 4), (1.3, 5)), solid=True)
    sim = fw.Simulation(level)
    hero = sim.spawn(profile(), at=(0, 0))
    for _ in range(90):
        sim.step()
    assert (hero.position, sim.entities[0].position) == (approx((0, 0, 0)), approx((0.8, 2.3, 0)))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(FRAMES), st.sampled_from(RATES), st.sampled_from([3, 6, 40, 500]))
def test_never_inside_never_through_never_stuck(seed, frame, ticks_a_second, speed):
    staging.BODY["shape"] = "flat"
    rng, stage = random.Random(seed), Stage(frame, ticks_a_second)
    test_random_play.soup(stage, rng)
    positions, heights = test_random_play.play(stage, rng, speed, 200)
    assert flat_overlaps(stage.level.triangles, positions[::4], heights[::4], up=stage.level.up) == 0
    assert (np.abs(positions @ stage.axes.T - (0, 3.4, 0)) < (5, 3.401, 5)).all()
    stage.hero.velocity = (0, 0, 0)
    stage.hold(4)
    assert stage.hero.grounded


def test_the_judge_notices_a_corner_that_a_capsule_would_clear():
    ledge = [[(0.33, 0.02, -5), (0.33, 0.02, 5), (9, 0.02, 0)]]
    assert flat_overlaps(ledge, np.array([(0, 0, 0), (-0.03, 0, 0), (0, 0.02, 0), (1, -1, 0)]), 1.8) == 2
