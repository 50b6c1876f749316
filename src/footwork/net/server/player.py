"""A player in play, on the server: inputs in, and snapshots out."""

from math import floor
from typing import Final, final

from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.input import steps_of
from footwork.codec.bits import unwrap
from footwork.codec.events import StringTable, encode_events
from footwork.codec.state import encode_state, owner_hash
from footwork.errors import Malformed
from footwork.net.protocol.inputs import decode_inputs
from footwork.net.protocol.messages import Kind, message
from footwork.net.protocol.quantize import describe_vitals
from footwork.net.protocol.rate_limit import RateLimit
from footwork.net.protocol.snapshots import TICK_PARTS, Snapshot
from footwork.net.server.input_queue import InputQueue
from footwork.net.server.replication import Replication
from footwork.net.server.snapshot_writer import SnapshotWriter
from footwork.net.transport.link import Link

# Input packets a second that are read. A client sends at most 60.
PACKET_RATE: Final = 120.0
PACKET_BURST: Final = 240.0
# A larger state goes on the stream, and no more often than every this many seconds.
MAX_INLINE_STATE: Final = 400
STREAMED_STATE_INTERVAL: Final = 0.25


@final
class Player:
    def __init__(self, link: Link, character: Character, tick: int, tick_rate: int, sequence: int, epoch: int) -> None:
        self._epoch = epoch
        self._link = link
        self._actor = actor_of(character)
        self._inputs = InputQueue(tick, tick_rate, steps_of(character.input))
        self.snapshots = SnapshotWriter(sequence)
        self._words = StringTable([])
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

    def send_own_events(self, events: list[Event], tick: int) -> None:
        self._link.send_message(message(Kind.OWN_EVENTS, encode_events(events, tick, self._words)))

    def send_snapshot(
        self,
        tick: int,
        time_in_ticks: float,
        now: float,
        replication: Replication,
        version: int,
        ruled: bool,
        events_age: int,
    ) -> None:
        packed = self._actor.record().pack()
        snapshot = Snapshot(self.snapshots.sequence + 1, tick, owner_hash(packed, version))
        snapshot.received, snapshot.loss = self._inputs.received - tick, _nearest(255 * self._inputs.loss)
        snapshot.vitals, snapshot.ruled, snapshot.events_age = describe_vitals(self._actor), ruled, events_age
        snapshot.epoch = self._epoch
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
                self._link.send_message(message(Kind.STATE, tick.to_bytes(8, "little") + state))
        self._link.send_datagram(
            self.snapshots.encode(snapshot, replication, self._actor.id, self._actor.moving.position)
        )


def _nearest(value: float) -> int:
    return floor(value + 0.5)
