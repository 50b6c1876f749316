"""Crowds: what characters share to save time never shows in where they go, and those that collide keep apart."""

import itertools
import math
import os
import random
import subprocess
import sys

import numpy as np
import scripted_run
from clearance import deepest_overlap
from pytest import approx, mark
from stage import CROUCH, JUMP, Stage, instant, parkour, profile

import footwork as fw


def test_each_of_a_large_crowd_goes_where_it_would_alone():
    level, runner, rng = scripted_run.course(), fw.load_profile("parkour"), random.Random(1)
    starts = [(rng.uniform(-10, 6), 1.5, rng.uniform(-10, 6)) for _ in range(1001)]
    inputs = [fw.Input((0, 1), yaw=rng.uniform(0, 360), buttons=rng.randrange(4)) for _ in starts]

    def play(chosen):
        sim = fw.Simulation(level)
        for index in chosen:
            sim.spawn(runner, at=starts[index]).input = inputs[index]
        for _ in range(60):
            sim.step()
        return [(hero.position, hero.velocity, hero.mode) for hero in sim.characters]

    crowd = play(range(len(starts)))
    for index in range(0, len(starts), 25):
        assert play([index]) == [crowd[index]]


def test_a_collider_stops_a_character_among_thousands_of_triangles_and_nothing_does_once_it_has_gone():
    stage, side = Stage(), 80
    x, z = np.meshgrid(np.linspace(-2, 2, side + 1), np.linspace(-2, 2, side + 1))
    corners = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    faces = np.concatenate([corners + (0, side + 1, 1), corners + (1, side + 1, side + 2)])
    stage.level.add_mesh(np.stack([x, 0 * x, z], axis=-1).reshape(-1, 3), faces)
    stage.box((2, -1, -2), (20, 0, 2))
    stage.box((1, 0, -1), (2, 2, 1), name="crate", movable=True)
    assert stage.spawn(using=instant(6)).hold(0.5, toward=0)[-1] == approx((0.65, 0, 0), abs=1e-6)
    stage.sim.collider("crate").move_to((1.5, 50, 0))
    assert stage.hold(1, toward=0)[-1] == approx((6.65, 0, 0), abs=1e-6)


def gather(stage, places, using=None, order=None):
    """A crowd that collides, listed as `places` is, in whatever order it joins."""
    sim, using = fw.Simulation(stage.level, stage.rate, collide=True), using or [profile()]
    order = range(len(places)) if order is None else order
    joined = {index: sim.spawn(using[index % len(using)], at=stage.world(places[index])) for index in order}
    return sim, [joined[index] for index in range(len(places))]


def run(sim, seconds):
    for _ in range(round(seconds * sim.tick_rate)):
        sim.step()


def places_of(stage, crowd):
    return np.array([stage.local(each.position) for each in crowd])


def overlap(stage, crowd):
    """The deepest between any two."""
    places, radii = places_of(stage, crowd), np.array([each.profile.body.radius for each in crowd])
    feet, heads = places[:, 1] + radii, places[:, 1] + [each.height for each in crowd] - radii
    apart = places[:, None] - places
    apart[..., 1] = np.maximum(np.maximum(feet[:, None] - heads, feet - heads[:, None]), 0)
    return (radii[:, None] + radii - np.linalg.norm(apart, axis=-1) - 99 * np.eye(len(crowd))).max()


def corner(frame="plain", rate=60):
    stage = Stage(frame, rate)
    stage.floor()
    stage.wall((0, -90), (0, 90), 40)
    if not stage.planar:
        stage.wall((-90, 0), (90, 0), 40)
    return stage


