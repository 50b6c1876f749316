"""`Batch` and `raycast_many` give the bits that single calls do."""

import copy
import math
import pickle

import numpy as np
import pytest
from pytest import approx, mark

import footwork as fw
from footwork.entities import Pickup
from footwork.moves import Move

BASIC = fw.load_profile("basic")


def floor(planar=False):
    level = fw.Level(planar=planar)
    level.add_box((-20, -1, -20), (20, 0, 20))
    level.add_spawn((0, 0, 0))
    level.add_spawn((5, 0, 0))
    return level


def clutter(seed):
    rng, level = np.random.default_rng(seed), fw.Level()
    corners = rng.uniform(-9, 9, (300, 1, 3)) + rng.normal(size=(300, 3, 3)) * rng.choice([0.01, 1, 8], (300, 1, 1))
    level.add_mesh(corners.reshape(-1, 3), np.arange(900).reshape(-1, 3))
    for low in rng.integers(-9, 9, (30, 3)):
        level.add_box(low, low + 2, one_way=bool(low[0] % 2))
    level.add_box((0, 0, 0), (3, 1, 3), motion=fw.Motion([(4, 0, 0)]))
    return level


def one_by_one(level, origins, directions, reach):
    hits = [level.raycast(origin, direction, reach) for origin, direction in zip(origins, directions, strict=True)]
    return [math.inf if hit is None else hit.distance for hit in hits]


class TestManyRays:
    @mark.parametrize("reach", [3, math.inf])
    def test_each_is_what_raycast_gives_through_edits_too(self, reach):
        level, rng = clutter(1), np.random.default_rng(2)
        origins, directions = rng.uniform(-10, 10, (1500, 3)), rng.normal(size=(1500, 3))
        # Along the axes from whole numbers, they graze the boxes' faces and edges.
        origins[:500], directions[:500] = origins[:500].round(), np.eye(3)[rng.integers(3, size=500)] * -1
        origins[500:510, 0], directions[510:520, 1] = 5e-324, -1e-300
        fw.Simulation(level)
        for _ in range(2):
            found = level.raycast_many(origins, directions, reach)
            assert found.tolist() == one_by_one(level, origins, directions, reach)
            assert 0.1 < np.isfinite(found).mean() < 0.99
            for piece in level.pieces[1:12]:
                level.remove(piece)
            level.add_box((-3, -3, -3), (-1, 5, 2))

    @mark.parametrize("reach", [0, 3, math.inf])
    @mark.parametrize("mask", [(1, 1, 1), (1, 0, 1), (0, 0, 1)])
    def test_so_is_each_of_those_that_share_an_origin(self, reach, mask):
        level, rng = clutter(3), np.random.default_rng(4)
        places = rng.uniform(-14, 14, (60, 3))
        places[:30] = places[:30].round()
        origins = places.repeat([1, 2, 3, 16, 70] * 12, axis=0)
        directions = rng.normal(size=origins.shape) * mask
        directions[::2] = np.sign(directions[::2])  # which graze edges and corners
        fw.Simulation(level)
        for _ in range(2):
            found = level.raycast_many(origins, directions, reach)
            assert found.tolist() == one_by_one(level, origins, directions, reach)
            assert reach == 0 or 0.05 < np.isfinite(found).mean() < 0.99
            for piece in level.pieces[1:12]:
                level.remove(piece)
            level.add_box((-3, -3, -3), (-1, 5, 2))

    def test_arrays_of_any_type_and_layout_are_broadcast(self):
        origins = np.asfortranarray([[0, 1, 0], [0, 2, 0]], ">f4")[:, None]
        found = floor().raycast_many(origins, [(0, -1, 0), (0, 1, 0), (3, -4, 0)], 9)
        assert (found.dtype, found.tolist()) == (np.float64, [[1, math.inf, 1.25], [2, math.inf, 2.5]])
        assert floor().raycast_many((0, 3, 0), (0, -1, 0), 9) == 3
        assert floor().raycast_many(np.zeros((0, 3)), (0, -1, 0), 9).shape == (0,)

    def test_a_planar_level_takes_pairs_and_an_empty_one_is_all_misses(self):
        assert floor(True).raycast_many([(0, 1), (30, 1)], (0, -1), 9).tolist() == [1, math.inf]
        assert fw.Level().raycast_many([(0, 0, 0)], (0, -1, 0), 9).tolist() == [math.inf]

    def test_many_triangles_in_one_place_or_ever_nearer_together(self):
        level = fw.Level()
        level.add_mesh([(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)] * 3000)
        for power in range(400):
            level.add_box((-1, -(1.03**power), -1), (1, -(1.03**power) + 0.01, 1))
        assert level.raycast_many((0.2, 1, 0.2), (0, -1, 0), 9) == 1

    @mark.parametrize(
        ("origins", "directions", "reach", "message"),
        [
            ((0, 0), (0, 1, 0), 1, "origins must have 3 numbers"),
            ((0, math.nan, 0), (0, 1, 0), 1, "origins must be finite"),
            ("abc", (0, 1, 0), 1, "origins must be numbers"),
            ([(0, 0, 0), (0, 0)], (0, 1, 0), 1, "origins must be numbers"),
            ((0, 0, 0), (0, 0, 0), 1, "directions must point somewhere"),
            (np.zeros((2, 3)), np.ones((3, 3)), 1, "don't go with"),
            (np.zeros((9000, 1, 3)), np.ones((9000, 3)), 1, "the limit is 16,777,216"),
            ((0, 0, 0), (0, 1, 0), -1, "reach must be"),
        ],
    )
    def test_bad_arguments_are_named(self, origins, directions, reach, message):
        with pytest.raises(fw.FootworkError, match=message):
            floor().raycast_many(origins, directions, reach)


