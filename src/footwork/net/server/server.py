"""`Server`: the authoritative simulation, which believes nothing but inputs."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from footwork import arguments
from footwork.attributes import ServerAttributes
from footwork.character.character import Character, actor_of
from footwork.character.event import Event, notice
from footwork.character.profile import Profile
from footwork.codec.events import StringTable, encode_events
from footwork.codec.json_fields import get, read_json
from footwork.combat.damage import DamageRule
from footwork.combat.rewind import MAX_REWIND
from footwork.errors import FootworkError, Malformed
from footwork.local import MAX_FRAME
from footwork.net.client.client import Client
from footwork.net.protocol.dequantize import Member, check_showable
from footwork.net.protocol.messages import (
    OWN_EVENTS,
    UNSHARED_EVENTS,
    Kind,
    MatchSettings,
    checked_password,
    json_message,
    message,
    read_text,
    text_message,
)
from footwork.net.protocol.snapshots import MAX_EVENTS_AGE
from footwork.net.server.handshake import Handshake
from footwork.net.server.player import Player
from footwork.net.server.roster import Roster, member_fields
from footwork.net.server.slot import PlayerSlot
from footwork.net.transport.address import DEFAULT_PORT
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.link import ClientLink, Link
from footwork.net.transport.memory import memory_pair
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.behavior import Behavior
from footwork.world.level import Level

if TYPE_CHECKING:
    from footwork.net.transport.listener import Listener

MAX_PLAYERS = 256
# Connections that haven't been let in: in all, from one host, and the seconds that each may take.
MAX_PENDING, MAX_PENDING_FROM_HOST, HELLO_TIME = 64, 16, 5.0
# Bytes of messages, beyond a level or two, that may wait for a client that isn't reading them.
MAX_BACKLOG = 1 << 20
# Seconds for which a player who timed out can come back as the same character.
REJOIN_TIME = 60.0


@dataclass
class _Absent:
    """A player who timed out."""

    character: Character
    until: float
    kicked: str | None = None  # and why


class Server(ServerAttributes):
    """The authoritative game. Call `update` from your loop; players come by `listen` or `connect_local`."""

    def __init__(
        self,
        level: Level,
        profile: Profile,
        *,
        tick_rate: int = 60,
        snapshot_rate: float = 30,
        max_players: int = 32,
        password: str | None = None,
        timeout: float = 10.0,
        collide: bool = False,
        rewind: float = MAX_REWIND,
    ) -> None:
        self._simulation = Simulation(level, tick_rate, collide=collide)
        rewind = state_of(self._simulation).combat.rewind = arguments.number(rewind, "rewind", 0.0, MAX_REWIND)
        self._profile = arguments.instance(profile, Profile, "profile")
        check_showable(profile)
        interval = max(round(tick_rate / arguments.number(snapshot_rate, "snapshot_rate", 5.0, 120.0)), 1)
        self._settings = MatchSettings(
            self._simulation.tick_rate, interval, arguments.number(timeout, "timeout", 1.0, 20.0), collide, rewind
        )
        self._password = checked_password(password)
        most = arguments.whole(max_players, "max_players", 1, MAX_PLAYERS)
        self._handshake = Handshake(level, profile, self._settings, self._password, most)
        self._roster = Roster(self._simulation)
        self._words = StringTable([])
        self._listener: Listener | None = None
        self._slots: list[PlayerSlot] = []
        self._absent: dict[str, _Absent] = {}  # by ticket
        self._causes: dict[int, str] = {}  # of comings and goings that aren't a plain join or leave
        self._events: list[Event] = []
        self._unsent: list[Event] = []
        self._now = self._share = 0.0
        self._snapshot_tick = 0
        self._entity_events_tick = -MAX_EVENTS_AGE
        self._on_tick: Callable[[], object] | None = None
        self._closed = False

    @property
    def on_damage(self) -> DamageRule | None:
        """The simulation's."""
        return self._simulation.on_damage

    @on_damage.setter
    def on_damage(self, rule: DamageRule | None) -> None:
        self._simulation.on_damage = rule

    @property
    def on_tick(self) -> Callable[[], object] | None:
        """Your function, called with no arguments before each tick."""
        return self._on_tick

    @on_tick.setter
    def on_tick(self, function: Callable[[], object] | None) -> None:
        self._on_tick = arguments.function(function, "on_tick", "no arguments")

    @property
    def simulation(self) -> Simulation:
        """For spawning bots, moving colliders and changing characters. `update` steps it."""
        return self._simulation

    @property
    def players(self) -> tuple[Character, ...]:
        """The characters that clients control."""
        return tuple(slot.character for slot in self._slots if slot.character is not None)

    def listen(
        self, host: str = "127.0.0.1", port: int = DEFAULT_PORT, *, identity: str | os.PathLike[str] | None = None
    ) -> str:
        """Take real clients, and return the address to give them. Port 0 is any that is free."""
        from footwork.net.transport.identity import default_file, load_identity
        from footwork.net.transport.listener import Listener

        if self._closed or self._listener is not None:
            raise FootworkError("this server is closed" if self._closed else "this server is already listening")
        file = default_file() if identity is None else Path(arguments.path(identity, "identity"))
        host, port = arguments.instance(host, str, "host"), arguments.whole(port, "port", 0, 65535)
        self._listener = Listener(host, port, load_identity(file))
        return str(self._listener.address)

    def connect_local(
        self,
        conditions: Conditions | None = None,
        *,
        name: str = "",
        profile: Profile | None = None,
        behaviors: Sequence[type[Behavior[Any, Any]]] = (),
    ) -> Client:
        """A client in this process, with no socket. Its link keeps the time of this server's `update`."""

        if self._closed:
            raise FootworkError("this server is closed")

        def dial(conditions: Conditions, now: float) -> ClientLink:
            theirs, ours = memory_pair(lambda: self._now, conditions)
            if not self._closed:
                self._open_slot(ours, "")
            return theirs

        return Client(dial, "the local server", name, self._password, profile or self._profile, conditions, behaviors)

    def update(self, dt: float) -> list[Event]:
        """Take in what has come, run the ticks that are due, and send. Returns their events, and the players'."""
        if self._closed:
            raise FootworkError("this server is closed")
        seconds, simulation = arguments.number(dt, "dt", 0.0, 1e9), self._simulation
        self._now += seconds
        self._share += min(seconds, MAX_FRAME) * simulation.tick_rate
        self._announce()
        if self._handshake.refresh():
            for slot in self._slots:
                if slot.admitted:
                    self._handshake.offer(slot, "")
        self._receive(min(seconds, MAX_FRAME))
        self._announce()
        while self._share >= 1.0 - 1e-9:
            self._share = max(self._share - 1.0, 0.0)
            if self._on_tick is not None:
                self._on_tick()
                self._announce()
            for slot in self._slots:
                if slot.player is not None:
                    slot.player.give_command(simulation.tick + 1)
            events = simulation.step()
            self._events += events
            self._unsent += [event for event in events if event.kind not in UNSHARED_EVENTS or event.entity]
        self._announce()  # a behaviour may have changed a profile
        if simulation.tick - self._snapshot_tick >= self._settings.snapshot_ticks:
            self._send_snapshots()
        for slot in self._slots:
            slot.link.flush(self._now)
        events, self._events = self._events, []
        return events

    def send(self, text: str, to: Character | int | None = None) -> None:
        """A message for one player, by character or id, or for all. One who has just left is passed over."""
        data, wanted = text_message(text), None if to is None else _identity(to)
        for slot in self._slots:
            if slot.character is not None and wanted in (None, slot.character.id):
                slot.link.send_message(data)

    def kick(self, player: Character | int, why: str = "removed by the server") -> None:
        """Remove a player, by character or id, who is told `why`. A bot is removed too."""
        reason, wanted = arguments.instance(why, str, "why"), _identity(player)
        for slot in self._slots:
            if slot.character is not None and slot.character.id == wanted:
                self._release(slot, "leave")
                slot.dismiss(reason)
        for absent in self._absent.values():
            if absent.character.id == wanted:
                absent.kicked = reason
        bot = self._simulation.character(wanted)
        if bot is not None:
            self._simulation.remove(bot)

    def close(self) -> None:
        """Tell every client, and give up the socket."""
        if not self._closed:
            self._closed = True
            for slot in self._slots:
                slot.link.close(self._now, "the server stopped")
            self._slots = []
            if self._listener is not None:
                self._listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_slot(self, link: Link, host: str) -> None:
        self._slots.append(slot := PlayerSlot(link, host, self._settings.timeout))
        # Starting every counter from the tick means that a long-running server is no special case.
        slot.time_left, slot.sequence = HELLO_TIME, self._simulation.tick

    def _receive(self, seconds: float) -> None:
        if self._listener is not None:
            pending = Counter(slot.host for slot in self._slots if slot.host and not slot.admitted)
            room = min(MAX_PENDING - pending.total(), MAX_PENDING_FROM_HOST)
            crowded = {host for host, count in pending.items() if count >= MAX_PENDING_FROM_HOST}
            for link, host in self._listener.poll(self._now, room, crowded):
                self._open_slot(link, host)
        tick = self._simulation.tick
        for slot in list(self._slots):
            slot.time_left -= seconds
            messages, datagrams = slot.link.receive(self._now)
            try:
                for data in messages:
                    if not slot.leaving:
                        self._obey(slot, data)
            except Malformed as error:
                self._release(slot, "leave")
                slot.dismiss(f"the server couldn't accept what this game sent: {error}")
            for data in datagrams:
                if slot.player is not None and slot.player.receive(data, tick, tick + self._share, self._now):
                    slot.time_left = self._settings.timeout
            clogged = slot.link.backlog > MAX_BACKLOG + 2 * len(self._handshake.level_message) + slot.baseline_size
            if slot.link.ended or slot.time_left <= 0.0 or clogged:
                self._release(slot, "timeout" if slot.time_left <= 0.0 or clogged else "leave")
                slot.link.close(self._now)
                self._slots.remove(slot)

    def _obey(self, slot: PlayerSlot, data: bytes) -> None:
        kind, content = data[0] if data else None, data[1:]
        if kind == Kind.HELLO and not slot.admitted:
            self._handshake.greet(slot, content, self._slots)
        elif kind == Kind.READY and slot.admitted and slot.player is None:
            if get(read_json(content), "level", str) == self._handshake.digest:  # or else a newer one is on its way
                self._start(slot)
        elif kind == Kind.TEXT and slot.character is not None:
            if not slot.texts.take(self._now):
                raise Malformed("there are too many messages")
            character = slot.character
            self._events.append(notice(self._simulation.tick, character.id, "message", slot.name, read_text(content)))
        elif kind == Kind.BYE:
            self._release(slot, "leave")
            slot.link.close(self._now)
            slot.leaving = True
        else:
            raise Malformed("a message came out of turn")

    def _start(self, slot: PlayerSlot) -> None:
        simulation = self._simulation
        absent = self._absent.pop(slot.ticket, None)
        absent = absent if absent is not None and absent.until > self._now else None
        if absent is not None and absent.kicked is not None:
            slot.dismiss(absent.kicked)
            return
        if absent is not None:
            slot.character = absent.character
            state_of(simulation).characters.take_back(actor_of(slot.character))
            self._causes[slot.character.id] = "rejoin"
        elif slot.character is None:
            slot.character = simulation.spawn(self._profile, name=slot.name)
        elif slot.inherited:
            self._tell(Kind.MEMBER, "rejoin", self._roster.members[slot.character.id])
        rejoined, slot.inherited = slot.inherited or absent is not None, False
        self._announce()
        self._send_events()
        self._send_entities()
        baseline = self._roster.entities.baseline()
        slot.link.send_message(baseline)
        slot.baseline_size = len(baseline)
        members = [member_fields(member) for member in self._roster.members.values()]
        roster = {"you": slot.character.id, "tick": simulation.tick, "members": members, "words": self._words.known}
        slot.link.send_message(json_message(Kind.ROSTER, rejoined=rejoined, **roster))
        slot.player = Player(slot.link, slot.character, simulation.tick, simulation.tick_rate, slot.sequence)
        slot.time_left = self._settings.timeout

    def _release(self, slot: PlayerSlot, cause: str) -> None:
        character, slot.character, slot.player = slot.character, None, None
        if character is None or character not in self._simulation.characters:
            return
        self._simulation.remove(character)
        self._causes[character.id] = cause
        self._absent = {ticket: each for ticket, each in self._absent.items() if each.until > self._now}
        if cause == "timeout":
            self._absent[slot.ticket] = _Absent(character, self._now + REJOIN_TIME)
        self._announce()

    def _announce(self) -> None:
        """Tell everyone how the roster has changed, whether by a connection or by the server's own code."""
        come, changed, gone = self._roster.changes()
        for member in gone:
            for slot in self._slots:
                if slot.character is not None and slot.character.id == member.id:
                    slot.character = None
                    slot.dismiss("removed by the server")
            self._tell(Kind.GONE, self._causes.pop(member.id, "leave"), member)
        for member in come:
            self._tell(Kind.MEMBER, self._causes.pop(member.id, "join"), member)
        for member in changed:
            self._tell(Kind.MEMBER, "", member)

    def _tell(self, kind: Kind, event: str, member: Member) -> None:
        self._send_events()
        fields = member_fields(member) if kind == Kind.MEMBER else {"id": member.id}
        self._broadcast(json_message(kind, event=event, **fields))
        if event:
            self._events.append(notice(self._simulation.tick, member.id, event, member.name))

    def _broadcast(self, data: bytes) -> None:
        for slot in self._slots:
            if slot.player is not None:
                slot.link.send_message(data)

    def _send_events(self) -> None:
        tick, shared = self._simulation.tick, [event for event in self._unsent if event.kind not in OWN_EVENTS]
        own: dict[int, list[Event]] = {}
        for event in self._unsent:
            if event.kind in OWN_EVENTS:
                own.setdefault(event.character, []).append(event)
        for slot in self._slots:
            if slot.player is not None and slot.character is not None and slot.character.id in own:
                slot.player.send_own_events(own[slot.character.id], tick)
        if any(event.entity for event in shared):
            self._entity_events_tick = tick
        if shared:
            self._broadcast(message(Kind.EVENTS, encode_events(shared, tick, self._words)))
        self._unsent = []

    def _send_entities(self) -> None:
        added = self._roster.entities.catch_up()
        if added:
            self._broadcast(added)

    def _send_snapshots(self) -> None:
        tick = self._snapshot_tick = self._simulation.tick
        self._send_events()
        slots = [(slot.player, slot.character) for slot in self._slots if slot.player and slot.character]
        if not slots:
            return
        self._send_entities()
        self._roster.look([player.snapshots for player, _ in slots])
        age = tick - self._entity_events_tick + 1
        news = self.on_damage is not None, age if age <= MAX_EVENTS_AGE else 0
        for player, character in slots:
            version = self._roster.members[character.id].version
            player.send_snapshot(tick, tick + self._share, self._now, self._roster.replication, version, *news)


def _identity(player: object) -> int:
    return player.id if isinstance(player, Character) else arguments.whole(player, "a player's id", 0, 1 << 62)
