"""The bundled bots, in built-in levels and in any other."""

from itertools import pairwise
from math import dist
from pathlib import Path

import pytest
from match import BAD_LINK, Match
from pytest import mark

import footwork as fw
from footwork.entities import Door, Pickup
from footwork.game.controls.bindings import Bindings
from footwork.game.loop import FrameLoop
from footwork.game.sessions.online import Host, Online
from footwork.game.sessions.solo import Solo
from footwork.levels import PRESET_FOR

LEVELS = Path(__file__).parents[2] / "../shared/levels"
BASIC = fw.load_profile("basic")


class Watched:
    """A bot in the player's place."""

    def __init__(self, session):
        self.loop, self.game = FrameLoop(session, Bindings(), bot=True), session.game
        self.loop.is_shown, self.events, self.route = False, [], []
        update = session.update
        session.update = lambda dt, wish: self.events.extend(latest := update(dt, wish)) or latest

    def count(self, kind):
        return sum(event.kind == kind and event.character == self.game.player.id for event in self.events)

    def run(self, seconds, frame_rate=30, goals=None):
        for _ in range(round(seconds * frame_rate)):
            self.loop.update(1 / frame_rate)
            self.route.append(self.game.player.position)
            if self.count("goal") == goals:
                break
        return self


def alone(level, profile=BASIC):
    return Watched(Solo(fw.Local(level, profile)))


def squares(route):
    return {(x // 2, z // 2) for x, _, z in route}


def keeps_moving(route):
    return all(max(dist(route[start], at) for at in route[start : start + 120]) > 2 for start in range(60, 480, 30))


def ring():
    """Two gaps with a checkpoint between them, and a ferry on the way to the goal."""
    level = fw.Level(planar=True)
    for start, end in [(-3, 3), (5, 11), (13, 17), (27, 32)]:
        level.add_box((start, -1), (end, 0))
    level.add_box((17, -1), (20, 0), motion=fw.Motion([(7, 0, 0)], speed=4))
    level.add_checkpoint((7, 0), (8, 9))
    level.add_goal((30, 0), (31, 9))
    return level


@mark.parametrize("name", [name for name in PRESET_FOR if name != "arena"])
def test_the_bot_finishes_each_course_with_no_fall(name):
    session = Solo(fw.Local(fw.load_level(name), fw.load_profile(PRESET_FOR[name])))
    session.crew.grace = 10**9
    watched = Watched(session).run(90, goals=1)
    assert (watched.count("goal"), watched.count("respawn")) == (1, 0)


@mark.parametrize("frame_rate", [7, 60, 144])
def test_it_runs_laps_of_any_level_at_any_frame_rate(frame_rate):
    watched = alone(ring()).run(70, frame_rate, goals=2)
    assert (watched.count("goal"), watched.count("respawn")) == (2, 0)


def test_it_goes_on_after_a_fall():
    watched = alone(ring()).run(4)
    watched.game.character.teleport((12, -3))
    assert (watched.run(40, goals=1).count("goal"), watched.count("respawn")) == (1, 1)


def test_it_fetches_the_key_to_the_goal():
    level = fw.Level(planar=True)
    level.add_box((-12, -1), (12, 0))
    level.add_entity(Pickup(item="key"), ball=((-9, 1), 0.4))
    level.add_entity(Door(key="key", offset=(0, -9, 0)), box=((4, 0), (5, 8)), solid=True)
    level.add_goal((9, 0), (10, 2))
    assert alone(level).run(20, goals=1).count("goal") == 1


def test_it_finishes_over_a_bad_link():
    with fw.Server(ring(), BASIC) as server:
        game = server.connect_local(fw.Conditions(**BAD_LINK))
        assert Watched(Online(game, Host(server, BASIC, 0))).run(60, goals=1).count("goal") == 1


def test_a_servers_bots_share_their_passages_and_all_finish():
    match = Match(ring(), BASIC)
    host = Host(match.server, BASIC, 4)
    assert len({event.character for _ in range(400) for event in host.update(0.1) if event.kind == "goal"}) == 4


def test_with_a_goal_out_of_reach_it_roams():
    level = fw.Level(planar=True)
    level.add_box((-10, -1), (10, 0))
    level.add_goal((0, 30), (1, 31))
    assert len(squares(alone(level).run(16, 10).route)) > 4


def test_it_finds_a_door_and_keeps_off_edges_and_hazards():
    level = fw.Level()
    level.add_box((-6, -1, -12), (6, 0, 6))
    level.add_box((-6, 0, -3.2), (3, 3, -3))
    level.add_box((5, 0, -3.2), (6, 3, -3))
    level.add_hazard((-4, 0, 0), (-2, 0.3, 2))
    watched = alone(level).run(25)
    assert (watched.count("respawn"), min(y for _, y, _ in watched.route) > -0.1) == (0, True)
    assert min(z for _, _, z in watched.route) < -7
    assert len(squares(watched.route)) > 20


def test_it_stands_still_where_there_is_nowhere_to_go():
    level = fw.Level()
    level.add_box((-0.4, -1, -0.4), (0.4, 0, 0.4))
    assert max(dist(point, (0, 0, 0)) for point in alone(level).run(2).route) < 0.1


@mark.parametrize("preset", ["basic", "platformer", "climber", "astronaut", "parkour"])
def test_it_jumps_a_block_a_gap_and_a_hazard(preset):
    level = fw.Level(planar=True)
    level.add_box((-3, -1), (12, 0))
    level.add_box((4, 0), (5, 1))
    level.add_box((14, -1), (32, 0))
    level.add_hazard((22, 0), (23, 0.2))
    watched = alone(level, fw.load_profile(preset)).run(20)
    assert (max(x for x, _, _ in watched.route) > 24, watched.count("respawn")) == (True, 0)
    assert keeps_moving(watched.route)


@mark.parametrize("planar", [True, False])
def test_it_goes_all_round_a_planet(planar):
    level = fw.Level(planar=planar, default_gravity=False)
    level.add_ball((0, 0, 0), 5)
    level.add_gravity(toward=(0, 0, 0), reach=10)
    level.add_spawn((0, 5, 0))
    route = alone(level, fw.load_profile("astronaut")).run(20).route
    assert min(y for _, y, _ in route) < -3
    assert sum(dist(a, b) for a, b in pairwise(route)) > 60


def test_it_stays_on_a_floor_whose_up_is_z():
    level = fw.Level(up=(0, 0, 1))
    level.add_box((-8, -8, -1), (8, 8, 0))
    assert keeps_moving(alone(level).run(20).route)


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


@pytest.mark.skipif(not LEVELS.exists(), reason="needs the shared levels")
def test_it_covers_ground_in_a_real_level():
    watched = alone(fw.load_level(LEVELS / "recast/dungeon.obj")).run(15)
    assert (len(squares(watched.route)) > 30, watched.count("respawn")) == (True, 0)
