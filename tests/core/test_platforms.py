"""Moving, turning and one-way platforms."""

import math

import numpy as np
from clearance import deepest_overlap
from pytest import approx, mark
from stage import FRAMES, FRAMES_3D, JUMP, RATES, Stage, instant

import footwork as fw

pytestmark = mark.parametrize("rate", RATES)


def there_and_back(ticks, rate, speed):
    """Metres along, for a platform that reverses each second."""
    return speed * (1 - np.abs(np.arange(ticks) / rate % 2 - 1))


@mark.parametrize("frame", FRAMES)
@mark.parametrize("path", [(6, 0, 0), (0, 6, 0), (0, -6, 0)])
def test_a_rider_stays_fixed_through_reversals(rate, frame, path):
    stage = Stage(frame, rate)
    stage.box((-1, -0.5, -1), (1, 0, 1), motion=stage.motion(path, speed=6))
    ride = stage.spawn((0.4, 0, 0)).hold(5)
    assert all(stage.grounded)
    assert ride == approx(np.outer(there_and_back(len(ride), rate, 1), path) + (0.4, 0, 0), abs=1e-6)


@mark.parametrize("frame", FRAMES_3D)
def test_a_turntable_keeps_the_radius_and_turns_the_facing(rate, frame):
    stage = Stage(frame, rate)
    stage.box((-5, -0.5, -5), (5, 0, 5), motion=fw.Motion(spin=90, axis=stage.level.up), pivot=(0, 0, 0))
    forward = stage.spawn((3, 0, 0)).hero.forward
    stage.hold(1)
    assert stage.hero.forward == approx(np.cross(stage.level.up, forward), abs=1e-6)
    path = stage.hold(59)
    assert all(stage.grounded)
    assert np.linalg.norm(path, axis=1) == approx(3, abs=1e-6)
    assert stage.hero.forward == approx(forward, abs=1e-6)


@mark.parametrize("frame", FRAMES)
def test_the_join_of_two_blocks_carries_once(rate, frame):
    stage = Stage(frame, rate)
    for x in (-2, 0):
        stage.box((x, -1, -1), (x + 2, 0, 1), motion=stage.motion((20, 0, 0), speed=2))
    assert stage.spawn().hold(3)[-1] == approx((6, 0, 0), abs=1e-6)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("toward", [0, 180])
def test_walking_in_a_moving_room_built_of_several_parts(rate, frame, toward):
    stage = Stage(frame, rate)
    for low, high in [((2, 0), (3, 3)), ((-3, -1), (3, 0)), ((-3, 0), (-2, 3)), ((-3, 1.9), (3, 3))]:
        stage.box((*low, -2), (*high, 2), motion=stage.motion((40, 30, 0), speed=10))
    path = stage.spawn().hold(2, toward=toward)
    assert path[-1] == approx((16 + 1.65 * math.cos(math.radians(toward)), 12, 0), abs=1e-6)
    assert stage.events == []


@mark.parametrize("frame", FRAMES)
@mark.parametrize("path", [(80, 0, 0), (0, 80, 0)])
def test_a_jump_takes_the_platforms_velocity(rate, frame, path):
    stage = Stage(frame, rate)
    stage.box((-1, -0.5, -1), (1, 0, 1), motion=stage.motion(path, speed=8))
    stage.spawn().hold(0.5)
    flight = stage.hold(1, buttons=JUMP)
    relative = flight - np.outer(0.5 + np.arange(len(flight)) / rate, path) / 10
    assert relative[:, 1].max() == approx(1.2, rel=0.01)
    assert relative[:, 0] == approx(0, abs=1e-6)
    assert relative[-1, 1] == approx(0, abs=1e-6)
    assert stage.kinds == ["jump", "land"]
    assert stage.velocity == approx(np.divide(path, 10), abs=1e-6)


@mark.parametrize("frame", FRAMES)
def test_a_tilting_platform_tips_its_rider_off(rate, frame):
    stage = Stage(frame, rate)
    stage.box(
        (-3, -0.2, -1),
        (3, 0, 1),
        motion=fw.Motion(spin=20 * stage.mirror, axis=stage.world((0, 0, 1))),
        pivot=(0, 0, 0),
    )
    path = stage.spawn((1, 0, 0)).hold(2.2)
    assert all(stage.grounded)
    assert np.linalg.norm(path + (0, 0.35, 0), axis=1) == approx(math.hypot(1, 0.35), abs=1e-6)
    stage.hold(2)
    assert stage.kinds == ["fall"]


