"""The delay that a relay adds on loopback, and its processor time with many players' traffic."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

import footwork as fw
from footwork.net.relay.guest import GuestLink
from footwork.net.relay.host import RelayListener, dial_relay
from footwork.net.transport.address import Address, parse_address
from footwork.net.transport.identity import Identity, load_identity
from footwork.net.transport.link import ClientLink, Link, Listener
from footwork.net.transport.quic import QuicClientLink, pinned
from footwork.net.transport.quic_listener import QuicListener
from footwork.net.transport.sockets import UdpSocket

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser import running

RATE, ROOM = 60, 20
INPUT, SNAPSHOT = bytes(45), bytes(400)  # 60 and 30 times a second, as in a busy match


class Room:
    """A host and its guests, with real QUIC and no game."""

    def __init__(self, listener: Listener, guests: list[ClientLink]) -> None:
        self.listener, self.guests, self.links = listener, guests, list[Link]()

    def run_host(self, answer: bytes | None) -> int:
        """With no answer of its own, it echoes. Returns how many datagrams came."""
        now, count = time.perf_counter(), 0
        self.links += [link for link, _ in self.listener.poll(now, lambda host: True)]
        for link in self.links:
            datagrams = link.receive(now)[1]
            for data in datagrams if answer is None else [answer] * bool(answer):
                link.send_datagram(data)
            link.flush(now)
            count += len(datagrams)
        self.listener.flush(now)
        return count

    def run_guests(self, data: bytes) -> int:
        now, count = time.perf_counter(), 0
        for link in self.guests:
            count += len(link.receive(now)[1])
            if data:
                link.send_datagram(data)
            link.flush(now)
        return count

    def connect(self) -> "Room":
        while self.run_guests(INPUT) < len(self.guests):
            time.sleep(0.01)
            self.run_host(SNAPSHOT)
            time.sleep(0.01)
        return self


def relayed(relay: Address, identity: Identity, guests: int) -> Room:
    listener = RelayListener(dial_relay(relay), identity)
    listener.wait_until_open(relay.place)
    code = relay._replace(fingerprint=identity.fingerprint, room=listener.room)
    return Room(listener, [GuestLink(code, 1 << 20, fw.Conditions(), time.perf_counter()) for _ in range(guests)])


def direct(identity: Identity) -> Room:
    own = UdpSocket("127.0.0.1", 0, True)
    theirs = UdpSocket(*own.socket.getsockname(), False)
    guest = QuicClientLink(pinned(identity.fingerprint), 1 << 20, theirs, fw.Conditions(), time.perf_counter())
    return Room(QuicListener(own, identity), [guest])


def round_trips(room: Room) -> list[float]:
    """In milliseconds."""
    times = []
    for _ in range(500):
        for _ in range(3):  # until nothing is on its way
            time.sleep(0.002)
            room.run_host(b"")
            room.run_guests(b"")
        began = time.perf_counter()
        room.run_guests(INPUT)
        while not room.run_guests(b""):
            room.run_host(None)
        times.append(1e3 * (time.perf_counter() - began))
    return sorted(times)


def carry(rooms: list[Room], process: psutil.Process, seconds: int) -> None:
    began, used, ups, downs = time.perf_counter(), sum(process.cpu_times()[:2]), 0, 0
    for tick in range(seconds * RATE):
        for room in rooms:
            downs += room.run_guests(INPUT)
            ups += room.run_host(SNAPSHOT if tick % 2 else b"")
        time.sleep(max(began + (tick + 1) / RATE - time.perf_counter(), 0.0))
    players, took = sum(len(room.guests) for room in rooms), time.perf_counter() - began
    share, sent = (sum(process.cpu_times()[:2]) - used) / seconds, players * seconds * RATE
    print(
        f"{players} players, for {seconds} s of traffic in {took:.1f} s: {share:.0%} of a core, so it carries", end=" "
    )
    print(f"{players / share:.0f}; {ups / sent:.1%} of inputs and {2 * downs / sent:.1%} of snapshots arrived")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=10)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        running("relay", "--port", 0, "--identity", "relay.pem", cwd=folder) as process,
    ):
        address, keys = parse_address(process.ways[0]), load_identity(Path(folder, "host.pem"))
        plain, through = round_trips(direct(keys).connect()), round_trips(relayed(address, keys, 1).connect())
        added = [statistics.median(through) - statistics.median(plain), through[-5] - plain[-5]]
        print("A round trip is longer by {:.2f} ms, and by {:.2f} ms at the 99th percentile".format(*added))
        everyone = [relayed(address, keys, ROOM).connect() for _ in range(options.players // ROOM)]
        carry(everyone, psutil.Process(process.pid), options.seconds)
