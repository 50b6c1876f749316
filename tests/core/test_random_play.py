"""Random inputs over random triangles: never inside, never through, never a NaN."""

import random

import numpy as np
from clearance import crossings, deepest_overlap
from hypothesis import given, settings
from hypothesis import strategies as st
from stage import FRAMES, RATES, Stage, parkour, profile

import footwork as fw

ROOM = 5


def soup(stage, rng):
    """Inside a closed room of no thickness: large, small, needle-thin and flat triangles, and some boxes."""
    stage.outline((-ROOM, 0), (ROOM, 0), (ROOM, 7), (-ROOM, 7), (-ROOM, 0), depth=ROOM)
    if not stage.planar:
        for z in (-ROOM, ROOM):
            stage.wall((-ROOM, z), (ROOM, z), height=7)
    for _ in range(rng.randint(5, 12 if stage.planar else 60)):
        center = np.array([rng.uniform(-ROOM, ROOM), rng.uniform(0, 2), rng.uniform(-ROOM, ROOM) * (not stage.planar)])
        sizes = [rng.choice([0, 1e-4, 0.2, 1, 1, 3]) for _ in range(3)]
        corners = [center + [rng.uniform(-size, size) for size in sizes] for _ in range(3)]
        if rng.random() < 0.15:
            stage.box(corners[0], corners[0] + [rng.uniform(0.05, 1.5) for _ in range(3)])
        else:
            stage.mesh(corners, [(0, 1, 2)])


def random_input(rng):
    return fw.Input(
        move=rng.choice([(0, 1), (1, 0), (-1, 0), (0, 0), (rng.uniform(-1, 1), rng.uniform(-1, 1))]),
        yaw=rng.uniform(-180, 180),
        pitch=rng.uniform(-90, 90),
        aim=rng.uniform(-180, 180),
        buttons=rng.choice([0, 0, 1, 1, 2, 3, 8, 9]),
    )


def play(stage, rng, speed, ticks=400):
    """Positions and heights of a character that started with room."""
    stage.spawn((0, 5.1, 0), rng.choice([profile, parkour])(walk={"speed": speed, "acceleration": 10 * speed}))
    positions, heights = [], []
    for _ in range(ticks):
        if rng.random() < 0.1:
            stage.hero.input = random_input(rng)
        if rng.random() < 0.01:
            stage.hero.velocity = [rng.uniform(-2 * speed, 2 * speed) for _ in range(3)]
        stage.events += stage.sim.step()
        assert np.isfinite([stage.hero.position, stage.hero.velocity]).all()
        positions.append(stage.hero.position)
        heights.append(stage.hero.height)
    return np.array(positions), np.array(heights)


def check(seed, frame, rate, speed):
    rng, stage = random.Random(seed), Stage(frame, rate)
    soup(stage, rng)
    positions, heights = play(stage, rng, speed)
    assert deepest_overlap(stage.level.triangles, positions, heights, up=stage.level.up) < 1e-6
    inside = positions @ stage.axes.T
    assert (np.abs(inside - (0, 3.4, 0)) < (ROOM, 3.401, ROOM)).all()
    assert "respawn" not in stage.kinds
    # A faster tick can slide right round a triangle, so for those the room's walls are the test.
    if speed / rate <= 0.2:
        assert crossings(stage.level.triangles, positions + np.multiply(stage.level.up, 0.45)) == 0
    # Never stuck: wherever it has got to, it comes to stand, and so can jump.
    stage.hero.velocity = (0, 0, 0)
    stage.hold(4)
    assert stage.hero.grounded


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(FRAMES), st.sampled_from(RATES), st.sampled_from([3, 6, 40, 500]))
def test_never_inside_never_through_never_nan(seed, frame, rate, speed):
    check(seed, frame, rate, speed)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(RATES))
def test_moving_triangles_never_end_a_tick_in_the_character(seed, rate):
    rng, stage = random.Random(seed), Stage("plain", rate)
    soup(stage, rng)
    fixed, movers = stage.level.triangles, []
    for index in range(4):
        corners = np.array([[rng.uniform(-3, 3), rng.uniform(-1, 1), rng.uniform(-3, 3)] for _ in range(3)])
        path = [[rng.uniform(-3, 3), rng.uniform(0, 1), rng.uniform(-3, 3)]]
        motion = fw.Motion(path, speed=rng.uniform(0.5, 9), spin=rng.uniform(-90, 90), axis=corners[0])
        stage.mesh(corners, [(0, 1, 2)], name=str(index), motion=motion, pivot=(0, 0, 0))
        movers.append(corners)
    hero = stage.spawn((0, 5.1, 0)).hero
    positions, heights, placed = [], [], []
    for _ in range(300):
        if rng.random() < 0.1:
            hero.input = random_input(rng)
        stage.sim.step()
        positions.append(hero.position)
        heights.append(hero.height)
        for index, corners in enumerate(movers):
            collider = stage.sim.collider(str(index))
            *axis, w = collider.rotation
            turned = corners + 2 * np.cross(axis, np.cross(axis, corners) + w * corners) + collider.position
            # Each tick is set far from the others, so that one call can judge them all.
            placed.append(turned + (100 * len(positions), 0, 0))
    assert deepest_overlap(fixed, positions, heights) < 1e-6
    apart = np.array(positions) + np.outer(np.arange(1, len(positions) + 1), (100, 0, 0))
    assert deepest_overlap(placed, apart, heights) < 1e-6


def test_the_judges_notice_a_fault():
    wall = [[(0, 0, -5), (0, 0, 5), (0, 9, 0)]]
    assert deepest_overlap(wall, [(0.3, 0, 0), (2, 0, 0)], 1.8) > 0.049
    assert crossings(wall, np.array([(-1, 1, 0), (1, 1, 0), (2, 1, 0)])) == 1
