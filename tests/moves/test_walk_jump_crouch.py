"""Walk, jump and crouch, a sentence at a time."""

import math

import numpy as np
import pytest
from pytest import approx, mark
from stage import CROUCH, FRAMES, FRAMES_3D, JUMP, RATES, Stage, profile

import footwork as fw


@pytest.fixture(params=RATES)
def rate(request):
    return request.param


@pytest.fixture(params=FRAMES)
def field(request, rate):
    stage = Stage(request.param, rate)
    stage.floor()
    return stage


@pytest.fixture(params=FRAMES)
def cliff(request, rate):
    stage = Stage(request.param, rate)
    stage.outline((-9, 0), (0, 0), (0, -20), (90, -20))
    return stage


def test_the_basic_preset():
    basic = fw.load_profile("basic")
    body = basic.body
    assert (body.radius, body.height, body.step_height, body.max_slope, body.gravity) == (0.35, 1.8, 0.35, 45, 20)
    assert sorted(basic.moves) == ["crouch", "jump", "walk"]
    assert (basic.moves["walk"].settings.speed, basic.moves["jump"].settings.height) == (6, 1.2)


def test_it_accelerates_and_brakes_at_their_rates(field, rate):
    field.spawn(using=profile(walk={"acceleration": 12, "braking": 4}))
    speeds = field.speeds(field.hold(1, toward=0))
    assert speeds == approx(np.minimum(12 * np.arange(1, rate + 1) / rate, 6))
    speeds = field.speeds(field.hold(2))
    assert speeds == approx(np.maximum(6 - 4 * np.arange(1, 2 * rate + 1) / rate, 0), abs=1e-9)


def test_half_a_stick_is_half_the_speed(field):
    assert field.speeds(field.spawn().hold(1, toward=180, push=0.5))[-1] == approx(3)


@mark.parametrize(
    ("move", "yaw", "expected"),
    [((0, 1), 0, (0, -1)), ((0, 1), 90, (-1, 0)), ((1, 0), 0, (1, 0)), ((1, 1), 45, (0, -1)), ((-3, 0), 180, (1, 0))],
)
def test_move_is_right_and_forward_and_yaw_turns_left(move, yaw, expected):
    stage = Stage()
    stage.floor()
    stage.spawn().hero.input = fw.Input(move=move, yaw=yaw)
    for _ in range(30):
        stage.sim.step()
    assert stage.velocity[::2] == approx(np.multiply(expected, 6), abs=2e-3)


def test_air_control_scales_both(field):
    field.spawn((0, 30, 0), profile(walk={"acceleration": 12, "braking": 8, "air_control": 0.25}))
    field.hold(1, toward=0)
    assert field.velocity[0] == approx(3)
    field.hold(0.5)
    assert field.velocity[0] == approx(2)


def test_speed_from_elsewhere_is_kept_in_the_air_and_fades_on_the_ground(field):
    field.spawn((0, 10, 0), profile(walk={"braking": 10})).hero.velocity = field.world((20, 0, 0))
    assert field.speeds(field.hold(1, toward=0)) == approx(20)
    field.hold(0.5, toward=0)
    assert field.velocity[0] == approx(15, abs=0.4)
    assert field.speeds(field.hold(2, toward=0))[-1] == approx(6)


@mark.parametrize(("height", "gravity"), [(1.2, 20), (4, 64), (0.5, 5)])
def test_a_jump_reaches_its_height(field, height, gravity):
    field.spawn(using=profile(jump={"height": height}, body={"gravity": gravity}))
    assert field.hold(1.5, buttons=JUMP)[:, 1].max() == approx(height, rel=0.01)
    assert field.kinds == ["jump", "land"]
    assert field.events[1].speed == approx(math.sqrt(2 * gravity * height), abs=gravity / field.rate)


def test_a_jump_keeps_the_rest_of_the_velocity(field):
    field.spawn().hold(0.5, toward=0)
    assert field.speeds(field.hold(1, toward=0, buttons=JUMP)) == approx(6)


def test_letting_go_halves_the_upward_speed_once(field, rate):
    field.spawn().hold(0.5, toward=0)
    field.hold(0.1, toward=0, buttons=JUMP)
    upward = field.velocity[1]
    field.hold(0.1, toward=0)
    assert field.velocity[:2] == approx((6, upward / 2 - 2))


def test_letting_go_while_falling_changes_nothing(field):
    field.spawn().hold(0.5, buttons=JUMP)
    upward = field.velocity[1]
    field.hold(0.1)
    assert field.velocity[1] == approx(upward - 2)


def walk_off(cliff):
    while cliff.hero.grounded:
        cliff.tick(toward=0)


@mark.parametrize(("wait", "jumps"), [(0.06, True), (0.14, False)])
def test_coyote_time(cliff, wait, jumps):
    walk_off(cliff.spawn((-1, 0, 0)))
    cliff.hold(wait, toward=0)
    cliff.tick(toward=0, buttons=JUMP)
    assert ("jump" in cliff.kinds) == jumps
    if jumps:  # it replaces the fall, and doesn't add to it
        assert cliff.velocity[1] == approx(math.sqrt(48) - 20 / cliff.rate)


def test_any_jump_uses_up_coyote_time(field):
    field.spawn()
    for buttons in (JUMP, 0, JUMP):
        field.tick(buttons=buttons)
    assert field.kinds == ["jump"]


@mark.parametrize(("early", "kinds"), [(0.13, ["land", "jump", "land"]), (0.27, ["land"])])
def test_a_press_just_before_landing_jumps_once(field, early, kinds):
    field.spawn((0, 10, 0)).hold(1 - early)
    field.hold(3, buttons=JUMP)
    assert field.kinds == kinds


def test_air_jumps_are_counted_and_refilled(field):
    field.spawn(using=profile(jump={"air_jumps": 2, "buffer_time": 0}))
    for _ in range(2):
        for _ in range(4):
            field.hold(0.2, buttons=JUMP)
            field.tick()
        field.hold(2)
    assert field.kinds == ["jump", "jump", "jump", "land"] * 2


@mark.parametrize("frame", FRAMES_3D)
def test_an_air_jump_turns_the_motion_toward_the_stick(frame, rate):
    stage = Stage(frame, rate)
    stage.spawn(using=profile(jump={"air_jumps": 1}, walk={"air_control": 0})).hero.velocity = stage.world((9, 0, 0))
    stage.tick(toward=90, buttons=JUMP)
    assert stage.velocity[::2] == approx((0, 9), abs=1e-9)


def test_crouching_is_low_and_slow_while_held(field):
    assert field.speeds(field.spawn().hold(1, toward=0, buttons=CROUCH))[-1] == approx(2.4)
    assert (field.hero.mode, field.hero.height) == ("crouch", 0.9)
    field.tick()
    assert (field.hero.mode, field.hero.height) == ("walk", 1.8)
    assert field.kinds == ["crouch_start", "crouch_end"]


def test_a_crouch_with_room_can_jump(field):
    assert field.spawn().hold(1, buttons=CROUCH | JUMP)[:, 1].max() == approx(1.2, rel=0.01)


def test_the_mode_is_air_exactly_while_off_the_ground(field):
    field.spawn()
    for _ in range(field.rate):
        field.tick(buttons=JUMP)
        assert field.hero.mode == ("walk" if field.hero.grounded else "air")


def test_a_profile_has_only_the_moves_that_it_names(field):
    path = field.spawn((0, 1, 0), fw.load_profile({"body": {}})).hold(1, toward=0, buttons=JUMP | CROUCH)
    assert path[-1] == approx((0, 0, 0), abs=1e-9)
    assert field.kinds == ["land"]
