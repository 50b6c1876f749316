"""Each example runs in its real engine, offline and online, and real key presses move its character."""

import re
import time
from pathlib import Path

import pytest
from engines import need, xdotool
from PIL import ImageGrab

import footwork as fw
import footwork.adapters

EXAMPLES = Path(footwork.adapters.__file__).parent / "examples"
AHEAD = {"arcade": "Right", "panda3d": "Up", "pygame": "Right", "ursina": "w"}


@pytest.fixture(params=AHEAD)
def engine(request):
    need(request.param)
    return request.param


def open_copy(run, display, engine, source, folder):
    (folder / "my_game.py").write_text(source, encoding="utf-8")
    game = run(Path(__file__).with_name("watch_example.py"), engine, "my_game.py", DISPLAY=display)
    game.see(lambda seen: seen["state"] == "playing" and seen["grounded"])
    # xdotool can't read the title that SDL sets.
    wanted = ("--class", ".") if engine == "pygame" else ("--name", "^footwork in ")
    window = game.wait_until(lambda: xdotool(display, "search", "--onlyvisible", *wanted))
    xdotool(display, "windowmove", window, 0, 0, "windowfocus", "--sync", window)
    return game


def hold_until(game, display, key, condition):
    xdotool(display, "keydown", key)
    try:
        game.see(condition)
    finally:
        xdotool(display, "keyup", key)


def walk_and_jump(game, display, engine):
    start = game.see(lambda seen: seen["grounded"])
    hold_until(game, display, AHEAD[engine], lambda seen: seen["ahead"] > start["ahead"] + 1)
    floor = game.see(lambda seen: seen["grounded"])["up"]
    hold_until(game, display, "space", lambda seen: seen["up"] > floor + 0.5)
    game.see(lambda seen: seen["grounded"])


def source_of(engine):
    return (EXAMPLES / f"{engine}_game.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", AHEAD)
def test_an_example_is_under_60_lines(name):
    assert len(source_of(name).splitlines()) < 60


def test_keys_move_the_character(engine, run, display, tmp_path):
    game = open_copy(run, display, engine, source_of(engine), tmp_path)
    walk_and_jump(game, display, engine)
    picture = ImageGrab.grab((0, 0, 854, 480), xdisplay=display)
    assert sum(count > 500 for count, _ in picture.getcolors(1 << 20)) >= 4
    if engine == "ursina":
        before = game.see(lambda seen: True)["turn"]
        xdotool(display, "mousemove_relative", 100, 0)
        game.see(lambda seen: seen["turn"] > before + 0.05)


def test_one_line_takes_it_online(engine, run, display, tmp_path):
    server = run("-m", "footwork.adapters.examples.server", engine, "--port", 0, "--identity", "identity.pem")
    address = server.wait_until(lambda: re.search(r"ADDRESS is (\S+)\n", server.output))[1]
    source, changed = re.subn(r"^( *)\S.*  # online: (.*)$", r"\1\2", source_of(engine), flags=re.M)
    assert changed == 1
    game = open_copy(run, display, engine, source.replace("ADDRESS", address), tmp_path)
    assert game.frames()[0]["state"] == "joining"
    assert game.frames()[-1]["others"] == 0
    with fw.connect(address, wait=True) as friend:
        times = [time.monotonic()]

        def play_along():
            times.append(time.monotonic())
            friend.update(times[-1] - times[-2], fw.Input())

        game.meanwhile = play_along
        start = game.wait_until(lambda: friend.others)[0].position
        walk_and_jump(game, display, engine)
        game.see(lambda seen: seen["others"] > 0)
        game.wait_until(lambda: sum(abs(a - b) for a, b in zip(friend.others[0].position, start, strict=True)) > 0.8)
        game.meanwhile = lambda: None
    game.see(lambda seen: seen["others"] == 0)
