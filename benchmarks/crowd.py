"""A server's CPU time with many real QUIC clients on loopback, beside a bare qh3 loop with the same traffic.

The clients have a process of their own, which takes turns with the server, a tick each. A few are whole games. The rest
join as games do and then send what a game would, but predict nothing, since that would take many cores. After each
short spell of play the bare loop repeats its traffic, so that a slow spell of the machine falls on both.
"""

import argparse
import multiprocessing
import os
import random
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import accumulate
from multiprocessing.connection import Connection
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from qh3.quic.connection import QuicConnection

import footwork as fw
from footwork.character.character import actor_of
from footwork.character.command import LAG_STEPS, Command
from footwork.character.input import steps_of
from footwork.codec.bits import unwrap
from footwork.net.protocol.inputs import InputPacket, Run, encode_inputs
from footwork.net.protocol.snapshots import Snapshot, decode_snapshot
from footwork.net.transport.address import Address
from footwork.net.transport.identity import load_identity
from footwork.net.transport.quic import QuicClientLink, configuration, pinned
from footwork.net.transport.sockets import UdpSocket

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from match import Masher

RATE = 60
SPELL, SETTLING = 30, 6  # ticks, and spells
WHOLE_GAMES = 2
LAGS = (9 * LAG_STEPS, LAG_STEPS // 2)
# The server has the last to itself, where the system lets a process choose.
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
Counts = np.ndarray  # for each client: the bytes and the snapshots sent to it, and its packets of inputs
FIRE, JUMP, CROUCH = fw.Button.FIRE, fw.Button.JUMP, fw.Button.CROUCH
SHOOTING = (0, JUMP, CROUCH, FIRE, FIRE, FIRE | JUMP)


@dataclass
class Traffic:
    """The sizes of what one client and the server sent each other in one tick."""

    up: list[int] = field(default_factory=list)
    down: list[int] = field(default_factory=list)
    stream: list[int] = field(default_factory=list)


def battlefield(width: float) -> fw.Level:
    """Walled, with a block for each 200 square metres."""
    rng, level, half = random.Random(1), fw.Level(), width / 2
    level.add_box((-half, -1, -half), (half, 0, half))
    for side in (-half - 1, half):
        level.add_box((side, 0, -half), (side + 1, 12, half))
        level.add_box((-half, 0, side), (half, 12, side + 1))
    for _ in range(int(width * width / 200)):
        x, z = rng.uniform(-half, half - 6), rng.uniform(-half, half - 6)
        level.add_box((x, 0, z), (x + rng.uniform(1, 6), rng.uniform(0.3, 5), z + rng.uniform(1, 6)))
    for _ in range(256):
        level.add_spawn((rng.uniform(1 - half, half - 1), 5, rng.uniform(1 - half, half - 1)))
    return level


def keep_to(cores: list[int]) -> None:
    if cores:
        os.sched_setaffinity(0, cores)


def note_sizes(link: QuicClientLink, log: list[list[Traffic]], client: int) -> None:
    send, receive = link.send_datagram, link.receive

    def sending(data: bytes) -> None:
        log[-1][client].up.append(len(data))
        send(data)

    def receiving(now: float) -> tuple[list[bytes], list[bytes]]:
        messages, datagrams = receive(now)
        log[-1][client].stream += map(len, messages)
        log[-1][client].down += map(len, datagrams)
        return messages, datagrams

    link.send_datagram, link.receive = sending, receiving


class Puppet:
    """Takes over a game's link. It plays, acknowledges snapshots, and asks for its state when it has been hurt."""

    def __init__(self, game: fw.Client) -> None:
        replica = game._connection.replica
        self._link, self._now, self._sequences = game._link, game._now, replica._sequences
        self._tick, self._last = replica.prediction.tick + 2, replica.prediction.last_command
        self._runs: list[Run] = []
        self._snapshot: Snapshot | None = None
        self._is_hurt = False

    def update(self, dt: float, keys: fw.Input) -> None:
        self._now, self._tick, steps = self._now + dt, self._tick + 1, steps_of(keys)
        for snapshot in map(decode_snapshot, self._link.receive(self._now)[1]):
            self._is_hurt, self._snapshot = (self._snapshot or snapshot).vitals != snapshot.vitals, snapshot
        self._last = Command(steps, steps[6] & ~self._last.steps[6], LAGS)
        self._runs.append(Run(self._last, 1))
        assert not self._link.ended, self._link.ended
        if (last := self._snapshot) and not (last.sparing and self._tick % max(last.interval // 2, 2)):
            del self._runs[: unwrap(last.tick, self._tick) + last.received - self._tick]
            packet = InputPacket(next(self._sequences), self._tick, last.sequence, self._is_hurt, self._runs)
            self._link.send_datagram(encode_inputs(packet))
            self._link.flush(self._now)


class Clients:
    """Each method is one frame of them all."""

    def __init__(self, players: int, address: str, bare_address: Address) -> None:
        self._players, self._address, self._games = players, address, []
        self._keys = [Masher(seed, SHOOTING) for seed in range(players)]
        self._log: list[list[Traffic]] = []
        sockets = [UdpSocket(bare_address.host, bare_address.port, False) for _ in range(players)]
        options = pinned(bare_address.fingerprint)
        self._bare = [QuicClientLink(options, 1 << 20, each, fw.Conditions(), 0.0) for each in sockets]
        for link in self._bare:
            link.send_message(b"hello")  # opens the stream

    def join(self) -> bool:
        """Returns whether all have."""
        for index, game in enumerate(self._games):
            if index >= WHOLE_GAMES and not isinstance(game, Puppet) and game.state == "playing":
                self._games[index] = Puppet(game)
        joining = sum(not isinstance(game, Puppet) and game.state != "playing" for game in self._games)
        if len(self._games) < self._players and joining < 12:
            self._games.append(fw.connect(self._address))
            note_sizes(self._games[-1]._link, self._log, len(self._games) - 1)
        self.play()
        return len(self._games) == self._players and not joining

    def play(self) -> list[Traffic]:
        self._log[:] = [[Traffic() for _ in self._games]]
        for game, keys in zip(self._games, self._keys, strict=False):
            game.update(1 / RATE, keys(1 / RATE))
            assert isinstance(game, Puppet) or not game.state.startswith("closed"), game.state
        return self._log[0]

    def repeat(self, now: float, traffic: list[Traffic]) -> int:
        """Over the bare links. Returns the bytes that those have ever heard."""
        for link, sizes in zip(self._bare, traffic, strict=True):
            link.receive(now)
            for size in sizes.up:
                link.send_datagram(bytes(size))
            if sizes.up or now < SPELL / RATE:
                link.flush(now)
        return sum(link.heard for link in self._bare)


def obey(pipe: Connection, cores: list[int], *arguments: Any) -> None:
    keep_to(cores)
    clients = Clients(*arguments)
    for method, *values in iter(pipe.recv, None):
        pipe.send(getattr(clients, method)(*values))


class BareServer:
    """The least that qh3 needs: a connection for each address, flushed only when there is something to send."""

    def __init__(self, identity: Path) -> None:
        keys, self.options = load_identity(identity), configuration(is_client=False)
        self.options.load_cert_chain(keys.certificate, keys.key)
        self.socket = UdpSocket("127.0.0.1", 0, True)
        self.address = Address(*self.socket.socket.getsockname(), keys.fingerprint)
        self.connections: dict[object, QuicConnection] = {}

    def update(self, now: float, traffic: list[Traffic]) -> None:
        for data, place in self.socket.read():
            if place not in self.connections:
                first_id = data[6 : 6 + data[5]]
                self.connections[place] = QuicConnection(
                    configuration=self.options, original_destination_connection_id=first_id
                )
            self.connections[place].receive_datagram(data, place, now)
            while self.connections[place].next_event() is not None:
                pass
        for connection, sizes in zip(self.connections.values(), traffic, strict=False):
            if not (sizes.down or sizes.stream or now < SPELL / RATE):  # the first spell is for handshakes
                continue
            timer = connection.get_timer()
            if timer is not None and timer <= now:
                connection.handle_timer(now)
            for size in sizes.down:
                connection.send_datagram_frame(bytes(size))
            if sizes.stream:
                connection.send_stream_data(
                    0, b"".join(size.to_bytes(4, "little") + bytes(size) for size in sizes.stream)
                )
            for data, place in connection.datagrams_to_send(now):
                self.socket.write(data, place)


def timed(update: Callable[..., object], *arguments: object) -> float:
    began = process_time()
    update(*arguments)
    return process_time() - began


def measure(server: fw.Server, players: int, spells: int, identity: Path) -> tuple[list[float], list[float], Counts]:
    """The seconds of each tick, those of the bare loop's, and the traffic, once both have settled."""
    bare = BareServer(identity)
    ours, theirs = multiprocessing.Pipe()
    arguments = (theirs, CORES[:-1], players, server.listen(port=0, identity=identity), bare.address)
    multiprocessing.get_context("spawn").Process(target=obey, args=arguments, daemon=True).start()
    theirs.close()

    def clients(*order: object) -> Any:
        ours.send(order)
        return ours.recv()

    seconds, bare_seconds, sent, heard = [], [], [], 0
    with server, closing(bare.socket):
        while not clients("join"):
            server.update(1 / RATE)
        for spell in range(SETTLING + spells):
            log = []
            for _ in range(SPELL):
                seconds.append(timed(server.update, 1 / RATE))
                log.append(clients("play"))
            for traffic in log if spell else [[Traffic()] * players] * SPELL:  # the first is for handshakes
                now = len(bare_seconds) / RATE
                bare_seconds.append(timed(bare.update, now, traffic))
                sent.append([(sum(each.down + each.stream), len(each.down), len(each.up)) for each in traffic])
                heard = clients("repeat", now, traffic)
        ours.send(None)
        assert len(server.players) == players, "some were dropped"
        assert sum(actor_of(each).state.shots for each in server.players) > players, "they hardly fired"
    counted = slice(SETTLING * SPELL, None)
    counts = np.sum(sent[counted], axis=0)
    assert heard >= counts[:, 0].sum(), "the bare loop lost datagrams, so it did less work"
    return seconds[counted], bare_seconds[counted], counts


def lateness(seconds: list[float]) -> list[float]:
    """How long after its time each tick would start, if they ran in real time."""
    return list(accumulate(seconds, lambda late, took: max(late + took - 1 / RATE, 0.0), initial=0.0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[16, 64, 128, 256])
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--width", type=float, default=400, help="of the level, in metres; 30 is one room")
    parser.add_argument("--view-distance", type=float)
    parser.add_argument("--line-of-sight", action="store_true")
    options = parser.parse_args()
    keep_to(CORES[-1:])
    ticks = "Mean tick, ms | 99th percentile | Start late by, the same | Over bare qh3"
    print(f"| Players | {ticks} | Snapshots, inputs a second | Bytes a second: mean, most |\n{'|---' * 7}|")
    view = {"view_distance": options.view_distance, "line_of_sight": options.line_of_sight}
    with tempfile.TemporaryDirectory() as folder:
        for players in options.players:
            server = fw.Server(battlefield(options.width), fw.load_profile("shooter"), max_players=players, **view)
            spells = options.seconds * RATE // SPELL
            seconds, bare, counts = measure(server, players, spells, Path(folder, "identity.pem"))
            mean, (sent, snapshots, inputs) = np.mean(seconds), counts.T / options.seconds
            slow, late = (1e3 * np.percentile(each, 99) for each in (seconds, lateness(seconds)))
            times = f"{1e3 * mean:.1f} | {slow:.1f} | {late:.1f} | {mean / np.mean(bare):.2f}"
            rates = f"{snapshots.mean():.0f}, {inputs.mean():.0f} | {sent.mean():,.0f}, {sent.max():,.0f}"
            print(f"| {players} | {times} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
