"""All the entities of one simulation: which are there, which are awake, and what has changed. The rest cost nothing."""

from __future__ import annotations

from hashlib import blake2b
from math import ceil
from typing import TYPE_CHECKING, Final, final

from footwork import arguments
from footwork.character.event import Event
from footwork.entity.entity import Entity
from footwork.entity.node import UNCAUSED, Node
from footwork.entity.state import AWAKE
from footwork.entity.table import EMPTY, NOBODY, Table, Version, is_same
from footwork.errors import FootworkError
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.vector import Vec, offset
from footwork.world.layout.journal import Change
from footwork.world.layout.spec import FIRST_ADDED, FIRST_ENTITY, FIRST_MADE, MAX_ENTITIES, EntitySpec
from footwork.world.mover import Mover, in_order
from footwork.world.world import NEAR, World, changed_specs

if TYPE_CHECKING:
    from footwork.character.characters import Characters

TOUCH: Final = 0.01  # metres within which a solid is touched
TRAIL_TIME: Final = 0.4  # seconds, as far as a shot is ever rewound


@final
class Entities:
    def __init__(self, world: World, characters: Characters) -> None:
        self.world = world
        self.characters = characters
        self.dt = 1.0 / world.tick_rate
        self.next_id = FIRST_ADDED
        self.nodes: dict[int, Node] = {}
        self.starts: dict[int, Version] = {}  # of the level's
        self.props: list[Node] = []
        self.count = self.sleepers = self.shootable = 0  # those added as entities; that can be woken; that can be shot
        self.awake: dict[int, Node] = {}
        self.bound: dict[int, Node] = {}  # for somewhere, in the next tick
        self.trailing: dict[int, Node] = {}  # can be shot, and may have moved of late
        self.events: list[Event] = []  # this tick's, or between ticks the next one's
        # What is going on: whose doing it is, whose behaviour is running, and whether this is the step for `update`.
        self.cause = NOBODY
        self.running: Node | None = None
        self.in_tick = self.updating = False
        self.queue: list[Node] = []  # for `update`
        self.passes = 0  # over that, which unlike ticks never repeat
        self._by_name: dict[str, dict[int, Node]] = {}
        self._watchers: dict[str, dict[int, Node]] = {}
        self._timers: dict[int, dict[int, Node]] = {}
        self._revision = -1
        self._dirty: dict[int, Node] = {}
        self._unfiled: dict[int, Version | None] = {}
        self._table = self._summed = EMPTY
        self._sum = 0

    # Coming and going

    def refresh(self) -> None:
        """Take in the level's edits."""
        world, layout = self.world, self.world.layout
        world.refresh()
        if self._revision == world.revision:
            return
        changes, self._revision = layout.journal.since(self._revision), world.revision
        self.wake_near(changes)
        for identity in changed_specs(layout, changes, self.starts):
            start, spec = self.starts.get(identity), layout.specs.get(identity)
            if start is not None and start.spec is not spec:
                self._withdraw(start.spec)
            if spec is not None and identity not in self.starts:
                node = Node(world.by_id[identity], self)
                self.starts[identity] = node.version
                if changes is not None:
                    self._wake_watchers(spec.name)
                self._enter(node)
                if node.ball is not None:
                    self.props.insert(len([each for each in self.props if each.id < identity]), node)

    def wake_near(self, changes: list[Change] | None) -> None:
        """Wake those that may rest on what has changed, or be in its way."""
        if not self.sleepers:
            return
        found: list[Box] = []
        for change in changes or []:
            low, high, near = offset(change.low, -NEAR), offset(change.high, NEAR), len(found)
            self.world.solids.gather(low, high, found)
            self.world.triggers.gather(low, high, found)
            found[near:] = [mover for mover in in_order(found[near:]) if overlaps(self._bounds(mover), low, high)]
        for identity in list(self.nodes) if changes is None else [mover.index for mover in in_order(found)]:
            if identity in self.nodes and self.nodes[identity].sleeps:
                self.wake(self.nodes[identity])

    def _withdraw(self, spec: EntitySpec) -> None:
        """It is no longer the level's, so no table may speak of it."""
        node = self.nodes.get(spec.id)
        if node is not None:
            self.disturb(node.mover)
            self._exit(node)
            self._dirty.pop(spec.id, None)
            if node.ball is not None:
                self.props.remove(node)
        del self.starts[spec.id]
        self._unfiled[spec.id], self._summed, self._sum = None, EMPTY, 0
        self._wake_watchers(spec.name)

    def _wake_watchers(self, name: str) -> None:
        for watcher in self._watchers.get(name, {}).values():
            self.wake(watcher)

    def add(self, spec: EntitySpec, identity: int) -> Entity:
        if self.count >= MAX_ENTITIES:
            raise FootworkError(f"a simulation can have at most {MAX_ENTITIES:,} entities at once")
        spec.id = identity
        node = Node(Mover(spec), self)
        node.version = Version(spec, [], (), NOBODY)
        self.world.add(node.mover)
        self._enter(node)
        self.mark(node)
        if spec.solid:
            self.disturb(node.mover)
        return node.entity

    def make(self, spec: EntitySpec, maker: int, number: int) -> Entity:
        """Its id follows from its maker's own count, so a client and its server choose the same."""
        identity = FIRST_MADE + int.from_bytes(blake2b(b"%d %d" % (maker, number), digest_size=6).digest(), "little")
        while identity in self.nodes:
            identity = FIRST_MADE + (identity + 1) % FIRST_MADE
        return self.add(spec, identity)

    def remove(self, node: Node) -> None:
        if node.present:
            self.mark(node)
            self._exit(node)
            if node.mover.solid:
                self.disturb(node.mover)

    def _enter(self, node: Node) -> None:
        self.nodes[node.id], node.present = node, True
        self._count(node, 1)
        if node.id >= FIRST_ENTITY:
            self._by_name.setdefault(node.spec.name, {})[node.id] = node
        for name in node.spec.watched:
            self._watchers.setdefault(name, {})[node.id] = node
        self.schedule(node)

    def _exit(self, node: Node) -> None:
        del self.nodes[node.id]
        node.present = False
        self._count(node, -1)
        self.world.remove(node.mover)
        for group in [self.awake, self.bound, self.trailing]:
            group.pop(node.id, None)
        for groups, names in [(self._by_name, [node.spec.name]), (self._watchers, node.spec.watched)]:
            for name in names:
                if groups.get(name, {}).pop(node.id, None) is not None and not groups[name]:
                    del groups[name]

    def _count(self, node: Node, change: int) -> None:
        self.count += change if node.id >= FIRST_ENTITY else 0
        self.sleepers += change if node.sleeps else 0
        self.shootable += change if node.shootable else 0

    # Finding

    def find(self, key: object) -> Entity | None:
        self.refresh()
        if isinstance(key, str):
            named = self._by_name.get(key)
            return named[min(named)].entity if named and key else None
        identity = -1 if key is None else arguments.whole(key, "an entity's id, if it isn't a name,", -1, 1 << 62)
        return self.nodes[identity].entity if identity >= FIRST_ENTITY and identity in self.nodes else None

    def find_all(self, name: str) -> list[Entity]:
        return [self.nodes[identity].entity for identity in sorted(self._by_name.get(name, ()))]

    def around(self, mover: Mover, margin: float = 0.0) -> list[Node]:
        """The others whose bounds touch its own."""
        low, high = self._reach(mover)
        low, high = offset(low, -margin), offset(high, margin)
        found: list[Box] = []
        self.world.solids.gather(low, high, found)
        self.world.triggers.gather(low, high, found)
        near = [each for each in in_order(found) if each is not mover and overlaps(self._bounds(each), low, high)]
        return [self.nodes[each.index] for each in near]

    def _bounds(self, mover: Mover) -> Box:
        """Where a mover came from isn't saved, so it may play no part between ticks."""
        return mover if self.in_tick or not mover.moved else mover.resting_bounds()

    def _reach(self, mover: Mover) -> tuple[Vec, Vec]:
        box = self._bounds(mover)
        return offset(box.low, -TOUCH), offset(box.high, TOUCH)

    def reached_by(self, character: int) -> Entities:
        if self.running is None:
            self.cause = character
        return self

    def before_moves(self) -> bool:
        """Whether characters still have what is left of their last tick, which isn't saved."""
        return self.updating or not self.in_tick

    def running_id(self) -> int | None:
        return None if self.running is None else self.running.id

    # Waking and sleeping

    def wake(self, node: Node) -> None:
        """It may have changed, or have something to do."""
        if not node.present:
            return
        self.mark(node)
        if node.sleeps and node.schedule.wake_at != AWAKE:
            node.schedule.wake_at, self.awake[node.id] = AWAKE, node
            if self.updating:
                self.queue.append(node)

    def wake_around(self, mover: Mover) -> None:
        for node in self.around(mover) if self.sleepers else []:
            if node.sleeps:
                self.wake(node)

    def disturb(self, mover: Mover) -> None:
        """A solid has appeared or gone here."""
        low, high = self._reach(mover)
        self.world.disturb(low, high)
        self.wake_around(mover)

    def mark(self, node: Node) -> None:
        self._dirty[node.id] = node
        if self.cause != UNCAUSED:
            node.cause = self.cause

    def schedule(self, node: Node) -> None:
        wake_at = node.schedule.wake_at
        if node.sleeps and AWAKE <= wake_at <= self.world.tick:
            self.awake[node.id] = node
        else:
            self.awake.pop(node.id, None)
            if node.sleeps and wake_at > AWAKE:
                self._timers.setdefault(wake_at, {})[node.id] = node

    def ring(self, tick: int) -> None:
        """Wake those that slept until this tick."""
        if self._timers and tick in self._timers:
            for node in self._timers.pop(tick).values():
                if node.present and node.schedule.wake_at == tick:
                    self.awake[node.id] = node

    # State as a value

    def commit(self) -> None:
        """Make a version of each that has changed, and wake those that watch it."""
        while self._dirty:
            dirty, self._dirty = self._dirty, {}
            for identity in sorted(dirty):
                self._commit(dirty[identity])
        self.cause = NOBODY

    def _commit(self, node: Node) -> None:
        cause, before, node.cause = node.cause, node.version, UNCAUSED
        after = node.new_version() if node.present else Version(node.spec, [], (), node.schedule.owner)
        if after.values == before.values:
            if node.present:  # -0.0 equals 0.0, and yet has other bits
                node.restore_behaviors(before.values)
            return
        if cause not in (UNCAUSED, after.owner):
            node.schedule.owner = cause
            after = node.new_version() if node.present else Version(node.spec, [], (), cause)
        after.trail = before.trail
        if node.shootable and before.values and (after.position, after.rotation) != (before.position, before.rotation):
            self._extend_trail(node, before, after)
        node.version = after
        self._unfiled[node.id] = after if node.present or node.id in self.starts else None
        if node.spec.name in self._watchers and after.values[:-1] != before.values[:-1]:
            self.cause = after.owner
            self._wake_watchers(node.spec.name)

    def _extend_trail(self, node: Node, before: Version, after: Version) -> None:
        tick, most = self.world.tick, ceil(TRAIL_TIME * self.world.tick_rate) + 1
        trail = before.trail[-most:] or ((-1, before.position, before.rotation),)
        after.trail = () if after.teleports != before.teleports else (*trail, (tick, after.position, after.rotation))
        self.trailing[node.id] = node

    def table(self) -> Table:
        self.refresh()
        if self.running is None:
            self.commit()
        if self._unfiled:
            self._table, self._unfiled = self._table.changed(self._unfiled), {}
        return self._table

    def version_in(self, table: Table, identity: int) -> Version | None:
        """None where it isn't there."""
        start = self.starts.get(identity)
        version = None if start is None and identity < FIRST_ADDED else table.get(identity) or start
        return version if version is not None and version.values else None

    def differences(self, first: Table, second: Table) -> list[int]:
        found = first.differences(second)
        return [key for key in found if not is_same(self.version_in(first, key), self.version_in(second, key))]

    def forget_trails(self) -> None:
        for node in self.trailing.values():
            node.version.trail = ()

    def restore(self, table: Table) -> None:
        """The world must be at the table's tick already."""
        self.running, self.in_tick, self.updating = None, False, False
        for identity in self.table().differences(table):
            self._restore(identity, self.version_in(table, identity))
            if identity < FIRST_ADDED and identity not in self.starts:
                self._unfiled[identity] = None
        self._table, self.events = table, []
        for tick in [tick for tick in self._timers if tick <= self.world.tick]:
            self.ring(tick)
        for node in list(self.awake.values()):  # one may have been rung in a tick that ended in an error
            self.schedule(node)

    def _restore(self, identity: int, version: Version | None) -> None:
        node = self.nodes.get(identity)
        if node is not None and (version is None or node.spec.fingerprint() != version.spec.fingerprint()):
            self._exit(node)
            node = None
        if version is None:
            return
        if node is None:
            node = self.starts.get(identity, version).node
            node = Node(Mover(version.spec), self) if node is None or node.entities is not self else node
            self.world.add(node.mover)
            self._enter(node)
        node.record.restore(version.values)
        node.version, node.cause = version, UNCAUSED
        node.mover.put(node.mover.position, node.mover.rotation)
        node.follow_ball()
        self.world.file(node.mover)
        self.schedule(node)
        if node.state.bound_for:
            self.bound[identity] = node
        if version.trail:
            self.trailing[identity] = node

    def checksum(self) -> int:
        """A sum over what differs from the level's start, so that only changes need hashing."""
        table = self.table()
        for identity in self._summed.differences(table):
            self._sum += self._digest(table, identity) - self._digest(self._summed, identity)
        self._summed = table
        return self._sum % (1 << 64)

    def _digest(self, table: Table, identity: int) -> int:
        version = self.version_in(table, identity)
        return 0 if version is None else version.digest()
