"""The hook, a sentence at a time."""

import math

import numpy as np
import pytest
from pytest import approx, mark
from stage import FRAMES, FRAMES_3D, JUMP, RATES, Stage, parkour

import footwork as fw

HOOK = fw.Button.HOOK
EYE = 1.6425


@pytest.fixture(params=[(frame, rate) for frame in FRAMES for rate in RATES], ids=str)
def stage(request):
    stage = Stage(*request.param)
    stage.floor()
    return stage


def aiming(stage, pitch, move=(0, 0), buttons=HOOK):
    """Toward +X."""
    return (
        fw.Input(move, aim=pitch, buttons=buttons)
        if stage.planar
        else stage.keys(0, move, pitch=pitch, buttons=buttons)
    )


def head(stage):
    return [stage.local(point) for point in stage.hero.state("hook").head]


def until(stage, keys, kind, seconds=5):
    path = []
    while kind not in stage.kinds:
        assert len(path) < seconds * stage.rate
        path += list(stage.play(0, keys))
    return np.array(path)


def facing_wall(stage, distance=30):
    stage.outline((distance, -1), (distance, 200))
    return stage.spawn(using=parkour())


def test_one_head_flies_from_the_hand_at_50_to_what_is_under_the_crosshair(stage):
    facing_wall(stage).play(0, aiming(stage, 30))
    (first,) = head(stage)
    assert math.dist(first, (0, 1.4, 0)) == approx(50 / stage.rate, abs=0.25)
    stage.play(0.2, aiming(stage, -10))
    assert math.dist(head(stage)[0], first) == approx(10)
    until(stage, aiming(stage, -10), "hook_start")
    assert head(stage)[0] == approx((30, EYE + 30 / math.sqrt(3), 0), abs=0.01)
    assert stage.kinds == ["hook_fire", "hook_start"]


@mark.parametrize(("distance", "outcome"), [(49.8, "hook_start"), (50.2, "hook_miss")])
def test_its_range_is_50_and_a_miss_needs_a_fresh_press(stage, distance, outcome):
    facing_wall(stage, distance).play(1.5, aiming(stage, 0))
    assert (stage.kinds[:2], stage.kinds.count("hook_fire")) == (["hook_fire", outcome], 1)
    assert stage.events[1].tick / stage.rate == approx(1, abs=1.1 / stage.rate)


def test_letting_go_in_flight_cancels_it(stage):
    facing_wall(stage).play(0.2, aiming(stage, 30))
    stage.play(1, aiming(stage, 30, buttons=0))
    assert (stage.kinds, head(stage)) == (["hook_fire", "hook_miss"], [])


def test_the_pull_is_straight_at_17_and_its_speed_is_kept_on_release(stage):
    until(facing_wall(stage), aiming(stage, 30), "hook_start")
    velocities = stage.play(1, aiming(stage, 30, buttons=HOOK | JUMP), lambda: stage.velocity)
    assert np.linalg.norm(velocities, axis=1) == approx(17)
    assert np.ptp(velocities, axis=0).max() < 1e-6
    stage.play(0, aiming(stage, 30, (1, 0) if stage.planar else (0, 1), 0))
    assert stage.velocity == approx(velocities[-1] - (0, 20 / stage.rate, 0), abs=1e-6)
    assert (stage.kinds, head(stage)) == (["hook_fire", "hook_start", "hook_end"], [])


