"""Magazines, reloading, rounds as items, and weapons that are picked up."""

import random
from itertools import pairwise

import pytest
from duel import FIRE, armed, of_kind
from match import BAD_LINK, Match, yard
from pytest import mark
from stage import RATES

import footwork as fw
from footwork.entities import Pickup

RELOAD = fw.Button.RELOAD
RIFLE = {"rate": 10, "automatic": True, "magazine": 6, "reload_time": 1}


def range_with(rate=60, level=None, **guns):
    sim = fw.Simulation(level or yard(), rate)
    return sim, sim.spawn(armed(**guns))


def play(sim, hero, seconds, **keys):
    hero.input = fw.Input(**keys)
    return [event for _ in range(max(round(seconds * sim.tick_rate), 1)) for event in sim.step()]


@mark.parametrize("rate", RATES)
def test_an_empty_magazine_reloads_by_itself_in_its_time(rate):
    sim, hero = range_with(rate, rifle=RIFLE)
    events = play(sim, hero, 1.7, buttons=FIRE)
    assert [event.kind for event in events if event.name == "rifle"][:9] == [
        *["shot"] * 6,
        *["reload_start", "reload_end", "shot"],
    ]
    assert of_kind(events, "reload_end")[0].tick - of_kind(events, "reload_start")[0].tick == rate


def test_reload_tops_up_from_the_item_and_a_full_gun_ignores_it():
    sim, hero = range_with(rifle=RIFLE | {"ammo": "bullets"})
    hero.give("bullets", 5)
    assert of_kind(play(sim, hero, 2, buttons=RELOAD), "reload_start") == []
    play(sim, hero, 0.2, buttons=FIRE)
    assert hero.state("guns").rounds == 4
    play(sim, hero, 0.5, buttons=RELOAD)
    assert hero.state("guns").reloading
    assert of_kind(play(sim, hero, 0.3, buttons=FIRE), "shot") == []
    play(sim, hero, 0.3)
    assert (hero.state("guns").rounds, dict(hero.items)) == (6, {"bullets": 3})


def test_putting_a_gun_away_stops_its_reload_and_loses_nothing():
    sim, hero = range_with(rifle=RIFLE | {"ammo": "bullets"}, pistol={})
    hero.give("bullets", 5)
    play(sim, hero, 0.2, buttons=FIRE)
    play(sim, hero, 0.5, buttons=RELOAD)
    play(sim, hero, 2, slot=1)
    play(sim, hero, 0.1)
    assert (hero.state("guns").rounds, hero.state("guns").reloading, hero.items["bullets"]) == (4, False, 5)


def test_a_teleport_or_a_death_is_no_reload():
    sim, hero = range_with(rifle=RIFLE | {"ammo": "bullets"})
    play(sim, hero, 0.2, buttons=FIRE)
    hero.teleport((5, 0, 0))
    hero.hurt(1000)
    assert len(of_kind(play(sim, hero, 9, buttons=FIRE), "shot")) == 4


@mark.parametrize("rate", RATES)
@mark.parametrize("per_second", [3, 47, 1000])
@mark.parametrize("magazine", [0, 1, 12])
def test_exactly_the_rounds_held_are_fired(rate, per_second, magazine):
    gun = {"rate": per_second, "automatic": True, "magazine": magazine, "reload_time": 0.1, "ammo": "bullets"}
    sim, hero = range_with(rate, gun=gun)
    hero.give("bullets", 36 - magazine)
    assert len(of_kind(play(sim, hero, 18, buttons=FIRE), "shot")) == 36
    assert dict(hero.items) == {}


@mark.parametrize(("rate", "per_second"), [(30, 1000), (60, 47), (240, 9)])
@mark.parametrize("link", [{"latency": 0.05}, BAD_LINK, BAD_LINK | {"loss": 0.4}], ids=["clean", "bad", "worse"])
def test_no_link_fires_more_than_was_held(rate, per_second, link):
    gun = {"rate": per_second, "automatic": True, "magazine": 12, "reload_time": 0.2, "ammo": "bullets"}
    match, rng = Match(profile=armed(gun=gun, pistol={"ammo": "caps"}), tick_rate=rate), random.Random(rate)
    player = match.join(**link)
    player.character.give("bullets", 24)
    for _ in range(25):
        player.keys = fw.Input(buttons=rng.choice([FIRE, FIRE, RELOAD, 0]), slot=int(rng.random() < 0.2))
        match.run(0.1)
    player.keys = fw.Input(buttons=FIRE)
    match.run(6)
    assert match.count("shot") == 36
    assert player.count("shot") - sum(e.kind == "retract" and e.name == "shot" for e in player.events) <= 36


def test_the_counter_never_runs_backward_on_a_clean_link():
    match = Match(profile=armed(gun=RIFLE | {"magazine": 30, "rate": 17}), fps=144)
    player = match.join(latency=0.08)
    player.keys = fw.Input(buttons=FIRE)
    counts = match.run(7, lambda: player.game.player.shown["guns.rounds"])
    assert [before for before, after in pairwise(counts) if after > before] == [0, 0]
    assert player.game.stats.corrections == 0


def test_a_weapon_is_held_once_it_has_been_picked_up():
    level = yard()
    level.add_entity(Pickup(item="shotgun"), ball=((0, 1, -3), 0.5))
    sim, hero = range_with(level=level, pistol={}, shotgun={"item": "shotgun"})
    assert {shot.name for shot in of_kind(play(sim, hero, 0.5, slot=1, buttons=FIRE), "shot")} == {"pistol"}
    play(sim, hero, 1, slot=1, move=(0, 1))
    assert hero.weapon == "shotgun"
    hero.take("shotgun")
    play(sim, hero, 0.1, slot=1)
    assert hero.weapon == "pistol"


def test_a_gun_that_is_lost_and_found_comes_loaded():
    sim, hero = range_with(rifle=RIFLE | {"item": "rifle", "ammo": "bullets"})
    for _ in range(2):
        hero.give("rifle")
        assert len(of_kind(play(sim, hero, 3, buttons=FIRE), "shot")) == 6
        hero.take("rifle")
        sim.step()


def test_with_no_weapon_nothing_fires():
    sim, hero = range_with(shotgun={"item": "shotgun"})
    assert (of_kind(play(sim, hero, 0.5, buttons=FIRE), "shot"), hero.weapon) == ([], "")
    sim.restore(sim.save())
    hero.give("shotgun")
    play(sim, hero, 0.1)
    assert hero.weapon == "shotgun"


def test_a_weapon_picked_up_online_fires_at_once():
    level = yard()
    level.add_entity(Pickup(item="rifle"), ball=((0, 1, -3), 0.5))
    match = Match(level, armed(rifle=RIFLE | {"item": "rifle"}))
    player = match.join(latency=0.1)
    player.keys = fw.Input(move=(0, 1), buttons=FIRE)
    match.run(1)
    assert of_kind(player.events, "shot")[0].tick == of_kind(player.events, "pickup")[0].tick + 1
    assert player.game.stats.corrections == 0


@mark.parametrize(
    ("gun", "words"),
    [({"splash": 3}, "needs a speed"), ({"speed": 9, "rate": 60, "pellets": 2}, "at most 100 projectiles")],
)
def test_a_gun_that_makes_no_sense_is_refused(gun, words):
    with pytest.raises(fw.ProfileError, match=words):
        armed(gun=gun)
