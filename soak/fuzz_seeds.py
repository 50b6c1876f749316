"""Real traffic, levels and recordings for the fuzzer to start from, in the form that its targets take."""

import random
import tempfile
import zlib
from pathlib import Path

from fuzz_targets import (
    BREAK,
    DATAGRAM,
    ENTITIES,
    FRAME,
    GUEST,
    HEADER_END,
    MESSAGE,
    PACKED,
    PLAY,
    PROFILE,
    PROFILES,
    STATE,
    quarry,
    room,
    yard,
)
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.typing import Origin
from websockets.uri import parse_uri

import footwork as fw
from footwork.character.character import actor_of
from footwork.codec.container import LENGTH
from footwork.codec.level import encode_level
from footwork.entities import Breakable, Crumble, Door, Hurt, Pickup, Push, Pushable, Switch, Teleport
from footwork.formats.saved_game import HEAD
from footwork.net.protocol.messages import VERSION, Kind, json_message
from footwork.net.relay.wire import GUEST as GUEST_HEADER
from footwork.net.relay.wire import Say, about
from footwork.net.transport.link import Link
from footwork.recording import container

EVERYTHING = fw.Input(move=(1, 1), pitch=-30, slot=1, buttons=fw.Button.HOOK | fw.Button.FIRE | fw.Button.CROUCH)


def furnished() -> fw.Level:
    """With one of everything that a level can have."""
    level = yard()
    level.add_spawn((0, 0, 0))
    level.add_box((2, 0, -1), (3, 1, 1), name="crate", movable=True, color=(1, 0, 0))
    level.add_box((-3, 0, -3), (1, 0.1, 1), motion=fw.Motion([(1, 0, 0)], spin=20), one_way=True)
    level.add_goal((-1, 0, -2), (1, 1, -0.05), name="goal")
    level.add_checkpoint((-1, 0, -1), (1, 1, 1))
    level.add_hazard((5, 0, 5), (6, 1, 6))
    level.add_climbable((-1, 0, 1), (1, 3, 2))
    level.add_gravity(toward=(0, -30, 0), reach=40)
    level.add_gravity(box=((8, 0, 8), (9, 2, 9)), direction=(1, 0, 0), priority=1)
    level.add_prop((1, 1, 1))
    level.add_entity(
        Switch(hold=1), Hurt(damage=1), Push(velocity=(0.1, 0, 0)), box=((-1, 0, -1), (1, 1, 1)), name="on"
    )
    level.add_entity(Door(opened_by="on"), Breakable(), Crumble(), box=((-1, 0, -5), (1, 2, -4)), solid=True)
    level.add_entity(Pickup(item="coin"), ball=((0, 1, 0), 0.3))
    level.add_entity(Teleport(target="on"), mesh=([(4, 0, 4), (5, 0, 4), (4, 1, 4)], [(0, 1, 2)]))
    return level


def add_crate(simulation: fw.Simulation, x: float) -> None:
    simulation.add_entity(Pushable(), box=((x, 2, -0.5), (x + 1, 3, 0.5)), solid=True)


def planar() -> fw.Level:
    level = quarry()
    level.add_polygon([(-9, -1), (9, -1), (9, 2), (3, 0), (-9, 0)])
    return level


def edit(level: fw.Level) -> None:
    level.add_box((-7, 0, -1), (-6, 1, 1), surface=fw.Surface(flow=(1, 0, 0)))
    level.add_box((-7, 2, -1), (-6, 3, 1), motion=fw.Motion([(1, 0, 0)]))
    level.remove(level.pieces[1])
    for tiles in level.tiles:
        tiles.clear((-3, -1))


def traffic(level: fw.Level, profile: fw.Profile) -> tuple[bytes, bytes]:
    """What a client sends in the first moments of a game, and what its server does."""
    up: list[bytes] = []
    down: list[bytes] = []
    with fw.Server(level, profile) as server:
        bot, game = server.simulation.spawn(profile, at=(0, 0, -3)), server.connect_local(name="Ana")
        bot.input = EVERYTHING
        add_crate(server.simulation, 1)
        _tap(game._link, up)
        _tap(server._slots[0].link, down)
        game.send("hello")
        for frame in range(10):
            server.update(FRAME)
            game.update(FRAME, PLAY)
            if frame == 5:
                version = server._roster.members[game.player.id].version
                tick = server.simulation.tick.to_bytes(8, "little")
                down.append(STATE + tick + LENGTH.pack(version) + actor_of(server.players[0]).record().pack())
                server.players[0].hurt(5, by=bot)
                server.send("welcome")
                add_crate(server.simulation, -2)
                server.simulation.spawn(profile, at=(4, 0, 0))
            elif frame == 6:
                edit(level)
            elif frame == 7:
                server.change_level(level)
            elif frame == 8:
                server.kick(bot)
        game.close()
    return BREAK.join(up), BREAK.join(down)


def _tap(link: Link, pieces: list[bytes]) -> None:
    for method, kind in (("send_message", MESSAGE), ("send_datagram", DATAGRAM)):
        send = getattr(link, method)
        setattr(link, method, lambda data, send=send, kind=kind: (pieces.append(_plain(kind, data)), send(data)))


