"""The tutorial's files, and the examples on the engines' page, as they are printed."""

import re
from pathlib import Path

from engines import need, xdotool
from pytest import mark

DOCS = Path(__file__).parents[2] / "docs"
SETTING = {
    "ursina": "import footwork as fw, ursina\nursina.Ursina(size=(160, 120))\n{}\n"
    "print('made', sorted(player.game.profile.moves))",
    "arcade": "import arcade\nplayer = arcade.SpriteSolidColor(32, 64, 0, 100)\n"
    "platforms, ladders, walls = (arcade.SpriteList(lazy=True) for _ in range(3))\n"
    "walls.append(arcade.SpriteSolidColor(320, 32))\n{}\n"
    "[engine.update() for _ in range(60)]\nprint('made', round(player.bottom))",
}


def blocks(page):
    return re.findall(r"^```(?:python|xml)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.S | re.M)


def write_tutorial(folder):
    for name, text in zip(["map.tmx", "rules.py", "game.py"], blocks("tutorial.md"), strict=True):
        (folder / name).write_text(text.replace("47800", "0"), encoding="utf-8")


def take_the_coin(display, game):
    window = game.wait_until(lambda: xdotool(display, "search", "--onlyvisible", "--class", ".")).split()[0]
    xdotool(display, "windowfocus", "--sync", window)
    game.meanwhile = lambda: xdotool(display, "keydown", "Right", "sleep", 0.1, "keyup", "Right")
    game.wait_until(lambda: "pickup by player 0" in game.output)


def test_the_tutorial_offline(run, display, tmp_path):
    need("pygame")
    write_tutorial(tmp_path)
    rules = run("rules.py")
    assert (rules.process.wait(), rules.output) == (0, "True\n")
    take_the_coin(display, run("game.py", DISPLAY=display))


def test_the_tutorial_online(run, display, tmp_path):
    need("pygame")
    write_tutorial(tmp_path)
    first = run("game.py", "host", DISPLAY=display, XDG_DATA_HOME=str(tmp_path))
    command = first.wait_until(lambda: re.search(r"python (game.py) (\S+)\n", first.output)).groups()
    first.wait_until(lambda: "join by player 0" in first.output)
    second = run(*command, SDL_VIDEODRIVER="dummy")
    first.wait_until(lambda: "join by player 1" in first.output)
    second.wait_until(lambda: "join by player 0" in second.output)
    take_the_coin(display, first)
    second.wait_until(lambda: "pickup by player 0" in second.output)


@mark.parametrize(("engine", "printed"), [("ursina", "'wall_run']"), ("arcade", "made 16")])
def test_the_engines_page(run, display, engine, printed):
    need(engine)
    (example,) = [block for block in blocks("engines.md") if f"adapters.{engine}" in block]
    program = run("-c", SETTING[engine].format(example), DISPLAY=display)
    assert (program.process.wait(), printed in program.output) == (0, True), program.output
