"""Launches against jumps, ladders' ends, diagonal keys, one wall, and strafing."""

import math

import numpy as np
from pytest import approx, mark, raises
from stage import FRAMES, FRAMES_3D, JUMP, RATES, Stage, parkour, preset, profile

import footwork as fw
from footwork.entities import Launch

CLIMB = fw.Button.CLIMB
PLATFORMER = fw.load_profile("platformer")


def on_floor(frame="planar", rate=60, using=PLATFORMER):
    stage = Stage(frame, rate)
    stage.floor()
    return stage.spawn(using=using)


def by_velocity(stage, velocity):
    stage.hero.velocity = stage.world(velocity)


def by_pad(stage, velocity):
    pad = stage.sim.add_entity(Launch(velocity=stage.world(velocity)), ball=(stage.hero.center, 1))
    stage.hold(0, buttons=stage.hero.input.buttons)
    pad.remove()


@mark.parametrize("rate", RATES)
@mark.parametrize("launch", [by_velocity, by_pad])
@mark.parametrize("delay", range(6))
@mark.parametrize("held", [0, 2])
def test_a_jump_never_slows_a_launch(rate, launch, delay, held):
    stage = on_floor(rate=rate)
    launch(stage, (0, 30, 0))
    for _ in range(delay):
        stage.tick()
    assert np.vstack([stage.hold(held, buttons=JUMP), stage.hold(2)])[:, 1].max() == approx(11.25, rel=0.002)


@mark.parametrize("rate", RATES)
def test_a_tapped_air_jump_late_in_a_launch_only_adds_to_it(rate):
    stage = on_floor(rate=rate)
    by_velocity(stage, (0, 30, 0))
    stage.hold(0.4)
    stage.tick(buttons=JUMP)
    assert (stage.hold(1)[:, 1].max() > 11.25, stage.kinds.count("jump")) == (True, 1)


@mark.parametrize("rate", RATES)
@mark.parametrize("launch", [by_velocity, by_pad])
def test_letting_go_cuts_only_a_jumps_own_speed(rate, launch):
    stage = on_floor(rate=rate)
    stage.hold(0.35, buttons=JUMP)
    launch(stage, (0, 15, 0))
    path = stage.hold(1)
    assert path[:, 1].max() - path[0, 1] == approx(15**2 / 80, rel=0.005)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("launch", [by_velocity, by_pad])
def test_a_launch_flies_its_free_arc_unless_the_player_steers(frame, launch):
    stage = on_floor(frame)
    launch(stage, (15, 15, 0))
    assert stage.hold(0.75)[-1] == approx((11.25, 0, 0), abs=1e-6)
    stage.hold(1)
    launch(stage, (15, 15, 0))
    path = stage.hold(0.75, toward=180)
    assert path[-1, 0] - path[0, 0] < 1


def test_a_blast_is_a_launch():
    stage = on_floor(using=preset("astronaut"))
    stage.play(0, fw.Input(aim=-135, buttons=fw.Button.BLAST))
    stage.play(0.05, fw.Input(buttons=JUMP))
    stage.hold(0.25)
    assert (stage.velocity[0], stage.kinds) == (approx(40 / math.sqrt(2)), ["blast"])


def test_a_jump_just_after_a_high_bounce_does_not_lower_it():
    tops = []
    for buttons in 0, JUMP:
        stage = Stage("planar")
        stage.box((-9, -1, -1), (9, 0, 1), surface=fw.Surface(bounce=1))
        stage.spawn((0, 6, 0))
        while "bounce" not in stage.kinds:
            stage.tick()
        stage.tick(buttons=buttons)
        tops.append(stage.hold(1)[:, 1].max())
    assert tops == approx([6, 6], rel=0.01)


def test_a_move_that_sets_the_velocity_is_no_launch():
    class Shove(fw.moves.Move):
        name = "shove"

        def update(self, body, state):
            if body.pressed(fw.Button.USER1):
                body.velocity = (15.0, 15.0, 0.0)

    stage = on_floor(using=PLATFORMER.with_moves(Shove()))
    assert stage.hold(1, buttons=fw.Button.USER1)[-1, 0] == approx(1.75)


def test_a_launch_ends_on_a_ladder():
    stage = Stage("planar")
    stage.level.add_climbable((-1, 0), (9, 9))
    stage.spawn((0, 1, 0), PLATFORMER)
    by_velocity(stage, (5, 5, 0))
    stage.hold(0.1, toward=0, buttons=CLIMB)
    stage.hold(0.3)
    assert stage.velocity[0] == 0


def hatch(frame, rate, name, covered):
    stage = Stage(frame, rate)
    stage.outline((-9, -5), (9, -5))
    stage.box((-9, -1, -5), (-0.5, 0, 5))
    stage.box((0.5, -1, -5), (9, 0, 5))
    stage.level.add_climbable(stage.world((-0.5, -5, -0.5)), stage.world((0.5, 0, 0.5)))
    if covered:
        stage.outline((-0.5, 0), (0.5, 0), one_way=True)
    return stage.spawn((3, 0, 0), fw.load_profile(name))


