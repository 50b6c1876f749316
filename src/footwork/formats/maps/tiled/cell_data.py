"""Decodes a tile layer into arrays, never unpacking more than its size calls for."""

import base64
import sys
import zlib
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Indices
from footwork.formats.entry import Entry
from footwork.formats.maps.cells import filled, whole_numbers
from footwork.formats.maps.limits import Budget

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def read_cells(layer: Entry, infinite: bool, budget: Budget) -> tuple[Indices, NDArray[np.uint32]]:
    """The cells that hold a tile, and each tile's number with its flips."""
    places, numbers = [np.zeros((0, 2), np.int64)], [np.zeros(0, np.uint32)]
    # An empty layer of an infinite map has no chunks.
    blank = infinite and str(layer.values.get("data", "")).strip() in ("", "[]")
    for chunk in layer.children("chunks") if "chunks" in layer or blank else [layer]:
        width, height = chunk.whole("width"), chunk.whole("height")
        budget.spend("cells", max(width, 1) * max(height, 1))
        values = _decoded(chunk, layer, width * height)
        budget.spend("tiles", int(np.count_nonzero(values)))
        found, held = filled(values, width)
        places.append(found + (int(chunk.number("x", 0)), int(chunk.number("y", 0))))
        numbers.append(held)
    return np.concatenate(places), np.concatenate(numbers)


def _decoded(chunk: Entry, layer: Entry, count: int) -> NDArray[np.uint32]:
    if not isinstance(chunk.values.get("data"), str):
        return whole_numbers(list(chunk.array("data")), count, "its data")
    encoding, text = layer.text("encoding", "csv"), chunk.text("data")
    try:
        if encoding == "csv":
            return _csv(text, count)
        layer.require(encoding == "base64", "encoding", "csv or base64")
        data = _unpacked(base64.b64decode("".join(text.split()), validate=True), layer, 4 * count)
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise LevelError(f"its data is damaged: {brief(str(error))}") from None
    if len(data) != 4 * count:
        raise LevelError(f"its data doesn't hold the {count:,} cells that its size calls for")
    return np.frombuffer(data, "<u4")


def _csv(text: str, count: int) -> NDArray[np.uint32]:
    if text.count(",") == count - 1 and text.strip():
        with suppress(ValueError):
            # One row, since Tiled ends every line but the last with a comma.
            row = text.replace("\n", " ").replace("\r", " ")
            numbers = np.loadtxt([row], np.int64, comments=None, delimiter=",", ndmin=1)
            if len(numbers) == count and np.min(numbers) >= 0 and np.max(numbers) < 2**32:
                return np.asarray(numbers, np.uint32)
    # This way is slow, and says what is wrong.
    return whole_numbers(list(map(int, text.split(",", count))), count, "its data")


def _unpacked(data: bytes, layer: Entry, size: int) -> bytes:
    compression = layer.text("compression", "")
    if compression in ("zlib", "gzip"):
        unpacker = zlib.decompressobj(zlib.MAX_WBITS + 32)
        unpacked = unpacker.decompress(data, size + 1)
        return unpacked if unpacker.eof else b""
    if compression == "zstd":
        unzstd = zstd.ZstdDecompressor()
        unpacked = unzstd.decompress(data, size + 1)
        return unpacked if unzstd.eof and not unzstd.unused_data else b""
    layer.require(not compression, "compression", "zlib, gzip or zstd")
    return data
