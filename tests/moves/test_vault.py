"""The vault, a sentence at a time. The ledge's face is at x = 0."""

import numpy as np
import pytest
from pytest import approx, mark
from stage import CROUCH, FRAMES, JUMP, RATES, Stage, parkour, tan

import footwork as fw


@pytest.fixture(params=[(frame, rate) for frame in FRAMES for rate in RATES], ids=str)
def stage(request):
    stage = Stage(*request.param)
    stage.floor()
    return stage


def ledge(stage, height=1.2, **options):
    stage.box((0, 0, -5), (40, height, 5), **options)


def tries(stage, x=-0.5):
    stage.spawn((x, 0, 0), parkour()).tick(toward=0, push=0.01)
    possible = stage.hero.state("vault").possible
    stage.tick(toward=0, push=0.01, buttons=JUMP)
    assert stage.kinds == ["vault_start" if possible else "jump"]
    return possible


@mark.parametrize(("height", "vaults"), [(0.48, False), (0.5, True), (1.7, True), (1.72, False), (5, False)])
def test_the_ledge_is_between_half_a_metre_and_1_7(stage, height, vaults):
    ledge(stage, height)
    assert tries(stage) == vaults


@mark.parametrize(("x", "vaults"), [(-0.35, True), (-0.68, True), (-0.72, False)])
def test_it_is_found_0_7_ahead(stage, x, vaults):
    ledge(stage)
    assert tries(stage, x) == vaults


@mark.parametrize(("degrees", "vaults"), [(30, True), (-30, True), (50, False)])
def test_its_top_is_walkable(stage, degrees, vaults):
    stage.outline((0, 0), (0, 1), (1, 1 + tan(degrees)))
    assert tries(stage) == vaults
    assert stage.hold(0.25)[-1, 1] > 0.7 or not vaults


@mark.parametrize(
    ("low", "high", "vaults"),
    [((0, 3.1), (3, 4), True), ((0, 2.9), (3, 4), False), ((-3, 2.5), (-0.6, 4), False), ((0.5, 0), (3, 4), False)],
    ids=["room", "low roof there", "low roof on the way", "wall there"],
)
def test_the_whole_capsule_needs_room(stage, low, high, vaults):
    ledge(stage)
    stage.box((*low, -5), (*high, 5))
    assert tries(stage) == vaults


@mark.parametrize("shape", ["ramp", "stairs"])
def test_a_slope_or_stairs_is_no_ledge(stage, shape):
    steps = [(0.25 * i, 0.2 * (i + up)) for i in range(60) for up in (0, 1)]
    stage.outline(*(steps if shape == "stairs" else [(0, 0), (15, 15 * tan(44))]))
    stage.spawn((-2, 0, 0), parkour()).hold(0.4, toward=0)
    stage.hold(1, toward=0, buttons=JUMP)
    assert "vault_start" not in stage.kinds


@mark.parametrize("height", [0.5, 1.7])
def test_it_takes_a_fifth_of_a_second_and_shows_its_progress(stage, height):
    ledge(stage, height)
    stage.spawn((-0.5, 0, 0), parkour())
    progress = []
    for tick in range(stage.rate // 5):
        stage.tick(toward=0, buttons=JUMP if tick == 0 else 0)
        progress.append(stage.hero.state("vault").progress)
    assert progress == approx(np.linspace(0, 1, len(progress) + 1)[1:])
    assert (stage.position, stage.hero.grounded) == (approx((0.2, height, 0), abs=1e-6), True)
    assert stage.hold(0.5)[-1] == approx((0.2, height, 0), abs=1e-6)
    assert (stage.kinds, stage.hero.state("vault").progress) == (["vault_start", "land", "vault_end"], 0)


def test_a_held_jump_vaults_from_the_air_and_loses_no_speed(stage):
    ledge(stage, 2.4)
    stage.spawn((-12, 0, 0), parkour())
    while stage.position[0] < -4:
        stage.tick(toward=0)
    while "vault_end" not in stage.kinds:
        assert stage.tick(toward=0, buttons=JUMP)[-1, 0] < 1
    assert (stage.position[1], stage.velocity) == (approx(2.4), approx((10, 0, 0), abs=1e-6))
    stage.hold(0.5, toward=0, buttons=JUMP)
    assert stage.kinds == ["jump", "vault_start", "land", "vault_end"]


def test_a_press_during_it_jumps_as_it_ends(stage):
    ledge(stage)
    tries(stage)
    stage.hold(0.1, toward=0)
    stage.hold(0.2, toward=0, buttons=JUMP)
    ends = [event for event in stage.events if event.kind in ("jump", "vault_end")]
    assert [event.tick for event in ends] == [ends[0].tick] * 2


def test_it_works_out_of_a_slide(stage):
    ledge(stage)
    stage.spawn((-9, 0, 0), parkour()).hold(0.5, toward=0)
    while stage.position[0] < -0.7:
        stage.tick(toward=0, buttons=CROUCH)
    assert stage.hold(0.25, toward=0, buttons=JUMP)[-1, 1] == approx(1.2)


@mark.parametrize("path", [(40, 0, 0), (-40, 0, 0), (0, -1, 0)])
def test_it_ends_at_rest_on_a_ledge_that_moves(stage, path):
    ledge(
        stage, 1.4, name="ledge", motion=stage.motion(path, speed=0.4 if path[1] else 3), pivot=stage.world((0, 1.4, 0))
    )
    stage.spawn((-0.4, 0, 0), parkour()).tick(toward=0, buttons=JUMP)
    stage.hold(0.5)
    on_it = stage.position - stage.local(stage.sim.collider("ledge").position)
    assert on_it == approx((0.3, 0, 0), abs=0.11)


@mark.parametrize("rate", RATES)
def test_the_hands_dip_for_its_length_and_the_view_tilts_in_a_slide(rate):
    stage = Stage("plain", rate)
    stage.floor()
    stage.box((0.5, 0, -5), (90, 1.2, 5))
    game = fw.Local(stage.level, parkour(), tick_rate=rate)

    def camera_after(seconds, buttons):
        for _ in range(round(seconds * 100)):
            game.update(0.01, stage.keys(0, buttons=buttons))
        return game.camera

    assert camera_after(0.19, JUMP).hand_dip > 0.9
    assert camera_after(0.5, JUMP).hand_dip < 0.01
    assert camera_after(0.7, CROUCH).roll == approx(4, abs=0.1)
