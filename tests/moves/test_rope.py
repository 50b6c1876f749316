"""Swinging, wrapping and climbing."""

import math
from itertools import pairwise

import numpy as np
from archery import ARCHER, FIRE, ROPE, Range, archer, marksman, path_length
from clearance import crossings
from pytest import approx, mark
from stage import FRAMES, JUMP, RATES

import footwork as fw

EVERY = mark.parametrize(("frame", "rate"), [(frame, rate) for frame in FRAMES for rate in RATES])
IN_EACH_FRAME = mark.parametrize("frame", FRAMES)
UNDAMPED = marksman(rope={"damping": 0})
WEIGHTLESS = marksman(body={"gravity": 0}, rope={"damping": 0})


def pendulum(frame="plain", rate=60, degrees=30, length=5, using=UNDAMPED):
    """Let go that far clockwise from straight below a tiny peg at (0, 20)."""
    stage = Range(frame, rate)
    stage.outline((-0.003, 20), (0, 20.003), (0.003, 20), (0, 19.997), (-0.003, 20), one_way=True)
    x, y = -length * math.sin(math.radians(degrees)), 20 - length * math.cos(math.radians(degrees))
    return (
        stage.spawn((x, y - 0.9, 0), using).attach(0, 20)
        if using.body.gravity == 0
        else stage.hang((0, 20), using, (x, y - 0.9, 0))
    )


def pillar(stage, x, y, half=0.5):
    stage.box((x - half, y - half, -9), (x + half, y + half, 9))


def energy(stage):
    """As a height."""
    return np.dot(stage.velocity, stage.velocity) / 100 + stage.local(stage.hero.center)[1]


def until(stage, condition, seconds=20, **keys):
    for _ in range(seconds * stage.rate):
        if condition():
            return
        stage.swing(0, **keys)
    raise AssertionError(f"it never happened; the rope is {stage.rope.round(2).tolist()}")


@EVERY
@mark.parametrize("length", [2, 12])
def test_a_small_swing_has_a_pendulums_period(frame, rate, length):
    x = pendulum(frame, rate, 5, length).swing(8)[:, 0]
    passes = [at - x[at] / (x[at + 1] - x[at]) for at in range(len(x) - 1) if x[at] < 0 <= x[at + 1]]
    assert np.diff(passes).mean() / rate == approx(2 * math.pi * math.sqrt(length / 50), rel=0.005)


@EVERY
@mark.parametrize(("degrees", "length"), [(10, 5), (45, 2), (75, 9)])
def test_an_undamped_swing_keeps_its_height_and_never_creeps_up(frame, rate, degrees, length):
    stage = pendulum(frame, rate, degrees, length)
    start, drop = stage.local(stage.hero.center)[1], length * (1 - math.cos(math.radians(degrees)))
    heights = stage.swing(15)[:, 1]
    assert start - 0.02 * drop < heights[-3 * rate :].max() <= heights.max() <= start + 1e-6


@mark.parametrize("rate", RATES)
def test_damping_is_half_a_second_and_only_while_attached(rate):
    stage = pendulum(rate=rate, degrees=0, using=marksman(body={"gravity": 0}, walk={"air_control": 0}))
    stage.hero.velocity = (0, 1, 0)
    stage.swing(2)
    assert stage.velocity[1] == approx(math.exp(-1), rel=1e-3)
    stage.shoot(0)
    speed = stage.velocity[1]
    stage.play(1, stage.aim(0))
    assert stage.velocity[1] == speed


@IN_EACH_FRAME
def test_a_slack_rope_does_nothing_and_an_anchor_below_pushes_nothing(frame):
    stage = Range(frame)
    stage.outline((2, -9), (3, -9), one_way=True)
    path = stage.hang((2.5, -9), UNDAMPED).swing(1.5)[:, :2]
    falling = path[(path[:, 1] < 0.9 - 1e-6) & (np.arange(90) < 45)]
    assert falling[:, 1] == approx(0.9 - 25 * (np.arange(1, len(falling) + 1) / 60) ** 2)
    assert (falling[:, 0], path[:, 1].min()) == (approx(0), approx(-9 - math.hypot(9.9, 2.5), abs=0.02))


@IN_EACH_FRAME
def test_a_swing_still_collides(frame):
    stage = pendulum(frame, degrees=60)
    stage.outline((1, 0), (1, 18))
    assert stage.swing(3)[:, 0].max() == approx(0.65)


