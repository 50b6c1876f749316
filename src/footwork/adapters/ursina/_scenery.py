"""The scene's colliders, as footwork's solids."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import ursina
from panda3d import core

from footwork import LevelError, arguments
from footwork.adapters import _solids
from footwork.argument_types import VectorLike
from footwork.geometry.rotation import Rotation
from footwork.geometry.vector import Vec
from footwork.world.level import Level, layout_of

MIRROR = np.diag([1.0, 1.0, -1.0, 1.0])
# By how much a matrix of single-precision floats may differ from a pure turn.
RIGID = 1e-3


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
        self._root, self._ignored = root, ignored

    def survey(self) -> dict[Any, Any]:
        root = self._root()
        is_node = isinstance(root, core.NodePath) and not root.is_empty()
        arguments.require(is_node, root, "what the colliders are under", "an entity or the scene")
        ignored = {node for entity in _listed(self._ignored()) for node in _collision_nodes(entity)}
        return {node: node.get_mat(ursina.scene) for node in _collision_nodes(root) if node not in ignored}

    def fixtures(self) -> None:
        return None

    def bare_level(self) -> Level:
        return Level()

    def fixed_level(self) -> Level:
        level = Level()
        for node in self.survey():
            self.add(level, node)
        return level

    def add(self, level: Level, thing: Any, **options: Any) -> bool:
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


def _collision_nodes(entity: Any) -> list[Any]:
    """A destroyed entity has none, and those that Ursina casts rays with don't count."""
    nodes = () if entity.is_empty() else entity.find_all_matches("**/+CollisionNode")
    return [node for node in nodes if not node.node().get_into_collide_mask().is_zero()]


def _listed(entities: Iterable[ursina.Entity]) -> list[ursina.Entity]:
    listed = list(entities) if isinstance(entities, Iterable) else [None]
    are_nodes = all(isinstance(entity, core.NodePath) for entity in listed)
    arguments.require(are_nodes, entities, "what to ignore", "a list of entities")
    return listed
