"""Walks a glTF file's scene, and places each object."""

from pathlib import Path

import numpy as np

from footwork.errors import LevelError, brief
from footwork.formats.arrays import Floats, check_triangle_count
from footwork.formats.entry import Entry
from footwork.formats.marks.parsing import has_marks
from footwork.formats.report import Progress, Report
from footwork.formats.scenes.gltf.buffers import MESHOPT, Buffers, open_document
from footwork.formats.scenes.gltf.meshes import DRACO, Meshes
from footwork.formats.scenes.gltf.physics import PHYSICS, Physics
from footwork.formats.scenes.scene import SceneObject, product

MAX_NODES = 200_000
INSTANCING = "EXT_mesh_gpu_instancing"
LIGHTS = "KHR_lights_punctual"
VISIBILITY = "KHR_node_visibility"
UNDERSTOOD = {DRACO, INSTANCING, LIGHTS, VISIBILITY, *MESHOPT, *PHYSICS, "KHR_mesh_quantization"}
# An extension with one of these in its name changes how a level looks, sounds or is edited, but not its shape.
COSMETIC: tuple[str, ...] = (
    "texture",
    "material",
    "light",
    "technique",
    "audio",
    "xmp",
    "visibility",
    "selectability",
    "hoverability",
)
COSMETIC += ("interactivity", "animation", "metadata", "_features", "environment", "manifold", "single_root", "_joint")
COLLIDING = ("physics", "collider", "collision", "rigid")
TRANSFORM = {"translation": [0.0, 0.0, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0], "scale": [1.0, 1.0, 1.0]}


def read_gltf(data: bytes, path: Path, report: Report, progress: Progress) -> list[SceneObject]:
    root, binary = open_document(data)
    _check_extensions(root, report)
    if len(root.array("nodes")) > MAX_NODES:
        raise LevelError(f"it has {len(root.array('nodes')):,} objects, and the limit is {MAX_NODES:,}")
    nodes = root.children("nodes")
    buffers = Buffers(root, binary, path)
    meshes = Meshes(root, buffers, report)
    parents = _walk(root, nodes)
    mesh_of = {node: node.pick("mesh", meshes.entries) for node in nodes if "mesh" in node}
    shown = [node for node in parents if node in mesh_of]
    check_triangle_count(sum(meshes.triangle_count(mesh_of[node]) * _copies(node, buffers) for node in shown))
    physics = Physics(root, meshes, nodes, _local_matrix, report)

    objects: dict[Entry | None, SceneObject] = {}
    triangles = 0
    for node, parent in parents.items():
        progress("Reading", len(objects) / len(parents))
        item = objects[node] = SceneObject(node.name, objects.get(parent), properties=_extras(node))
        item.matrix, item.anonymous = _local_matrix(node), not node.text("name", "")
        if (visibility := node.extension(VISIBILITY)) and not visibility.flag("visible", True):
            item.presumed = ("decor", "left out, since it is hidden")
        if item.parent is not None and item.parent.matrix is not None:
            item.matrix = product(item.parent.matrix, item.matrix)
        if node in mesh_of:
            mesh = mesh_of[node]
            item.name = node.text("name", "") or mesh.text("name", "") or node.where
            item.submeshes = meshes.submeshes(mesh, node)
            if item.submeshes and (instancing := node.extension(INSTANCING)):
                item.instances = product(item.matrix, _instance_matrices(instancing, _copies(node, buffers), buffers))
            # Compressed data may hold more than the JSON said.
            triangles += sum(len(submesh.faces) for submesh in item.submeshes) * _copies(node, buffers)
            check_triangle_count(triangles)
        if "skin" in node:
            item.matrix = np.eye(4)  # only its joints place a skinned mesh
            report.lose("skins", "each mesh is solid in its bind pose", item.name)
        if "camera" in node:
            report.ignore("cameras", "they aren't solid", item.name)
        if node.extension(LIGHTS):
            report.ignore("lights", "they aren't solid", item.name)
    listed = physics.with_colliders({node: objects[node] for node in parents}, triangles)
    _report_unused(root, [node for node in nodes if node not in parents and node not in physics.used], report)
    for mesh in sorted(set(meshes.entries) - set(mesh_of.values()) - physics.used, key=lambda each: each.name):
        report.lose("meshes", "no object uses them, so they have no place", mesh.name)
    return listed


