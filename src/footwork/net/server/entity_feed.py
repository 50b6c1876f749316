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
        self.changes: dict[int, Change] = {}  # by a record's key

    def catch_up(self) -> bytes:
        """Returns the message, if one is needed, that says how those newly added start."""
        before, self._table = self._table, self._entities.table()
        changed = before.differences(self._table)
        for identity in changed:
            version = self._table.get(identity)
            self.changes[~identity] = Change(version or before.get(identity), encode_version(version))
        specs = encode_specs(before, self._table, changed)
        return message(Kind.ENTITIES, deflate_json({"specs": specs})) if specs else b""

    def baseline(self) -> object:
        """For a client that is joining."""
        return encode_changes(EMPTY, self._table)

    def show(self, thing: Replicated, this_round: int, writers: Sequence[SnapshotWriter]) -> None:
        version, words = self.changes[thing.key]
        thing.show(this_round, thing.position if version is None else version.position, words)
        thing.owner = NOBODY if version is None else version.owner
        thing.everywhere = version is not None and not version.spec.shape
        if this_round - thing.changed_at >= LINGER and all(writer.has(thing) for writer in writers):
            del self.changes[thing.key]
