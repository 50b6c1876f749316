"""`connect` and `Client`: `Local`'s loop, with the simulation on a server."""

import secrets
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from footwork import arguments
from footwork.argument_types import Ignorable, VectorLike
from footwork.attributes import ClientAttributes
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.profile import Profile
from footwork.codec.allowance import DEFAULT_MEGABYTES, Allowance
from footwork.codec.entities import BehaviorClasses
from footwork.errors import FootworkError, Malformed, NetworkError, printable
from footwork.geometry.vector import Vec
from footwork.local import MAX_FRAME, Local
from footwork.net.client.connection import Connection
from footwork.net.protocol import messages
from footwork.net.protocol.messages import TICKET_LENGTH, Kind, json_message
from footwork.net.transport.address import Address, parse_address
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.link import ClientLink
from footwork.profile import PRESETS, from_tables
from footwork.rate_limit import RateLimit
from footwork.view.camera import Camera
from footwork.view.drawn_world import DrawnRays
from footwork.view.entities import EntityPose
from footwork.view.latch import Latch
from footwork.view.pose import PlatformPose, Pose, PropPose
from footwork.world.behavior import Behavior
from footwork.world.level import Level
from footwork.world.world import Hit

# Seconds with no answer after which a connection is given up, and how many more are tried by one who was playing.
DIAL_TIME = 5.0
REDIALS = 4
MAX_REASON = 300
MAX_HELD_EVENTS = 65_536


@dataclass
class Stats:
    corrections: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    rtt: float = 0.0
    loss: float = 0.0
    margin: float = 0.0
    server_position: Vec = (0.0, 0.0, 0.0)


