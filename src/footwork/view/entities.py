"""Where to draw entities. A pose is made again only when its entity changes, so those at rest cost nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from footwork.entity.entities import Entities
from footwork.entity.table import EMPTY, Table, Version
from footwork.geometry.rotation import Rotation, blend
from footwork.geometry.vector import Vec, lerp, sub
from footwork.view.pose import PropPose
from footwork.world.layout.spec import FIRST_ADDED, FIRST_ENTITY, EntitySpec
from footwork.world.world import changed_specs

# An entity's versions on either side of a moment, and the share of the way from one to the other.
Span = tuple[Version | None, Version | None, float]


@dataclass(frozen=True, slots=True)
class EntityPose:
    """An entity to draw, if it is `visible`: turn its shape by `rotation`, and put its middle at `position`.

    `shown` has its behaviours' shown state, as "behavior.field".
    """

    id: int
    name: str
    position: Vec
    rotation: Rotation
    solid: bool
    visible: bool
    shown: Mapping[str, Any]
    _spec: EntitySpec = field(compare=False, repr=False)

    @property
    def behaviors(self) -> tuple[str, ...]:
        """Their names."""
        return tuple(schema.owner for schema in self._spec.schemas)

    @property
    def shape(self) -> str:
        """It is "box", "ball", "mesh", "polygon", or "" for none."""
        return self._spec.shape

    @property
    def size(self) -> Vec:
        """Of the box round its shape, before it is turned."""
        return sub(self._spec.part.high, self._spec.part.low)

    @property
    def color(self) -> Vec | None:
        """As it was added."""
        return self._spec.color

    @property
    def triangles(self) -> list[tuple[Vec, Vec, Vec]]:
        """Of its shape, round its middle."""
        return [(each.a, each.b, each.c) for each in self._spec.part.triangles if self.shape]

    @property
    def outline(self) -> list[Vec]:
        """The same in a planar level, as the points of a polygon."""
        return [point for ring in self._spec.part.outlines for point in ring if self.shape]


def spec_of(pose: EntityPose) -> EntitySpec:
    return pose._spec  # noqa: SLF001


def pose_of(version: Version) -> EntityPose:
    spec, record = version.spec, version.record()
    solid, visible = record.states[0].solid, record.states[-2].visible
    return EntityPose(
        spec.id, spec.name, version.position, version.rotation, solid, visible, record.by_label(True), spec
    )


def place_in(before: Version | None, after: Version, share: float) -> tuple[Vec, Rotation]:
    """A teleport isn't a journey, so nothing is drawn along it."""
    if before is None or before is after or before.teleports != after.teleports:
        return after.position, after.rotation
    turned = after.rotation if before.rotation == after.rotation else blend(before.rotation, after.rotation, share)
    return lerp(before.position, after.position, share), turned


class EntityView:
    """The poses of all of a simulation's entities, with its platforms, colliders and props."""

    def __init__(self, entities: Entities) -> None:
        self.poses: dict[int, EntityPose] = {}
        self._entities = entities
        self._revision = -1
        self._starts: dict[int, Version] = {}  # of the level's
        self._drawn = EMPTY
        self._between: list[int] = []

    def entities(self) -> list[EntityPose]:
        return [self.poses[identity] for identity in sorted(self.poses) if identity >= FIRST_ENTITY]

    def props(self) -> list[PropPose]:
        return [
            PropPose(node.spec.name, self.poses[node.id].position, node.spec.part.radius)
            for node in self._entities.props
        ]

    def follow(self, before: Table, share: float) -> None:
        """Draw the simulation as it is, a share of the way from how it was."""
        entities, now = self._entities, self._entities.table()
        stale, self._between = self._between + self._drawn.differences(now), before.differences(now)
        spans = {
            key: (entities.version_in(before, key), entities.version_in(now, key), share)
            for key in stale + self._between
        }
        self._drawn = now
        self.show(spans, share)

    def _take_edits(self) -> None:
        entities, layout = self._entities, self._entities.world.layout
        entities.refresh()
        changes, self._revision = layout.journal.since(self._revision), layout.revision
        for identity in changed_specs(layout, changes, self._starts):
            start = entities.starts.get(identity)
            if start is None:
                self._starts.pop(identity, None)
                self.poses.pop(identity, None)
            elif start is not self._starts.get(identity):
                self._starts[identity], self.poses[identity] = start, pose_of(start)

    def show(self, spans: Mapping[int, Span], platform_share: float) -> None:
        """The rest stay as they are, but for those that follow a motion."""
        self._take_edits()
        for identity, (before, after, share) in spans.items():
            if after is None or (identity < FIRST_ADDED and identity not in self._starts):
                self.poses.pop(identity, None)
            else:
                position, rotation = place_in(before, after, share)
                self.poses[identity] = replace(pose_of(after), position=position, rotation=rotation)
        for identity, mover in self._entities.world.platforms.items():
            if identity >= FIRST_ENTITY and identity in self.poses:
                position = lerp(mover.last_position, mover.position, platform_share)
                rotation = blend(mover.last_rotation, mover.rotation, platform_share)
                self.poses[identity] = replace(self.poses[identity], position=position, rotation=rotation)
