"""Hazards, checkpoints, goals and falling out of the level."""

import math

import pytest
from pytest import approx, mark
from stage import CROUCH, RATES, Stage, instant


@pytest.fixture(params=[(frame, rate) for frame in ("plain", "planar", "z_up") for rate in RATES], ids=str)
def stage(request):
    stage = Stage(*request.param)
    stage.floor()
    return stage


def zone(stage, kind, low, high, **options):
    getattr(stage.level, f"add_{kind}")(stage.world(low), stage.world(high), **options)


@mark.parametrize("speed", [3, 3000])
def test_a_hazard_of_no_thickness_respawns_inside_the_tick(stage, speed):
    zone(stage, "hazard", (2, 0, -1), (2, 3, 1), name="laser")
    stage.spawn(using=instant(speed))
    while not stage.events:
        assert stage.position[0] < 1.65 + 1e-6
        stage.tick(toward=0, buttons=CROUCH if speed == 3 else 0)
        stage.events = [event for event in stage.events if event.kind != "crouch_start"]
    assert [kind for kind in stage.kinds if kind != "crouch_end"] == ["hazard", "respawn"]
    assert (stage.events[0].name, stage.events[0].tick) == ("laser", stage.sim.tick)
    assert (stage.hero.position, stage.hero.velocity) == ((0, 0, 0), (0, 0, 0))
    assert (stage.hero.mode, stage.hero.height) == ("walk", 1.8)


def test_a_hazard_flush_with_the_floor_counts(stage):
    zone(stage, "hazard", (2, -1, -1), (4, 0, 1))
    stage.spawn().hold(0.6, toward=0)
    assert stage.kinds == ["hazard", "respawn"]


def test_a_hazard_overhead_can_be_ducked(stage):
    zone(stage, "hazard", (1, 1, -1), (2, 3, 1))
    assert stage.spawn().hold(2, toward=0, buttons=CROUCH)[-1, 0] > 4


def test_the_last_checkpoint_is_where_a_respawn_leads(stage):
    zone(stage, "checkpoint", (2, 0, -1), (4, 2, 1), name="first")
    zone(stage, "checkpoint", (6, 0, -1), (8, 2, 1), name="second", at=stage.world((6.5, 0, 0)))
    zone(stage, "hazard", (12, 0, -1), (13, 2, 1))
    stage.spawn().hold(2.2, toward=0)
    assert [(event.kind, event.name) for event in stage.events[:2]] == [
        ("checkpoint", "first"),
        ("checkpoint", "second"),
    ]
    assert stage.kinds[2:] == ["hazard", "respawn"]
    assert stage.local(stage.events[0].point) == approx((3, 0, 0))
    assert stage.local(stage.events[3].point) == approx((6.5, 0, 0))


def test_a_goal_is_reported_on_each_entry(stage):
    zone(stage, "goal", (2, 0, -1), (4, 2, 1), name="finish")
    stage.spawn().hold(1.5, toward=0)
    assert [(event.kind, event.name) for event in stage.events] == [("goal", "finish")]
    stage.hold(1.5, toward=180)
    assert stage.kinds == ["goal", "goal"]


def test_falling_far_below_the_level_respawns(stage):
    stage.spawn((499, 0, 0))
    while "lost" not in stage.kinds:
        assert stage.position[1] > -50
        stage.tick(toward=0)
    assert stage.kinds == ["fall", "lost", "respawn"]
    assert stage.position == approx((499, 0, 0))


@mark.parametrize(("z", "touched"), [(0, True), (3.6, True), (4.2, False)])
def test_a_turned_volume_is_where_it_looks(z, touched):
    stage = Stage()
    stage.floor()
    turn = (0, math.sin(math.pi / 8), 0, math.cos(math.pi / 8))
    stage.level.add_goal((5, 0, -0.1), (15, 2, 0.1), rotation=turn)
    stage.spawn((0, 0, z)).hold(4, toward=0)
    assert stage.kinds == ["goal"] * touched