class Lonely(Move):
    name = "lonely"

    def update(self, body, state):
        assert not body.others(100)


@mark.parametrize(
    ("level", "profile"),
    [("parkour", "parkour"), ("arena", "shooter"), ("planets", "adventure"), ("caves", "archer"), ("", "adventure")],
)
def test_each_character_has_the_bits_of_a_simulation_of_its_own(level, profile):
    level, profile, rng = fw.load_level(level) if level else floor(), fw.load_profile(profile), np.random.default_rng(3)
    batch, sims = fw.Batch(level, profile, 3), [fw.Simulation(level) for _ in range(3)]
    heroes = [sim.spawn(profile, level.spawns[row % len(level.spawns)]) for row, sim in enumerate(sims)]
    starts = [sim.save() for sim in sims]
    for turn in range(40):
        orders = {name: rng.uniform(-60, 60, 3) for name in ("yaw", "pitch", "aim")}
        orders |= {"buttons": rng.integers(512, size=3) & rng.integers(512, size=3), "slot": rng.integers(2, size=3)}
        orders |= {"move": rng.uniform(-1, 1.5, (3, 2)), "lift": rng.integers(-1, 2, 3)}
        events = batch.step(**orders, ticks=5)
        for row, (sim, hero) in enumerate(zip(sims, heroes, strict=True)):
            hero.input = fw.Input(**{name: values[row] for name, values in orders.items()})
            kinds = [event.kind for _ in range(5) for event in sim.step()]
            assert [event.kind for event in events if event.character == row] == kinds
        if turn == 25:
            batch.reset([1])
            sims[1].restore(starts[1])
        assert batch.positions.tolist() == [list(hero.position) for hero in heroes]
        assert batch.velocities.tolist() == [list(hero.velocity) for hero in heroes]
        assert batch.grounded.tolist() == [hero.grounded for hero in heroes]


@mark.parametrize("is_added_in_play", [False, True])
def test_each_has_its_own_coin_and_a_reset_brings_it_back(is_added_in_play):
    level = floor()
    batch = fw.Batch(level, BASIC, 4)
    batch.step((0, 1), ticks=3)
    level.add_entity(Pickup(item="coin"), ball=((0, 1, -2), 0.3))
    batch = batch if is_added_in_play else fw.Batch(level, BASIC, 4)
    heroes = batch.characters
    for taking in ([0, 2], [2]):
        assert [each.character for each in batch.step((0, 1), ticks=40) if each.kind == "pickup"] == taking
        batch.reset(np.arange(4) >= 2)
    assert [hero.items for hero in heroes] == [{"coin": 1}, {}, {}, {}]
    assert batch.positions[2:].tolist() == [[0, 0, 0], [5, 0, 0]]


def test_a_move_of_your_own_meets_nobody():
    fw.Batch(floor(), BASIC.with_moves(Lonely()), 3).step()


