"""A solid that appears on a character, or goes from under one. Nothing ever moves a character across a solid."""

from itertools import product
from random import Random

import numpy as np
from archery import Range, marksman
from clearance import crossings, deepest_overlap
from pytest import approx, mark
from stage import CROUCH, FRAMES, JUMP, parkour
from yard import FACES, Yard, behavior, corners

import footwork as fw

HALF, HEIGHT = 3, 3.2  # of the room
WAYS = ["collider on", "collider moved", "entity on", "entity moved", "added", "in a tick", "level", "restored"]


def room(yard, thickness):
    """Closed on all sides. Returns its triangles."""
    far = HALF + thickness
    walls = [((-far, y, -far), (far, y + thickness, far)) for y in (-thickness, HEIGHT)]
    walls += [((x, 0, -far), (x + thickness, HEIGHT, far)) for x in (-far, HALF)]
    walls += [] if yard.planar else [((-far, 0, z), (far, HEIGHT, z + thickness)) for z in (-far, HALF)]
    for wall in walls:
        yard.box(*wall)
    return np.concatenate([corners(*wall)[FACES] for wall in walls])


def appear(yard, way, low, high, start):
    """Make a box that a character meets after `start` has played."""
    away = np.array([40, 0, 0]) * way.endswith("moved")
    if way.startswith("collider"):
        yard.box(low + away, high + away, name="block", movable=True)
    elif way.startswith("entity"):
        yard.put(low + away, high + away, solid=way.endswith("moved"), name="block")
    yard.spawn((-2.5 * np.sign(low[0] + high[0]), 0, 0))
    block = yard.sim.collider("block") if way.startswith("collider") else yard.sim.entity("block")
    if way == "collider on":
        block.solid = False
    start()
    if way.endswith(" on"):
        block.solid = True
    elif way.endswith("moved"):
        block.teleport(block.position - yard.world(away))
    elif way == "in a tick":
        make = lambda entity, state: (entity.add_entity(**yard.shape(low, high), solid=True), entity.remove())  # noqa: E731
        yard.sim.add_entity(behavior(update=make))
    elif way == "added":
        yard.put(low, high, solid=True)
    else:
        saved = yard.sim.save()
        yard.level.add_entity(**yard.shape(low, high), solid=True) if low[1] < 0 else yard.box(low, high)
        if way == "restored":
            yard.sim.step()
            yard.sim.restore(saved)


@mark.parametrize("way", WAYS)
@mark.parametrize("frame", ["plain", "planar", "tilted", "planet"])
def test_a_character_is_pushed_out_on_its_own_side_or_crushed(frame, way):
    random, pushed = Random(frame + way), 0
    for _ in range(12):
        yard = Yard(frame, floor=False)
        walls = room(yard, random.choice([0.02, 0.5]))
        at = np.array([random.choice([-1, 1]) * random.uniform(1.5, 2.65), random.choice([0, 0, 1.2]), 0])
        at[2] = 0 if yard.planar else random.choice([0, 2.65, random.uniform(-2.6, 2.6)])
        size = np.array([random.choice([0.05, 1, 2, 2]), random.choice([0.05, 2, 4]), random.choice([2, 2, 8])])
        middle = at + (random.uniform(-0.6, 0.6), random.uniform(0.2, 1.5), 0 if yard.planar else random.uniform(-1, 1))
        low, high = middle - size / 2, middle + size / 2

        def start(yard=yard, at=at):
            yard.hero.teleport(yard.world(at))
            yard.tick(buttons=random.choice([0, CROUCH, JUMP]))

        appear(yard, way, low, high, start)
        path, height = [yard.position], yard.hero.height
        for _ in range(3):
            yard.tick(buttons=CROUCH * (height < 1.8))
            path.append(yard.position)
        end, centers = path[-1], np.add(path, (0, height / 2, 0))
        assert np.abs(end[::2]).max() < HALF
        assert -1e-3 < end[1] < HEIGHT
        assert deepest_overlap([*walls, *corners(low, high)[FACES]], [end], yard.hero.height) < 1e-4
        if yard.square or not way.startswith(("collider", "level", "restored")):  # a level's mesh may be a room
            assert not ((low < centers[-1]) & (centers[-1] < high)).all()
        if "crushed" not in yard.kinds:
            was_inside = ((low < centers[0]) & (centers[0] < high)).all()
            assert crossings([*walls, *corners(low, high)[FACES][: 0 if was_inside else None]], centers) == 0
            pushed += np.abs(end - at)[::2].max() > 0.05
    assert pushed >= 2


