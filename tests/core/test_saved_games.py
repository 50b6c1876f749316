"""`save_game` and `load_game`: exact, whole after a crash, and refused when they can't be used."""

import json
import os
import struct
import subprocess
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest
from archery import FIRE, PLAIN, Range, archer
from playground import Spring, flat, thrower
from pytest import mark
from workshop import Mine, advance, workshop
from yard import behavior

import footwork as fw
from footwork.entities import Door, Pickup
from footwork.moves import Move

BASIC = fw.load_profile("basic")
HERE = Path(__file__).parent


def python(code, *arguments, **options):
    paths = {"PYTHONPATH": os.pathsep.join(map(str, [HERE, HERE.parent]))}
    command = [sys.executable, "-c", "import sys; from test_saved_games import *\n" + code, *map(str, arguments)]
    return subprocess.Popen(command, env=os.environ | paths, stdout=subprocess.PIPE, text=True, **options)


def gorge(frame):
    stage = Range(frame)
    stage.box((-30, 9, -3), (30, 10, 3))
    stage.box((-30, -9, -3), (30, -8, 3))
    stage.box((-0.2, -0.5, -1), (0.2, 0, 1), name="ledge")
    stage.level.add_entity(Door(offset=(0, 6, 0), speed=1), box=((20, -8, -1), (21, -4, 1)), solid=True, name="gate")
    stage.spawn(using=archer())
    stage.drawer = stage.sim.spawn(archer(), at=(15, -8, 0))
    return stage


def rest_of_the_game(stage):
    sums = []
    for tick in range(150):
        if tick == 10:
            stage.drawer.input = stage.aim(10, slot=PLAIN)
        sums.append([[each.kind for each in stage.sim.step() if each.kind != "level"], stage.sim.checksum()])
    return sums


@mark.parametrize("frame", ["plain", "planar"])
def test_a_swing_a_draw_and_a_door_go_on_in_another_process_with_the_same_checksums(frame, tmp_path):
    stage = gorge(frame)
    stage.shoot(60, 1)
    stage.play(0.7, stage.aim(0))
    stage.level.remove(stage.level.piece("ledge"))
    stage.sim.entity("gate").set_state("door", open=True)
    stage.drawer.input = stage.aim(10, slot=PLAIN, buttons=FIRE)
    stage.play(0.3, stage.aim(0, 1))
    assert (len(stage.hero.rope), stage.hero.grounded) == (2, False)
    assert stage.hero.velocity[0] > 1
    assert stage.drawer.preview is not None
    assert -6 < stage.sim.entity("gate").position[1] < -5
    fw.save_game(stage.sim, tmp_path / "slot.sav")
    code = "s = gorge(sys.argv[1]); fw.load_game(s.sim, sys.argv[2]); print(json.dumps(rest_of_the_game(s)))"
    with python(code, frame, tmp_path / "slot.sav") as other:
        assert json.load(other.stdout) == rest_of_the_game(stage)


@mark.parametrize("place", ["plain", "planar", "tilted", "planet"])
def test_random_play_among_entities_goes_on_the_same_from_any_save(place, tmp_path):
    yard = workshop(place)
    for _ in range(5):
        for _ in range(23):
            advance(yard, yard.sim, 1)
        fw.save_game(yard.sim, tmp_path / "slot.sav")
        twin = workshop(place)
        fw.load_game(twin.sim, tmp_path / "slot.sav", behaviors=[Mine])
        for _ in range(30):
            ours, theirs = ([event.kind for event in advance(each, each.sim, 1)] for each in (yard, twin))
            assert (ours, yard.sim.checksum()) == ([kind for kind in theirs if kind != "level"], twin.sim.checksum())


def test_a_load_undoes_later_edits_keeps_handles_and_returns_the_data(tmp_path):
    level = flat(planar=True)
    tiles, base = level.add_tiles([(5, 0)]), level.add_box((8, 0), (9, 1))
    game, path = fw.Local(level, BASIC), tmp_path / "säve 1.sav"
    kept, hero = level.add_box((-5, 0), (-4, 1)), game.character
    tiles.set((6, 0))
    hero.give("coin", 3)
    fw.save_game(game, path, data={"level": "höhle", "stars": [1, 2]})
    tiles.clear((5, 0))
    for piece in (kept, base):
        level.remove(piece)
    later = level.add_box((-1, 0), (1, 1))
    hero.give("coin")
    game.update(0.2, fw.Input((1, 0)))
    assert fw.load_game(game, path) == fw.saved_data(path) == {"level": "höhle", "stars": [1, 2]}
    assert (kept.present, base.present, later.present, tiles.cells) == (True, True, False, [(5, 0), (6, 0)])
    assert (game.character, hero.position, game.player.position, hero.items) == (hero, *[(0, 0, 0)] * 2, {"coin": 3})
    assert [(each.kind, each.name) for each in game.update(1 / 60, fw.Input())] == [("level", "load")]
    assert [each.name for each in tmp_path.iterdir()] == [path.name]


def versioned(**fields):
    """A game whose own move and behaviour both have these fields."""
    state = dataclass(type("State", (), {"__annotations__": {key: type(at) for key, at in fields.items()}} | fields))
    purse = type("Purse", (Move,), {"name": "purse", "State": state})
    level = flat()
    level.add_entity(behavior("chest", State=state), ball=((5, 1, 0), 1), name="chest")
    game = fw.Local(level, fw.load_profile({"body": {}, "walk": {}, "purse": {}}, moves=[purse]))
    return game, [(game.character, "purse"), (game.simulation.entity("chest"), "chest")]