@IN_EACH_FRAME
@mark.parametrize("push", [1, -1, 0.5])
@mark.parametrize("degrees", [0, 50, 130, 180, -130, -50, 89, 91, -89, -91])
def test_the_push_is_along_the_arc_with_the_sticks_sign(frame, push, degrees):
    stage = pendulum(frame, 240, degrees, 9, WEIGHTLESS)
    stage.swing(0.1, push)
    counter_clockwise = np.array([math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)), 0])
    sense = 1 if abs(counter_clockwise[0]) < 0.05 else np.sign(counter_clockwise[0])
    assert stage.velocity == approx(0.7 * push * sense * counter_clockwise, abs=0.01)


def test_the_push_stops_adding_at_7_m_s():
    stage = pendulum(degrees=0, length=40, using=WEIGHTLESS)
    stage.swing(3, 1)
    assert np.linalg.norm(stage.velocity) == approx(7, abs=0.01)
    stage.hero.velocity = np.multiply(stage.hero.velocity, 2)
    stage.swing(0.5, 1)
    assert np.linalg.norm(stage.velocity) == approx(14, abs=0.02)


@EVERY
def test_jumping_lets_go_and_adds_its_share(frame, rate):
    stage = pendulum(frame, rate, using=marksman(walk={"air_control": 0}))
    stage.swing(0.6)
    before = stage.velocity
    stage.play(0, stage.aim(0, buttons=JUMP))
    assert stage.velocity - before == approx((0, 0.7 * math.sqrt(120) - 50 / rate, 0))
    assert (stage.kinds[-2:], stage.hero.rope, stage.hero.mode) == (["jump", "rope_end"], (), "air")


