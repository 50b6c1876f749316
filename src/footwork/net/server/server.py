"""`Server`: the authoritative simulation, which believes nothing but inputs."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from footwork import arguments
from footwork.attributes import ServerAttributes
from footwork.character.character import Character, actor_of
from footwork.character.event import Event, notice
from footwork.character.input import from_steps, steps_of
from footwork.character.profile import Profile
from footwork.codec.allowance import unlimited
from footwork.codec.bits import EPOCH_BITS
from footwork.codec.json_fields import get, read_json
from footwork.combat.damage import DamageRule
from footwork.combat.rewind import MAX_REWIND
from footwork.errors import FootworkError, Malformed, NetworkError
from footwork.local import MAX_FRAME
from footwork.net.client.client import Client, with_memory
from footwork.net.protocol.dequantize import Member, check_showable
from footwork.net.protocol.messages import (
    Kind,
    MatchSettings,
    checked_password,
    json_message,
    read_text,
    text_message,
)
from footwork.net.protocol.roster import member_fields, roster_events, starting_fields
from footwork.net.server.broadcast import Broadcast
from footwork.net.server.handshake import Handshake
from footwork.net.server.level_feed import LevelFeed
from footwork.net.server.player import Turn
from footwork.net.server.roster import Roster
from footwork.net.server.sight import Sight
from footwork.net.server.slot import PlayerSlot
from footwork.net.transport.address import DEFAULT_PORT, Address, parse_address
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.link import Admission, ClientLink, Link, Listener
from footwork.net.transport.memory import memory_pair
from footwork.simulation.simulation import Simulation, state_of
from footwork.view.frames import FrameChanges
from footwork.world.behavior import Behavior
from footwork.world.level import Level

if TYPE_CHECKING:
    from footwork.net.relay.host import RelayListener
    from footwork.net.transport.identity import Identity

MAX_PLAYERS = 256
HELLO_TIME = 5.0  # seconds that a connection may take to say who it is
# Seconds for which a player who timed out can come back as the same character.
REJOIN_TIME = 60.0


@dataclass
class _Absent:
    """A player who timed out."""

    character: Character
    until: float
    kicked: str | None = None  # and why


@dataclass
class _Baseline:
    """How things now are, for any client that starts to play."""

    world: bytes
    members: Sequence[object]


class Server(ServerAttributes):
    """The authoritative game. Call `update` from your loop; players come by `listen` or `connect_local`.

    A player is shown only the characters within `view_distance` and, with `line_of_sight`, those that it could see.
    """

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
        view_distance: float | None = None,
        line_of_sight: bool = False,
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
        self._handshake = Handshake(profile, self._settings, self._password, most)
        self._game, self._level, self._epoch = state_of(self._simulation), LevelFeed(level), 0
        self._game.on_restart, self._game.newcomers = self._restart, [profile]
        self._changes = FrameChanges(self._game)
        self._roster = Roster(self._simulation)
        self._listeners: list[Listener] = []
        self._listens = False
        self._relay: RelayListener | None = None
        self._slots: list[PlayerSlot] = []
        self._broadcast = Broadcast(self._settings, _sight(view_distance, line_of_sight), self._slots)
        self._absent: dict[str, _Absent] = {}  # by ticket
        self._causes: dict[int, str] = {}  # of comings and goings that aren't a plain join or leave
        self._events: list[Event] = []
        self._now = self._share = 0.0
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
        from footwork.net.transport.quic_listener import QuicListener
        from footwork.net.transport.sockets import UdpSocket, public_name

        if self._closed or self._listens:
            raise FootworkError("this server is closed" if self._closed else "this server is already listening")
        host, port = arguments.instance(host, str, "host"), arguments.whole(port, "port", 0, 65535)
        own = _identity_in(identity)
        udp = UdpSocket(host, port, True)
        self._listeners.append(QuicListener(udp, own))
        self._listens = True
        return str(Address(public_name(host, udp.socket), udp.socket.getsockname()[1], own.fingerprint))

    def listen_via(self, relay: str, *, identity: str | os.PathLike[str] | None = None) -> str:
        """Take real clients through the relay at that address, with no open port. Returns the code to give them.

        It waits up to 5 s for the relay. Clients give the code to `connect` in place of an address.
        """
        from footwork.net.relay.host import RelayListener, dial_relay

        if self._closed or self._relay is not None:
            raise FootworkError("this server is closed" if self._closed else "this server already has a relay")
        address, own = parse_address(relay, "relay"), _identity_in(identity)
        if address.room:
            raise NetworkError("that is a game's code; give the address that the relay printed")
        listener = RelayListener(dial_relay(address), own)
        listener.wait_until_open(address.place)
        self._listeners.append(listener)
        self._relay = listener
        return str(Address(address.host, address.port, own.fingerprint, listener.room))

    @property
    def relay_state(self) -> str | None:
        """After `listen_via`: "open"; "joining" while the relay is away; or "closed: " and why."""
        return None if self._relay is None else self._relay.state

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

        client = Client(dial, "the local server", name, self._password, profile or self._profile, conditions, behaviors)
        return with_memory(client, unlimited().megabytes)

    def update(self, dt: float) -> list[Event]:
        """Take in what has come, run the ticks that are due, and send. Returns their events, and the players'."""
        if self._closed:
            raise FootworkError("this server is closed")
        seconds, simulation = arguments.number(dt, "dt", 0.0, 1e9), self._simulation
        self._now += seconds
        self._share += min(seconds, MAX_FRAME) * simulation.tick_rate
        self._announce()
        self._receive(min(seconds, MAX_FRAME))
        self._announce()
        self._changes.begin_frame(min(seconds, MAX_FRAME) * simulation.tick_rate)
        while self._share >= 1.0 - 1e-9:
            self._share = max(self._share - 1.0, 0.0)
            self._changes.before_tick(self._share)
            if self._on_tick is not None:
                self._on_tick()
                self._announce()
            for slot in self._slots:
                if slot.player is not None:
                    slot.player.give_command(simulation.tick + 1)
            events = simulation.step()
            self._events += events
            self._broadcast.add_events(events)
        self._changes.end_frame()
        self._announce()  # a behaviour may have changed a profile
        turn = Turn(simulation.tick, simulation.tick + self._share, self._now, self.on_damage is not None)
        sent = set(self._broadcast.send_due(self._roster, turn))
        for slot in self._slots:
            slot.is_waiting = turn.sparing and slot.player is not None and slot.player not in sent
            if not slot.is_waiting:
                slot.link.flush(self._now)
        for listener in self._listeners:
            listener.flush(self._now)
        events, self._events = self._events, []
        return events

    def change_level(self, level: Level, *, profile: Profile | None = None) -> None:
        """As `Simulation.change_level`. Every client stays connected, and plays on as soon as the level has come.

        With a `profile`, all the players have that from now on.
        """
        if self._closed:
            raise FootworkError("this server is closed")
        self._game.check_whole()
        self._game.check_between_ticks("change_level")
        check_showable(self._profile if profile is None else arguments.instance(profile, Profile, "profile"))
        self._announce()
        if level is not self._level.level:  # one that is too large to send changes nothing
            self._level = LevelFeed(arguments.instance(level, Level, "level"))
        if profile is not None:
            self._profile = self._handshake.profile = profile
            self._game.newcomers = [profile]
            for character in [*self.players, *[absent.character for absent in self._absent.values()]]:
                character.profile = profile
        self._simulation.change_level(level)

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
            self._slots.clear()
            for listener in self._listeners:
                listener.flush(self._now)
                listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_slot(self, link: Link, host: str) -> None:
        self._slots.append(slot := PlayerSlot(link, host, self._settings.timeout))
        # Starting every counter from the tick means that a long-running server is no special case.
        slot.time_left, slot.sequence = HELLO_TIME, self._simulation.tick

    def _receive(self, seconds: float) -> None:
        admit = Admission(slot.host for slot in self._slots if slot.host and not slot.admitted)
        for listener in self._listeners:
            for link, host in listener.poll(self._now, admit):
                self._open_slot(link, host)
        tick = self._simulation.tick
        for slot in list(self._slots):
            slot.time_left -= seconds
            if slot.is_waiting and slot.link.is_quiet:
                continue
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
            clogged = slot.is_clogged
            if slot.link.ended or slot.time_left <= 0.0 or clogged:
                self._release(slot, "timeout" if slot.time_left <= 0.0 or clogged or slot.link.lost else "leave")
                slot.link.close(self._now)
                self._slots.remove(slot)

    def _obey(self, slot: PlayerSlot, data: bytes) -> None:
        kind, content = data[0] if data else None, data[1:]
        if kind == Kind.HELLO and not slot.admitted:
            self._handshake.greet(slot, content, self._slots, self._level)
        elif kind == Kind.READY and slot.admitted:
            # It says so of each level that it was offered, and the last may have changed meanwhile.
            if get(read_json(content), "level", str) == self._level.digest and slot.player is None:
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
        absent = self._absent.pop(slot.ticket, None)
        absent = absent if absent is not None and absent.until > self._now else None
        if absent is not None and absent.kicked is not None:
            slot.dismiss(absent.kicked)
            return
        if absent is not None:
            slot.character = absent.character
            self._game.take_back(actor_of(slot.character))
            self._causes[slot.character.id] = "rejoin"
        elif slot.character is None:
            slot.character = self._character_for(slot.name)
            if slot.character.id in self._roster.members:
                self._tell(Kind.MEMBER, "rejoin", self._roster.members[slot.character.id])
        elif slot.inherited:
            self._tell(Kind.MEMBER, "rejoin", self._roster.members[slot.character.id])
        rejoined, slot.inherited = slot.inherited or absent is not None, False
        self._game.players.add(slot.character.id)
        self._announce()
        self._broadcast.send_events(self._simulation.tick)
        slot.time_left = self._settings.timeout
        self._begin_play(slot, slot.character, self._baseline(), rejoined=rejoined)

    def _character_for(self, name: str, wanted: int = -1) -> Character:
        """One that a loaded game has for a player of that name, or else a new one."""
        free = self._game.players - {each.id for each in self.players}
        found = [self._simulation.character(identity) for identity in sorted(free, key=lambda it: (it != wanted, it))]
        named = [each for each in found if each is not None and each.name == name]
        return named[0] if named else self._simulation.spawn(self._profile, name=name)

    def _baseline(self) -> _Baseline:
        self._broadcast.send_entities(self._roster)
        listed = [*self._roster.members.values()]
        members = [member_fields(member, before) for member, before in zip(listed, [None, *listed], strict=False)]
        return _Baseline(self._level.baseline(self._roster.entities.baseline()), members)

    def _begin_play(self, slot: PlayerSlot, character: Character, baseline: _Baseline, **news: object) -> None:
        tick = self._simulation.tick
        slot.send_large(baseline.world)
        roster = {"you": character.id, "tick": tick, "epoch": self._epoch, "members": baseline.members}
        slot.link.send_message(json_message(Kind.ROSTER, words=self._broadcast.words.known, **roster, **news))
        slot.player = self._broadcast.new_player(slot.link, character, tick, slot.sequence, self._epoch)

    def _restart(self, loaded: bool, why: str = "") -> None:
        """Every client starts again from how things now are, and is sent all that it needs without having to ask."""
        simulation = self._simulation
        self._broadcast.send_events(simulation.tick)
        if self._level.level is not simulation.level:
            self._level = LevelFeed(simulation.level)
        self._level.catch_up()
        playing = [slot for slot in self._slots if slot.player is not None]
        for slot in self._slots:
            if slot.player is not None:
                slot.sequence, slot.player = slot.player.snapshots.sequence, None
            elif slot.admitted and slot.digest != self._level.digest:
                self._handshake.offer(slot, self._level)
        if loaded:
            self._share_out_characters()
        self._epoch, self._broadcast.tick = (self._epoch + 1) % (1 << EPOCH_BITS), simulation.tick
        self._renew_roster()
        for identity in self._game.players:
            if character := simulation.character(identity):  # it stands still until its player has caught up
                character.input = from_steps((0, 0, 0, *steps_of(character.input)[3:]))
        if not playing:
            return
        baseline = self._baseline()
        for slot in playing:
            if slot.character is not None and simulation.character(slot.character.id) is slot.character:
                slot.send_level(self._level)
                start = starting_fields(actor_of(slot.character), "load" if loaded else why)
                self._begin_play(slot, slot.character, baseline, restart=start)
            else:
                slot.character = None
                slot.dismiss("removed by the server")

    def _share_out_characters(self) -> None:
        """Those of a game that has been loaded."""
        held = [(slot, slot.character.id) for slot in self._slots if slot.character is not None]
        self._absent = {ticket: each for ticket, each in self._absent.items() if each.kicked is not None}
        for slot, _ in held:
            slot.character = None
        for slot, identity in held:
            slot.character = self._character_for(slot.name, identity)
            self._game.players.add(slot.character.id)

    def _renew_roster(self) -> None:
        """Clients find who has come and gone from their new rosters."""
        before, self._roster = {key: each.name for key, each in self._roster.members.items()}, Roster(self._simulation)
        after = {member.id: member.name for member in self._roster.changes()[0]}
        self._events += roster_events(self._simulation.tick, before, after)
        self._causes = {}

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
        """Tell everyone how the level and the roster have changed, by a connection or by the server's own code."""
        patch = self._level.catch_up()
        if patch is not None and patch.whole:
            self._restart(False, "edit")
        elif patch is not None and (playing := [slot for slot in self._slots if slot.player is not None]):
            edits = self._level.edits(patch)
            for slot in playing:
                slot.send_large(edits)
        come, changed, gone = self._roster.changes()
        for member in gone:
            self._game.players.discard(member.id)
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
        self._broadcast.send_events(self._simulation.tick)
        fields = member_fields(member) if kind == Kind.MEMBER else {"id": member.id}
        self._broadcast.tell_all(json_message(kind, event=event, **fields))
        if event:
            self._events.append(notice(self._simulation.tick, member.id, event, member.name))


def _sight(view_distance: object, line_of_sight: object) -> Sight | None:
    blocked = arguments.instance(line_of_sight, bool, "line_of_sight")
    distance = inf if view_distance is None or arguments.is_infinite(view_distance) else None
    distance = distance or arguments.number(view_distance, "view_distance", 1.0)
    return Sight(distance, blocked) if blocked or distance < inf else None


def _identity(player: object) -> int:
    return player.id if isinstance(player, Character) else arguments.whole(player, "a player's id", 0, 1 << 62)


def _identity_in(file: object) -> "Identity":
    from footwork.net.transport.identity import default_file, load_identity

    return load_identity(default_file() if file is None else Path(arguments.path(file, "identity")))


def add_listener(server: Server, listener: Listener) -> None:
    server._listeners.append(listener)  # noqa: SLF001


def relay_of(server: Server) -> "RelayListener | None":
    return server._relay  # noqa: SLF001


def has_password(server: Server) -> bool:
    return bool(server._password)  # noqa: SLF001
