"""Sprint, dash, glide and fly, and the presets `topdown` and `adventure`."""

import math

import numpy as np
from pytest import approx, fixture, mark
from stage import CROUCH, FRAMES, JUMP, RATES, Stage, preset, profile

import footwork as fw
from footwork.entities import Pickup, Push

SPRINT, DASH = fw.Button.SPRINT, fw.Button.DASH
EIGHT_WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


@fixture(params=[(frame, rate) for frame in FRAMES[2:] for rate in RATES], ids=str)
def stage(request):
    stage = Stage(*request.param)
    stage.floor()
    return stage


def test_a_sprint_is_faster_while_it_is_held(stage):
    stage.spawn(using=profile(sprint={})).hold(5, toward=0, buttons=SPRINT)
    assert (stage.velocity[0], stage.hero.mode) == (approx(9.6), "sprint")
    stage.hold(0.5, toward=0, buttons=SPRINT | JUMP)
    assert (stage.velocity[0], stage.hero.mode) == (approx(9.6), "air")
    stage.hold(1, toward=0)
    assert (stage.velocity[0], stage.kinds) == (approx(6), ["sprint_start", "jump", "sprint_end", "land"])


def test_stamina_runs_out_is_shown_and_comes_back(stage):
    stage.spawn(using=profile(sprint={"stamina": 1, "recovery_time": 2})).hold(0.5, toward=0, buttons=SPRINT)
    assert stage.hero.state("sprint").stamina == approx(0.5)
    stage.hold(1.5, toward=0, buttons=SPRINT)
    assert (stage.velocity[0], stage.kinds) == (approx(6), ["sprint_start", "sprint_end"])
    stage.hold(1.1)
    assert stage.hero.state("sprint").stamina == 1
    assert fw.Local(stage.level, stage.hero.profile).player.shown["sprint.stamina"] == 1


def test_a_dash_goes_three_metres_with_no_gravity_and_keeps_two_thirds(stage):
    stage.spawn((0, 9, 0), profile(dash={}))
    path = stage.hold(math.ceil(0.15 * stage.rate - 1e-9) / stage.rate, toward=0, buttons=DASH)
    late = (len(path) - 1) / stage.rate - 0.15
    assert (path[-1], stage.hero.mode) == (approx((3 + late * 40 / 3, 9, 0), abs=1e-6), "dash")
    stage.tick(toward=0)
    assert (stage.velocity[0], stage.kinds) == (approx(40 / 3), ["dash_start", "dash_end"])


@mark.parametrize("way", [*EIGHT_WAYS, (0.9, 0.3), (0.5, -0.6)])
def test_a_dash_goes_eight_ways_in_2d(way):
    stage = Stage("planar").spawn(using=preset("precision"))
    stage.play(0.1, fw.Input(way, buttons=DASH))
    snapped = np.array([*np.round(np.divide(way, np.abs(way).max())), 0])
    assert stage.velocity == approx(20 * snapped / np.linalg.norm(snapped))


@mark.parametrize("name", ["platformer", "precision"])
def test_with_the_stick_idle_a_dash_goes_the_way_it_faces(stage, name):
    stage.spawn(using=preset(name, dash={})).play(0.1, fw.Input(aim=180) if stage.planar else stage.keys(180, (0, 0)))
    stage.play(0.1, fw.Input(aim=180, buttons=DASH) if stage.planar else stage.keys(180, (0, 0), buttons=DASH))
    assert stage.velocity == approx((-20, 0, 0), abs=1e-6)


def test_a_precision_dash_goes_the_way_that_it_last_ran():
    stage = Stage("planar").spawn(using=preset("precision"))
    stage.hold(0.1, toward=180)
    stage.hold(0.1, buttons=DASH)
    assert (stage.velocity, stage.hero.forward) == (approx((-20, 0, 0)), approx((-1, 0, 0)))


@mark.parametrize("charges", [1, 2])
def test_charges_refill_on_the_ground(stage, charges):
    stage.spawn((0, 12, 0), profile(dash={"charges": charges}))
    for _ in range(3):
        stage.hold(0.25, toward=0, buttons=DASH)
        stage.tick()
    assert (stage.kinds.count("dash_start"), stage.hero.state("dash").ready) == (charges, False)
    stage.hold(1.5)
    stage.tick(toward=0, buttons=DASH)
    assert stage.kinds.count("dash_start") == charges + 1


