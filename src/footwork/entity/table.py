"""Entities' state as values, which saves, snapshots, rollback and recordings share and compare."""

from __future__ import annotations

from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Final, final

from footwork.geometry.rotation import Rotation, unturned
from footwork.geometry.vector import Vec
from footwork.state.record import Record, Values
from footwork.state.schema import Schema
from footwork.world.layout.spec import EntitySpec

if TYPE_CHECKING:
    from footwork.entity.node import Node

BUCKETS: Final = 251
NOBODY: Final = -1

# Where an entity was from the end of a tick on.
Waypoint = tuple[int, Vec, Rotation]


@final
class Version:
    """One entity at one moment. It never changes. With no `values`, it is one of the level's that has been removed."""

    def __init__(self, spec: EntitySpec, schemas: list[Schema], values: Values, owner: int) -> None:
        self.spec = spec
        self.schemas = schemas
        self.values = values
        self.owner = owner  # the character whose doing its last change was
        self.position = spec.position
        self.rotation = unturned()
        self.teleports = 0  # differs after each
        self.trail: tuple[Waypoint, ...] = ()  # of late, if it can be shot
        self.node: Node | None = None  # so that a user's handle stays good when it is restored
        self._digest = -1

    def record(self) -> Record:
        record = Record(self.schemas, tuple([schema.new() for schema in self.schemas]))
        record.restore(self.values)
        return record

    def digest(self) -> int:
        if self._digest < 0:
            data = b"%d " % self.spec.id + (self.record().pack() if self.values else b"")
            self._digest = int.from_bytes(blake2b(data, digest_size=8).digest(), "little")
        return self._digest


def is_same(a: Version | None, b: Version | None) -> bool:
    if a is None or b is None or a is b:
        return a is b
    return a.values == b.values and (a.spec is b.spec or a.spec.fingerprint() == b.spec.fingerprint())


@final
class Table:
    """The entities that aren't as the level starts them, by id. It never changes.

    A changed copy shares all but a few buckets, so keeping or comparing tables costs only what differs.
    """

    def __init__(self, buckets: list[dict[int, Version]]) -> None:
        self.buckets = buckets

    def get(self, identity: int) -> Version | None:
        return self.buckets[identity % BUCKETS].get(identity)

    def changed(self, changes: dict[int, Version | None]) -> Table:
        if not changes:
            return self
        buckets = self.buckets.copy()
        for identity, version in changes.items():
            index = identity % BUCKETS
            if buckets[index] is self.buckets[index]:
                buckets[index] = buckets[index].copy()
            if version is None:
                buckets[index].pop(identity, None)
            else:
                buckets[index][identity] = version
        return Table(buckets)

    def differences(self, other: Table) -> list[int]:
        """The ids for which they hold different objects, in order."""
        found: list[int] = []
        for index in range(0 if other is self else BUCKETS):
            mine: Any = self.buckets[index]
            theirs: Any = other.buckets[index]
            if mine is not theirs:
                found += [identity for identity, version in mine.items() if theirs.get(identity) is not version]
                found += [identity for identity in theirs if identity not in mine]
        return sorted(found)


EMPTY: Final = Table([{}] * BUCKETS)
