"""Entities that several players contend for, or watch."""

import random
from collections import Counter

import numpy as np
from clearance import deepest_overlap
from match import BAD_LINK, IDLE, Masher, Match
from playground import FIRE, JUMP, OWN, USE, course, eastward, flat, slab, thrower
from pytest import approx, mark

import footwork as fw
from footwork.entities import Breakable, Door, Pickup, Pushable, Switch


def world_of(server):
    """What a client should show, as plain values."""
    shown = {"door": "open", "switch": "on", "pickup": "ready", "crumble": "shaking", "spring": "uses"}
    return [
        (
            (each.id, each.name, each.solid, each.visible),
            approx(each.position, abs=2e-4),
            {
                f"{name}.{shown[name]}": getattr(each.state(name), shown[name])
                for name in each.behaviors
                if name in shown
            },
        )
        for each in server.simulation.entities
    ]


def drawn_by(game):
    return [
        (
            (pose.id, pose.name, pose.solid, pose.visible),
            pose.position,
            {key: value for key, value in pose.shown.items() if key != "breakable.damage"},
        )
        for pose in game.entities
    ]


@mark.parametrize("late", [-1, 0, 1])
@mark.parametrize("respawn", [0, 30])
def test_of_two_who_reach_one_pickup_one_has_it_and_the_other_is_told(late, respawn):
    level = flat()
    level.add_entity(Pickup(item="coin", respawn=respawn), ball=((0, 1, 0), 0.3), name="coin")
    level.add_spawn((9, 0, 9))
    match = Match(level)
    players = [match.add(latency=0.05), match.add(latency=0.05)]
    match.server.on_tick = lambda: [each.teleport((12 * each.id - 6, 0, 0)) for each in match.server.players]
    coin = match.server.simulation.entity("coin")
    coin.teleport((0, 9, 0))
    match.run(2)
    match.server.on_tick = None
    coin.teleport(coin.home)
    match.run(1)
    for frame in range(120):
        players[0].keys = eastward(level, push=int(frame >= 1))
        players[1].keys = eastward(level, push=-int(frame >= 1 + late))
        match.frame()
    first, second = (next(event.tick for event in each.events if event.kind == "pickup") for each in players)
    assert second - first == late
    winner, loser = players[:: -1 if late < 0 else 1]
    assert (winner.game.player.items, winner.character.items, winner.count("retract")) == ({"coin": 1}, {"coin": 1}, 0)
    assert (loser.game.player.items, loser.character.items) == ({}, {})
    assert [(event.name, event.entity) for event in loser.events if event.kind == "retract"] == [("pickup", coin.id)]
    assert drawn_by(winner.game) == drawn_by(loser.game) == world_of(match.server)


@mark.parametrize("seed", [1, 2, 3])
def test_a_watcher_never_sees_a_projectile_that_was_not_fired(seed):
    match = Match(flat(), thrower(), behaviors=OWN)
    lossy = BAD_LINK | {"loss": 0.3}
    shooter, watcher = match.join(**lossy, seed=seed), match.join(**lossy, seed=seed + 9)
    fired, seen = set(), set()
    for frame in range(900):
        shooter.keys = fw.Input(buttons=FIRE if frame % 200 < 100 and frame % 8 < 4 and frame < 700 else 0)
        match.frame()
        fired |= {each.id for each in match.server.simulation.entities}
        seen |= {pose.id for pose in watcher.game.entities}
        assert seen <= fired
    assert len(seen) >= 0.9 * len(fired) > 30
    assert watcher.game.entities == shooter.game.entities == []
    assert watcher.count("explosion", shooter) == len(fired)


@mark.parametrize("planar", [False, True])
@mark.parametrize("link", [{}, BAD_LINK])
def test_one_who_joins_late_sees_the_same_world(link, planar):
    level = course(planar)
    match = Match(level, behaviors=OWN)
    first = match.join()
    match.server.simulation.add_entity(Pickup(item="gem"), box=slab(level, -5, -4, 0, 1), name="added")
    for second in range(60):
        first.keys = eastward(level, USE * (second % 2))
        match.run(0.5)
    late = match.add(**link)
    match.until(lambda: late.game.state == "playing")
    assert drawn_by(late.game) == drawn_by(first.game) == world_of(match.server)
    assert len(late.game.entities) == len(fw.Simulation(level).entities) - 1
    late.keys = eastward(level)
    match.run(2)
    assert late.game.player.position[0] > 8
    assert late.game.stats.corrections == 0


