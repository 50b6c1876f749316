"""Subclassing the built-in moves, and writing a weapon or a move that sees others on the public interface."""

from dataclasses import dataclass

import pytest
from match import Match
from pytest import approx, mark
from stage import Stage

import footwork as fw
from footwork.moves import Jump, Move, add_scaled, scale, shown
from footwork.profile import BUILT_IN_MOVES, PRESETS

FIRE = fw.Button.FIRE


@mark.parametrize("kind", BUILT_IN_MOVES, ids=lambda kind: kind.name)
def test_a_bare_subclass_of_any_built_in_move_plays_as_it_does(kind):
    preset = next(profile for profile in map(fw.load_profile, PRESETS) if kind.name in profile.moves)
    own = preset.with_moves(type("Own", (kind,), {})(**preset.moves[kind.name].settings_table()))
    assert fw.check_profile(own, seconds=10) == fw.check_profile(preset, seconds=10)


class CountedJump(Jump):
    @dataclass(frozen=True)
    class Settings(Jump.Settings):
        most: int = 2

    @dataclass
    class State(Jump.State):
        made: int = shown(0)

    def update(self, body, state):
        if state.made < self.settings.most:
            super().update(body, state)
            state.made += body.signalled("launched")


def test_a_subclass_adds_settings_and_state_and_is_predicted():
    match = Match(profile=fw.load_profile({"walk": {}, "jump": {"height": 0.5, "most": 3}}, moves=[CountedJump]))
    player = match.join(latency=0.05)
    for _ in range(5):
        player.keys = fw.Input(buttons=fw.Button.JUMP)
        match.run(0.5)
        player.keys = fw.Input()
        match.run(0.5)
    assert [event.kind for event in player.events].count("jump") == player.game.player.shown["jump.made"] == 3
    assert player.game.stats.corrections == 0


class Kick(Move):
    name = "kick"

    def finish(self, body, state):
        if body.shots:
            body.velocity = scale(body.look, -5.0 * body.shots)


def test_a_move_hears_a_shot():
    stage = Stage()
    stage.floor()
    stage.spawn(using=fw.load_profile("shooter").with_moves(Kick())).tick(buttons=FIRE)
    assert stage.hero.velocity == approx((0, 0, 5))


class Fork(Move):
    """Two rays that hurt differently, and a stab at arm's length."""

    name = "fork"

    def weapons(self):
        return {"fork": None}

    def update(self, body, state):
        if body.pressed(FIRE):
            body.shoot()
        if body.pressed(fw.Button.USER1):
            body.strike("fork", body.eye, add_scaled(body.eye, body.look, 3.0), 7.0)

    def cast_shot(self, shot):
        shot.cast(shot.look, 50.0, 10.0)
        shot.cast(shot.look, 50.0, 1.0)


@mark.parametrize(("button", "health", "impacts"), [(FIRE, 89, [2]), (fw.Button.USER1, 93, [])])
def test_a_weapon_of_ones_own_works_online(button, health, impacts):
    match = Match(profile=fw.load_profile("basic").with_moves(Fork()))
    player, foe = match.join(latency=0.05), match.join()
    player.character.teleport((0, 0, 0))
    foe.character.teleport((0, 0, -2))
    match.run(1)
    player.keys = fw.Input(buttons=button)
    match.run(1)
    assert foe.character.health == health
    for each in (player, foe):
        assert [len(event.impacts) for event in each.events if event.kind == "shot"] == impacts


def test_a_strike_needs_a_weapon_of_the_profile():
    class Unarmed(Fork):
        def weapons(self):
            return {"spoon": None}

    with pytest.raises(fw.FootworkError, match="no move has the weapon 'fork'"):
        Stage().spawn(using=fw.load_profile("basic").with_moves(Unarmed())).tick(buttons=fw.Button.USER1)


class Radar(Move):
    name = "radar"

    @dataclass
    class State:
        count: int = shown(0)
        nearest: tuple = (0.0, 0.0, 0.0)

    def update(self, body, state):
        others = body.others(5.0)
        state.count, state.nearest = len(others), others[0].position if others else (0.0, 0.0, 0.0)


@mark.parametrize("first", [True, False])
def test_a_move_sees_others_as_the_tick_began_whoever_joined_first(first):
    sim, radar = fw.Simulation(fw.Level()), fw.load_profile("basic").with_moves(Radar())
    places = [(0, 0, 0), (4, 0, 0), (2, 0, 0), (9, 0, 0)]
    hero = {at: sim.spawn(radar, at=at) for at in (places if first else places[::-1])}[0, 0, 0]
    sim.step()
    assert hero.state("radar") == Radar.State(2, (2, 0, 0))


def test_a_client_predicts_with_the_others_that_it_has_seen():
    match = Match(profile=fw.load_profile("basic").with_moves(Radar()))
    player, other = match.join(latency=0.05), match.join()
    player.character.teleport((0, 0, 0))
    other.character.teleport((2, 0, 0))
    match.run(1)
    corrections = player.game.stats.corrections
    match.run(2)
    assert (player.game.player.shown["radar.count"], player.game.stats.corrections) == (1, corrections)
