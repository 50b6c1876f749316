"""Adding, finding, moving and removing entities, casting at them, and drawing them."""

from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx, mark
from stage import profile
from yard import FACES, Witness, Yard, behavior, corners

import footwork as fw
from footwork.entities import Behavior, Door, Pickup, shown
from footwork.moves import Move

BOX = ((2, 0, -1), (4, 1, 1))


class Match(Behavior):
    name = "match"

    @dataclass
    class State:
        clock: int = shown(0)
        leader: str = shown("")
        secret: float = 0.5

    def update(self, entity, state):
        state.clock += 1


def test_a_shapeless_entity_keeps_a_matchs_state_and_touches_nothing():
    yard = Yard()
    yard.level.add_entity(Match(), Witness(), name="match")
    match = yard.spawn().sim.entity("match")
    match.set_state("match", leader="Zoë")
    yard.use()
    match.state("match").clock = 99  # a copy
    assert (match.state("match"), yard.kinds, match.overlapping()) == (Match.State(2, "Zoë"), [], [])
    for act in [lambda: match.teleport((1, 0, 0)), lambda: setattr(match, "solid", True)]:
        with pytest.raises(fw.FootworkError, match="has no shape"):
            act()


@mark.parametrize(
    ("frame", "shape"),
    [
        ("plain", {"box": BOX[::-1]}),
        ("plain", {"box": np.array(BOX)}),
        ("plain", {"ball": ([3, 0.5, 0], 0.5)}),
        ("plain", {"mesh": (corners(*BOX), np.array(FACES))}),
        ("planar", {"box": ((2, 0), (4, 1))}),
        ("planar", {"ball": ((3, 0.5), 0.5)}),
        ("planar", {"mesh": (corners(*BOX), FACES)}),
        ("planar", {"polygon": [(2, 0), (4, 0), (3.5, 1), (2.5, 1)]}),
    ],
)
def test_each_shape_has_its_middle_as_its_position_and_can_be_stood_on(frame, shape):
    yard = Yard(frame)
    thing = yard.spawn((3, 2, 0)).sim.add_entity(**shape, solid=True, name="thing")
    assert (thing.position, thing.home, thing.size[1]) == ((3, 0.5, 0), (3, 0.5, 0), 1)
    assert yard.hold(1)[-1] == approx((3, 1, 0), abs=0.01)
    thing.solid = False
    assert yard.hold(1)[-1, 1] == approx(0, abs=1e-6)


def test_an_entity_with_a_motion_is_a_platform_on_the_levels_clock(place):
    place.spawn((0, 3, 0)).hold(0.25)
    options = {"solid": True, "motion": place.motion((9, 0, 0), speed=2)}
    cart = place.put((-2, 0), (2, 1), Witness(), **options, name="cart")
    assert place.where("cart") == approx((0.5, 0.5, 0))
    place.hold(1)
    assert place.speeds(place.hold(0.5)) == approx(2, abs=1e-3)
    assert place.kinds.count("enter") == 1
    with pytest.raises(fw.FootworkError, match="follows its Motion"):
        cart.move_to((0, 0, 0))


def test_move_to_carries_in_the_next_tick_and_turns(place):
    place.put((-2, 0, -2), (2, 1, 2), solid=True, name="cart")
    cart = place.spawn((1, 1, 0)).sim.entity("cart")
    cart.move_to(place.world((5, 0.5, 0)))
    assert place.where("cart") == approx((0, 0.5, 0))
    assert place.tick()[-1] == approx((6, 1, 0), abs=1e-3)
    cart.teleport(angle=180)
    assert cart.rotation[3] == approx(0)


def test_ids_are_never_used_twice_whoever_adds_and_are_the_same_in_a_replay():
    def split(entity, state):
        ids.append(entity.add_entity(ball=((0, 9, 0), 1)).id)
        entity.find(ids[-1]).remove()

    class Drop(Move):
        name = "drop"

        def update(self, body, state):
            ids.append(body.add_entity(behavior(update=lambda entity, _: (split(entity, _), entity.remove()))).id)

    runs = []
    for _ in range(2):
        ids, yard = [], Yard()
        yard.level.add_entity(behavior(update=split))
        sim = yard.spawn(using=profile().with_moves(Drop())).sim
        for tick in range(30):
            other = sim.spawn(yard.hero.profile)
            ids.append(sim.add_entity(box=BOX).id)
            yard.level.add_entity(box=BOX, name=f"late {tick}")
            ids.append(sim.entity(f"late {tick}").id)
            sim.step()
            sim.remove(other)
            sim.remove(sim.entity(ids[-1]))
            yard.hero.teleport((0, 0, 0))
        runs.append(ids)
    assert len(set(ids)) == len(ids) > 150
    assert runs[0] == runs[1]


