"""`Pushable`, and so `Entity.travel`."""

from itertools import combinations, product
from random import Random

import numpy as np
from clearance import deepest_overlap
from pytest import approx, mark
from stage import JUMP, profile, tan
from yard import FACES, PLACES, Yard, behavior, corners, turned

import footwork as fw
from footwork.entities import Door, Pushable, Switch


def crate(yard, x, y=0, name="crate", **settings):
    return yard.cube((x, y), Pushable(**settings), name=name)


def squarely(yard):
    """The way to walk to meet a crate's face, which has turned a little where up is tilted."""
    sides = [yard.local(turned(yard.sim.entity("crate").rotation, axis)) for axis in (*np.eye(3), *-np.eye(3))]
    x, _, z = max(sides, key=lambda side: side[0])
    return np.array([x, 0, z]), np.degrees(np.arctan2(z, x))


@mark.parametrize("speed", [1, 2.5])
def test_it_is_pushed_at_its_speed_without_a_stutter_and_stops_with_the_pusher(yard, speed):
    crate(yard, 0, speed=speed)
    yard.spawn((-9, 0, 0)).hold(0.5)
    way, heading = squarely(yard)
    yard.hero.teleport(yard.world(yard.where("crate") * (1, 0, 1) - 1.2 * way))
    yard.hold(0.5, toward=heading)
    before = yard.where("crate")
    assert yard.speeds(yard.hold(1, toward=heading)) == approx(speed, abs=0.02)
    assert yard.where("crate") - before == approx(speed * way, abs=0.01)
    yard.hold(0.2)
    before = yard.where("crate")
    yard.hold(0.5)
    assert (*yard.where("crate"),) == (*before,)


@mark.parametrize("walk", [{"speed": 1}, {"acceleration": 3}])
def test_it_does_not_get_away_from_a_slow_pusher(walk):
    yard = Yard()
    crate(yard, 0.85)
    yard.spawn(using=profile(walk=walk)).hold(0.2, toward=0)
    speeds = yard.speeds(yard.hold(1, toward=0))
    assert speeds == approx(0.65 if "speed" in walk else 2.5)


def test_it_is_pushed_off_a_ledge(place):
    place.box((-9, 0, -9), (3, 4, 9))
    crate(place, 2, 4.3)
    place.spawn((0, 4, 0)).hold(1.3, toward=0)
    place.hold(1)
    assert (place.where("crate")[0] > 3, place.where("crate")[1]) == (True, approx(0.5, abs=1e-3))


def test_it_rides_what_a_later_entity_moves(place):
    crate(place, 0, 1.3)
    place.put((-2, 0), (2, 1), solid=True, name="cart")
    step = place.world((0.05, 0, 0))
    drive = lambda entity, state: entity.tick > 30 and entity.find("cart").move_to(entity.find("cart").position + step)  # noqa: E731
    place.level.add_entity(behavior(update=drive))
    place.spawn((0, 3, 0)).hold(1.5)
    assert (place.where("crate")[0], place.position[0]) == approx((3, 3), abs=0.01)


@mark.parametrize("gravity", [5, 20])
def test_it_falls_by_its_gravity_and_rests_on_a_face(yard, gravity):
    crate(yard, 3, 4, gravity=gravity)
    yard.spawn().hold(0.5)
    assert yard.where("crate")[1] == approx(4.5 - gravity / 8, abs=1e-3)
    yard.hold(1)
    assert (yard.where("crate"), yard.sim.entity("crate").grounded) == (approx((3, 0.5, 0), abs=1e-3), True)


def test_with_no_gravity_it_floats_and_is_still_pushed():
    for place in ("plain", "planar"):
        yard = Yard(place)
        crate(yard, 2, 0.5, gravity=0)
        yard.spawn().hold(1, toward=0)
        assert yard.where("crate") == approx((3.9, 1, 0), abs=0.1)
        assert yard.where("crate")[1] == 1


