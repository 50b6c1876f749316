"""What is drawn over a view: volumes, paths, the route, spawns, a scale bar and the legend."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from footwork.formats.extent import corner_array
from footwork.formats.scene import Floats
from footwork.picture.raster import View
from footwork.world.level import Level
from footwork.world.part import Part

INK = (40, 48, 62)
COLORS = {
    "spawn": (0, 170, 90),
    "route": (225, 30, 140),
    "platform": (245, 150, 40),
    "one-way": (70, 200, 215),
    "movable": (160, 110, 225),
    "hazard": (225, 45, 40),
    "checkpoint": (40, 105, 235),
    "goal": (235, 195, 0),
}


def kind_of(part: Part) -> str | None:
    return "platform" if part.motion else "movable" if part.movable else "one-way" if part.one_way else None


def paths_of(level: Level) -> list[Floats]:
    parts = level._layout.moving_parts
    return [np.array(part.motion._stops) + np.add(part.low, part.high) / 2.0 for part in parts if part.motion]


def round_length(most: float) -> float:
    """The longest of 1, 2, 5, 10, 20 ... that fits."""
    power = 10.0 ** math.floor(math.log10(most))
    return max(step * power for step in (1, 2, 5) if step == 1 or step * power <= most)


def draw_marks(image: Image.Image, view: View, level: Level, upright: Floats, route: Floats) -> None:
    """Marks show through walls. `upright` turns the level's axes into the picture's."""
    pen = ImageDraw.Draw(image, "RGBA")

    def flat(points: Floats) -> list[tuple[float, float]]:
        return [(x, y) for x, y, _ in np.clip(view.project(points @ upright), -1e5, 1e5).tolist()]

    def line(points: Floats, kind: str) -> None:
        pen.line(flat(points), (255, 255, 255, 200), 8, joint="curve")
        pen.line(flat(points), COLORS[kind], 4, joint="curve")

    for volume in level._layout.volumes:
        corners = corner_array(volume.triangles)
        for quad in np.concatenate([corners[::2], corners[1::2, 2:]], axis=1):
            pen.polygon(flat(quad), (*COLORS[volume.kind], 36))
            pen.line(flat(quad[[0, 1, 2, 3, 0]]), COLORS[volume.kind], 2)
    for path in paths_of(level):
        line(path, "platform")
        for stop in flat(path):
            pen.circle(stop, 6, COLORS["platform"], INK, 2)
    for stretch in _stretches(route):
        line(stretch, "route")
    for end in flat(route[-1:]):
        pen.circle(end, 8, COLORS["route"], "white", 3)
    for spawn, yaw in zip(level.spawns, level.spawn_yaws, strict=True):
        sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        ahead, side = np.array([[-sine, 0.0, -cosine], [cosine, 0.0, -sine]]) @ upright.T / view.scale
        arrow = flat(spawn + np.array([15 * side, 52 * ahead, -15 * side]))
        pen.polygon(arrow, COLORS["spawn"], "white", 2)
        pen.circle(flat(np.array([spawn]))[0], 13, COLORS["spawn"], "white", 3)


def _stretches(route: Floats) -> list[Floats]:
    """The route, broken wherever it jumps much farther than it usually goes between two points."""
    steps = np.linalg.norm(np.diff(route, axis=0), axis=1)
    if not (steps > 1e-3).any():
        return []
    longest = max(2.0, 8.0 * float(np.median(steps[steps > 1e-3])))
    return [stretch for stretch in np.split(route, np.flatnonzero(steps > longest) + 1) if len(stretch) > 1]


def draw_footer(image: Image.Image, top: int, kinds: Iterable[str], scale: float, caption: str) -> None:
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    x, y = 20.0, top + 22
    for kind in kinds:
        pen.rounded_rectangle((x, y - 7, x + 14, y + 7), 3, COLORS[kind])
        pen.text((x + 21, y), kind, INK, font, "lm")
        x += 44 + pen.textlength(kind, font)
    pen.text((20, y + 26), caption, (105, 114, 130), font, "lm")
    metres = round_length(200.0 / scale)
    right = image.width - 20
    left = right - metres * scale
    pen.line([(left, y - 5), (left, y + 3), (right, y + 3), (right, y - 5)], INK, 2)
    pen.text((left - 10, y), f"{metres:g} m on the plan", INK, font, "rm")
