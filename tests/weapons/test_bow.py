"""Drawing, flight, the preview and attaching."""

import math

import numpy as np
import pytest
from archery import ARCHER, FIRE, PLAIN, ROPE, Range, archer, marksman
from pytest import approx, mark
from stage import FRAMES, RATES

import footwork as fw

KINDS = mark.parametrize("slot", [PLAIN, ROPE])
EVERY = mark.parametrize(("frame", "rate"), [(frame, rate) for frame in FRAMES for rate in RATES])


def hall(frame="plain", rate=60, wall=12, using=ARCHER):
    stage = Range(frame, rate)
    stage.floor()
    if wall:
        stage.outline((wall, 0), (wall, 90))
    return stage.spawn(using=using)


def arrow(stage):
    """The position and velocity of the first in flight."""
    flying = stage.hero.state("bow").arrows[0]
    return stage.local(flying[:3]), stage.local(flying[3:])


def landing(stage):
    stage.play(3, stage.aim(0, slot=list(ARCHER.weapons).index(stage.hero.weapon)))
    return next((event.point for event in stage.events if event.kind in ("arrow_land", "rope_attach")), None)


def test_the_preset():
    assert (list(ARCHER.weapons), set(ARCHER.moves)) == (["arrow", "rope_arrow"], {"walk", "jump", "bow", "rope"})
    assert [move.settings for move in ARCHER.moves.values()] == [move.settings for move in archer().moves.values()]
    with pytest.raises(fw.ProfileError, match=r"\[rope\] needs a \[bow\]"):
        fw.load_profile({"rope": {}})


@KINDS
@mark.parametrize("rate", RATES)
@mark.parametrize(("seconds", "speed"), [(0.5, 15.4), (1, 24.2), (1.5, 33), (4, 33)])
def test_both_kinds_share_one_curve(slot, rate, seconds, speed):
    stage, name = hall(rate=rate), list(ARCHER.weapons)[slot]
    stage.shoot(0, seconds, slot)
    assert arrow(stage)[1] == approx((speed, 0, 0))
    assert [(event.kind, event.name) for event in stage.events] == [("draw", name), ("release", name)]


def test_a_tap_between_ticks_shoots_undrawn():
    game = fw.Local(fw.Level(), ARCHER)
    events = [event for buttons in (FIRE, 0, 0, 0) for event in game.update(1 / 240, fw.Input(buttons=buttons))]
    assert [event.kind for event in events] == ["draw", "release"]
    assert game.character.state("bow").arrows[0][3:] == approx((0, 0, -6.6))


@KINDS
def test_drawing_one_kind_never_fires_the_other(slot):
    stage = hall()
    stage.play(1, stage.aim(0, buttons=FIRE, slot=slot))
    stage.play(0.5, stage.aim(0, buttons=FIRE, slot=1 - slot))
    assert stage.hero.preview is None
    stage.play(0.1, stage.aim(0, slot=1 - slot))
    assert (stage.kinds, stage.hero.state("bow").arrows, stage.hero.rope) == (["draw", "draw_cancel"], (), ())


@mark.parametrize("rate", RATES)
def test_the_ropes_cooldown_accepts_no_press_but_leaves_plain_arrows_alone(rate):
    stage = hall(rate=rate, wall=0.5)
    stage.shoot(0)
    stage.play(1.8, stage.aim(0))
    stage.shoot(0)
    stage.shoot(0, slot=PLAIN)
    assert stage.kinds == ["draw", "release", "rope_miss", "draw", "release"]
    stage.play(0.2, stage.aim(0))
    stage.shoot(0)
    assert stage.kinds[5:] == ["arrow_land", "draw", "release"]


