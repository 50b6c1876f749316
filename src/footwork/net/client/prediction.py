"""The player's own character on a client: simulated ahead of the server, and replayed when the server disagrees."""

from dataclasses import dataclass
from math import dist

from footwork.character.actor import Actor
from footwork.character.character import actor_of
from footwork.character.command import Command
from footwork.character.event import Event
from footwork.codec.state import OwnerState, owner_hash, restore_state
from footwork.geometry.vector import Vec
from footwork.net.client.event_history import EventHistory
from footwork.net.protocol.dequantize import Member, Placement
from footwork.net.protocol.inputs import MAX_RUN_LENGTH, Run
from footwork.simulation.simulation import Simulation, state_of
from footwork.view.player import PlayerView
from footwork.view.pose import Pose, sample
from footwork.world.level import Level

REMOTE_RADII = 30.0


@dataclass(slots=True)
class _Tick:
    command: Command
    packed: bytes = b""
    position: Vec = (0.0, 0.0, 0.0)


class Prediction:
    def __init__(
        self, level: Level, tick_rate: int, collide: bool, member: Member, event_history: EventHistory
    ) -> None:
        self.simulation = Simulation(level, tick_rate, collide=collide)
        self.game = state_of(self.simulation)
        self.game.characters.next_id, self.game.authoritative = member.id, False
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
        self._settled = -1  # that tick
        self._late_presses: dict[int, int] = {}  # on ticks up to it, whose inputs the server hasn't had
        self._placements: dict[int, Placement] = {}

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
        first, last = min(self._late_presses, default=max(received, self._settled) + 1), self.last_command
        runs: list[Run] = []
        for tick in range(max(first, self.tick - MAX_RUN_LENGTH + 1), self.tick + 1):
            entry = self._history.get(tick) if tick > self._settled else None
            command = entry.command if entry else Command(last.steps, self._late_presses.get(tick, 0), last.lags)
            if runs and runs[-1].command.equals(command):
                runs[-1].length += 1
            else:
                runs.append(Run(command, 1))
        return runs

    def place_collider(self, index: int, placement: Placement) -> None:
        """A collider can't be predicted, so it goes to where it was last seen."""
        self._placements[index] = placement
        mover = self.game.world.movers[index]
        mover.next_position, mover.next_rotation = placement.position, placement.rotation
        if mover.solid != placement.solid:
            mover.solid = placement.solid
            self.game.world.stamp += 1

    def place_blockers(self, others: list[tuple[Member, Pose]]) -> None:
        """Where characters collide, those nearby block the prediction from where they were last seen."""
        characters = self.game.characters
        characters.blockers = []
        for member, pose in others:
            if pose.alive and dist(pose.position, self.hero.position) < REMOTE_RADII * pose.radius:
                characters.blockers.append(actor := Actor(member.id, "", member.profile, characters))
                moving = actor.moving
                moving.position = actor.start = pose.position
                moving.up, moving.lean, moving.north, moving.height = pose.up, pose.up, pose.forward, pose.height

    def agrees(self, tick: int, server_hash: int) -> bool:
        entry = self._history.get(tick)
        if entry is None or owner_hash(entry.packed, self._version) != server_hash:
            return False
        self.server_position = entry.position
        self._settle(tick)
        return True

    def correct(self, tick: int, state: OwnerState, member: Member) -> list[Event]:
        """Take the server's state for a tick, and replay the inputs since."""
        if tick <= self._settled:
            return []
        entry, newest, was = self._history.get(tick), self.tick, sample(self.hero)
        if entry is not None and (entry.packed, self._version) == (state.packed, state.version):
            self.agrees(tick, owner_hash(state.packed, state.version))
            return []
        differs = entry is not None or self.actor.record().pack() != state.packed
        restore_state(self.actor, member.profile, state.packed)
        self.corrections += self.started and differs
        self._version, self.server_position = state.version, self.hero.position
        for index, placement in self._placements.items():
            self.game.world.movers[index].put(placement.position, placement.rotation)
        self.game.go_to(tick)
        self._settle(tick)
        events = [event for later in range(tick + 1, newest + 1) for event in self._simulate(self._history[later])]
        if self.started:
            self.view.corrected(was)
        else:
            self.view, self.started = PlayerView(self.hero), True
        return self._event_history.replayed(events, tick)

    def _simulate(self, entry: _Tick) -> list[Event]:
        self.actor.command = entry.command
        events = self.simulation.step()
        entry.packed, entry.position = self.actor.record().pack(), self.hero.position
        return events

    def _settle(self, tick: int) -> None:
        self._settled = tick
        for old in [old for old in self._history if old <= tick]:
            pressed = self._history.pop(old).command.pressed
            if pressed:
                self._late_presses[old] = pressed
        self._event_history.forget_before(tick)
