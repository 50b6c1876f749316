"""Other players as a client sees them, and what that costs."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from match import BAD_LINK, IDLE, Masher, Match
from pytest import approx, mark

import footwork as fw
from footwork.moves import Move, sequence, shown

BASIC = fw.load_profile("basic")


@mark.parametrize("link", [{"latency": 0.05}, BAD_LINK], ids=["clean", "bad"])
@mark.parametrize("fps", [60, 144])
def test_others_move_smoothly_and_not_far_behind(link, fps):
    match = Match(fps=fps)
    watcher, runner = match.join(**link), match.join("runner")
    runner.keys = fw.Input(move=(0, 1), yaw=-90, pitch=20)
    match.run(8)
    seen = np.array(match.run(10, lambda: (watcher.game.others[0].position[0], runner.character.position[0])))
    speeds = np.diff(seen[:, 0]) * fps
    assert np.mean(np.abs(speeds - 6) < 1.5) > 0.99
    assert (seen[:, 1] - seen[:, 0]).max() < 6 * (0.25 if "loss" in link else 0.13)
    (pose,) = watcher.game.others
    assert (pose.name, pose.mode, pose.height, pose.radius, pose.grounded) == ("runner", "walk", 1.8, 0.35, True)
    assert (pose.forward, pose.velocity) == (approx((1, 0, 0), abs=0.01), approx((6, 0, 0), abs=0.3))
    assert pose.look == approx((math.cos(math.radians(20)), math.sin(math.radians(20)), 0), abs=0.01)


def test_their_modes_and_events_come_as_they_are_drawn():
    match = Match()
    watcher, actor = match.join(latency=0.05), match.join()
    actor.keys = fw.Input(buttons=fw.Button.JUMP)
    match.until(lambda: watcher.count("jump", actor))
    assert watcher.game.others[0].position[1] < 0.3
    match.run(0.1)
    assert watcher.game.others[0].mode == "air"
    actor.keys = fw.Input(buttons=fw.Button.CROUCH)
    match.run(1.5)
    assert (watcher.game.others[0].mode, watcher.game.others[0].height) == ("crouch", approx(0.9, abs=0.01))
    (landing,) = [event for event in watcher.events if event.kind == "land"]
    (truth,) = [event for event in match.events if event.kind == "land"]
    assert (landing.tick, landing.normal, landing.speed) == (truth.tick, (0, 1, 0), approx(truth.speed, abs=0.01))


def test_on_a_bad_link_each_of_their_events_comes_once_and_they_end_where_they_are():
    match = Match()
    watcher, actor = match.join(**BAD_LINK), match.join(**BAD_LINK, seed=1)
    for seed in range(8):
        actor.keys = Masher(seed)
        match.run(3)
        actor.keys = IDLE
        match.run(2)
        assert watcher.game.others[0].position == approx(actor.character.position, abs=0.005)
    assert watcher.count("jump", actor) == match.count("jump") > 5


class Lantern(Move):
    name = "lantern"

    @dataclass
    class State:
        lit: bool = shown(False)
        ticks: int = shown(0)
        glow: float = shown(0.0)
        sparks: tuple = sequence((0.0, 0.0, 0.0), 3, precision=0.1)
        secret: float = 0.0

    def update(self, body, state):
        if body.held(fw.Button.USER1):
            state.lit, state.ticks, state.glow = True, state.ticks + 1, state.glow + 0.0123
            state.sparks = (*state.sparks[-2:], body.position)


def test_a_users_move_predicts_and_shows_its_shown_state():
    match = Match(profile=BASIC.with_moves(Lantern()))
    watcher, actor = match.join(latency=0.05), match.join(latency=0.05)
    actor.keys = fw.Input(move=(1, 0), buttons=fw.Button.USER1)
    match.run(1)
    actor.keys = IDLE
    match.run(1)
    truth, seen = actor.character.state("lantern"), dict(watcher.game.others[0].shown)
    assert np.array(seen.pop("lantern.sparks")) == approx(np.array(truth.sparks), abs=0.05)
    assert seen == {"lantern.lit": True, "lantern.ticks": truth.ticks, "lantern.glow": approx(truth.glow, abs=0.005)}
    assert (actor.game.player.shown["lantern.glow"], actor.game.stats.corrections) == (truth.glow, 0)


def test_showing_too_much_is_refused_at_the_start():
    class Comet(Move):
        name = "comet"

        @dataclass
        class State:
            tail: tuple = sequence((0.0, 0.0, 0.0), 100, precision=0.1)

    with pytest.raises(fw.ProfileError, match="show up to 301 numbers, and the limit online is 108"):
        fw.Server(fw.Level(), BASIC.with_moves(Comet()))


def test_a_rider_is_drawn_on_its_platform():
    level = fw.Level()
    level.add_box((-99, -9, -99), (99, -8, 99))
    level.add_box((-3, -1, -3), (3, 0, 3), name="ferry", motion=fw.Motion([(9, 3, 0)], speed=6, spin=40))
    match = Match(level)
    watcher, rider = match.join(latency=0.1), match.join()
    rider.character.teleport(np.add(match.server.simulation.collider("ferry").position, (1, 0.5, 0)))
    match.run(2)
    apart = match.run(5, lambda: math.dist(watcher.game.others[0].position, watcher.game.platforms[0].position))
    assert apart == approx([math.hypot(1, 0.5)] * 300, abs=0.1)


def test_sixteen_players_fit_the_budget():
    match = Match(fw.load_level("gym"))
    for seed in range(16):
        match.add(latency=0.05).keys = Masher(seed)
    match.run(4)
    before = [player.game.stats for player in match.players]
    match.run(10)
    for player, earlier in zip(match.players, before, strict=True):
        assert len(player.game.others) == 15
        assert (player.game.stats.bytes_in - earlier.bytes_in) / 10 <= 5000
        assert (player.game.stats.bytes_out - earlier.bytes_out) / 10 <= 3000


def test_those_who_stand_still_cost_nothing():
    def cost(crowd):
        match = Match()
        for index in range(crowd):
            match.server.simulation.spawn(BASIC, at=(index, 0, 5))
        player = match.join(latency=0.05)
        before = player.game.stats.bytes_in
        match.run(3)
        return player.game.stats.bytes_in - before

    assert cost(50) == cost(0)


def test_when_they_do_not_all_fit_the_near_go_first_and_none_starves():
    match, mashers = Match(), [Masher(seed, buttons=(0,)) for seed in range(300)]
    crowd = [match.server.simulation.spawn(BASIC, at=(190 * (index >= 20), 0, 0)) for index in range(300)]
    player = match.join(latency=0.02)

    def lags():
        for hero, masher in zip(crowd, mashers, strict=True):
            hero.input = fw.Input((0, 1), yaw=masher(1 / 60).yaw + 4 * match.server.simulation.tick)
        return [math.dist(pose.position, crowd[pose.id].position) for pose in player.game.others]

    match.run(2, lags)
    before = player.game.stats.bytes_in
    behind = np.array(match.run(2, lags))
    assert 9000 < (player.game.stats.bytes_in - before) / 2 < 12_000
    near, far = behind[:, :20].mean(), behind[:, 20:].mean()
    assert near < 0.7 * far
    assert np.ptp(behind[:, 20:], axis=0).max() < 3
