"""Entities in a recording, to be watched: each line has the poses that have changed, and a chunk's first has all."""

from typing import Any

from footwork import arguments
from footwork.codec.entities import BehaviorClasses, decode_specs, encode_specs
from footwork.codec.json_fields import get, point
from footwork.entity.entities import Entities
from footwork.entity.table import EMPTY, Table, Version
from footwork.recording.poses import as_tuples
from footwork.recording.tracks import rounded
from footwork.view.entities import EntityPose, pose_of
from footwork.world.layout.layout import Layout
from footwork.world.layout.spec import FIRST_ENTITY, EntitySpec

# Of those that aren't as the level starts them: a pose and its count of teleports, or None for one that has gone.
EntitySamples = dict[int, tuple[EntityPose, int] | None]


def entity_fields(entities: Entities, before: Table, after: Table) -> dict[str, Any]:
    changed = [each for each in before.differences(after) if each >= FIRST_ENTITY]
    poses = {str(each): _pose_fields(entities.version_in(after, each)) for each in changed}
    # After a restore, an id may have gone to another entity.
    new = [each for each in changed if _spec(before.get(each)) is not _spec(after.get(each))]
    return {"specs": encode_specs(EMPTY, after, new), "poses": poses} if poses else {}


def _spec(version: Version | None) -> EntitySpec | None:
    return None if version is None else version.spec


def _pose_fields(version: Version | None) -> list[Any] | None:
    if version is None:
        return None
    pose = pose_of(version)
    shown = {label: rounded(value) for label, value in pose.shown.items()}
    return [rounded(pose.position), rounded(pose.rotation), pose.solid, pose.visible, version.teleports, shown]


class EntityReader:
    """For one chunk."""

    def __init__(self, layout: Layout, classes: BehaviorClasses) -> None:
        self.samples: EntitySamples = {}
        self.copied = 0
        self._layout, self._classes = layout, classes
        self._specs: dict[int, EntitySpec] = {}

    def read(self, fields: Any) -> None:
        self._specs |= decode_specs(fields, self._layout, self._classes)
        self.samples = self.samples | {
            int(key): self._sample(int(key), each) for key, each in get(fields, "poses", dict).items()
        }
        self.copied += len(self.samples)

    def _sample(self, identity: int, fields: Any) -> tuple[EntityPose, int] | None:
        if fields is None:
            return None
        position, rotation, solid, visible, teleports, shown = fields
        spec = (
            self._specs.get(identity) or self._layout.specs[arguments.whole(identity, "an id", FIRST_ENTITY, 1 << 62)]
        )
        values = {label: as_tuples(value, 2) for label, value in shown.items()}
        for field in [field for schema in spec.schemas for field in schema.shown]:
            field.pack(values.setdefault(field.label, field.default))  # refuses the wrong shape
        turn = arguments.quaternion(rotation, "a rotation")
        pose = EntityPose(identity, spec.name, point(position), turn, bool(solid), bool(visible), values, spec)
        return pose, arguments.whole(teleports, "teleports", 0, 1 << 62)
