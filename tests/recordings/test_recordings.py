import json
import math
import os
import random
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import dash
import numpy as np
import pytest
import scripted_run
from dash import Dash
from duel import FIRE, LASER, aimed
from match import BAD_LINK, IDLE, Masher, Match, yard
from pytest import approx, mark

import footwork as fw
from footwork.recording.ghost import Ghost
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording
from footwork.recording.verifying import first_difference

BASIC, SHOOTER = fw.load_profile("basic"), fw.load_profile("shooter")
START, HEAD = 21, struct.Struct("<cHI")
ODD_VALUES = [None, True, -1, 0, 2**70, 1e308, math.nan, 0.5, "", "\x1b[2J", [], [[]], [1, 2], {}, {"a": 1}]


@pytest.fixture(scope="module")
def scripted(tmp_path_factory):
    """A file in which every move is used, and the poses and events of each of its ticks."""
    path, sim, ticks = tmp_path_factory.mktemp("recordings") / "é run.FWR", scripted_run.start(), []
    with fw.record(sim, path):
        for _ in range(400):
            events = [event for event in scripted_run.advance(sim) if event.kind != "contact"]
            ticks.append(([(*each.position, len(each.rope), each.health) for each in sim.characters], events))
    return path, ticks


def chunks(data):
    at = START
    while at < len(data):
        kind, ticks, size = HEAD.unpack_from(data, at)
        yield kind, ticks, data[at + HEAD.size : at + HEAD.size + size]
        at += HEAD.size + size


def rewritten(path, to, change, kinds=b"T"):
    """A copy in which `change` has had each line."""
    data = path.read_bytes()
    with to.open("wb") as file:
        file.write(data[:START])
        for kind, ticks, content in chunks(data):
            if kind in kinds:
                lines = [json.loads(line) for line in zlib.decompress(content).splitlines()]
                content = zlib.compress(b"".join(json.dumps(change(line) or line).encode() + b"\n" for line in lines))
            file.write(HEAD.pack(kind, ticks, len(content)) + content)
    return Recording(to)


def watched(playback):
    return [
        (*each.position, len(each.rope), each.health)
        for each in sorted([playback.player, *playback.others], key=lambda each: each.id)
    ]


def test_it_plays_what_happened(scripted):
    path, ticks = scripted
    playback = Playback(Recording(path))
    for poses, events in ticks[1:]:
        seen = playback.update(1 / 60 - 1e-12, IDLE)
        assert np.array(watched(playback)) == approx(np.array(poses), abs=1e-4)
        assert [(each.tick, each.kind, each.character, each.other, len(each.impacts)) for each in seen] == [
            (each.tick, each.kind, each.character, each.other, len(each.impacts)) for each in events
        ]
    assert playback.level.triangles == scripted_run.course().triangles
    assert (len(playback.platforms), len(playback.props), playback.recording.is_cut) == (3, 1, False)


def test_it_pauses_seeks_changes_speed_and_stops_at_the_end(scripted):
    path, ticks = scripted
    playback = Playback(Recording(path))
    for seconds in (5, 0.5, 6.65, 0):
        playback.seek(seconds)
        assert np.array(watched(playback)) == approx(np.array(ticks[round(60 * seconds)][0]), abs=1e-4)
    playback.paused = True
    assert (playback.update(0.1, IDLE), playback.seconds) == ([], 0)
    playback.paused, playback.speed = False, 0.25
    playback.update(0.1, IDLE)
    assert playback.player.position == approx(np.mean([ticks[1][0][0], ticks[2][0][0]], axis=0)[:3], abs=1e-4)
    playback.follow_next()
    playback.seek(999)
    assert (playback.update(0.1, IDLE), playback.seconds, playback.player.id) == ([], playback.duration, 1)


def test_the_camera_is_the_players(tmp_path):
    game, keys = fw.Local(yard(), SHOOTER), Masher(1, (0, fw.Button.AIM, FIRE, 1))
    with fw.record(game, tmp_path / "run"):
        cameras = [(game.update(1 / 60, keys(1 / 60)), game.camera)[1] for _ in range(200)]
    playback = Playback(Recording(tmp_path / "run"))
    for camera in cameras[1:]:
        playback.update(1 / 60 - 1e-12, IDLE)
        assert (*playback.camera.forward, playback.camera.fov) == approx((*camera.forward, camera.fov), abs=1e-3)


def test_it_verifies_here_and_on_the_interpreted_core(scripted):
    assert first_difference(Recording(scripted[0])) is None
    command = [sys.executable, "-m", "footwork", "replay", scripted[0], "--verify"]
    printed = subprocess.check_output(command, env=os.environ | {"FOOTWORK_INTERPRETED": "1"}, text=True)
    assert "400 ticks" in printed
    assert "interpreted" in printed


