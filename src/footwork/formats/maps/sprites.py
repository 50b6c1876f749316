"""Turns a map's drawings into its art."""

from itertools import groupby
from math import ceil, floor

import numpy as np

from footwork.formats.art import Art, Sprites
from footwork.formats.maps.plan import Drawing, Label, Plan
from footwork.world.level import Level

MOST_REPEATS = 64  # each way from where an image is


def art_of(plan: Plan, level: Level, platforms: dict[Label, int], hidden: set[Label]) -> Art:
    def batch(drawing: Drawing) -> tuple[object, ...]:
        return drawing.image, drawing.opacity, drawing.key_color, platforms.get(drawing.owner)

    art, metres = Art(), 1.0 / level.pixels_per_meter
    if plan.background is not None:
        red, green, blue = plan.background
        art.background = (red / 255.0, green / 255.0, blue / 255.0)
    shown = [_repeated(each, level, plan) for each in plan.drawings if each.owner not in hidden and each.opacity > 0.0]
    for _, run in groupby(shown, batch):
        first, *_ = drawings = list(run)
        sources = np.concatenate([each.sources for each in drawings])
        corners = np.concatenate([each.corners for each in drawings])
        corners *= (metres, -metres)
        platform = platforms.get(first.owner)
        art.sprites.append(Sprites(first.image, sources, corners, first.opacity, platform, first.key_color))
    return art


def _repeated(drawing: Drawing, level: Level, plan: Plan) -> Drawing:
    """As often as it takes to cover the level."""
    if not any(drawing.repeats):
        return drawing
    (left, bottom), (right, top) = map(level.to_pixels, level.bounds)
    start, size = drawing.corners[0, 0].tolist(), (drawing.corners[0, 2] - drawing.corners[0, 0]).tolist()
    steps = []
    for axis, (low, high) in enumerate([(left, right), (top, bottom)]):
        side = max(size[axis], 1.0)
        first, last = floor((low - start[axis]) / side), ceil((high - start[axis]) / side)
        steps.append(range(max(first, -MOST_REPEATS), min(last, MOST_REPEATS)) if drawing.repeats[axis] else range(1))
    plan.budget.spend("tiles", len(steps[0]) * len(steps[1]))
    shifts = np.array([(x * size[0], y * size[1]) for x in steps[0] for y in steps[1]], np.float32).reshape(-1, 1, 2)
    drawing.sources, drawing.corners = drawing.sources.repeat(len(shifts), axis=0), drawing.corners + shifts
    return drawing