def test_one_who_was_cut_off_comes_back_to_the_same_world_with_the_same_items():
    level = flat()
    for x in (-3, 3):
        level.add_entity(Pickup(item="coin"), ball=((x, 1, 0), 0.3))
    match = Match(level, timeout=2)
    away, other = match.join(latency=0.05), match.join()
    away.keys = eastward(level)
    match.run(1)
    away.keys, away.frozen, other.keys = IDLE, True, eastward(level, push=-1)
    match.run(4)
    away.frozen = False
    match.until(lambda: away.count("rejoin"), 20)
    match.run(1)
    assert (away.game.entities, away.game.player.items) == ([], {"coin": 1})


@mark.parametrize("link", [{"latency": 0.05}, {"latency": 0.125}, BAD_LINK])
@mark.parametrize("planar", [False, True])
def test_a_crate_pushed_from_both_sides_stays_with_no_endless_corrections(planar, link):
    level = flat(planar)
    level.add_entity(Pushable(), box=slab(level, 19.5, 20.5, 0, 1, 1), solid=True, name="crate")
    match = Match(level)
    players = [match.join(**link, seed=seed) for seed in (1, 2)]
    for player, side in zip(players, (-1, 1), strict=True):
        player.character.teleport((20 + 3 * side, 0, 0))
        player.keys = eastward(level, push=-side)
    match.run(3)
    crate = match.server.simulation.entity("crate")
    place, corrections = crate.position, [player.game.stats.corrections for player in players]
    match.run(10)
    assert crate.position == place == approx((20, 0.5, 0), abs=0.5)
    assert [player.game.stats.corrections for player in players] == corrections
    for player in players:
        assert abs(player.character.position[0] - place[0]) == approx(0.85, abs=0.011)
        assert drawn_by(player.game) == world_of(match.server)


def test_a_crate_passes_from_one_players_hands_to_anothers_without_a_jump():
    level = flat()
    level.add_entity(Pushable(), box=slab(level, 19.5, 20.5, 0, 1, 1), solid=True)
    match = Match(level)
    players = [match.join(latency=0.1), match.join(latency=0.05)]
    for player, side in zip(players, (-1, 1), strict=True):
        player.character.teleport((20 + 3 * side, 0, 0))
    seen = []
    for pushes in [(1, 0), (-1, 0), (0, -1), (0, -1), (0, 1), (1, 0), (1, 0), (0, 0)]:
        for player, push in zip(players, pushes, strict=True):
            player.keys = eastward(level, push=push)
        seen += match.run(1, lambda: [player.game.entities[0].position[0] for player in players])
    assert np.ptp(seen) > 1.5
    assert np.abs(np.diff(seen, axis=0)).max() < 3 * 2.5 / 60


def test_more_changes_than_a_packet_holds_all_arrive():
    level = flat()
    for index in range(600):
        x, z = 5 + index // 30 * 2, index % 30 * 2 - 30
        level.add_entity(Pushable(), box=((x, 3 + index % 7, z), (x + 1, 4 + index % 7, z + 1)), solid=True)
    match = Match(level)
    player = match.join(**BAD_LINK)
    for each in match.server.simulation.entities[::2]:
        each.teleport(np.add(each.home, (0.3, 0, 0)))
    player.keys = eastward(level, push=-1)
    match.run(5)
    assert drawn_by(player.game) == world_of(match.server)
    assert player.game.stats.corrections <= 1


WALLS = [((-8, -1, -8), (8, 0, 8))] + [
    ((x0, 0, z0), (x1, 30, z1)) for x0, z0, x1, z1 in [(-8, -8, 8, -7), (-8, 7, 8, 8), (-8, -8, -7, 8), (7, -8, 8, 8)]
]