def connect(
    address: str,
    *,
    name: str = "",
    password: str | None = None,
    profile: Profile | None = None,
    conditions: Conditions | None = None,
    wait: bool = False,
    behaviors: Sequence[type[Behavior[Any, Any]]] = (),
    memory: int = DEFAULT_MEGABYTES,
) -> "Client":
    """Start to join the server at an address or a code that it gave. With `wait`, return once it is playing.

    Code never travels, so give a `profile` that has each move of your own, and the classes of your own `behaviors`.
    It refuses a level that would take more than `memory` megabytes.
    """
    megabytes = arguments.whole(memory, "memory", 128, 1 << 20)
    server = parse_address(address)
    dial = partial(_dial, server, (megabytes << 20) // 4)  # a message is held more than once
    client = with_memory(Client(dial, server.place, name, password, profile, conditions, behaviors), megabytes)
    if wait:
        wait_until_playing(client, lambda dt: None)
    return client


def with_memory(client: "Client", megabytes: int) -> "Client":
    client._connection.allowance = Allowance(megabytes)  # noqa: SLF001
    return client


def _dial(server: Address, max_message: int, conditions: Conditions, now: float) -> ClientLink:
    from footwork.net.relay.guest import GuestLink
    from footwork.net.transport.quic import QuicClientLink, pinned
    from footwork.net.transport.sockets import UdpSocket

    if server.room:
        return GuestLink(server, max_message, conditions, now)
    socket = UdpSocket(server.host, server.port, False)
    return QuicClientLink(pinned(server.fingerprint), max_message, socket, conditions, now)


class Client(ClientAttributes):
    """A player on a server, from `connect`. Until it is playing, it shows an empty level and a player at the origin."""

    def __init__(
        self,
        dial: Callable[[Conditions, float], ClientLink],
        place: str,
        name: str,
        password: str | None,
        profile: Profile | None,
        conditions: Conditions | None,
        behaviors: Sequence[type[Behavior[Any, Any]]] = (),
    ) -> None:
        self._dial, self._place = dial, place
        self._hello: dict[str, Any] = {
            "version": messages.VERSION,
            "name": messages.checked_name(name),
            "password": messages.checked_password(password),
            "ticket": secrets.token_hex(TICKET_LENGTH // 2),
        }
        self._profile = None if profile is None else arguments.instance(profile, Profile, "profile")
        self._conditions = _checked(conditions)
        self._stats = Stats()
        self._texts = RateLimit(messages.TEXT_RATE, messages.TEXT_BURST)
        self._unsent: list[bytes] = []
        self._state, self._closed_by_user = "joining", False
        self._now = self._silence = 0.0
        self._redials = 0
        self._placeholder = Local(Level(), from_tables(PRESETS["basic"]), name=name)
        self._connection = Connection(self._profile, BehaviorClasses(behaviors))
        self._rays = DrawnRays(self)
        self._frames = 0
        self._link = self._open()

    def update(self, dt: float, input: Input) -> list[Event]:
        """Call once a frame. Raises `NetworkError`, once, if the server can't be joined."""
        if self._closed_by_user:
            raise FootworkError("this game is closed")
        self._pump(arguments.number(dt, "dt", 0.0, 1e9), arguments.instance(input, Input, "input"))
        if self._state == "joining":
            return []
        events, self._connection.events = self._connection.events, []
        return events

    def send(self, text: str) -> None:
        """A message for the server's own code. It arrives once and in order, unless the connection is lost."""
        data = messages.text_message(text)
        if self._state.startswith("closed"):
            raise FootworkError("this game is closed")
        if not self._texts.take(self._now):
            raise FootworkError(f"a player can send at most {messages.TEXT_RATE:g} messages a second")
        self._unsent.append(data)

    @property
    def state(self) -> str:
        """Either "joining", "playing", or "closed: " and why."""
        return self._state

    @property
    def player(self) -> Pose:
        """The player's character as predicted, to draw."""
        shown = self._connection.shown
        return shown.prediction.view.pose if shown else self._placeholder.player

    @property
    def camera(self) -> Camera:
        """The first-person view. Its `follow` gives the third-person one."""
        shown = self._connection.shown
        if not shown:
            return self._placeholder.camera
        shown.prediction.view.boom.raycast = self.raycast
        return shown.prediction.view.camera

    @property
    def preview(self) -> Preview | None:
        """Of the arrow that the player is drawing."""
        return self._connection.shown.prediction.hero.preview if self._connection.shown else None

    @property
    def level(self) -> Level:
        """The server's."""
        shown = self._connection.shown
        return shown.prediction.simulation.level if shown else self._placeholder.level

    @property
    def profile(self) -> Profile:
        """The player's, with the server's settings."""
        shown = self._connection.shown
        return shown.prediction.hero.profile if shown else self._placeholder.profile

    @property
    def others(self) -> list[Pose]:
        """Every other character, to draw."""
        return list(self._connection.shown.others.poses) if self._connection.shown else []

    @property
    def platforms(self) -> list[PlatformPose]:
        """Every platform and movable collider, to draw."""
        return list(self._connection.shown.platforms) if self._connection.shown else []

    @property
    def props(self) -> list[PropPose]:
        """In the order that they were added to the level."""
        return self._connection.shown.entity_poses.view.props() if self._connection.shown else []

    @property
    def entities(self) -> list[EntityPose]:
        """In order of id, to draw."""
        return self._connection.shown.entity_poses.view.entities() if self._connection.shown else []

    def raycast(
        self,
        origin: VectorLike,
        direction: VectorLike,
        reach: float,
        *,
        radius: float = 0.0,
        characters: bool = False,
        ignore: Collection[Ignorable] = (),
    ) -> Hit | None:
        """As `Simulation.raycast`, with everything where it is drawn."""
        return self._rays.cast(self._frames, origin, direction, reach, radius, characters, ignore)

    @property
    def stats(self) -> Stats:
        """A copy of the figures about the link."""
        shown, stats = self._connection.shown, self._stats
        if shown is not None:
            rate = shown.prediction.simulation.tick_rate
            stats.rtt, stats.margin = shown.clock.rtt.middle / rate, shown.clock.margin / rate
            stats.loss, stats.server_position = shown.clock.loss_down, shown.prediction.server_position
            stats.corrections = self._connection.earlier_corrections + shown.prediction.corrections
        return replace(stats)

    @property
    def conditions(self) -> Conditions:
        """Set them to change the link in play."""
        return self._conditions

    @conditions.setter
    def conditions(self, value: Conditions | None) -> None:
        self._conditions = _checked(value)
        self._link.set_conditions(self._conditions)

    def close(self) -> None:
        """Tell the server, and leave."""
        self._end("you left")
        self._closed_by_user = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> ClientLink:
        self._silence = 0.0
        self._connection.suspend()
        link = self._dial(self._conditions, self._now)
        self._connection.outbox = [json_message(Kind.HELLO, level=self._connection.digest, **self._hello)]
        return link

    def _pump(self, dt: float, input: Input) -> None:
        if self._state.startswith("closed"):
            return
        self._now, self._frames = self._now + dt, self._frames + 1
        try:
            self._exchange(dt, input)
            self._watch_link()
        except Malformed as error:
            self._fail(f"the server sent what this game can't accept: {error}")
        except (FootworkError, ArithmeticError) as error:  # a refusal, or a state that the moves can't go on from
            self._fail(str(error))

    def _exchange(self, dt: float, input: Input) -> None:
        link, connection, heard = self._link, self._connection, self._link.heard
        incoming, datagrams = link.receive(self._now)
        self._stats.bytes_in += link.heard - heard
        # A long frame here is no sign that the server has gone.
        self._silence = 0.0 if link.heard != heard else self._silence + min(dt, MAX_FRAME)
        connection.update(self._now, dt, input, incoming, datagrams)
        del connection.events[:-MAX_HELD_EVENTS]
        self._state = "playing" if connection.is_playing else "joining"
        if connection.is_playing:
            connection.outbox, self._unsent, self._redials = connection.outbox + self._unsent, [], REDIALS
        for data in connection.outbox:
            self._stats.bytes_out += len(data)
            link.send_message(data)
        has_messages, connection.outbox = bool(connection.outbox), []
        datagram = connection.replica.datagram(dt) if connection.replica else None
        if datagram is not None:
            self._stats.bytes_out += len(datagram)
            link.send_datagram(datagram)
        # Each packet costs a crowded server, even one that only acknowledges.
        if datagram is not None or has_messages or not (connection.replica and connection.replica.clock.is_sparing):
            link.flush(self._now)

    def _watch_link(self) -> None:
        link = self._link
        if not link.ended and self._silence < (max(self._connection.timeout, 1.0) if link.heard else DIAL_TIME):
            return
        if self._redials == 0:
            silent = "it stopped answering" if self._connection.shown or link.heard else "no server answers there"
            raise NetworkError(link.ended or f"{silent} (timed out)")
        link.abandon()
        self._redials, self._state = self._redials - 1, "joining"
        self._link = self._open()

    def _fail(self, why: str) -> None:
        self._end(printable(why[:MAX_REASON]))
        if self._connection.shown is None:
            raise NetworkError(f"can't join {self._place}: {printable(why[:MAX_REASON])}") from None

    def _end(self, why: str) -> None:
        if not self._state.startswith("closed"):
            for data in self._unsent if self._state == "playing" else ():
                self._link.send_message(data)
            self._state = f"closed: {why}"
            self._link.send_message(json_message(Kind.BYE, why=""))
            self._link.close(self._now)


def ticket_of(client: Client, earlier: str = "") -> str:
    """The secret by which a server knows it. Before its first update, it can take up an `earlier` client's."""
    hello, connection = client._hello, client._connection  # noqa: SLF001
    if len(earlier) == TICKET_LENGTH:
        hello["ticket"] = earlier
        connection.outbox = [json_message(Kind.HELLO, level=connection.digest, **hello)]
    return str(hello["ticket"])


def digest_of(client: Client) -> str:
    """Of the level that it is showing."""
    return client._connection.shown_digest  # noqa: SLF001


def controls_of(client: Client) -> tuple[Latch, Character] | None:
    replica = client._connection.replica  # noqa: SLF001
    return (replica.latch, replica.prediction.hero) if replica and replica.prediction.started else None


def wait_until_playing(client: Client, meanwhile: Callable[[float], object]) -> None:
    """The events so far are kept for the first `update`."""
    last = time.perf_counter()
    while client.state == "joining":
        time.sleep(0.002)
        before, last = last, time.perf_counter()
        meanwhile(last - before)
        client._pump(last - before, Input())  # noqa: SLF001


def _checked(conditions: Conditions | None) -> Conditions:
    return Conditions() if conditions is None else arguments.instance(conditions, Conditions, "conditions")
