"""The arena, and the bots that fight in it."""

from collections import Counter
from math import dist

import pytest
from test_game_bots import Watched

import footwork as fw
from footwork.game.bots.bot import Bot
from footwork.game.bots.crew import Crew
from footwork.game.bots.gunner import slot_for
from footwork.game.playable import spawn_yaw
from footwork.game.sessions.online import Host, Online
from footwork.game.sessions.solo import Solo
from footwork.geometry.vector import add, sub

DT = 1 / 30
SHOOTER = fw.load_profile("shooter")


@pytest.fixture(scope="module")
def arena():
    return fw.load_level("arena")


def assert_a_real_fight(session):
    """For 60 s. Every 6 s, each character must have got somewhere."""
    watched, game, routes = Watched(session), session.game, {}
    for _ in range(60 * 30):
        watched.run(DT)
        for pose in (game.player, *game.others):
            routes.setdefault(pose.id, []).append(pose.position)
    kinds = Counter(event.kind for event in watched.events)
    assert (kinds["hazard"], kinds["jump"] > 0, kinds["pickup"] > 0) == (0, True, True)
    assert {event.name for event in watched.events if event.kind == "shot"} == set(SHOOTER.weapons)
    assert len({event.other for event in watched.events if event.kind == "death"}) >= 3
    assert game.player.score + game.player.deaths > 0
    assert len(routes) == 6
    for route in routes.values():
        for start in range(0, len(route) - 180, 90):
            assert max(dist(route[start], point) for point in route[start : start + 180]) > 4.0


def test_bots_use_every_gun_and_score_offline(arena):
    assert_a_real_fight(Solo(fw.Local(arena, SHOOTER), bots=5))


def test_bots_do_the_same_online(arena):
    with fw.Server(arena, SHOOTER) as server, server.connect_local(fw.Conditions(0.03)) as game:
        session = Online(game, Host(server, SHOOTER, 5))
        for _ in range(60):
            session.update(DT, fw.Input())
        assert_a_real_fight(session)


def test_a_restart_brings_back_the_bots_and_clears_the_scores(arena):
    game = fw.Local(arena, SHOOTER)
    solo = Solo(game, bots=3)
    game.character.hurt(100, by=game.simulation.characters[1])
    solo.update(0.25, fw.Input())
    assert (game.player.alive, game.others[0].score) == (False, 1)
    solo.restart()
    for pose, spawn in zip((game.player, *game.others), arena.spawns[:4], strict=True):
        assert (pose.score, pose.deaths, pose.health) == (0, 0, 100)
        assert dist(pose.position, spawn) < 0.5
    for _ in range(90):
        solo.update(DT, fw.Input())
    assert all(dist(pose.position, arena.spawns[pose.id]) > 2.0 for pose in game.others)


def test_each_spawn_has_open_ground_ahead_and_the_first_is_hidden_from_the_next_three(arena):
    game = fw.Local(arena, SHOOTER)
    assert len(set(arena.spawns)) == 8
    for spawn in arena.spawns:
        game.character.teleport(spawn)
        game.update(0.1, fw.Input())
        game.update(0.1, fw.Input(yaw=spawn_yaw(game)))
        assert dist(game.player.position, spawn) < 0.05
        assert arena.raycast(game.camera.eye, game.camera.forward, 15) is None
    first, *rest = (add(spawn, (0, 1.6, 0)) for spawn in arena.spawns[:4])
    assert all(arena.raycast(first, sub(eye, first), dist(first, eye)) for eye in rest)


def duel(foe_at, seed=0, wall=False, seconds=6):
    """A bot with nowhere to go faces -Z. Returns the seconds at which it fires, and at which it kills."""
    level = fw.Level()
    for x, _, z in ((0, 0, 0), foe_at):
        level.add_box((x - 0.4, -1, z - 0.4), (x + 0.4, 0, z + 0.4))
    if wall:
        level.add_box((-5, 0, -3.2), (5, 5, -3))
    game = fw.Local(level, SHOOTER)
    bot = Bot(game.character, Crew(), seed, lambda: game.others)
    game.simulation.spawn(SHOOTER, at=foe_at)
    events = []
    for _ in range(seconds * 60):
        events += game.update(1 / 60, bot.input())
    return [[event.tick / 60 for event in events if event.kind == kind] for kind in ("shot", "death")]


def test_a_bot_takes_time_to_react_and_then_kills():
    shots, deaths = duel((2, 0, -12))
    assert 0.7 < shots[0] < deaths[0]


def test_a_bot_sees_neither_through_a_wall_nor_behind_it():
    assert duel((2, 0, -12), wall=True) == duel((0, 0, 12)) == [[], []]


def test_a_bots_first_laser_shot_is_slow_and_usually_misses():
    duels = [duel((0, 0, -35), seed, seconds=2) for seed in range(20)]
    assert all(shots[0] > 1.5 for shots, _ in duels)
    assert sum(bool(deaths) for _, deaths in duels) <= 6


def test_a_bot_chooses_its_gun_by_range():
    guns = dict(enumerate(SHOOTER.weapons.values()))
    chosen = [list(SHOOTER.weapons)[slot_for(guns, distance)] for distance in (4, 15, 40)]
    assert chosen == ["shotgun", "machine_gun", "laser"]


@pytest.mark.parametrize("level", ["gym", "parkour"])
def test_armed_bots_fight_on_a_course_too(level):
    game = fw.Local(fw.load_level(level), SHOOTER)
    solo = Solo(game, bots=3)
    assert any(event.kind == "hit" for _ in range(30 * 30) for event in solo.update(DT, fw.Input()))
