"""The player's character and the entities on a client: simulated ahead of the server, and replayed if it disagrees."""

from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from footwork.character.character import actor_of
from footwork.character.command import Command
from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.codec.state import OwnerState, adopt_state, checked_state, owner_hash
from footwork.entity.table import Table, Version
from footwork.geometry.vector import Vec, length
from footwork.net.client.blockers import Blockers
from footwork.net.client.event_history import EventHistory
from footwork.net.client.remote_entities import ServerEntities
from footwork.net.protocol.dequantize import Member, read_vitals
from footwork.net.protocol.inputs import MAX_RUN_LENGTH, Run
from footwork.net.protocol.messages import MatchSettings
from footwork.net.protocol.quantize import describe_vitals
from footwork.simulation.saved import Saved
from footwork.simulation.simulation import Simulation, state_of
from footwork.state.record import Record
from footwork.view.player import PlayerView
from footwork.view.pose import sample
from footwork.world.level import Level

# Metres, and seconds of its travel, within which an entity matters to the character.
NEAR, LOOK_AHEAD = 10.0, 0.5


class Truth(NamedTuple):
    """What a snapshot says of all that isn't in the owner's hash."""

    entities: ServerEntities
    vitals: list[int]


@dataclass(slots=True)
class _Tick:
    command: Command
    packed: bytes = b""
    position: Vec = (0.0, 0.0, 0.0)
    saved: Saved = field(init=False)
    vitals: list[int] = field(init=False)


