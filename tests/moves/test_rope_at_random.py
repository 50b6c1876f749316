"""Random shots and inputs, among random polygons and boxes."""

import math
import random
from itertools import pairwise

import numpy as np
from archery import FIRE, ROPE, archer, fixed_triangles, path_length
from clearance import crossings, deepest_overlap
from pytest import mark

import footwork as fw

SIDES = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
BOX_FACES = [face for a, b, c, d in SIDES for face in ((a, b, c), (a, c, d))]


def cave(rng, planar, moving):
    """Some boxes lie on a grid, so that edges, faces and the rope line up exactly."""
    level = fw.Level(planar=planar)
    for axis in np.eye(3)[: 2 if planar else 3]:
        for side in (-9, 9):
            level.add_box(side * axis - 9 * (1 - axis), 1.1 * side * axis + 9 * (1 - axis))
    for number in range(14 if planar else 40):
        center, size, options = np.array([rng.uniform(-8, 8) for _ in range(3)]), rng.uniform(0.3, 2.2), {}
        if moving and number < 3:
            path = [(rng.uniform(-4, 4), rng.uniform(-4, 4), 0)]
            options = {"motion": fw.Motion(path, spin=rng.choice([0, 25]), axis=(0, 0, 1))}
        if number % 3 == 0:
            level.add_box(center.round(), center.round() + [rng.randint(1, 3) for _ in range(3)], **options)
        elif planar:
            angles = sorted(rng.uniform(0, math.tau) for _ in range(rng.randint(3, 7)))
            corners = [center[:2] + size * rng.uniform(0.4, 1) * np.array([math.cos(a), math.sin(a)]) for a in angles]
            level.add_polygon(corners, **options)
        else:
            turn = np.linalg.qr([[rng.gauss(0, 1) for _ in range(3)] for _ in range(3)])[0]
            corners = [center + turn @ (np.array(at) * (size, 0.4, 4)) for at in np.ndindex(2, 2, 2)]
            level.add_mesh(corners, BOX_FACES, **options)
    return level


def random_keys(rng, hero, planar):
    busy = hero.state("bow").arrows or (hero.rope and rng.random() < 0.93)
    return fw.Input(
        (rng.choice([-1, 0, 1]), 0 if planar else rng.random()),
        yaw=rng.choice([rng.uniform(-180, 180), 90 * rng.randrange(4)]),
        pitch=rng.uniform(-10, 90),
        aim=rng.uniform(-20, 200),
        lift=rng.choice([0, 1, 1, -1]),
        buttons=0 if busy else rng.choice([FIRE, FIRE, FIRE, 0, fw.Button.JUMP]),
        slot=ROPE,
    )


def play(seed, planar, moving, seconds=40):
    """Returns the kinds of event, and the most bends."""
    rng = random.Random(seed)
    level = cave(rng, planar, moving)
    sim, fixed = fw.Simulation(level, rng.choice([30, 60])), fixed_triangles(level)
    hero, kinds, most, path = sim.spawn(archer(rope={"cooldown": 0, "push": 25}), at=(0, 3, 0)), [], 0, []
    for _ in range(seconds * sim.tick_rate):
        if rng.random() < 2 / sim.tick_rate:
            hero.input = random_keys(rng, hero, planar)
        kinds += [event.kind for event in sim.step()]
        rope, length = np.array(hero.rope), hero.state("rope").length
        path.append(hero.position)
        if len(rope):
            most = max(most, len(rope) - 2)
            assert crossings(fixed, rope) == 0
            assert not moving or not any(
                sim.raycast(a, b - a, math.dist(a, b)) for a, b in pairwise(rope) if any(b - a)
            )
            assert length == 0 or path_length(rope) <= length + 0.01
            assert not planar or not rope[:, 2].any()
    assert deepest_overlap(fixed, path, 1.8) < 1e-6
    return kinds, most


@mark.parametrize("planar", [True, False])
@mark.parametrize("moving", [False, True])
def test_the_rope_stays_sound(planar, moving):
    plays = [play(seed, planar, moving) for seed in range(10)]
    kinds = [kind for each, _ in plays for kind in each]
    assert (kinds.count("rope_attach") > 20, max(most for _, most in plays) >= 3) == (True, True)
    assert moving or "rope_snap" not in kinds
