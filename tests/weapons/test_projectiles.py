"""Rockets and grenades, and the `strafe` preset, offline."""

import math

import numpy as np
from duel import FIRE, aimed, armed, of_kind
from match import yard
from pytest import approx, mark
from stage import FRAMES, JUMP, RATES, Stage

import footwork as fw
from footwork.entities import Breakable

ROCKET = {"speed": 30, "damage": 80, "splash": 4, "knockback": 10}
STRAFE, BASIC = fw.load_profile("strafe"), fw.load_profile("basic")


def fire(sim, hero, at, seconds=3):
    hero.input = aimed(hero.eye, at, buttons=FIRE)
    return [event for _ in range(round(seconds * sim.tick_rate)) for event in sim.step()]


def walled():
    level = yard()
    level.add_box((-9, 0, -20.1), (9, 9, -20))
    return level


@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [30, 5000])
def test_a_rocket_explodes_on_what_was_aimed_at_after_its_flight(rate, speed):
    sim = fw.Simulation(walled(), rate)
    hero = sim.spawn(armed(launcher=ROCKET | {"speed": speed}))
    events = fire(sim, hero, (0, hero.eye[1], -20))
    (shot,), (explosion,) = of_kind(events, "shot"), of_kind(events, "explosion")
    assert explosion.point == approx((0, hero.eye[1], -20), abs=0.03)
    assert (explosion.tick - shot.tick) / rate == approx(20 / speed, abs=1.01 / rate)
    assert (explosion.name, shot.impacts, sim.entities) == ("launcher", (), ())


def test_a_direct_hit_deals_all_the_damage_and_a_kill_scores():
    sim = fw.Simulation(yard())
    hero, foe = sim.spawn(armed(launcher=ROCKET | {"damage": 100})), sim.spawn(BASIC, at=(0, 0, -9))
    (death,) = of_kind(fire(sim, hero, foe.center, 1), "death")
    assert (death.character, death.other, death.name, hero.score) == (foe.id, hero.id, "launcher", 1)


def test_damage_and_knockback_fall_off_with_distance_and_need_a_clear_line():
    sim = fw.Simulation(walled())
    hero = sim.spawn(armed(launcher=ROCKET))
    near, far, beyond, behind = [
        sim.spawn(BASIC, at=at) for at in [(1.4, 0, -19.5), (-3.4, 0, -19.5), (5, 0, -19.5), (0, 0, -21)]
    ]
    fire(sim, hero, (0, 1, -20), 1.5)
    lost = [100 - each.health for each in (near, far, beyond, behind)]
    assert lost == approx([80 * (1 - 1.08 / 4), 80 * (1 - 3.03 / 4), 0, 0], abs=1.5)
    assert near.position[0] - 1.4 > -3.4 - far.position[0] > 0
    assert (beyond.position, behind.position) == (approx((5, 0, -19.5)), approx((0, 0, -21)))


def test_splash_breaks_what_is_near_and_a_rocket_stops_at_a_target_that_is_not_solid():
    level = walled()
    level.add_entity(Breakable(health=20), box=((1, 0, -20), (2, 1, -19)), solid=True, name="near")
    level.add_entity(Breakable(health=20), box=((1, 0, -22), (2, 1, -21)), solid=True, name="behind")
    level.add_entity(Breakable(health=80), ball=((9, 1, 0), 0.5), name="balloon")
    sim = fw.Simulation(level)
    hero = sim.spawn(armed(launcher=ROCKET | {"automatic": True, "rate": 0.5}))
    fire(sim, hero, (0, 1, -20), 2)
    fire(sim, hero, (9, 1, 0), 2)
    assert [entity.name for entity in sim.entities] == ["behind"]


@mark.parametrize("rate", RATES)
def test_a_grenade_arcs_bounces_and_explodes_on_its_fuse(rate):
    sim = fw.Simulation(yard(), rate)
    hero = sim.spawn(armed(grenade=ROCKET | {"speed": 10, "gravity": 20, "bounces": 99, "fuse": 2.5}))
    hero.input, heights, events = fw.Input(pitch=30, buttons=FIRE), [], []
    for _ in range(3 * rate):
        events += sim.step()
        heights += [entity.position[1] for entity in sim.entities]
    assert max(heights) == approx(hero.eye[1] + 5**2 / 40, abs=0.01)
    landing = next(index for index, height in enumerate(heights) if height < 0.03)
    assert 0.3 < max(heights[landing:]) < 0.7
    assert min(heights) > 0
    assert of_kind(events, "explosion")[0].tick - of_kind(events, "shot")[0].tick == 2.5 * rate


def test_it_explodes_once_its_bounces_are_used_up():
    level = walled()
    level.add_box((-9, 0, 10), (9, 9, 11))
    sim = fw.Simulation(level)
    hero = sim.spawn(armed(ball={"speed": 60, "bounces": 1}))
    hero.input = fw.Input(yaw=5, buttons=FIRE)
    (explosion,) = of_kind([event for _ in range(200) for event in sim.step()], "explosion")
    assert explosion.point[2] == approx(10, abs=0.03)


def test_one_that_meets_nothing_goes_at_its_range():
    sim = fw.Simulation(yard())
    hero = sim.spawn(armed(launcher=ROCKET | {"range": 15}))
    assert of_kind(fire(sim, hero, (0, 9, -9), 0.45), "explosion") == []
    assert len(sim.entities) == 1
    assert of_kind(fire(sim, hero, (0, 9, -9), 0.1), "explosion") == []
    assert sim.entities == ()


@mark.parametrize("rate", RATES)
@mark.parametrize("frame", FRAMES)
def test_a_rocket_jump_rises_over_four_metres_and_does_not_kill(frame, rate):
    stage = Stage(frame, rate)
    stage.floor()
    stage.spawn(using=STRAFE).hold(0.1)
    path = stage.play(2.5, fw.Input(pitch=-89, aim=-90, buttons=JUMP | FIRE))
    assert 4 < path[:, 1].max() < 9
    assert 0 < stage.hero.health < 100
    assert "death" not in stage.kinds


@mark.parametrize("rate", RATES)
def test_strafe_jumping_gains_speed_and_running_does_not(rate):
    sim = fw.Simulation(yard(), rate)
    hero = sim.spawn(STRAFE)
    for tick in range(7 * rate):
        heading = math.degrees(math.atan2(-hero.velocity[0], -hero.velocity[2]))
        hopping = fw.Input((1, 0), yaw=heading, buttons=JUMP * (tick % 2))
        hero.input = fw.Input((0, 1)) if tick < 2 * rate else hopping
        sim.step()
        if tick == 2 * rate - 1:
            assert np.linalg.norm(hero.velocity) == approx(10)
    assert math.hypot(hero.velocity[0], hero.velocity[2]) > 13


def test_friction_takes_a_share_of_the_speed():
    sim = fw.Simulation(yard())
    hero = sim.spawn(STRAFE)
    sim.step()
    hero.velocity = (20, 0, 0)
    for _ in range(15):
        sim.step()
    assert hero.velocity[0] == approx(20 * (1 - 4 / 60) ** 15)
