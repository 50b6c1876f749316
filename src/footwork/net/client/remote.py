"""Everything but the player on a client: rebuilt from snapshots, and drawn a little in the past, between two."""

from collections import deque
from dataclasses import dataclass, field, replace
from math import exp

from footwork.character.event import Event
from footwork.character.queries.other import Other
from footwork.combat.rewind import BOARDING_RATE, carried
from footwork.entity.entities import Entities
from footwork.errors import Malformed
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, scale, sub, zero
from footwork.net.client.interpolation import InterpolationBuffer
from footwork.net.client.remote_entities import RemoteEntities
from footwork.net.client.shots import Due, gained_between, shown
from footwork.net.protocol.dequantize import Member, read_character
from footwork.net.protocol.snapshots import MAX_AGE, Snapshot
from footwork.view.pose import Pose, Sample, between

MAX_WAITING_SHOTS = 1024


@dataclass(slots=True)
class _Rider:
    """Platforms are drawn at the predicted tick, so whoever rides one is carried forward to then too."""

    mover: int = STATIC
    leftover: Vec = field(default_factory=zero)
    teleports: int = 0


class Remote:
    def __init__(self, own: Entities, entities: RemoteEntities, snapshot_ticks: int) -> None:
        self.members: dict[int, Member] = {}
        self.poses: list[Pose] = []
        self.entities = entities
        self._world, self._entities = own.world, own
        self._tick_rate, self._snapshot_ticks = own.world.tick_rate, snapshot_ticks
        self._values: dict[int, dict[int, list[int]]] = {}  # by snapshot, then key: what later ones are changes from
        self._characters: dict[int, InterpolationBuffer[tuple[Sample, int]]] = {}
        self._riders: dict[int, _Rider] = {}
        self._shots: dict[int, deque[Due]] = {}

    def remove(self, identity: int) -> Member | None:
        self._characters.pop(identity, None)
        self._riders.pop(identity, None)
        self._shots.pop(identity, None)
        return self.members.pop(identity, None)

    def take(self, snapshot: Snapshot, sequence: int, tick: int) -> bool:
        """Returns whether all of it made sense.

        One that tells of a character or an entity that the stream has yet to announce mustn't be acknowledged.
        """
        values, whole = {}, True
        for record in snapshot.records:
            key = record.key
            try:
                base = self._values[sequence - record.age][key] if record.age else []
                values[key] = record.applied_to(base)
                if key >= 0:
                    self._take_character(self.members[key], values[key], tick)
                else:
                    self.entities.take(~key, values[key])
            except (Malformed, LookupError, OverflowError):
                whole = False
                if key < 0:
                    self.entities.unreadable.add(~key)
        self.entities.end_snapshot(tick, snapshot.complete and whole)
        for key, buffer in self._characters.items():
            if key not in values and snapshot.complete:
                buffer.hold(tick)
            elif key not in values:
                buffer.skip(self._snapshot_ticks)
        self._values = {old: kept for old, kept in self._values.items() if old >= sequence - MAX_AGE}
        self._values[sequence] = values
        return whole

    def _take_character(self, member: Member, values: list[int], tick: int) -> None:
        state, buffer = read_character(values, member, self._world), self._characters.get(member.id)
        if buffer is None:  # just come into view, so its earlier shots are no news
            buffer = self._characters[member.id] = InterpolationBuffer()
        elif state[0].shots > buffer.newest[0].shots:
            due = gained_between(buffer.newest[0], state[0], buffer.newest_tick, tick, member.profile, self._tick_rate)
            self._shots.setdefault(member.id, deque(maxlen=MAX_WAITING_SHOTS)).extend(due)
        buffer.add(tick, state)

    def shots(self, tick: float, player: Pose) -> list[Event]:
        """Those that have come due, from where their shooters are drawn."""
        events: list[Event] = []
        for pose in self.poses:
            waiting, due = self._shots.get(pose.id), []
            while waiting and waiting[0][0] <= tick:
                due.append(waiting.popleft())
            if due:
                events += shown(due, pose, self.members[pose.id].profile, self._entities, [player, *self.poses])
        return events

    def newest(self) -> list[tuple[Member, Pose]]:
        return [(self.members[identity], buffer.newest[0].pose) for identity, buffer in self._characters.items()]

    def as_last_seen(self) -> list[Other]:
        poses = [pose for _, pose in self.newest() if pose.alive]
        return [Other(p.id, p.name, p.position, p.up, p.radius, p.height, dict(p.shown)) for p in poses]

    def draw(self, tick: float, platform_tick: float, dt: float) -> None:
        self.poses = [
            self._pose(identity, self._characters[identity], tick, platform_tick, dt)
            for identity in self.members
            if identity in self._characters
        ]

    def _pose(
        self,
        identity: int,
        buffer: InterpolationBuffer[tuple[Sample, int]],
        tick: float,
        platform_tick: float,
        dt: float,
    ) -> Pose:
        (before, _), (after, ground), share, ticks, moment = buffer.around(tick)
        drawn = after if before is after else between(before, after, share)
        pose, rider = drawn.pose, self._riders.setdefault(identity, _Rider(teleports=drawn.teleports))
        travel = sub(after.pose.position, before.pose.position) if before.teleports == after.teleports else zero()
        if rider.teleports != drawn.teleports:
            rider.mover, rider.leftover, rider.teleports = STATIC, zero(), drawn.teleports
        if ground != rider.mover and ground >= STATIC:
            was = self._carried(pose.position, rider.mover, moment, platform_tick)
            rider.leftover = add(rider.leftover, sub(was, self._carried(pose.position, ground, moment, platform_tick)))
            rider.mover = ground
        rider.leftover = scale(rider.leftover, exp(-BOARDING_RATE * dt))
        position = add(self._carried(pose.position, rider.mover, moment, platform_tick), rider.leftover)
        return replace(
            pose,
            position=position,
            items=dict(self.members[identity].items),
            velocity=scale(travel, self._tick_rate / ticks),
            _shift=sub(position, pose.position) if not pose.grounded else zero(),
        )

    def _carried(self, point: Vec, platform: int, tick: float, platform_tick: float) -> Vec:
        return carried(self._world, platform, point, tick / self._tick_rate, platform_tick / self._tick_rate)
