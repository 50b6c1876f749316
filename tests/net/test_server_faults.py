"""A server among real sockets and pipes, and a client that is sent a crafted level."""

import json
import re
import socket
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from match import yard
from pytest import approx, mark
from test_sockets import Relay, host, playing  # noqa: F401

import footwork as fw
from footwork.net import transport
from footwork.net.transport.sockets import UdpSocket

linux_only = mark.skipif(sys.platform != "linux", reason="needs Linux's pipes, /proc or 127.0.1.1")


@linux_only
@mark.parametrize("reader", ["gone", "blocked"])
def test_it_runs_on_whatever_the_reader_of_its_output_does(tmp_path, reader):
    command = [sys.executable, "-m", "footwork", "serve", "gym", "--port", "0", "--identity", "id.pem"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            address = [server.stdout.readline() for _ in range(4)][2].split()[-1].decode()
            if reader == "gone":
                server.stdout.close()
            else:
                import fcntl

                size = fcntl.fcntl(server.stdout, fcntl.F_SETPIPE_SZ, 4096)
                with open(f"/proc/{server.pid}/fd/1", "wb", buffering=0) as pipe:
                    pipe.write(bytes(size))
            for name in ("Ana", "Bo", "Cy"):
                with fw.connect(address, name=name, wait=True) as game:
                    assert game.state == "playing"
        finally:
            server.terminate()
        assert server.wait(10) == 0


@linux_only
@mark.parametrize(("at", "called"), [("0.0.0.0", "127.0.1.1"), ("::", "127.0.1.1"), ("::", "[::1]")])
def test_on_all_addresses_it_answers_from_the_one_that_was_called(host, at, called):  # noqa: F811
    try:
        match = host(at=at)
        UdpSocket(called.strip("[]"), 9, False).close()
    except fw.NetworkError:
        pytest.skip("this machine has no IPv6")
    playing(match, match.dial(f"{called}:{match.port}/{match.address[-64:]}"))


def move_to_another_port(game):
    link = game._link
    old, link.socket = link.socket, UdpSocket(*link.socket.place, False)
    old.close()


def test_a_client_can_change_its_port_again_and_again(host):  # noqa: F811
    match = host()
    player = playing(match, match.dial())
    for way in (1, -1) * 10:
        move_to_another_port(player.game)
        player.keys, before = fw.Input((way, 0)), player.game.stats.bytes_in
        match.run(0.4)
        assert (player.game.stats.bytes_in > before, player.character.velocity[0]) == (True, approx(6 * way))


def test_little_is_sent_to_a_new_address_that_does_not_answer(host):  # noqa: F811
    match = host()
    player = playing(match, match.dial())
    move_to_another_port(player.game)
    player.frame(1 / 60)
    player.frozen = True
    for _ in range(50):
        match.server.send("x" * 1000)
        match.frame()
    assert 0 < sum(len(data) for data, _ in player.game._link.socket.read()) < 600


def test_a_flood_of_first_packets_whose_answers_go_unread_keeps_nobody_out(host):  # noqa: F811
    match = host()
    match.players.append(relay := Relay(match.port))
    playing(match, match.dial(relay.address(match)))
    first = bytearray(relay.kept["up"][0])
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        player = match.dial()
        for frame in range(30):
            for number in range(100):
                first[6:10] = struct.pack("<HH", frame, number)
                stranger.sendto(first, relay.server)
            match.frame()
        assert len(stranger.recv(2000)) < len(first) // 10
    assert (player.game.state, len(match.server._slots)) == ("playing", 2)


JOIN = """
import hashlib, re, sys, footwork as fw
from footwork.net.transport.sockets import UdpSocket
with fw.Server(fw.Level(), fw.load_profile("basic")) as server:
    feed = server._level
    feed.base = b"\\3" + sys.stdin.buffer.read()
    feed.digest = hashlib.sha256(feed.base).hexdigest()
    game = fw.connect(server.listen(port=0, identity=sys.argv[1]))
    try:
        for _ in range(600):
            server.update(0.004), game.update(0.004, fw.Input())
    except fw.NetworkError as error:
        print(error)
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) >> 10)
"""
BALL = {"kind": "entity", "shape": "ball", "size": 1, "at": [0, 0, 0]}
TILES = {"id": 1, "kind": "tiles", "origin": [0, 0, 0], "size": [1, 1]}
CRAFTED = {
    "lists": lambda: {"junk": [[]] * 8_000_000},
    "triangles": lambda: {"pieces": [{"id": 1, "kind": "solid", "triangles": 2_000_000}]},
    "tiles": lambda: {"planar": True, "pieces": [TILES | {"rows": [[2 * y, *range(800)] for y in range(400)]}]},
    "balls": lambda: {"pieces": [BALL | {"id": 1 + number, "slot": number} for number in range(65_000)]},
}


@linux_only
@mark.parametrize("name", CRAFTED)
def test_a_crafted_level_is_refused_before_it_takes_512_megabytes(tmp_path, name):
    plain = {"planar": False, "up": [0.0, 1.0, 0.0], "default_gravity": True, "pixels_per_meter": 1.0, "pieces": []}
    header = json.dumps(plain | CRAFTED[name](), separators=(",", ":")).encode()
    data = zlib.compress(struct.pack("<I", len(header)) + header + bytes(144_000_000 * (name == "triangles")), 1)
    said = subprocess.check_output([sys.executable, "-c", JOIN, tmp_path / "id.pem"], input=data).decode()
    assert "its level would take over 512 MB here" in said
    assert int(said.split()[-1]) < 512


def test_more_memory_can_be_allowed_and_removed_pieces_give_theirs_back(host):  # noqa: F811
    level = yard()
    level.add_mesh([(index % 3, 9, index % 2) for index in range(3)], [(0, 1, 2)] * 200_000)
    match = host(level)
    match.dial(memory=128)
    with pytest.raises(fw.NetworkError, match=re.escape("give more to connect() as memory=")):
        match.run(5)
    player = playing(match, match.dial(memory=140))
    for _ in range(5):
        piece = level.add_mesh([(index % 3, 20, index % 2) for index in range(3)], [(0, 1, 2)] * 15_000)
        match.run(0.3)
        level.remove(piece)
        match.run(0.1)
    assert player.game.state == "playing"


def test_the_transports_use_nothing_private_of_their_libraries():
    for file in Path(transport.__file__).parent.rglob("*.py"):
        assert re.findall(r"(?<!self)(?<!super\(\))\._[a-z]\w*", file.read_text(encoding="utf-8")) == [], file
