"""Puts nodes where a game's poses say."""

from collections.abc import Iterable

from panda3d import core

from footwork import Camera, PlatformPose, Pose, PropPose, arguments
from footwork.adapters._driver import sync_objects
from footwork.adapters._entities import EntityObjects
from footwork.adapters._geoms import entity_node
from footwork.adapters.panda3d._level import checked_node
from footwork.geometry.vector import Vec
from footwork.view.entities import EntityPose

BUILT = "footwork.built"


def apply_pose(node: core.NodePath, pose: Pose | Camera | PlatformPose | PropPose | EntityPose) -> None:
    """Place and turn a node, whatever its parent. It keeps its scale.

    A platform's node must stand where it was added to the level when this is first called. An entity's node is
    hidden while the entity isn't visible.
    """
    checked_node(node, "node")
    is_pose = isinstance(pose, Pose | Camera | PlatformPose | PropPose | EntityPose)
    arguments.require(is_pose, pose, "pose", "a Pose, a Camera, a PlatformPose, a PropPose or an EntityPose")
    if isinstance(pose, Pose):
        _face(node, pose.position, pose.forward, pose.up)
    elif isinstance(pose, Camera):
        _face(node, pose.eye, pose.forward, pose.up)
    elif isinstance(pose, PlatformPose):
        _carry(node, pose)
    elif isinstance(pose, EntityPose):
        x, y, z, w = pose.rotation
        node.set_pos_quat(core.NodePath(), core.LPoint3(*pose.position), core.LQuaternion(w, x, y, z))
        (node.show if pose.visible else node.hide)()
    else:
        node.set_pos(core.NodePath(), *pose.position)


def _face(node: core.NodePath, position: Vec, forward: Vec, up: Vec) -> None:
    turn = core.LQuaternion()
    core.look_at(turn, core.LVector3(*forward), core.LVector3(*up))
    node.set_pos_quat(core.NodePath(), core.LPoint3(*position), turn)


def _carry(node: core.NodePath, pose: PlatformPose) -> None:
    if not node.has_python_tag(BUILT):
        node.set_python_tag(BUILT, node.get_net_transform().get_mat() * core.LMatrix4.ident_mat())
    x, y, z, w = pose.rotation
    turn = core.LMatrix4()
    core.LQuaternion(w, x, y, z).extract_to_matrix(turn)
    about_pivot = core.LMatrix4.translate_mat(-core.LVector3(*pose.pivot)) * turn
    node.set_mat(core.NodePath(), node.get_python_tag(BUILT) * about_pivot * core.LMatrix4.translate_mat(pose.position))


class Crowd:
    """Keeps a copy of `model` under `parent` for each of the other players. `nodes` has them by id."""

    def __init__(self, model: core.NodePath, parent: core.NodePath) -> None:
        self._model, self._parent = checked_node(model, "model"), checked_node(parent, "parent")
        self.nodes: dict[int, core.NodePath] = {}

    def update(self, poses: Iterable[Pose]) -> None:
        """Call once a frame, with `game.others`."""
        shown = sync_objects(self.nodes, poses, lambda _: self._model.copy_to(self._parent), core.NodePath.remove_node)
        for node, pose in shown:
            apply_pose(node, pose)


class EntityNodes:
    """Keeps a node under `parent` for each of a game's entities that has a shape. `nodes` has them by id."""

    def __init__(self, parent: core.NodePath) -> None:
        self._parent = checked_node(parent, "parent")
        self._shown = EntityObjects(self._add, apply_pose, core.NodePath.remove_node)
        self.nodes: dict[int, core.NodePath] = self._shown.objects

    def make_entity(self, pose: EntityPose) -> "core.NodePath | None":
        """A new node with the entity's middle at its origin, or None for none. Replace this to use your own."""
        return entity_node(pose)

    def update(self, poses: Iterable[EntityPose]) -> None:
        """Call once a frame, with `game.entities`."""
        self._shown.update(poses)

    def _add(self, pose: EntityPose) -> "core.NodePath | None":
        if (node := self.make_entity(pose)) is not None:
            checked_node(node, "what make_entity returns").reparent_to(self._parent)
        return node
