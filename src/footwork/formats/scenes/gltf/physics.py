"""The colliders and triggers of Khronos's physics extensions, and of OMI's, which Godot writes."""

from collections.abc import Callable

import numpy as np

from footwork.formats.arrays import Floats, check_triangle_count
from footwork.formats.entry import Entry
from footwork.formats.report import Report
from footwork.formats.scenes.gltf.meshes import Meshes
from footwork.formats.scenes.scene import SceneObject, Submesh, box_mesh, joined, placed, product, submesh_of
from footwork.geometry.shapes.round import capsule_faces
from footwork.geometry.trig import cosine, sine

# The extension that a node has, and the one that lists its shapes.
SHAPE_LISTS = {"KHR_physics_rigid_bodies": "KHR_implicit_shapes", "OMI_physics_body": "OMI_physics_shape"}
PHYSICS = {*SHAPE_LISTS, *SHAPE_LISTS.values()}
# The height and the radius where a shape gives none.
DEFAULTS = {"capsule": (1.0, 0.5), "cylinder": (2.0, 0.5)}
KHRONOS_DEFAULTS = (0.5, 0.25)
SIDES = 24  # of a cylinder
NEARBY = 4  # objects each way in the file, among which a collider's visible mesh is looked for
SLACK = 0.02  # of a collider's longest side, by which the bounds of its visible mesh may differ
MOST_DEPTH = 64


class Physics:
    def __init__(
        self, root: Entry, meshes: Meshes, nodes: list[Entry], matrix_of: Callable[[Entry], Floats], report: Report
    ) -> None:
        self._meshes, self._nodes, self._matrix_of, self._report = meshes, nodes, matrix_of, report
        self._shapes = {
            key: root.child("extensions").child(name).children("shapes") for key, name in SHAPE_LISTS.items()
        }
        self._built: dict[Entry, list[Submesh]] = {}
        self._triangles = 0
        self.used: set[Entry] = set()  # the nodes and meshes that colliders are made of

    def with_colliders(self, objects: dict[Entry, SceneObject], triangles: int) -> list[SceneObject]:
        """A collider is an unnamed child of its object, unless a visible mesh already has its shape."""
        items, listed = list(objects.values()), []
        drawn: set[SceneObject] = set()
        self._triangles, has_colliders = triangles, False
        for place, (node, item) in enumerate(objects.items()):
            listed.append(item)
            for kind, shape in self._shapes_of(node, item):
                collider = SceneObject(item.name, item, [shape], matrix=item.matrix, anonymous=True)
                near = [*items[max(place - NEARBY, 0) : place + NEARBY + 1], item.parent or item]
                alike = [each for each in near if each.submeshes and _has_bounds_of(each, collider)]
                if kind == "trigger":
                    item.presumed = ("decor", "left out, since it is a trigger")
                    listed += [collider] * (not item.submeshes)
                    continue
                has_colliders = True
                drawn.update(alike)
                if item.presumed:  # it is hidden, which a collider may well be
                    item.presumed, item.submeshes = None, []
                if any(_stands_in(each, collider) for each in alike):
                    self._report.ignore(
                        "colliders", "visible meshes of their shape are solid in their place", item.name
                    )
                else:
                    listed.append(collider)
        for item in items if has_colliders else []:
            if item.submeshes and item not in drawn and item.presumed is None:
                item.presumed = ("solid", "solid, though it has no collider and others do")
        return listed

    def _shapes_of(self, node: Entry, item: SceneObject) -> list[tuple[str, Submesh]]:
        found = []
        if node.extension("OMI_physics_shape"):
            self._report.lose("colliders from Godot 4.2", "export them with a newer Godot", item.name)
        for key, shapes in self._shapes.items():
            body = node.extension(key)
            for kind in ("collider", "trigger") if body else ():
                geometry = body.child(kind) if body else node
                geometry = geometry.child("geometry") if "geometry" in geometry else geometry
                if parts := self._geometry(geometry, shapes, key.startswith("KHR"), item.name):
                    found.append((kind, joined(parts)))
        return found

    def _geometry(self, geometry: Entry, shapes: list[Entry], khronos: bool, name: str) -> list[Submesh]:
        if "node" in geometry:
            return self._under(geometry.pick("node", self._nodes), np.eye(4), 0)
        if "mesh" in geometry:
            return self._mesh(geometry)
        if geometry.values.get("shape", -1) == -1:  # one that is made of its children
            return []
        shape = geometry.pick("shape", shapes)
        if shape not in self._built:
            self._built[shape] = self._shape(shape, khronos)
        if not self._built[shape]:
            self._report.lose(f"colliders of type {shape.text('type')[:20]!r}", "footwork has no such shape", name)
        return self._counted(self._built[shape])

    def _shape(self, shape: Entry, khronos: bool) -> list[Submesh]:
        kind = shape.text("type")
        sizes = shape.child(kind)
        if "mesh" in sizes:
            return self._mesh(sizes)
        if kind == "box":
            return [box_mesh(sizes.numbers("size", [1.0] * 3))]
        if kind == "sphere":
            return [submesh_of(capsule_faces((0.0,) * 3, (0.0,) * 3, sizes.number("radius", 0.5, 1e-6, 1e6)))]
        if kind not in DEFAULTS:
            return []
        height, radius = KHRONOS_DEFAULTS if khronos else DEFAULTS[kind]
        half, radius = sizes.number("height", height, 0.0, 1e6) / 2.0, sizes.number("radius", radius, 0.0, 1e6)
        bottom, top = (sizes.number(key, radius, 0.0, 1e6) for key in ("radiusBottom", "radiusTop"))
        if kind == "cylinder":
            return [_cylinder(half, bottom, top)]
        if "radius" in sizes:  # an earlier draft, whose height includes the caps
            half = max(half - radius, 0.0)
        return [_capsule(half, bottom, top)]

    def _mesh(self, owner: Entry) -> list[Submesh]:
        mesh = owner.pick("mesh", self._meshes.entries)
        self.used.add(mesh)
        check_triangle_count(self._meshes.triangle_count(mesh))
        return self._meshes.submeshes(mesh, owner)

    def _under(self, node: Entry, matrix: Floats, depth: int) -> list[Submesh]:
        """The meshes of a node and of its children, in its own space."""
        node.require(depth < MOST_DEPTH, "children", f"nested less than {MOST_DEPTH} deep")
        self.used.add(node)
        self._triangles += 10  # so that a file can't ask for endless nodes with no faces
        found = [placed(each, matrix[None]) for each in self._counted(self._mesh(node) if "mesh" in node else [])]
        for child in node.pick_all("children", self._nodes):
            found += self._under(child, product(matrix, self._matrix_of(child)), depth + 1)
        return found

    def _counted(self, parts: list[Submesh]) -> list[Submesh]:
        self._triangles += sum(len(each.faces) for each in parts)
        check_triangle_count(self._triangles // 2)  # each may stand beside its visible mesh
        return parts


def _stands_in(item: SceneObject, collider: SceneObject) -> bool:
    """A slab or a sheet does for its box, but a stair doesn't for its ramp, nor a fence for its box."""
    if not item.submeshes:
        return False
    own, other = _in_world(item), _in_world(collider)
    fits = any(abs(sides * _area(own) - _area(other)) <= SLACK * _area(other) for sides in (1, 2))
    return fits or len(own.faces) <= len(other.faces)


def _area(shape: Submesh) -> float:
    a, b, c = shape.vertices[shape.faces].swapaxes(0, 1)
    return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum())


