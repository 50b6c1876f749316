"""Tells whether a level is the one that something was saved from, or that one with more added."""

import struct
import zlib
from typing import final

from footwork.world.layout.layout import Layout

Counts = tuple[int, int, int, int, int]


def counts_of(layout: Layout) -> Counts:
    return len(layout.parts), len(layout.volumes), len(layout.gravity.fields), len(layout.props), len(layout.entities)


@final
class LevelMark:
    """Nothing is hashed until it is compared with another level than its own."""

    def __init__(self, layout: Layout) -> None:
        self.counts = counts_of(layout)
        self._layout = layout

    def begins(self, layout: Layout) -> bool:
        return layout is self._layout or _digest(layout, self.counts) == _digest(self._layout, self.counts)


def _digest(layout: Layout, counts: Counts) -> int:
    if layout.last_digest is not None and layout.last_digest[:2] == (layout.revision, counts):
        return int(layout.last_digest[2])
    parts, volumes, fields, props, entities = counts
    things: list[object] = [layout.planar, layout.up, layout.gravity.has_default]
    things += [(each.name, each.movable, each.motion is None) for each in layout.parts[:parts]]
    things += [(each.kind, each.low, each.high) for each in layout.volumes[:volumes]]
    things += [(each.low, each.high, each.direction) for each in layout.gravity.fields[:fields]]
    things += [(each.at, each.radius) for each in layout.props[:props]]
    things += [each.fingerprint() for each in layout.entities[:entities]]
    digest = zlib.crc32(ascii(things).encode())
    for part in layout.parts[:parts]:
        for triangle in part.triangles:
            digest = zlib.crc32(struct.pack("<9d", *triangle.a, *triangle.b, *triangle.c), digest)
    layout.last_digest = (layout.revision, counts, digest)
    return digest