@mark.parametrize("frame", FRAMES)
@mark.parametrize("thickness", [0, 0.2])
def test_one_way_ledges(rate, frame, thickness):
    def jump(ledges):
        stage = Stage(frame, rate)
        stage.floor()
        for height in ledges:
            stage.box((-2, height - thickness, -2), (2, height, 2), one_way=True)
        return stage, stage.spawn().hold(1, buttons=JUMP)[:, 1]

    (stage, heights), (_, free) = jump([0.5, 1.5]), jump([])
    assert heights[: rate // 2] == approx(free[: rate // 2], abs=1e-9)
    assert (heights[-1], stage.hero.grounded) == (approx(0.5), True)
    stage.tick()
    assert stage.hold(1, buttons=JUMP)[-1, 1] == approx(1.5)
    for below in (0.5, 0):
        stage.tick(lift=-1)
        assert stage.hold(1)[-1, 1] == approx(below, abs=1e-6)


@mark.parametrize("frame", FRAMES)
def test_the_underside_of_a_thick_one_way_block_is_no_floor(rate, frame):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((-2, 0.8, -2), (2, 1.6, 2), one_way=True)
    assert stage.spawn().hold(1, buttons=JUMP)[-1, 1] == approx(0, abs=1e-6)
    assert stage.hold(1, toward=0)[-1, 0] > 5


@mark.parametrize("frame", FRAMES)
@mark.parametrize("speed", [1, 10])
@mark.parametrize("start", [0, 0.5, 5])
def test_a_rising_one_way_catches_and_carries(rate, frame, speed, start):
    stage = Stage(frame, rate)
    stage.outline((-2, 0), (2, 0), one_way=True, motion=stage.motion((0, 100, 0), speed=speed))
    path = stage.spawn((0, start, 0)).hold(2)
    assert (path[:, 1] >= speed * np.arange(len(path)) / rate - 1e-6).all()
    assert path[-1, 1] == approx(2 * speed, abs=1e-6)
    assert stage.kinds == (["land"] if start else [])


@mark.parametrize("frame", FRAMES)
@mark.parametrize("one_way", [False, True])
def test_a_lift_through_the_floor_picks_the_character_up(rate, frame, one_way):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((-1, -1.3, -1), (1, -1, 1), one_way=one_way, motion=stage.motion((0, 4, 0), speed=2))
    path = stage.spawn().hold(4)
    assert path[:, 1] == approx(np.maximum(there_and_back(len(path), 2 * rate, 4) - 1, 0), abs=1e-6)
    assert all(stage.grounded)


@mark.parametrize("frame", FRAMES)
@mark.parametrize("speed", [0.5, 4, 200])
@mark.parametrize(
    ("fixed", "moving", "path"),
    [
        (((1, 0, -3), (1, 3, 3)), ((-2, 0, -3), (-1, 3, 3)), (50, 0, 0)),
        (((-3, 3, -3), (3, 3, 3)), ((-1, -1, -1), (1, 0, 1)), (0, 50, 0)),
        (((-3, -1, -3), (3, 0, 3)), ((-2, 3, -2), (2, 4, 2)), (0, -50, 0)),
    ],
    ids=["wall", "ceiling", "floor"],
)
def test_being_pressed_against_something_crushes(rate, frame, speed, fixed, moving, path):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box(*fixed)
    fixed_triangles = stage.level.triangles
    stage.box(*moving, motion=stage.motion(path, speed=speed))
    stage.spawn((-20, 0, 0)).hero.teleport(stage.world((0, 0, 0)))
    positions = []
    while not stage.events and stage.sim.tick < 4 * rate:
        positions.append(stage.hero.position)
        stage.tick()
    assert stage.kinds == ["crushed", "respawn"]
    assert stage.position == approx((-20, 0, 0), abs=1e-6)
    assert deepest_overlap(fixed_triangles, positions, 1.8, up=stage.level.up) < 1e-6
    room = 1.3 if path[0] else 1.2
    assert stage.sim.tick == approx(room / speed * rate + 0.5, abs=0.51)


@mark.parametrize("frame", FRAMES)
def test_a_one_way_lift_lets_go_under_a_ceiling(rate, frame):
    stage = Stage(frame, rate)
    stage.floor()
    stage.outline((-3, 3), (3, 3))
    stage.outline((-1, 0.1), (1, 0.1), one_way=True, motion=stage.motion((0, 50, 0), speed=2))
    path = stage.spawn((0, 0.1, 0)).hold(2)
    assert 1.1 < path[:, 1].max() < 1.5
    assert stage.kinds == ["fall", "land"]


@mark.parametrize("frame", FRAMES)
def test_a_wall_scrapes_a_rider_along_its_platform(rate, frame):
    stage = Stage(frame, rate)
    stage.box((-9, -1, -1), (1, 0, 1), motion=stage.motion((6, 0, 0), speed=2))
    stage.box((2, 0.1, -1), (3, 3, 1))
    assert stage.spawn().hold(2.5)[-1] == approx((1.65, 0, 0), abs=1e-6)
    assert stage.events == []


@mark.parametrize("frame", FRAMES)
def test_running_from_a_wall_is_no_faster_for_its_pushing(rate, frame):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((-1, 0, -2), (-0.35, 3, 2), motion=stage.motion((50, 0, 0), speed=5))
    assert stage.speeds(stage.spawn(using=instant(6)).hold(1, toward=0)) == approx(6)


@mark.parametrize("frame", FRAMES_3D)
@mark.parametrize("spin", [45, 360])
def test_a_spinning_paddle_sweeps_the_character_away(rate, frame, spin):
    stage = Stage(frame, rate)
    stage.floor()
    stage.outline((0, 0), (0, 3), depth=4, motion=fw.Motion(spin=spin * stage.mirror, axis=stage.level.up))
    path = stage.spawn((2, 0, 0)).hold(720 / spin)
    angles = np.radians(spin * np.arange(len(path)) / rate)
    ahead = path[:, 0] * np.cos(angles) - path[:, 2] * np.sin(angles)
    within_reach = np.linalg.norm(path, axis=1) < 4
    assert (ahead[within_reach] > 0.35 - 1e-6).all()
    assert "crushed" not in stage.kinds


def test_a_path_pauses_loops_and_starts_at_its_phase(rate):
    level = fw.Level()
    motion = fw.Motion([(3, 0, 0), (3, 4, 0)], speed=1, pause=1, loop=True, phase=1)
    level.add_box((-1, -1, -1), (1, 1, 1), name="lift", motion=motion)
    sim, seen = fw.Simulation(level, rate), []
    for _ in range(16):
        seen.append(sim.collider("lift").position[:2])
        for _ in range(rate):
            sim.step()
    expected = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (3, 4)]
    expected += [(2.4, 3.2), (1.8, 2.4), (1.2, 1.6), (0.6, 0.8), (0, 0), (0, 0)]
    assert np.array(seen) == approx(np.array(expected), abs=1e-9)