def test_recording_changes_nothing(scripted):
    sim = scripted_run.start()
    for _ in range(400):
        scripted_run.advance(sim)
    assert [each.position for each in sim.characters] == [each[:3] for each in scripted[1][-1][0]]


def test_whatever_the_games_own_code_does_verifies(tmp_path):
    level = scripted_run.course()
    game, keys = fw.Local(level, SHOOTER), Masher(2, (0, 1, FIRE, FIRE))
    sim, hero, saved = game.simulation, game.character, game.simulation.save()
    sim.on_damage = lambda damage: random.uniform(0, 9)
    deeds = [
        lambda: sim.spawn(BASIC, at=hero.position),
        lambda: hero.teleport((1, 4, 1)),
        lambda: setattr(hero, "velocity", (3, 9, 0)),
        lambda: hero.hurt(30, by=sim.characters[-1]) or sim.remove(sim.characters[-1]),
        lambda: setattr(hero, "profile", fw.load_profile("archer")),
        lambda: sim.collider("door").teleport(hero.position),
        lambda: sim.collider("door").move_to((3, 1, 3), angle=20),
        lambda: setattr(sim.collider("door"), "solid", False),
        lambda: setattr(sim.props[0], "velocity", (0, 5, 0)),
        lambda: level.add_box(hero.position, np.add(hero.position, 1)),
        lambda: sim.restore(saved),
        lambda: sim.restore(sim.save()),
        lambda: setattr(hero, "health", 0) or setattr(hero, "score", -4),
    ]
    game.update(0.2, IDLE)
    with fw.record(game, tmp_path / "run"):
        for deed in deeds:
            deed()
            for _ in range(40):
                game.update(1 / 90, keys(1 / 30))
    assert first_difference(Recording(tmp_path / "run")) is None


def test_a_servers_game_verifies_with_its_rewinding_and_lost_inputs(tmp_path):
    match = Match(profile=SHOOTER, rewind=0.39)
    with fw.record(match.server, tmp_path / "run"):
        bot = match.server.simulation.spawn(SHOOTER, at=(0, 0, -9), name="Bot")
        bot.input, shooter = fw.Input((1, 0)), match.join("Ana", **BAD_LINK)
        shooter.keys = lambda dt: aimed(
            shooter.game.camera.eye, shooter.game.others[0].center, buttons=FIRE, slot=LASER
        )
        match.run(1)
        match.join("Bo", loss=0.7).keys = Masher(1)
        match.run(3)
        shooter.game.close()
        shooter.frozen = True
        match.run(1)
    playback = Playback(Recording(tmp_path / "run"))
    assert (match.count("death"), first_difference(playback.recording)) == (1, None)
    assert [(playback.seek(seconds), playback.player.name)[1] for seconds in (0, 2, 99)] == ["Bot", "Ana", "Bo"]


def test_the_first_tick_that_differs_is_named_and_other_physics_still_plays(scripted, tmp_path):
    def heavier(profile):
        profile["body"]["gravity"] *= 1.1

    def nudged(line):
        if line["tick"] == 123:
            line.setdefault("inputs", {})["0"] = [1000, 0, 0, 5, 0, 0, 1, 0, 1, 0, 0]

    assert first_difference(rewritten(scripted[0], tmp_path / "a", nudged)).tick == 123
    changed = rewritten(scripted[0], tmp_path / "b", heavier, b"P")
    difference, playback = first_difference(changed), Playback(changed)
    assert (difference.tick, "character 0's position was" in difference.what) == (1, True)
    playback.seek(5)
    assert np.array(watched(playback)) == approx(np.array(scripted[1][300][0]), abs=1e-4)


def test_a_move_of_ones_own_is_needed_to_verify_but_not_to_watch(tmp_path):
    game = fw.Local(yard(), BASIC.with_moves(Dash()))
    with fw.record(game, tmp_path / "run"):
        game.update(0.1, fw.Input(buttons=fw.Button.USER1))
    assert Playback(Recording(tmp_path / "run")).player.mode == "dash"
    with pytest.raises(fw.FootworkError, match=r"uses the move 'dash'.*--moves"):
        first_difference(Recording(tmp_path / "run"))
    command = [sys.executable, "-m", "footwork", "replay", tmp_path / "run", "--verify", "--moves", "dash"]
    assert "All 6 ticks" in subprocess.check_output(command, cwd=Path(dash.__file__).parent, text=True)


