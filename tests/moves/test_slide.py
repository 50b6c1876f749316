"""The slide, a sentence at a time."""

import math

import numpy as np
import pytest
from pytest import approx, mark
from stage import CROUCH, FRAMES, FRAMES_3D, JUMP, RATES, Stage, parkour, tan

import footwork as fw


@pytest.fixture(params=[(frame, rate) for frame in FRAMES for rate in RATES], ids=str)
def stage(request):
    return Stage(*request.param)


def running(stage, at=(0, 0, 0), **changes):
    stage.spawn(at, parkour(**changes)).hold(0.5, toward=0)
    return stage


def slide_lasts(stage, seconds=6):
    stage.hold(seconds, toward=0, buttons=CROUCH)
    ticks = [event.tick for event in stage.events if event.kind.startswith("slide")]
    return (ticks[1] - ticks[0]) / stage.rate if len(ticks) > 1 else math.inf


def test_the_preset():
    moves = fw.load_profile("parkour").moves
    assert sorted(moves) == ["crouch", "hook", "jump", "slide", "vault", "walk", "wall_run"]
    assert (moves["walk"].settings.speed, moves["walk"].settings.air_control, moves["jump"].settings.air_jumps) == (
        10,
        1,
        1,
    )
    assert fw.load_profile("parkour").body == fw.load_profile("basic").body


def test_it_starts_at_15_brakes_at_its_rate_and_ends_below_6(stage):
    stage.floor()
    speeds = stage.speeds(running(stage).hold(1, toward=0, buttons=CROUCH))
    assert speeds == approx(15 - 7.5 * np.arange(1, stage.rate + 1) / stage.rate)
    assert (stage.hero.mode, stage.hero.height) == ("slide", 0.9)
    assert slide_lasts(stage, 1) == approx(1.2, abs=1.5 / stage.rate)
    assert stage.kinds == ["slide_start", "slide_end", "crouch_start"]


def test_it_needs_a_run_and_a_fresh_press(stage):
    stage.floor()
    stage.spawn(using=parkour(crouch={"pace": 1})).tick(buttons=CROUCH)
    stage.hold(1, toward=0, buttons=CROUCH)
    assert (stage.kinds, stage.velocity[0]) == (["crouch_start"], approx(10))


@mark.parametrize(("before", "after"), [(18, 18), (30, 20)])
def test_more_speed_is_kept_up_to_the_cap(stage, before, after):
    stage.floor()
    running(stage).hero.velocity = stage.world((before, 0, 0))
    stage.tick(toward=0, buttons=CROUCH)
    assert stage.velocity[0] == approx(after, abs=7.6 / stage.rate)


@mark.parametrize(("wait", "speed"), [(0.9, 10), (1.1, 15)])
def test_the_boost_needs_a_second_since_the_last_slide(stage, wait, speed):
    stage.floor()
    running(stage).hold(0.2, toward=0, buttons=CROUCH)
    stage.hold(wait, toward=0)
    stage.tick(toward=0, buttons=CROUCH)
    assert (stage.hero.mode, stage.velocity[0]) == ("slide", approx(speed - 7.5 / stage.rate))


@mark.parametrize("toward", [None, 90, 180])
def test_there_is_no_steering(stage, toward):
    stage.floor()
    running(stage).tick(toward=0, buttons=CROUCH)
    stage.hold(0.5, toward=toward, buttons=CROUCH)
    assert stage.velocity == approx((11.25 - 7.5 / stage.rate, 0, 0), abs=1e-6)


@mark.parametrize(("roof_ends", "mode"), [(9, "walk"), (30, "crouch")])
def test_it_passes_a_low_roof_and_on_release_stands_if_there_is_room(stage, roof_ends, mode):
    stage.floor()
    stage.box((6, 1, -5), (roof_ends, 3, 5))
    assert running(stage).hold(0.5, toward=0, buttons=CROUCH)[-1, 0] > 10
    stage.tick(toward=0)
    assert (stage.hero.mode, stage.hero.height) == (mode, 1.8 if mode == "walk" else 0.9)


def test_without_a_crouch_it_still_stands_up_in_the_end(stage):
    stage.floor()
    stage.box((6, 1, -5), (14, 3, 5))
    stage.spawn(using=fw.load_profile({"walk": {"speed": 10}, "slide": {}})).hold(0.5, toward=0)
    stage.hold(0.4, toward=0, buttons=CROUCH)
    stage.hold(1, toward=0)
    assert stage.hero.height == 1.8


@mark.parametrize("degrees", [15, 5, -5, -15, -30])
def test_a_slope_pulls_by_its_steepness(stage, degrees):
    stage.outline((-20, -20 * tan(degrees)), (150, 150 * tan(degrees)))
    slowing = 7.5 + 20 * math.sin(math.radians(degrees))
    lasts = slide_lasts(running(stage))
    assert lasts == (approx(9 / slowing, abs=2 / stage.rate) if degrees > -30 else math.inf)
    assert degrees > -30 or stage.velocity[0] == approx(20)


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
def test_it_curves_when_it_crosses_a_hill(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((-50, 50 * tan(20)), (50, -50 * tan(20)))
    stage.spawn(using=parkour()).hold(0.5, toward=90)
    path = stage.hold(1, toward=90, buttons=CROUCH)
    assert path[-1, 0] - path[0, 0] == approx(2.8, abs=0.3)


def test_a_jump_keeps_its_speed_and_a_press_in_the_air_slides_on_landing(stage):
    stage.floor()
    running(stage).tick(toward=0, buttons=CROUCH)
    speed = stage.velocity[0]
    assert stage.speeds(stage.hold(0.3, toward=0, buttons=JUMP)) == approx(speed)
    speeds = stage.speeds(stage.hold(0.5, toward=0, buttons=JUMP | CROUCH))
    assert (stage.hero.mode, speeds.min() > speed - 1) == ("slide", True)


def test_it_goes_on_after_a_drop(stage):
    stage.outline((-9, 1), (7, 1), (7, 0), (90, 0))
    running(stage, (0, 1, 0)).hold(0.8, toward=0, buttons=CROUCH)
    assert (stage.hero.mode, stage.position[1]) == ("slide", approx(0, abs=1e-6))


def test_on_a_platform_its_speed_is_over_the_platform(stage):
    stage.box((-9, -1, -9), (90, 0, 9), motion=stage.motion((-100, 0, 0), speed=8))
    running(stage).tick(toward=0, buttons=CROUCH)
    assert (stage.hero.mode, stage.velocity[0]) == ("slide", approx(7 - 7.5 / stage.rate))
