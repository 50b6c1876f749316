"""A level that is added to and taken from while it is played."""

import copy
import pickle
from random import Random

import numpy as np
import pytest
from archery import Range, marksman
from clearance import deepest_overlap
from match import Masher
from playground import flat
from pytest import approx, mark
from stage import instant, parkour, profile
from yard import SETTINGS, Yard

import footwork as fw
from footwork.entities import Pickup, Pushable

everywhere = mark.parametrize(("place", "rate"), SETTINGS)
BOX = (1, 0, -1), (2, 1, 1)
KINDS = {
    "solid": lambda level: level.add_box(*BOX, name="it"),
    "platform": lambda level: level.add_box(*BOX, name="it", motion=fw.Motion([(0, 0.1, 0)])),
    "hazard": lambda level: level.add_hazard(*BOX, name="it"),
    "checkpoint": lambda level: level.add_checkpoint(*BOX, name="it"),
    "goal": lambda level: level.add_goal(*BOX, name="it"),
    "climbable": lambda level: level.add_climbable(*BOX, name="it"),
    "gravity": lambda level: level.add_gravity(box=BOX, direction=(0, 1, 0)),
    "prop": lambda level: level.add_prop((1.5, 0.3, 0), name="it"),
    "entity": lambda level: level.add_entity(Pickup(item="coin"), box=BOX, name="it"),
    "spawn": lambda level: level.add_spawn((1, 0, 0)),
}


def walk_through(sim):
    hero, seen = sim.spawn(profile(climb={}), at=(-1, 0, 0)), []
    hero.input = fw.Input((0, 0.5), yaw=-90, lift=1, buttons=fw.Button.CLIMB)
    for _ in range(90):
        seen.append(([each.kind for each in sim.step()], hero.position))
    return seen, len(sim.props), len(sim.entities), sim.level.spawns


@mark.parametrize("kind", KINDS)
@mark.parametrize("added_in_play", [False, True])
def test_whatever_is_added_can_be_removed_and_the_level_is_then_as_without_it(kind, added_in_play):
    level, with_it = flat(), flat()
    KINDS[kind](with_it)
    piece = None if added_in_play else KINDS[kind](level)
    first, second = fw.Simulation(level), fw.Simulation(level)
    piece = piece or KINDS[kind](level)
    assert (piece.kind, piece.present, level.piece(piece.id), level.pieces[-1]) == (kind, True, piece, piece)
    assert walk_through(first) == walk_through(fw.Simulation(with_it)) != walk_through(fw.Simulation(flat()))
    level.remove(piece)
    level.remove(piece)
    assert (piece.present, level.piece(piece.id), level.piece("it")) == (False, None, None)
    assert walk_through(second) == walk_through(fw.Simulation(flat()))


@everywhere
def test_what_stood_on_a_block_falls_when_it_goes(place, rate):
    yard = Yard(place, rate)
    yard.box((-5, 2, -5), (5, 3, 5), name="block")
    yard.cube((2, 3.1), Pushable(), name="crate")
    yard.level.add_prop(yard.world((-2, 3.3, 0)), bounce=0)
    yard.spawn((0, 3, 0)).hold(2)
    yard.level.remove(yard.level.piece("block"))
    yard.hold(2)
    heights = yard.position[1], yard.where("crate")[1], yard.local(yard.sim.props[0].position)[1]
    assert heights == approx((0, 0.5, 0.3), abs=0.02)


@mark.parametrize(("place", "rate"), [each for each in SETTINGS if each[0] != "tilted"])  # there it is a mesh
def test_a_block_added_on_a_character_pushes_it_out_on_its_own_side_of_a_wall(place, rate):
    yard = Yard(place, rate)
    yard.box((0.5, 0, -9), (0.6, 9, 9))
    yard.spawn()
    yard.box((-0.8, -0.5, -5), (0.3, 6, 5))
    assert yard.hold(0.2)[-1] == approx((-1.15, 0, 0), abs=0.01)
    assert "crushed" not in yard.kinds


def test_a_hook_and_a_rope_let_go_of_what_has_gone():
    yard = Yard()
    yard.box((20, 0, -9), (21, 30, 9), name="wall")
    yard.spawn(using=parkour())
    hooking = yard.look(0, 30, buttons=fw.Button.HOOK)
    yard.play(0.5, hooking)
    assert yard.hero.mode == "hook"
    yard.level.remove(yard.level.piece("wall"))
    yard.play(0.05, hooking)
    assert yard.hero.mode != "hook"

    stage = Range()
    stage.box((-3, 8, -3), (3, 9, 3), name="roof")
    stage.box((30, -90, -3), (31, 0, 3))
    stage.hang((0, 8), marksman())
    assert stage.swing(0.5)[-1][1] > 0
    stage.level.remove(stage.level.piece("roof"))
    assert stage.play(0.5, stage.aim(0))[-1][1] < -3
    assert not stage.hero.rope


def area(cells):
    """What a grid of rays finds, from the middle of each open cell in four directions."""
    level = cells if isinstance(cells, fw.Level) else fw.Level(planar=True)
    tiles = level.tiles[0] if level is cells else level.add_tiles(cells)
    rays = [
        level.raycast((x + 0.5, y + 0.5), way, 99)
        for x in range(-21, 21)
        for y in range(-4, 4)
        for way in [(1, 0), (0, 1), (-1, 0), (0, -1)]
        if (x, y) not in tiles
    ]
    return [hit and (round(hit.distance, 9), hit.normal) for hit in rays]