def test_a_name_finds_the_first_that_is_left_and_a_removed_one_is_inert():
    sim = fw.Simulation(fw.Level())
    first, second = (sim.add_entity(Match(), box=BOX, name="twin") for _ in range(2))
    assert (sim.entity("twin"), sim.entity(second.id), first.find_all("twin")) == (first, second, [first, second])
    assert [sim.entity(key) for key in ("", "triplet", None, 0, -1)] == [None] * 5
    first.remove()
    checksum = sim.checksum()
    first.solid, first.visible = True, False
    first.teleport((9, 9, 9))
    first.move_to((9, 9, 9))
    first.set_state("match", clock=7)
    first.hurt(1)
    assert (sim.entity("twin"), sim.entity(first.id), sim.checksum()) == (second, None, checksum)
    assert (first.position, first.solid, first.visible, first.state("match").clock) == ((3, 0.5, 0), False, True, 0)
    with pytest.raises(fw.FootworkError, match="not in this simulation"):
        fw.Simulation(fw.Level()).remove(second)


def test_simulations_of_one_level_share_nothing():
    yard = Yard()
    yard.put((1, 0), (2, 1), Pickup(item="coin"), name="coin")
    yard.put((-1, 0), (-0.5, 3), Door(), solid=True, name="door")
    quiet = fw.Simulation(yard.level)
    start = quiet.checksum()
    yard.spawn().use(180)
    yard.put((5, 0), (6, 1), solid=True)
    yard.hold(1, toward=0)
    assert (yard.hero.items, yard.where("door")[1]) == ({"coin": 1}, 4.5)
    for sim in (quiet, fw.Simulation(yard.level)):
        assert ([each.name for each in sim.entities], sim.checksum()) == (["coin", "door"], start)
        assert sim.raycast((-5, 1, 0), (1, 0, 0), 99).name == "door"


def casters(yard):
    """Each casts along +X at chest height, past a trigger, a ball, a character and a collider to a wall."""
    yard.put((1, 0), (2, 2), Witness())
    yard.level.add_entity(ball=(yard.world((4, 1, 0)), 0.5), solid=True, name="ball")
    yard.box((8, 0, -1), (9, 2, 1), name="gate", movable=True)
    yard.box((12, 0, -1), (13, 2, 1))
    bodies = []
    yard.level.add_entity(behavior(enter=lambda entity, state, body: bodies.append(body)), ball=((0, 0, 0), 1))
    game = fw.Local(yard.level, profile())
    sim = game.simulation
    sim.spawn(profile(), at=yard.world((6, 0, 0)), name="guard")
    game.update(0.05, fw.Input())
    return sim, [sim, game, bodies[0], sim.entities[0]]


def test_every_raycast_takes_a_radius_characters_and_things_to_ignore(place):
    sim, all_casters = casters(place)
    ball, guard, gate = sim.entity("ball"), sim.characters[1], sim.collider("gate")
    origin, way = tuple(place.world((0, 1, 0)).tolist()), tuple(place.world((1, 0, 0)).tolist())
    for caster in all_casters:
        for radius in (0, 0.25):
            for options, distance, name, entity, character in [
                ({}, 3.5, "ball", ball.id, None),
                ({"ignore": [ball]}, 8, "gate", None, None),
                ({"ignore": {ball}, "characters": True}, 5.65, "guard", None, guard.id),
                ({"ignore": (ball, guard, gate), "characters": True}, 12, "", None, None),
            ]:
                hit = caster.raycast(origin, way, 20, radius=radius, **options)
                assert (hit.name, hit.entity, hit.character) == (name, entity, character)
                assert (hit.distance, place.local(hit.point)[0]) == approx((distance - radius, distance), abs=0.03)
            assert caster.raycast(origin, way, 3, radius=radius) is None


def test_a_ball_meets_what_a_ray_passes():
    sim = fw.Simulation(fw.Level())
    sim.add_entity(box=BOX, solid=True)
    hits = [sim.raycast((0, 1.2, 0), (1, 0, 0), 9, radius=radius) for radius in (0, 0.19, 0.25)]
    assert (hits[:2], hits[2].point) == ([None, None], approx((2, 1, 0)))


def test_a_local_draws_entities_between_ticks_and_never_along_a_teleport():
    yard = Yard()
    yard.put((2, 0), (3, 2), Door(offset=(0, 30, 0), speed=6), solid=True, name="door", color=(1, 0, 0))
    yard.put((5, 0), (6, 2), motion=fw.Motion([(0, 30, 0)], speed=6))
    yard.level.add_entity(Match())
    game = fw.Local(yard.level, profile())
    door = game.simulation.entity("door")
    door.set_state("door", open=True)
    game.update(1 / 60, fw.Input())
    for frame in range(1, 12):
        game.update(1 / 240, fw.Input())
        assert [pose.position[1] for pose in game.entities[:2]] == approx([1 + frame / 40] * 2)
    pose, _, match = game.entities
    assert (pose.id, pose.name, pose.solid, pose.shown, pose.color) == (
        door.id,
        "door",
        True,
        {"door.open": True},
        (1, 0, 0),
    )
    assert (match.shape, match.shown) == ("", {"match.clock": 3, "match.leader": ""})
    assert game.raycast((2.5, 9, 0), (0, -1, 0), 9).point[1] == approx(pose.position[1] + 1)
    door.teleport((40, 1, 0))
    coin = game.simulation.add_entity(ball=((0, 9, 0), 1))
    for _ in range(5):
        assert (game.entities[0].position[0], game.entities[-1].position) == (approx(40, abs=0.2), (0, 9, 0))
        game.update(1 / 240, fw.Input())
    coin.remove()
    door.remove()
    assert [pose.shape for pose in game.entities] == ["box", ""]
