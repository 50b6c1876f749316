"""A relay, its hosts and their guests, on loopback. The relay keeps real time, so the matches here do too."""

import random
import socket
import threading
import time
from contextlib import ExitStack

import pytest
from match import Match, yard
from pytest import approx
from test_web_port import Channel, page_client

import footwork as fw
from footwork.net.relay import wire
from footwork.net.relay.relay import Relay
from footwork.net.server.server import relay_of
from footwork.net.transport.identity import load_identity


class Running:
    def __init__(self, folder, port=0, web=False, **options):
        self.relay = Relay("127.0.0.1", port, load_identity(folder / "relay.pem"), **options)
        self.address, self.port, self.passed = str(self.relay.address), self.relay.address.port, bytearray()
        if web:
            self.relay.serve_pages(0, None, None)
        forward = self.relay.from_guest
        self.relay.from_guest = lambda data, place: (self.passed.extend(data), forward(data, place))
        self._done, self._thread = threading.Event(), threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while not self._done.is_set():
            self.relay.wait()
            self.relay.update(time.monotonic())

    def stop(self, crashes=False):
        if not self._done.is_set():
            self._done.set()
            self._thread.join()
            self.relay.rooms = {} if crashes else self.relay.rooms
            self.relay.close()


class PacedMatch(Match):
    def frame(self):
        time.sleep(self.dt)
        return super().frame()


@pytest.fixture
def world(tmp_path):
    with ExitStack() as stack:

        class World:
            def relay(self, **options):
                stack.callback((running := Running(tmp_path, **options)).stop)
                return running

            def host(self, relay, level=None, **options):
                match = PacedMatch(level, **options)
                match.code = stack.enter_context(match.server).listen_via(relay.address, identity=tmp_path / "host.pem")
                return match

            def guest(self, match, game=None, **options):
                player = match.seat(stack.enter_context(game or fw.connect(match.code, **options)))
                match.until(lambda: player.game.state == "playing", 20)
                return player

        yield World()


def test_guests_play_and_the_relay_can_read_none_of_it(world):
    rng, level = random.Random(1), yard()
    level.add_mesh(
        [(rng.uniform(9, 99), rng.random(), rng.random()) for _ in range(9000)],
        [range(at, at + 3) for at in range(0, 9000, 3)],
    )
    relay = world.relay()
    match = world.host(relay, level, password="open sesame")
    ana, bo = (world.guest(match, name=name, password="open sesame") for name in ("Anastasia", "Bo"))
    ana.keys = fw.Input((0, 1))
    ana.game.send("a secret")
    match.run(1)
    assert (bo.game.others[0].velocity, bo.game.level.triangles) == (approx((0, 0, -6), abs=0.2), level.triangles)
    assert ([event.text for event in match.events if event.text], match.server.relay_state) == (["a secret"], "open")
    assert len(relay.passed) > 2000
    assert [word for word in (b"a secret", b"open sesame", b"Anastasia") if word in relay.passed] == []


def test_a_wrong_room_or_fingerprint_is_named(world):
    match = world.host(world.relay())
    place, room, fingerprint = match.code.split("/")
    for code, why in [(f"{'0' * 20}/{fingerprint}", "no room with this code"), (f"{room}/{'0' * 64}", "fingerprint")]:
        match.seat(fw.connect(f"{place}/{code}"))
        with pytest.raises(fw.NetworkError, match=why):
            match.run(4)


def test_a_host_is_told_of_a_full_relay_a_wrong_one_and_a_code(world):
    relay = world.relay(max_rooms=1)
    code = world.host(relay).code
    for address, why in [(relay.address, "is full"), (relay.address[:-64] + "0" * 64, "fingerprint"), (code, "code")]:
        relay.address = address
        with pytest.raises(fw.NetworkError, match=why):
            world.host(relay)


@pytest.mark.parametrize("crashes", [False, True])
def test_play_goes_on_when_the_relay_restarts(world, crashes):
    relay = world.relay()
    match = world.host(relay)
    player = world.guest(match)
    relay.stop(crashes)
    world.relay(port=relay.port)
    player.keys = fw.Input((1, 0))
    match.until(lambda: player.character.velocity[0] > 5, 8)
    assert (match.count("timeout"), match.count("join"), match.server.relay_state) == (0, 1, "open")


def test_an_idle_room_is_closed_for_good(world):
    match = world.host(world.relay(idle=0.3))
    match.until(lambda: match.server.relay_state != "open", 5)
    assert match.server.relay_state == "closed: the relay closed the room: nobody came for 0.005 minutes"


def test_it_forwards_to_no_one_but_a_rooms_own_guests(world):
    relay = world.relay()
    first, second = world.host(relay), world.host(relay)
    with socket.socket(type=socket.SOCK_DGRAM) as guest:
        guest.settimeout(0.3)
        guest.sendto(wire.MARK + bytes.fromhex(first.code.split("/")[1]) + b"hello", ("127.0.0.1", relay.port))
        time.sleep(0.1)
        (header,) = next(iter(relay.relay.rooms.values()))._guests
        for match, text in [(second, b"from a stranger"), (first, b"from its host")]:
            relay_of(match.server).write(text, ("", header))
            match.run(0.1)
        assert guest.recv(99) == b"from its host"
        guest.sendto(wire.MARK + bytes(12), ("127.0.0.1", relay.port))
        with pytest.raises(TimeoutError):  # not even a refusal, which would be as large
            guest.recv(99)


def test_a_browser_that_reads_nothing_holds_up_no_other(world):
    match = world.host(world.relay(web=True))
    listener = relay_of(match.server)
    listener.publish({"index.html": b"game"})
    deaf, player = (world.guest(match, page_client(listener.url)) for _ in range(2))
    deaf.frozen = True
    for frame in range(150):
        for _ in range(60):
            match.server.send("x" * 1000, deaf.character.id if frame == 0 else deaf.game.player.id)
        match.frame()
    match.server.send("hello", player.character)
    assert match.until(lambda: "hello" in [event.text for event in player.events]) < 0.3
    stranger = Channel(listener.url[:-5] + "0000/")
    match.run(0.2, stranger.take)
    assert stranger.status == 403