def _in_world(item: SceneObject) -> Submesh:
    return placed(joined(item.submeshes), item.placements())


def _has_bounds_of(item: SceneObject, collider: SceneObject) -> bool:
    own, other = _bounds(item), _bounds(collider)
    return bool(np.abs(own - other).max() <= SLACK * (other[1] - other[0]).max())


def _bounds(item: SceneObject) -> Floats:
    points = _in_world(item).vertices
    return np.array([points.min(axis=0), points.max(axis=0)])


def _capsule(half: float, bottom: float, top: float) -> Submesh:
    shape = submesh_of(capsule_faces((0.0, -1.0, 0.0), (0.0, 1.0, 0.0), 1.0))
    ends = np.sign(shape.vertices * (0.0, 1.0, 0.0))
    radii = np.where(ends[:, 1:2] > 0.0, top, bottom)
    return Submesh((shape.vertices - ends) * radii + ends * half, shape.faces)


def _cylinder(half: float, bottom: float, top: float) -> Submesh:
    circle = np.array([(sine(360.0 * side / SIDES), 0.0, cosine(360.0 * side / SIDES)) for side in range(SIDES)])
    vertices = np.concatenate([circle * bottom - (0.0, half, 0.0), circle * top + (0.0, half, 0.0)])
    pairs = [(side, (side + 1) % SIDES) for side in range(SIDES)]
    faces = [face for a, b in pairs for face in [(a, b, b + SIDES), (a, b + SIDES, a + SIDES)]]
    faces += [face for a, b in pairs[1:-1] for face in [(0, b, a), (SIDES, a + SIDES, b + SIDES)]]
    return Submesh(vertices, np.array(faces))
