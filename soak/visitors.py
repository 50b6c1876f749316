"""The clients of the server soak. Those that misbehave reach into their link, since the public interface can't lie."""

import math
import random
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress

import footwork as fw
from footwork.net.protocol.messages import Kind

BUTTONS = (0, 0, fw.Button.JUMP, fw.Button.JUMP, fw.Button.CROUCH, fw.Button.FIRE)
# Seconds. The server gives up on a silent player after 10, so freezes fall on both sides of that.
LONGEST_STAY, LONGEST_FREEZE, LONGEST_JOIN = 6.0, 16.0, 30.0

Visit = Iterator[None]  # each step is a frame


class Clock:
    """The frame that is being played."""

    dt = 0.0

    def frames(self, seconds: float) -> Visit:
        while seconds > 0:
            yield
            seconds -= self.dt


class Player:
    """Runs, turns, jumps and fires at random."""

    def __init__(self, address: str, name: str, clock: Clock, seed: float) -> None:
        self.random, self.clock = random.Random(seed), clock
        self.game = fw.connect(address, name=name)
        self._input = fw.Input(move=(0, 1))

    def frame(self) -> None:
        if self.random.random() < 2 * self.clock.dt:
            self._input = fw.Input((0, 1), yaw=self.random.uniform(0, 360), buttons=self.random.choice(BUTTONS))
        self.game.update(self.clock.dt, self._input)

    def join(self) -> Visit:
        for _ in self.clock.frames(LONGEST_JOIN):
            self.frame()
            if self.game.state == "playing":
                return
            yield
        raise fw.NetworkError(f"a player is still {self.game.state} after {LONGEST_JOIN:g} s")

    def play(self) -> Visit:
        for _ in self.clock.frames(self.random.uniform(0, LONGEST_STAY)):
            self.frame()
            yield

    def vanish(self) -> None:
        self.game._link.abandon()


class Steady(Player):
    """Plays throughout, and notes the longest that it went without each sign of a working server."""

    def __init__(self, address: str, name: str, clock: Clock, seed: float) -> None:
        super().__init__(address, name, clock, seed)
        self.longest_wait: dict[str, float] = {}
        self._last: dict[str, tuple[object, float]] = {}

    def watch(self, seconds: float, companions: list["Steady"]) -> None:
        stats, seen = self.game.stats, {pose.id: pose.position for pose in self.game.others}
        self._note("a packet", stats.bytes_in, seconds)
        self._note("the server to move it", _metre(stats.server_position), seconds)
        for other in companions:
            if other is not self:
                place = seen.get(other.game.player.id)
                self._note(f"{other.game.player.name} to move", place and _metre(place), seconds)

    def _note(self, sign: str, value: object, seconds: float) -> None:
        before, waited = self._last.get(sign, (value, 0.0))
        self._last[sign] = value, (waited + seconds if value == before else 0.0)
        self.longest_wait[sign] = max(self.longest_wait.get(sign, 0.0), waited + seconds)


def _metre(position: tuple[float, float, float]) -> tuple[int, int]:
    return math.floor(position[0]), math.floor(position[2])


def damaged(data: bytes, rng: random.Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.randbytes(rng.randrange(4)) + data[at + rng.choice([0, 1, 1, 3, len(data)]) :]


def leave(player: Player) -> Visit:
    yield from player.join()
    player.game.conditions = fw.Conditions(latency=0.05, jitter=0.02, loss=0.1, reorder=0.05, duplicate=0.02)
    player.game.send("hello")
    yield from player.play()
    player.game.close()


def vanish(player: Player) -> Visit:
    yield from player.join()
    yield from player.play()


def vanish_while_joining(player: Player) -> Visit:
    for _ in range(player.random.randint(1, 4)):
        player.frame()
        yield


def freeze(player: Player) -> Visit:
    yield from player.join()
    yield from player.clock.frames(player.random.uniform(0, LONGEST_FREEZE))
    for _ in player.clock.frames(LONGEST_STAY):
        player.frame()
        yield
    yield from player.join()
    player.game.close()


def damage_inputs(player: Player) -> Visit:
    yield from player.join()
    for _ in player.play():
        replica = player.game._connection.replica
        packet = replica and replica.datagram(1.0)
        for _ in range(8):
            player.game._link.send_datagram(damaged(packet or b"", player.random))
        yield
    player.game.close()


def send_bad_messages(player: Player) -> Visit:
    rng = player.random
    if rng.random() < 0.7:
        yield from player.join()
    content = rng.choice([b"", b"{}", b"[" * 4000, rng.randbytes(200), bytes(100_000)])
    for _ in range(rng.choice([1, 300])):
        player.game._link.send_message(bytes([rng.choice([*Kind, Kind.TEXT, 255])]) + content)
    with suppress(fw.NetworkError):  # being turned away is what it deserves
        yield from player.play()


def send_noise(player: Player) -> Visit:
    """Beneath QUIC: random datagrams, and damaged copies of a real first one."""
    link, rng = player.game._link, player.random
    opening, server = link.connection.datagrams_to_send(0.0)[0]
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        for _ in player.clock.frames(1.0):
            for data in (damaged(opening, rng), *(rng.randbytes(rng.randrange(1500)) for _ in range(20))):
                udp.sendto(data, server)
            yield


HABITS: list[Callable[[Player], Visit]] = [
    leave,
    vanish,
    vanish_while_joining,
    freeze,
    damage_inputs,
    send_bad_messages,
    send_noise,
]
