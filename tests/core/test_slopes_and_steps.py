"""Slopes, stairs, ledges and wedges."""

import math

import numpy as np
from pytest import approx, mark
from stage import FRAMES, FRAMES_3D, JUMP, RATES, Stage, instant, profile, tan

HEADINGS = [(frame, 0) for frame in FRAMES] + [(frame, 45) for frame in FRAMES_3D]


def ramp(frame, rate, degrees):
    stage = Stage(frame, rate)
    stage.outline((-20, 0), (0, 0), (60, 60 * tan(degrees)))
    return stage


def stairs(stage, rise, tread, count):
    steps = [(tread * i, rise * (i + up)) for i in range(count) for up in (0, 1)]
    stage.outline((-200, 0), *steps, (200, rise * count))
    return stage


@mark.parametrize("frame", FRAMES)
@mark.parametrize("degrees", [5, 30, 44])
def test_nothing_creeps_on_a_slope(frame, degrees):
    stage = ramp(frame, 60, degrees).spawn((-1, 0, 0))
    stage.hold(1, toward=0)
    stage.hold(0.5)
    path = stage.hold(60)
    assert path[0, 1] > 0.3
    assert np.abs(path - path[0]).max() < 1e-6


@mark.parametrize(("frame", "toward"), HEADINGS)
@mark.parametrize("rate", RATES)
@mark.parametrize("degrees", [20, 44, 45])
def test_a_walkable_ramp_keeps_speed_and_heading(frame, toward, rate, degrees):
    stage = ramp(frame, rate, degrees).spawn((-1, 0, 0), instant(6))
    path = stage.hold(2, toward=toward)
    assert all(stage.grounded)
    assert stage.speeds(path) == approx(6, rel=1e-6)
    assert path[:, 2] == approx((path[:, 0] + 1) * tan(toward), abs=1e-6)
    assert path[-1, 1] > 2


@mark.parametrize(("frame", "toward"), HEADINGS)
@mark.parametrize("rate", RATES)
@mark.parametrize("degrees", [46, 60, 85])
def test_a_steep_ramp_is_a_wall(frame, toward, rate, degrees):
    stage = ramp(frame, rate, degrees).spawn((-1, 0, 0))
    path = stage.hold(3, toward=toward)
    assert all(stage.grounded)
    assert path[:, 1] == approx(0, abs=1e-6)
    assert path[-1, 0] == approx(-0.35 * tan(degrees / 2), abs=1e-5)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("degrees", [46, 60, 85])
@mark.parametrize("using", [profile(), instant(20)], ids=["basic", "instant"])
def test_jumping_at_a_steep_ramp_gains_nothing(frame, rate, degrees, using):
    stage = Stage(frame, rate)
    stage.outline((-20, 0), *[(y / 4 / tan(degrees), y / 4) for y in range(40)])
    stage.spawn((-1, 0, 0), using)
    for _ in range(8):
        assert stage.hold(0.4, toward=0, buttons=JUMP)[:, 1].max() < 1.2 + 1e-6
        stage.tick(toward=0)
    assert stage.hold(1.5, toward=0)[-1, 1] == approx(0, abs=1e-6)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("degrees", [46, 70])
@mark.parametrize("toward", [None, 0])
def test_a_steep_ramp_is_slid_down_as_by_gravity(frame, rate, degrees, toward):
    stage = ramp(frame, rate, degrees).spawn((20 / tan(degrees), 20, 0))
    path = stage.hold(1, toward=toward)
    assert not any(stage.grounded)
    assert path[0, 1] - path[-1, 1] == approx(10 * math.sin(math.radians(degrees)) ** 2, rel=0.1)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [5, 12, 25])
def test_crests_and_dips_keep_the_ground(frame, rate, speed):
    stage, top = Stage(frame, rate), 5 * tan(30)
    stage.outline((-5, 0), (0, 0), (5, top), (10, top), (15, 0), (40, 0))
    path = stage.spawn((-3, 0, 0), instant(speed)).hold(25 / speed, toward=0)
    assert all(stage.grounded)
    assert stage.events == []
    assert stage.speeds(path) == approx(speed, rel=1e-6)
    assert path[:, 1].max() == approx(top)


@mark.parametrize(("frame", "toward"), HEADINGS)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [0.5, 5, 15])
@mark.parametrize(("rise", "tread"), [(0.2, 0.3), (0.1, 0.1), (0.34, 0.25)])
def test_stairs_are_walked_up_and_down_at_full_speed(frame, toward, rate, speed, rise, tread):
    stage = stairs(Stage(frame, rate), rise, tread, 10).spawn((-0.5, 0, 0), instant(speed))
    seconds = (10 * tread + 1) / speed / math.cos(math.radians(toward))
    for heading, height in ((toward, 10 * rise), (toward + 180, 0)):
        path = stage.hold(seconds, toward=heading)
        assert path[-1, 1] == approx(height, abs=1e-6)
        assert stage.speeds(path) == approx(speed, rel=1e-4)
    assert stage.events == []


@mark.parametrize(("frame", "toward"), HEADINGS)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [0.5, 5, 30])
@mark.parametrize(("height", "climbed"), [(0.34, True), (0.35, True), (0.37, False)])
def test_a_step_is_judged_by_its_height(frame, toward, rate, speed, height, climbed):
    stage = stairs(Stage(frame, rate), height, 1, 1).spawn((-0.5, 0, 0), instant(speed))
    assert stage.hold(3, toward=toward)[:, 1].max() == approx(height if climbed else 0, abs=1e-6)


