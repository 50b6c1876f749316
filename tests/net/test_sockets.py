"""The real transport, on loopback."""

import os
import random
import socket
import threading
from pathlib import Path

import pytest
from match import BAD_LINK, IDLE, Masher, Match, yard
from pytest import approx, mark

import footwork as fw

KEPT_IDENTITY = Path(__file__).parents[1] / "stored" / "identity-v1.pem"


@pytest.fixture
def host(tmp_path):
    """Starts a match that listens."""
    matches = []

    def start(level=None, port=0, identity=tmp_path / "identity.pem", at="127.0.0.1", **options):
        match = Match(level, **options)
        match.address = match.server.listen(at, port, identity=identity)
        match.port = int(match.address.rpartition(":")[2].partition("/")[0])
        match.dial = lambda address=None, **options: match.seat(fw.connect(address or match.address, **options))
        matches.append(match)
        return match

    yield start
    for match in matches:
        match.server.close()
        for player in match.players:
            player.game.close()


def playing(match, player):
    match.until(lambda: player.game.state == "playing")
    return player


def test_two_players_see_each_other_and_talk(host):
    match = host(fw.load_level("gym"), password="sésame")
    first, second = (playing(match, match.dial(name=name, password="sésame")) for name in ("Ana", "Bo"))
    first.keys = fw.Input(move=(0, 1))
    first.game.send("hello")
    match.run(1)
    first.keys = IDLE
    match.run(1)
    (ana,) = second.game.others
    assert (ana.name, ana.position) == ("Ana", approx(first.character.position, abs=0.01))
    assert ([event.text for event in match.events if event.text], first.game.stats.corrections) == (["hello"], 0)
    first.game.close()
    first.frozen = True
    match.run(0.2)
    assert (second.game.others, match.count("leave")) == ([], 1)


def test_conditions_apply_on_top_of_sockets_and_datagrams_never_queue(host):
    """qh3 doesn't hold datagrams back for congestion. If it did, they would come late under loss."""
    match = host()
    player = playing(match, match.dial(conditions=fw.Conditions(**BAD_LINK)))
    player.keys = Masher(1)
    round_trips = match.run(60, lambda: player.game.stats.rtt)[300:]
    assert 0.09 < min(round_trips) <= max(round_trips) < 0.16
    assert player.game.stats.loss == approx(0.12, abs=0.07)
    assert player.game.stats.corrections <= 2


def test_play_resumes_within_a_second_of_a_blackout(host):
    match = host()
    player = playing(match, match.dial(conditions=fw.Conditions(0.05)))
    match.run(2)
    player.game.conditions = fw.Conditions(loss=1)
    match.run(3)
    player.game.conditions, player.keys = fw.Conditions(0.05), fw.Input(move=(1, 0))
    match.run(0.5)
    assert player.character.velocity[0] == approx(6)


def test_a_slow_client_on_a_lossy_link_hears_why_the_server_stopped(host):
    match = host()
    player = playing(match, match.dial(conditions=fw.Conditions(0.1, loss=0.1)))
    player.frozen = True
    for _ in range(20):
        match.run(0.25)
        player.frame(0.25)
    match.server.close()
    for _ in range(20):
        player.frame(0.25)
    assert player.game.state == "closed: the server stopped"


@mark.parametrize("ending", ["kick", "close", "leave"])
def test_a_last_message_arrives_before_the_goodbye(host, ending):
    match = host()
    player = playing(match, match.dial())
    match.run(1)
    if ending == "leave":
        player.game.send("bye")
        player.game.close()
        events = match.server.update(0.02)
    else:
        match.server.send("bye")
        if ending == "kick":
            match.server.kick(player.character)
            match.server.update(0.02)
        else:
            match.server.close()
        events = player.game.update(0.02, IDLE)
    assert ([event.text for event in events if event.text], player.game.state[:6]) == (["bye"], "closed")


def test_a_large_level_arrives_whole(host):
    rng, level = random.Random(1), yard()
    vertices = [(rng.uniform(9, 99), rng.uniform(0, 9), rng.uniform(9, 99)) for _ in range(90_000)]
    level.add_mesh(vertices, [(index, index + 1, index + 2) for index in range(0, 90_000, 3)])
    match = host(level)
    assert playing(match, match.dial()).game.level.triangles == level.triangles


def failure(match, seconds=6):
    with pytest.raises(fw.NetworkError) as raised:
        match.run(seconds)
    assert match.server.players == ()
    return str(raised.value)


@mark.parametrize(("given", "message"), [(None, "the server needs a password"), ("guess", "the password is wrong")])
def test_a_wrong_password_is_named(host, given, message):
    match = host(password="secret")
    match.dial(password=given)
    assert failure(match, 1) == f"can't join 127.0.0.1:{match.port}: {message}"


def test_a_wrong_fingerprint_is_named_and_the_password_is_never_sent(host):
    match = host(password="secret")
    player = match.dial(match.address[:-64] + "0" * 64, password="secret")
    assert "its fingerprint isn't the one in the address" in failure(match, 3)
    assert (player.game.stats.bytes_in, match.events) == (0, [])


def test_an_unreachable_server_is_named(host):
    match = host()
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        match.dial(f"127.0.0.1:{silent.getsockname()[1]}/{match.address[-64:]}")
        assert "no server answers there" in failure(match)


