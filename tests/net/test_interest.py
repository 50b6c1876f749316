"""What each client is told of the others: how often in a crowd, and whether at all."""

import math

import numpy as np
import pytest
from match import BAD_LINK, Masher, Match, room, yard
from pytest import approx, mark

import footwork as fw
from footwork.entities import Pushable
from footwork.net.protocol import rates

BASIC = fw.load_profile("basic")
FORWARD = fw.Input((0, 1))


def shown(player):
    return {pose.id for pose in player.game.others}


def crowd(match, count, width):
    """Returns the bots. They run in circles 6 m across."""
    side, sim = math.isqrt(count - 1) + 1, match.server.simulation
    bots = [
        sim.spawn(BASIC, (width * (each % side / side - 0.5), 0, width * each // side / side)) for each in range(count)
    ]

    def steer():
        for bot in bots:
            bot.input = fw.Input((0, 1), yaw=2 * sim.tick + 40 * bot.id)

    match.server.on_tick = steer
    return bots


def walled():
    """A wall along x = 0, which ends at z = -10."""
    level = yard()
    level.add_box((-0.1, 0, -10), (0.1, 8, 100))
    return level


class TestACrowd:
    @mark.parametrize("link", [{"latency": 0.05}, BAD_LINK])
    def test_everyone_is_shown_within_the_budget_and_the_far_glide(self, link):
        match = Match()
        bots, player = crowd(match, 250, 150), match.join(**link)
        player.character.teleport((0, 0, -3))
        match.run(4)
        before = player.game.stats.bytes_in
        seen = np.array(match.run(3, lambda: [pose.position for pose in player.game.others]))
        assert shown(player) == {bot.id for bot in bots}
        assert 6000 < (player.game.stats.bytes_in - before) / 3 < 12_000
        strides = np.linalg.norm(np.diff(seen, axis=0), axis=2)
        assert np.percentile(strides, 99.9) < 0.2
        assert strides.mean(axis=0).min() > 0.04
        assert player.game.stats.corrections == 1

    def test_those_who_are_near_or_aimed_at_are_as_fresh_as_with_no_crowd(self):
        match = Match()
        crowd(match, 250, 150)
        player, sim = match.join(), match.server.simulation
        player.character.teleport((0, 0, -6))
        watched = [sim.spawn(BASIC, at) for at in [(3, 0, -6), (0, 0, -40), (150, 0, -6)]]
        for bot in watched:
            bot.input = fw.Input((0, 0.3))
        match.run(6)
        poses = {pose.id: pose for pose in player.game.others}
        near, aimed_at, far = (math.dist(poses[bot.id].position, bot.position) / 1.8 for bot in watched)
        assert max(near, aimed_at) < 0.15 < 0.4 < far < 1.3

    def test_one_who_stops_or_sets_off_is_drawn_doing_so(self):
        match = Match()
        crowd(match, 250, 150)
        player, bot = match.join(), match.server.simulation.spawn(BASIC, (2, 0, -2))
        match.run(4)
        bot.input = FORWARD
        seen = match.run(0.5, lambda: player.game.others[-1].position[2])
        assert -0.15 < min(np.diff(seen)) < -0.09
        bot.input = fw.Input()
        match.run(0.5)
        assert player.game.others[-1].position == approx(bot.position, abs=0.01)

    def test_a_shot_nearby_is_still_shown_hitting(self):
        match, armed = Match(), fw.load_profile("shooter")
        crowd(match, 100, 150)
        shooter, victim = (match.server.simulation.spawn(armed, (3, 0, z)) for z in (-4, -8))
        player = match.join()
        shooter.input = fw.Input(buttons=fw.Button.FIRE)
        match.run(0.5)
        assert next(each for each in player.events if each.kind == "shot").impacts[0].character == victim.id

    def test_one_who_joins_is_sent_a_shared_profile_once(self):
        match = Match()
        crowd(match, 250, 150)
        small = BASIC.with_settings(body={"radius": 0.2})
        match.server.simulation.spawn(small)
        game = match.join().game
        assert game.stats.bytes_in < 60_000
        assert [pose.radius for pose in game.others[-2:]] == [0.35, 0.2]
        assert game.profile.body == BASIC.body

    def test_the_rates_fall_as_it_fills_and_rise_again_with_no_correction(self, monkeypatch):
        monkeypatch.setattr(rates, "STAGES", [(0, 120.0), (2, 120.0), (3, 20.0), (4, 10.0)])
        match, players = Match(), []
        crate = match.server.simulation.add_entity(Pushable(), box=((50, 900, 0), (51, 901, 1)), solid=True)
        for seed, interval in enumerate([2, 2, 3, 6]):
            players.append(match.join(latency=0.03))
            players[-1].keys = Masher(seed)
            match.run(1)
            assert [each.game._connection.replica.clock.snapshot_ticks for each in players] == [interval] * len(players)
        ticks = match.run(0.2, lambda: [each.game._connection.replica._server_tick % 6 for each in players])
        assert sorted(ticks[-1]) == [0, 0, 3, 3]
        for player in players[1:]:
            player.game.close()
            player.frozen = True
            match.run(1)
        match.run(3)
        assert players[0].game._connection.replica.clock.snapshot_ticks == 2
        assert [each.game.stats.corrections for each in players] == [0] * 4
        assert players[0].game.entities[0].position == crate.position == approx((50.5, 0.5, 0.5))
        assert players[0].count("jump", of=players[3]) == sum(
            (each.kind, each.character) == ("jump", 3) for each in match.events
        )

    def test_everyone_plays_on_when_the_level_changes_just_as_the_groups_merge(self, monkeypatch):
        monkeypatch.setattr(rates, "STAGES", [(0, 120.0), (3, 120.0)])
        match = Match()
        *players, leaver = (match.join() for _ in range(3))
        players.append(match.join())
        match.server.kick(leaver.character)
        match.server.kick(players.pop(0).character)
        match.server.change_level(room(30))
        for player in players:
            player.keys = fw.Input((0, 0.2))
        match.run(2)
        for player, other in (players, players[::-1]):
            assert player.game.others[0].position == approx(other.character.position, abs=0.3)


class TestHiding:
    @mark.parametrize("link", [{}, BAD_LINK])
    def test_beyond_the_distance_one_goes_with_its_events_and_comes_back(self, link):
        match = Match(profile=fw.load_profile("shooter"), view_distance=30)
        player, other = match.join(**link), match.join()
        for x, is_shown in [(60, False), (25, True), (-80, False), (5, True)]:
            other.character.teleport((x, 0, 0))
            match.run(1.5)
            player.events, other.keys = [], fw.Input(buttons=fw.Button.JUMP | fw.Button.FIRE)
            match.run(0.2)
            other.keys = fw.Input()
            match.run(1.5)
            assert [pose.position for pose in player.game.others] == [approx((x, 0, 0), abs=0.01)] * is_shown
            assert {each.kind for each in player.events} & {"jump", "shot"} == ({"jump", "shot"} if is_shown else set())

    def test_nothing_of_one_behind_a_wall_is_sent_but_its_death(self):
        match = Match(walled(), line_of_sight=True)
        bot = match.server.simulation.spawn(BASIC, (5, 0, 60))
        match.server.simulation.level.add_spawn((-5, 0, 60))
        player, costs = match.join(), []
        for keys in (fw.Input(), Masher(1)):
            before = player.game.stats.bytes_in
            assert not any(
                match.run(
                    2,
                    lambda keys=keys: setattr(bot, "input", keys(1 / 60) if callable(keys) else keys) or shown(player),
                )
            )
            costs.append(player.game.stats.bytes_in - before)
        assert costs[1] <= costs[0] + 30
        bot.hurt(1000)
        match.run(0.5)
        assert [each.kind for each in player.events if each.character == bot.id] == ["join", "death"]

    @mark.parametrize("link", [{}, {"latency": 0.1}, BAD_LINK])
    @mark.parametrize(("who", "preset"), [("player", "basic"), ("other", "basic"), ("both", "parkour")])
    def test_nobody_pops_in_late_at_a_corner(self, link, who, preset):
        match = Match(walled(), fw.load_profile(preset), line_of_sight=True)
        player, other = match.join(**link), match.join()
        player.character.teleport((-2, 0, 8) if who != "other" else (-6, 0, -6))
        other.character.teleport((2, 0, 8) if who != "player" else (6, 0, -6))
        match.run(2)
        assert not shown(player)
        player.keys, other.keys = (FORWARD if who != idle else fw.Input() for idle in ("other", "player"))

        def could_see():
            eye, target = player.game.player.eye, other.character.eye
            return player.game.level.raycast(eye, np.subtract(target, eye), math.dist(eye, target)) is None

        seen = match.run(4, lambda: (could_see(), bool(shown(player))))
        first = [each[0] for each in seen].index(True)
        assert all(is_shown for _, is_shown in seen[first - 3 :])
        assert not seen[first - 75][1]

    @mark.parametrize("planar", [False, True])
    def test_random_play_among_blocks_never_hides_one_in_plain_sight(self, planar):
        level, rng = fw.Level(planar=planar), np.random.default_rng(1)
        level.add_box((-90, -1, -90), (90, 0, 90))
        for x, z in rng.uniform(-25, 25, (5 if planar else 45, 2)):
            level.add_box((x, 0, z), (x + rng.uniform(0.2, 6), rng.choice([1, 5, 5]), z + rng.uniform(0.2, 6)))
        match = Match(level, line_of_sight=True)
        bots = [match.server.simulation.spawn(BASIC, (x, 0, z)) for x, z in rng.uniform(-25, 25, (12, 2))]
        player, keys, counts = match.join(latency=0.05), [Masher(seed) for seed in range(12)], np.zeros((2, 2))
        player.keys = Masher(99)
        for _ in range(900):
            match.frame()
            eye, ids = player.game.player.eye, shown(player)
            for bot, masher in zip(bots, keys, strict=True):
                bot.input = masher(match.dt)
                is_plain = level.raycast(eye, np.subtract(bot.eye, eye) + 1e-9, math.dist(eye, bot.eye)) is None
                counts[int(is_plain), int(bot.id in ids)] += 1
        assert counts[1, 0] <= 0.002 * counts[1, 1]
        assert counts[0, 0] > 0.2 * counts[0].sum()

    def test_a_door_hides_nobody_since_a_player_opens_it_before_the_server_knows(self):
        level = yard()
        level.add_entity(box=((2, 0, -99), (3, 30, 99)), solid=True)
        match = Match(level, line_of_sight=True)
        bot = match.server.simulation.spawn(BASIC, (20, 0, 0))
        assert shown(match.join()) == {bot.id}

    @mark.parametrize("options", [{"view_distance": 0}, {"view_distance": "far"}, {"line_of_sight": 1}])
    def test_a_bad_option_is_named(self, options):
        with pytest.raises(fw.FootworkError, match=next(iter(options))):
            Match(**options)


def test_running_among_characters_that_stand_still_takes_few_corrections():
    match = Match(room(6), collide=True)
    for _ in range(15):
        match.server.simulation.spawn(BASIC)
    player = match.join(latency=0.05)
    player.keys = Masher(1, [0])
    gaps = match.run(10, lambda: min(math.dist(player.game.player.position, it.position) for it in player.game.others))
    assert np.mean(np.less(gaps, 0.72)) > 0.3
    assert player.game.stats.corrections <= 5
