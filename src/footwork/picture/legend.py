"""The colour of each kind of thing, and the footer that explains them."""

import math

from PIL import Image, ImageDraw, ImageFont

from footwork.formats.arrays import Floats
from footwork.levels import looks
from footwork.world.layout.part import Part
from footwork.world.level import Level, layout_of

ROW = 26
BACKGROUND = (236, 240, 245)
INK = (40, 48, 62)
COLORS = {
    "spawn": (0, 170, 90),
    "route": (225, 30, 140),
    "reachable": (0, 130, 130),
    "platform": (245, 150, 40),
    "one-way": (70, 200, 215),
    "movable": (160, 110, 225),
    "hazard": (225, 45, 40),
    "checkpoint": (40, 105, 235),
    "goal": (235, 195, 0),
    "climbable": (135, 190, 20),
    "gravity": (110, 85, 235),
    "prop": (255, 125, 170),
}
COLORS |= {
    kind: (round(255 * r), round(255 * g), round(255 * b))
    for kind, (r, g, b) in (looks.SURFACE_COLORS | looks.COLORS).items()
}


def kind_of(part: Part) -> str | None:
    return "platform" if part.motion else "movable" if part.movable else "one-way" if part.one_way else None


def kinds_in(level: Level, route: Floats, reachable: Floats) -> list[str]:
    layout = layout_of(level)
    present = {kind_of(part) for part in layout.parts} | {each.kind for each in layout.volumes + layout.climbables}
    present |= {looks.kind_of(spec) for spec in layout.entities if spec.shape}
    present |= {looks.surface_kind(each.surface) for each in layout.pieces.values()}
    counts = {"spawn": level.spawns, "route": route.tolist(), "gravity": layout.fields, "prop": layout.props}
    counts["reachable"] = reachable[:1].tolist()
    return [kind for kind in COLORS if kind in present or counts.get(kind)]


def round_length(most: float) -> float:
    """The longest of 1, 2, 5, 10, 20 ... that fits."""
    power = 10.0 ** math.floor(math.log10(most))
    return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)


def _rows(kinds: list[str]) -> list[list[str]]:
    """Entities have one of their own."""
    of_entities = [kind for kind in kinds if kind in looks.COLORS]
    return [[kind for kind in kinds if kind not in of_entities], *[of_entities] * bool(of_entities)]


def footer_height(kinds: list[str]) -> int:
    return 44 + ROW * len(_rows(kinds))


def draw_footer(image: Image.Image, top: int, kinds: list[str], scale: float, caption: str, where: str = "") -> None:
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    x, y = 20.0, top + 22
    for row in _rows(kinds):
        for kind in row:
            pen.rounded_rectangle((x, y - 7, x + 14, y + 7), 3, COLORS[kind], INK if kind in looks.COLORS else None)
            pen.text((x + 21, y), kind, INK, font, "lm")
            x += 44 + pen.textlength(kind, font)
        x, y = 20.0, y + ROW
    pen.text((20, y), caption, (105, 114, 130), font, "lm")
    y = top + 22
    metres = round_length(200.0 / scale)
    right = image.width - 20
    left = right - metres * scale
    pen.line([(left, y - 5), (left, y + 3), (right, y + 3), (right, y - 5)], INK, 2)
    pen.text((left - 10, y), f"{metres:g} m{where}", INK, font, "rm")