@mark.parametrize("rate", RATES)
@mark.parametrize("frame", ["planar", "z_up"])
@mark.parametrize("name", ["platformer", "precision"])
@mark.parametrize("covered", [True, False])
def test_a_ladder_through_a_floor_is_entered_from_anywhere_over_or_under_it(frame, rate, name, covered):
    stage = hatch(frame, rate, name, covered)
    for x in np.linspace(-0.6, 0.6, 9):
        stage.hero.teleport(stage.world((x, 0, 0)))
        path = stage.hold(1, buttons=CLIMB, lift=-1)
        assert (path[-1, 1] < -2, stage.hero.mode) == (True, "climb"), x
        assert np.abs(np.diff(path[:, 0])).max() * rate <= 6.001
        stage.hero.teleport(stage.world((x, -3, 0)))
        assert stage.hold(1.5, buttons=CLIMB, lift=1)[-1, 1] == approx(0, abs=0.01), x


@mark.parametrize("rate", RATES)
@mark.parametrize("frame", ["planar", "plain"])
@mark.parametrize("name", ["platformer", "precision"])
def test_nobody_bobs_at_a_free_top(frame, rate, name):
    stage = Stage(frame, rate)
    stage.level.add_climbable(stage.world((-0.5, 0, -0.5)), stage.world((0.5, 3, 0.5)))
    stage.spawn((0, 1, 0), fw.load_profile(name)).play(1, up := fw.Input((0, 1), buttons=CLIMB))
    path = stage.play(1, up)
    assert (np.ptp(path, axis=0).max() < 1e-9, path[-1, 1], stage.kinds) == (True, approx(3, abs=0.01), ["climb_start"])


@mark.parametrize("rate", RATES)
@mark.parametrize("shape", ["capsule", "flat"])
def test_forward_goes_from_a_ladders_top_onto_the_ledge(rate, shape):
    stage = Stage("plain", rate)
    stage.box((0, -9, -5), (30, 3, 5))
    stage.level.add_climbable((-0.3, 0, -0.5), (0, 3, 0.5))
    stage.spawn((-0.4, 1, 0), preset("climber", body={"shape": shape})).play(2, stage.keys(0, buttons=CLIMB))
    assert (stage.position[0] > 2, stage.position[1], stage.hero.mode) == (True, approx(3), "walk")


@mark.parametrize("size", [1, math.sqrt(0.5)], ids=["keys", "made 1 long"])
@mark.parametrize("upward", [1, -1])
def test_in_a_side_view_the_axes_are_separate_controls(size, upward):
    stage = on_floor()
    stage.play(1, fw.Input((size, upward * size)))
    assert stage.velocity == approx((7, 0, 0))
    stage.level.add_climbable((-99, 1), (99, 99))
    stage.hero.teleport((0, 50))
    stage.play(0.5, fw.Input((size, upward * size), buttons=CLIMB))
    assert stage.velocity == approx((4, 4 * upward, 0))


@mark.parametrize(("stick", "speed"), [((1, 0.5), 7), ((0.6, 0.8), 4.2), ((0.5, 0.5), 3.5)])
def test_each_axis_keeps_its_own_tilt(stick, speed):
    stage = on_floor()
    stage.play(1, fw.Input(stick))
    assert stage.velocity[0] == approx(speed)


def test_a_diagonal_drops_through_a_one_way_platform():
    stage = Stage("planar")
    stage.outline((-9, 0), (99, 0), one_way=True)
    assert stage.spawn(using=PLATFORMER).play(0.5, fw.Input((1, -1)))[-1, 1] < -1


def test_in_3d_a_diagonal_is_no_faster():
    stage = on_floor("plain")
    stage.play(1, keys := fw.Input((1, 1)))
    assert (np.linalg.norm(stage.velocity), keys.move, keys.axes) == (approx(7, rel=1e-3), (0.707, 0.707), (1, 1))


def test_key_states_are_a_stick():
    assert (
        fw.Input(move=(True, False), lift=True) == fw.Input((1, 0), lift=1) == fw.Input(np.array([True, False]), lift=1)
    )
    with raises(fw.FootworkError, match="yaw"):
        fw.Input(yaw=True)


def hopping_up_a_wall(frame, rate, **changes):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((-9, 0, 0.4), (400, 200, 2))
    stage.spawn(using=parkour(**changes)).play(0.5, stage.keys(0))
    heights = []
    for _ in range(12):
        for seconds, buttons in [(0.33, JUMP), (0, 0), (0.33, JUMP), (0.1, 0)]:
            heights += list(stage.play(seconds, stage.keys(40, buttons=buttons))[:, 1])
    assert stage.kinds.count("wall_jump") > 6
    return max(heights)


@mark.parametrize("frame", FRAMES_3D[1:])
@mark.parametrize("rate", RATES)
def test_no_height_is_gained_from_one_wall_unless_a_setting_allows_it(frame, rate):
    assert hopping_up_a_wall(frame, rate) < 4 * 1.2 + 0.01
    assert hopping_up_a_wall(frame, rate, wall_run={"climb_one_wall": True}) > 10


@mark.parametrize("frame", FRAMES_3D)
def test_strafing_gains_speed_in_the_air_and_holding_forward_does_not(frame):
    speeds = []
    for strafes in False, True:
        stage = on_floor(frame, using=profile(walk={"strafe": 0.75, "air_control": 1}))
        stage.hold(0.5, toward=0)
        stage.tick(toward=0, buttons=JUMP)
        for _ in range(36):
            heading = math.degrees(math.atan2(stage.velocity[2], stage.velocity[0]))
            stage.tick(toward=heading + 90 * strafes, buttons=JUMP)
        speeds.append(np.linalg.norm(stage.velocity[::2]))
    assert speeds == approx([6, math.sqrt(36 + 36 * 0.75**2)], rel=1e-3)