def test_a_port_in_use_is_named(host):
    port = host().port
    with pytest.raises(fw.NetworkError, match=f"can't listen on '127.0.0.1', port {port}"):
        host(port=port)


def test_ipv6(host):
    try:
        match = host(at="::1")
    except fw.NetworkError:
        pytest.skip("this machine has no IPv6 loopback")
    assert match.address.startswith("[::1]:")
    playing(match, match.dial())


def test_the_identity_lasts_and_is_private(host, tmp_path):
    first, second, other = host(), host(), host(identity=tmp_path / "new" / "other.pem")
    assert first.address[-64:] == second.address[-64:] != other.address[-64:]
    assert os.name == "nt" or (tmp_path / "identity.pem").stat().st_mode & 0o077 == 0


@mark.parametrize(
    "saved", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")], ids=["as is", "Notepad"]
)
def test_a_kept_identity_opens(host, tmp_path, saved):
    """The sample is for this test alone: its key is no secret."""
    (tmp_path / "kept.pem").write_bytes(saved(KEPT_IDENTITY.read_bytes()))
    match = host(identity=tmp_path / "kept.pem")
    assert match.address.endswith("/607df9286f5df86f6dfad6f46485777d03746eb200f0263db4d5cf1a0eae257a")
    playing(match, match.dial())


@mark.parametrize("size", [0, 100, 600])
def test_a_damaged_identity_is_named_and_kept(host, tmp_path, size):
    file = tmp_path / "cut.pem"
    file.write_bytes(KEPT_IDENTITY.read_bytes()[:size])
    with pytest.raises(fw.NetworkError, match=r"cut\.pem is not a server's identity"):
        host(identity=file)
    assert file.stat().st_size == size


class Relay:
    """Passes one client's datagrams to a server and back, and keeps them."""

    def __init__(self, port):
        self.socket, self.server, self.client = socket.socket(type=socket.SOCK_DGRAM), ("127.0.0.1", port), None
        self.socket.bind(("127.0.0.1", 0))
        self.socket.setblocking(False)
        self.kept = {"up": [], "down": []}
        self.frozen = False

    def frame(self, dt):
        for _ in range(1000):
            try:
                data, sender = self.socket.recvfrom(2048)
            except OSError:
                return
            self.client = self.client if sender == self.server else sender
            self.kept["down" if sender == self.server else "up"].append(data)
            self.socket.sendto(data, self.client if sender == self.server else self.server)

    @property
    def game(self):
        return self.socket

    def address(self, match):
        return f"127.0.0.1:{self.socket.getsockname()[1]}/{match.address[-64:]}"


def test_after_a_restart_old_packets_are_ignored(host):
    old = host()
    relay = Relay(old.port)
    old.players.append(relay)
    vanished = playing(old, old.dial(relay.address(old)))
    vanished.keys = Masher(1)
    old.run(1)
    stale = {way: list(kept) for way, kept in relay.kept.items()}
    old.server.close()

    new = host(port=old.port)
    new.players.append(relay)
    player = new.dial(relay.address(new))
    player.keys = fw.Input(move=(1, 0))
    assert new.until(lambda: new.server.players and player.character.velocity[0] > 1) < 1
    for way, place in (("up", relay.server), ("down", relay.client)):
        for data in stale[way]:
            relay.socket.sendto(data, place)
    new.run(7)
    assert (player.game.state, player.game.stats.corrections, len(new.server.players)) == ("playing", 0, 1)
    assert player.character.velocity == approx((6, 0, 0))


def test_a_player_finds_a_server_that_crashed_and_came_back(host):
    old = host(timeout=1)
    player = playing(old, old.dial(name="Ana"))
    old.server._listeners[0].close()  # as a crash does: no goodbye
    new = host(port=old.port)
    player = new.seat(player.game)
    new.until(lambda: new.server.players, seconds=2)
    player.keys = fw.Input(move=(1, 0))
    new.run(1)
    assert (player.character.name, player.character.velocity[0]) == ("Ana", approx(6))


def test_rubbish_and_forged_joins_disturb_nobody_and_take_no_place(host):
    match, rng = host(), random.Random(1)
    relay = Relay(match.port)
    match.players.append(relay)
    player = playing(match, match.dial(relay.address(match)))
    player.keys, most = Masher(1), 0
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        for _ in range(300):
            for _ in range(10):
                data = bytearray(rng.choice([*relay.kept["up"][:3], relay.kept["up"][-1], rng.randbytes(1300)]))
                data[rng.randrange(min(len(data), 30))] = rng.randrange(256)
                stranger.sendto(data[: rng.choice([0, 9, 40, 2000, 2000])], relay.server)
            match.frame()
            most = max(most, len(match.server._slots))
    match.run(6)
    assert (player.game.state, player.game.stats.corrections) == ("playing", 0)
    assert most == len(match.server._listeners[0]._sorter._peers) == 1


def test_waiting_to_join_blocks_until_play_or_a_clear_error(host):
    match, done = host(max_players=1), threading.Event()

    def serve():
        for _ in range(3000):
            if not done.wait(0.005):
                match.server.update(0.005)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        with fw.connect(match.address, wait=True) as game:
            assert (game.state, game.level.bounds) == ("playing", yard().bounds)
            assert [event.kind for event in game.update(0, IDLE)] == ["join"]
            with pytest.raises(fw.NetworkError, match="the server is full"):
                fw.connect(match.address, wait=True)
    finally:
        done.set()
        thread.join()
