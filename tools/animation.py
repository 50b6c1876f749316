"""Makes the README's animation and the picture of Meadow. It needs pygame, and no display."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT / folder) for folder in ("src/footwork/starters/meadow", "tests", "tests/starters")]
os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import drawing  # noqa: E402
import numpy as np  # noqa: E402
import pygame  # noqa: E402
import rules  # noqa: E402
from match import BAD_LINK, Match  # noqa: E402
from PIL import Image  # noqa: E402
from playing import MeadowPlayer  # noqa: E402

SIZE, SHOWN, GAP = (1152, 648), (384, 216), 8

if __name__ == "__main__":
    pygame.init()
    pygame.display.set_mode(SIZE)
    match = Match(rules.load(0), rules.PROFILE, behaviors=rules.BEHAVIORS)
    story = rules.Story(match.server, Path(tempfile.mkdtemp()) / "game.sav")
    players = [match.join(**BAD_LINK, seed=seed) for seed in (1, 2)]
    pictures = [drawing.Picture(player.game, pygame.Surface(SIZE), "") for player in players]
    frames = []
    for frame in range(510):
        match.frame()
        whole = Image.new("RGB", (2 * SHOWN[0] + GAP, SHOWN[1]), "white")
        for index, (player, picture) in enumerate(zip(players, pictures, strict=True)):
            if frame == 30 - 25 * index:
                player.keys, picture.seconds = MeadowPlayer(player.game, story), 10.0
            picture.notice(player.events)
            player.events.clear()
            picture.draw(1 / 60, [player.game.player])
            seen = Image.frombytes("RGB", SIZE, pygame.image.tobytes(picture.screen, "RGB"))
            whole.paste(seen.resize(SHOWN, Image.Resampling.NEAREST), (index * (SHOWN[0] + GAP), 0))
        if frame == 200:
            seen.reduce(2).quantize(64).save(ROOT / "docs/images/meadow.png", optimize=True)
        frames += [whole] * (frame % 3 == 0 and frame > 30)
    palette = Image.fromarray(np.vstack(frames[::10])).quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]
    first.save(ROOT / "docs/images/meadow.gif", save_all=True, append_images=rest, duration=50, loop=0, optimize=True)
