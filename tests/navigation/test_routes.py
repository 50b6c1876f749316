"""Agents get there by every kind of way, and a navigator follows what changes."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from math import dist

import pytest
from match import Match
from pytest import approx, mark
from stage import FRAMES, RATES, Stage, preset

import footwork as fw
from footwork.entities import Door, Hurt, Launch, Switch, Teleport
from footwork.moves import Move, scale, unit

BASIC, PLATFORMER = fw.load_profile("basic"), fw.load_profile("platformer")


class Blink(Move):
    """A move that footwork has never seen."""

    name = "blink"

    @dataclass
    class State:
        ticks: int = 0
        spent: bool = False

    def update(self, body, state):
        state.ticks, state.spent = max(state.ticks - 1, 0), state.spent and not body.grounded
        if body.pressed(fw.Button.USER2) and not state.spent:
            state.ticks, state.spent = body.ticks(0.3), True

    def claims(self, body, state):
        return state.ticks > 0

    def steer(self, body, state):
        body.velocity = scale(unit(body.stick), 25.0)

    def leave(self, body, state):
        body.velocity = scale(unit(body.stick), 6.0)


def banks(gap, planar=False, rise=0):
    """Two platforms, each 6 m long. The gap starts at x = 0."""
    level = fw.Level(planar=planar)
    level.add_box((-6, -1, -1.5), (0, 0, 1.5))
    level.add_box((gap, rise - 1, -1.5), (gap + 6, rise, 1.5))
    level.add_spawn((-4, 0, 0))
    return level


def travel(level, profile, goal, start=None, seconds=20, rate=60, each_tick=None):
    """Returns the kinds of event on the way, and the positions."""
    sim = fw.Simulation(level, rate)
    hero = sim.spawn(profile, at=start)
    agent, kinds, path = fw.Navigator(level, profile).agent(hero), set(), []
    agent.go_to(goal)
    while not agent.arrived:
        assert sim.tick < seconds * rate, f"at {hero.position}, no_way is {agent.no_way}"
        if each_tick:
            each_tick(sim, hero)
        hero.input = agent.input()
        kinds |= {event.kind for event in sim.step()}
        path.append(hero.position)
    assert "respawn" not in kinds
    return kinds, path


@mark.parametrize("rate", RATES)
@mark.parametrize("frame", FRAMES)
def test_over_a_gap_up_a_block_and_down_a_drop(frame, rate):
    stage = Stage(frame)
    for low, high in [((-4, -1), (0, 0)), ((2.5, -1), (6, 0)), ((6, -1), (8, 1)), ((8, -5), (12, -4))]:
        stage.box((*low, -1.5), (*high, 1.5))
    stage.level.add_spawn(stage.world((-3, 0, 0)))
    assert {"jump", "land"} <= travel(stage.level, BASIC, stage.world((11, -4, 0)), rate=rate)[0]


@mark.parametrize("planar", [False, True])
def test_the_profile_decides_which_gaps_are_crossed(planar):
    level, ends = banks(9, planar), ((-4, 0, 0), (12, 0, 0))
    assert fw.Navigator(level, BASIC).route(*ends) is None
    for profile in [
        preset("basic", jump={"height": 9}),
        preset("basic", jump={"air_jumps": 2}),
        BASIC.with_moves(Blink()),
    ]:
        travel(level, profile, ends[1])


def test_a_drop_is_one_way():
    nav = fw.Navigator(banks(0, rise=-4), BASIC)
    assert (nav.route((-4, 0, 0), (4, -4, 0)) is None, nav.route((4, -4, 0), (-4, 0, 0))) == (False, None)


def test_a_route_over_open_ground_is_straight_and_its_time_is_true():
    level = fw.Level()
    level.add_box((-30, -1, -30), (30, 0, 30))
    start, goal = (-20.3, 0, -9.1), (17.2, 0, 4.4)
    route, path = fw.Navigator(level, BASIC).route(start, goal), travel(level, BASIC, goal, start)[1]
    assert (route.points[0], route.points[-1]) == (start, goal)
    assert sum(dist(a, b) for a, b in pairwise(path)) < 1.06 * dist(start, goal)
    assert route.seconds == approx(len(path) / 60, rel=0.1)


@mark.parametrize("at", [0.0, 0.3, 0.5])
def test_it_finds_a_narrow_door_and_keeps_off_what_hurts(at):
    level = fw.Level()
    level.add_box((-7, -1, -7), (7, 0, 7))
    level.add_box((-7, 0, -0.1), (3 + at, 4, 0.1))
    level.add_box((4 + at, 0, -0.1), (7, 4, 0.1))
    level.add_hazard((-2, 0, 1), (1, 3, 5))
    level.add_entity(Hurt(), box=((-2, 0, -5), (1, 3, -1)))
    assert "damage" not in travel(level, BASIC, (-5, 0, -3), (-5, 0, 3))[0]


@mark.parametrize("planar", [False, True])
def test_up_a_ladder(planar):
    level = banks(0, planar, rise=6)
    level.add_box((0, -1, -1.5), (1, 5, 1.5))
    level.add_climbable((-0.8, 0, -0.7), (0, 6, 0.7))
    assert "climb_start" in travel(level, fw.load_profile("climber"), (4, 6, 0))[0]


@mark.parametrize("planar", [False, True])
def test_up_and_down_through_one_way_platforms(planar):
    level = banks(30, planar)
    for height in (2.5, 5):
        level.add_box((-6, height - 0.1, -1.5), (0, height, 1.5), one_way=True)
    travel(level, PLATFORMER, (-3, 5, 0))
    travel(level, PLATFORMER, (-3, 0, 0), (-3, 5, 0))


@mark.parametrize("planar", [False, True])
@mark.parametrize(
    ("behavior", "kind"), [(Launch(velocity=(9, 17, 0)), "launch"), (Teleport(to=(14, 3, 0)), "teleport")]
)
def test_by_a_pad_or_a_teleporter(behavior, kind, planar):
    level = banks(10, planar, rise=3)
    level.add_entity(behavior, box=((-1.5, 0, -1), (-0.5, 0.3, 1)))
    assert kind in travel(level, BASIC, (15, 3, 0))[0]


@mark.parametrize("planar", [False, True])
@mark.parametrize(("gap", "rise", "path"), [(14, 0, (11, 0, 0)), (3, 6, (0, 6, 0))], ids=["ferry", "lift"])
def test_it_waits_for_a_platform_and_rides_it(gap, rise, path, planar):
    level = banks(gap, planar, rise)
    level.add_box((0.1, -0.4, -1.4), (2.9, 0, 1.4), motion=fw.Motion([path], speed=3, pause=1, phase=3))
    travel(level, BASIC, (gap + 3, rise, 0), seconds=40)


@mark.parametrize("planar", [False, True])
def test_round_a_planet_and_across_to_another(planar):
    level = fw.Level(planar=planar, default_gravity=False)
    for x in (0, 9):
        level.add_ball((x, 0, 0), 3)
        level.add_gravity(toward=(x, 0, 0), reach=4.5)
    level.add_spawn((-3, 0, 0))
    assert "gravity" in travel(level, fw.load_profile("astronaut"), (12, 0, 0))[0]


def test_one_that_is_dropped_by_a_fence_catches_it():
    level = banks(30, planar=True)
    level.add_climbable((0, 0), (30, 9))
    travel(level, fw.load_profile("climber"), (33, 0), (25, 5))


def test_seen_from_above():
    level = fw.Level(planar=True)
    for low, high in [((-6, -6), (6, -5)), ((-6, 5), (6, 6)), ((-0.5, -5), (0.5, 3))]:
        level.add_box(low, high)
    assert max(y for _, y, _ in travel(level, fw.load_profile("topdown"), (4, -3), (-4, -3))[1]) > 3


def test_under_a_low_roof():
    level = banks(0)
    level.add_box((-1, 1.1, -3), (3, 9, 3))
    assert "crouch_start" in travel(level, BASIC, (5, 0, 0))[0]


def test_it_recovers_from_a_knock():
    def knock(sim, hero):
        if sim.tick == 50:
            hero.velocity = (-9, 6, 5)

    level = fw.Level()
    level.add_box((-15, -1, -9), (9, 0, 9))
    level.add_box((-1, 0, -9), (1, 4, 6))
    travel(level, BASIC, (5, 0, -5), (-5, 0, -5), each_tick=knock)


def test_it_says_that_there_is_no_way_and_goes_once_a_door_opens():
    level = banks(0)
    level.add_entity(Switch(), box=((40, 0, 0), (41, 1, 1)), name="plate")
    level.add_entity(Door(opened_by="plate", offset=(0, -9, 0), speed=20), box=((0, 0, -6), (1, 8, 6)), solid=True)
    sim = fw.Simulation(level)
    hero = sim.spawn(BASIC)
    agent = fw.Navigator(level, BASIC).agent(hero)
    agent.go_to((5, 0, 0))
    for tick in range(400):
        if tick == 60:
            assert (agent.no_way, hero.position) == (True, approx((-4, 0, 0)))
            sim.entity("plate").set_state("switch", on=True, pressed=True, characters=1)
        hero.input = agent.input()
        sim.step()
    assert (agent.arrived, agent.no_way) == (True, False)


@mark.parametrize("planar", [False, True])
def test_it_follows_edits(planar):
    level, ends = banks(12, planar), ((-4, 0, 0), (15, 0, 0))
    nav = fw.Navigator(level, BASIC)
    found = [nav.route(*ends) is not None]
    for change in [
        lambda: level.add_box((0, -1, -1), (12, 0, 1), name="bridge"),
        lambda: level.remove(level.piece("bridge")),
    ]:
        change()
        assert not nav.ready
        assert nav.work(9)
        found.append(nav.route(*ends) is not None)
    assert found == [False, True, False]


def test_a_wall_built_on_bare_ground_is_gone_round():
    level = fw.Level()
    level.add_box((-30, -1, -30), (30, 0, 30))
    nav = fw.Navigator(level, BASIC)
    level.add_box((1.5, 0, -10), (2, 5, 10))
    nav.work(9)
    assert max(abs(z) for _, _, z in nav.route((-9, 0, 0), (9, 0, 0)).points) > 10


def test_work_can_be_spread_or_watched():
    shares, level = [], banks(2)
    fw.Navigator(level, BASIC, progress=shares.append)
    assert (shares == sorted(shares), shares[-1]) == (True, 1)
    sim, nav = fw.Simulation(level), fw.Navigator(level, BASIC, bake=False)
    agent = nav.agent(hero := sim.spawn(BASIC))
    agent.go_to((6, 0, 0))
    assert not nav.ready
    for _ in range(400):
        hero.input = agent.input()
        sim.step()
    assert agent.arrived


def test_chasers_on_a_server_follow_a_player_and_do_not_pile_up():
    level = fw.Level()
    level.add_box((-12, -1, -12), (12, 0, 12))
    match, nav = Match(level, BASIC), fw.Navigator(level, BASIC)
    player = match.join(latency=0.05)
    agents = {each: nav.agent(each) for each in [match.server.simulation.spawn(BASIC, at=(-9, 0, 9)) for _ in range(8)]}

    def steer():
        for character, agent in agents.items():
            agent.go_to(player.character)
            character.input = agent.input()

    match.server.on_tick, player.keys = steer, fw.Input((0.3, 0.3))
    match.run(4)
    player.keys = fw.Input()
    match.run(3)
    assert max(dist(each.position, player.character.position) for each in agents) < 2
    assert min(dist(a.position, b.position) for a, b in combinations(agents, 2)) > 0.2
    assert player.game.stats.corrections == 0


def test_on_a_plain_past_the_limit_it_warns_and_still_crosses_it():
    level = fw.Level()
    level.add_box((-900, -1, -900), (900, 0, 900))
    with pytest.warns(UserWarning, match="too large"):
        nav = fw.Navigator(level, BASIC)
    far, farther = (500, 0, 40), (530, 0, 10)
    assert None not in [nav.route(far, farther), nav.route(farther, (3, 0, 0)), nav.route((3, 0, 0), (-450, 0, 0))]
    sim = fw.Simulation(level)
    agent = nav.agent(hero := sim.spawn(BASIC, at=far))
    agent.go_to(farther)
    while not agent.arrived:
        assert sim.tick < 600
        hero.input = agent.input()
        sim.step()


def test_it_can_look_one_way_and_walk_another():
    level = banks(0)
    sim = fw.Simulation(level)
    agent = fw.Navigator(level, BASIC).agent(hero := sim.spawn(BASIC))
    agent.go_to((4, 0, 0))
    for _ in range(150):
        hero.input = agent.input(look=(-1, 1, 0))
        sim.step()
    assert (agent.arrived, hero.input.yaw, hero.input.pitch) == (True, approx(90, abs=0.01), approx(45, abs=0.01))


def test_it_stops_waiting_for_a_ferry_that_is_taken_away():
    level = banks(14, True)
    ferry = level.add_box((0, -1), (3, 0), motion=fw.Motion([(11, 0, 0)], speed=4))
    sim, nav = fw.Simulation(level), fw.Navigator(level, BASIC)
    agent = nav.agent(hero := sim.spawn(BASIC))
    agent.go_to((17, 0))
    for tick in range(240):
        if tick == 45:
            assert not agent.no_way
            level.remove(ferry)
        hero.input = agent.input()
        assert "respawn" not in [event.kind for event in sim.step()]
    assert (agent.no_way, nav.work(9), nav.route((-4, 0), (17, 0))) == (True, True, None)


def test_a_character_of_another_level_is_refused():
    level = banks(2)
    sim, nav = fw.Simulation(level), fw.Navigator(level, BASIC)
    agent = nav.agent(hero := sim.spawn(BASIC))
    sim.change_level(banks(3))
    for call in [agent.input, lambda: nav.agent(hero)]:
        with pytest.raises(fw.FootworkError, match="another level"):
            call()
