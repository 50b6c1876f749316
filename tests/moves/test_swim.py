"""Swimming and wading."""

import numpy as np
from pytest import approx, fixture, mark
from stage import FRAMES, JUMP, RATES, Stage, preset, profile

import footwork as fw
from footwork.entities import Water

AFLOAT = -0.78 * 1.8


@fixture(params=[(frame, rate) for frame in FRAMES[2:] for rate in RATES], ids=str)
def stage(request):
    return Stage(*request.param)


def pool(stage, depth=20, seams=()):
    """Its surface is at y = 0."""
    stage.outline((-99, -depth), (99, -depth))
    sides = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
    for low, high in zip([-depth, *seams], [*seams, 0], strict=True):
        if stage.planar:
            stage.level.add_entity(Water(), box=((-60, low), (60, high)))
        else:
            corners = stage.world([(x, y, z) for z in (-60, 60) for y in (low, high) for x in (-60, 60)])
            faces = [face for a, b, c, d in sides for face in ((a, b, c), (a, c, d))]
            stage.level.add_entity(Water(), mesh=(corners, faces))
    return stage


@mark.parametrize("start", [8, -7])
def test_a_swimmer_settles_with_its_head_out_and_does_not_bob(stage, start):
    heights = pool(stage, seams=(-5, -2)).spawn((0, start, 0), profile(swim={})).hold(9)[:, 1]
    assert (heights[-1], stage.hero.mode) == (approx(AFLOAT, abs=0.002), "swim")
    assert np.diff(heights[heights.argmin() :]).min() > -1e-9
    assert [kind for kind in stage.kinds if kind != "splash"] == ["swim_start"]


def test_water_drags(stage):
    path = pool(stage).spawn((0, 20, 0), profile(swim={})).hold(4)
    assert -7 < path[:, 1].min() < -4


def test_a_swimmer_goes_along_its_look_or_its_stick(stage):
    pool(stage).spawn((0, -4, 0), profile(swim={}))
    stage.play(2, fw.Input((1, -1)) if stage.planar else stage.keys(0, pitch=-45))
    assert stage.velocity == approx((2.828, -2.828, 0), abs=0.01)


def test_swimming_up_stops_at_the_surface(stage):
    path = pool(stage).spawn((0, -4, 0), profile(swim={})).hold(3, toward=0, lift=1)
    assert (path[:, 1].max(), stage.kinds.count("swim_end")) == (approx(AFLOAT, abs=0.002), 0)


@mark.parametrize("name", ["adventure", "precision", "basic"])
@mark.parametrize(("bank", "cleared"), [(0.5, True), (2, False)])
def test_a_jump_at_the_surface_clears_a_low_bank(stage, name, bank, cleared):
    pool(stage).box((0, -20, -9), (99, bank, 9))
    stage.spawn((-1, -1, 0), preset(name, swim={})).hold(2, toward=0)
    stage.tick(toward=0, buttons=JUMP)
    assert (stage.hold(2, toward=0)[-1, 0] > 1) == cleared


def test_there_is_no_jump_from_the_bottom(stage):
    pool(stage, 5).spawn((0, -5, 0), profile(swim={})).hold(0.1)
    stage.hold(0.5, buttons=JUMP)
    assert ("jump" in stage.kinds, 0 < stage.velocity[1] <= 4) == (False, True)


def test_shallow_water_only_slows_the_walk(stage):
    pool(stage, 1.2).spawn((0, -1.2, 0), profile(swim={})).hold(1, toward=0)
    assert (stage.velocity[0], stage.hero.mode) == (approx(3.6), "walk")
    assert stage.hold(1, buttons=JUMP)[:, 1].max() == approx(0, abs=0.012)


def test_a_swimmer_walks_out_up_a_beach(stage):
    pool(stage).outline((0, -4), (12, 1), (99, 1))
    path = stage.spawn((0, AFLOAT, 0), profile(swim={})).hold(5, toward=0)
    assert (path[-1, 1], stage.kinds.count("swim_start")) == (approx(1), 1)


def test_breath_is_optional_and_shown_and_running_out_hurts(stage):
    pool(stage).spawn((0, -20, 0), profile(swim={})).hold(3, lift=-1)
    assert (stage.hero.state("swim").breath, stage.hero.health) == (1, 100)
    stage.spawn((0, -6, 0), profile(swim={"breath": 1})).hold(2.5, lift=-1)
    assert (stage.hero.state("swim").breath, stage.hero.health) == (0, 60)
    stage.hero.teleport(stage.world((0, AFLOAT, 0)))
    stage.hold(1.1)
    assert (stage.hero.state("swim").breath, stage.hero.health) == (1, 60)
    assert "swim.breath" in fw.Local(stage.level, stage.hero.profile).player.shown


@mark.parametrize("planar", [False, True])
def test_a_swimmer_floats_on_a_planet_of_water(planar):
    level = fw.Level(planar=planar)
    level.add_ball((0, 0, 0), 4)
    level.add_entity(Water(), ball=((0, 0, 0), 10))
    level.add_gravity(toward=(0, 0, 0), reach=30)
    sim = fw.Simulation(level)
    hero = sim.spawn(profile(swim={}), at=(-9, -9, 0))
    for _ in range(400):
        sim.step()
    assert np.linalg.norm(hero.position) == approx(10 + AFLOAT, abs=0.01)