def _plain(kind: bytes, data: bytes) -> bytes:
    if kind == MESSAGE and data[0] in (Kind.EDITS, Kind.BASELINE):
        return PACKED + data[:1] + _plain_level(data[1:])
    return ENTITIES + zlib.decompress(data[1:]) if kind == MESSAGE and data[0] == Kind.ENTITIES else kind + data


def states() -> list[bytes]:
    """From random play, one for each preset in each mode."""
    found, rng = {}, random.Random(0)
    for number, profile in enumerate(PROFILES):
        game = fw.Local(room(), profile)
        for turn in range(40):
            if turn % 4 == 0:
                game.character.teleport((0, 0, 0))
            look = {"yaw": rng.uniform(0, 360), "pitch": rng.uniform(0, 80)}
            keys = fw.Input((0, 1), buttons=rng.randrange(128), slot=1, **look)
            for _ in range(4):
                game.update(0.1, keys)
                found[number, game.character.mode] = bytes([number]) + actor_of(game.character).record().pack()
    return list(found.values())


def recordings(level: fw.Level, profile: fw.Profile) -> list[bytes]:
    simulation = fw.Simulation(level)
    hero, rival = simulation.spawn(profile, at=(0, 0.2, 0)), simulation.spawn(profile, at=(-2, 0.2, 0))
    hero.input, rival.input = PLAY, EVERYTHING
    simulation.on_damage = lambda damage: 1.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "seed.fwr")
        with fw.record(simulation, path):
            for tick in range(8):
                simulation.step()
                if tick == 3:
                    rival.hurt(5, by=hero)
                    rival.teleport((3, 2, 0))
                    add_crate(simulation, 1)
                elif tick == 5:
                    edit(level)
        chunks = [(chunk.kind, container.read_chunk(path, chunk)) for chunk in container.scan(path)[:-1]]
        packed = (container.LEVEL, container.EDITS)
        pieces = [kind + (_plain_level if kind in packed else zlib.decompress)(data) for kind, data in chunks]
        return [BREAK.join([*pieces, container.END]), path.read_bytes()]


def saved_game(profile: fw.Profile) -> bytes:
    game = fw.Local(quarry(), profile)
    game.simulation.spawn(profile, at=(3, 0)).input = EVERYTHING
    add_crate(game.simulation, 1)
    edit(game.level)
    game.update(0.2, PLAY)
    with tempfile.TemporaryDirectory() as folder:
        fw.save_game(game, path := Path(folder, "seed.sav"), data={"level": 1})
        return _plain_level(path.read_bytes()[HEAD.size :])


def _plain_level(data: bytes) -> bytes:
    plain = zlib.decompress(data)
    end = LENGTH.size + LENGTH.unpack_from(plain)[0]
    return plain[LENGTH.size : end] + HEADER_END + plain[end:]


def transports() -> dict[str, list[bytes]]:
    hello = json_message(Kind.HELLO, version=VERSION, name="", password="", ticket="0" * 32, level="")
    stream, browser, guest = LENGTH.pack(len(hello)) + hello, GUEST_HEADER.pack(0x8001, 0), GUEST_HEADER.pack(2, 0)
    page = ClientProtocol(parse_uri("ws://localhost/room/play"), origin=Origin("http://localhost"))
    frames = [Frame(Opcode.BINARY, b"\0" + stream), Frame(Opcode.BINARY, b"\1input"), Frame(Opcode.PING, b"")]
    socket = [b"R" + page.connect().serialize(), *[each.serialize(mask=True) for each in frames]]
    first = b"\xc0\0\0\0\1\x08" + bytes(8) + b"\x08" + bytes(8) + b"\x20" + bytes(32)
    to_room = [about(Say.FILE, b"index.html\0", b"<p>"), bytes([Say.PUBLISH]), about(Say.BYTES, browser, stream)]
    to_host = [bytes([Say.OPENED]) + b'{"url":""}', about(Say.JOIN, browser), about(Say.BYTES, browser, stream)]
    to_host += [about(Say.CREDIT, browser, bytes(4)), about(Say.LEAVE, browser), bytes([Say.BYE]) + b'{"why":""}']
    datagrams = [DATAGRAM + browser + b"input", DATAGRAM + guest + first + bytes(1200)]
    return {
        "web-port": [BREAK.join(socket), b"-GET /server.json?a HTTP/1.1\r\nHost: [::1]:80\r\nIf-None-Match: x\r\n\r\n"],
        "quic-header": [first],
        "relay-room": [BREAK.join([GUEST + first, *datagrams, *[MESSAGE + each for each in to_room]])],
        "from-relay": [
            BREAK.join(
                [*[MESSAGE + each for each in to_host[:3]], *datagrams, *[MESSAGE + each for each in to_host[3:]]]
            )
        ],
    }


def seeds(target: str) -> list[bytes]:
    if target in transports():
        return transports()[target]
    games = [(furnished(), fw.load_profile(name)) for name in ("shooter", "archer", "parkour")] + [(planar(), PROFILE)]
    if target == "from-client":
        return [traffic(yard(), PROFILE)[0]]
    if target == "from-server":
        return [traffic(*game)[1] for game in games]
    if target == "state":
        return states()
    if target == "saved-game":
        return [saved_game(profile) for _, profile in games[:3]]
    if target == "level":
        return [_plain_level(encode_level(furnished())), _plain_level(encode_level(planar())), encode_level(planar())]
    return [seed for game in games for seed in recordings(*game)]
