"""The shapes of a 2D level."""

import random

import numpy as np
import pytest
from clearance import deepest_overlap
from match import Masher
from pytest import approx, mark
from stage import instant

import footwork as fw


def tiled(cells, **options):
    level = fw.Level(planar=True)
    level.add_tiles(cells, **options)
    return level


@mark.parametrize(
    ("rows", "sides"),
    [
        (["####", "####"], 4),
        (["#..", "###"], 6),
        (["###", "#.#", "###"], 8),
        (["#.", ".#"], 8),
        (["##.", "#.#", "###"], 10),
        (["#" * 70], 8),
    ],
)
def test_tiles_merge_into_outlines(rows, sides):
    cells = {(x, -y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "#"}
    assert len(tiled(cells).triangles) == 2 * sides


@mark.parametrize("seed", range(5))
def test_merged_tiles_have_a_wall_just_between_solid_and_empty(seed):
    rng = random.Random(seed)
    cells = [(x, y) for x in range(-8, 8) for y in range(-8, 8) if rng.random() < 0.55]
    level = tiled(np.array(cells + cells[:5]), size=(2, 3), origin=(1, -1))
    for x, y in np.ndindex(18, 18):
        x, y = x - 9, y - 9
        center = (1 + 2 * x + 1, -1 + 3 * y + 1.5)
        for across, up in ((1, 0), (0, 1)):
            wall = level.raycast(center, (across, up), 2 * across + 3 * up)
            assert (wall is not None) == (((x, y) in cells) != ((x + across, y + up) in cells))
        hero = fw.Simulation(level).spawn(instant(1), at=(center[0], center[1] - 0.9))
        assert (hero.center == approx((*center, 0))) == ((x, y) not in cells)


@mark.parametrize("speed", [5, 20])
def test_a_long_floor_of_tiles_has_no_seams(speed):
    sim = fw.Simulation(tiled([(x, -1) for x in range(-1, 120)]))
    hero = sim.spawn(instant(speed))
    hero.input = fw.Input((1, 0))
    assert not [event for _ in range(300) for event in sim.step()]
    assert hero.position == approx((5 * speed, 0, 0), abs=1e-6)


def test_a_polyline_is_solid_from_both_sides_and_open_between_its_ends():
    level = fw.Level(planar=True)
    level.add_polyline([(-5, 5), (-5, 0), (5, 0), (5, 5)])
    assert [level.raycast(at, way, 9).distance for at, way in (((0, 8), (0, -1)), ((0, -2), (0, 1)))] == [8, 2]
    assert fw.Simulation(level).spawn(instant(1), at=(0, 1)).position == (0, 1, 0)


@mark.parametrize("radius", [0.2, 3, 300])
@mark.parametrize("planar", [True, False])
def test_a_ball_is_round(planar, radius):
    level = fw.Level(planar=planar)
    level.add_ball((1, 2, 0), radius)
    for angle in np.linspace(0, 6.28, 200):
        way = (np.cos(angle), np.sin(angle), 0 if planar else np.sin(3 * angle))
        depth = radius - level.raycast((1, 2, 0), way, 999).distance
        assert -1e-9 < depth < (0.004 if planar else 0.0025 * radius)


@mark.parametrize("seed", range(8))
def test_every_move_keeps_to_the_plane_and_out_of_every_shape(seed):
    rng, level = random.Random(seed), fw.Level(planar=True)
    level.add_tiles([(x, y) for x in range(-15, 15) for y in range(-1, 20) if x in (-15, 14) or y in (-1, 19)])
    level.add_polygon([(-12, 0), (-6, 0), (-6, 3), (-8, 1), (-10, 4)])
    level.add_polyline([(rng.uniform(2, 13), rng.uniform(0, 9)) for _ in range(4)])
    level.add_ball((rng.uniform(-9, 9), 5), 2, to=(rng.uniform(-9, 9), 7))
    level.add_tiles([(-4, 0)])
    level.add_climbable((-3, 0), (-1, 9))
    moves = [fw.load_profile(name).moves[move] for name, move in (("climber", "climb"), ("astronaut", "blast"))]
    sim = fw.Simulation(level)
    hero, keys, seen = (
        sim.spawn(fw.load_profile("shooter").with_moves(*moves)),
        Masher(seed, (0, 1, 2, 4, 8, 16, 33)),
        [],
    )
    for _ in range(1500):
        each = keys(1 / 30)
        hero.input = fw.Input(each.move, yaw=each.yaw, pitch=each.pitch, aim=each.yaw, buttons=each.buttons)
        points = [event.point for event in sim.step()]
        assert not any(each[2] for each in (hero.position, hero.velocity, hero.forward, *points))
        seen.append((*hero.position, hero.height))
    assert deepest_overlap(level.triangles, np.array(seen)[:, :3], np.array(seen)[:, 3]) < 1e-6


def test_pixels_count_down_from_the_same_origin():
    level = fw.Level(planar=True, pixels_per_meter=32)
    assert (level.to_pixels((2, -3, 0)), level.from_pixels([64, 96])) == ((64, 96), (2, -3, 0))


@mark.parametrize(
    ("add", "message"),
    [
        (lambda level: level.add_tiles([(0.5, 1)]), "a column must be a whole number"),
        (lambda level: level.add_tiles([(1, 2, 3)]), "a column and a row"),
        (lambda level: level.add_tiles([(1, 2)], size=0), "size must be"),
        (lambda level: level.add_polyline([(1, 2)]), "at least 2 points"),
        (lambda level: level.add_ball((1, 2), 0), "radius must be"),
        (lambda level: level.add_climbable((0, 0), (1, 1), on="ship"), "no moving part named 'ship'"),
        (lambda level: level.add_prop((0, 0), bounce=2), "bounce must be"),
        (lambda level: fw.Level().add_tiles([(1, 2)]), "needs a planar level"),
    ],
)
def test_a_bad_shape_is_named(add, message):
    with pytest.raises(fw.FootworkError, match=message):
        add(fw.Level(planar=True))
