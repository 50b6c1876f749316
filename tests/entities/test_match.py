"""Teams, and the rounds of a match."""

from duel import FIRE, aimed, of_kind
from match import Match as Online
from match import yard
from pytest import approx, mark

import footwork as fw
from footwork.entities import Match


def duellist(**team):
    return fw.load_profile({"walk": {}, "guns": {"pistol": {"damage": 100}}, "team": team})


def arena(players=4, **rules):
    level = yard()
    level.add_entity(Match(**rules), name="match")
    sim = fw.Simulation(level)
    characters = [sim.spawn(duellist(), at=(3 * index, 0, index**2)) for index in range(players)]
    run(sim, 0.2)
    return sim, sim.entity("match"), characters


def run(sim, seconds):
    return [event for _ in range(round(60 * seconds)) for event in sim.step()]


def shoot(sim, shooter, victim):
    shooter.input = aimed(shooter.eye, victim.center, buttons=FIRE)
    events = run(sim, 0.3)
    shooter.input = fw.Input()
    return events + run(sim, 0.1)


def test_a_newcomer_joins_the_smallest_team():
    sim, _, players = arena()
    assert [each.state("team").number for each in players] == [1, 2, 1, 2]
    sim.remove(players[1])
    newcomer = sim.spawn(duellist(), at=(0, 0, -9))
    run(sim, 0.2)
    assert newcomer.state("team").number == 2


@mark.parametrize("share", [0, 0.25])
def test_team_mates_deal_their_share(share):
    sim = fw.Simulation(yard())
    hero, mate = [sim.spawn(duellist(friendly_fire=share), at=(0, 0, z)) for z in (0, -5)]
    for each in (hero, mate):
        each.set_state("team", number=3)
    shoot(sim, hero, mate)
    assert mate.health == approx(100 - 100 * share)


def test_the_score_limit_ends_a_round_and_the_next_starts_afresh():
    sim, match, (red, blue, _, other_blue) = arena(score_limit=2, result_time=3)
    red.give("rockets", 5)
    shoot(sim, red, blue)
    assert (match.state("match").scores, match.state("match").over) == ((1, 0), False)
    assert len(of_kind(shoot(sim, red, other_blue), "round_end")) == 1
    assert (match.state("match").over, match.state("match").winner) == (True, 1)
    run(sim, 1.5)
    assert of_kind(shoot(sim, blue, red), "shot") == []
    red.teleport((50, 0, 50))
    assert len(of_kind(run(sim, 1.5), "round_start")) == 1
    state = match.state("match")
    assert (state.round, state.scores, state.over, state.seconds) == (2, (0, 0), False, 300)
    assert (red.score, blue.deaths, dict(red.items), red.position) == (0, 0, {}, approx(red.home))


def test_time_ends_a_round_perhaps_in_a_draw():
    sim, match, _ = arena(time_limit=3)
    run(sim, 2.7)
    assert (match.state("match").seconds, match.state("match").over) == (1, False)
    run(sim, 0.3)
    assert (match.state("match").over, match.state("match").winner) == (True, -1)


def test_with_no_teams_a_character_wins():
    sim, match, players = arena(teams=0, score_limit=1)
    shoot(sim, players[2], players[0])
    assert (match.state("match").winner, match.state("match").scores) == (players[2].id, ())


def test_a_team_keeps_the_points_of_one_who_leaves():
    sim, match, players = arena()
    shoot(sim, players[0], players[1])
    sim.remove(players[0])
    run(sim, 0.3)
    assert match.state("match").scores == (1, 0)


def test_clients_see_the_teams_the_clock_and_the_result_and_the_clock_corrects_nobody():
    level = yard()
    level.add_entity(Match(time_limit=8), name="match")
    online = Online(level, duellist())
    players = [online.join(latency=0.05) for _ in range(2)]
    before = [player.game.stats.corrections for player in players]
    clock = online.run(4, lambda: players[0].game.entities[0].shown["match.seconds"])
    assert clock == sorted(clock, reverse=True)
    assert clock[0] - clock[-1] == 4
    assert [player.game.stats.corrections for player in players] == before
    players[1].character.score = 3
    online.run(3)
    for player in players:
        shown = player.game.entities[0].shown
        assert (shown["match.over"], shown["match.winner"], tuple(shown["match.scores"])) == (True, 2, (0, 3))
        assert {pose.shown["team.number"] for pose in [player.game.player, *player.game.others]} == {1, 2}
        assert len(of_kind(player.events, "round_end")) == 1