@mark.parametrize("frame", FRAMES)
def test_a_covered_spawn_does_not_lead_out_of_the_room(frame):
    yard = Yard(frame, floor=False)
    room(yard, 0.1)
    yard.put((0.5, 0, -3), (3, HEIGHT, 3), solid=True)
    assert yard.spawn((2.6, 0, 0)).position == approx((0.15, 0, 0), abs=0.01)


def test_a_block_that_is_added_round_a_character_pushes_it_out(yard):
    yard.spawn().hold(0.1)
    yard.put((-0.5, 0, -5), (3, 5, 5), solid=True)
    assert (yard.tick()[-1], yard.kinds) == (approx((-0.85, 0, 0), abs=1e-3), [])


@mark.parametrize("how", ["removed", "switched off", "teleported"])
def test_a_character_falls_from_a_block_that_goes(yard, how):
    yard.put((-1, 0), (1, 2), solid=True)
    (block,) = yard.spawn((0, 2, 0)).sim.entities
    yard.hold(0.1)
    if how == "switched off":
        block.solid = False
    else:
        block.remove() if how == "removed" else block.teleport(yard.world((40, 1, 0)))
    assert (yard.hold(1)[-1], yard.kinds[-1]) == (approx((0, 0, 0), abs=1e-3), "land")


@mark.parametrize("way", [(0, 4, 0), (0, -4, 0), (4, 0, 0)])
def test_a_rider_is_not_shaken_by_solids_that_come_and_go_round_it(place, way):
    place.box((-1, 5, -1), (1, 5.5, 1), motion=place.motion(way, speed=5))
    blink = behavior(update=lambda entity, state: setattr(entity, "solid", not entity.solid))
    for x, y in [(-9, 0), (9, 20)]:
        place.put((x, y, -3), (x + 1, y + 1, 3), blink)
    assert place.spawn((0, 5.5, 0)).hold(0.6)[-1] == approx((0, 5.5, 0) + 0.75 * np.array(way), abs=1e-3)
    assert place.kinds == []


def test_a_prop_is_pushed_out_too(place):
    place.level.add_prop(place.world((3, 0.3, 0)))
    place.spawn().hold(1)
    place.put((2.9, 0, -5), (6, 5, 5), solid=True)
    place.tick()
    assert place.local(place.sim.props[0].position) == approx((2.6, 0.3, 0), abs=0.01)


def vaulting(stage, block):
    block((0.5, 0, -5), (4, 1.2, 5))
    stage.spawn(using=parkour()).hold(0.05, toward=0, buttons=JUMP)
    return "vault", fw.Input()


def hooked(stage, block):
    block((9, 0, -5), (10, 9, 5))
    stage.spawn(using=parkour()).play(0.3, keys := stage.aim(20, buttons=fw.Button.HOOK))
    return "hook", keys


def roped(stage, block):
    block((-1, 9, -5), (1, 10, 5))
    stage.spawn((0, 3, 0), marksman()).attach(0, 9)
    stage.play(0.2, keys := stage.aim(0))
    return "rope", keys


def climbing(stage, block):
    block((1, 0, -5), (2, 9, 5))
    stage.level.add_climbable(stage.world((0, 3, 0)) - 2, stage.world((0, 3, 0)) + 2, on="block")
    stage.spawn((0, 2, 0), fw.load_profile("climber")).play(0.2, keys := fw.Input(buttons=fw.Button.CLIMB))
    return "climb", keys


HOLDS = [*product([vaulting, hooked, roped], ["collider", "entity", "removed"]), (climbing, "collider")]


@mark.parametrize("metres", [40, 0.5])
@mark.parametrize(("hold", "kind"), HOLDS)
@mark.parametrize("frame", ["plain", "planar", "tilted"])
def test_whoever_holds_on_is_left_behind(frame, hold, kind, metres):
    stage = Range(frame)
    stage.floor()

    def block(low, high):
        if kind == "collider":
            stage.box(low, high, name="block", movable=True)
        else:
            stage.level.add_entity(mesh=(stage.world(corners(low, high)), FACES), solid=True, name="block")

    mode, keys = hold(stage, block)
    assert stage.hero.mode == mode
    held = stage.sim.collider("block") if kind == "collider" else stage.sim.entity("block")
    held.remove() if kind == "removed" else held.teleport(held.position + stage.world((metres, 0, 0)))
    path = np.array([stage.position, *stage.play(0.1, keys)])
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() * stage.rate < 18
    assert stage.hero.mode != mode or (mode, metres) == ("climb", 0.5)  # which is still on the ladder
