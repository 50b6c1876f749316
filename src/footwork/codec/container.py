"""JSON with triangles beside it: a header, then every triangle's corners as doubles, all deflated."""

import json
import struct
import zlib
from collections.abc import Iterable
from itertools import chain
from typing import Any

from footwork import arguments
from footwork.codec.allowance import TRIANGLE, Allowance, unlimited
from footwork.errors import FootworkError, Malformed
from footwork.geometry.shapes.mesh import MAX_TRIANGLES
from footwork.geometry.triangle import Triangle
from footwork.world.layout.part import Part

CORNERS = struct.Struct("<9d")
LENGTH = struct.Struct("<I")
BATCH = 10_000  # triangles that are inflated at once
MAX_HEADER = 64 << 20
MAX_BYTES = MAX_HEADER + MAX_TRIANGLES * CORNERS.size + (1 << 20)


def pack(fields: object, parts: Iterable[Part]) -> bytes:
    header = json.dumps(fields, separators=(",", ":")).encode()
    if len(header) > MAX_HEADER:
        raise FootworkError(f"the level has too many parts to send or store: their list is over {MAX_HEADER >> 20} MiB")
    packer = zlib.compressobj(1)
    pieces = [packer.compress(LENGTH.pack(len(header)) + header)]
    pieces += [packer.compress(corners_of(part)) for part in parts]
    return b"".join([*pieces, packer.flush()])


def corners_of(part: Part) -> bytes:
    return b"".join([CORNERS.pack(*each.a, *each.b, *each.c) for each in part.triangles])


class Unpacker:
    """Inflates only as much as is asked for, so a small message can't claim a great deal of memory."""

    def __init__(self, data: bytes | memoryview, allowance: Allowance | None = None) -> None:
        self.allowance = allowance or unlimited()
        self.allowance.settle()
        self.allowance.spend(2 * len(data))
        self._rest, self._tail, self._stream = memoryview(data), b"", zlib.decompressobj()
        self._triangles_left = 2 * MAX_TRIANGLES  # for a level, and for as many in its edits
        size = LENGTH.unpack(self._take(LENGTH.size))[0]
        if size > MAX_HEADER:
            raise Malformed("its level is too large")
        self.allowance.spend(2 * size)
        self.allowance.spend_on_json(header := self._take(size))
        try:
            self.fields: Any = json.loads(header.decode())
        except (ValueError, RecursionError):
            raise Malformed("its level isn't JSON") from None

    def triangles(self, count: int) -> list[Triangle]:
        self._triangles_left -= count
        if self._triangles_left < 0:
            raise Malformed("its level is too large")
        self.allowance.spend(TRIANGLE * count)
        triangles = []
        batches = (self._take(min(BATCH, count - done) * CORNERS.size) for done in range(0, count, BATCH))
        for corners in chain.from_iterable(map(CORNERS.iter_unpack, batches)):
            # A NaN makes the sum one too.
            if not sum(map(abs, corners)) <= 9 * arguments.MAX_COORDINATE:
                raise Malformed("its level has a corner out of range")
            triangles.append(Triangle(corners[:3], corners[3:6], corners[6:]))
        return triangles

    def _take(self, size: int) -> bytes:
        taken = bytearray()
        while len(taken) < size:
            if not self._tail:
                self._tail, self._rest = bytes(self._rest[:16384]), self._rest[16384:]
            try:
                fed, piece = self._tail, self._stream.decompress(self._tail, size - len(taken))
            except zlib.error:
                raise Malformed("its level can't be unpacked") from None
            if not piece and (not fed or self._stream.eof):
                raise Malformed("its level is cut short")
            self._tail = self._stream.unconsumed_tail
            taken += piece
        return bytes(taken)