@mark.parametrize("frame", FRAMES)
def test_the_rope_stays_until_the_next_press_and_release_and_attaching_clears_the_cooldown(frame):
    stage = hall(frame, using=marksman()).attach(12, 9)
    stage.play(0.3, stage.aim(0))
    stage.play(0.3, stage.aim(30, buttons=FIRE))
    assert (stage.hero.mode, len(stage.hero.rope), stage.hero.preview) == ("rope", 2, None)
    stage.play(0, stage.aim(30))
    assert (stage.hero.mode, stage.hero.rope, stage.hero.state("bow").arrows) == ("walk", (), ())
    stage.attach(12, 5)
    assert stage.kinds == ["draw", "release", "rope_attach", "rope_start", "rope_end", "draw", "release", "rope_attach"]


def test_a_press_and_release_cancels_one_in_flight():
    stage = hall()
    stage.shoot(60, 1.5)
    stage.shoot(60, 0.1)
    assert (stage.hero.rope, stage.hero.state("bow").arrows) == ((), ())
    assert (landing(stage), stage.kinds) == (None, ["draw", "release", "rope_miss"])


def test_plain_arrows_can_be_shot_from_the_rope():
    stage = hall(using=marksman()).attach(12, 9)
    stage.shoot(0, slot=PLAIN)
    stage.play(0.1, stage.aim(0))
    assert (stage.kinds[-1], stage.hero.mode) == ("arrow_land", "rope")


@KINDS
@EVERY
def test_an_arrow_starts_ahead_and_falls_along_a_parabola(slot, frame, rate):
    stage = hall(frame, rate, wall=None)
    stage.shoot(45, 1.5, slot)
    way = np.array([0.5**0.5, 0.5**0.5, 0])
    start = stage.local(stage.hero.eye) + 0.42 * way
    assert arrow(stage)[0] == approx(start)
    stage.play(1, stage.aim(0, slot=slot))
    assert arrow(stage) == (approx(start + 33 * way - (0, 10, 0)), approx(33 * way - (0, 20, 0)))
    assert stage.rope[0] == approx(arrow(stage)[0]) if slot == ROPE else stage.hero.rope == ()


@mark.parametrize("frame", FRAMES)
def test_an_arrow_never_starts_beyond_a_wall(frame):
    stage = hall(frame, wall=0.35)
    stage.shoot(0, 1, PLAIN)
    assert stage.local(landing(stage))[0] == approx(0.35)


@KINDS
@mark.parametrize(("push", "lands"), [(0, False), (1, True)])
def test_an_arrow_is_lost_50_m_from_where_the_archer_is_now(slot, push, lands):
    stage = hall(wall=53, using=archer(bow={"gravity_share": 0}))
    stage.shoot(0, 1.5, slot)
    stage.play(2, stage.aim(0, push, slot=slot))
    assert (landing(stage) is not None, "rope_miss" in stage.kinds) == (lands, slot == ROPE and not lands)


def test_arrows_fall_by_the_fields_and_none_orbits_for_ever():
    level = fw.Level(planar=True)
    level.add_ball((0, 0), 10)
    level.add_gravity(toward=(0, 0), reach=40)
    sim = fw.Simulation(level)
    hero, distances = sim.spawn(archer(bow={"min_speed": 15.3, "max_speed": 15.3}), at=(0, 10)), []
    for hero.input in [fw.Input(buttons=FIRE)] + [fw.Input()] * 700:
        sim.step()
        distances += [math.hypot(*each[:2]) for each in hero.state("bow").arrows]
    assert (len(distances), min(distances) > 11, max(distances) < 13) == (601, True, True)


@KINDS
@EVERY
def test_the_preview_is_the_arrows_own_flight_at_every_charge(slot, frame, rate):
    for seconds in np.linspace(0, 1.6, 9):
        stage = hall(frame, rate)
        stage.level.add_gravity(toward=stage.world((8, -3, 0)), reach=7.5)
        assert stage.hero.preview is None
        stage.play(seconds, stage.aim(25, buttons=FIRE, slot=slot))
        preview, flown = stage.hero.preview, []
        for _ in preview.points[1:]:
            stage.play(0, stage.aim(25, slot=slot))
            flown.append(stage.hero.state("bow").arrows[0][:3])
        assert stage.hero.preview is None
        assert (*flown, landing(stage)) == preview.points
        assert preview.hit.point == preview.points[-1]
        assert slot == PLAIN or stage.hero.rope[0] == approx(preview.hit.point, abs=1e-6)


