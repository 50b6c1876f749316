"""Turns a map's drawings into its art."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from math import ceil, floor

import numpy as np

from footwork.formats.arrays import Indices
from footwork.formats.art import Art, Sprites
from footwork.formats.maps import cells
from footwork.formats.maps.objects import Objects
from footwork.formats.maps.plan import Drawing, Label, Plan
from footwork.world.level import Level, layout_of

MOST_REPEATS = 64  # each way from where an image is


def art_of(
    plan: Plan, level: Level, objects: Objects, platforms: dict[Label, int], hidden: set[Label], tangible: set[Label]
) -> Art:
    """The game draws what is `hidden` itself."""
    art, metres = Art(), 1.0 / level.pixels_per_meter
    if plan.background is not None:
        red, green, blue = plan.background
        art.background = (red / 255.0, green / 255.0, blue / 255.0)
    middles = {spec.id: np.array(spec.position[:2], np.float32) for spec in layout_of(level).entities}
    fixed: list[Sprites] = []
    for drawing in [_repeated(each, level, plan) for each in plan.drawings if each.opacity > 0.0]:
        drawing.corners *= np.array([metres, -metres], np.float32)
        whole = Sprites(drawing.image, drawing.sources, drawing.corners, drawing.opacity, None, drawing.key_color)
        taken = np.zeros(len(drawing.sources), bool) | (drawing.owner in hidden)
        for index, places in _owners(drawing, objects):
            own = replace(whole, sources=whole.sources[places], corners=whole.corners[places], of_objects=True)
            art.objects.setdefault(index, []).append(own)
            if (entity := objects.listed[index].entity) is not None:
                art.entities.setdefault(entity, []).append(replace(own, corners=own.corners - middles[entity]))
                taken[places] = True
        if taken.any():
            whole = replace(whole, sources=whole.sources[~taken], corners=whole.corners[~taken])
        if len(whole.sources):
            is_object, platform = drawing.owner in objects.index_of, platforms.get(drawing.owner)
            fixed.append(replace(whole, platform=platform, of_objects=is_object, tangible=drawing.owner in tangible))
    for _, run in groupby(
        fixed, lambda each: (each.image, each.opacity, each.key_color, each.platform, each.of_objects, each.tangible)
    ):
        first, *others = batch = list(run)
        if others:
            sources, corners = zip(*[(each.sources, each.corners) for each in batch], strict=True)
            first = replace(first, sources=np.concatenate(sources), corners=np.concatenate(corners))
        art.sprites.append(first)
    return art


def _owners(drawing: Drawing, objects: Objects) -> Iterator[tuple[int, Indices]]:
    """Each object that has some of its sprites, and which."""
    if drawing.owner in objects.index_of:
        yield objects.index_of[drawing.owner], np.arange(len(drawing.sources))
    elif drawing.cells is not None and drawing.owner in objects.cells:
        covered, indices = (np.concatenate(each) for each in zip(*objects.cells[drawing.owner], strict=True))
        places, which = cells.matches(drawing.cells, covered)
        yield from ((index, places[members]) for index, members in cells.grouped(indices[which]))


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