class Prediction:
    def __init__(self, level: Level, settings: MatchSettings, member: Member, event_history: EventHistory) -> None:
        self.simulation = Simulation(level, settings.tick_rate, collide=settings.collide)
        self.game = state_of(self.simulation)
        self.game.characters.next_id = member.id
        self.game.characters.authoritative, self.game.combat.rewind = False, settings.rewind
        self.table_before = self.game.entities.table()  # the last tick
        self.replays = 0
        self.blockers = Blockers(self.game.characters)
        self.hero = self.simulation.spawn(member.profile, name=member.name)
        self.actor = actor_of(self.hero)
        self.view = PlayerView(self.hero)
        self.started = False  # the server's state has come
        self.corrections = 0
        self.server_position = self.hero.position
        self.last_command = self.actor.command
        self._version = member.version
        self._event_history = event_history
        self._history: dict[int, _Tick] = {}  # from the last tick that the server has spoken of
        self.settled = -1  # that tick
        self._late_presses: dict[int, int] = {}  # on ticks up to it, whose inputs the server hasn't had

    @property
    def tick(self) -> int:
        return self.simulation.tick

    def step(self, command: Command) -> list[Event]:
        self._history[self.tick + 1] = entry = _Tick(command)
        self.view.before_tick()
        events = self._simulate(entry)
        self.view.after_tick()
        # Lags matter only to a shot, and repeating the last ones costs nothing to send.
        lags = command.lags if self.actor.volley or self.actor.strikes else self.last_command.lags
        entry.command = self.last_command = Command(command.steps, command.pressed, lags)
        return self._event_history.predicted(events)

    def unacknowledged(self, received: int) -> list[Run]:
        """The commands after `received`. Of those too late to be used, only the presses are worth the room."""
        self._late_presses = {tick: pressed for tick, pressed in self._late_presses.items() if tick > received}
        first, last = min(self._late_presses, default=max(received, self.settled) + 1), self.last_command
        runs: list[Run] = []
        for tick in range(max(first, self.tick - MAX_RUN_LENGTH + 1), self.tick + 1):
            entry = self._history.get(tick) if tick > self.settled else None
            command = entry.command if entry else Command(last.steps, self._late_presses.get(tick, 0), last.lags)
            if runs and runs[-1].command.equals(command):
                runs[-1].length += 1
            else:
                runs.append(Run(command, 1))
        return runs

    def agrees(self, tick: int, server_hash: int) -> bool:
        entry = self._history.get(tick)
        return entry is not None and owner_hash(entry.packed, self._version) == server_hash

    def confirm(self, tick: int, truth: Truth) -> list[Event]:
        """The server agrees about the character. It is replayed all the same if what is round it was wrong."""
        entry = self._history[tick]
        table, wrong = self._reconciled(entry.saved.table, truth.entities)
        later = [each.vitals for when, each in self._history.items() if when > tick]
        vitals_matter = entry.vitals != truth.vitals and any(each != entry.vitals for each in later)
        if vitals_matter or any(
            self._matters(each.get(key), key) for key in wrong for each in (table, entry.saved.table)
        ):
            return self._replay(tick, truth, None)
        if wrong:  # too far away to be worth a replay
            entities = self.game.entities
            entities.restore(entities.table().changed({key: table.get(key) for key in wrong}))
        if entry.vitals != truth.vitals:
            self.show_vitals(truth.vitals)
        self.server_position = entry.position
        self._settle(tick)
        return []

    def correct(self, tick: int, state: OwnerState, member: Member, truth: Truth) -> list[Event]:
        """Take the server's state for a tick, and replay the commands since."""
        if tick <= self.settled:
            return []
        entry = self._history.get(tick)
        if entry is not None and (entry.packed, self._version) == (state.packed, state.version):
            return self.confirm(tick, truth)
        checked = checked_state(member.profile, state.packed, self.game.world)
        self.corrections += self.started and (entry is not None or self.actor.record().pack() != state.packed)
        self._version = state.version
        return self._replay(tick, truth, (member.profile, checked))

    def show_vitals(self, vitals: list[int]) -> None:
        actor = self.actor
        actor.vitals = read_vitals(vitals, actor.profile)
        if actor.vitals.health == 0.0 and actor.state.dead_ticks == 0:  # its death is on its way, or already over
            actor.vitals.health = actor.profile.health.max

    def _replay(self, tick: int, truth: Truth, state: tuple[Profile, Record] | None) -> list[Event]:
        game, entry, newest, was = self.game, self._history.get(tick), self.tick, sample(self.hero)
        packed = self.actor.record().pack()
        if entry is None:
            game.world.go_to(tick)
        else:
            entry.saved.restore_into(game)
        table = truth.entities.table
        game.entities.restore(table if entry is None else self._reconciled(entry.saved.table, truth.entities)[0])
        if state is not None:
            adopt_state(self.actor, *state)
        if entry is None or state is not None or entry.vitals != truth.vitals:
            self.show_vitals(truth.vitals)
        self.server_position, self.table_before, self.replays = (
            self.hero.position,
            game.entities.table(),
            self.replays + 1,
        )
        self._settle(tick)
        events = [event for later in range(tick + 1, newest + 1) for event in self._simulate(self._history[later])]
        self.corrections += state is None and self.actor.record().pack() != packed
        if self.started:
            self.view.corrected(was)
        else:
            self.view, self.started = PlayerView(self.hero), True
        return self._event_history.replayed(events, tick)

    def _reconciled(self, predicted: Table, server: ServerEntities) -> tuple[Table, list[int]]:
        """A predicted table with what the server is known to have in place of what was wrong; and which that was."""
        wrong = self.game.entities.differences(predicted, server.table)
        if not server.complete:  # but it always has room for what this player is the cause of
            own = {key for key in wrong if (version := predicted.get(key)) and version.owner == self.hero.id}
            wrong = [key for key in wrong if key in server.told or key in own - server.unreadable]
        return predicted.changed({key: server.table.get(key) for key in wrong}), wrong

    def _matters(self, version: Version | None, identity: int) -> bool:
        """Whether the character could meet it before long."""
        version = version or self.game.entities.starts.get(identity)
        if version is None:
            return False
        part = version.spec.part
        reach = (
            NEAR + LOOK_AHEAD * length(self.hero.velocity) + dist(part.low, part.pivot) + dist(part.high, part.pivot)
        )
        return (
            version.owner == self.hero.id or not version.spec.shape or dist(version.position, self.hero.center) < reach
        )

    def _simulate(self, entry: _Tick) -> list[Event]:
        self.actor.command, self.table_before = entry.command, self.game.entities.table()
        self.blockers.before_tick(self.tick + 1)
        events = self.simulation.step()
        self.blockers.after_tick(self.tick)
        entry.packed, entry.position = self.actor.record().pack(), self.hero.position
        entry.saved, entry.vitals = Saved(self.game), describe_vitals(self.actor)
        return [event for event in events if event.character == self.hero.id]  # the server tells of the rest

    def _settle(self, tick: int) -> None:
        self.settled = tick
        for old in [old for old in self._history if old <= tick]:
            pressed = self._history.pop(old).command.pressed
            if pressed:
                self._late_presses[old] = pressed
        self._event_history.forget_before(tick)