def test_a_file_opens_after_a_field_is_added_or_removed_but_not_after_one_changes_type(tmp_path):
    old, holders = versioned(gold=0, dust=0.0)
    for holder, name in holders:
        holder.set_state(name, gold=7, dust=1.5)
    fw.save_game(old, tmp_path / "slot.sav")
    new, holders = versioned(luck=4, gold=0)
    fw.load_game(new, tmp_path / "slot.sav")
    assert [vars(holder.state(name)) for holder, name in holders] == [{"luck": 4, "gold": 7}] * 2
    with pytest.raises(fw.FootworkError, match=r"slot\.sav.*dust"):
        fw.load_game(versioned(gold=0, dust=False)[0], tmp_path / "slot.sav")


def test_a_class_that_the_game_lacks_is_named_and_can_be_given(tmp_path):
    game = fw.Local(flat(), BASIC)
    game.simulation.spawn(thrower(), at=(5, 0, 0))
    game.simulation.add_entity(Spring(speed=4), ball=((9, 1, 0), 1))
    fw.save_game(game, tmp_path / "slot.sav")
    fresh, moves = fw.Local(flat(), BASIC), [type(thrower().moves["thrower"])]
    for missing, given in [("thrower", {"behaviors": [Spring]}), ("spring", {"moves": moves})]:
        with pytest.raises(fw.FootworkError, match=missing):
            fw.load_game(fresh, tmp_path / "slot.sav", **given)
    fw.load_game(fresh, tmp_path / "slot.sav", moves=moves, behaviors=[Spring])
    assert fresh.simulation.checksum() == game.simulation.checksum()


def edited():
    level = flat()
    level.add_entity(Pickup(item="coin"), ball=((2, 1, 0), 0.3))
    game = fw.Local(level, BASIC)
    level.add_box((4, 0, -1), (5, 1, 1))
    return game


def looks(game):
    return game.simulation.checksum(), [each.id for each in game.level.pieces], game.player.position


def resealed(content, change):
    """With other JSON, and a checksum that is right for it."""
    head, plain = content[:22], zlib.decompress(content[26:])
    end = 4 + struct.unpack_from("<I", plain)[0]
    text = change(plain[4:end])
    body = zlib.compress(struct.pack("<I", len(text)) + text + plain[end:])
    return head + struct.pack("<I", zlib.crc32(body)) + body


def test_a_damaged_or_foreign_file_is_refused_and_changes_nothing(tmp_path):
    path, game, random = tmp_path / "slot.sav", edited(), Random(0)
    fw.save_game(game, path)
    good = path.read_bytes()
    game.level.remove(game.level.pieces[-1])
    game.update(0.25, fw.Input((0, 1), yaw=-90))
    before, elsewhere = looks(game), tmp_path / "elsewhere.sav"
    fw.save_game(fw.Local(flat(planar=True), BASIC), elsewhere)
    cases = [(b"", "isn't a footwork saved game"), (b"\x80\x04K\x01.", "isn't a footwork saved game")]
    cases += [(good[:20] + b"\x09\x00" + good[22:], "format 9.*upgrade"), (elsewhere.read_bytes(), "another level")]
    cases += [(good[:cut], "damaged") for cut in (26, len(good) // 2, len(good) - 1)]
    cases += [
        (good[:at] + bytes([good[at] ^ 4]) + good[at + 1 :], "damaged") for at in random.sample(range(22, 400), 9)
    ]
    for old, new in [(b'"characters":[', b'"characters":[7,'), (b'"tick":0', b'"tick":-5'), (b"{", b"[" * 99999)]:
        cases.append((resealed(good, lambda text, old=old, new=new: text.replace(old, new, 1)), "damaged"))
    cases.append((resealed(good, lambda text: text.replace(b'"tick_rate":60', b'"tick_rate":30')), "30 ticks"))
    for content, why in cases:
        path.write_bytes(content)
        with pytest.raises(fw.FootworkError, match=f"can't load .*slot.sav: .*{why}"):
            fw.load_game(game, path)
        assert looks(game) == before
    for missing in (tmp_path / "none.sav", tmp_path):
        with pytest.raises(fw.FootworkError, match="can't load"):
            fw.load_game(game, missing)
    assert not [each for each in game.update(1 / 60, fw.Input()) if each.kind == "level"]


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    path, game = tmp_path / "slot.sav", edited()
    fw.save_game(game, path, data=1)
    (tmp_path / "folder").mkdir()
    for where, data, why in [
        (path, {1, 2}, "JSON"),
        (tmp_path / "no" / "x", 2, "can't save"),
        (tmp_path / "folder", 2, "can't"),
    ]:
        with pytest.raises(fw.FootworkError, match=why):
            fw.save_game(game, where, data=data)
    assert (fw.saved_data(path), sorted(each.name for each in tmp_path.iterdir())) == (1, ["folder", "slot.sav"])


@mark.parametrize("step", ["fsync", "replace"])
def test_killed_while_saving_the_old_file_is_whole(step, tmp_path):
    path = tmp_path / "slot.sav"
    fw.save_game(edited(), path, data="old")
    code = f"os.{step} = lambda *_: (print('saving', flush=True), input()); fw.save_game(edited(), sys.argv[1])"
    with python(code, path, stdin=subprocess.PIPE) as other:
        assert other.stdout.readline() == "saving\n"
        other.kill()
    assert fw.load_game(edited(), path) == "old"


def test_a_server_that_nobody_has_joined_knows_the_moves_of_its_own_profile(tmp_path):
    class Stamp(fw.moves.Move):
        name = "stamp"

    level, profile = fw.Level(), fw.load_profile("basic").with_moves(Stamp())
    with fw.Server(level, profile) as first, fw.Server(level, profile) as second:
        first.simulation.spawn(profile)
        fw.save_game(first, tmp_path / "game.sav")
        fw.load_game(second, tmp_path / "game.sav")
        assert "stamp" in second.simulation.characters[0].profile.moves