def test_what_is_left_out_of_a_step_is_at_rest_and_a_reset_forgets_the_input():
    batch = fw.Batch(floor(), BASIC, 2)
    batch.step((1, 0), ticks=30)
    batch.reset(0)
    batch.step((1, 0), ticks=30)
    assert batch.velocities[:, 0].tolist() == [6, 6]
    batch.step(ticks=30)
    assert not batch.velocities.any()


def with_coin(level, has_coin):
    if has_coin:
        level.add_entity(Pickup(item="coin"), ball=((0, 1, -2), 0.3))
    return level


def test_a_step_replaces_an_input_that_was_set_on_a_handle():
    batch = fw.Batch(floor(), BASIC, 2)
    batch.characters[0].input = fw.Input((1, 0))
    batch.step(ticks=9)
    assert batch.positions[0].tolist() == [0, 0, 0]


@mark.parametrize("has_coin", [False, True])
def test_events_come_by_row_with_ticks_from_its_reset(has_coin):
    batch = fw.Batch(with_coin(floor(), has_coin), BASIC, 2)
    batch.step(ticks=100)
    batch.reset(1)
    events = batch.step(buttons=fw.Button.JUMP, ticks=60)
    assert [(each.character, each.tick) for each in events] == [(0, 101), (0, 142), (1, 1), (1, 42)]


@mark.parametrize("has_coin", [False, True])
@mark.parametrize("copied", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_as_the_batch_does(has_coin, copied):
    batch = fw.Batch(with_coin(floor(), has_coin), BASIC, 3)
    batch.step((0, 1), buttons=[0, 1, 1], ticks=30)
    results = []
    for each in (copied(batch), batch):
        each.reset(2)
        events = [(event.kind, event.character, event.tick) for event in each.step((0, 1), yaw=5, ticks=30)]
        results.append((events, each.positions.tolist(), [dict(hero.items) for hero in each.characters]))
    assert results[0] == results[1]
    assert results[0][2][0] == ({"coin": 1} if has_coin else {})


def test_a_reset_after_an_edit_is_as_a_new_batch():
    level = floor()
    batch = fw.Batch(level, BASIC, 2)
    batch.step(ticks=60)
    level.add_box((4, 0, -1), (6, 0.5, 1))
    level.add_box((-4, 0, -1), (-3, 2, 1), motion=fw.Motion([(-3, 0, 0)]))
    batch.reset()
    assert batch.positions == approx(np.array([(0, 0, 0), (5, 0.5, 0)]))
    assert batch.sense([(-1, 0, 0)], 20).tolist() == [[3], [8]]


def test_sensors_turn_with_the_character():
    level = floor()
    level.add_box((-3, 0, -9), (-2, 3, 9))
    batch = fw.Batch(level, BASIC, 2)
    batch.step(yaw=[90, 0])
    found = batch.sense([(0, 0, 1), (-1, 0, 0), (0, -2, 0)], 10)
    assert found == approx(np.array([[2, math.inf, 0.9], [math.inf, 7, 0.9]]))
    assert fw.Batch(floor(True), BASIC, 1).sense([(0, -1), (1, 0)], 5) == approx(np.array([[0.9, math.inf]]))


@mark.parametrize(
    ("call", "message"),
    [
        (lambda batch: batch.step((1, 0, 0)), r"move must have the shape \(2, 2\) or \(2,\)"),
        (lambda batch: batch.step(yaw=[0, 1, 2]), "yaw must have the shape"),
        (lambda batch: batch.step((1, 0), yaw=[0, math.nan]), "yaw must be a number"),
        (lambda batch: batch.step(buttons=0.5), "buttons must be whole numbers"),
        (lambda batch: batch.step(buttons=[0, 1 << 40]), "buttons must be a whole number"),
        (lambda batch: batch.step(fw.Input()), "takes no Input"),
        (lambda batch: batch.step(ticks=0), "ticks must be"),
        (lambda batch: batch.reset([2]), "which must be a mask of 2"),
        (lambda batch: batch.reset([True]), "which must be a mask of 2"),
        (lambda batch: batch.sense((0, 1, 0), 1), "a row for each ray"),
        (lambda batch: fw.Batch(floor(), "basic", 2), "profile must be"),
        (lambda batch: fw.Batch(floor(), BASIC, 10**9), "count must be"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, message):
    batch = fw.Batch(floor(), BASIC, 2)
    with pytest.raises(fw.FootworkError, match=message):
        call(batch)
    batch.step()
    assert batch.positions.tolist() == [[0, 0, 0], [5, 0, 0]]
