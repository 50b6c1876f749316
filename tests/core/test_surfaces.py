"""Grip, pace, bounce and flow, in every frame and at the slowest and the fastest rate."""

import numpy as np
import pytest
from pytest import approx, mark
from stage import CROUCH, JUMP, parkour, profile
from yard import SETTINGS, Yard, behavior

import footwork as fw
from footwork.entities import Pushable

everywhere = mark.parametrize(("place", "rate"), SETTINGS)
WALKER = profile(walk={"speed": 6, "acceleration": 30, "braking": 30})


def floored(place="plain", rate=60, name="", flow=(0, 0, 0), **settings):
    yard = Yard(place, rate, floor=False)
    yard.box((-90, -1, -90), (90, 0, 90), surface=fw.Surface(name, flow=yard.world(flow), **settings))
    return yard


def run(yard, seconds, push=1, buttons=0):
    """Toward +X."""
    keys = fw.Input((push, 0), buttons=buttons) if yard.planar else yard.keys(0, (0, push), buttons=buttons)
    return yard.play(seconds, keys)


@everywhere
@mark.parametrize("grip", [0.1, 2])
def test_grip_multiplies_acceleration_and_braking(place, rate, grip):
    yard = floored(place, rate, grip=grip).spawn(using=WALKER)
    run(yard, 1 / 15)
    assert yard.velocity[0] == approx(30 * grip / 15, rel=1e-3)
    start = run(yard, 3)[-1]
    assert yard.velocity[0] == approx(6, rel=1e-3)
    assert run(yard, 3, 0)[-1][0] - start[0] == approx(36 / (60 * grip), abs=6 / rate)


@everywhere
@mark.parametrize("pace", [0, 0.5, 1.5])
def test_pace_multiplies_the_top_speed(place, rate, pace):
    yard = floored(place, rate, pace=pace).spawn(using=WALKER)
    run(yard, 1)
    assert yard.velocity[0] == approx(6 * pace, abs=1e-3)


def test_with_no_grip_a_character_keeps_its_speed_and_can_still_jump():
    yard = floored(grip=0).spawn(using=WALKER)
    yard.hero.velocity = (3, 0, 0)
    assert run(yard, 1, -1)[-1] == approx((3, 0, 0))
    assert run(yard, 0.5, 0, JUMP)[:, 1].max() > 1


def test_a_slide_goes_further_on_ice():
    lengths = []
    for grip in (1, 0.2):
        yard = floored(grip=grip).spawn(using=parkour())
        start = run(yard, 3)[-1][0]
        lengths.append(run(yard, 0.6, 1, CROUCH)[-1][0] - start)
        assert "slide_start" in yard.kinds
    assert lengths[1] > lengths[0] + 0.3


@everywhere
@mark.parametrize("bounce", [0.5, 1, 1.2])
def test_a_bounce_gives_back_its_share_of_the_speed(place, rate, bounce):
    yard = floored(place, rate, bounce=bounce).spawn((0, 3, 0))
    while "bounce" not in yard.kinds:
        assert run(yard, 0, 0)[0][1] > -1e-6
        assert yard.sim.tick < 3 * rate
    heights = run(yard, 0.8, 0)[:, 1]
    assert heights.max() == approx(3 * bounce**2, rel=0.02)


@everywhere
def test_a_weak_bounce_settles_and_a_perfect_one_goes_on(place, rate):
    weak, perfect = (floored(place, rate, bounce=bounce).spawn((0, 2, 0)) for bounce in (0.6, 1))
    run(weak, 5, 0)
    assert weak.hero.grounded
    assert run(perfect, 12, 0)[-2 * rate :, 1].max() == approx(2, rel=0.03)


@everywhere
def test_a_belt_carries_a_character_which_keeps_that_speed_in_a_jump(place, rate):
    yard = floored(place, rate, flow=(2, 0, 0)).spawn(using=WALKER)
    first = run(yard, 0.5, 0)[-1]
    assert run(yard, 1, 0)[-1] - first == approx((2, 0, 0), abs=2e-3)
    for push, buttons, speed in [(0, JUMP, 2), (1, 0, 8), (-1, 0, -4)]:
        run(yard, 0 if buttons else 1.5, push, buttons)
        path = run(yard, 0.3, push, buttons)
        assert np.diff(path[:, 0]) * rate == approx(speed, abs=0.01)
        assert yard.hero.grounded == (not buttons)


