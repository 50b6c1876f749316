"""Hears which entities are changed. Ursina has no event for that, so this wraps the methods that change them."""

import re
from collections.abc import Callable
from functools import cache, wraps
from typing import Any
from weakref import finalize

from panda3d import core
from ursina import Entity, collider

# Panda3D's methods that move a node, or add to it, hide it from collisions or take it away. Each has two spellings.
PLACING = re.compile(
    r"set(fluid)?(pos|hpr|quat|scale|shear|mat|transform|[xyzhpr]$|s[xyz]$|sh[xyz]{2}$)|lookat$|headsup|cleartransform"
    r"|clearmat$|(wrt)?reparentto|(un)?stash|(detach|remove|attachnew)node|setcollidemask"
)
# While nobody asks, as in a pause, no more than these are kept.
MOST_KEPT = 20_000

_inboxes: dict[int, dict[int, core.NodePath]] = {}


class Notices:
    def __init__(self) -> None:
        _wrap_ursina()
        self._inbox = _inboxes[id(self)] = {}
        self.close = finalize(self, _inboxes.pop, id(self))

    def take(self) -> list[core.NodePath] | None:
        """The nodes that have been changed since the last call, or None if they were too many to keep."""
        nodes = list(self._inbox.values())
        self._inbox.clear()
        return nodes if len(nodes) < MOST_KEPT else None


def _note(node: core.NodePath | None) -> None:
    """A copy, since destroying an entity empties it."""
    for inbox in list(_inboxes.values()):
        if node and (key := node.get_key()) not in inbox and len(inbox) < MOST_KEPT:
            inbox[key] = core.NodePath(node)


def _noting(method: Callable[..., Any], node_of: Callable[[Any], Any] = lambda entity: entity) -> Callable[..., Any]:
    @wraps(method)
    def noting(self: Any, *args: Any, **keywords: Any) -> Any:
        _note(node_of(self))
        return method(self, *args, **keywords)

    return noting


@cache
def _wrap_ursina() -> None:
    for name in dir(core.NodePath):
        if PLACING.match(name.replace("_", "").lower()):
            setattr(Entity, name, _noting(getattr(Entity, name)))
    Entity.collision = Entity.collision.setter(_noting(Entity.collision.fset))
    for kind in (collider.Collider, collider.MeshCollider):
        kind.remove = _noting(kind.remove, lambda each: each.node_path)