def rows(stage, count):
    width = count if stage.planar else math.isqrt(count)
    return [(0.6 + index % width * 1.1, 0, 0.6 + index // width * 1.1) for index in range(count)]


def press(stage, sim, crowd, seconds):
    """Into the corner, each jumping and crouching at random. Yields after every tick."""
    rng = random.Random(len(crowd) + stage.rate)
    for tick in range(round(seconds * stage.rate)):
        for each in crowd:
            if tick == 0 or rng.random() < 4 / stage.rate:
                x, _, z = stage.local(each.position)
                toward = {"move": (0, 1), "yaw": -90 - math.degrees(math.atan2(-z, -x))}
                steering = {"move": (-1, 0)} if stage.planar else toward
                each.input = fw.Input(buttons=rng.choice([0, JUMP, CROUCH]), **steering)
        sim.step()
        yield


BODIES = {
    "basic": [profile()],
    "parkour": [parkour()],
    "instant": [instant(12)],
    "mixed": [profile(), profile(body={"radius": 0.2, "height": 1.1}), profile(body={"radius": 0.5, "height": 2.4})],
}


@mark.parametrize(
    ("frame", "rate", "count", "bodies"),
    [
        *[("plain", rate, 25, "basic") for rate in (10, 30, 60, 240)],
        *[("plain", 30, 25, bodies) for bodies in ("parkour", "instant", "mixed")],
        *[("plain", 30, count, "basic") for count in (4, 9, 64)],
        *[(frame, 30, 25, "basic") for frame in ("z_up", "tilted")],
        *[("planar", rate, 25, bodies) for rate in (10, 60) for bodies in BODIES],
    ],
)
def test_a_crowd_that_presses_into_a_corner_hardly_overlaps_and_then_settles(frame, rate, count, bodies):
    stage = corner(frame, rate)
    sim, crowd = gather(stage, rows(stage, count), BODIES[bodies])
    for _ in press(stage, sim, crowd, 4):
        assert overlap(stage, crowd) <= 0.05
        radii = np.array([each.profile.body.radius for each in crowd])
        assert (places_of(stage, crowd)[:, : 1 if stage.planar else 3 : 2] > radii[:, None] - 1e-6).all()
    assert places_of(stage, crowd)[:, 0].min() < 0.6
    for each in crowd:
        each.input = fw.Input()
    for _ in range(1200):  # in 2D the whole queue has to shuffle along for each one that is on top
        if any(each.mode != "walk" for each in crowd):
            sim.step()
    assert {each.mode for each in crowd} == {"walk"}


@mark.parametrize("frame", ["plain", "planar"])
def test_a_crowd_does_not_shove_one_that_stands_still(frame):
    stage = Stage(frame)
    stage.floor()
    sim, (still, *crowd) = gather(stage, [(-0.6, 0, 0 if stage.planar else 1.7), *rows(stage, 9)])
    start = still.position
    for _ in range(150):
        for each in crowd:
            x, _, z = np.subtract(start, each.position)
            each.input = (
                fw.Input((-1, 0)) if stage.planar else fw.Input((0, 1), yaw=-90 - math.degrees(math.atan2(z, x)))
            )
        sim.step()
    assert min(math.dist(each.position, start) for each in crowd) < 0.71
    assert still.position == approx(start, abs=1e-4)


def test_the_order_of_a_jammed_crowd_does_not_matter():
    def play(order):
        stage = corner(rate=30)
        sim, crowd = gather(stage, rows(stage, 25), order=order)
        return [[(each.position, each.velocity, each.height) for each in crowd] for _ in press(stage, sim, crowd, 4)]

    assert play(range(25)) == play(random.Random(1).sample(range(25), 25))


def test_a_crowd_keeps_apart_in_the_corner_of_a_moving_platform():
    stage = Stage(rate=30)
    for low, high in [((-1, -1, -1), (20, 0, 20)), ((-1, 0, -1), (0, 20, 20)), ((0, 0, -1), (20, 20, 0))]:
        stage.box(low, high, motion=stage.motion((-90, 30, -90), speed=4))
    sim, crowd = gather(stage, rows(stage, 25))
    assert max(overlap(stage, crowd) for _ in press(stage, sim, crowd, 0.1)) <= 0.05
    for index, each in enumerate(crowd):
        each.input = fw.Input((0, 1), yaw=45, buttons=[0, CROUCH, 0][index % 3])
    for tick in range(90):
        for each in crowd[::3]:
            each.input = fw.Input((0, 1), yaw=45, buttons=JUMP * (tick % 20 < 10))
        events = sim.step()
        assert overlap(stage, crowd) <= 0.05
        assert "respawn" not in [event.kind for event in events]


@mark.parametrize("frame", ["plain", "tilted", "planar"])
@mark.parametrize("order", [(0, 1), (1, 0)])
def test_standing_up_waits_for_a_character_overhead(frame, order):
    stage = Stage(frame)
    stage.floor()
    stage.box((-1, 1, -1), (1, 1.2, 1), one_way=True)
    sim, (below, above) = gather(stage, [(0, 0, 0), (3, 0, 0)], order=order)
    below.input = fw.Input(buttons=CROUCH)
    sim.step()
    above.teleport(stage.world((0.1, 1.2, 0)))
    below.input, before = fw.Input(), places_of(stage, [below, above])
    run(sim, 0.5)
    assert (below.mode, below.height) == ("crouch", 0.9)
    assert places_of(stage, [below, above]) == approx(before)
    above.teleport(stage.world((0.71, 1.2, 0)))
    sim.step()
    assert (below.mode, below.height) == ("walk", 1.8)


def test_a_neighbour_at_its_side_does_not_keep_a_character_crouched():
    stage = corner()
    sim, (cornered, pusher) = gather(stage, [(0.35, 0, 0.35), (2, 0, 0.35)])
    cornered.input, pusher.input = fw.Input(buttons=CROUCH), fw.Input((-1, 0))
    run(sim, 1)
    cornered.input = fw.Input()
    sim.step()
    assert (cornered.height, pusher.position[0]) == (1.8, approx(1.05, abs=1e-5))


def test_a_character_that_appears_inside_a_still_crowd_is_given_room():
    stage = Stage()
    stage.floor()
    sim, crowd = gather(stage, [(0.7 * x, 0, 0.7 * z) for x in range(5) for z in range(5)] + [(1.5, 0, 1.45)])
    run(sim, 3)
    assert overlap(stage, crowd) < 0.01


@mark.parametrize(
    ("frame", "rate", "count", "height"),
    [
        *[("plain", 60, count, 0) for count in (6, 7, 25, 200, 1000)],
        *[(frame, rate, 200, height) for frame in ("tilted", "planar") for rate in (10, 240) for height in (0, 3)],
        ("planar", 60, 1000, 0),
    ],
)
def test_characters_that_spawn_at_one_point_spread_in_a_few_ticks(frame, rate, count, height):
    stage = Stage(frame, rate)
    stage.floor()
    sim, crowd = gather(stage, [(0.2, height, 0.2)] * count)
    run(sim, 10 / rate)
    assert overlap(stage, crowd) < 1e-3
    reach = 0.4 * count + 1 if stage.planar else 0.5 * math.sqrt(count) + 1
    assert np.abs(places_of(stage, crowd)[:, ::2]).max() < reach


def room(width, depth):
    stage = Stage()
    stage.floor()
    x, z = width / 2, depth / 2
    for start, end in itertools.pairwise([(-x, -z), (x, -z), (x, z), (-x, z), (-x, -z)]):
        stage.wall(start, end)
    return stage


@mark.parametrize(("width", "depth", "count"), [(14, 14, 200), (3, 90, 200), (90, 1, 60), (1, 90, 10), (4, 4, 200)])
def test_a_pile_spreads_within_its_walls_and_shoves_no_bystander(width, depth, count):
    stage, at = room(width, depth), (0.4 - width / 2, 0, 0)
    bystander = (at[0] + 2, 0, 0) if width > 1 else (0, 0, 20)
    sim, crowd = gather(stage, [at] * count + [bystander])
    run(sim, 2)
    places = places_of(stage, crowd)
    assert (np.abs(places[:, ::2]) < (width / 2, depth / 2)).all()
    assert deepest_overlap(stage.level.triangles, places, 1.8) < 1e-6
    assert places[-1] == approx(bystander)
    assert (overlap(stage, crowd) < 0.05) == (width * depth > 16)  # in the smallest room, most wait


def test_the_order_of_a_pile_does_not_matter():
    rng = random.Random(1)
    places = [(rng.uniform(-0.6, 0.6), 0, rng.uniform(-0.6, 0.6)) for _ in range(150)]

    def play(order):
        stage = room(40, 40)
        sim, crowd = gather(stage, places, order=order)
        run(sim, 2)
        assert overlap(stage, crowd) < 0.05
        return [each.position for each in crowd]

    assert play(range(150)) == play(rng.sample(range(150), 150))


def calls_in_ticks(stage, places, ticks):
    """Python's count of calls stands for the time, which a busy machine would blur."""
    sim, counts = gather(stage, places)[0], []

    def count(frame, event, argument):
        counts[-1] += event == "call"

    for _ in range(ticks):
        counts.append(0)
        sys.setprofile(count)
        sim.step()
        sys.setprofile(None)
    return counts


def worst_tick_of_a_pile(frame, count):
    """As a multiple of a tick of as many that stand well apart."""
    stage = Stage(frame)
    stage.floor()
    usual = calls_in_ticks(stage, [(0.9 * index - 450, 0, 0) for index in range(count)], 2)[-1]
    return max(calls_in_ticks(stage, [(0, 0, 0)] * count, 10)) / usual


@mark.parametrize(("frame", "count"), [("plain", 100), ("plain", 1000), ("planar", 100)])
def test_no_tick_of_a_pile_does_ten_times_the_usual_work(frame, count):
    script = f"import test_crowds; print(test_crowds.worst_tick_of_a_pile({frame!r}, {count}))"
    environment = os.environ | {"FOOTWORK_INTERPRETED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert float(subprocess.check_output([sys.executable, "-c", script], env=environment)) < 10
