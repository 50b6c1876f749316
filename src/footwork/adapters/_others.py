"""One engine object for each of the other players."""

from collections.abc import Callable, Iterable
from typing import Any

from footwork.view.pose import Pose


def sync_objects(
    objects: dict[int, Any], poses: Iterable[Pose], make: Callable[[Pose], Any], remove: Callable[[Any], object]
) -> list[tuple[Any, Pose]]:
    """Makes an object for each newcomer and removes those of the departed. Returns each with its pose."""
    present = {pose.id: pose for pose in poses}
    for gone in objects.keys() - present.keys():
        remove(objects.pop(gone))
    for identity, pose in present.items():
        if identity not in objects:
            objects[identity] = make(pose)
    return [(objects[identity], pose) for identity, pose in present.items()]
