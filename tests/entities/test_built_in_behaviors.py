"""Each built-in behaviour but the crate, a setting at a time."""

import numpy as np
import pytest
from duel import FIRE, armed
from pytest import approx, mark
from stage import JUMP, profile
from yard import Yard

import footwork as fw
from footwork.entities import Breakable, Crumble, Door, Hurt, Launch, Pickup, Push, Switch, Teleport, Water

GRAVITY = profile().body.gravity


def seconds_between(yard, first, second):
    return (yard.ticks_of(second)[0] - yard.ticks_of(first)[0]) / yard.rate


def test_a_pad_throws_a_free_arc_once(yard):
    yard.put((-1, 0), (1, 0.2), Launch(velocity=yard.world((5, 15, 0))), name="pad")
    path = yard.spawn().hold(3)
    assert (path[:, 1].max(), path[-1, 0]) == approx((15**2 / 2 / GRAVITY, 5 * 30 / GRAVITY + 0.2), abs=0.2)
    assert (yard.events[0].name, yard.events[0].entity) == ("pad", yard.sim.entity("pad").id)
    assert yard.kinds == ["launch", "land"]


@mark.parametrize(("keep", "speed"), [(True, 6), (False, 0)])
def test_a_pad_can_keep_the_speed_across_it(place, keep, speed):
    place.put((3, 0), (4, 0.2), Launch(velocity=place.world((0, 12, 0)), keep_speed=keep))
    place.spawn()
    while "launch" not in place.kinds:
        place.tick(toward=0)
    assert place.velocity == approx((speed, 12, 0), abs=0.01)


def test_a_solid_pad_bounces_again_and_again(yard):
    yard.put((-1, 0), (1, 0.5), Launch(velocity=yard.world((0, 10, 0))), solid=True)
    yard.spawn((0, 1, 0)).hold(0.3 + 3.5 * 20 / GRAVITY)
    assert yard.kinds.count("launch") == 4


def test_a_current_carries_on_top_of_a_walk(yard):
    yard.put((-20, 0), (20, 3), Push(velocity=yard.world((2, 0, 0))))
    assert yard.spawn().hold(1)[-1] == approx((2, 0, 0), abs=0.01)
    assert yard.speeds(yard.hold(1, toward=180))[-1] == approx(4, abs=0.01)


def test_a_current_pushes_nobody_through_a_wall(yard):
    yard.put((-20, 0), (20, 3), Push(velocity=yard.world((500, 0, 0))))
    yard.box((5, 0, -9), (5.05, 4, 9))
    assert yard.spawn().hold(0.3)[-1, 0] == approx(4.65, abs=0.01)


@mark.parametrize(("lift", "height"), [(GRAVITY + 10, 5), (GRAVITY - 1, 0)])
def test_an_updraught_lifts_only_if_it_beats_gravity(yard, lift, height):
    yard.put((-2, 0), (2, 50), Push(acceleration=yard.world((0, lift, 0))))
    assert yard.spawn().hold(1)[-1, 1] == approx(height, abs=0.4)
    assert "land" not in yard.kinds


def test_a_teleporter_leads_to_a_point(place):
    place.put((2, 0), (3, 2), Teleport(to=place.world((-20, 0, 0))))
    place.spawn()
    while "teleport" not in place.kinds:
        place.tick(toward=0)
    assert (*place.position, *place.velocity) == approx((-20, 0, 0, 0, 0, 0), abs=0.01)


def test_two_teleporters_that_lead_to_each_other_make_one_trip_for_each_entry(yard):
    yard.put((2, 0), (3, 2), Teleport(target="far"), name="near")
    yard.put((20, 0), (21, 2), Teleport(target="near"), name="far")
    yard.spawn()
    for trips, x in [(1, 20.5), (2, 2.5), (3, 20.5)]:
        while yard.kinds.count("teleport") < trips:
            assert yard.sim.tick < 20 * yard.rate
            yard.tick(toward=0)
        assert yard.hold(0.5)[-1] == approx((x, 0, 0), abs=0.01)
        yard.hold(0.4, toward=180)
        assert yard.kinds.count("teleport") == trips


def test_a_teleporter_with_no_target_says_so():
    yard = Yard()
    yard.put((1, 0), (3, 2), Teleport(target="attic"))
    with pytest.raises(fw.BehaviorError, match=r"'teleport'.*no entity named 'attic'"):
        yard.spawn().hold(1, toward=0)


