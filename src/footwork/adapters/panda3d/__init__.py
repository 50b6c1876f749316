"""Panda3D: a level from a scene graph, and poses applied to its nodes. Both are in Panda3D's own coordinates."""

from footwork.adapters._extras import needs

with needs("panda3d"):
    from footwork.adapters.panda3d._level import add_node, level_from_node
    from footwork.adapters.panda3d._poses import Crowd, EntityNodes, apply_pose

__all__ = ["Crowd", "EntityNodes", "add_node", "apply_pose", "level_from_node"]
