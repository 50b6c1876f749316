"""Entities in the frame loop that every front runs: what is drawn, heard and shown, alone, online and in a replay."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import dist
from pathlib import Path

import numpy as np
from pytest import mark

import footwork as fw
from footwork import entities
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.menu.stored import read_bindings
from footwork.game.sessions.online import Host, Online
from footwork.game.sessions.replay import Replay
from footwork.game.sessions.solo import Solo
from footwork.game.sound.cues import PLACED, Cues
from footwork.moves import Move
from footwork.profile import BUILT_IN_BEHAVIORS
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording

BASIC = fw.load_profile("basic")
PINK = (1.0, 0.0, 1.0)
both_views = mark.parametrize("planar", [False, True], ids=["3D", "2D"])


class Bell(entities.Behavior):
    name = "bell"

    def use(self, entity, state, body):
        body.give(entity.name)


class Hum(Move):
    name = "hum"


def yard(planar=False):
    level = fw.Level(planar=planar)
    level.add_box(*box(level, -40, -1, 80, 1, 40))
    level.add_spawn((0, 0, 0), yaw=-90)
    return level


def box(level, x, y, width=1.0, height=1.0, reach=0.5):
    """The player faces +X in both views."""
    return ((x, y), (x + width, y + height)) if level.planar else ((x, y, -reach), (x + width, y + height, reach))


def alone(level, bindings=None):
    return FrameLoop(Solo(fw.Local(level, BASIC)), bindings or Bindings())


def run(loop, seconds, *keys, device="keys"):
    """Returns the sounds and the messages."""
    held, said = tuple((device, key) for key in keys), []
    for frame in range(round(30 * seconds)):
        output = loop.update(1 / 30, Reading(frozenset(held), () if frame else held))
        said += [name for name, _ in output.sounds] + output.messages
    return said


def onward(loop):
    return "d" if loop.game.level.planar else "w"


def pieces(loop):
    drawn = loop.scene.draw_list()
    models = [model for group in drawn.groups for model in group] if loop.game.level.planar else drawn.models
    return [(shape, model.place[3], model.finish, color) for model in models for shape, _, color in model.pieces]


def pink_places(loop):
    return [at for _, at, _, color in pieces(loop) if color == PINK]


@both_views
def test_each_built_in_behaviour_has_a_look_of_its_own(planar):
    looks = set()
    for kind in [*BUILT_IN_BEHAVIORS, Bell]:
        level = yard(planar)
        level.add_entity(kind(), box=box(level, 4, 0), solid=kind is entities.Pushable)
        run(loop := alone(level), 0.1)
        near = [(finish, color) for _, at, finish, color in pieces(loop) if dist(at, (4.5, 0.5, 0)) < 0.3]
        assert near, kind
        looks.add(frozenset(near))
    assert len(looks) == len(BUILT_IN_BEHAVIORS) + 1


@both_views
@mark.parametrize("shape", ["box", "ball", "own"])
@mark.parametrize("solid", [False, True])
def test_an_entity_is_drawn_in_its_colour_where_it_is_while_it_is_visible(planar, shape, solid):
    level, corners = yard(planar), [(4, 0, 0), (5, 0, 0), (5, 1, 0)]
    own = {"polygon": corners} if planar else {"mesh": (corners, [(0, 1, 2)])}
    shapes = {"box": {"box": box(level, 4, 0)}, "ball": {"ball": ((4.5, 0.5, 0), 0.5)}, "own": own}
    level.add_entity(Bell())
    loop = alone(level)
    entity = loop.game.simulation.add_entity(Bell(), **shapes[shape], solid=solid, color=PINK)
    for change, places in [
        (lambda: None, [(4.5, 0.5, 0)]),
        (lambda: entity.teleport((6, 2, 0)), [(6, 2, 0)]),
        (lambda: setattr(entity, "visible", False), []),
        (lambda: setattr(entity, "visible", True), [(6, 2, 0)]),
        (entity.remove, []),
    ]:
        change()
        run(loop, 0.1)
        assert pink_places(loop) == places


@both_views
def test_a_field_of_coins_costs_a_bounded_number_of_pieces_and_the_nearest_is_drawn(planar):
    level = yard(planar)
    for index in range(5000):
        at = (4 + index % 100 * 0.3, 0.5 + index // 100 * 0.3, 0)
        level.add_entity(entities.Pickup(item="coin"), ball=(at, 0.1), color=None if index else PINK)
    run(loop := alone(level), 0.1)
    assert len(pieces(loop)) + len(loop.scene.draw_list().sprites) < 800
    assert planar or len(pink_places(loop)) == 1


@both_views
def test_a_key_opens_a_door_with_a_hint_a_sound_and_a_line_in_the_hud(planar):
    level = yard(planar)
    level.add_entity(entities.Door(key="brass_key"), box=box(level, 3, 0, 0.3, 2.5), solid=True)
    loop = alone(level)
    run(loop, 0.1)
    assert (loop.hud().prompts, loop.hud().items) == ([], [])
    run(loop, 1, onward(loop))
    assert loop.hud().prompts == ["U: open"]
    assert run(loop, 0.2, "u") == ["locked", "Locked: it needs the brass key"]
    loop.game.simulation.add_entity(entities.Pickup(item="brass_key", count=2), ball=(loop.game.player.center, 0.3))
    assert run(loop, 0.2) == ["pickup"]
    assert loop.hud().items == ["brass key \N{MULTIPLICATION SIGN} 2"]
    assert run(loop, 0.1, "left_stick", device="gamepad") == ["door"]
    assert loop.hud().prompts == ["Left Stick Click: close"]
    assert loop.hud().items == ["brass key \N{MULTIPLICATION SIGN} 1"]
    run(loop, 0.1, "r")
    assert loop.hud().items == []


def test_the_hint_is_for_the_very_entity_that_the_key_would_use():
    level, rng = yard(), np.random.default_rng(1)
    for index, at in enumerate(rng.uniform((-3, 0, -3), (3, 3, 3), (12, 3))):
        level.add_entity(Bell(), box=(at, at + 0.4), solid=index % 2 == 0, name=f"bell{index}")
    level.add_box((0, 0, -1), (0.1, 3, 1))
    loop, hinted = alone(level), []
    for x, z, yaw in rng.uniform((-4, -4, 0), (4, 4, 360), (120, 3)):
        loop.game.character.teleport((x, 0, z))
        loop.game.update(0.2, fw.Input(yaw=yaw))
        loop.scene.follow(0.0)
        usable, before = loop.scene.usable(), dict(loop.game.player.items)
        loop.game.update(0.05, fw.Input(yaw=yaw, buttons=fw.Button.USE))
        used = [name for name, count in loop.game.player.items.items() if count != before.get(name)]
        assert used == ([usable.name] if usable else [])
        hinted += used
    assert len(set(hinted)) > 5


@mark.parametrize(
    ("behavior", "prompts"),
    [
        (entities.Switch(mode="lever"), ["U: use"]),
        (Bell(), ["U: use"]),
        (entities.Switch(), []),
        (entities.Door(opened_by="plate"), []),
        (entities.Water(), []),
    ],
)
def test_only_what_answers_to_the_key_has_a_hint(behavior, prompts):
    level = yard()
    level.add_entity(behavior, box=box(level, 1, 0))
    run(loop := alone(level), 0.1)
    assert loop.hud().prompts == prompts


def test_an_old_controls_file_keeps_the_key_that_use_would_take(tmp_path):
    stored = (Path(__file__).parents[1] / "stored/controls-v1.toml").read_text()
    (tmp_path / "controls.toml").write_text(stored.replace('["g"]', '["u", "mouse_middle"]'))
    bindings, level = read_bindings(tmp_path / "controls.toml"), yard()
    assert (bindings.bound["keys"]["blast"], bindings.bound["keys"]["use"]) == (["u", "mouse_middle"], [])
    assert (bindings.bound["keys"]["jump"], bindings.bound["gamepad"]["use"]) == (["mouse_5"], ["left_stick"])
    level.add_entity(entities.Door(), box=box(level, 1, 0), solid=True)
    assert run(loop := alone(level, bindings), 0.2, "u") == []
    assert loop.hud().prompts == ['To open this, pause and give "Use" a control']


def test_a_long_list_of_items_is_cut_short():
    level = yard()
    for index in range(12):
        level.add_entity(entities.Pickup(item=f"gem_{index:02}"), ball=((0, 1, 0), 0.3))
    run(loop := alone(level), 0.2)
    assert loop.hud().items[-2:] == ["gem 06 \N{MULTIPLICATION SIGN} 1", "and 5 more"]


def test_an_entity_is_heard_from_where_it_is():
    loudness = []
    for x in (3, 20, 60):
        game = fw.Local(yard(), BASIC)
        game.simulation.add_entity(entities.Breakable(), ball=((x, 1, 0), 0.5)).hurt(1)
        loudness.append(sum(each for _, each in Cues().update(0.1, game.player, [], game.update(0.1, fw.Input()))))
    assert loudness[0] > loudness[1] > loudness[2] == 0


def test_a_tour_of_the_gym_works_every_behaviour_and_plays_every_sound():
    game = fw.Local(fw.load_level("gym"), BASIC)
    assert {name for pose in game.entities for name in pose.behaviors} == {kind.name for kind in BUILT_IN_BEHAVIORS}
    cues, heard, kinds = Cues(), set(), set()

    def go(yaw, seconds, start=None, move=(0, 1), buttons=0):
        if start:
            game.character.teleport(start)
        for _ in range(round(30 * seconds)):
            events = game.update(1 / 30, fw.Input(move, yaw=yaw, buttons=buttons))
            heard.update(name for name, _ in cues.update(1 / 30, game.player, [], events))
            kinds.update(event.kind for event in events)
        return game.player

    def use():
        go(180, 1, move=(0, 0), buttons=fw.Button.USE)

    assert go(180, 2).position[2] < 22
    use()
    assert go(180, 4).position[2] > 39
    use()
    assert "locked" in kinds
    assert go(-90, 0.6, (9.5, 0, 30.5)).position[1] > 2.8
    go(-90, 0.2)
    assert game.player.items == {"key": 1}
    go(180, 1, (0, 0, 38))
    use()
    assert go(180, 1).items["coin"] == 1
    assert go(0, 0.7, (11, 0, 26), (0, 0)).position[1] > 2
    assert go(0, 0.5, (10, 0, 39.5), (0, 0)).position[1] > 3
    go(0, 4.5, (11, 0.8, 33.5), (0, 0))
    assert go(0, 1, (-10.5, 0, 35), (0, 0), fw.Button.JUMP).items["coin"] == 2
    assert go(0, 0.7, (-11, 0, 31), (0, 0)).health < 100
    assert go(0, 0.2, (-10.3, 0, 29), (0, 0)).health == 100
    go(90, 0.6, (-8, 0, 26))
    go(90, 0.3, (-7.7, 0, 37.9), (0, 0))
    go(90, 1.3, (-3.9, 0, 37.9))
    go(180, 1, (-10, 0, 36), (0, 0))
    assert go(180, 1.2).items["coin"] == 3
    assert kinds >= set(PLACED) - {"explosion"}  # test_game_sound.py hears that
    assert heard >= set(PLACED.values()) - {"explosion"}


def corridor():
    level = yard()
    level.add_entity(entities.Pickup(item="coin"), ball=((1.5, 1, 0), 0.3), color=PINK)
    level.add_entity(entities.Door(), box=box(level, 3, 0, 0.3, 2.5), solid=True)
    return level


def test_online_each_thing_is_heard_once_and_at_once():
    with fw.Server(corridor(), BASIC) as server:
        session = Online(server.connect_local(conditions=fw.Conditions(0.1)), Host(server, BASIC, 0))
        while session.game.state == "joining":
            session.update(1 / 30, fw.Input())
        loop = FrameLoop(session, Bindings())
        run(loop, 1)
        assert len(pink_places(loop)) == 1
        assert run(loop, 1.5, "w") == ["pickup", "step"]
        assert (pink_places(loop), loop.hud().prompts) == ([], ["U: open"])
        assert (run(loop, 0.1, "u"), run(loop, 1)) == (["door"], [])
        assert loop.hud().items == ["coin \N{MULTIPLICATION SIGN} 1"]


def test_online_whoever_loses_a_coin_to_another_is_told():
    with fw.Server(corridor(), BASIC) as server:
        session = Online(server.connect_local(conditions=fw.Conditions(0.15)), Host(server, BASIC, 0))
        while session.game.state == "joining":
            session.update(1 / 30, fw.Input())
        run(loop := FrameLoop(session, Bindings()), 1)
        while not loop.hud().items:
            run(loop, 1 / 30, "w")
        server.simulation.spawn(BASIC, at=(1.5, 0, 0))
        assert "Someone else got there first" in run(loop, 1)
        assert loop.hud().items == []


def test_a_replay_shows_and_sounds_them_and_a_seek_brings_them_back(tmp_path):
    played = alone(corridor())
    with fw.record(played.game, tmp_path / "run.fwr"):
        said = run(played, 1, "w") + run(played, 1, "u")
    playback = Playback(Recording(tmp_path / "run.fwr"))
    loop = FrameLoop(Replay(playback), Bindings())
    assert run(loop, 2) == said == ["pickup", "step", "door"]
    assert (pink_places(loop), loop.hud().items) == ([], played.hud().items)
    playback.seek(0.0)
    loop.scene.follow(0.0)
    assert (len(pink_places(loop)), loop.hud().items) == (1, [])


def serve_until(server, condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        server.update(1 / 60)
        time.sleep(1 / 60)


def test_join_takes_a_servers_own_classes_from_a_module(environment, tmp_path):
    (tmp_path / "bells.py").write_text(
        "from footwork.entities import Behavior\nclass Bell(Behavior): name = 'bell'\n"
        "from footwork.moves import Move\nclass Hum(Move): name = 'hum'\n"
    )
    level, results = yard(), []
    level.add_entity(Bell(), box=box(level, 3, 0))
    with fw.Server(level, fw.load_profile({"preset": "basic", "hum": {}}, moves=[Hum])) as server:
        command = [sys.executable, "-m", "footwork", "join", server.listen(port=0), "--frames", "10"]
        for options in ([], ["--moves", "bells"]):
            joining = subprocess.Popen(command + options, env=environment, cwd=tmp_path, stderr=subprocess.PIPE)
            try:
                serve_until(server, lambda joining=joining: joining.poll() is not None)
            finally:
                joining.kill()
            results.append((b"which this game lacks" in joining.communicate()[1], joining.returncode))
    assert results == [(True, 1), (False, 0)]


@both_views
def test_the_window_draws_a_servers_door_and_the_real_key_opens_it(play, planar):
    level = yard(planar)
    level.add_entity(
        entities.Door(offset=(0, -90, 0), speed=900), box=box(level, 1, 0, 1, 3, 3), solid=True, color=PINK
    )
    with fw.Server(level, BASIC, timeout=20) as server, ThreadPoolExecutor(1) as pool:
        address = server.listen(port=0)

        def watch():
            window = play(address, command="join")

            def pink_share():
                red, green, blue = np.asarray(window.picture(), int).transpose(2, 0, 1)[:3]
                return ((red > 2 * green + 40) & (blue > 2 * green + 40)).mean()

            window.wait_until(lambda: pink_share() > 0.002)
            if planar:  # the character faces the pointer
                window.xdotool("mousemove", 400, 135)
            window.tap("u")
            window.wait_until(lambda: pink_share() == 0)

        watching = pool.submit(watch)
        serve_until(server, watching.done)
        watching.result()
        serve_until(server, lambda: server.simulation.entities[0].state("door").open)  # the window was ahead of it