@mark.parametrize("wait", [0, 0.1])
def test_a_jump_during_a_ground_dash_keeps_its_speed(stage, wait):
    stage.spawn(using=profile(dash={}))
    if wait:
        stage.hold(wait, toward=0, buttons=DASH)
    path = stage.hold(0.6, toward=0, buttons=JUMP | DASH)
    assert (stage.speeds(path), path[:, 1].max()) == (approx(20), approx(1.2, rel=0.01))


def test_a_dash_and_a_sprint_are_relative_to_a_platform(stage):
    stage.box((-99, 4, -9), (99, 5, 9), motion=stage.motion((-900, 0, 0), speed=5))
    stage.spawn((0, 5, 0), profile(dash={}, sprint={})).hold(0.1, toward=0, buttons=DASH)
    assert stage.velocity[0] == approx(15)
    stage.hold(1, toward=0, buttons=SPRINT)
    assert stage.velocity[0] == approx(4.6)


def test_a_glider_sinks_slowly_with_full_steering(stage):
    stage.spawn((0, 60, 0), profile(glide={})).hold(1.5)
    stage.hold(0.6, buttons=JUMP)
    assert (stage.velocity, stage.hero.mode) == (approx((0, -2, 0), abs=1e-6), "glide")
    stage.hold(0.1, toward=0, buttons=JUMP)
    assert stage.velocity == approx((6, -2, 0), abs=1e-6)
    stage.hold(0.5)
    assert (stage.velocity[1], stage.kinds) == (approx(-12), ["glide_start", "glide_end"])


def test_a_glide_waits_for_the_fall(stage):
    heights = stage.spawn(using=profile(glide={})).hold(2, buttons=JUMP)[:, 1]
    assert (heights.max(), stage.kinds) == (approx(1.2, rel=0.01), ["jump", "glide_start", "land", "glide_end"])


@mark.parametrize("wind", [{"velocity": 5}, {"acceleration": 12}], ids=str)
@mark.parametrize("buttons", [JUMP, 0])
def test_a_push_lifts_a_glider_and_not_one_who_falls(stage, wind, buttons):
    push = Push(**{key: stage.world((0, value, 0)) for key, value in wind.items()})
    stage.level.add_entity(push, ball=(stage.world((0, 50, 0)), 45))
    path = stage.spawn((0, 50, 0), profile(glide={})).hold(3, buttons=buttons)
    assert path[-1, 1] > 53 if buttons else path[-1, 1] < 30


@mark.parametrize("frame", FRAMES[:4])
@mark.parametrize("rate", RATES)
def test_a_flier_goes_along_its_look_with_no_gravity(frame, rate):
    stage = Stage(frame, rate).spawn(using=profile(fly={}))
    assert stage.hold(1)[-1] == approx((0, 0, 0))
    stage.play(0.5, stage.keys(0, pitch=45))
    assert (stage.velocity, stage.hero.mode) == (approx((7.071, 7.071, 0), abs=1e-3), "fly")
    stage.hold(0.5, buttons=CROUCH)
    assert stage.velocity == approx((0, -10, 0), abs=1e-6)


def test_solids_stop_a_flier(stage):
    stage.box((2, 0, -9), (9, 9, 9))
    stage.spawn((0, 1, 0), profile(fly={})).hold(1, toward=0, lift=-1)
    assert (stage.position, stage.kinds) == (approx((1.65, 0, 0), abs=1e-6), ["fly_start"])


@mark.parametrize("frame", ["plain", "planar"])
@mark.parametrize("ending", ["set_state", "profile"])
def test_a_spectator_passes_through_everything_and_ends_in_the_nearest_room(frame, ending):
    stage = Stage(frame)
    stage.floor()
    stage.box((2, 0, -9), (9, 9, 9))
    stage.box((-9, 0, -1), (-8, 3, 1), motion=stage.motion((12, 0, 0), speed=20, pause=9))
    stage.level.add_hazard((1, 0, -1), (2, 3, 1))
    stage.level.add_entity(Pickup(item="coin"), ball=((1, 1, 0), 0.3))
    stage.spawn(using=profile(fly={"through": True, "acceleration": 1e6})).hold(0.8, toward=0)
    assert (stage.position, stage.kinds, stage.hero.items) == (approx((8, 0, 0)), ["fly_start"], {})
    if ending == "profile":
        stage.hero.profile = profile()
    else:
        stage.hero.set_state("fly", on=False)
    stage.hero.velocity = (0, 0, 0)
    stage.hold(0.1)
    assert (stage.position, stage.hero.mode) == (approx((9.35, 0, 0), abs=0.01), "walk")


