"""The frame loop and the scenery follow a level's edits and a change of level: alone, online and in a replay."""

import random

import numpy as np
from pytest import approx, mark

import footwork as fw
from footwork import entities
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.meshes.scenery import CHUNK, Scenery
from footwork.game.meshes.side.ground import Ground
from footwork.game.meshes.side.layers import SideLayers
from footwork.game.meshes.side.outline import covered
from footwork.game.scene.scene_2d import Scene2D
from footwork.game.sessions.online import Host, Online
from footwork.game.sessions.replay import Replay
from footwork.game.sessions.rotation import GOAL_SECONDS, Entry, Rotation
from footwork.game.sessions.solo import Solo
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording

BASIC = fw.load_profile("basic")
both_views = mark.parametrize("planar", [False, True], ids=["3D", "2D"])


def yard(planar=False, yaw=-90, goal=False):
    level = fw.Level(planar=planar)
    level.add_box((-40, -1, -40)[: 3 - planar], (40, 0, 40)[: 3 - planar])
    level.add_spawn((0, 0, 0), yaw=yaw)
    if goal:
        level.add_goal(*box(level, 2, 0))
    return level


def box(level, x, y):
    return ((x, y), (x + 1, y + 1)) if level.planar else ((x, y, -1), (x + 1, y + 1, 1))


def run(loop, seconds, *keys):
    """Returns the messages."""
    reading = Reading(frozenset(("keys", key) for key in keys), ())
    return [line for _ in range(round(30 * seconds)) for line in loop.update(1 / 30, reading).messages]


def joined(server, bots=0, bot=False):
    host = Host(server, BASIC, bots)
    loop = FrameLoop(Online(server.connect_local(), host), Bindings(), bot=bot)
    run(loop, 1)
    return host, loop


def test_the_clock_the_look_and_the_restart_key_belong_to_the_new_level():
    game = fw.Local(yard(goal=True), BASIC)
    loop = FrameLoop(Solo(game), Bindings())
    run(loop, 1, "w")
    assert loop.hud().best is not None
    game.change_level(yard(yaw=180))
    assert run(loop, 0.1) == ["Next level"]
    assert (loop.hud().clock, loop.hud().best) == (None, None)
    run(loop, 1, "w")
    assert game.player.position == approx((0, 0, 5), abs=1)
    loop.update(1 / 30, Reading(frozenset(), (("keys", "r"),)))
    assert game.player.position == approx((0, 0, 0), abs=0.3)


def test_the_same_level_again_keeps_its_best_time():
    game = fw.Local(yard(goal=True), BASIC)
    loop = FrameLoop(Solo(game), Bindings())
    run(loop, 1, "w")
    best, scene = loop.hud().best, loop.scene
    game.change_level(game.level)
    assert run(loop, 0.1) == ["The level starts again"]
    assert (loop.hud().clock, loop.hud().best, loop.scene) == (0.0, best, scene)


def test_bots_on_both_sides_of_a_link_take_up_the_next_levels_course():
    with fw.Server(fw.load_level("gym"), BASIC) as server:
        host, loop = joined(server, bots=1, bot=True)
        host.change_level(fw.load_level("caves"), fw.load_profile("archer"))
        said = run(loop, 16)
        assert (said.count("Next level"), "The level starts again" in said) == (1, False)
        assert isinstance(loop.scene, Scene2D)
        assert [name for name, _ in loop.hud().fight.slots] == ["arrow", "rope arrow"]
        start = loop.game.level.spawns[0][0]
        assert [pose.position[0] > start + 20 for pose in (loop.game.player, *loop.game.others)] == [True, True]


def furnish(level):
    return [
        level.add_box(*box(level, 3, 2), motion=fw.Motion([(0, 1, 0)])),
        level.add_prop((-3, 1, 0), radius=0.4),
        level.add_entity(entities.Pickup(item="coin"), box=box(level, 5, 1)),
        level.add_goal(*box(level, -20, 5)),
    ]


def census(loop):
    """How many platforms and pieces of models are drawn, and whether there is a clock."""
    drawn = loop.scene.draw_list()
    models = [model for group in drawn.groups for model in group] if loop.game.level.planar else drawn.models
    return len(drawn.platforms), sum(len(model.pieces) for model in models), loop.hud().clock is not None


@both_views
def test_what_is_added_and_removed_comes_and_goes_online_and_in_a_replay(planar, tmp_path):
    level = yard(planar)
    with fw.Server(level, BASIC) as server, fw.record(server, tmp_path / "game.rec"):
        host, loop = joined(server)
        bare = census(loop)
        pieces = furnish(level)
        assert run(loop, 1) == []
        furnished = census(loop)
        assert furnished == (1, bare[1] + 2, True)
        for piece in pieces:
            level.remove(piece)
        run(loop, 1)
        assert census(loop) == bare
        host.change_level(yard(not planar), BASIC)
        run(loop, 1)
    playback = Playback(Recording(tmp_path / "game.rec"))
    loop = FrameLoop(Replay(playback), Bindings())
    run(loop, 1.5)
    assert census(loop) == furnished
    assert run(loop, 1) == []
    assert census(loop) == bare
    assert (run(loop, 1), loop.scene.level.planar) == (["Next level"], not planar)
    playback.seek(1.5)
    loop.cut()
    loop.scene.follow(0.0)
    assert census(loop) == furnished