@mark.parametrize("move", [(0, 1), (0, -1), (1, 0), (-1, 0)])
@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
def test_the_stick_builds_up_to_10_degrees_and_fades_twice_as_fast(frame, rate, move):
    stage = Stage(frame, rate)
    stage.outline((49, -90), (49, 90))
    stage.spawn(using=parkour(body={"gravity": 0}))
    until(stage, aiming(stage, 0), "hook_start")

    def off_line():
        line, velocity = head(stage)[0] - stage.position - (0, 0.9, 0), stage.velocity
        return math.degrees(math.acos(min(line @ velocity / np.linalg.norm(line) / np.linalg.norm(velocity), 1)))

    building = stage.play(0.6, aiming(stage, 0, move), off_line)
    assert np.sign(stage.velocity[[2, 1]].round()) == approx(move)
    fading = stage.play(0.3, aiming(stage, 0), off_line)
    assert (building[rate // 5 - 1], building[-1]) == approx((5, 10), abs=0.2)
    assert (fading[rate // 10 - 1], fading[-1]) == approx((5, 0), abs=0.2)


def test_it_ends_within_a_metre_of_the_head(stage):
    path = until(facing_wall(stage), aiming(stage, 30), "hook_end")
    assert 1 - 17 / stage.rate <= math.dist(path[-2] + (0, 0.9, 0), (30, EYE + 30 / math.sqrt(3), 0)) <= 1


def test_it_ends_when_a_head_straight_overhead_is_passed(stage):
    stage.outline((-3, 12), (3, 12), one_way=True)
    stage.spawn(using=parkour(hook={"stop_distance": 0}))
    path = until(stage, aiming(stage, 90), "hook_end")
    assert path[-1, 1] == approx(11.1, abs=2 * 17 / stage.rate)
    assert stage.velocity[1] > 16


def test_it_ends_when_blocked(stage):
    stage.box((10, 0, -5), (11, 1.2, 5))
    until(facing_wall(stage), aiming(stage, 0), "hook_end", seconds=1.4)
    assert stage.position[0] == approx(9.65)


@mark.parametrize("move", [(1, 0), (0, 1), (-1, -1)])
def test_there_is_no_orbiting(stage, move):
    stage.box((20, 12, -0.05), (20.1, 12.1, 0.05))
    stage.spawn(using=parkour(hook={"stop_distance": 0}, walk={"speed": 0}))
    until(stage, aiming(stage, math.degrees(math.atan2(12.05 - EYE, 20)), move), "hook_end", seconds=2.1)


def test_the_head_rides_a_platform(stage):
    stage.box((20, 5, -5), (21, 25, 5), motion=stage.motion((0, 40, 0), speed=4))
    stage.spawn(using=parkour())
    until(stage, aiming(stage, 30), "hook_start")
    (before,) = head(stage)
    stage.play(0.5, aiming(stage, 30))
    assert head(stage)[0] - before == approx((0, 2, 0), abs=1e-6)


def test_a_respawn_clears_it(stage):
    stage.level.add_hazard(stage.world((10, 0, -9)), stage.world((11, 30, 9)))
    until(facing_wall(stage), aiming(stage, 30), "respawn")
    stage.play(0.2, aiming(stage, 30))
    assert (stage.kinds[2:], head(stage), stage.hero.mode) == (["hazard", "hook_end", "respawn"], [], "walk")


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("rate", RATES)
def test_the_moves_chain_with_no_dead_tick(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((-20, 0), (12, 0))
    stage.wall((9, 1.2), (26, 1.2), height=9)
    stage.box((46, -9, -30), (90, 6, 30))
    stage.spawn((0, 0, 0), parkour()).play(0.4, stage.keys(0))
    script = [
        (0.2, lambda: stage.keys(0, buttons=fw.Button.CROUCH)),
        (0.5, lambda: stage.keys(14, buttons=JUMP)),
        (0.4, lambda: stage.keys(0)),
        (0.2, lambda: stage.keys(0, buttons=JUMP)),
        (
            0,
            lambda: stage.keys(
                0,
                buttons=HOOK | JUMP,
                pitch=math.degrees(math.atan2(5.8 - EYE - stage.position[1], 46 - stage.position[0])),
            ),
        ),
        (0.7, lambda: stage.keys(0, buttons=HOOK | JUMP)),
        (1.6, lambda: stage.keys(0, (0, 0.2 if stage.hero.mode == "hook" else 1), buttons=HOOK | JUMP)),
    ]
    seen = np.concatenate(
        [stage.play(seconds, keys, lambda: (stage.velocity[0], stage.hero.mode == "vault")) for seconds, keys in script]
    )
    starts = [kind for kind in stage.kinds if kind.endswith(("_start", "jump"))]
    assert starts == ["slide_start", "jump", "wall_run_start", "wall_jump", "hook_start", "vault_start"]
    # The tick before the vault may end against the ledge, but the vault comes out at the speed that went in.
    vaulting = np.maximum(seen[:, 1], np.roll(seen[:, 1], -1))
    assert seen[vaulting == 0, 0].min() >= 10 - 1e-6
