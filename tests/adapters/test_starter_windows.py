"""Each starter game, copied out, is hosted in its window, played with real keys, and joined."""

import re
import subprocess
import sys
import time

from engines import need, xdotool
from PIL import ImageGrab
from pytest import mark
from starters.playing import rules_of

import footwork as fw


@mark.parametrize(("game", "engine", "key"), [("meadow", "pygame", "Right"), ("temple", "ursina", "w")])
def test_a_friend_sees_the_host_move(game, engine, key, run, display, tmp_path):
    need(engine)
    subprocess.run([sys.executable, "-m", "footwork", "new", game], cwd=tmp_path, check=True)
    host = run(f"{game}/main.py", "--host", "127.0.0.1", "--port", 0, DISPLAY=display, XDG_DATA_HOME=str(tmp_path))
    address = host.wait_until(lambda: re.search(r"--join (\S+)\n", host.output))[1]
    wanted = ("--class", ".") if engine == "pygame" else ("--name", "^Temple")
    window = host.wait_until(lambda: xdotool(display, "search", "--onlyvisible", *wanted)).split()[0]
    xdotool(display, "windowmove", window, 0, 0, "windowfocus", "--sync", window)
    with fw.connect(address, behaviors=rules_of(game).BEHAVIORS, wait=True) as friend:
        times = [time.monotonic()]

        def play_along():
            times.append(time.monotonic())
            friend.update(times[-1] - times[-2], fw.Input())

        host.meanwhile = play_along
        start = host.wait_until(lambda: friend.others)[0].position
        xdotool(display, "keydown", key)
        try:
            host.wait_until(lambda: max(abs(a - b) for a, b in zip(friend.others[0].position, start, strict=True)) > 2)
        finally:
            xdotool(display, "keyup", key)
    colors = ImageGrab.grab((0, 0, 854, 480), xdisplay=display).getcolors(1 << 20)
    assert sum(count > 500 for count, _ in colors) >= 5


def test_sample_passes_its_options_to_the_game(run):
    need("pygame")
    program = run("-m", "footwork", "sample", "meadow", "--help")
    assert (program.process.wait(), "--couch" in program.output) == (0, True)