@mark.parametrize(("name", "preset"), [("gym", "shooter"), ("caves", "archer")])
def test_bots_and_the_scene_outlast_the_loss_of_every_piece(name, preset):
    game = fw.Local(fw.load_level(name), fw.load_profile(preset))
    loop, pieces = FrameLoop(Solo(game, bots=1), Bindings(), bot=True), game.level.pieces
    random.Random(1).shuffle(pieces)
    game.level.add_box(*box(game.level, 0, 50), motion=fw.Motion(spin=9, axis=(0, 0, 1)))
    for piece in pieces:
        game.level.remove(piece)
        loop.update(1 / 30)
        loop.scene.draw_list()
    assert set(loop.scene.draw_list().platforms) <= {len(game.platforms) - 1}
    assert loop.hud().clock is None


def corners(changes):
    return {number: sum(len(batch.rows) for batch in batches) for number, batches in changes}


def test_an_edit_of_a_large_level_remakes_one_chunk():
    level = fw.Level()
    blocks = [level.add_box((x, -1, z), (x + 1, 0, z + 1)) for x in range(50) for z in range(40)]
    hazard = level.add_hazard((0, 0, 0), (1, 1, 1))
    game, scenery = fw.Local(level, BASIC), Scenery(level)
    drawn = corners(scenery.changes())
    assert (sum(drawn.values()), corners(scenery.changes())) == (36 * 2001, {})
    for edit, left in [(blocks[700], 2000), (hazard, 1999)]:
        game.level.remove(edit)
        ((number, count),) = corners(scenery.changes()).items()
        drawn[number] = count
        assert (count <= 3 * CHUNK, sum(drawn.values())) == (True, 36 * left)


def test_scenery_catches_up_with_a_load(tmp_path):
    game = fw.Local(level := yard(), BASIC)
    scenery = Scenery(level)
    fw.save_game(game, tmp_path / "slot.sav")
    level.add_box(*box(level, 3, 0))
    assert sum(corners(scenery.changes()).values()) == 72
    fw.load_game(game, tmp_path / "slot.sav")
    assert sum(corners(scenery.changes()).values()) == 36


def test_dug_and_built_tiles_are_drawn_as_they_now_are():
    level, chance = fw.Level(planar=True), random.Random(2)
    tiles = level.add_tiles([(x, y) for x in range(-300, 300) for y in range(-9, 0) if (x + y) % 7])
    ground, cells = Ground(fw.Local(level, BASIC).level), [(x, y) for x in range(-10, 10) for y in range(-6, 3)]
    before = set(tiles.cells)
    for cell in chance.sample(cells, 60):
        (tiles.clear if cell in tiles else tiles.set)(cell)
    for only_added in (False, True):
        rock = ground.within((-10, -6, 10, 3), only_added).rock[:, :2]
        drawn = covered(np.add(cells, (0.43, 0.52)), rock.reshape(-1, 3, 2))
        assert drawn.tolist() == [cell in tiles and not (only_added and cell in before) for cell in cells]
        assert np.abs(rock[:, 0]).max() < 15


def test_a_side_views_volumes_and_solids_come_and_go():
    level, area = yard(planar=True, goal=True), (-9, -9, 9, 9)
    layers = SideLayers(fw.Local(level, BASIC).level)
    for piece in level.pieces:
        level.remove(piece)
    level.add_hazard(*box(level, 4, 0))
    layers.take_edits()
    panels = [len(each.within(area)) for each in (layers.intangible, layers.tangible, layers.added)]
    assert (panels, len(layers.ground.within(area).rock)) == ([0, 6, 6], 0)


def test_a_server_goes_on_soon_after_a_player_reaches_the_goal_and_then_round_again():
    entries = [Entry("first", yard(goal=True), BASIC), Entry("second", yard(planar=True), BASIC)]
    with fw.Server(entries[0].level, BASIC) as server:
        host = Host(server, BASIC, 0)
        rotation, visits, client = Rotation(host, entries, minutes=0.1), [], None
        for frame in range(18 * 30):
            if frame == 7 * 30:  # time doesn't run out on an empty server
                client = server.connect_local()
            if entry := rotation.update(1 / 30, host.update(1 / 30)):
                visits.append((entry.name, frame / 30))
            if client:
                client.update(1 / 30, fw.Input(move=(0, 1), yaw=-90))
    assert visits == [("second", approx(7.7 + GOAL_SECONDS, abs=0.5)), ("first", approx(visits[0][1] + 6, abs=0.1))]