def test_crates_stack_and_can_be_stood_on(yard):
    for index, y in enumerate((4, 0.5, 2)):
        crate(yard, 0, y, name=str(index))
    yard.spawn((0, 6, 0)).hold(1.5)
    assert [yard.where(name)[1] for name in "120"] == approx([0.5, 1.5, 2.5], abs=1e-3)
    assert (yard.position[1], yard.hero.grounded) == (approx(3, abs=1e-3), True)
    yard.sim.remove(yard.sim.entity("1"))
    yard.hold(1)
    assert [yard.where("2")[1], yard.where("0")[1], yard.position[1]] == approx([0.5, 1.5, 2], abs=1e-3)


@mark.parametrize("way", [(4, 0, 0), (-4, 0, 0), (0, 3, 0), (3, 3, 0)])
@mark.parametrize("carrier", ["platform", "door"])
def test_a_load_of_crates_and_a_character_rides_as_one(yard, way, carrier):
    places = {
        "a": (0, 2.2),
        "b": (0, 1.1),
        "c": (1.0 if yard.square else 1.5, 1.1),
        "d": (1.0 if yard.square else 1.5, 2.2),
    }
    for name, (x, y) in places.items():
        crate(yard, x, y + 0.3, name=name)
    if carrier == "platform":
        yard.box((-2, 0.5, -2), (3, 1, 2), motion=yard.motion(way, speed=3, pause=0.7))
    else:
        yard.put((-2, 0.5, -2), (3, 1, 2), Door(offset=yard.world(way), speed=3), solid=True, name="lift")
    yard.spawn((0, 3.6, 0)).hold(0.6)
    before = np.array([yard.where(name) - yard.position for name in places])
    start = yard.position
    for wide in (True, False):
        if carrier == "door":
            yard.sim.entity("lift").set_state("door", open=wide)
        seen = yard.play(1.7, fw.Input(), lambda: [yard.where(name) - yard.position for name in places])
        assert np.abs(seen - before).max() < 2e-3
        assert not wide or yard.position == approx(start + way, abs=0.01)


@mark.parametrize("order", [1, -1])
@mark.parametrize("frame", ["plain", "planar"])
def test_a_wall_holds_back_a_row_that_a_platform_carries_into_it(frame, order):
    yard = Yard(frame)
    yard.box((-9, 0, -2), (3, 1, 2), motion=yard.motion((5, 0, 0), speed=3, pause=9, phase=8.9))
    yard.box((4, 1.1, -2), (5, 3, 2))
    for x in range(3)[::order]:
        crate(yard, 1.1 * x - 1, 1, name=str(x))
    yard.spawn((-20, 0, 0)).hold(2.5)
    assert [yard.where(name)[0] for name in "012"] == approx([1.5, 2.5, 3.5])


@mark.parametrize("order", [1, -1])
@mark.parametrize("drop", [0, 2])
def test_it_presses_a_plate_until_it_is_taken_away(place, order, drop):
    adds = [lambda: place.put((2, 0), (4, 0.1), Switch(), name="plate"), lambda: crate(place, 3, drop)]
    for add in adds[::order]:
        add()
    place.spawn().hold(1)
    assert place.kinds == ["switch_on"]
    place.sim.entity("crate").teleport(place.world((9, 1, 0)))
    place.hold(0.1)
    assert place.kinds == ["switch_on", "switch_off"]


@mark.parametrize("frame", ["plain", "planar", "planet"])
def test_it_is_pushed_up_a_ramp_and_down_and_against_a_wall(frame):
    yard = Yard(frame)
    yard.outline((3, 0), (6, 3 * tan(20)), (8, 3 * tan(20)), (11, 0), depth=9)
    yard.box((14, 0, -9), (15, 4, 9))
    crate(yard, 1.5)
    yard.spawn().hold(8, toward=0)
    assert (*yard.where("crate"), yard.position[0]) == approx((13.5, 0.5, 0, 12.65), abs=0.01)


