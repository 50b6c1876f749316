"""Follows the statements of an OBJ file, and gathers its faces by object and material."""

import io
from array import array
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.arrays import check_triangle_count
from footwork.formats.files import beside, read_file
from footwork.formats.marks.parsing import has_marks
from footwork.formats.report import Progress, Report
from footwork.formats.scenes.obj.lines import FARTHEST, MAX_CORNERS, Geometry, Lines
from footwork.formats.scenes.obj.polygons import triangulate
from footwork.formats.scenes.scene import SceneObject, compact, srgb
from footwork.geometry.vector import Vec

MAX_OBJECTS = 200_000
MAX_LIBRARIES = 16
COSMETIC = {"vt", "vn", "s", "mg", "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj"}
FREE_FORM = {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "end"}


def read_obj(data: bytes, path: Path, report: Report, progress: Progress) -> list[SceneObject]:
    if b"\0" in data:
        raise LevelError("it is not an OBJ file: it is binary, or text that isn't UTF-8")
    text = _normalised(data)
    lines = Lines(text)
    check_triangle_count(lines.triangle_count())
    reader = _Reader(path, report)
    for start, stop, is_plain in lines.blocks():
        progress("Reading", start / len(lines))
        geometry = lines.geometry(start, stop, reader.vertex_count) if is_plain else None
        if geometry is not None:
            reader.take_geometry(geometry)
            continue
        for number, words in _statements(lines.text(start, stop), start + 1):
            try:
                reader.take(number, words)
            except LevelError as error:
                raise LevelError(f"line {number}: {error}") from None
    if not data.endswith((b"\n", b"\r")):
        report.hints.append("The last line has no line end. If a program wrote this file, it may be cut short.")
    return reader.finish()


