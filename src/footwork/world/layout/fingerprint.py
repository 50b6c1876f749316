"""Tells whether a level is the one that something was saved from, or that one with more added."""

import struct
import zlib
from collections.abc import Iterable
from typing import final

from footwork.world.gravity import GravityField
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout, parts_of
from footwork.world.layout.part import Addition
from footwork.world.layout.spec import EntitySpec


@final
class LevelMark:
    """Nothing is hashed until it is compared with another level than its own."""

    def __init__(self, layout: Layout) -> None:
        self._revision = layout.revision
        self._next_piece = layout.next_piece
        self._layout = layout

    def begins(self, layout: Layout) -> bool:
        return layout is self._layout or self._digest(layout) == self._digest(self._layout)

    def revision_in(self, layout: Layout) -> int:
        """After which that level's edits are news to what was saved, or -1 for all of them."""
        if layout is self._layout:
            return self._revision
        unchanged = self._revision == self._layout.revision and layout.next_piece == self._next_piece
        return layout.revision if unchanged else -1

    def _digest(self, layout: Layout) -> int:
        known = layout.last_digest
        if known[:2] != (layout.revision, self._next_piece):
            things = [layout.pieces[key] for key in sorted(layout.pieces) if key < self._next_piece]
            marks = [each.fingerprint() for each in things if isinstance(each, EntitySpec)]
            marks += [repr(sorted(each.flipped)) for each in things if isinstance(each, TileGrid)]
            known = layout.revision, self._next_piece, zlib.crc32(ascii(marks).encode(), digest_of(layout, things))
            layout.last_digest = known
        return known[2]


def base_digest(layout: Layout) -> int:
    if layout.base_digest < 0:
        layout.base_digest = digest_of(layout, layout.base.values())
    return layout.base_digest


def digest_of(layout: Layout, things: Iterable[Addition]) -> int:
    """Of what they are and where. Saved games store it, so it leaves out settings, and must never change."""
    digest = zlib.crc32(struct.pack("<??3d", layout.planar, layout.gravity.has_default, *layout.up))
    for thing in things:
        if isinstance(thing, TileGrid):
            numbers = [float(each) for y in sorted(thing.runs) for each in [y, len(thing.runs[y]), *thing.runs[y]]]
            numbers += [*thing.origin, thing.width, thing.height]
        else:
            numbers = [*thing.low, *thing.high, *(thing.direction if isinstance(thing, GravityField) else ())]
        digest = zlib.crc32(b"%d %s" % (thing.piece, thing.kind.encode()), digest)
        digest = zlib.crc32(struct.pack(f"<{len(numbers)}d", *numbers), digest)
        for part in [] if isinstance(thing, TileGrid) else parts_of(thing):
            for triangle in part.triangles:
                digest = zlib.crc32(struct.pack("<9d", *triangle.a, *triangle.b, *triangle.c), digest)
    return digest
