"""The server's entities on a client: exactly as it last said, and a little earlier, to draw between snapshots."""

from typing import NamedTuple

from footwork.codec.entities import decode_version
from footwork.entity.entities import Entities
from footwork.entity.table import Table, Version, is_same
from footwork.net.client.interpolation import InterpolationBuffer
from footwork.view.entities import Span
from footwork.world.layout.spec import MAX_ENTITIES, EntitySpec


class ServerEntities(NamedTuple):
    """As of one snapshot. Unless it was `complete`, some that aren't in `told` may have changed unheard."""

    table: Table
    complete: bool
    told: set[int]
    unreadable: set[int]


class RemoteEntities:
    def __init__(self, entities: Entities, table: Table, tick: int) -> None:
        self.latest = ServerEntities(table, False, set(), set())
        self._entities = entities
        self._complete_at = tick
        self._specs: dict[int, EntitySpec] = {}  # of those that no snapshot has had yet
        self._changes: dict[int, Version | None] = {}
        self.unreadable: set[int] = set()
        self._buffers: dict[int, InterpolationBuffer[Version | None]] = {}
        self._changed_at: dict[int, int] = {}
        self._skipped: dict[int, int] = {}  # ticks for which each has gone unsent, for want of room

    def expect(self, specs: dict[int, EntitySpec]) -> None:
        self._specs |= specs
        while len(self._specs) > MAX_ENTITIES:  # they had gone before their specs came
            del self._specs[next(iter(self._specs))]

    def take(self, identity: int, words: list[int]) -> None:
        """One record of a snapshot. Raises `Malformed` if it can't be read, as before its spec has come."""
        old = self.latest.table.get(identity)
        new = decode_version(self._entities, identity, old.spec if old else self._specs.get(identity), words)
        self._changes[identity] = old if is_same(old, new) else new
        self._specs.pop(identity, None)

    def end_snapshot(self, tick: int, complete: bool, interval: int) -> None:
        before, changes = self.latest.table, self._changes
        after = before.changed(changes)
        self.latest = ServerEntities(after, complete, self.latest.told | changes.keys(), self.unreadable)
        self._changes, self.unreadable = {}, set()
        for identity in changes:
            if after.get(identity) is not before.get(identity):
                self._changed_at[identity] = tick
                if identity not in self._buffers:
                    since = max(self._complete_at, tick - 4 * interval)
                    self._buffers[identity] = InterpolationBuffer(since, self._entities.version_in(before, identity))
        for identity, buffer in self._buffers.items():
            if identity in changes or complete:
                buffer.add(tick, self._entities.version_in(after, identity), self._skipped.pop(identity, 0))
            else:
                self._skipped[identity] = min(self._skipped.get(identity, 0) + interval, 8 * interval)
        self._complete_at = tick if complete else self._complete_at

    def reconciled(self) -> None:
        self.latest = self.latest._replace(told=set())

    def spans(self, tick: float) -> dict[int, Span]:
        """Of those that are changing at a moment. One that has stopped is given a last time."""
        spans: dict[int, Span] = {}
        for identity, buffer in list(self._buffers.items()):
            before, after, share, _, moment = buffer.around(tick)
            spans[identity] = (before, after, share) if share > 0.0 else (before, before, 0.0)
            if moment >= self._changed_at[identity]:
                spans[identity] = buffer.newest, buffer.newest, 1.0
                del self._buffers[identity], self._changed_at[identity]
                self._skipped.pop(identity, None)
        return spans
