"""Floors, walls, corners and ceilings."""

import math
from itertools import pairwise

import numpy as np
import pytest
from clearance import deepest_overlap
from pytest import approx, mark
from stage import CROUCH, FRAMES, FRAMES_3D, JUMP, RATES, Stage, instant, profile

import footwork as fw


def polar(degrees, distance):
    return distance * math.cos(math.radians(degrees)), distance * math.sin(math.radians(degrees))


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [5, 20])
def test_flush_boxes_are_one_floor(frame, rate, speed):
    stage = Stage(frame, rate)
    for x in range(60):
        stage.box((x, -1, -2), (x + 1, 0, 2))
    path = stage.spawn((0.5, 0, 0), instant(speed)).hold(58 / speed, toward=0)
    assert all(stage.grounded)
    assert stage.speeds(path) == approx(speed, rel=1e-6)
    assert path[:, 1] == approx(0, abs=1e-6)


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
@mark.parametrize(("turn", "into"), [(17, 30), (0, 5), (63, 70)])
def test_speed_along_a_tiled_wall_is_constant(frame, rate, turn, into):
    stage = Stage(frame, rate)
    stage.floor()
    for tile in range(-2, 40):
        (x0, z0), (x1, z1) = polar(turn, tile), polar(turn, tile + 1)
        for y in range(3):
            stage.quad((x0, y, z0), (x1, y, z1), (x1, y + 1, z1), (x0, y + 1, z0))
    x, z = polar(turn - 90, 0.36)
    stage.spawn((x, 0, z)).hold(1, toward=turn + into)
    assert stage.speeds(stage.hold(5, toward=turn + into)) == approx(6 * math.cos(math.radians(into)), rel=0.01)


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
@mark.parametrize("angle", [10, 30, 89, 130])
def test_a_corner_holds_still_and_lets_go(frame, rate, angle):
    stage = Stage(frame, rate)
    stage.floor()
    stage.wall((0, 0), polar(180 - angle / 2, 20))
    stage.wall((0, 0), polar(180 + angle / 2, 20))
    stage.spawn((-8, 0, 0.2)).hold(5, toward=3)
    assert stage.position[0] == approx(-0.35 / math.sin(math.radians(angle / 2)), abs=1e-4)
    assert np.abs(np.diff(stage.hold(1, toward=3), axis=0)).max() < 1e-4
    path = stage.hold(1, toward=180)
    assert path[1, 0] < path[0, 0]
    assert path[0, 0] - path[-1, 0] > 5.6


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("gap", [0, 1e-6, 0.005])
@mark.parametrize(("toward", "moved"), [(180, 6), (90, 6), (0, 0)])
def test_starting_against_a_wall(frame, gap, toward, moved):
    stage = Stage(frame)
    stage.floor()
    stage.wall((0, -20), (0, 20))
    path = stage.spawn((-0.35 - gap, 0, 0), instant(6)).hold(1, toward=toward)
    assert np.linalg.norm(path[-1] - path[0]) == approx(moved, abs=gap + 1e-6)
    assert path[:, 0].max() <= -0.35 + 1e-6


@mark.parametrize("frame", FRAMES)
@mark.parametrize("depth", [0, 4e-11, 0.2, 0.9])
def test_feet_in_the_floor_stand_on_it(frame, depth):
    stage = Stage(frame)
    stage.outline(*[(x / 2, 0) for x in range(-6, 7)])
    stage.spawn((0.1, -depth, 0))
    assert stage.hero.grounded
    assert stage.hold(1)[-1] == approx((0.1, 0, 0), abs=1e-6)
    assert stage.events == []


@mark.parametrize("frame", FRAMES)
@mark.parametrize("x", [-0.2, -1e-3, 0])
def test_spawning_in_a_wall_pushes_out(frame, x):
    stage = Stage(frame)
    stage.floor()
    stage.box((0, 0, -5), (3, 4, 5))
    assert stage.spawn((x, 0, 0)).hold(0.2)[-1] == approx((-0.35, 0, 0), abs=1e-6)


@mark.parametrize("frame", FRAMES)
def test_spawning_in_a_thin_wall_finds_room_beside_it(frame):
    stage = Stage(frame)
    stage.floor()
    stage.box((-0.1, 0, -5), (0.1, 4, 5))
    assert np.abs(stage.spawn((0.02, 0, 0)).hold(0.5)[-1]) == approx((0.45, 0, 0), abs=1e-6)


