"""The manual's recipe for a game that runs with no Python."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from engines import need
from starters.playing import rules_of

import footwork as fw

need("pygame")

MANUAL = Path(__file__).parents[2] / "docs" / "platforms.md"


def test_meadow_frozen_hosts_a_game_with_no_python_on_the_path(tmp_path):
    for line in re.findall(r"^    ((?:footwork new|pyinstaller) .*)", MANUAL.read_text(encoding="utf-8"), re.M):
        program, *words = shlex.split(line)
        subprocess.run([sys.executable, "-m", program.replace("pyi", "PyI"), *words], cwd=tmp_path, check=True)
    elsewhere = (tmp_path / "dist" / "MyGame").rename(tmp_path / "a friend's é")
    (tmp_path / "my_game").rename(tmp_path / "gone")
    assert any(elsewhere.rglob("_core__mypyc.*")) == fw.COMPILED
    bare = {"PATH": "", "HOME": str(tmp_path), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    bare |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | {key: os.environ[key] for key in os.environ.keys() & {"SYSTEMROOT"}}
    command, rules = [elsewhere / "MyGame", "--host", "127.0.0.1", "--port", "0"], rules_of("meadow")
    with subprocess.Popen(command, env=bare, stdout=subprocess.PIPE, text=True) as frozen:
        try:
            address = frozen.stdout.readline().split()[-1]
            with fw.connect(address, profile=rules.PROFILE, behaviors=rules.BEHAVIORS, wait=True) as game:
                assert (game.level.triangles, frozen.poll()) == (rules.load(0).triangles, None)
        finally:
            frozen.kill()