@mark.parametrize("radius", [0.15, 0.5, 0.9])
@mark.parametrize("step_height", [0.05, 0.35])
@mark.parametrize("speed", [0.5, 8])
@mark.parametrize("over", [-0.02, 0.02])
def test_the_foots_radius_does_not_change_the_step_height(radius, step_height, speed, over):
    stage = stairs(Stage(), step_height + over, 1, 1)
    stage.spawn((-1, 0, 0), instant(speed, body={"radius": radius, "step_height": step_height}))
    assert stage.hold(4, toward=0)[-1, 1] == approx(step_height + over if over < 0 else 0, abs=1e-6)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [0.5, 6])
@mark.parametrize(
    "shape",
    [
        [(0, 0), (0, 0.26), (0.03, 0.3), (30, 0.3)],
        [(0, 0), (0.15, 0.3), (30, 0.3)],
        [(0.05, 0), (0.05, 0.25), (0, 0.25), (0, 0.3), (30, 0.3)],
        [(0, 0), (0, 0.3), (0, 0), (30, 0)],
    ],
    ids=["bevelled", "sloping", "nosing", "thin rail"],
)
def test_steps_need_not_be_square(frame, rate, speed, shape):
    stage = Stage(frame, rate)
    stage.outline((-5, 0), *shape)
    path = stage.spawn((-0.5, 0, 0), instant(speed)).hold(3, toward=0)
    assert stage.speeds(path) == approx(speed, rel=1e-4)
    assert all(stage.grounded)


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
def test_stairs_can_be_climbed_while_leaning_on_a_wall(frame, rate):
    stage = stairs(Stage(frame, rate), 0.2, 0.3, 10)
    stage.wall((-5, 0.35), (50, 0.35), height=9)
    path = stage.spawn((-1, 0, 0), instant(6)).hold(2, toward=60)
    assert stage.speeds(path) == approx(3, rel=1e-3)


@mark.parametrize("frame", FRAMES)
def test_a_step_in_a_low_doorway(frame):
    stage = stairs(Stage(frame), 0.15, 1, 1)
    stage.box((0, 1.96, -5), (1, 4, 5))
    assert stage.speeds(stage.spawn((-1, 0, 0), instant(6)).hold(1, toward=0)) == approx(6)


@mark.parametrize("frame", FRAMES)
def test_no_step_is_taken_without_headroom(frame):
    stage = stairs(Stage(frame), 0.3, 1, 1)
    stage.box((-5, 1.9, -5), (5, 4, 5))
    stage.spawn((-1, 0, 0)).hold(1, toward=0)
    path = stage.hold(1, toward=0)
    assert path[:, 1].max() <= 0.1 + 1e-6
    assert np.abs(path - path[0]).max() < 1e-4
    assert stage.events == []


@mark.parametrize("frame", FRAMES)
@mark.parametrize("x", [0.02, 0.14, 0.28])
def test_standing_anywhere_on_stairs_is_steady(frame, x):
    stage = stairs(Stage(frame), 0.2, 0.3, 10).spawn((1.5 + x, 2, 0))
    stage.hold(1)
    path = stage.hold(2)
    assert all(stage.grounded)
    assert path[:, 0] == approx(1.5 + x, abs=1e-6)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
def test_a_jump_up_stairs_keeps_its_speed(frame, rate):
    stage = stairs(Stage(frame, rate), 0.2, 0.3, 40).spawn((-2, 0, 0))
    stage.hold(0.6, toward=0)
    assert stage.speeds(stage.hold(1, toward=0, buttons=JUMP)) == approx(6, rel=1e-4)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [1, 6, 20])
def test_a_ledge_is_fallen_from_and_not_snapped_down(frame, rate, speed):
    stage = Stage(frame, rate)
    stage.outline((-9, 1), (0, 1), (0, 0), (90, 0))
    path = stage.spawn((-0.5, 1, 0), instant(speed)).hold(2, toward=0)
    assert stage.kinds == ["fall", "land"]
    assert -np.diff(path[:, 1]).min() * rate < 6.5 + 0.1 * rate  # the rounded foot dips 0.1 m at the edge


@mark.parametrize("frame", FRAMES)
@mark.parametrize("rate", RATES)
@mark.parametrize(("left", "right"), [(60, 60), (50, 89.9), (80, 70)])
def test_wedged_between_steep_faces_counts_as_standing(frame, rate, left, right):
    stage = Stage(frame, rate)
    stage.outline((-9 / tan(left), 9), (0, 0), (9 / tan(right), 9))
    stage.spawn((-0.5, 4, 0)).hold(2)
    path = stage.hold(1, toward=0)
    assert all(stage.grounded)
    assert np.abs(path - path[0]).max() < 1e-4
    assert stage.hold(0.5, buttons=JUMP)[:, 1].max() == approx(path[0, 1] + 1.2, rel=0.01)


@mark.parametrize("frame", FRAMES_3D)
def test_a_groove_can_be_walked_along(frame):
    stage = Stage(frame)
    stage.outline((-3, 6), (0, 0), (3, 6))
    stage.spawn((0, 2, 0), instant(6)).hold(1)
    assert stage.speeds(stage.hold(2, toward=60)) == approx(6 * math.sin(math.radians(60)), rel=1e-3)
    assert all(stage.grounded)
