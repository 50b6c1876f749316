"""A client in play: bytes and time in; bytes, poses and events out."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor

from footwork.character.command import Command
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.codec.bits import unwrap
from footwork.codec.state import decode_state
from footwork.entity.entities import Entities
from footwork.entity.table import Table
from footwork.errors import Malformed
from footwork.net.client.clock import MIN_INTERVAL, Clock
from footwork.net.client.entity_poses import EntityPoses
from footwork.net.client.event_history import EventHistory
from footwork.net.client.prediction import Prediction, Truth
from footwork.net.client.remote import Remote
from footwork.net.client.remote_entities import RemoteEntities
from footwork.net.client.shots import OwnShots, shown
from footwork.net.protocol.dequantize import Member
from footwork.net.protocol.inputs import InputPacket, encode_inputs
from footwork.net.protocol.messages import MatchSettings
from footwork.net.protocol.roster import Start
from footwork.net.protocol.snapshots import TICK_PARTS, Snapshot, decode_snapshot
from footwork.rate_limit import RateLimit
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
        self,
        level: Level,
        settings: MatchSettings,
        me: Member,
        baseline: Callable[[Entities], Table],
        tick: int,
        epoch: int,
        clock: Clock,
        sequences: Iterator[int],
    ) -> None:
        self.id, self._epoch = me.id, epoch
        event_history = EventHistory(settings.tick_rate)
        self.prediction = Prediction(level, settings, me, event_history)
        entities = self.prediction.game.entities
        self.entities = RemoteEntities(entities, baseline(entities), tick)
        self.entity_poses = EntityPoses(entities, self.entities, me.id)
        self.others = Remote(entities, self.entities)
        self.prediction.game.characters.remote = self.others.as_last_seen
        self.clock = clock
        self.platforms = self._platform_poses(1.0)
        self._replays = 0  # as of the last frame
        self._truths: dict[int, Truth] = {}  # for a state that comes on the stream
        self._events_tick = tick  # up to which the server's events have come
        self._rate, self._event_history, self._sequences = settings.tick_rate, event_history, sequences
        self._server_tick = self._received = tick
        self._newest: int | None = None  # snapshot
        self._acknowledged: int | None = None
        self._wants_state = True
        self.latch = Latch()
        self._shots = OwnShots(settings.tick_rate)
        self._unfelt: list[Event] = []  # shots that the view has yet to recoil from
        self._vitals = [0, 0, 0]
        self._waiting: deque[Event] = deque(maxlen=MAX_WAITING_EVENTS)  # others' events, until they are drawn
        self._send_limit = RateLimit(SEND_RATE, SEND_BURST)
        self._unsent_time = 0.0

    def take_over(self, old: "Replica", start: Start) -> list[Event]:
        """Play on from where a restart has put the character. Returns the events that the old one still held."""
        (self.latch, events), self._vitals = old.hand_over(), start.vitals
        self.prediction.last_command = start.command
        self.take_state(self._server_tick, start.state)
        return events

    def hand_over(self) -> tuple[Latch, list[Event]]:
        return self.latch, [*self._waiting, *self._event_history.retracted(self.prediction.tick)]

    def take_events(self, tick: int, events: list[Event]) -> list[Event]:
        self._events_tick = max(self._events_tick, tick)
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
            if snapshot.epoch == self._epoch and self._take_others(snapshot):
                taken.append((snapshot, self._server_tick))
        for snapshot, tick in taken:
            if snapshot.echo >= 0:
                arrived, held = tick + snapshot.arrived / TICK_PARTS, snapshot.held / TICK_PARTS
                self.clock.echoed(snapshot.echo, arrived, held, snapshot is taken[-1][0])
        if not taken:
            return []
        snapshot, tick = taken[-1]
        self.clock.heard(tick)
        self._vitals, self.clock.snapshot_ticks = snapshot.vitals, snapshot.interval
        self.clock.is_sparing = snapshot.sparing
        self.clock.loss_up = snapshot.loss / 255.0
        prediction, events = self.prediction, []
        if prediction.game.characters.collide:
            prediction.blockers.take(self.others, prediction.hero.position)
        self._received = min(tick + snapshot.received, max(prediction.tick, tick))
        # After a long frame the server is ahead. It has carried on with the last input, so the same is done here.
        while prediction.started and 0 < tick - prediction.tick < COAST * self._rate:
            events += self._carry_on()
        prediction.game.combat.deals_damage = not snapshot.ruled
        self._truths = {old: truth for old, truth in self._truths.items() if old > tick - MAX_LEAD * self._rate}
        truth = self._truths[tick] = Truth(self.entities.latest, snapshot.vitals)
        self._wants_state = not prediction.agrees(tick, snapshot.owner_hash)
        if not self._wants_state:
            events += prediction.confirm(tick, truth) + self._own_shots(True)
        elif snapshot.state:
            with suppress(Malformed):  # it may speak of a level or a profile that is still on its way
                events += self.take_state(tick, snapshot.state)
        if prediction.settled == tick:
            self.entities.reconciled()
        elif self._wants_state:
            prediction.show_vitals(snapshot.vitals)
        caught_up = snapshot.events_age == 0 or self._events_tick > tick - snapshot.events_age
        return events + self._event_history.retracted(min(prediction.settled, tick if caught_up else self._events_tick))

    def take_state(self, tick: int, data: bytes) -> list[Event]:
        state, me = decode_state(data), self.others.members[self.id]
        if state.version != me.version or abs(tick - self._server_tick) > 0x8000:
            return []
        truth = self._truths.get(tick) or Truth(self.entities.latest._replace(complete=False), self._vitals)
        events = self.prediction.correct(tick, state, me, truth) + self._own_shots(True)
        self._server_tick, self._wants_state = max(self._server_tick, tick), False
        return events

    def advance(self, dt: float, input: Input) -> list[Event]:
        prediction, clock = self.prediction, self.clock
        events: list[Event] = []
        self.latch.note(prediction.view.boom.aimed(input))
        clock.turn(dt, self._server_tick + min(clock.lead + COAST * self._rate, MAX_LEAD * self._rate))
        if not prediction.started:
            self.latch.forget_taps()
            return events
        due = min(floor(clock.predicted + 1e-9), prediction.tick + floor(MAX_LEAD * self._rate))
        while prediction.tick < due:
            # After a long frame, do as the server is about to: carry on with the last input.
            if prediction.tick + 1 < due and prediction.tick + 1 <= clock.too_late:
                events += self._carry_on()
            else:
                events += self._step(self.latch.take(prediction.tick))
        share = min(max(clock.predicted - prediction.tick, 0.0), 1.0)
        prediction.hero.input = input
        prediction.view.show(share, dt, self._unfelt)
        self._unfelt, self.latch.picture = [], (clock.drawn, prediction.tick - 1 + share)
        replayed, self._replays = prediction.replays != self._replays, prediction.replays
        self.entity_poses.draw(prediction.table_before, share, clock.drawn, prediction.settled, dt, replayed)
        self.platforms = self._platform_poses(share)
        self.others.draw(clock.drawn, prediction.tick - 1 + share, dt)
        events += self.others.shots(clock.drawn, prediction.view.pose)
        while self._waiting and not 0.0 < self._waiting[0].tick - clock.drawn < MAX_LEAD * self._rate:
            events.append(self._waiting.popleft())
        return events

    def datagram(self, dt: float) -> bytes | None:
        """The inputs to send now, if it is time."""
        self._unsent_time += dt
        affordable = self._send_limit.left(self.clock.now / self._rate) > 0.0 and not self.clock.is_sparing
        # Early by half a frame rather than late by a whole one.
        if self._unsent_time + min(dt, MIN_INTERVAL) / 2.0 < (
            MIN_INTERVAL if affordable else self.clock.longest_interval
        ):
            return None
        prediction, sequence = self.prediction, next(self._sequences)
        runs = prediction.unacknowledged(self._received) if prediction.started else []
        last_tick = prediction.tick if prediction.started else self._server_tick
        packet = InputPacket(sequence, last_tick, self._acknowledged, self._wants_state, runs)
        packet.epoch = self._epoch
        data = encode_inputs(packet)
        self._send_limit.spend(len(data))
        self.clock.sent(sequence, self._unsent_time)
        self._unsent_time = 0.0
        return data

    def _step(self, command: Command) -> list[Event]:
        return self.prediction.step(command) + self._own_shots(False)

    def _carry_on(self) -> list[Event]:
        return self._step(Command(self.prediction.last_command.steps, 0, self.latch.lags(self.prediction.tick)))

    def _own_shots(self, corrected: bool) -> list[Event]:
        actor, seen = self.prediction.actor, self.prediction.view.pose
        due = self._shots.gained(actor, self.prediction.tick, corrected)
        if not due:
            return []
        events = shown(
            due, replace(seen, look=actor.body.look), actor.profile, self.prediction.game.entities, self.others.hitboxes
        )
        self._unfelt += events
        return events

    def _platform_poses(self, share: float) -> list[PlatformPose]:
        """A platform's place follows from the predicted tick, and a collider's is drawn as any entity's is."""
        poses = []
        for mover in self.prediction.game.world.movers:
            pose, drawn = platform_pose(mover, share), self.entity_poses.view.poses.get(mover.index)
            if drawn is not None and mover.part.movable:
                pose = replace(pose, position=drawn.position, rotation=drawn.rotation, solid=drawn.solid)
            poses.append(pose)
        return poses

    def _take_others(self, snapshot: Snapshot) -> bool:
        sequence = snapshot.sequence if self._newest is None else unwrap(snapshot.sequence, self._newest)
        tick = unwrap(snapshot.tick, self._server_tick)
        if tick < self._server_tick or (self._newest is not None and sequence <= self._newest):
            return False
        gap = 1 if self._newest is None else min(sequence - self._newest, 6)
        self.clock.loss_down += (gap - 1 - gap * self.clock.loss_down) / LOSS_MEMORY
        self._newest, self._server_tick = sequence, tick
        if self.others.take(snapshot, sequence, tick):
            self._acknowledged = sequence
        return True