@EVERY
@mark.parametrize("anchor", [(3, 3), (2, 9), (-6, 0)])
def test_on_the_ground_it_walks_to_the_end_of_the_rope_and_stands(frame, rate, anchor):
    stage = Range(frame, rate)
    stage.floor()
    stage.outline((-9, anchor[1]), (9, anchor[1]), one_way=True)
    stage.spawn(using=marksman()).attach(*anchor)
    toward = np.sign(anchor[0])
    assert stage.swing(0.3, toward)[-1, 0] * toward > 0.7
    path = stage.swing(2, -toward)
    assert (abs(path[-1, 0]) < 0.07, np.ptp(path[-rate // 2 :], axis=0)) == (True, approx(0, abs=1e-4))
    assert stage.kinds == ["draw", "release", "rope_attach", "rope_start"]


@EVERY
def test_climbing_changes_the_length_between_1_m_and_the_first(frame, rate):
    stage = pendulum(frame, rate, 0, 8)
    assert stage.swing(1, lift=1)[-1, 1] == approx(15, abs=0.01)
    assert stage.swing(0.5)[:, 1] == approx(15, abs=0.01)
    assert stage.swing(2, lift=1)[-1, 1] == approx(19, abs=0.01)
    descent = stage.swing(3, lift=-1)[:, 1]
    assert np.diff(descent)[rate // 4 : 2 * rate] * rate == approx(-3, abs=0.01)
    assert descent[-1] == approx(12, abs=0.01)


@IN_EACH_FRAME
def test_climbing_lifts_off_the_ground_and_a_roof_stops_it(frame):
    stage = Range(frame)
    stage.floor()
    stage.outline((-9, 5), (9, 5))
    stage.spawn(using=marksman(rope={"min_length": 0.1})).attach(1, 5).swing(6, lift=1)
    assert (stage.position[1], stage.hero.state("rope").length) == (approx(3.2, abs=0.01), approx(0.9, abs=0.02))


@EVERY
def test_the_rope_bends_round_a_corner_and_comes_off_again_with_no_gain(frame, rate):
    stage = pendulum(frame, rate, 40, 8)
    stage.box((0.5, 16, -9), (3, 17, 9))
    start, seen = energy(stage), []
    energies = stage.swing(6, watch=lambda: seen.append((stage.bends, stage.local(stage.hero.center))) or energy(stage))
    bent = [(bends, center) for bends, center in seen if bends]
    assert {str(bends) for bends, _ in bent} == {"[[0.5, 16.0]]"}
    assert [math.dist(center[:2], (0.5, 16)) for _, center in bent] == approx([8 - 16.25**0.5] * len(bent), abs=0.015)
    assert all(bool(bends) == (center[0] > (20 - center[1]) / 8) for bends, center in seen if abs(center[0] - 1) > 0.02)
    assert sum(bool(a[0]) != bool(b[0]) for a, b in pairwise(seen)) >= 4
    assert max(center[1] for _, center in seen) <= start + 1e-3
    assert start - 0.1 < energies[-1] < start + 0.02


@EVERY
def test_the_rope_bends_while_the_arrow_flies_and_keeps_that(frame, rate):
    stage = Range(frame, rate)
    stage.floor()
    stage.box((6, 0, -9), (8, 4, 9))
    stage.spawn(using=ARCHER).shoot(60, 0.8)
    ropes = [stage.play(0, stage.aim(0), lambda: stage.rope)[0] for _ in range(3 * rate)]
    assert (stage.bends, stage.rope[0, 1], stage.hero.mode) == ([[8, 4], [6, 4]], approx(0, abs=1e-6), "rope")
    assert not any(crossings(stage.level.triangles, stage.world(rope)) for rope in ropes)
    assert any(len(rope) > 2 and rope[0, 1] > 1 for rope in ropes)
    assert stage.hero.state("rope").length == approx(path_length(stage.rope))


def orbit(frame, rate, length, speed):
    """Weightless, and tied to the side of a pillar 1 m square."""
    stage = Range(frame, rate)
    pillar(stage, 0, 0)
    stage.spawn((length + 0.5, -0.9, 0), WEIGHTLESS).attach(0.5, 0)
    stage.hero.velocity = stage.world((0, speed, 0))
    return stage


@EVERY
@mark.parametrize("sense", [1, -1])
def test_winding_twice_round_a_pillar_and_unwinding_gives_back_the_length(frame, rate, sense):
    stage, corners = orbit(frame, rate, 14, 40 * sense), [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]
    length = stage.hero.state("rope").length
    until(stage, lambda: len(stage.bends) == 8)
    assert stage.bends == 2 * corners[::sense]
    assert math.dist(*stage.rope[-2:]) == approx(length - 7.5, abs=0.01)
    assert 39 < np.linalg.norm(stage.velocity) <= 40.001
    stage.hero.velocity = np.negative(stage.hero.velocity)
    until(stage, lambda: not stage.bends)
    stage.swing(0.2)
    assert (stage.hero.state("rope").length, path_length(stage.rope)) == (length, approx(length, abs=1e-5))


@EVERY
def test_the_17th_corner_stops_the_character_and_the_rope_stays_sound(frame, rate):
    stage = orbit(frame, rate, 20, 70)
    counts = stage.swing(6, watch=lambda: len(stage.bends))
    assert (counts.max(), counts[-1], stage.hero.mode, stage.hero.velocity) == (16, 16, "rope", (0, 0, 0))
    stage.hero.velocity = stage.world((30, 0, 0))
    stage.swing(1)
    assert len(stage.bends) < 14


@IN_EACH_FRAME
def test_a_rope_goes_right_round_the_ends_of_a_wall_with_no_thickness(frame):
    stage = Range(frame)
    stage.outline((0, -1), (0, 1))
    stage.spawn((9, -0.9, 0), WEIGHTLESS).attach(0, 0)
    stage.hero.velocity = stage.world((0, 20, 0))
    stage.swing(2.5)
    assert {tuple(bend) for bend in stage.bends} == {(0, 1), (0, -1)}


def test_a_bend_stays_while_its_neighbours_see_each_other_round_the_far_side():
    stage = pendulum("planar", 240, 70, 9)
    pillar(stage, 0.3, 13, 0.05)
    until(stage, lambda: len(stage.bends) == 3)
    assert crossings(stage.level.triangles, stage.rope[[0, -1]]) == 0


def test_one_way_platforms_catch_no_rope():
    stage = pendulum(degrees=50, length=8)
    stage.outline((0.5, 16), (3, 16), one_way=True)
    assert stage.play(3, stage.aim(0), lambda: len(stage.bends)).max() == 0


@EVERY
@mark.parametrize("underside", [-30, -0.4, -3])
def test_climbing_over_a_ledge_keeps_the_bends(frame, rate, underside):
    stage, far, seen = Range(frame, rate), [[-7, 2], [-5, 2]], []
    stage.box((-30, underside, -9), (0, 0, 9))
    stage.box((-7, 0, -9), (-5, 2, 9))
    stage.shelf(6, -9).spawn((6, -9, 0), archer(rope={"damping": 3})).shoot(106, 1.2)
    stage.play(3, stage.aim(0))
    stage.sim.collider("shelf").solid = False
    stage.swing(4)
    assert stage.bends[:3] == [*far, [0, 0]]
    until(stage, lambda: seen.append(stage.bends) or stage.position[0] < -2, 7, lift=1)
    assert all(bends[:2] == far and bends[2:] in ([], [[0, 0]], [[0, 0], [0, underside]]) for bends in seen)
    stage.swing(0.3)
    assert (stage.position[1], stage.hero.grounded, stage.bends) == (approx(0), True, far)


@EVERY
def test_the_anchor_rides_a_platform_and_takes_the_character_along(frame, rate):
    stage = Range(frame, rate)
    stage.box((-1, 6, -1), (1, 7, 1), name="crane", motion=stage.motion((60, 20, 0), speed=3))
    stage.hang((0, 6), marksman(rope={"damping": 2}))
    on_crane = stage.swing(8, watch=lambda: stage.rope[0] - stage.local(stage.sim.collider("crane").position))
    assert (np.ptp(on_crane, axis=0), on_crane[0, 1]) == (approx(0, abs=1e-9), approx(-0.5, abs=1e-6))
    assert stage.rope[1] - stage.rope[0] == approx((0, -stage.hero.state("rope").length, 0), abs=0.01)


@EVERY
def test_a_platform_that_moves_into_the_rope_bends_it_and_the_bend_rides(frame, rate):
    stage = Range(frame, rate)
    stage.outline((-9, 20), (9, 20))
    stage.box((-3, 15, -2), (-2, 16, 2), name="ram", motion=stage.motion((5, 0, 0), speed=2))
    stage.hang((0, 20), marksman(rope={"damping": 4}), (0, 8, 0))
    stage.swing(2)
    ram = stage.local(stage.sim.collider("ram").position)
    assert stage.rope[1] - ram == approx((0.5, 0.5, 0), abs=1e-3)
    stage.swing(2.9)
    assert (stage.bends, stage.hero.mode) == ([], "rope")


@mark.parametrize("how", ["switched off", "teleported", "pulled against a wall"])
def test_a_rope_that_cannot_hold_snaps(how):
    stage = Range()
    stage.floor()
    stage.box((1, 0, -9), (2, 0.8, 9))
    stage.box((9, 0, -1), (10, 2, 1), name="cart", movable=True)
    cart = stage.spawn(using=marksman()).attach(9, 1).sim.collider("cart")
    if how == "switched off":
        cart.solid = False
    elif how == "teleported":
        cart.teleport((-90, 50, 0))
    for _ in range(60):
        cart.move_to(np.add(cart.position, (0.05, 0, 0)))
        stage.play(0, stage.aim(0))
    assert (stage.kinds.count("rope_snap"), stage.hero.rope, 0 <= stage.position[0] < 0.7) == (1, (), True)


def test_on_a_planet_the_swing_goes_by_the_field():
    level = fw.Level(planar=True)
    level.add_box((-1, -3), (1, 3))
    level.add_gravity(toward=(30, 0), reach=90)
    sim = fw.Simulation(level)
    hero = sim.spawn(marksman(rope={"damping": 2}), at=(9, 1.5))
    for buttons in [FIRE] + [0] * 900:
        hero.input = fw.Input(aim=200, buttons=buttons, slot=ROPE)
        sim.step()
    anchor, hand = np.array(hero.rope)
    assert np.cross(hand - anchor, (30, 0, 0) - anchor) == approx(0, abs=0.1)


@mark.parametrize("rate", RATES)
@mark.parametrize("speed", [6, 9, 12])
def test_round_an_upright_pillar_bends_lie_on_its_edges_with_no_gain_or_jerk(rate, speed):
    stage = Range("plain", rate)
    stage.outline((-9, 20), (9, 20))
    stage.box((0.8, 13, -0.5), (1.8, 20, 0.5))
    stage.hang((0, 20), UNDAMPED, (-9, 4, 0))
    stage.hero.velocity = (0, 0, speed)
    start, bends = energy(stage), []
    seen = stage.swing(12, watch=lambda: bends.append(stage.rope[1:-1]) or (energy(stage), *stage.velocity))
    on_faces = np.abs(np.abs(np.concatenate(bends) - (1.3, 16.5, 0)) - (0.5, 3.5, 0.5)) < 2e-4
    assert on_faces.sum(axis=1).min() == 2
    assert any(len(after) < len(before) for before, after in pairwise(bends))
    assert seen[:, 0].max() < start + 0.03
    assert np.linalg.norm(np.diff(seen[:, 1:], axis=0), axis=1).max() < 150 / rate + 1