def _normalised(data: bytes) -> bytes:
    data = data.removeprefix(BOM_UTF8)
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _statements(data: bytes, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """The words of each statement, with the number of the line that it ends on."""
    words: list[str] = []
    number = 0
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8", "replace"), first):
        # Exporters leave a # in a name as it is.
        if "#" in line and not line.startswith(("o ", "g ", "usemtl ", "newmtl ", "mtllib ")):
            line = line.partition("#")[0]
        if "\\" in line and line.rstrip().endswith("\\"):
            words += line.rstrip()[:-1].split()
            continue
        words += line.split()
        if words:
            yield number, words
            words = []
    if words:
        yield number, words


class _Reader:
    def __init__(self, path: Path, report: Report) -> None:
        self.path = path
        self.report = report
        self.coordinates = array("d")
        self.objects = [SceneObject(path.stem, anonymous=True)]
        self.owner = self.current = self.objects[0]  # the last `o`, and it or one of its groups
        self.groups: dict[str, SceneObject] = {}
        self.material = ""
        self.libraries: dict[str, None] = {}
        self.polygons: dict[tuple[SceneObject, str], tuple[array[int], array[int]]] = {}  # corners, and sizes
        self.triangles = 0
        self.highest = (0, 0)  # the greatest index so far, and its line
        self.used_up_to = 0  # the vertices that came before the last face, line or point

    @property
    def vertex_count(self) -> int:
        return len(self.coordinates) // 3

    def take_geometry(self, geometry: Geometry) -> None:
        if len(geometry.sizes):
            self.used_up_to = len(self.coordinates) + 3 * geometry.before_last_face
            if geometry.highest[0] > self.highest[0]:
                self.highest = geometry.highest
            corners, sizes = self.polygons_for(int((geometry.sizes - 2).sum()))
            corners.frombytes(geometry.corners.tobytes())
            sizes.frombytes(geometry.sizes.tobytes())
        self.coordinates.frombytes(geometry.vertices.tobytes())

    def take(self, number: int, words: list[str]) -> None:
        keyword = words[0]
        if keyword == "v":
            self.vertex(words)
        elif keyword in ("f", "fo"):
            self.face(number, words)
        elif keyword in COSMETIC:
            pass
        elif keyword == "o":
            self.owner = self.current = self.add_object(" ".join(words[1:]), None)
            self.groups = {}
        elif keyword == "g":
            self.group(" ".join(words[1:]))
        elif keyword == "usemtl":
            self.material = " ".join(words[1:])
        elif keyword == "mtllib":
            # The format parts names with spaces, but Blender writes one name with its spaces in it.
            self.libraries.update(dict.fromkeys([" ".join(words[1:]), *words[1:]]))
        elif keyword in ("l", "p"):
            self.used_up_to = len(self.coordinates)
            self.report.lose("lines and points", "only faces can be solid", self.current.name)
        elif keyword in FREE_FORM:
            self.used_up_to = len(self.coordinates)
            self.report.lose("curves and free-form submeshes", "convert them to meshes", self.current.name)
        else:
            self.report.lose("statements", "footwork doesn't know them", keyword)

    def vertex(self, words: list[str]) -> None:
        with suppress(ValueError):
            x, y, z = map(float, words[1:4])
            if abs(x) + abs(y) + abs(z) < FARTHEST:
                self.coordinates.extend((x, y, z))
                return
        raise LevelError(f"a vertex must be 3 finite numbers, not {brief(' '.join(words[1:]))}")

    def face(self, number: int, words: list[str]) -> None:
        try:
            indices = [int(word.partition("/")[0]) for word in words[1:]]
        except ValueError:
            raise LevelError(f"a face must list the numbers of vertices, not {brief(' '.join(words[1:]))}") from None
        if not 3 <= len(indices) <= MAX_CORNERS:
            raise LevelError(f"a face must have from 3 to {MAX_CORNERS:,} corners, not {len(indices):,}")
        self.used_up_to = len(self.coordinates)
        if min(indices) <= 0:
            count = self.vertex_count
            if 0 in indices:
                raise LevelError("a face uses vertex 0, but they are numbered from 1")
            if min(indices) < -count:
                raise LevelError(f"a face uses vertex {brief(min(indices))}, but only {count:,} come before it")
            indices = [index if index > 0 else count + 1 + index for index in indices]
        if max(indices) > self.highest[0]:
            self.highest = (max(indices), number)
            if self.highest[0] >= 2**63:
                raise LevelError(f"a face uses vertex {brief(self.highest[0])}, which can't exist")
        corners, sizes = self.polygons_for(len(indices) - 2)
        corners.extend(indices)
        sizes.append(len(indices))

    def polygons_for(self, triangles: int) -> "tuple[array[int], array[int]]":
        self.triangles += triangles
        check_triangle_count(self.triangles)
        key = (self.current, self.material)
        if key not in self.polygons:
            self.polygons[key] = (array("q"), array("q"))
        return self.polygons[key]

    def group(self, name: str) -> None:
        # A marked object stays whole. Blender's groups for materials repeat its name, marks and all.
        if not name or (self.owner is not self.objects[0] and has_marks(self.owner.name, {})):
            self.current = self.owner
            if has_marks(name, {}) and not name.startswith(self.owner.name):
                self.report.lose("marks on groups", "their object has marks of its own", name)
            return
        if name not in self.groups:
            self.groups[name] = self.add_object(name, None if self.owner is self.objects[0] else self.owner)
        self.current = self.groups[name]

    def add_object(self, name: str, parent: SceneObject | None) -> SceneObject:
        if len(self.objects) > MAX_OBJECTS:
            raise LevelError(f"it has more objects than the limit of {MAX_OBJECTS:,}")
        self.objects.append(SceneObject(name, parent))
        return self.objects[-1]

    def finish(self) -> list[SceneObject]:
        vertices = np.array(self.coordinates).reshape(-1, 3)
        index, line = self.highest
        if index > len(vertices):
            raise LevelError(f"line {line}: a face uses vertex {index:,}, but the file has only {len(vertices):,}")
        if len(vertices) > max(index, self.used_up_to // 3):
            self.report.lose("the last vertices", "no face follows them, so the file may be cut short")
        colors = self.colors()
        for (item, material), (corners, sizes) in self.polygons.items():
            faces, crossed = triangulate(vertices, np.array(corners) - 1, np.array(sizes))
            if crossed:
                self.report.lose("the outlines of faces", "they cross themselves, and are filled as fans", item.name)
            item.submeshes.append(compact(vertices, faces, colors.get(material)))
        # The faces outside any object take the file's name, which is no place for a mark.
        if has_marks(self.objects[0].name, {}):
            self.objects[0].name = ""
        return self.objects

    def colors(self) -> dict[str, Vec]:
        colors: dict[str, Vec] = {}
        for library in list(self.libraries)[:MAX_LIBRARIES]:
            try:
                colors |= _diffuse_colors(read_file(beside(self.path, library)))
            except LevelError as error:
                if " " not in library and library.lower().endswith(".mtl") and not colors:
                    self.report.ignore("materials", f"{error}; collision doesn't need them", library)
        return colors


def _diffuse_colors(data: bytes) -> dict[str, Vec]:
    colors: dict[str, Vec] = {}
    name = ""
    for _, words in _statements(_normalised(data)):
        if words[0] == "newmtl":
            name = " ".join(words[1:])
        elif words[0] == "Kd":
            with suppress(ValueError):
                red, green, blue = map(float, words[1:])
                if np.isfinite([red, green, blue]).all():
                    colors[name] = srgb([red, green, blue])  # Blender writes its linear base colour here
    return colors