@mark.parametrize("seed", range(6))
def test_edited_tiles_are_as_tiles_built_so_and_the_order_of_edits_changes_no_bit(seed):
    random, grid = Random(seed), [(x, y) for x in range(-20, 20) for y in range(-3, 3)]
    start = {cell for cell in grid if cell[1] < 0 or random.random() < 0.1 * seed}
    flips = [random.choice(grid) for _ in range(150)]
    sums = []
    for order in (flips, random.sample(flips, len(flips))):
        level, cells = fw.Level(planar=True), set(start)
        tiles, sim = level.add_tiles(start), fw.Simulation(level)
        for cell in order:
            (tiles.clear if cell in cells else tiles.set)(cell)
            cells ^= {cell}
        assert set(tiles.cells) == cells
        assert area(level) == area(cells)
        hero, keys = sim.spawn(profile(), at=(0, 4)), Masher(seed)
        for _ in range(600):
            hero.input = keys(1 / 60)
            sim.step()
        sums.append((hero.position, sim.checksum()))
    assert sums[0] == sums[1]


@mark.parametrize("speed", [5, 20])
def test_a_floor_that_was_dug_and_filled_has_no_seam(speed):
    level = fw.Level(planar=True)
    tiles, sim = level.add_tiles([(x, y) for x in range(-2, 40) for y in (-1, -2)]), fw.Simulation(level)
    for x in range(1, 40, 2):
        tiles.clear((x, -1))
        tiles.clear((x, -2))
    for x in [*range(1, 40, 2), *range(40, 110)]:
        tiles.set((x, -1))
    hero = sim.spawn(instant(speed), at=(0, 0))
    hero.input = fw.Input((1, 0))
    while sim.tick < 100 / speed * 60:
        sim.step()
        assert hero.grounded
        assert hero.position == approx((speed * sim.tick / 60, 0, 0), abs=1e-6)


@mark.parametrize("planar", [False, True])
@mark.parametrize("seed", range(3))
def test_nobody_is_left_inside_a_level_that_is_dug_and_built_at_random(planar, seed):
    random, level, blocks = Random(seed), fw.Level(planar=planar), {}
    level.add_box((-9, -4, -9), (9, -3, 9))
    level.add_spawn((0, 9, 0))
    tiles, sim, keys = planar and level.add_tiles([]), fw.Simulation(level), Masher(seed)
    hero, crushed = sim.spawn(profile()), 0
    for _ in range(500):
        x, y, z = (int(np.floor(at + random.uniform(-1.5, 2))) for at in hero.position)
        if planar and y < 6:
            (tiles.clear if (x, y) in tiles else tiles.set)((x, y))
        elif (x, y, z) in blocks:
            level.remove(blocks.pop((x, y, z)))
        elif y < 6:
            blocks[x, y, z] = level.add_box((x, y, z), (x + 1, y + 1, z + 1))
        hero.input, before = keys(1 / 60), hero.position
        kinds = {each.kind for each in sim.step()}
        crushed += "crushed" in kinds
        cell = tuple(int(np.floor(at)) for at in hero.center)
        assert cell[:2] not in tiles if planar else cell not in blocks
        assert before[1] < -3 or hero.position[1] >= -3 - 1e-6 or max(map(abs, hero.position[::2])) > 9
        if sim.tick % 25 == 0:
            assert deepest_overlap(level.triangles, [hero.position], hero.height) < 1e-6
    assert crushed < 50


def test_edits_are_listed_for_whoever_draws_the_level():
    level = flat(planar=True)
    tiles, _ = level.add_tiles([(0, 5)], size=2), fw.Simulation(level)
    drawn, box = level.revision, level.add_box((1, 0), (2, 1))
    tiles.set((1, 5))
    tiles.set((1, 5))
    level.remove(box)
    edits = level.edits(drawn)
    assert [(each.piece, each.cell) for each in edits] == [(box.id, None), (tiles.id, (1, 5)), (box.id, None)]
    assert [corner[:2] for corner in edits[1].bounds] == [(2, 10), (4, 12)]
    assert level.edits(level.revision) == []
    for _ in range(9000):
        tiles.set((9, 9))
        tiles.clear((9, 9))
    assert level.edits(drawn) is None


def test_a_ray_names_its_piece_and_a_piece_of_another_level_is_refused():
    level, other = flat(), flat()
    box = level.add_box(*BOX)
    assert level.piece(level.raycast((1.5, 5, 0), (0, -1, 0), 9).piece) == box
    for wrong in (box, "it", 1):
        with pytest.raises(fw.FootworkError, match=r"piece|another level"):
            other.remove(wrong)
    assert len(other.pieces) == 2


@mark.parametrize("clone", [copy.deepcopy, lambda level: pickle.loads(pickle.dumps(level))])
def test_a_copy_has_the_edits_so_far_and_no_later_one(clone):
    level = fw.Level(planar=True)
    tiles, box, _ = level.add_tiles([(0, 0), (1, 0)]), level.add_box((5, 0), (6, 1)), fw.Simulation(level)
    tiles.clear((0, 0))
    level.remove(box)
    twin = clone(level)
    tiles.clear((1, 0))
    assert ([each.kind for each in twin.pieces], twin.tiles[0].cells) == (["tiles"], [(1, 0)])


def test_a_state_saved_before_an_edit_is_restored_into_the_edited_level():
    yard = Yard().spawn()
    saved = yard.sim.save()
    yard.hold(1, 0)
    yard.box((-1, 0, -1), (1, 0.5, 1))
    yard.hold(0.1)
    yard.sim.restore(saved)
    assert yard.hold(0.1)[-1] == approx((0, 0.5, 0))
