"""Decodes a primitive that is compressed with Draco."""

import DracoPy
import numpy as np

from footwork.errors import LevelError
from footwork.formats.arrays import Floats, Indices, check_triangle_count
from footwork.formats.entry import Entry
from footwork.formats.scenes.gltf.buffers import Buffers, as_floats

DRACO = "KHR_draco_mesh_compression"
EDGEBREAKER = 1


def decode(packing: Entry, positions: Entry, buffers: Buffers) -> tuple[Floats, Indices]:
    data = bytes(buffers.view(packing.pick("bufferView", buffers.views)))
    attribute = packing.child("attributes").whole("POSITION")
    face_count, vertex_count = _stated_size(data)
    check_triangle_count(face_count)
    buffers.spend(24 * (face_count + vertex_count))
    try:
        mesh = DracoPy.decode(data)
        vertices = np.asarray(mesh.get_attribute_by_unique_id(attribute)["data"])
        faces = np.asarray(mesh.faces, np.int64).reshape(-1, 3)
    except Exception:  # DracoPy's own exceptions share no base, and C++'s arrive as several built-in ones
        raise LevelError(f"the compressed data of {packing.where} is damaged") from None
    if vertices.shape[1:] != (3,):
        raise packing.child("attributes").wrong("POSITION", "an attribute with 3 components")
    return as_floats(vertices, positions), faces


def _stated_size(data: bytes) -> tuple[int, int]:
    """The faces and vertices that a stream says it has. The decoder allocates for them, whatever glTF's JSON says."""
    # Version 2.2 of a mesh, with no metadata ahead of the counts, is what exporters write.
    if not data.startswith(b"DRACO\x02\x02\x01") or data[9:11] != b"\0\0":
        return 0, 0
    edgebreaker = data[8] == EDGEBREAKER
    counts, value, shift = [], 0, 0
    for byte in data[11 + edgebreaker : 32]:
        value, shift = value | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            counts.append(value)
            value = shift = 0
    first, second = (counts + [0, 0])[:2]
    return (second, first) if edgebreaker else (first, second)
