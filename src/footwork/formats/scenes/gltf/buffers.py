"""Opens a glTF or GLB file, and turns its buffers, views and accessors into arrays."""

import base64
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import meshopt
import numpy as np
from numpy.typing import NDArray

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats, Indices
from footwork.formats.entry import Entry, parse_json
from footwork.formats.files import beside, read_file

MAX_DECODED_BYTES = 2**30
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
COMPONENTS = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
INDEX_COMPONENTS = {code: kind for code, kind in COMPONENTS.items() if "u" in kind}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}
# The strides that each of meshopt's modes and filters can work on.
MESHOPT_MODES = {"ATTRIBUTES": range(4, 257, 4), "TRIANGLES": (2, 4), "INDICES": (2, 4)}
MESHOPT_FILTERS = {"NONE": range(257), "OCTAHEDRAL": (4, 8), "QUATERNION": (8,), "EXPONENTIAL": range(4, 257, 4)}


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


class Buffers:
    """Reads nothing until it is asked for, and nothing twice."""

    def __init__(self, root: Entry, binary: memoryview | None, path: Path) -> None:
        self.accessors = root.children("accessors")
        self.views = root.children("bufferViews")
        self._buffers = root.children("buffers")
        self._binary = binary
        self._path = path
        self._bytes: dict[Entry, memoryview] = {}
        self._floats: dict[tuple[Entry, int], Floats] = {}
        self._decoded = 0

    def spend(self, size: int) -> None:
        """Count bytes before they are made, since a small file can describe any amount of them."""
        self._decoded += size
        if self._decoded > MAX_DECODED_BYTES:
            raise LevelError(f"its data unpacks to more than the limit of {MAX_DECODED_BYTES // 2**20:,} MiB")

    def floats(self, accessor: Entry, width: int) -> Floats:
        if (accessor, width) not in self._floats:
            self._floats[accessor, width] = as_floats(self._read(accessor, width, COMPONENTS), accessor)
        return self._floats[accessor, width]

    def indices(self, accessor: Entry) -> Indices:
        return self._read(accessor, 1, INDEX_COMPONENTS).ravel().astype(np.int64)

    def view(self, view: Entry) -> memoryview:
        if view not in self._bytes:
            packing = view.extension(MESHOPT[0]) or view.extension(MESHOPT[1])
            self._bytes[view] = self._unpack(packing) if packing else self._slice(view)
        return self._bytes[view]

    def _read(self, accessor: Entry, width: int, components: dict[int, str]) -> NDArray[Any]:
        accessor.require(accessor.text("type") == TYPES[width], "type", TYPES[width])
        count, kind = accessor.whole("count"), _component(accessor, components)
        self.spend(count * width * 8)
        stored = "bufferView" in accessor
        values = self._rows(accessor, count, width, kind) if stored else np.zeros((count, width), kind)
        if "sparse" in accessor:
            sparse = accessor.child("sparse")
            changes, where = sparse.whole("count"), sparse.child("indices")
            sparse.require(changes <= count, "count", f"at most {count}")
            rows = self._rows(where, changes, 1, _component(where, INDEX_COMPONENTS)).ravel()
            if changes and rows.max() >= count:
                raise LevelError(f"{where.where} holds the index {rows.max()}, but there are only {count} values")
            values = values.copy()
            values[rows] = self._rows(sparse.child("values"), changes, width, kind)
        return values

    def _rows(self, owner: Entry, count: int, width: int, kind: np.dtype[Any]) -> NDArray[Any]:
        view = owner.pick("bufferView", self.views)
        data, start, size = self.view(view), owner.whole("byteOffset", 0), width * kind.itemsize
        stride = view.whole("byteStride", 0) or size
        view.require(stride >= size, "byteStride", f"at least {size}")
        if start + max(count - 1, 0) * stride + size > len(data):
            raise LevelError(f"{owner.where} runs past the end of {view.where}")
        return np.ndarray((count, width), kind, data, start, (stride, kind.itemsize))

    def _slice(self, view: Entry) -> memoryview:
        buffer = view.pick("buffer", self._buffers)
        if buffer not in self._bytes:
            self._bytes[buffer] = self._load(buffer)
        start = view.whole("byteOffset", 0)
        stop = start + view.whole("byteLength")
        if stop > len(self._bytes[buffer]):
            raise LevelError(f"{view.where} runs past the end of {buffer.where}")
        return self._bytes[buffer][start:stop]

    def _load(self, buffer: Entry) -> memoryview:
        if "uri" not in buffer and buffer is self._buffers[0] and self._binary is not None:
            return self._binary
        uri, length = buffer.text("uri"), buffer.whole("byteLength")
        embedded = uri[:5].lower() == "data:"
        try:
            data = _embedded(uri) if embedded else read_file(beside(self._path, unquote(uri)))
            if len(data) < length:
                raise LevelError(f"it is cut short: it has {len(data):,} of its {length:,} bytes")
        except LevelError as error:
            raise LevelError(f"{buffer.where if embedded else f'its buffer {brief(uri)}'}: {error}") from None
        self.spend(len(data))
        return memoryview(data)

    def _unpack(self, packing: Entry) -> memoryview:
        count, stride = packing.whole("count"), packing.whole("byteStride")
        mode, filtering = packing.text("mode"), packing.text("filter", "NONE")
        packing.require(mode in MESHOPT_MODES, "mode", f"one of {', '.join(MESHOPT_MODES)}")
        packing.require(filtering in MESHOPT_FILTERS, "filter", f"one of {', '.join(MESHOPT_FILTERS)}")
        if stride not in MESHOPT_MODES[mode] or stride not in MESHOPT_FILTERS[filtering]:
            raise packing.wrong("byteStride", "one that suits its mode and filter")
        packing.require(mode != "TRIANGLES" or count % 3 == 0, "count", "a multiple of 3")
        self.spend(count * stride)
        packed = bytes(self._slice(packing))
        try:
            return memoryview(meshopt.decode_gltf_buffer(packed, count, stride, mode, filtering).tobytes())
        except (ValueError, RuntimeError):
            raise LevelError(f"the compressed data of {packing.where} is damaged") from None


def as_floats(values: NDArray[Any], accessor: Entry) -> Floats:
    normalized = accessor.values.get("normalized", False)
    accessor.require(isinstance(normalized, bool), "normalized", "true or false")
    result = values.astype(np.float64)
    if normalized and values.dtype.kind in "iu":
        return np.maximum(result / np.iinfo(values.dtype).max, -1.0)
    return result


def _component(owner: Entry, components: dict[int, str]) -> np.dtype[Any]:
    code = owner.whole("componentType")
    owner.require(code in components, "componentType", f"one of {', '.join(map(str, components))}")
    return np.dtype(components[code])


def _embedded(uri: str) -> bytes:
    header, _, payload = uri.partition(",")
    if not header.lower().endswith(";base64"):
        raise LevelError("its data URI must be base64")
    try:
        return base64.b64decode(unquote(payload), validate=True)
    except ValueError:
        raise LevelError("its base64 data is damaged") from None