@mark.parametrize("frame", ["plain", "planar"])
def test_two_who_push_from_opposite_sides_get_nowhere(frame):
    yard = Yard(frame)
    crate(yard, 1.5)
    other = yard.spawn().sim.spawn(profile(), at=(3, 0, 0))
    other.input = fw.Input((-1, 0))
    yard.hold(1, toward=0)
    assert (yard.position[0], yard.where("crate")[0], other.position[0]) == approx((0.65, 1.5, 2.35))


def test_it_rests_on_a_head_and_crushes_nobody(yard):
    crate(yard, 0, 4)
    yard.spawn().hold(1)
    assert (yard.where("crate")[1], yard.kinds) == (approx(2.3, abs=1e-3), [])
    yard.hold(1.5, toward=0)
    assert yard.where("crate")[1] == approx(0.5, abs=1e-3)


def test_it_lands_on_a_one_way_platform(place):
    place.outline((-2, 2), (2, 2), one_way=True)
    crate(place, 0, 4)
    place.spawn((9, 0, 0)).hold(1)
    assert place.where("crate")[1] == approx(2.5, abs=1e-3)


def test_a_lost_crate_goes_home_and_onto_one_that_has_taken_its_place(place):
    crate(place, 3)
    lost = place.spawn().sim.entity("crate")
    lost.teleport(place.world((70, 0, 0)))
    crate(place, 3, name="other")
    place.hold(0.5)
    lost.teleport(np.multiply(place.level.up, -9e5))
    place.hold(1)
    apart = place.where("crate") - place.where("other")
    assert 0.99 < np.linalg.norm(apart) < 1.3
    assert np.linalg.norm(place.where("crate") - (3, 0.5, 0)) < 1.3


def test_a_door_pushes_it_and_then_crushes_it_so_that_it_goes_home(yard):
    yard.put((-1, 0, -3), (0, 3, 3), Door(offset=yard.world((5, 0, 0)), speed=5), solid=True, name="ram")
    yard.box((5.2, 0, -9), (6, 3, 9))
    crate(yard, 2)
    yard.spawn((-9, 0, 0)).sim.entity("ram").set_state("door", open=True)
    xs = yard.play(1.5, fw.Input(), lambda: yard.where("crate")[0])
    assert (xs.max(), xs[-1]) == (approx(4.6, abs=0.2), approx(2, abs=0.01))


def test_a_door_that_closes_on_it_at_home_squeezes_it_out(yard):
    yard.put((-1, 3, -3), (1, 6, 3), Door(offset=yard.world((0, -3, 0))), solid=True, name="press")
    crate(yard, 0.2)
    yard.spawn((-9, 0, 0)).sim.entity("press").set_state("door", open=True)
    yard.hold(1.5)
    assert yard.where("crate")[:2] == approx((1.5, 0.5), abs=1e-3 if yard.square else 0.25)


def test_a_solid_that_is_added_round_it_moves_it_out(place):
    crate(place, 3)
    place.spawn().hold(0.5)
    place.put((2, 0, -9), (9, 5, 9), solid=True)
    place.hold(0.2)
    assert place.where("crate")[:2] == approx((1.5, 0.5), abs=1e-3 if place.square else 0.25)


def test_it_goes_home_from_inside_a_wall():
    yard = Yard()
    yard.box((5, -1, -9), (15, 9, 9))
    crate(yard, 3)
    yard.spawn().sim.entity("crate").teleport((10, 4, 0))
    yard.hold(0.1)
    assert yard.where("crate") == approx((3, 0.5, 0))


def test_it_goes_round_with_a_turntable_and_does_not_turn():
    yard = Yard()
    yard.box((-4, 0, -4), (4, 1, 4), motion=fw.Motion(spin=90))
    crate(yard, 2, 1)
    yard.spawn((9, 0, 0)).hold(1 + 1 / 60)
    assert (yard.where("crate"), yard.sim.entity("crate").rotation) == (approx((0, 1.5, -2), abs=1e-6), (0, 0, 0, 1))


