"""A level as data: its base, and apart from that its edits, which also travel alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from footwork import arguments
from footwork.codec.allowance import CELL, OBJECT, Allowance
from footwork.codec.container import Unpacker, corners_of, pack
from footwork.codec.entities import BehaviorClasses
from footwork.codec.json_fields import get, get_whole
from footwork.codec.motion import exact_unit
from footwork.codec.objects import decode_objects, encode_objects
from footwork.codec.pieces import MAX_PIECE, decode_piece, encode_piece, with_ids
from footwork.errors import FootworkError, Malformed, NetworkError
from footwork.geometry.trees.tree import Box
from footwork.world.layout.layout import SLOTS, Layout
from footwork.world.layout.part import Addition, Part
from footwork.world.layout.patch import Patch, apply, patch_since, put_checked
from footwork.world.level import Level, layout_of
from footwork.world.piece import checked_cell

# Version 1 of recordings has a list of each kind, and no ids. Volumes say their own kind.
V1_LISTS = {"spawns": "spawn", "parts": "solid", "volumes": "", "gravity": "gravity", "props": "prop"}


def encode_level(level: Level, *, edits: bool = True) -> bytes:
    """Without `edits`, a level that is in play always gives the same bytes."""
    layout, parts = layout_of(level), list[Part]()
    pieces = layout.base if layout.sealed else layout.pieces
    fields = {
        "planar": level.planar,
        "up": level.up,
        "default_gravity": layout.gravity.has_default,
        "pixels_per_meter": level.pixels_per_meter,
        "pieces": [encode_piece(thing, layout, parts) for thing in pieces.values()],
        "objects": encode_objects(layout.objects),
    }
    if not layout.sealed:
        fields |= {"next": layout.next_piece, "slots": layout.slots}
    elif edits:
        fields["edits"] = patch_fields(patch_since(layout, -1), layout, parts)
    return pack(fields, parts)


def decode_level(
    data: bytes | memoryview, classes: BehaviorClasses | None = None, allowance: Allowance | None = None
) -> Level:
    source, classes = Unpacker(data, allowance), classes or BehaviorClasses()
    with _reading():
        fields = source.fields
        level = Level(
            planar=get(fields, "planar", bool),
            up=get(fields, "up", list),
            default_gravity=get(fields, "default_gravity", bool),
            pixels_per_meter=get(fields, "pixels_per_meter", float),
        )
        layout = layout_of(level)
        layout.up = layout.gravity.default_up = exact_unit(fields["up"], 3)
        for key, kind in {} if "pieces" in fields else V1_LISTS.items():
            for each in get(fields, key, list):
                layout.add(decode_piece({"kind": kind} | each, layout, source, classes))
        for each in get(fields, "pieces", list) if "pieces" in fields else ():
            put_checked(with_ids(decode_piece(each, layout, source, classes), each), layout)
        layout.objects = decode_objects(fields.get("objects", []))
        source.allowance.spend(OBJECT * len(layout.objects))
        if "slots" in fields:
            layout.next_piece = get_whole(fields, "next", layout.next_piece, MAX_PIECE)
            for kind, count in _slots(fields).items():
                layout.reserve(kind, count)
        if "edits" in fields:
            take_edits(source, layout, classes)
    return level


def encode_edits(patch: Patch, layout: Layout, **others: object) -> bytes:
    """The `others` come back as an `Unpacker`'s fields."""
    parts: list[Part] = []
    return pack(others | {"edits": patch_fields(patch, layout, parts)}, parts)


def take_edits(source: Unpacker, layout: Layout, classes: BehaviorClasses) -> None:
    with _reading():
        apply(_patch(get(source.fields, "edits", dict), layout, source, classes), layout)


def patch_fields(patch: Patch, layout: Layout, parts: list[Part]) -> dict[str, Any]:
    cells = [[grid, *cell, solid] for grid, changed in patch.cells.items() for cell, solid in changed.items()]
    return {
        "whole": patch.whole,
        "pieces": [encode_piece(thing, layout, parts) for thing in patch.pieces.values() if thing is not None],
        "gone": [identity for identity, thing in patch.pieces.items() if thing is None],
        "cells": cells,
        "next": patch.next_piece,
        "slots": patch.slots,
        "extent": patch.extent and [patch.extent.low, patch.extent.high],
        "bottom": patch.has_bottom,
    }


def _patch(fields: Any, layout: Layout, source: Unpacker, classes: BehaviorClasses) -> Patch:
    patch = Patch(layout, get(fields, "whole", bool))
    patch.pieces = {arguments.whole(each, "an id", 1, MAX_PIECE): None for each in get(fields, "gone", list)}
    for identity in patch.pieces:
        source.allowance.hold(identity, 0)
    source.allowance.spend(CELL * len(get(fields, "cells", list)))
    for each in get(fields, "pieces", list):
        thing = with_ids(decode_piece(each, layout, source, classes), each)
        # One that is there already stays, so that handles on it are still good.
        old = layout.pieces.get(thing.piece)
        patch.pieces[thing.piece] = old if old is not None and _form(old, layout) == _form(thing, layout) else thing
    for grid, x, y, solid in get(fields, "cells", list):
        cells = patch.cells.setdefault(arguments.whole(grid, "an id", 1, MAX_PIECE), {})
        cells[checked_cell((x, y), "a cell")] = bool(solid)
    patch.next_piece, patch.slots = get_whole(fields, "next", 1, MAX_PIECE), _slots(fields)
    corners = [arguments.vector(corner, "a corner") for corner in fields.get("extent") or ()]
    patch.extent, patch.has_bottom = Box(*corners) if corners else None, get(fields, "bottom", bool)
    return patch


def _form(thing: Addition, layout: Layout) -> tuple[str, list[bytes]]:
    parts: list[Part] = []
    return json.dumps(encode_piece(thing, layout, parts)), [corners_of(part) for part in parts]


def _slots(fields: Any) -> dict[str, int]:
    return {kind: get_whole(get(fields, "slots", dict), kind, 0, most) for kind, most in SLOTS.items()}


@contextmanager
def _reading() -> Iterator[None]:
    """A behaviour that is missing stays a `NetworkError`."""
    try:
        yield
    except NetworkError:
        raise
    except (FootworkError, ValueError, TypeError, RecursionError) as error:
        raise Malformed(f"its level can't be used: {error}") from None
