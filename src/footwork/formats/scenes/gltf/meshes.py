"""Turns glTF's meshes into triangles, those that are compressed with Draco too."""

import DracoPy
import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats, Indices, check_triangle_count
from footwork.formats.entry import Entry
from footwork.formats.report import Report
from footwork.formats.scenes.gltf.buffers import Buffers, as_floats
from footwork.formats.scenes.scene import Submesh, compact, srgb
from footwork.geometry.vector import Vec

TRIANGLES, STRIP, FAN = 4, 5, 6
DRACO = "KHR_draco_mesh_compression"
EDGEBREAKER = 1


class Meshes:
    def __init__(self, root: Entry, buffers: Buffers, report: Report) -> None:
        self.entries = root.children("meshes")
        self._materials = root.children("materials")
        self._buffers = buffers
        self._report = report
        self._counts: dict[Entry, int] = {}
        self._submeshes: dict[tuple[Entry, Entry], list[Submesh]] = {}

    def triangle_count(self, mesh: Entry) -> int:
        """From the JSON alone, so that a file past the limit is refused before its data is read."""
        if mesh not in self._counts:
            self._counts[mesh] = sum(self._count(primitive) for primitive in mesh.children("primitives"))
        return self._counts[mesh]

    def submeshes(self, mesh: Entry, node: Entry) -> list[Submesh]:
        weighted = node if "weights" in node else mesh
        if (mesh, weighted) not in self._submeshes:
            primitives = mesh.children("primitives")
            mesh.require(primitives, "primitives", "an array that isn't empty")
            self._buffers.spend(1000 * len(primitives))  # even one without triangles takes time
            found = [self._submesh(primitive, mesh.name, weighted) for primitive in primitives]
            self._submeshes[mesh, weighted] = [submesh for submesh in found if submesh is not None]
        return self._submeshes[mesh, weighted]

    def _count(self, primitive: Entry) -> int:
        mode, attributes = primitive.whole("mode", TRIANGLES), primitive.child("attributes")
        primitive.require(mode <= FAN, "mode", "from 0 to 6")
        if mode < TRIANGLES or "POSITION" not in attributes:
            return 0
        owner, key = (primitive, "indices") if "indices" in primitive else (attributes, "POSITION")
        corners = owner.pick(key, self._buffers.accessors).whole("count")
        return corners // 3 if mode == TRIANGLES else max(corners - 2, 0)

    def _submesh(self, primitive: Entry, name: str, weighted: Entry) -> Submesh | None:
        mode = primitive.whole("mode", TRIANGLES)
        if mode < TRIANGLES:
            self._report.lose("lines and points", "only faces can be solid", name)
            return None
        if self._count(primitive) == 0:
            self._report.lose("parts of meshes", "they have no positions, or fewer than 3 corners", name)
            return None
        positions = primitive.child("attributes").pick("POSITION", self._buffers.accessors)
        if packing := primitive.extension(DRACO):
            vertices, faces = _decode_draco(packing, positions, self._buffers)
            if len(faces) == 0:
                raise LevelError(f"the compressed data of mesh {brief(name)} has no faces")
        else:
            if "bufferView" not in positions and "sparse" not in positions:
                raise positions.wrong("bufferView", "given for a mesh's positions")
            vertices = self._buffers.floats(positions, 3)
            faces = _faces(self._corners(primitive, len(vertices)), mode, name)
        if faces.max() >= len(vertices):
            raise LevelError(f"mesh {brief(name)} uses the index {faces.max()}, but has {len(vertices)} vertices")
        return compact(self._morphed(vertices, primitive, weighted, name), faces, self._color(primitive))

    def _corners(self, primitive: Entry, vertex_count: int) -> Indices:
        if "indices" not in primitive:
            return np.arange(vertex_count, dtype=np.int64)
        indices = primitive.pick("indices", self._buffers.accessors)
        indices.require("bufferView" in indices or "sparse" in indices, "bufferView", "given for a mesh's indices")
        return self._buffers.indices(indices)

    def _morphed(self, vertices: Floats, primitive: Entry, weighted: Entry, name: str) -> Floats:
        targets = primitive.children("targets")
        if not targets:
            return vertices
        self._report.ignore("morph targets", "each mesh keeps the shape that it was saved in", name)
        for target, weight in zip(targets, weighted.numbers("weights", [0.0] * len(targets)), strict=True):
            if weight and "POSITION" in target:
                offsets = self._buffers.floats(target.pick("POSITION", self._buffers.accessors), 3)
                if len(offsets) != len(vertices):
                    raise LevelError(f"{target.where} has {len(offsets)} positions for {len(vertices)} vertices")
                self._buffers.spend(offsets.nbytes)
                vertices = vertices + weight * offsets
        return vertices

    def _color(self, primitive: Entry) -> Vec | None:
        if "material" not in primitive:
            return None
        shading = primitive.pick("material", self._materials).child("pbrMetallicRoughness")
        factor = shading.numbers("baseColorFactor", [1.0] * 4)[:3]
        # White is the default, and says only that the colour is in a texture or in the vertices.
        return None if factor == [1.0] * 3 else srgb(factor)


def _faces(corners: Indices, mode: int, name: str) -> Indices:
    if mode == TRIANGLES:
        if len(corners) % 3:
            raise LevelError(f"mesh {brief(name)} has {len(corners)} corners, which is not a multiple of 3")
        return corners.reshape(-1, 3)
    first = np.arange(len(corners) - 2)
    if mode == FAN:
        return corners[np.stack([first + 1, first + 2, np.zeros_like(first)], axis=1)]
    # Every other triangle of a strip is turned over, so that all face the same way.
    odd = first % 2
    return corners[np.stack([first, first + 1 + odd, first + 2 - odd], axis=1)]


def _decode_draco(packing: Entry, positions: Entry, buffers: Buffers) -> tuple[Floats, Indices]:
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
    packing.child("attributes").require(vertices.shape[1:] == (3,), "POSITION", "an attribute with 3 components")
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
