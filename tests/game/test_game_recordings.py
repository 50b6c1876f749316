"""`--record`, `replay` and `--ghost`, as commands."""

import re
import subprocess
import sys

import numpy as np
import pytest
from pytest import mark

import footwork as fw


@pytest.fixture
def footwork(environment, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "footwork", *map(str, arguments)]
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def stroll(tmp_path):
    """Twelve seconds in the gym."""
    game = fw.Local(fw.load_level("gym"), fw.load_profile("basic"))
    with fw.record(game, tmp_path / "stroll.fwr"):
        for _ in range(721):
            game.update(1 / 60, fw.Input((0, 0.2)))
    return "stroll.fwr"


@mark.parametrize("options", [["arena"], ["caves"], ["planets", "--online", "--bots", 1]])
def test_what_play_records_verifies(footwork, options):
    assert "Recorded to run.fwr" in footwork("play", *options, "--frames", 150, "--record", "run.fwr").stdout
    assert re.fullmatch(r"All \d{3} ticks come out the same.*\n", footwork("replay", "run.fwr", "--verify").stdout)


def test_what_serve_records_verifies_even_if_it_is_killed(footwork, environment, tmp_path):
    command = [sys.executable, "-m", "footwork", "serve", "arena", "--port=0", "--bots=2", "--record=match.fwr"]
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if "footwork join" in line).split()[-1]
            footwork("join", address, "--frames", 90)
        finally:
            server.kill()
    assert re.fullmatch(r"It was cut short.*\nAll [\d,]+ ticks.*\n", footwork("replay", "match.fwr", "--verify").stdout)


@mark.parametrize(
    ("arguments", "message"),
    [
        ("play --record stroll.fwr", "stroll.fwr exists; add --overwrite"),
        ("serve --port 0 --record stroll.fwr", "stroll.fwr exists; add --overwrite"),
        ("play --ghost stroll.fwr --record stroll.fwr --overwrite", "can't replace the recording that --ghost"),
        ("play no_such_level --record stroll.fwr --overwrite", "no such file or built-in level"),
        ("play --overwrite", "--overwrite needs --record"),
        ("play --ghost nothing.fwr", "nothing.fwr: there is no such file"),
        ("replay stroll.fwr", "watching needs a window"),
        ("replay stroll.fwr --start 13", "--start must be a number from 0 to 12"),
        ("replay stroll.fwr --verify --frames 3", "takes no --start"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(footwork, stroll, tmp_path, arguments, message):
    before, result = (tmp_path / stroll).read_bytes(), footwork(*arguments.split())
    assert (result.returncode, message in result.stderr, result.stderr.count("\n")) == (1, True, 1), result.stderr
    assert (tmp_path / stroll).read_bytes() == before


def test_overwrite_replaces_it_and_a_ghost_brings_its_level(footwork, stroll):
    assert "another level" in footwork("play", "parkour", "--ghost", stroll, "--frames", 1).stdout
    assert "another level" not in footwork("play", "gym", "--ghost", stroll, "--frames", 1).stdout
    footwork("play", "climb", "--frames", 30, "--record", stroll, "--overwrite")
    ends = [
        footwork("play", *each, "--frames", 99).stdout.splitlines()[-2] for each in (["--ghost", stroll], ["climb"])
    ]
    assert ends[0] == ends[1]


def test_a_replay_is_paused_and_sought_by_real_keys(play, stroll):
    window = play(stroll, command="replay")
    window.xdotool("key", "--delay", 100, "space", "Home", "Right", "Right", "Right", "Left", "Escape")
    assert "Watched up to 0.03 s of 12.00" in window.ended()


def test_the_ghost_is_drawn_at_the_start(play, stroll):
    pictures = []
    for options in (["--ghost", stroll], []):
        window = play("gym", *options)
        window.set_paused(True)
        window.set_paused(False)
        window.restart()
        pictures.append(np.asarray(window.picture().convert("RGB"), float)[110:230, 215:265])
        window.interrupt()
    assert np.abs(pictures[0] - pictures[1]).mean() > 3
