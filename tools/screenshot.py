"""Regenerates docs/images/gym.png, the README's picture.

xvfb-run -a -s "-screen 0 2560x1440x24" python tools/screenshot.py
"""

import sys
from dataclasses import replace
from pathlib import Path

import footwork as fw
from footwork.game.bots import bot_for
from footwork.game.screen.canvas import Canvas
from footwork.game.screen.window import capture, open_window
from footwork.game.view import View
from footwork.geometry.vector import add, cross, unit

FILE = Path(__file__).parents[1] / "docs/images/gym.png"
WIDTH, HEIGHT = 1120, 630  # it is drawn twice as large, for smooth edges with any driver
DT = 1 / 60
# From the character's feet.
EYE = (1.2, 2.3, 4.9)
FORWARD = unit((-0.46, -0.09, -1.0))


def is_the_moment(player: fw.Pose) -> bool:
    """Near the top of the jump from the turntable to the far bank."""
    return not player.grounded and player.position[0] > 11.0


def main() -> None:
    game = fw.Local(fw.load_level("gym"), fw.load_profile("basic"))
    bot = bot_for(game.level)
    with open_window("footwork", (2 * WIDTH, 2 * HEIGHT)):
        view = View(game)
        while not is_the_moment(game.player):
            game.update(DT, bot.choose(DT, game.player, game.platforms))
            view.follow(DT)
        right = unit(cross(FORWARD, game.player.up))
        eye = add(game.player.position, EYE)
        view.camera = replace(view.camera, eye=eye, forward=FORWARD, right=right, up=cross(right, FORWARD))
        view.draw(Canvas())
        picture = capture().reduce(2)
    if picture.size != (WIDTH, HEIGHT):
        sys.exit(f"The screen is too small for the window.\n{__doc__}")
    picture.save(FILE, optimize=True)
    print(f"Saved {FILE} ({FILE.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