def test_a_preview_that_meets_nothing_ends_at_the_range():
    stage = hall(wall=None, using=archer(bow={"gravity_share": 0}))
    stage.play(2, stage.aim(10, buttons=FIRE))
    assert stage.hero.preview.hit is None
    assert math.dist(stage.hero.preview.points[-1], stage.hero.center) == approx(49.7, abs=0.3)


@EVERY
@mark.parametrize("degrees", [0, 30, 70, 86])
def test_the_anchor_lies_on_the_wall_for_shallow_and_steep_shots(frame, rate, degrees):
    stage = hall(frame, rate, wall=1.5)
    stage.shoot(degrees, 1.5)
    landing(stage)
    assert (stage.rope[0, 0], len(stage.rope), stage.hero.mode) == (approx(1.5, abs=1e-6), 2, "rope")


@mark.parametrize(("wall", "attached"), [(0.9, False), (1.0, True)])
def test_a_hit_within_1_2_m_ends_the_shot(wall, attached):
    stage = hall(wall=wall, using=marksman())
    stage.shoot(0)
    assert [landing(stage) is not None, "rope_miss" not in stage.kinds, bool(stage.hero.rope)] == [attached] * 3


def test_rope_arrows_are_never_used_up():
    stage = hall(using=marksman())
    for _ in range(30):
        stage.attach(12, 5).shoot(0)
    assert stage.kinds.count("rope_attach") == 30


@mark.parametrize("frame", FRAMES)
@mark.parametrize(("slot", "health"), [(PLAIN, 60), (ROPE, 100)])
def test_a_plain_arrow_hurts_once_and_stops(frame, slot, health):
    stage = hall(frame, wall=7)
    foe = stage.sim.spawn(ARCHER, at=stage.world((5, 0, 0)))
    stage.shoot(0, 1.5, slot)
    assert (landing(stage) is None, foe.health, stage.hero.health) == (slot == PLAIN, health, 100)


def test_a_fifth_arrow_takes_the_place_of_the_oldest():
    stage = hall(using=archer(bow={"gravity_share": 0}))
    for degrees in range(5):
        stage.shoot(10 * degrees, slot=PLAIN)
    angles = [math.degrees(math.atan2(each[4], each[3])) for each in stage.hero.state("bow").arrows]
    assert angles == approx([10, 20, 30, 40], abs=0.01)


@KINDS
@mark.parametrize("when", [0.5, 1.6, 3])
@mark.parametrize("cause", ["hazard", "death"])
def test_a_respawn_while_drawing_in_flight_or_attached_leaves_nothing(slot, when, cause):
    stage = hall()
    fresh = [stage.hero.state(move) for move in ("bow", "rope")]
    stage.play(when, lambda: stage.aim(20, 0.3, buttons=FIRE * (stage.sim.tick < 90), slot=slot))
    if cause == "death":
        stage.hero.hurt(100)
    else:
        stage.level.add_hazard(np.add(stage.hero.position, (0.2, 0, -1)), np.add(stage.hero.position, (1, 1, 1)))
    stage.events.clear()
    stage.play(0, stage.hero.input)
    assert [stage.hero.state(move) for move in ("bow", "rope")] == fresh
    stage.play(3, stage.aim(20, slot=slot))
    assert (stage.hero.rope, stage.hero.preview, stage.hero.mode) == ((), None, "walk")
    assert set(stage.kinds) <= {cause, "damage", "rope_end", "respawn"}


def test_the_bow_and_rope_replay_exactly():
    assert {"arrow_land", "rope_start", "rope_end"} <= fw.check_profile(ARCHER, seconds=240)
