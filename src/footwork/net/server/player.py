"""A player in play, on the server: inputs in, and snapshots out."""

from math import floor
from typing import Final, final

from footwork.character.character import Character, actor_of
from footwork.character.input import steps_of
from footwork.codec.bits import unwrap
from footwork.codec.events import StringTable
from footwork.codec.state import encode_state, owner_hash
from footwork.errors import Malformed
from footwork.net.protocol.inputs import decode_inputs
from footwork.net.protocol.messages import Kind, message
from footwork.net.protocol.quantize import describe_vitals
from footwork.net.protocol.snapshots import MAX_AGE, TICK_PARTS, Snapshot
from footwork.net.server.event_feed import Backlog, EventFeed
from footwork.net.server.input_queue import InputQueue
from footwork.net.server.replication import Replication
from footwork.net.server.sight import Sight, View
from footwork.net.server.snapshot_writer import SnapshotWriter, Viewpoint
from footwork.net.transport.link import Link
from footwork.rate_limit import RateLimit

# Input packets a second that are read. A client sends at most 60.
PACKET_RATE: Final = 120.0
PACKET_BURST: Final = 240.0
# A larger state goes on the stream, and no more often than every this many seconds.
MAX_INLINE_STATE: Final = 400
STREAMED_STATE_INTERVAL: Final = 0.25
# Bytes a second that the other characters may cost a client: with their events, and at the least without.
CHARACTERS_RATE: Final = 10_000.0
LEAST_RATE: Final = 3000.0
EVENTS_MEMORY: Final = 0.1
EVENTS: Final = bytes([Kind.EVENTS])
LONGEST_PERIOD: Final = 0.7  # seconds between the records of the farthest, rounded up to a power of two of snapshots


@final
class Turn:
    """What is the same for all the snapshots that are sent at once."""

    def __init__(self, tick: int, time_in_ticks: float, now: float, ruled: bool) -> None:
        self.tick = tick
        self.time_in_ticks = time_in_ticks
        self.now = now
        self.ruled = ruled
        self.snapshot_ticks = 1
        self.sparing = False


@final
class Player:
    def __init__(
        self,
        link: Link,
        character: Character,
        tick: int,
        tick_rate: int,
        sequence: int,
        epoch: int,
        words: StringTable,
        sight: Sight | None,
    ) -> None:
        self.id = character.id
        self.group = 0
        self.link = link
        self._epoch = epoch
        self._actor = actor_of(character)
        self._inputs = InputQueue(tick, tick_rate, steps_of(character.input))
        self.snapshots = SnapshotWriter(sequence)
        self.events = EventFeed(character.id, words)
        self._event_bytes = 0.0  # lately, for each snapshot
        self._viewpoint = Viewpoint(character.id)
        self._view = None if sight is None else View(sight, self._actor)
        self._packets = RateLimit(PACKET_RATE, PACKET_BURST)
        self._streamed_states = RateLimit(1.0 / STREAMED_STATE_INTERVAL, 1.0)
        self._echo: tuple[int, float] | None = None  # the newest packet's sequence, and when it came, in ticks
        self._edits = actor_of(character).edits
        self._wants_state = False
        self._state_from = sequence + 1  # snapshots carry the state until this one or a later is acknowledged

    def receive(self, data: bytes, tick: int, time_in_ticks: float, now: float) -> bool:
        """Returns whether it was a sign of life. A datagram that makes no sense is as good as lost."""
        if not self._packets.take(now):
            return False
        try:
            packet = decode_inputs(data)
        except Malformed:
            return False
        if packet.epoch != self._epoch or not self._inputs.accept(packet, tick):
            return False
        self._echo, self._wants_state = (packet.sequence, time_in_ticks), packet.wants_state
        if packet.snapshot is not None:
            self.snapshots.acknowledge(unwrap(packet.snapshot, self.snapshots.sequence))
        return True

    def give_command(self, tick: int) -> None:
        actor = self._actor
        actor.command, exact = self._inputs.take(tick)
        if not exact or actor.edits != self._edits:
            self._state_from, self._edits = self.snapshots.sequence + 1, actor.edits

    def send_events(self, backlog: Backlog, tick: int, snapshot_ticks: int) -> None:
        if self._view is not None:
            self._view.update(snapshot_ticks)
            self._viewpoint.hidden = self._view.hidden
        content = self.events.take(backlog, tick, self._viewpoint.hidden)
        if content:
            self._event_bytes += EVENTS_MEMORY * float(len(content))
            self.link.send_message(EVENTS + content)

    def send_snapshot(self, turn: Turn, replication: Replication, version: int) -> None:
        """Just after `send_events`."""
        tick, time_in_ticks, now = turn.tick, turn.time_in_ticks, turn.now
        packed = self._actor.record().pack()
        snapshot = Snapshot(self.snapshots.sequence + 1, tick, owner_hash(packed, version))
        snapshot.received, snapshot.loss = self._inputs.received - tick, _nearest(255 * self._inputs.loss)
        snapshot.vitals, snapshot.ruled = describe_vitals(self._actor), turn.ruled
        snapshot.epoch, snapshot.events_age = self._epoch, self.events.age(tick)
        snapshot.interval, snapshot.sparing = turn.snapshot_ticks, turn.sparing
        if self._echo is not None:
            sequence, came = self._echo
            self._echo = None
            snapshot.echo, snapshot.arrived = sequence & 255, _nearest((came - tick) * TICK_PARTS)
            snapshot.held = max(_nearest((time_in_ticks - came) * TICK_PARTS), 0)
        if self._wants_state or self.snapshots.acknowledged < self._state_from:
            state = encode_state(packed, version)
            if len(state) <= MAX_INLINE_STATE:
                snapshot.state = state
            elif self._streamed_states.take(now):
                self.link.send_message(message(Kind.STATE, tick.to_bytes(8, "little") + state))
        self.link.send_datagram(self.snapshots.encode(snapshot, replication, self._look(turn.snapshot_ticks)))

    def _look(self, snapshot_ticks: int) -> Viewpoint:
        view, actor, seconds = self._viewpoint, self._actor, float(snapshot_ticks) * self._actor.motor.dt
        view.position, view.look = actor.moving.position, actor.body.look
        view.bits = 8.0 * max(CHARACTERS_RATE * seconds - self._event_bytes, LEAST_RATE * seconds)
        view.longest = min(LONGEST_PERIOD / seconds, MAX_AGE / 2.0)
        self._event_bytes *= 1.0 - EVENTS_MEMORY
        return view


def _nearest(value: float) -> int:
    return floor(value + 0.5)
