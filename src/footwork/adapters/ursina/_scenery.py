"""The scene's colliders, as footwork's solids."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import ursina
from panda3d import core

from footwork import LevelError, Piece, arguments
from footwork.adapters import _solids
from footwork.adapters._geoms import level_node
from footwork.adapters._live import box_round
from footwork.adapters.ursina._notices import Notices
from footwork.argument_types import VectorLike
from footwork.geometry.rotation import Rotation
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec
from footwork.world.level import Level, layout_of

MIRROR = np.diag([1.0, 1.0, -1.0, 1.0])
# By how much a matrix of single-precision floats may differ from a pure turn.
RIGID = 1e-3
# Nodes a frame that are searched for colliders which came by way of no entity.
WALKED = 32


def flip(vector: VectorLike) -> ursina.Vec3:
    """A point or a direction of Ursina's as footwork's, or the other way."""
    x, y, z = arguments.vector(vector, "vector")
    return ursina.Vec3(x, y, 0.0 - z)


def level_from_entities(root: ursina.Entity | None = None, *, ignore: Iterable[ursina.Entity] = ()) -> Level:
    """A level of the enabled colliders at or below `root`, or in the whole scene, but for `ignore` and its children."""
    ignored = _listed(ignore)
    level = Colliders(lambda: ursina.scene if root is None else root, lambda: ignored).fixed_level()
    if not layout_of(level).parts:
        raise LevelError("no entity there has a collider; give each solid one collider='box', 'sphere' or 'mesh'")
    return level


class Colliders:
    """The things are collision nodes, which Ursina stashes when it disables them, and a place is a matrix."""

    def __init__(self, root: Callable[[], Any], ignored: Callable[[], Iterable[Any]]) -> None:
        self._given_root, self._given_ignored = root, ignored
        self._root = core.NodePath()
        self._ignored: set[core.NodePath] = set()
        self._notices: Notices | None = None
        self._walk: Iterator[core.NodePath] = iter(())

    def things(self) -> list[Any]:
        return list(self._checked_root().find_all_matches("**/+CollisionNode"))

    def listen(self) -> None:
        self._notices = Notices()

    def close(self) -> None:
        if self._notices is not None:
            self._notices.close()

    def noticed(self) -> list[Any] | None:
        root, ignored = self._root, self._ignored
        self._root, self._ignored = self._checked_root(), self._checked_ignored()
        changed = None if self._notices is None else self._notices.take()
        if changed is None or root != self._root:
            return None
        walked = list(islice(self._walk, WALKED))
        if len(walked) < WALKED:
            self._walk = _walk(self._root)
        found = [node for node in [*changed, *walked] if node.node().is_collision_node()]
        for node in [*changed, *(ignored ^ self._ignored)]:
            found += node.find_all_matches("**/+CollisionNode;+s")
        return found

    def place(self, thing: Any) -> Any:
        return _place(thing, self._root, self._ignored)

    def bounds(self, thing: Any, place: Any) -> Box:
        volume = thing.node().get_internal_bounds().make_copy()
        if volume.is_empty() or not isinstance(volume, core.FiniteBoundingVolume) or volume.is_infinite():
            return box_round((0.0, 0.0, 0.0), _solids.PLANE_REACH)
        box = core.BoundingBox(volume.get_min(), volume.get_max())
        box.xform(place)
        (left, bottom, back), (right, top, front) = box.get_min(), box.get_max()
        return Box((left, bottom, -front), (right, top, -back))

    def bare_level(self) -> Level:
        return Level()

    def fixed_level(self) -> Level:
        level, root, ignored = Level(), self._checked_root(), self._checked_ignored()
        for node in self.things():
            if _place(node, root, ignored) is not None:
                self.add(level, node)
        return level

    def add(self, level: Level, thing: Any, **options: Any) -> Piece | None:
        matrix = _solids.matrix_of(thing.get_mat(ursina.scene)) @ MIRROR
        return _solids.add_collision_node(level, thing, matrix, pivot=matrix[3, :3], **options)

    def rigid_move(self, built: Any, now: Any) -> tuple[Vec, Rotation] | None:
        change = np.linalg.pinv(_solids.matrix_of(built)[:3, :3]) @ _solids.matrix_of(now)[:3, :3]
        if np.abs(change @ change.T - np.eye(3)).max() > RIGID or np.linalg.det(change) < 0.0:
            return None
        turn = core.LQuaterniond()
        turn.set_from_matrix(core.LMatrix3d(*change.ravel()))
        x, y, z = now.get_row3(3)
        return (x, y, -z), (-turn.get_i(), -turn.get_j(), turn.get_k(), turn.get_r())

    def put_back(self, thing: Any, place: Any) -> None:
        owner, undone = thing.get_parent(), core.LMatrix4()
        if undone.invert_from(thing.get_mat()):
            back = core.TransformState.make_mat(undone * place)
            owner.set_pos_quat(ursina.scene, back.get_pos(), back.get_norm_quat())

    def _checked_root(self) -> core.NodePath:
        root = self._given_root()
        is_node = isinstance(root, core.NodePath) and not root.is_empty()
        arguments.require(is_node, root, "what the colliders are under", "an entity or the scene")
        return core.NodePath(root)

    def _checked_ignored(self) -> set[core.NodePath]:
        """Copies, since destroying an entity empties it."""
        return {core.NodePath(entity) for entity in _listed(self._given_ignored()) if not entity.is_empty()}


def _place(node: core.NodePath, root: core.NodePath, ignored: set[core.NodePath]) -> core.LMatrix4 | None:
    """The nodes that Ursina casts rays with have no into-mask."""
    if node.node().get_into_collide_mask().is_zero() or not root.is_ancestor_of(node):
        return None
    stashed = node.get_stashed_ancestor()
    if (stashed and not stashed.is_ancestor_of(root)) or not ignored.isdisjoint(node.get_ancestors()):
        return None
    return node.get_mat(ursina.scene)


def _walk(node: core.NodePath) -> Iterator[core.NodePath]:
    """It may be taken up again after the scene has changed."""
    index = 0
    while index < node.get_num_children():
        child, index = node.get_child(index), index + 1
        yield child
        yield from _walk(child)


def _listed(entities: Iterable[ursina.Entity]) -> list[ursina.Entity]:
    listed = list(entities) if isinstance(entities, Iterable) else [None]
    are_nodes = all(isinstance(entity, core.NodePath) for entity in listed)
    arguments.require(are_nodes, entities, "what to ignore", "a list of entities")
    return listed


def entity_from_level(level: Level) -> ursina.Entity:
    """A new entity that shows a level's fixed solids as they now are, each in its plain colour."""
    shapes, scenery = level_node(level, mirrored=True), ursina.Entity()
    shapes.reparent_to(scenery)
    return scenery
