"""A client in play: bytes and time in; bytes, poses and events out."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor

from footwork.character.command import Command
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.codec.bits import unwrap
from footwork.codec.events import StringTable
from footwork.codec.state import decode_state
from footwork.errors import Malformed
from footwork.net.client.clock import MAX_INTERVAL, MIN_INTERVAL, Clock
from footwork.net.client.event_history import EventHistory
from footwork.net.client.prediction import Prediction
from footwork.net.client.remote import Remote
from footwork.net.client.shots import OwnShots, shown
from footwork.net.protocol.dequantize import Member, read_vitals
from footwork.net.protocol.inputs import InputPacket, encode_inputs
from footwork.net.protocol.messages import MatchSettings
from footwork.net.protocol.rate_limit import RateLimit
from footwork.net.protocol.snapshots import TICK_PARTS, Snapshot, decode_snapshot
from footwork.view.latch import Latch
from footwork.view.pose import PlatformPose, platform_pose
from footwork.world.level import Level

# Seconds of prediction with no word from the server, after which the character waits.
COAST = 0.5
# Seconds that the prediction may ever be ahead of the server's last word.
MAX_LEAD = 2.5
# Bytes a second of inputs. Past this, packets go half as often.
SEND_RATE, SEND_BURST = 2700.0, 300.0
LOSS_MEMORY = 150.0
MAX_WAITING_EVENTS = 4096


class Replica:
    def __init__(
        self, level: Level, settings: MatchSettings, me: Member, tick: int, rtt: float, sequences: Iterator[int]
    ) -> None:
        self.id = me.id
        event_history = EventHistory(settings.tick_rate)
        self.prediction = Prediction(level, settings.tick_rate, settings.collide, me, event_history)
        self._movers = self.prediction.game.world.movers
        self.others = Remote(self.prediction.game.world, settings.tick_rate, settings.snapshot_ticks)
        self.prediction.game.characters.remote = self.others.as_last_seen
        self.clock = Clock(settings.tick_rate, settings.snapshot_ticks, tick, rtt)
        self.platforms: list[PlatformPose] = [platform_pose(mover, 1.0) for mover in self._movers]
        self._rate, self._event_history, self._sequences = settings.tick_rate, event_history, sequences
        self._server_tick = self._received = tick
        self._newest: int | None = None  # snapshot
        self._acknowledged: int | None = None
        self._wants_state = True
        self.own_words = StringTable([])
        self._latch = Latch()
        self._shots = OwnShots(settings.tick_rate)
        self._unfelt: list[Event] = []  # shots that the view has yet to recoil from
        self._vitals = [0, 0, 0]
        self._waiting: deque[Event] = deque(maxlen=MAX_WAITING_EVENTS)  # others' events, until they are drawn
        self._send_limit = RateLimit(SEND_RATE, SEND_BURST)
        self._unsent_time = 0.0

    def take_events(self, events: list[Event]) -> list[Event]:
        self._waiting += [event for event in events if event.character != self.id]
        return [event for event in events if event.character == self.id and self._event_history.confirmed(event)]

    def take_datagrams(self, datagrams: list[bytes]) -> list[Event]:
        """One that makes no sense is as good as lost, and so is one that a newer has passed."""
        taken = []
        for data in datagrams:
            try:
                snapshot = decode_snapshot(data)
            except Malformed:
                continue
            if self._take_others(snapshot):
                taken.append((snapshot, self._server_tick))
        for snapshot, tick in taken:
            if snapshot.echo >= 0:
                arrived, held = tick + snapshot.arrived / TICK_PARTS, snapshot.held / TICK_PARTS
                self.clock.echoed(snapshot.echo, arrived, held, snapshot is taken[-1][0])
        if not taken:
            return []
        snapshot, tick = taken[-1]
        self.clock.heard(tick)
        self._vitals = snapshot.vitals
        self.clock.loss_up = snapshot.loss / 255.0
        prediction, events = self.prediction, []
        if prediction.game.characters.collide:
            prediction.place_blockers(self.others.newest())
        self._received = min(tick + snapshot.received, max(prediction.tick, tick))
        # After a long frame the server is ahead. It has carried on with the last input, so the same is done here.
        while prediction.started and 0 < tick - prediction.tick < COAST * self._rate:
            events += self._carry_on()
        self._wants_state = not prediction.agrees(tick, snapshot.owner_hash)
        if self._wants_state and snapshot.state:
            with suppress(Malformed):  # it may speak of a level or a profile that is still on its way
                events += self.take_state(tick, snapshot.state)
        return events

    def take_state(self, tick: int, data: bytes) -> list[Event]:
        state, me = decode_state(data), self.others.members[self.id]
        if state.version != me.version or abs(tick - self._server_tick) > 0x8000:
            return []
        events = self.prediction.correct(tick, state, me) + self._own_shots(True)
        self._server_tick, self._wants_state = max(self._server_tick, tick), False
        return events

    def advance(self, dt: float, input: Input) -> list[Event]:
        prediction, clock = self.prediction, self.clock
        events: list[Event] = []
        self._latch.note(input)
        clock.turn(dt, self._server_tick + min(clock.lead + COAST * self._rate, MAX_LEAD * self._rate))
        if not prediction.started:
            self._latch.forget_taps()
            return events
        due = min(floor(clock.predicted + 1e-9), prediction.tick + floor(MAX_LEAD * self._rate))
        while prediction.tick < due:
            # After a long frame, do as the server is about to: carry on with the last input.
            if prediction.tick + 1 < due and prediction.tick + 1 <= clock.too_late:
                events += self._carry_on()
            else:
                events += self._step(self._latch.take(prediction.tick))
        share = min(max(clock.predicted - prediction.tick, 0.0), 1.0)
        prediction.hero.input = input
        self._show_vitals()
        prediction.view.show(share, dt, self._unfelt)
        self._unfelt, self._latch.picture = [], (clock.drawn, prediction.tick - 1 + share)
        self.platforms = [
            self.others.collider_pose(platform_pose(mover, share), mover.index, clock.drawn) for mover in self._movers
        ]
        self.others.draw(clock.drawn, prediction.tick - 1 + share, dt)
        events += self.others.shots(clock.drawn, prediction.view.pose)
        while self._waiting and not 0.0 < self._waiting[0].tick - clock.drawn < MAX_LEAD * self._rate:
            events.append(self._waiting.popleft())
        return events

    def datagram(self, dt: float) -> bytes | None:
        """The inputs to send now, if it is time."""
        self._unsent_time += dt
        affordable = self._send_limit.left(self.clock.now / self._rate) > 0.0
        # Early by half a frame rather than late by a whole one.
        if self._unsent_time + min(dt, MIN_INTERVAL) / 2.0 < (MIN_INTERVAL if affordable else MAX_INTERVAL):
            return None
        prediction, sequence = self.prediction, next(self._sequences)
        runs = prediction.unacknowledged(self._received) if prediction.started else []
        last_tick = prediction.tick if prediction.started else self._server_tick
        data = encode_inputs(InputPacket(sequence, last_tick, self._acknowledged, self._wants_state, runs))
        self._send_limit.spend(len(data))
        self.clock.sent(sequence, self._unsent_time)
        self._unsent_time = 0.0
        return data

    def _step(self, command: Command) -> list[Event]:
        return self.prediction.step(command) + self._own_shots(False)

    def _carry_on(self) -> list[Event]:
        return self._step(Command(self.prediction.last_command.steps, 0, self._latch.lags(self.prediction.tick)))

    def _own_shots(self, corrected: bool) -> list[Event]:
        actor, seen = self.prediction.actor, self.prediction.view.pose
        due = self._shots.gained(actor, self.prediction.tick, corrected)
        if not due:
            return []
        events = shown(due, replace(seen, look=actor.body.look), actor.profile, actor.world, self.others.poses)
        self._unfelt += events
        return events

    def _show_vitals(self) -> None:
        actor = self.prediction.actor
        actor.vitals = read_vitals(self._vitals, actor.profile)
        if actor.vitals.health == 0.0 and actor.state.dead_ticks == 0:  # the respawn is predicted, and health isn't
            actor.vitals.health = actor.profile.health.max

    def _take_others(self, snapshot: Snapshot) -> bool:
        sequence = snapshot.sequence if self._newest is None else unwrap(snapshot.sequence, self._newest)
        tick = unwrap(snapshot.tick, self._server_tick)
        if tick < self._server_tick or (self._newest is not None and sequence <= self._newest):
            return False
        gap = 1 if self._newest is None else min(sequence - self._newest, 6)
        self.clock.loss_down += (gap - 1 - gap * self.clock.loss_down) / LOSS_MEMORY
        self._newest, self._server_tick = sequence, tick
        whole, placed = self.others.take(snapshot, sequence, tick)
        if whole:
            self._acknowledged = sequence
        for index, placement in placed.items():
            self.prediction.place_collider(index, placement)
        return True
