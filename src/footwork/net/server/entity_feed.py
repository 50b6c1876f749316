"""Which entities snapshots must speak of: those that have changed, until every client is known to have them."""

from collections.abc import Sequence
from typing import NamedTuple

from footwork.codec.entities import encode_changes, encode_specs, encode_version
from footwork.codec.json_fields import deflate_json
from footwork.entity.entities import Entities
from footwork.entity.table import EMPTY, NOBODY, Version
from footwork.net.protocol.messages import Kind, message
from footwork.net.server.replication import Replicated
from footwork.net.server.snapshot_writer import SnapshotWriter

# Rounds for which one is kept after its last change, so that the next can be sent as a difference.
LINGER = 8


class Change(NamedTuple):
    version: Version | None  # the last that it had
    words: list[int]


class EntityFeed:
    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._table = EMPTY
        self.changes: list[dict[int, Change]] = [{}]  # for each group of players, by a record's key

    def catch_up(self) -> bytes:
        """Returns the message, if one is needed, that says how those newly added start."""
        before, self._table = self._table, self._entities.table()
        if before is self._table:
            return b""
        changed = before.differences(self._table)
        for identity in changed:
            version = self._table.get(identity)
            change = Change(version or before.get(identity), encode_version(version))
            for changes in self.changes:
                changes[~identity] = change
        specs = encode_specs(before, self._table, changed)
        return message(Kind.ENTITIES, deflate_json({"specs": specs})) if specs else b""

    def baseline(self) -> object:
        """For a client that is joining."""
        return encode_changes(EMPTY, self._table)

    def regroup(self, groups: int) -> None:
        unheard = {key: change for changes in self.changes for key, change in changes.items()}
        self.changes = [dict(unheard) for _ in range(groups)]

    def show(self, group: int, thing: Replicated, this_round: int, writers: Sequence[SnapshotWriter]) -> None:
        version, words = self.changes[group][thing.key]
        thing.show(this_round, thing.position if version is None else version.position, words)
        thing.owner = NOBODY if version is None else version.owner
        thing.everywhere = version is not None and not version.spec.shape
        if this_round - thing.changed_at >= LINGER and all(writer.has(thing) for writer in writers):
            del self.changes[group][thing.key]
