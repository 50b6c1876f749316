"""Reads long stretches of vertices and faces as arrays.

Whatever is unusual or wrong is left to the reader of single statements, which says why.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from footwork.arguments import MAX_COORDINATE
from footwork.formats.arrays import Floats, Indices

MAX_CORNERS = 10_000
FARTHEST = MAX_COORDINATE**3  # the limit proper applies after scaling; this one only keeps the arithmetic finite
SHORTEST, LONGEST = 48, 20_000  # lines in a block
MOST_DIGITS = 9
OTHER, VERTEX, FACE, COSMETIC = range(4)
PREFIXES = {b"v ": VERTEX, b"f ": FACE, b"vt ": COSMETIC, b"vn ": COSMETIC, b"s ": COSMETIC, b"\n": COSMETIC}
NEWLINE, SPACE, SLASH, MINUS, ZERO = b"\n /-0"

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Geometry:
    vertices: Floats
    corners: Indices  # of the faces, end to end, and counted from 1
    sizes: Indices
    highest: tuple[int, int]  # the greatest of the corners, and the number of its line
    before_last_face: int  # how many of the vertices


class Lines:
    def __init__(self, data: bytes) -> None:
        self._bytes = np.frombuffer(data if data.endswith(b"\n") else data + b"\n", np.uint8)
        self._starts = np.append(0, np.flatnonzero(self._bytes == NEWLINE) + 1)
        self._kinds = np.zeros(len(self), np.uint8)
        heads = [self._bytes.take(self._starts[:-1] + offset, mode="clip") for offset in range(3)]
        for prefix, kind in PREFIXES.items():
            self._kinds[np.logical_and.reduce([head == byte for head, byte in zip(heads, prefix, strict=False)])] = kind
        for sign, reach in [(b"#", 1), (b"\\", 2)]:  # a comment, and a line that the next one continues
            if sign in data:
                lines = np.searchsorted(self._starts, np.flatnonzero(self._bytes == ord(sign)), "right") - 1
                self._kinds[np.minimum(lines[:, None] + np.arange(reach), len(self) - 1)] = OTHER

    def __len__(self) -> int:
        return len(self._starts) - 1

    def triangle_count(self) -> int:
        """It takes a fraction of the time of reading. It may fall short, so the reader counts too."""
        count = 0
        for start in range(0, len(self), LONGEST):
            faces = self._picked(start, min(start + LONGEST, len(self)), FACE)
            count += int(np.count_nonzero(_word_starts(faces)) - 2 * np.count_nonzero(faces == NEWLINE))
        return count

    def blocks(self) -> Iterator[tuple[int, int, bool]]:
        """Where each starts and stops, and whether it is only plain vertices, faces and lines that don't matter."""
        edges = np.flatnonzero(np.diff(self._kinds != OTHER, prepend=False, append=False)).reshape(-1, 2)
        done = 0
        for start, stop in edges[edges[:, 1] - edges[:, 0] >= SHORTEST].tolist():
            yield done, start, False
            yield from ((first, last, True) for first, last in pairwise([*range(start, stop, LONGEST), stop]))
            done = stop
        yield done, len(self), False

    def text(self, start: int, stop: int) -> bytes:
        return self._bytes[self._starts[start] : self._starts[stop]].tobytes()

    def geometry(self, start: int, stop: int, earlier: int) -> Geometry | None:
        """Of a plain block, which has that many vertices before it."""
        kinds = self._kinds[start:stop]
        vertices, faces = _vertices(self._picked(start, stop, VERTEX)), _faces(self._picked(start, stop, FACE))
        if vertices is None or faces is None:
            return None
        (corners, sizes), lines = faces, np.flatnonzero(kinds == FACE)
        if not len(lines):
            return Geometry(vertices, corners, sizes, (0, 0), 0)
        before = np.cumsum(kinds == VERTEX)[lines]
        corners = np.where(corners < 0, corners + np.repeat(before, sizes) + (earlier + 1), corners)
        if corners.min() <= 0 or sizes.min() < 3 or sizes.max() > MAX_CORNERS:
            return None
        line = start + 1 + int(np.repeat(lines, sizes)[corners.argmax()])
        return Geometry(vertices, corners, sizes, (int(corners.max()), line), int(before[-1]))

    def _picked(self, start: int, stop: int, kind: int) -> Bytes:
        wanted, block = self._kinds[start:stop] == kind, self._bytes[self._starts[start] : self._starts[stop]]
        if wanted.all() or not wanted.any():
            return block if wanted.all() else block[:0]
        picked: Bytes = block[np.repeat(wanted, np.diff(self._starts[start : stop + 1]))]
        return picked


def _vertices(text: Bytes) -> Floats | None:
    if not len(text):
        return np.zeros((0, 3))
    try:
        vertices = np.loadtxt(io.StringIO(text.tobytes().decode("ascii")), comments=None, usecols=(1, 2, 3), ndmin=2)
    except ValueError:
        return None
    return vertices if (np.abs(vertices).sum(axis=1) < FARTHEST).all() else None


def _faces(text: Bytes) -> tuple[Indices, Indices] | None:
    """The number before the first slash of each word, and how many each line has. All the words advance together."""
    if ((text > 126) | ((text < SPACE) & (text != NEWLINE))).any():
        return None
    places = np.flatnonzero(_word_starts(text)) + 1
    sizes = np.diff(np.searchsorted(places, np.flatnonzero(text == NEWLINE)), prepend=0).astype(np.int64)
    is_negative = text[places] == MINUS
    places += is_negative
    numbers = np.zeros(len(places), np.int64)
    for _ in range(MOST_DIGITS):
        digits = text[places] - np.uint8(ZERO)
        goes_on = digits < 10
        if not goes_on.any():
            break
        numbers = np.where(goes_on, 10 * numbers + digits, numbers)
        places += goes_on
    ends = text[places]
    if not ((ends <= SPACE) | (ends == SLASH)).all():
        return None
    return np.where(is_negative, -numbers, numbers), sizes


def _word_starts(text: Bytes) -> NDArray[np.bool_]:
    """True at the space before each word that isn't the first of its line."""
    starts: NDArray[np.bool_] = (text[:-1] == SPACE) & (text[1:] > SPACE)
    return starts
