"""The shape of a fall, corners, openings, and what a jump takes from a platform."""

import numpy as np
from pytest import approx, mark
from stage import FRAMES, JUMP, RATES, Stage, instant, preset, profile

import footwork as fw
from footwork.profile import PRESETS

DASH = fw.Button.DASH
pytestmark = [mark.parametrize("rate", RATES), mark.parametrize("frame", FRAMES[2:])]


def vertical_speeds(stage, seconds, **keys):
    return np.diff(stage.hold(seconds, **keys)[:, 1]) * stage.rate


def test_a_fall_has_a_top_speed_that_holding_down_raises(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((-9, -900), (9, -900))
    stage.spawn(using=profile(fall={"max_speed": 12, "fast_speed": 18}))
    assert vertical_speeds(stage, 1.5).min() == approx(-12)
    assert vertical_speeds(stage, 1, lift=-1).min() == approx(-18)
    assert vertical_speeds(stage, 0.3)[-1] == approx(-12)


def test_an_empty_fall_table_changes_nothing(frame, rate):
    paths = []
    for using in profile(), profile(fall={}):
        stage = Stage(frame, rate)
        stage.floor()
        paths.append(stage.spawn(using=using).hold(1, toward=0, buttons=JUMP))
    assert paths[0] == approx(paths[1], abs=1e-9)


def test_gravity_is_scaled_only_on_the_way_down(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((-9, 0), (0.5, 0))
    stage.outline((-9, -90), (90, -90))
    stage.spawn(using=profile(fall={"gravity_scale": 2}))
    gravity = -np.diff(vertical_speeds(stage, 1, toward=0, buttons=JUMP)) * rate
    assert (gravity[: rate // 4], gravity[rate // 2 :]) == (approx(20), approx(40))


@mark.parametrize("height", [0.3, 1.2, 4])
def test_a_held_jump_hangs_at_its_top_and_still_reaches_its_height(frame, rate, height):
    stage = Stage(frame, rate)
    stage.floor()
    stage.spawn(using=profile(jump={"height": height}, fall={"apex_scale": 0.5, "apex_speed": 3}))
    heights = stage.hold(1.6, buttons=JUMP)[:, 1]
    top = heights.argmax()
    assert heights[top] == approx(height, rel=0.01)
    assert (2 * heights[top] - heights[top - 1] - heights[top + 1]) * rate**2 == approx(10)
    stage.tick()
    stage.tick(buttons=JUMP)
    heights = stage.hold(1)[:, 1]
    assert -np.diff(heights[1:4], 2)[0] * rate**2 == approx(20)


@mark.parametrize("shape", ["flat", "capsule"])
@mark.parametrize("side", [1, -1])
@mark.parametrize("clip", [0.01, 0.24])
def test_a_head_that_clips_a_corner_slips_round_and_loses_no_speed(frame, rate, shape, side, clip):
    stage = Stage(frame, rate)
    stage.floor()
    free = stage.spawn((20, 0, 0), using := preset("precision", body={"shape": shape})).hold(0.3, buttons=JUMP)
    stage.box((side * (0.35 - clip), 2, -5), (side * 5, 3, 5))
    path = stage.spawn(using=using).hold(0.3, buttons=JUMP)
    assert (path[:, 1], path[-1, 0]) == (approx(free[:, 1], abs=1e-6), approx(-side * clip, abs=1e-4))


@mark.parametrize(("corner", "clip", "gap"), [(0.25, 0.27, 9), (0, 0.1, 9), (0.25, 0.1, 0.65)])
def test_a_deeper_clip_or_too_narrow_a_gap_stops_the_head(frame, rate, corner, clip, gap):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((0.35 - clip, 2, -5), (5, 3, 5))
    stage.box((-15, 2, -5), (0.35 - clip - gap, 3, 5))
    path = stage.spawn(using=preset("precision", jump={"corner": corner})).hold(0.5, buttons=JUMP)
    assert (path[:, 1].max(), path[:, 0]) == (approx(1.1, abs=1e-6), approx(0, abs=1e-6))


@mark.parametrize(("clip", "pops"), [(0.02, True), (0.24, True), (0.27, False)])
def test_a_dash_that_clips_a_ledge_pops_onto_it(frame, rate, clip, pops):
    stage = Stage(frame, rate)
    stage.box((1.5, -9, -5), (9, clip, 5))
    path = stage.spawn(using=preset("precision")).hold(0.13, toward=0, buttons=DASH)
    assert path[-1] == approx((20 * (len(path) - 1) / rate, clip, 0) if pops else (1.15, 0, 0), abs=1e-4)


@mark.parametrize("name", ["precision", "platformer"])
@mark.parametrize("tiled", [False, True])
def test_a_fall_down_a_wall_enters_the_opening_that_it_steers_at(frame, rate, name, tiled):
    stage = Stage(frame, rate)
    for low, high in [(y, y + 1) for y in range(-9, 14) if y] if tiled else [(-9, 0), (1, 14)]:
        stage.box((0, low, -5), (9, high, 5))
    stage.spawn(using=fw.load_profile({key: value for key, value in PRESETS[name].items() if key != "wall_slide"}))
    for height in np.linspace(1.2, 12, 100 if (frame, rate, tiled) == ("planar", 60, False) else 7):
        stage.hero.teleport(stage.world((-0.35, height, 0)))
        while not stage.hero.grounded and stage.position[1] > -2:
            stage.tick(toward=0)
        stage.hold(0.2, toward=0)
        assert (stage.position[0] > 0.3, stage.position[1]) == (True, approx(0, abs=1e-6)), height


@mark.parametrize(("opening", "toward"), [(0.85, 0), (1, None)])
def test_a_fall_passes_an_opening_that_is_too_low_or_not_steered_at(frame, rate, opening, toward):
    stage = Stage(frame, rate)
    stage.box((0, -30, -5), (9, 0, 5))
    stage.box((0, opening, -5), (9, 9, 5))
    assert stage.spawn((-0.35, 3, 0), preset("precision")).hold(1.6, toward=toward)[-1, 1] < -1


def test_a_jump_that_falls_short_of_a_sill_gets_no_help(frame, rate):
    stage = Stage(frame, rate)
    stage.floor()
    stage.box((0, 0, -5), (9, 1.4, 5))
    stage.box((0, 3.4, -5), (9, 9, 5))
    assert stage.spawn((-0.35, 0, 0)).hold(1.5, toward=0, buttons=JUMP)[-1, 1] == approx(0, abs=1e-6)


@mark.parametrize(("name", "lift"), [("precision", -1), ("platformer", -1), ("precision", 0)])
def test_a_run_drops_into_a_hole_only_if_it_steers_down(frame, rate, name, lift):
    stage = Stage(frame, rate)
    stage.box((-9, -30, -5), (0, 0, 5))
    stage.box((1, -30, -5), (30, 0, 5))
    stage.spawn(using=preset(name, **({"wall_slide": {"speed": 99}} if name == "precision" else {})))
    for start in np.linspace(-3, -2.6, 12):
        stage.hero.teleport(stage.world((start, 0, 0)))
        end = stage.hold(0.9, toward=0, lift=lift)[-1]
        assert end[1] < -1 if lift else (end[0] > 5 and end[1] == approx(0, abs=1e-5)), start


@mark.parametrize(("wait", "kept"), [(0, True), (0.04, True), (0.09, True), (0.17, False)])
@mark.parametrize("distance", [4, 4.03])
def test_a_jump_just_after_a_platform_stops_keeps_its_speed(frame, rate, wait, kept, distance):
    stage = Stage(frame, rate)
    stage.box((-1, -0.5, -1), (1, 0, 1), motion=stage.motion((distance, 0, 0), speed=8, pause=1))
    stage.spawn()
    while stage.position[0] < distance - 8 / rate - 1e-6:
        stage.tick()
    for _ in range(int(wait * rate)):
        stage.tick()
    stage.hold(0.2, buttons=JUMP)
    assert stage.velocity[0] == approx(8 * kept, abs=1e-6)


def test_a_platforms_speed_is_forgotten_on_other_ground(frame, rate):
    stage = Stage(frame, rate)
    stage.outline((0, 0), (9, 0))
    stage.box(
        (-3, -0.5, -1),
        (-0.01, 0, 1),
        motion=stage.motion((0, 0, 0.9) if frame != "planar" else (-0.1, 0, 0), speed=0.5),
    )
    stage.spawn((-1, 0, 0), instant(6))
    while stage.position[0] < 0.2:
        stage.tick(toward=0)
    stage.hold(0.2, buttons=JUMP)
    assert stage.velocity[::2] == approx((0, 0), abs=1e-6)


@mark.parametrize("speed", [2, 3, 6])
def test_a_descending_lift_never_weakens_a_jump(frame, rate, speed):
    stage = Stage(frame, rate)
    stage.box((-1, -0.5, -1), (1, 0, 1), motion=stage.motion((0, -40, 0), speed=speed))
    stage.spawn().hold(0.5)
    path = stage.hold(2.5, buttons=JUMP)
    assert (path[:, 1].max() - path[0, 1], stage.kinds) == (approx(1.2, rel=0.01), ["jump", "land"])
