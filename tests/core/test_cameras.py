"""The third-person camera and the 2D one."""

import copy
import math
import random
from itertools import product

import numpy as np
from match import Match
from pytest import approx, mark, raises

import footwork as fw

DT = 1 / 60
BASIC = fw.load_profile("basic")


def yard():
    level = fw.Level()
    level.add_box((-50, -1, -50), (50, 0, 50))
    return level


def test_it_orbits_the_character_at_its_distance_and_shoulder():
    game = fw.Local(yard(), BASIC)
    for yaw, pitch in [(0, 0), (90, -30), (-135, 10)]:
        game.update(DT, fw.Input(yaw=yaw, pitch=pitch))
        eyes, view = game.camera, game.camera.follow(4, 0.6)
        assert view.eye == approx(eyes.eye - 4 * np.array(eyes.forward) + 0.6 * np.array(eyes.right))
        assert (view.forward, view.up, view.fov) == (eyes.forward, eyes.up, eyes.fov)


@mark.parametrize("fps", [30, 144])
def test_a_wall_pulls_it_in_at_once_and_it_eases_back_out(fps):
    level = yard()
    level.add_box((-9, 0, 1), (9, 9, 2))
    game = fw.Local(level, BASIC)

    def distance(yaw):
        game.update(1 / fps, fw.Input(yaw=yaw))
        assert game.camera.follow(5) == game.camera.follow(5)
        return math.dist(game.camera.follow(5).eye, game.camera.eye)

    assert (distance(180), distance(0)) == (approx(5), approx(0.78, abs=0.01))
    distances = [distance(180) for _ in range(fps)]
    assert distances == sorted(distances)
    assert (distances[0] < 1.5, distances[fps // 2 - 1]) == (True, approx(5 - 4.22 * math.exp(-2.5), abs=0.01))


def test_no_corner_of_its_near_plane_is_ever_inside_a_solid():
    rng, level, boxes = random.Random(4), fw.Level(), [((-6, -1, -6), (6, 0, 6)), ((-6, 1.81, -6), (0, 3, 6))]
    boxes += [
        ((x, 0, z), (x + rng.uniform(0.05, 1), rng.uniform(1, 4), z + 0.7)) for x, z in product((-4, -1, 2), repeat=2)
    ]
    boxes += [((-7, 0, side), (7, 9, side + 1)) for side in (-7, 6)] + [((x, 0, -7), (x + 1, 9, 7)) for x in (-7, 6)]
    for low, high in boxes:
        level.add_box(low, high)
    level.add_box((3, 0, -6), (3.2, 3, -3), motion=fw.Motion([(0, 0, 8)], speed=5))
    game, (lows, highs) = fw.Local(level, BASIC), np.array(boxes).transpose(1, 0, 2)
    for frame in range(1500):
        if frame % 15 == 0:
            keys = fw.Input((0, 1), yaw=rng.uniform(0, 360), pitch=rng.uniform(-89, 89), buttons=rng.randrange(3))
        game.update(1 / 45, keys)
        view, (door,) = game.camera.follow(4, 0.7, height=0.3), game.platforms
        half, shift = 0.1 * math.tan(math.radians(view.fov / 2)), np.subtract(door.position, door.pivot)
        for across, along in product((-1, 1), repeat=2):
            corner = view.eye + np.dot((0.1, across * half * 21 / 9, along * half), (view.forward, view.right, view.up))
            assert not ((lows < corner) & (corner < highs)).all(axis=1).any(), frame
            assert not (((3, 0, -6) + shift < corner) & (corner < (3.2, 3, -3) + shift)).all(), frame


@mark.parametrize("online", [False, True])
@mark.parametrize("distance", [3, 30])
def test_a_shot_goes_to_what_is_under_the_crosshair(online, distance):
    level, profile = yard(), fw.load_profile("shooter")
    level.add_box((-50, 0, -distance - 1), (50, 30, -distance))
    match = Match(level, profile)
    game, events = match.join(latency=0.03).game if online else fw.Local(level, profile), []
    for frame in range(40):
        match.server.update(DT)
        events += game.update(DT, fw.Input(yaw=20, pitch=5, slot=2, buttons=fw.Button.FIRE * (frame == 20)))
        view = game.camera.follow(4, 0.8, height=0.4)
    (shot,) = [event for event in events if event.kind == "shot"]
    assert shot.impacts[0].point == approx(game.raycast(view.eye, view.forward, 99).point, abs=0.01)
    assert game.camera.forward[0] == approx(-math.sin(math.radians(20)) * math.cos(math.radians(5)), abs=1e-3)


def test_turning_the_aim_does_not_turn_the_walk():
    level = yard()
    level.add_box((-50, 0, -9), (50, 30, -8))
    game = fw.Local(level, fw.load_profile("shooter"))
    for _ in range(40):
        game.camera.follow(4, 0.8)
        game.update(DT, fw.Input((0, 1), buttons=fw.Button.FIRE))
    assert game.character.position[0] == approx(0, abs=0.01)


def test_a_copy_of_a_camera_is_only_a_view():
    camera = fw.Local(yard(), BASIC).camera
    assert copy.deepcopy(camera) == camera
    with raises(fw.FootworkError, match="own camera"):
        copy.deepcopy(camera).follow(3)
    with raises(fw.FootworkError, match="distance"):
        camera.follow(-1)


def strip(preset="platformer"):
    level = fw.Level(planar=True)
    level.add_box((0, -1), (100, 0))
    level.add_box((0, 60), (100, 61))
    level.add_spawn((50, 0))
    return fw.Local(level, fw.load_profile(preset))


def follow(game, camera, seconds, move=(0, 0)):
    for _ in range(round(seconds / DT)):
        game.update(DT, fw.Input(move))
        camera.update(DT)
    return camera.center


def test_the_2d_camera_rests_within_its_dead_zone_and_looks_ahead_of_a_run():
    game = strip()
    camera = fw.Camera2D(game, dead_zone=1.5, look_ahead=0.25)
    start = camera.center
    assert (follow(game, camera, 0.15, (1, 0)), follow(game, camera, 1)) == (approx(start), approx(start))
    plain = fw.Camera2D(game, dead_zone=1.5, look_ahead=0)
    for _ in range(240):
        follow(game, camera, DT, (1, 0))
        plain.update(DT)
    assert camera.center[0] - plain.center[0] == approx(0.25 * 7, abs=0.01)


@mark.parametrize("bounded", [True, False])
def test_the_2d_camera_stays_within_the_map(bounded):
    game = strip("topdown")
    camera = fw.Camera2D(game, height=10, aspect=2, bounded=bounded)
    game.character.teleport((2, 58))
    follow(game, camera, 1)
    assert camera.bounds == (((0, 51, 0), (20, 61, 0)) if bounded else (approx((-8, 53.35, 0)), approx((12, 63.35, 0))))


def test_the_2d_camera_frames_several_players_and_follows_to_the_next_level():
    game = strip()
    second, camera = game.add_player(at=(60, 0)), fw.Camera2D(game, dead_zone=0)
    for _ in range(200):
        camera.update(DT, game.player, second.player)
    assert camera.center[0] == approx(55, abs=0.01)
    level = fw.Level(planar=True)
    level.add_box((-300, -1), (-100, 0))
    level.add_spawn((-200, 0))
    game.change_level(level)
    assert follow(game, camera, DT)[0] == approx(-200)


@mark.parametrize("setting", [{"height": 0}, {"dead_zone": "wide"}, {"bounded": 1}, {"aspect": math.nan}], ids=str)
def test_the_2d_camera_names_a_bad_setting(setting):
    with raises(fw.FootworkError, match=next(iter(setting))):
        fw.Camera2D(strip(), **setting)