@everywhere
def test_a_belt_carries_crates_and_props(place, rate):
    yard = floored(place, rate, flow=(2, 0, 0))
    yard.cube((0, 0.1), Pushable(), name="crate")
    yard.level.add_prop(yard.world((5, 0.3, 0)), bounce=0)
    run(yard.spawn((-9, 0, 0)), 3, 0)
    before = yard.where("crate"), yard.local(yard.sim.props[0].position)
    run(yard, 1, 0)
    assert yard.where("crate") - before[0] == approx((2, 0, 0), abs=0.01)
    assert yard.local(yard.sim.props[0].position) - before[1] == approx((2, 0, 0), abs=0.1)


@mark.parametrize("speed", [2, 50, 1000])
def test_a_belt_neither_crushes_against_a_wall_nor_carries_through_it(speed):
    yard = floored(flow=(speed, 0, 0))
    yard.wall((3, -9), (3, 9))
    assert run(yard.spawn(), 3, 0)[-1] == approx((2.65, 0, 0))
    assert not {"crushed", "respawn"} & set(yard.kinds)


def test_a_belt_turns_with_its_platform():
    yard = Yard(floor=False)
    yard.box((-9, -1, -9), (9, 0, 9), motion=fw.Motion(spin=10, phase=9), surface=fw.Surface(flow=(2, 0, 0)))
    path = run(yard.spawn(), 0.2, 0)
    assert (path[-1] - path[-2]) * 60 == approx((0, 0, -2), abs=0.2)


@mark.parametrize("kind", ["box", "mesh", "platform", "collider", "entity", "added", "tiles", "polygon", "polyline"])
def test_any_solid_has_a_name_for_footsteps(kind):
    level, wood = fw.Level(planar=kind in ("tiles", "polygon", "polyline")), {"surface": fw.Surface("wood")}
    box = (-2, -1, -2), (2, 0, 2)
    {
        "box": lambda: level.add_box(*box, **wood),
        "mesh": lambda: level.add_mesh([(-9, 0, -9), (9, 0, -9), (0, 0, 9)], [(0, 2, 1)], **wood),
        "platform": lambda: level.add_box(*box, motion=fw.Motion([(1, 0, 0)]), **wood),
        "collider": lambda: level.add_box(*box, name="raft", movable=True, **wood),
        "entity": lambda: level.add_entity(box=box, solid=True, **wood),
        "tiles": lambda: level.add_tiles([(-1, -1), (0, -1)], **wood),
        "polygon": lambda: level.add_polygon([(-2, 0), (0, -1), (2, 0)], **wood),
        "polyline": lambda: level.add_polyline([(-2, 0), (2, 0)], **wood),
    }.get(kind, lambda: None)()
    game = fw.Local(level, profile())
    if kind == "added":
        game.simulation.add_entity(box=box, solid=True, **wood)
    game.character.teleport((0, 1, 0))
    events = game.update(0.05, fw.Input())
    assert game.character.surface == game.player.surface == ""
    for _ in range(30):
        events += game.update(1 / 60, fw.Input())
    assert game.character.surface == game.player.surface == "wood"
    assert [each.name for each in events if each.kind == "land"] == ["wood"]


@everywhere
def test_the_surface_changes_at_a_seam_and_a_users_code_can_read_it(place, rate):
    yard, seen = Yard(place, rate, floor=False), []
    yard.box((-9, -1, -9), (2, 0, 9))
    yard.box((2, -1, -9), (40, 0, 9), surface=fw.Surface("mud", pace=0.5))
    yard.put((-9, 0), (40, 2), behavior(stay=lambda entity, state, body: seen.append(body.surface)))
    path = run(yard.spawn(using=WALKER), 1)
    assert (seen[0], seen[-1]) == (fw.Surface(), fw.Surface("mud", pace=0.5))
    assert path[seen.index(seen[-1])][0] == approx(2, abs=0.01 + 6 / rate)


@mark.parametrize(
    "wrong", [{"grip": -1}, {"pace": 11}, {"bounce": float("nan")}, {"flow": 2}, {"flow": (1e4, 0)}, {"name": 3}]
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(fw.FootworkError, match=next(iter(wrong))):
        fw.Surface(**wrong)
