"""The bookkeeping of a fight: its effects, and what the player is told."""

from math import dist

import pytest

import footwork as fw
from footwork.game.hud.combat import CombatFeedback, standings
from footwork.game.scene.effects import Effects, Mark, style_of
from footwork.game.scene.queries import WorldQueries

DT = 1 / 60


class Range:
    """A floor, with a wall 20 m ahead."""

    def __init__(self, motion=None):
        level = fw.Level()
        level.add_box((-30, -1, -30), (30, 0, 30))
        level.add_box((-30, 0, -21), (30, 30, -20), motion=motion)
        self.game = fw.Local(level, fw.load_profile("shooter"), name="Ana")
        self.effects, self.match, self.kills = Effects(), CombatFeedback(), []

    def run(self, frames, dt=DT, **wish):
        game = self.game
        for _ in range(frames):
            events = game.update(dt, fw.Input(**wish))
            self.effects.update(dt, events, {game.player.id: game.camera.muzzle}, game.profile.weapons)
            self.kills += self.match.update(dt, game.player, game.others, events)

    def shoot(self, slot, **wish):
        self.run(1, slot=slot, buttons=fw.Button.FIRE, **wish)

    def counts(self):
        effects = self.effects
        return [len(kind) for kind in (effects.flashes, effects.tracers, effects.beams, effects.marks)]


@pytest.mark.parametrize(("slot", "counts"), [(0, [1, 1, 0, 1]), (1, [1, 24, 0, 24]), (2, [1, 0, 1, 1])])
def test_each_gun_has_its_effects_and_all_fade(slot, counts):
    shooting = Range()
    shooting.shoot(slot)
    assert shooting.counts() == counts
    shooting.run(60)
    assert shooting.counts() == [0, 0, 0, counts[3]]
    shooting.run(round(Mark.LIFE / 0.25), 0.25)
    assert shooting.counts() == [0, 0, 0, 0]


def test_a_tracer_flies_from_the_muzzle_to_the_mark():
    shooting = Range()
    shooting.shoot(0)
    tracer, heads = shooting.effects.tracers[0], []
    assert tracer.streak[0] == shooting.game.camera.muzzle
    while tracer.streak:
        heads.append(tracer.streak[1])
        shooting.run(1)
    assert len(heads) > 5
    assert heads[-1] == pytest.approx(shooting.effects.marks[0].point)


def test_steady_fire_is_bounded_and_shows_in_the_slowest_frame():
    shooting = Range()
    shooting.run(40, 0.25, buttons=fw.Button.FIRE)
    assert len(shooting.effects.marks) == 256
    assert shooting.effects.flashes
    assert shooting.effects.tracers[-1].streak


def test_the_sky_and_a_moving_wall_take_no_mark():
    for shooting, yaw in [(Range(), 180), (Range(fw.Motion([(3, 0, 0)], speed=1.0)), 0)]:
        shooting.shoot(2, yaw=yaw)
        assert shooting.counts() == [1, 0, 1, 0]


def test_a_users_gun_is_drawn_by_its_effect():
    weapons = fw.load_profile({"guns": {"rail": {"effect": "beam"}, "wand": {"effect": "sparkles"}}}).weapons
    assert [style_of(weapons, name) for name in ("rail", "wand", "unheard_of")] == ["beam", "tracer", "tracer"]


def test_a_kill_is_confirmed_and_told_and_a_name_stays_text():
    shooting = Range()
    game, match = shooting.game, shooting.match
    game.simulation.spawn(game.profile, at=(0, 0, -3), name="Bo\x1b[2J")
    shooting.run(5)
    shooting.shoot(0, pitch=-10)
    assert (match.hit, match.kill) == (1.0, 0.0)
    shooting.run(5)
    shooting.shoot(2)
    assert match.kill == 1.0
    assert (len(shooting.effects.marks), len(shooting.effects.shards) > 0) == (0, True)
    (news,) = map(str, shooting.kills)
    assert news.isprintable()
    assert news.startswith("Ana killed Bo")
    assert news.endswith("(laser)")
    assert standings([*game.others, game.player])[0].name == "Ana"
    shooting.run(30, 0.25)
    assert (match.hit, match.kill, len(match.feed)) == (0.0, 0.0, 0)


def test_a_wound_points_at_the_attacker_and_a_death_names_the_killer():
    shooting = Range()
    game, match = shooting.game, shooting.match
    foe = game.simulation.spawn(game.profile, at=(5, 0, 0))
    game.character.hurt(10, by=foe)
    shooting.run(1)
    assert (match.wound, match.hit, match.threats(game.player)) == (1.0, 0.0, [(pytest.approx(90), 1.0)])
    game.character.hurt(90, by=foe, weapon="machine_gun")
    shooting.run(1)
    assert (str(match.own_death), match.kill) == ("Player 1 killed Ana (machine gun)", 0.0)


@pytest.mark.parametrize("yaw", [0, 30])
def test_the_crosshair_is_placed_where_the_shot_lands(yaw):
    game = Range().game
    game.simulation.spawn(game.profile, at=(0, 0, -6))
    game.update(0.25, fw.Input(yaw=yaw, pitch=-2))
    eyes = game.camera
    distance = WorldQueries(game.level).line_of_fire(eyes.eye, eyes.forward, 1000, game.others)
    shot = game.update(DT, fw.Input(yaw=yaw, pitch=-2, buttons=fw.Button.FIRE, slot=2))[0]
    assert distance == pytest.approx(dist(eyes.eye, shot.impacts[0].point), abs=0.01)
    assert (distance < 6) == (yaw == 0)