def _walk(root: Entry, nodes: list[Entry]) -> dict[Entry, Entry | None]:
    """The nodes of the scene with their parents, each after its parent."""
    scenes = root.children("scenes")
    if scenes:
        tops = (root.pick("scene", scenes) if "scene" in root else scenes[0]).pick_all("nodes", nodes)
    else:
        children = {child for node in nodes for child in node.pick_all("children", nodes)}
        tops = [node for node in nodes if node not in children]
    parents: dict[Entry, Entry | None] = {}
    waiting: list[tuple[Entry, Entry | None]] = [(node, None) for node in reversed(tops)]
    while waiting:
        node, parent = waiting.pop()
        if node in parents:
            raise LevelError(f"object {brief(node.name)} is in the scene twice, or is its own ancestor")
        parents[node] = parent
        waiting += [(child, node) for child in reversed(node.pick_all("children", nodes))]
    return parents


def _check_extensions(root: Entry, report: Report) -> None:
    for key in ("extensionsRequired", "extensionsUsed"):
        for name in root.array(key):
            root.require(isinstance(name, str), key, "an array of strings")
            if name in UNDERSTOOD:
                continue
            is_cosmetic = any(word in name.lower() for word in COSMETIC)
            if key == "extensionsRequired" and not is_cosmetic:
                raise LevelError(f"it needs the extension {brief(name)}, which footwork can't read")
            if not is_cosmetic and any(word in name.lower() for word in COLLIDING):
                report.lose("the colliders of extensions", "the visible meshes are solid in their place", name)
            else:
                report.ignore("extensions", "footwork has no use for them", name)


def _report_unused(root: Entry, outside: list[Entry], report: Report) -> None:
    for node in outside:
        if "mesh" in node or has_marks(node.name, _extras(node)):
            report.lose("objects in other scenes, or in none", "only the file's main scene is read", node.name)
        else:
            report.ignore("empty objects in other scenes", "only the file's main scene is read", node.name)
    for animation in root.children("animations"):
        report.lose("animations", "objects stay still unless marked fw_move or fw_spin", animation.name)
    if root.array("images"):
        report.ignore("textures", "collision doesn't need them")
    # Blender has a Custom Properties panel for each of these too, and they are easily mistaken.
    for kind in ("meshes", "materials", "scenes"):
        for entry in root.children(kind):
            if has_marks("", _extras(entry)):
                report.lose(f"marks on {kind}", "put them in the object's own properties", entry.name)


def _extras(entry: Entry) -> dict[str, object]:
    extras = entry.values.get("extras")
    return extras if isinstance(extras, dict) else {}


def _copies(node: Entry, buffers: Buffers) -> int:
    instancing = node.extension(INSTANCING)
    if instancing is None:
        return 1
    attributes = instancing.child("attributes")
    counts = {attributes.pick(key, buffers.accessors).whole("count") for key in attributes.values}
    instancing.require(len(counts) == 1 and 0 not in counts, "attributes", "accessors with one count, of at least 1")
    return counts.pop()


def _instance_matrices(instancing: Entry, count: int, buffers: Buffers) -> Floats:
    attributes = instancing.child("attributes")
    parts = [
        buffers.floats(attributes.pick(key.upper(), buffers.accessors), len(default))
        if key.upper() in attributes
        else np.tile(default, (count, 1))
        for key, default in TRANSFORM.items()
    ]
    return _matrices(*parts)


def _local_matrix(node: Entry) -> Floats:
    if "matrix" in node:
        return np.array(node.numbers("matrix", [0.0] * 16)).reshape(4, 4).T
    translation, rotation, scale = [node.numbers(key, default) for key, default in TRANSFORM.items()]
    node.require(any(rotation), "rotation", "a quaternion that isn't zero")
    return _matrices(np.array(translation), np.array(rotation), np.array(scale))


def _matrices(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    """One matrix, or one for each row."""
    x, y, z, w = rotation.T
    twice = 2.0 / (x * x + y * y + z * z + w * w)
    columns = [
        [1.0 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)],
        [twice * (x * y - z * w), 1.0 - twice * (x * x + z * z), twice * (y * z + x * w)],
        [twice * (x * z + y * w), twice * (y * z - x * w), 1.0 - twice * (x * x + y * y)],
    ]
    result = np.zeros((*translation.shape[:-1], 4, 4))
    result[..., :3, :3] = np.array(columns).T * scale[..., None, :]
    result[..., :3, 3] = translation
    result[..., 3, 3] = 1.0
    return result
