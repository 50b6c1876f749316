"""A recording's file: a signature, then chunks that each stand alone, so that it can be sought in and survive a cut."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from footwork.errors import FootworkError

SIGNATURE = b"footwork recording\n"
VERSION = 3
START = struct.Struct(f"<{len(SIGNATURE)}sH")
# Its kind, the ticks in it, and the length of what follows.
HEAD = struct.Struct("<cHI")
ABOUT, LEVEL, EDITS, PROFILE, TICKS, END = b"A", b"L", b"D", b"P", b"T", b"E"
MAX_TEXT = 64 << 20
MAX_CHUNKS = 2_000_000
# A chunk ends once its ticks have this many poses between them. One that is unchanged takes no text, only memory.
MAX_POSES = 1 << 16
ENTITIES_A_POSE = 64  # that have ever changed, in a tick in which any does


class Damaged(Exception):
    """Something that no release would have written."""


@dataclass(frozen=True, slots=True)
class Chunk:
    kind: bytes
    ticks: int
    offset: int
    size: int
    whole: bool


def write_chunk(file: BinaryIO, kind: bytes, content: bytes, ticks: int = 0) -> None:
    """Flushed, so that it outlives a crash."""
    file.write(HEAD.pack(kind, ticks, len(content)) + content)
    file.flush()


def scan(path: Path) -> list[Chunk]:
    """Only the last can be less than whole."""
    chunks: list[Chunk] = []
    with path.open("rb") as file:
        start, size = file.read(START.size), path.stat().st_size
        if len(start) < START.size or not start.startswith(SIGNATURE):
            raise FootworkError("it isn't a footwork recording")
        version = START.unpack(start)[1]
        if not 1 <= version <= VERSION:
            raise FootworkError(f"it has format {version}, and this footwork reads up to {VERSION}; upgrade footwork")
        size = _without_padding(file, size)
        file.seek(START.size)
        while file.tell() + HEAD.size <= size:
            head = file.read(HEAD.size)
            kind, ticks, length = HEAD.unpack(head)
            if kind not in (ABOUT, LEVEL, EDITS, PROFILE, TICKS, END):
                raise Damaged("a chunk is of no known kind")
            if len(chunks) == MAX_CHUNKS:
                raise FootworkError(f"it has over {MAX_CHUNKS:,} chunks, which is the limit")
            chunks.append(
                Chunk(kind, ticks, file.tell(), min(length, size - file.tell()), length <= size - file.tell())
            )
            file.seek(length, 1)
    return chunks


def _without_padding(file: BinaryIO, size: int) -> int:
    """A crash can leave zeros where the system had yet to write. A whole file doesn't end in one."""
    while size > 0:
        start = file.seek(max(size - (1 << 20), 0))
        size = start + len(file.read(size - start).rstrip(b"\0"))
        if size > start:
            break
    return size


def read_chunk(path: Path, chunk: Chunk) -> bytes:
    with path.open("rb") as file:
        file.seek(chunk.offset)
        return file.read(chunk.size)


def read_lines(path: Path, chunk: Chunk) -> list[bytes]:
    """Of a chunk that is cut, the lines that are whole."""
    stream, content = zlib.decompressobj(), read_chunk(path, chunk)
    try:
        text = stream.decompress(content, MAX_TEXT)
    except zlib.error:
        raise Damaged("a chunk fails its check") from None
    if chunk.whole and not stream.eof:
        raise Damaged("a chunk is too long, or has no end")
    return text.split(b"\n")[:-1]