def triangles_of(low, high):
    corners = np.array([(x, y, z) for z in (low[2], high[2]) for y in (low[1], high[1]) for x in (low[0], high[0])])
    sides = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
    return corners[[face for a, b, c, d in sides for face in ((a, b, c), (a, c, d))]]


def contested_room():
    level = fw.Level()
    for box in WALLS:
        level.add_box(*box)
    for x, z in [(-6, -6), (6, -6), (-6, 6), (6, 6)]:
        level.add_spawn((x, 0, z))
        level.add_entity(Pushable(), box=((x / 2 - 0.5, 0, z / 2 - 0.5), (x / 2 + 0.5, 1, z / 2 + 0.5)), solid=True)
        level.add_entity(Pickup(item="gem", respawn=1), ball=((x / 6, 1, z / 6), 0.7))
    level.add_entity(Switch(hold=0.5), box=((-1, 0, 3), (1, 0.1, 5)), name="plate")
    level.add_entity(Door(opened_by="plate", offset=(0, 2.5, 0)), box=((-2, 0, -4), (2, 2, -3.5)), solid=True)
    level.add_entity(Door(offset=(0, 0, 2), close_after=1), box=((4, 0, -2), (4.5, 2, 0)), solid=True)
    level.add_entity(Breakable(bump=True, item="coin"), box=((-5, 2.2, -1), (-4, 3, 1)), solid=True, name="coin")
    return level


def test_four_players_fight_over_pickups_crates_and_doors_for_ten_minutes():
    match, rng = Match(contested_room(), fps=30), random.Random(7)
    players, sim = [match.join(**BAD_LINK, seed=seed) for seed in range(4)], match.server.simulation
    for seed, player in enumerate(players):
        player.keys = Masher(seed, (0, 0, 0, JUMP, USE, USE))
    coins = 1
    for _ in range(600):
        sim.add_entity(Pickup(item="coin"), ball=((rng.uniform(-6, 6), 1, rng.uniform(-6, 6)), 0.6), name="coin")
        coins += 1
        for _ in range(4):
            match.run(0.25)
            held = sum(each.items.get("coin", 0) for each in sim.characters)
            assert held + sum(each.name == "coin" for each in sim.entities) == coins
            boxes = [(np.array(each.position), np.array(each.size) / 2) for each in sim.entities if each.solid]
            boxes = WALLS + [(middle - half, middle + half) for middle, half in boxes]
            feet, heights = [each.position for each in sim.characters], [each.height for each in sim.characters]
            assert deepest_overlap(np.concatenate([triangles_of(*box) for box in boxes]), feet, heights) < 1e-3
            middles = np.add(feet, (0, 0.5, 0))
            assert not any(((low < middles) & (middles < high)).all(axis=1).any() for low, high in boxes)
    for player in players:
        player.keys = IDLE
    for each in sim.entities:
        if "pickup" in each.behaviors and not each.name:  # or one who stands in it would never let it rest
            sim.remove(each)
    match.run(6)
    taken = Counter((event.character, event.name) for event in match.events if event.kind == "pickup")
    for player in players:
        identity = player.character.id
        assert drawn_by(player.game) == world_of(match.server)
        assert player.game.player.items == player.character.items
        assert player.game.player.position == approx(player.character.position, abs=1e-3)
        assert player.character.items["gem"] == taken[identity, "gem"] > 50
        retracted = sum((event.kind, event.name) == ("retract", "pickup") for event in player.events)
        assert player.count("pickup") - retracted == taken[identity, "gem"] + taken[identity, "coin"]
    assert sum(player.count("retract") for player in players) > 10
    assert match.count("door_open") > 50
    assert sum(each.position != each.home for each in sim.entities if "pushable" in each.behaviors) == 4


def test_everyone_knows_the_others_items():
    match = Match()
    owner, watcher = match.join(**BAD_LINK), match.join(**BAD_LINK)
    for change, items in [
        (owner.character.give, {"coin": 3}),
        (owner.character.take, {}),
        (owner.character.give, {"coin": 3}),
    ]:
        change("coin", 3)
        match.run(1)
        assert watcher.game.others[0].items == items
    assert [each.items for each in match.join().game.others] == [{"coin": 3}, {}]