@mark.parametrize("frame", FRAMES)
def test_spawning_deep_in_a_solid_stays_finite(frame):
    stage = Stage(frame)
    stage.box((-5, -5, -5), (5, 5, 5))
    stage.spawn((0, 0, 0))
    if frame != "tilted":  # there it is a mesh, which has no inside
        assert np.abs(stage.position).max() >= 5 - 1e-6
    assert np.isfinite(stage.hold(1, toward=0, buttons=JUMP)).all()


@mark.parametrize("frame", ["plain", "planar"])
@mark.parametrize(("roof", "found"), [(13, 10.5), (10.6, -4.8)])
def test_spawning_in_a_thick_solid_finds_a_far_cave_or_else_the_underside(frame, roof, found):
    stage = Stage(frame)
    stage.box((-50, -3, -50), (50, 10.5, 50))
    stage.box((-50, roof, -50), (50, 50, 50))
    assert stage.spawn((0, 0, 0)).position == approx((0, found, 0), abs=1e-6)


def test_with_no_room_anywhere_the_state_stays_finite():
    stage = Stage()
    for y in range(-60, 61):
        stage.outline((-100, y / 2), (100, y / 2))
    assert np.isfinite(stage.spawn().hold(1, toward=0, buttons=JUMP)).all()


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [50, 500, 5000])
class TestNoTunnelling:
    @mark.parametrize("height", [0, 1])
    def test_thin_wall(self, frame, rate, speed, height):
        stage = Stage(frame, rate)
        stage.floor()
        stage.outline((0, 0), (0, 9))
        path = stage.spawn((-7.3, height, 0), instant(speed)).hold(0.5, toward=0)
        assert path[:, 0].max() == approx(-0.35, abs=1e-6)

    def test_thin_floor(self, frame, rate, speed):
        stage = Stage(frame, rate)
        stage.floor()
        stage.spawn((0, 7.3, 0)).hero.velocity = stage.world((0, -speed, 0))
        assert stage.hold(0.5)[:, 1].min() == approx(0, abs=1e-6)
        assert stage.hero.grounded

    @mark.parametrize("toward", [None, 0])
    def test_wall_closing_in(self, frame, rate, speed, toward):
        stage = Stage(frame, rate)
        stage.outline((-9000, 0), (100, 0))
        stage.outline((5, 0), (5, 9), name="wall", motion=stage.motion((-8000, 0, 0), speed=speed))
        path = stage.spawn(using=instant(speed)).hold(0.5, toward=toward)
        wall = 5 - speed * np.arange(len(path)) / rate
        assert (path[:, 0] <= wall - 0.35 + 1e-6).all()
        assert path[-1, 0] == approx(wall[-1] - 0.35, abs=1e-6)
        assert stage.events == []


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
def test_a_ceiling_ends_a_jump(frame, rate):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((-5, 2.2, -5), (5, 2.5, 5))
    stage.spawn()
    while stage.tick(buttons=JUMP)[-1, 1] < 0.4 - 1e-9:
        assert stage.velocity[1] > 0
    assert stage.position[1] == approx(0.4, abs=1e-9)
    assert stage.velocity[1] == approx(0, abs=1e-9)
    assert not stage.hero.grounded
    heights = stage.hold(1, buttons=JUMP)[1:, 1]
    assert heights[0] < 0.4
    assert heights[stage.grounded] == approx(0, abs=1e-6)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
def test_a_tunnel_keeps_the_character_low_until_there_is_room(frame, rate):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((2, 1.2, -5), (8, 3, 5))
    assert stage.spawn().hold(1, toward=0)[-1, 0] == approx(1.65)
    stage.hold(1, toward=0, buttons=CROUCH)
    positions, heights = [], []
    for tick in range(3 * rate):
        stage.tick(toward=0, buttons=JUMP if tick % 4 == 1 and tick < rate else 0)
        positions.append(stage.hero.position)
        heights.append(stage.hero.height)
        if stage.position[0] < 8.3:
            assert (stage.hero.mode, stage.hero.height, stage.hero.grounded) == ("crouch", 0.9, True)
        if stage.position[0] > 8.5:
            assert (stage.hero.mode, stage.hero.height) == ("walk", 1.8)
    assert stage.position[0] > 9
    assert stage.kinds == ["crouch_start", "crouch_end"]
    assert deepest_overlap(stage.level.triangles, positions, heights, up=stage.level.up) < 1e-6


