"""Levels from scene graphs."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypedDict, Unpack

from panda3d import core

from footwork import Level, Motion, Piece, Surface, arguments
from footwork.adapters import _solids
from footwork.argument_types import VectorLike
from footwork.errors import FootworkError, LevelError, brief, suggestion

Solid = Literal["all", "geoms", "collision"]

KINDS = {"all": (core.GeomNode, core.CollisionNode), "geoms": (core.GeomNode,), "collision": (core.CollisionNode,)}
# Their shapes live in a shader or another library.
UNREADABLE = ("ShaderTerrainMesh", "Bullet", "SheetNode", "RopeNode")


class PartOptions(TypedDict, total=False):
    """The keywords of `Level.add_mesh`."""

    name: str
    color: VectorLike | None
    one_way: bool
    motion: Motion | None
    movable: bool
    pivot: VectorLike | None
    surface: Surface | None


def level_from_node(root: core.NodePath, *, solid: Solid = "all", ignore: Iterable[core.NodePath] = ()) -> Level:
    """A level of all that is at or below `root`, where it now stands in its scene graph.

    `solid` is "geoms", "collision" or "all". The nodes in `ignore` are left out, with their children.
    """
    if not core.is_right_handed():
        raise LevelError("Panda3D's coordinate-system is left-handed; under Ursina, use footwork.adapters.ursina")
    level = Level(up=core.LVector3.up())
    for node in _solid_nodes(root, solid, ignore):
        if isinstance(node.node(), core.CollisionNode):
            _solids.add_collision_node(level, node, _matrix(node), name=node.get_name())
        else:
            _solids.add_triangles(level, _triangles(node), name=node.get_name())
    if not level.pieces:
        raise LevelError(f"{brief(str(root))} has nothing solid in it (solid={solid!r})")
    return level


def add_node(level: Level, node: core.NodePath, *, solid: Solid = "all", **options: Unpack[PartOptions]) -> Piece:
    """Add a node and its children as one piece, for `level.remove`. `options` are those of `Level.add_mesh`."""
    arguments.instance(level, Level, "level")
    pieces = [piece for each in _solid_nodes(node, solid, ()) for piece in _triangles(each)]
    defaults = {"name": node.get_name(), "pivot": node.get_net_transform().get_pos()}
    added = _solids.add_triangles(level, pieces, **{**defaults, **options})
    if added is None:
        raise LevelError(f"{brief(str(node))} has nothing solid in it (solid={solid!r})")
    return added


def checked_node(node: core.NodePath, what: str) -> core.NodePath:
    is_node = isinstance(node, core.NodePath) and not node.is_empty()
    arguments.require(is_node, node, what, "a NodePath that isn't empty")
    return node


def _matrix(node: core.NodePath) -> _solids.Matrix:
    return _solids.matrix_of(node.get_net_transform().get_mat())


def _triangles(node: core.NodePath) -> list[_solids.Triangles]:
    read = _solids.geom_triangles if isinstance(node.node(), core.GeomNode) else _solids.collision_triangles
    return read(node, _matrix(node))


def _solid_nodes(root: core.NodePath, solid: str, ignore: Iterable[core.NodePath]) -> Iterator[core.NodePath]:
    """An instanced node comes once for each path to it."""
    if not isinstance(solid, str) or solid not in KINDS:
        raise FootworkError(f"solid can't be {brief(solid)}; {suggestion(solid, KINDS)}")
    arguments.require(isinstance(ignore, (Iterable, core.NodePathCollection)), ignore, "ignore", "a list of NodePaths")
    ignored = {checked_node(node, "each of ignore") for node in ignore}
    waiting = [checked_node(root, "the node")]
    while waiting:
        node = waiting.pop()
        if node in ignored:
            continue
        kind = node.node().get_type().get_name()
        if kind.startswith(UNREADABLE):
            _solids.leave_out(node, f"a {kind}")
        if node.has_attrib(core.ShaderAttrib) and node.get_instance_count() > 1:
            _solids.leave_out(node, "the copies that a shader places")
        if isinstance(node.node(), KINDS[solid]):
            yield node
        waiting += reversed(_children(node))


def _children(path: core.NodePath) -> list[core.NodePath]:
    """Of several levels of detail, only the finest; of a switch, the one that is on."""
    node, children = path.node(), list(path.get_children())
    if isinstance(node, core.LODNode) and node.get_num_switches():
        finest = min(range(node.get_num_switches()), key=node.get_out)
        return children[finest : finest + 1]
    if isinstance(node, core.SwitchNode):
        return children[node.get_visible_child() :][:1]
    if isinstance(node, core.SequenceNode):
        return children[node.get_frame() :][:1]
    return children
