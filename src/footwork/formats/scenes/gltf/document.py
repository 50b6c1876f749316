"""Opens a glTF or GLB file."""

import struct

from footwork.errors import LevelError, brief
from footwork.formats.entry import Entry, parse_json


def open_document(data: bytes) -> tuple[Entry, memoryview | None]:
    """The JSON, and a GLB's binary chunk."""
    text, binary = _chunks(memoryview(data)) if data.startswith(b"glTF") else (data, None)
    root = parse_json(text, "glTF")
    version = root.child("asset").text("version")
    if version.partition(".")[0] != "2":
        raise LevelError(f"it is glTF {brief(version)}, and only version 2 can be read")
    return root, binary


def _chunks(data: memoryview) -> tuple[bytes, memoryview | None]:
    if len(data) < 20:
        raise LevelError("it is cut short inside its header")
    version, length = struct.unpack_from("<II", data, 4)
    if version != 2:
        raise LevelError(f"it is GLB version {version}, and only version 2 can be read")
    if length > len(data):
        raise LevelError(f"it is cut short: it has {len(data):,} of its {length:,} bytes")
    chunks: dict[bytes, memoryview] = {}
    start = 12
    # The JSON comes first and the binary chunk second. Any others belong to extensions.
    for _ in range(2):
        if start + 8 <= length:
            size, kind = struct.unpack_from("<I4s", data, start)
            start += 8 + size
            if start > length:
                raise LevelError("it is damaged: a chunk runs past the end of the file")
            chunks[kind] = data[start - size : start]
    if b"JSON" not in chunks:
        raise LevelError("it is damaged: it has no JSON chunk")
    return bytes(chunks[b"JSON"]), chunks.get(b"BIN\0")
