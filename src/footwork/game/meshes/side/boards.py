"""Signs for a side view. Lines that stand one under another become one board, which stays upright as the view turns."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from footwork.game.meshes.lettering import ACCENT, PANEL, font
from footwork.game.meshes.rows import CORNERS, Floats
from footwork.geometry.vector import Vec, lerp
from footwork.levels.guide import Sign

LINE_SPACING = 1.0  # the most, as a share of the two lines' heights together
# A board is drawn for a screen of this height, and all these are in its pixels.
SCREEN, TITLE_SIZE, SIGN_SIZE, LINE_PITCH, MARGIN = 1440, 40, 34, 46, 14


class Board(NamedTuple):
    at: Vec
    lines: list[str]

    def picture(self) -> Image.Image:
        """With its alpha multiplied in, as tile.glsl takes it."""
        styles = [(font(TITLE_SIZE), ACCENT), *[(font(SIGN_SIZE), (255, 255, 255, 255))] * (len(self.lines) - 1)]
        widest = max(letters.getlength(line) for line, (letters, _) in zip(self.lines, styles, strict=True))
        picture = Image.new("RGBA", (round(widest) + 4 * MARGIN, LINE_PITCH * len(self.lines) + 2 * MARGIN))
        pen = ImageDraw.Draw(picture)
        pen.rounded_rectangle((0, 0, picture.width - 1, picture.height - 1), MARGIN, PANEL)
        for row, (line, (letters, color)) in enumerate(zip(self.lines, styles, strict=True)):
            pen.text((picture.width / 2, MARGIN + LINE_PITCH * (row + 0.5)), line, color, letters, anchor="mm")
        return picture.convert("RGBa")


def board_mesh(picture: Image.Image) -> Floats:
    """For tile.glsl, in heights of the screen from the board's middle."""
    size = np.array(picture.size)
    same = np.tile((0.0, 0.0, *size, 1.0, 0.0, 0.0, 0.0), (len(CORNERS), 1))
    return np.hstack([CORNERS * size / (2.0 * SCREEN), (CORNERS * (1.0, -1.0) + 1.0) * size / 2.0, same])


def boards_of(signs: Iterable[Sign]) -> list[Board]:
    stacks: list[list[Sign]] = []
    for sign in sorted(signs, key=lambda sign: -sign.at[1]):
        if above := next((stack for stack in stacks if _follows(stack[-1], sign)), None):
            above.append(sign)
        else:
            stacks.append([sign])
    return [Board(lerp(stack[0].at, stack[-1].at, 0.5), [sign.text for sign in stack]) for stack in stacks]


def _follows(above: Sign, below: Sign) -> bool:
    most = LINE_SPACING * (above.height + below.height)
    return abs(above.at[0] - below.at[0]) < below.height and above.at[1] - below.at[1] < most