@mark.parametrize("frame", ["plain", "planar"])
def test_it_goes_all_the_way_round_a_small_planet(frame):
    level = fw.Level(planar=frame == "planar")
    level.add_ball((0, 0, 0), 6)
    level.add_gravity(toward=(0, 0, 0), reach=30)
    level.add_entity(Pushable(speed=4), box=((1, 6.1, -0.5), (2, 7.1, 0.5)), solid=True)
    sim = fw.Simulation(level)
    hero, (box,) = sim.spawn(profile(), at=(0, 6, 0)), sim.entities
    hero.input, path = fw.Input((1, 0)), []
    for _ in range(420):
        sim.step()
        path.append(box.position)
    assert np.linalg.norm(path[30:], axis=1) == approx(6.5, abs=0.12)
    assert np.min(path, axis=0)[1] < -5


def box_of(entity, size):
    return entity.position + turned(entity.rotation, corners(-size / 2, size / 2))


def depth(first, second):
    """By which two boxes overlap, from their corners."""
    edges = [box[[1, 2, 4]] - box[0] for box in (first, second)]
    axes = np.array([*edges[0], *edges[1], *np.cross(edges[0][:, None], edges[1]).reshape(-1, 3)])
    sizes = np.linalg.norm(axes, axis=1)
    a, b = (box @ (axes[sizes > 1e-6] / sizes[sizes > 1e-6, None]).T for box in (first, second))
    return np.minimum(a.max(axis=0) - b.min(axis=0), b.max(axis=0) - a.min(axis=0)).min()


@mark.parametrize(("frame", "seed"), list(product(PLACES, range(2))))
def test_in_random_play_no_crate_is_inside_a_wall_a_crate_or_a_character(frame, seed):
    random, yard = Random(f"{frame}{seed}"), Yard(frame, rate=(60, 30)[seed % 2])
    walls = [((-6, 0, -3), (-5, 9, 3)), ((5, 0, -3), (6, 9, 3)), ((-1, 0, -3), (0, 0.6, 3))]
    walls += [] if yard.planar else [((-6, 0, z), (6, 9, z + 1)) for z in (-3, 2)]
    for wall in walls:
        yard.box(*wall)
    yard.box((2, 0.1, -2), (4, 0.3, 2), motion=yard.motion((-1, 2, 0), speed=1.5), name="lift")
    for index in range(5):
        at = (2 * index - 4, random.uniform(3, 5), 0 if yard.planar else random.uniform(-1, 1))
        yard.cube(at, Pushable(speed=4), size=random.choice([0.7, 1, 1.1]))
    heroes = [yard.spawn((-3, 7, 0)).hero, yard.sim.spawn(profile(), at=yard.world((1, 7, 0)))]
    crates, lift = yard.sim.entities, yard.sim.collider("lift")
    fixed = [yard.world(corners(*wall)) for wall in [*walls, ((-60, -1, -60), (60, 0, 60))]]
    worst, travelled = 0, 0
    for tick in range(10 * yard.rate):
        for hero in heroes:
            if random.random() < 2 / yard.rate:
                move = (random.choice([-1, 1]), random.uniform(-1, 1))
                hero.input = fw.Input(move, buttons=JUMP * (random.random() < 0.4))
        before = np.array([each.position for each in crates])
        yard.sim.step()
        travelled += np.abs(np.array([each.position for each in crates]) - before).sum()
        if tick % 9 == 8:
            boxes = [box_of(each, np.full(3, each.size[0])) for each in crates]
            solids = [*fixed, lift.position + yard.world(corners((-1, -0.1, -2), (1, 0.1, 2)))]
            pairs = [*combinations(boxes, 2), *product(boxes, solids)]
            near = [(a, b) for a, b in pairs if (a.min(0) < b.max(0)).all() and (b.min(0) < a.max(0)).all()]
            triangles = np.concatenate([box[FACES] for box in boxes])
            inside = deepest_overlap(
                triangles, [each.position for each in heroes], 1.8, up=[each.up for each in heroes]
            )
            worst = max(worst, inside, *(depth(*pair) for pair in near))
            assert worst < 3e-3, tick
    assert travelled > 20