def test_lava_hurts_at_once_and_then_at_intervals_until_death(yard):
    yard.put((4, 0), (6, 1), Hurt(damage=30, interval=0.5), name="lava")
    yard.spawn().goto(5)
    yard.hold(2)
    assert yard.ticks_of("damage") == [1 + step * yard.rate // 2 for step in range(4)]
    assert [(event.name, event.other) for event in yard.events if event.kind == "death"] == [("lava", None)]


def test_lava_with_no_interval_hurts_every_tick(place):
    place.put((-1, 0), (1, 1), Hurt(damage=1, interval=0))
    place.spawn().hold(0.5)
    assert place.hero.health == 70


def test_a_coin_is_taken_once(place):
    for x in (2, 3, 4):
        place.level.add_entity(Pickup(item="coin", count=x), ball=(place.world((x, 1, 0)), 0.3))
    place.spawn().hold(1.5, toward=0)
    place.hold(1.5, toward=180)
    assert (place.hero.items, place.kinds, place.sim.entities) == ({"coin": 9}, ["pickup"] * 3, ())


def test_of_two_who_reach_a_coin_together_one_has_it():
    for respawn in (0, 5):
        yard = Yard()
        yard.put((-1, 0), (1, 1), Pickup(item="coin", respawn=respawn))
        other = yard.spawn().sim.spawn(profile(), at=(0, 0, 0))
        yard.hold(0.2)
        assert (yard.hero.items, other.items) == ({"coin": 1}, {})


def test_health_waits_for_someone_who_needs_it_and_comes_back(yard):
    yard.put((-1, 0), (1, 1), Pickup(heal=40, respawn=0.5), name="kit")
    kit = yard.spawn().sim.entity("kit")
    yard.hold(0.2)
    assert (yard.kinds, kit.visible) == ([], True)
    yard.hero.health = 30
    yard.hold(0.3)
    assert (yard.hero.health, kit.visible, kit.state("pickup").ready) == (70, False, False)
    yard.hold(1)
    assert (yard.hero.health, kit.visible, yard.kinds) == (100, True, ["pickup", "appear"] * 2)
    assert seconds_between(yard, "pickup", "appear") == 0.5


def gate(yard, **settings):
    yard.put((5, 0), (5.5, 3), Door(offset=yard.world((0, 3, 0)), **settings), solid=True, name="gate")


@mark.parametrize("hold", [0, 1])
def test_a_plate_holds_a_door_open_while_it_is_pressed_and_a_while_more(yard, hold):
    yard.put((-3, 0), (-2, 0.1), Switch(hold=hold), name="plate")
    gate(yard, opened_by="plate", speed=6)
    yard.spawn().goto(-2.5)
    yard.hold(0.3)
    assert yard.where("gate")[1] == approx(1.5 + 6 * 0.3, abs=0.45)
    yard.hold(0.5)
    assert yard.where("gate") == approx((5.25, 4.5, 0))
    yard.goto(0)
    left = yard.sim.tick
    yard.hold(hold + 0.7)
    assert yard.where("gate") == approx((5.25, 1.5, 0))
    assert yard.kinds == ["switch_on", "door_open", "switch_off", "door_close"]
    assert yard.ticks_of("switch_off")[0] - left == hold * yard.rate + 2


def test_a_plate_is_let_up_by_the_last_to_leave_or_die_or_go():
    yard = Yard()
    yard.put((4, 0), (6, 0.1), Switch(), name="plate")
    first, second = [yard.spawn().sim.spawn(profile(), at=(5, 0, 0))], yard.sim.spawn(profile(), at=(5, 0, 0))
    yard.goto(5)
    for leave in [lambda: yard.goto(0), lambda: yard.sim.remove(first[0]), lambda: second.hurt(1000)]:
        yard.hold(0.1)
        assert yard.sim.entity("plate").state("switch").on
        leave()
    yard.hold(0.1)
    assert not yard.sim.entity("plate").state("switch").on


def test_a_door_waits_for_every_switch_of_its_name_and_one_that_works_once_stays_on(place):
    for x in (-3, -6):
        place.put((x, 0), (x + 1, 0.1), Switch(mode="once"), name="plate")
    gate(place, opened_by="plate")
    place.spawn().use()
    place.hold(0.6, toward=180)
    assert place.kinds == ["switch_on"]
    place.hold(2, toward=180)
    assert place.kinds == ["switch_on", "switch_on", "door_open"]


@mark.parametrize("hold", [0, 0.5])
def test_a_lever_goes_by_turns_or_springs_back(yard, hold):
    yard.put((0.2, 0), (1, 2), Switch(mode="lever", hold=hold))
    yard.spawn().hold(0.1)
    assert yard.kinds == []
    for _ in range(2):
        yard.use()
        yard.hold(0.7)
    assert yard.kinds == ["switch_on", "switch_off"] * (2 if hold else 1)
    assert not hold or seconds_between(yard, "switch_on", "switch_off") == hold


def test_a_door_takes_its_key_once_and_closes_after_a_time(yard):
    gate(yard, key="key", close_after=1, speed=30)
    yard.spawn().hold(1.2, toward=0)
    yard.use()
    assert (yard.kinds, yard.position[0]) == (["locked"], approx(4.65, abs=0.01))
    yard.hero.give("key", 2)
    for _ in range(2):
        yard.use()
        yard.hold(1.3)
    assert (yard.kinds[1:], yard.hero.items) == (["door_open", "door_close"] * 2, {"key": 1})
    assert seconds_between(yard, "door_open", "door_close") == 1


def test_a_door_is_a_lift_that_goes_back_when_it_is_used_again(yard):
    yard.put((-1, 0), (1, 0.2), Door(offset=yard.world((0, 4, 0))), solid=True)
    yard.spawn((0, 0.2, 0))
    for height in (4.2, 0.2):
        yard.use()
        assert yard.hold(1.2)[-1] == approx((0, height, 0), abs=0.01)
        assert all(yard.grounded)


def test_a_closing_door_crushes_whoever_is_under_it(yard):
    yard.put((4, 0), (7, 3), Door(offset=yard.world((0, 3, 0)), close_after=1, speed=9), solid=True)
    yard.spawn((3, 0, 0)).use()
    yard.hold(0.5)
    yard.goto(5.5)
    path = yard.hold(1)
    assert ("crushed" in yard.kinds, path[:, 1].min()) == (True, approx(0, abs=1e-3))
    assert yard.position == approx((3, 0, 0), abs=0.01)


def test_a_sliding_door_pushes_whoever_is_in_the_doorway(yard):
    yard.put((4, 0), (7, 3), Door(offset=yard.world((3, 0, 0)), close_after=1, speed=9), solid=True)
    yard.spawn((3, 0, 0)).use()
    yard.hold(0.5)
    yard.goto(5.5)
    assert yard.hold(1)[-1] == approx((3.65, 0, 0), abs=0.01)
    assert "crushed" not in yard.kinds


def test_a_block_breaks_when_it_has_taken_its_health_and_pays_the_shooter(place):
    place.put((5, 0), (6, 3), Breakable(health=25, item="gem"), solid=True, name="block")
    block = place.spawn(using=armed(pistol={"damage": 10, "rate": 10, "automatic": True})).sim.entity("block")
    place.play(0.15, place.look(buttons=FIRE))
    assert block.state("breakable").damage == 20
    place.play(0.5, place.look(buttons=FIRE))
    assert [(event.entity, event.amount) for event in place.events if event.kind == "hit"] == [(block.id, 10)] * 3
    assert (block.removed, place.kinds.count("break"), place.hero.items) == (True, 1, {"gem": 1})


@mark.parametrize("bump", [True, False])
def test_a_head_breaks_a_block_only_from_below(yard, bump):
    yard.put((-1, 2.3), (1, 3), Breakable(bump=bump), solid=True, name="above")
    yard.put((0.36, 0), (1, 2), Breakable(bump=bump), solid=True, name="beside")
    yard.put((-1, 0), (0.36, 0.1), Breakable(bump=bump), solid=True, name="below")
    yard.spawn((0, 0.1, 0)).hold(1, toward=0, buttons=JUMP)
    assert [event.name for event in yard.events if event.kind == "break"] == ["above"] * bump


@mark.parametrize("respawn", [1, 0])
def test_a_platform_crumbles_under_foot_and_comes_back_or_does_not(yard, respawn):
    yard.put((-1, 3), (1, 3.5), Crumble(delay=0.3, respawn=respawn), solid=True, name="ledge")
    ledge = yard.spawn((0, 3.5, 0)).sim.entity("ledge")
    assert yard.hold(0.3)[-1, 1] == approx(3.5, abs=1e-3)
    assert ledge.state("crumble").shaking
    assert yard.hold(1.5)[-1, 1] == approx(0, abs=1e-3)
    assert seconds_between(yard, "shake", "crumble") == 0.3
    assert (ledge.removed, ledge.solid, ledge.visible) == (not respawn, bool(respawn), bool(respawn))
    assert not respawn or seconds_between(yard, "crumble", "appear") == 1


def test_a_platform_does_not_crumble_from_the_side_or_below(place):
    place.put((1, 0), (2, 3), Crumble(), solid=True)
    place.put((-1, 2.3), (1, 3), Crumble(), solid=True)
    place.spawn().hold(2, toward=0, buttons=JUMP)
    assert "shake" not in place.kinds


def test_water_splashes_going_in_and_out_but_not_for_a_teleport(place):
    place.put((2, 0), (4, 1), Water(), name="pond")
    path = place.spawn().hold(1.5, toward=0)
    assert path[place.ticks_of("splash"), 0] == approx(np.array([1.7, 4.4]), abs=0.06)
    for x in (3, 9):
        place.goto(x)
        place.hold(0.1)
    assert place.kinds == ["splash"] * 2
