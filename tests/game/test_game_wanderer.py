"""The bot for planar levels and gravity fields that have no guide."""

from itertools import pairwise
from math import dist

import pytest

import footwork as fw
from footwork.game.bots import bot_for
from footwork.game.sessions.online import Host


def wander(level, preset, seconds=20, seed=0):
    """Its position in each frame. It must never need a respawn."""
    game = fw.Local(level, fw.load_profile(preset))
    bot, route = bot_for(level, seed, game.profile), []
    for _ in range(seconds * 30):
        events = game.update(1 / 30, bot.choose(1 / 30, game.player, game.platforms))
        assert "respawn" not in [event.kind for event in events]
        route.append(game.player.position)
    return route


def keeps_moving(route):
    return all(max(dist(route[start], at) for at in route[start : start + 120]) > 2 for start in range(0, 480, 30))


@pytest.mark.parametrize("preset", ["basic", "platformer", "climber", "astronaut", "archer", "parkour"])
def test_it_patrols_between_a_wall_and_the_end_of_the_world(preset):
    level = fw.Level(planar=True)
    level.add_box((-10, -1), (10, 0))
    level.add_box((10, -1), (11, 20))
    route = wander(level, preset)
    assert min(x for x, _, _ in route) < -7
    assert max(x for x, _, _ in route) > 9
    assert keeps_moving(route)


def test_it_jumps_a_block_a_gap_and_a_narrow_hazard_and_turns_at_a_wide_one():
    level = fw.Level(planar=True)
    level.add_box((-3, -1), (12, 0))
    level.add_box((4, 0), (5, 1))
    level.add_box((14, -1), (50, 0))
    level.add_hazard((22, 0), (23, 0.2))
    level.add_hazard((32, 0), (45, 0.2))
    assert 29 < max(x for x, _, _ in wander(level, "basic")) < 32


def test_it_does_not_jump_over_a_low_wall_into_nothing():
    level = fw.Level(planar=True)
    level.add_box((-6, -1), (6, 0))
    level.add_box((6, -1), (7, 1))
    assert keeps_moving(wander(level, "platformer"))


@pytest.mark.parametrize("planar", [True, False])
def test_it_goes_all_round_a_planet(planar):
    level = fw.Level(planar=planar, default_gravity=False)
    level.add_ball((0, 0, 0), 5)
    level.add_gravity(toward=(0, 0, 0), reach=10)
    level.add_spawn((0, 5, 0))
    route = wander(level, "astronaut")
    assert min(y for _, y, _ in route) < -4
    assert sum(dist(a, b) for a, b in pairwise(route)) > 120


def test_it_stays_on_a_floor_whose_up_is_z():
    level = fw.Level(up=(0, 0, 1))
    level.add_box((-8, -8, -1), (8, 8, 0))
    assert keeps_moving(wander(level, "basic"))


def test_armed_bots_fight_in_a_planar_level():
    level, profile = fw.Level(planar=True), fw.load_profile("shooter")
    level.add_box((-15, -1), (15, 0))
    level.add_spawn((-8, 0))
    level.add_spawn((8, 0))
    with fw.Server(level, profile) as server:
        host = Host(server, profile, 2)
        for _ in range(200):
            host.update(0.1)
        assert sum(character.score for character in server.simulation.characters) > 0