@mark.parametrize("frame", FRAMES_3D)
def test_a_passage_of_exactly_the_bodys_size_can_be_walked(frame):
    stage = Stage(frame)
    stage.floor()
    stage.box((2, 1.8, -5), (8, 3, 5))
    stage.box((2, 0, 0.35), (8, 2, 5))
    stage.box((2, 0, -5), (8, 2, -0.35))
    assert stage.spawn(using=instant(6)).hold(2, toward=0)[-1] == approx((12, 0, 0), abs=1e-5)


def course(spoil):
    """A floor, a ramp, a step and a wall, as quads that `spoil` turns into triangles."""
    stage = Stage()
    line = [(-5, 0), (2, 0), (5, 1), (7, 1), (7, 1.3), (11, 1.3), (11, 5)]
    for (x0, y0), (x1, y1) in pairwise(line):
        corners = np.array([(x0, y0, 30), (x1, y1, 30), (x1, y1, -30), (x0, y0, -30)], float)
        triangles = np.array(spoil(*corners))
        stage.mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    stage.spawn()
    return np.concatenate([stage.hold(2.5, toward=20), stage.hold(1, 170, JUMP), stage.hold(1.5, toward=200)])


@mark.parametrize(
    "spoil",
    [
        pytest.param(lambda a, b, c, d: [(a, c, b), (a, c, d)], id="flipped"),
        pytest.param(lambda a, b, c, d: [(a, b, c), (a, c, d)] * 3, id="duplicates"),
        pytest.param(
            lambda a, b, c, d: [(a, a, a), (a, (a + c) / 2, c), (a, b, c), (b, b, d), (a, c, d)], id="no area"
        ),
        pytest.param(lambda a, b, c, d: [(a, b, c), (a, (a + c) / 2, d), ((a + c) / 2, c, d)], id="T-junctions"),
    ],
)
def test_a_dirty_mesh_gives_the_clean_path(spoil):
    assert course(spoil) == approx(course(lambda a, b, c, d: [(a, b, c), (a, c, d)]), abs=1e-6)


def test_a_planar_character_never_leaves_the_plane():
    level = fw.Level(planar=True)
    level.add_polygon([(-9, 0), (-9, -1), (9, -1), (9, 3), (8, 3), (8, 0)])
    level.add_mesh([(2, -1, -3), (5, -1, 3), (4, 0.8, 0.1)], [(0, 1, 2)])  # aslant to the plane
    sim = fw.Simulation(level)
    hero = sim.spawn(profile(), at=(0, 0))
    hero.velocity = (0, 0, 5)
    for tick in range(300):
        hero.input = fw.Input(move=(1, 0.3), yaw=tick, buttons=JUMP if tick % 50 < 30 else 0)
        sim.step()
        assert (hero.position[2], hero.velocity[2]) == (0, 0)
    assert hero.position[0] == approx(7.65)


@mark.parametrize("rate", RATES)
@mark.parametrize("order", [1, -1])
def test_a_character_on_a_ridge_under_a_low_roof_can_walk_out(rate, order):
    stage = Stage("plain", rate)
    foot, top = (30.997105, -3.044981, 15.827954), (34.406013, -1.262635, 18.496462)
    left, right = (31.367306, -1.861028, 18.866663), (34.035812, -2.785754, 15.457753)
    eave = (30.997105, -2.053322, 15.827954)
    roof = [(31.367306, -0.8363, 18.866663), (34.035812, -1.786767, 15.457753), eave]
    for corners in [[left, eave, foot], roof, [top, left, foot], [top, foot, right]][::order]:
        stage.mesh(corners, [(0, 1, 2)])
    corner = (31.37185421048722, -2.8609154579544356, 16.009860711083846)
    stage.spawn(corner, profile(body={"height": 0.9}))
    assert stage.position == approx(corner, abs=1e-6)
    assert np.linalg.norm(stage.hold(0.2, toward=0)[-1] - corner) > 0.5