@mark.parametrize("padding", [b"", bytes(500)])
def test_a_cut_recording_plays_up_to_the_cut(scripted, tmp_path, padding):
    data, lengths = scripted[0].read_bytes(), []
    for size in np.linspace(len(data) // 3, len(data) - 1, 12).astype(int):
        (tmp_path / "cut").write_bytes(data[:size] + padding)
        playback = Playback(Recording(tmp_path / "cut"))
        playback.seek(999)
        lengths.append(playback.recording.length)
        assert np.array(watched(playback)) == approx(np.array(scripted[1][lengths[-1] - 1][0]), abs=1e-4)
        assert playback.recording.is_cut or size > len(data) - HEAD.size
    assert (sorted(set(lengths)) == lengths, lengths[-1], first_difference(playback.recording)) == (True, 400, None)


def test_a_process_that_is_killed_loses_at_most_half_a_second(tmp_path):
    script = (
        "import os, sys, footwork as fw; game = fw.Local(fw.load_level('gym'), fw.load_profile('basic'));"
        "fw.record(game, sys.argv[1]); [game.update(1 / 60, fw.Input((0, 1))) for _ in range(200)]; os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "run"], check=True)
    assert (Recording(tmp_path / "run").length, Recording(tmp_path / "run").is_cut) == (180, True)


def test_no_file_is_overwritten_unasked(tmp_path):
    game, path = fw.Local(yard(), BASIC), tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(fw.FootworkError, match="exists; pass overwrite=True"):
        fw.record(game, path)
    assert path.read_text() == "mine"
    with fw.record(game, path, overwrite=True):
        game.update(0.1, IDLE)
        with pytest.raises(fw.FootworkError, match="already being recorded"):
            fw.record(game, tmp_path / "second")
    game.update(0.1, IDLE)
    assert (Recording(path).length, (tmp_path / "second").exists()) == (6, False)
    with pytest.raises(fw.FootworkError, match="can't record to"):
        fw.record(game, tmp_path / "no" / "folder")


@mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_ends_the_recording_and_not_the_game():
    game = fw.Local(yard(), BASIC)
    with (
        pytest.warns(UserWarning, match="the recording has stopped: No space"),
        fw.record(game, "/dev/full", overwrite=True),
    ):
        game.update(0.2, IDLE)
    assert game.simulation.tick == 12


@mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "isn't a footwork recording"),
        (lambda data: b"PK" + data, "isn't a footwork recording"),
        (lambda data: data[:19] + b"\x09" + data[20:], "has format 9.*upgrade footwork"),
        (lambda data: data[:300], "ends before its first tick"),
        (lambda data: data[:-999] + b"x" + data[-998:], "is damaged: a chunk fails its check"),
        (
            lambda data: data[:-8] + HEAD.pack(b"T", 1, 72_000) + zlib.compress(bytes(70 << 20)).ljust(72_000),
            "too long",
        ),
    ],
)
def test_a_bad_file_is_named(scripted, tmp_path, change, message):
    (tmp_path / "bad").write_bytes(change(scripted[0].read_bytes()))
    with pytest.raises(fw.FootworkError, match=message):
        Playback(Recording(tmp_path / "bad")).seek(999)


@mark.parametrize("seed", range(150))
def test_no_odd_value_gives_a_traceback(tmp_path, seed):
    rng, sim = random.Random(seed), scripted_run.start()
    with fw.record(sim, tmp_path / "run"):
        sim.characters[3].input = fw.Input(buttons=FIRE)
        sim.step(), sim.step()

    def odd(value):
        if not isinstance(value, (dict, list)) or not value or rng.random() < 0.1:
            return rng.choice(ODD_VALUES)
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = odd(value[key])
        return value

    for use in (first_difference, Ghost, lambda recording: Playback(recording).update(0.01, IDLE)):
        with suppress(fw.FootworkError):
            use(rewritten(tmp_path / "run", tmp_path / "odd", odd, rng.choice([b"T", b"T", b"T", b"P", b"A"])))


def race(path, speeds):
    level = yard()
    level.add_goal((-9, 0, -13), (9, 3, -12))
    game = fw.Local(level, BASIC, name="Ana")
    game.simulation.spawn(fw.load_profile({"walk": {"speed": 30}})).input = fw.Input((0, 1))
    start = game.simulation.save()
    with fw.record(game, path):
        for speed in speeds:
            game.simulation.restore(start)
            for frame in range(240):
                game.update(1 / 60, fw.Input((0, speed * (frame > 30))))
    return Ghost(Recording(path))


def test_the_ghost_is_the_persons_quickest_run_from_its_first_move(tmp_path):
    ghost = race(tmp_path / "run", [0.7, 1, 0.1, 0.8])
    assert (ghost.finished, ghost.seconds, ghost.pose(0).name) == (True, approx(1.97, abs=0.01), "Ana")
    assert [ghost.pose(seconds).position[2] for seconds in (0, 1, 99)] == approx([0, -5.85, -11.7], abs=0.05)
    assert asdict(ghost.profile.body) == asdict(BASIC.body)


def test_with_no_finish_the_ghost_is_the_longest_run(tmp_path):
    assert (race(tmp_path / "run", [0.1]).finished, Ghost(Recording(tmp_path / "run")).seconds) == (
        False,
        approx(3.47, abs=0.01),
    )
