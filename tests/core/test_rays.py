"""Rays, and the arithmetic that moves are given."""

import math
import random

import numpy as np
from pytest import approx, mark

import footwork as fw
from footwork.moves import arctangent, cosine, sine


@mark.parametrize("center", [(0, 0, 0), (1e4, -37.3, 5e3)])
def test_no_ray_slips_through_a_diagonal_or_a_shared_vertex(center):
    rng, quad, fan = np.random.default_rng(1), fw.Level(), fw.Level()
    corners = np.add([(-1.3, 0.1, -0.7), (1.1, 0.1, -0.9), (0.9, 0.1, 1.2), (-1, 0.1, 1)], center)
    quad.add_mesh(corners, [(0, 1, 2), (0, 2, 3)])
    rim = [(math.cos(i * math.tau / 7), 0.1 * math.cos(i * math.tau / 7), math.sin(i * math.tau / 7)) for i in range(7)]
    fan.add_mesh(np.add([*rim, (0, 0, 0)], center), [(7, i, (i + 1) % 7) for i in range(7)])
    for _ in range(1000):
        on_diagonal = corners[0] + rng.uniform(0.01, 0.99) * (corners[2] - corners[0])
        for level, target in ((quad, on_diagonal), (fan, np.array(center, float))):
            back = rng.uniform((-2, 1, -2), (2, 5, 2)) * rng.choice([1, -1])
            assert level.raycast(target + back, -back, 20).point == approx(target, abs=1e-6)


def test_a_hit_is_the_nearest_and_faces_the_ray():
    level = fw.Level()
    for x in random.Random(1).sample(range(50), 50):
        level.add_box((2 * x, 0, 0), (2 * x + 1, 1, 1))
    hit = level.raycast([11.5, 0.5, 0.5], (7, 0, 0), math.inf)
    assert (hit.point, hit.normal, hit.distance) == (approx((12, 0.5, 0.5)), (-1, 0, 0), approx(0.5))
    assert level.raycast((10.75, 0.5, 0.5), (1, 0, 0), 5).normal == (-1, 0, 0)
    assert level.raycast((11.5, 0.5, 0.5), (1, 0, 0), 0.49) is None
    assert fw.Level().raycast((0, 0, 0), (0, -1, 0), 9) is None


def test_a_planar_level_takes_two_numbers_and_gives_three():
    level = fw.Level(planar=True)
    level.add_polygon([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)])
    assert level.raycast((2, 9), (0, -1), 20).point == approx((2, 1, 0))


def test_a_simulations_rays_see_platforms_where_they_are():
    level = fw.Level()
    level.add_box((-1, -1, -1), (1, 0, 1), name="lift", motion=fw.Motion([(0, 5, 0)], speed=1))
    sim = fw.Simulation(level)
    for _ in range(120):
        sim.step()
    assert sim.raycast((0, 9, 0), (0, -1, 0), 20).distance == approx(7)
    assert level.raycast((0, 9, 0), (0, -1, 0), 20).distance == approx(9)


def test_trigonometry_agrees_with_the_standard_library():
    rng = random.Random(1)
    for _ in range(2000):
        degrees, y, x = rng.uniform(-720, 720), rng.uniform(-9, 9), rng.uniform(-9, 9)
        assert sine(degrees) == approx(math.sin(math.radians(degrees)), abs=3e-15)
        assert cosine(degrees) == approx(math.cos(math.radians(degrees)), abs=3e-15)
        assert arctangent(y, x) == approx(math.degrees(math.atan2(y, x)), abs=1e-13)
    assert [sine(degrees) for degrees in (0, 90, 180, -90)] == [0, 1, 0, -1]
    assert [arctangent(*pair) for pair in ((0, 0), (1, 0), (0, -1))] == [0, 90, 180]
