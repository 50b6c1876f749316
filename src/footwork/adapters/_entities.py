"""Keeps an engine's object on each of a game's entities."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from footwork.levels.looks import OPACITY, color_of, is_see_through
from footwork.view.entities import EntityPose, spec_of
from footwork.world.layout.spec import FIRST_ADDED, EntitySpec

Object = TypeVar("Object")


def tint_of(pose: EntityPose) -> tuple[float, float, float, float]:
    """The default colour, with its opacity."""
    return (*color_of(spec_of(pose)), OPACITY if is_see_through(spec_of(pose)) else 1.0)


class EntityObjects(Generic[Object]):
    """`make` may return None, for one that isn't to be drawn."""

    def __init__(
        self,
        make: Callable[[EntityPose], Object | None],
        place: Callable[[Object, EntityPose], object],
        remove: Callable[[Object], object],
    ) -> None:
        self._make, self._place, self._remove = make, place, remove
        self._poses: dict[int, EntityPose] = {}
        self.objects: dict[int, Object] = {}

    def update(self, poses: Iterable[EntityPose]) -> None:
        """Only an entity that has changed costs a call to the engine."""
        before, self._poses = self._poses, {pose.id: pose for pose in poses}
        for gone in self.objects.keys() - self._poses.keys():
            self._remove(self.objects.pop(gone))
        for pose in [pose for pose in self._poses.values() if before.get(pose.id) is not pose]:
            old = before.get(pose.id)
            # The next level, a new game or another server gives the same ids to other things.
            if old is None or not _is_same(spec_of(old), spec_of(pose)):
                if pose.id in self.objects:
                    self._remove(self.objects.pop(pose.id))
                if pose.shape and (made := self._make(pose)) is not None:
                    self.objects[pose.id] = made
            if pose.id in self.objects:
                self._place(self.objects[pose.id], pose)


def _is_same(old: EntitySpec, new: EntitySpec) -> bool:
    """Two levels may have entities that are alike but for their art. One made in play may be sent more than once."""
    return old is new or (new.id >= FIRST_ADDED and old.fingerprint() == new.fingerprint())