def overhead(rate=60):
    return Stage("planar", rate)


@mark.parametrize("rate", RATES)
@mark.parametrize("way", EIGHT_WAYS)
def test_seen_from_above_every_way_is_as_fast(rate, way):
    stage = overhead(rate).spawn(using=preset("topdown"))
    stage.play(0.5, fw.Input(way, buttons=JUMP))
    heading = np.array([*way, 0]) / np.linalg.norm(way)
    assert stage.velocity == approx(7 * heading)
    stage.hold(0.5)
    assert stage.velocity == approx((0, 0, 0))
    for _ in range(2):
        stage.hold(0.1, buttons=DASH)
        assert stage.velocity == approx(20 * heading)
        stage.hold(0.3)


@mark.parametrize("rate", RATES)
@mark.parametrize("way", [way for way in EIGHT_WAYS if all(way)])
@mark.parametrize("across", [0, 1])
def test_seen_from_above_every_wall_is_slid_along_alike(rate, way, across):
    stage = overhead(rate)
    low, high = [-99, -99], [99, 99]
    low[across], high[across] = sorted([2 * way[across], 3 * way[across]])
    stage.level.add_box(low, high)
    stage.spawn(using=preset("topdown")).play(1, fw.Input(way))
    assert (abs(stage.velocity[1 - across]), stage.velocity[across]) == (approx(7 / math.sqrt(2)), approx(0))
    assert stage.kinds == ["fly_start"]


@mark.parametrize("rate", RATES)
@mark.parametrize("way", [way for way in EIGHT_WAYS if not all(way)])
@mark.parametrize(("clip", "passes"), [(0.05, True), (0.29, True), (0.4, False)])
def test_seen_from_above_a_corner_is_slipped_round(rate, way, clip, passes):
    stage, ahead, aside = overhead(rate), np.array(way), np.array((way[1], -way[0]))
    corners = [ahead * 3 + aside * (0.35 - clip), ahead * 5 + aside * 5]
    stage.level.add_box(np.min(corners, axis=0), np.max(corners, axis=0))
    path = stage.spawn((0, -0.35, 0), preset("topdown")).play(1, fw.Input(way))
    assert np.diff(path[rate // 5 :, :2] @ ahead).min() * rate == approx(7 * passes, abs=1e-6)


@mark.parametrize("rate", RATES)
def test_seen_from_above_a_doorway_is_entered_from_along_its_wall(rate):
    stage = overhead(rate)
    stage.level.add_tiles([(x, 1) for x in range(-9, 20) if x != 3])
    stage.spawn(using=preset("topdown"))
    for start in np.linspace(0, 0.3, 12):
        stage.hero.teleport((start, 0.3))
        assert stage.play(1.5, fw.Input((1, 1)))[-1, 1] > 2, start


@mark.parametrize("frame", FRAMES[:4])
def test_an_adventurer_faces_the_way_that_it_moves_and_still_looks_with_the_camera(frame):
    stage = Stage(frame)
    stage.floor()
    game = fw.Local(stage.level, fw.load_profile("adventure"))
    for keys, forward in [(((1, 0), 0), (0, 0, 1)), (((0, 0), 0), (0, 0, 1)), (((0, 0), fw.Button.AIM), (1, 0, 0))]:
        for _ in range(20):
            game.update(1 / 60, stage.keys(0, keys[0], buttons=keys[1]))
        assert stage.local(game.character.forward) == approx(forward, abs=1e-6)
        assert stage.local(game.player.forward) == approx(forward, abs=1e-6)
        assert stage.local(game.camera.forward) == approx((1, 0, 0), abs=1e-6)
