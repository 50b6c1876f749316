"""What is fuzzed. Each target takes bytes, and may refuse them only as the product promises to.

The bytes are pieces joined by `BREAK`. They aren't compressed, so that a mutation gets past zlib to the code behind.
"""

import math
import tempfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import footwork as fw
from footwork.character.character import actor_of
from footwork.codec.container import LENGTH
from footwork.codec.level import decode_level
from footwork.codec.state import RAW_DEFLATE, restore_state
from footwork.entities import Pickup
from footwork.errors import Malformed
from footwork.formats import saved_game as saves
from footwork.net.client.client import Client
from footwork.net.protocol.messages import Kind, message
from footwork.net.relay.host import RelayListener
from footwork.net.relay.room import Room
from footwork.net.server.server import add_listener
from footwork.net.transport.identity import Identity, load_identity
from footwork.net.transport.link import ClientLink
from footwork.net.transport.memory import memory_pair
from footwork.net.transport.retry import Retry, read_long_header
from footwork.net.transport.web.site import Site, tagged
from footwork.net.transport.web.visit import Visit, WebSocketLink
from footwork.profile import PRESETS
from footwork.recording import container
from footwork.recording.ghost import Ghost
from footwork.recording.playback import Playback
from footwork.recording.reader import Recording, RecordingError
from footwork.recording.verifying import first_difference

BREAK = b"\n~~\n"
# What a piece of traffic starts with. The last three are messages that aren't yet compressed.
MESSAGE, DATAGRAM, STATE, ENTITIES, PACKED = b"M", b"D", b"S", b"E", b"P"
GUEST = b"G"
HEADER_END = b"\n==\n"  # in a level, before its triangles
FRAME = 1 / 30
PROFILE = fw.load_profile("shooter")
PROFILES = [fw.load_profile(name) for name in PRESETS]
PLAY = fw.Input(move=(0, 1), buttons=fw.Button.JUMP | fw.Button.FIRE)


def yard() -> fw.Level:
    level = fw.Level()
    level.add_box((-50, -1, -50), (50, 0, 50))
    return level


def quarry() -> fw.Level:
    """Planar, and new each time, since it gets edited."""
    level = fw.Level(planar=True)
    level.add_tiles([(x, -1) for x in range(-9, 9)], surface=fw.Surface("ice", grip=0.2))
    level.add_box((5, 0), (6, 1), name="block")
    level.add_entity(Pickup(item="coin"), ball=((0, 1), 0.3))
    return level


@cache
def room() -> fw.Level:
    """With something in reach of every move."""
    level = yard()
    level.add_spawn((0, 0, 0))
    for low, high in [((-9, 6, -9), (9, 7, 9)), ((3, 0, -9), (4, 6, 9)), ((-3, 0, -4), (0, 1.2, -3))]:
        level.add_box(low, high)
    level.add_box((-3, 0, 2), (0, 3, 3), motion=fw.Motion([(1, 0, 0)]))
    level.add_climbable((-2, 0, -1), (-1, 5, 1))
    return level


def from_client(data: bytes) -> None:
    """The server must run on, and keep its other character."""
    with fw.Server(yard(), PROFILE) as server:
        bot = server.simulation.spawn(PROFILE, at=(20, 0, 20))
        theirs, ours = memory_pair(lambda: 0.0, fw.Conditions())
        server._open_slot(ours, "")
        for piece in data.split(BREAK):
            _send(theirs, piece)
            server.update(FRAME)
            _check_finite(each.position for each in server.simulation.characters)
        assert bot in server.simulation.characters


def from_server(data: bytes) -> None:
    ours, theirs = memory_pair(lambda: 0.0, fw.Conditions())
    with suppress(fw.NetworkError), Client(lambda *_: ours, "the fuzzer", "", None, None, None) as game:
        for piece in data.split(BREAK):
            _send(theirs, piece)
            game.update(FRAME, PLAY)
            _check_view(game)
            assert game.state.isprintable()


def state(data: bytes) -> None:
    """A preset's number, and a character's values as a server corrects them. The errors end a client's game."""
    profile = PROFILES[sum(data[:1]) % len(PROFILES)]
    game = fw.Local(room(), profile)
    with suppress(Malformed, fw.FootworkError, ArithmeticError):
        restore_state(actor_of(game.character), profile, data[1:])
        # A new press would start a move afresh, so the first tick carries on with what was held.
        game.character.input = fw.Input((0, 1), lift=1, buttons=actor_of(game.character).state.held & 0xFFFF)
        game.simulation.step()
        for keys in (game.character.input, PLAY):
            game.update(FRAME, keys)
            _check_view(game)


def level(data: bytes) -> None:
    """A header and triangles, or else the bytes as they travel."""
    with suppress(Malformed, fw.NetworkError, fw.BehaviorError):
        game = fw.Local(decode_level(_packed_level(data)), PROFILE)
        for _ in range(3):
            game.update(FRAME, PLAY)
            _check_view(game)


def recording(data: bytes) -> None:
    """Chunks, or the file itself."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fuzzed.fwr")
        _write_recording(path, data)
        for use in (_watch, _race, first_difference):
            with suppress(RecordingError):
                use(Recording(path))


def saved_game(data: bytes) -> None:
    """What follows the checksum. A refusal must leave the game as it was."""
    game, content = fw.Local(quarry(), PROFILE), _packed_level(data)
    before = game.simulation.checksum(), game.level.triangles
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fuzzed.sav")
        path.write_bytes(saves.HEAD.pack(saves.SIGNATURE, saves.VERSION, zlib.crc32(content)) + content)
        try:
            fw.load_game(game, path)
        except fw.FootworkError:
            assert (game.simulation.checksum(), game.level.triangles) == before
            return
    with suppress(fw.FootworkError):
        for _ in range(3):
            game.update(FRAME, PLAY)
            _check_view(game)


def web_port(data: bytes) -> None:
    """What a browser's TCP connection brings. It may be answered only with the site's own file."""
    visit = Visit(Site(lambda room: {"index.html": tagged(b"<p>")}, data[:1] == b"R", None), lambda: True)
    for piece in data[1:].split(BREAK):
        visit.feed(piece, 1.0)
        if visit.link is not None:
            visit.link.receive(1.0)
    answer = b"".join(visit.outgoing)
    assert not answer.startswith(b"HTTP/1.1 200") or answer.endswith((b"\r\n\r\n<p>", b"}"))


def quic_header(data: bytes) -> None:
    """No token is good that the server didn't make, and a Retry is never larger than a first packet."""
    header, retry = read_long_header(data), Retry()
    if header is not None:
        assert retry.first_id(header, ("127.0.0.1", 1), 0.0) is None
        assert len(retry.packet(header, ("127.0.0.1", 1), 0.0)) < 200


def relay_room(data: bytes) -> None:
    """What a host, a desktop guest and a browser send to a relay. It may send only to that guest."""
    host, sent = memory_pair(lambda: 0.0, fw.Conditions())[0], Mock()
    room, browser = Room(host, "", sent, 0.0), WebSocketLink(Visit(Site(lambda room: {}, True, None), bool), "")
    room.add_browser(browser, 0, 0.0)
    with suppress(Malformed):
        for kind, content in [(piece[:1], piece[1:]) for piece in data.split(BREAK)]:
            if kind == GUEST:
                room.from_guest(content, ("guest", 1), 0, 1.0)
                browser.take_bytes(content)
            elif kind == DATAGRAM:
                room.from_host(content, 1.0)
            else:
                room.obey(sum(content[:1]), content[1:], 1.0, 1 << 20)
            room.serve_browsers(1.0)
    assert {call.args[1] for call in sent.write.call_args_list} <= {("guest", 1)}


def from_relay(data: bytes) -> None:
    """A host's server must run on, whatever its relay sends."""
    ours, theirs = memory_pair(lambda: 0.0, fw.Conditions())
    with fw.Server(yard(), PROFILE) as server:
        add_listener(server, RelayListener(lambda now: ours, _identity(), lambda: 0.0))
        for piece in data.split(BREAK):
            (theirs.send_datagram if piece[:1] == DATAGRAM else theirs.send_message)(piece[1:])
            server.update(FRAME)


@cache
def _identity() -> Identity:
    with tempfile.TemporaryDirectory() as folder:
        return load_identity(Path(folder, "identity.pem"))


def _watch(recorded: Recording) -> None:
    playback = Playback(recorded)
    for _ in range(8):
        playback.update(0.7 * FRAME, PLAY)
        playback.follow_next()
        _check_view(playback)
    playback.seek(playback.duration)
    _check_view(playback)


def _race(recorded: Recording) -> None:
    ghost = Ghost(recorded)
    _check_finite(ghost.pose(share * ghost.seconds).position for share in (0.0, 0.4, 2.0))
    fw.Local(ghost.level, ghost.profile).update(FRAME, PLAY)


def _send(link: ClientLink, piece: bytes) -> None:
    kind, content = piece[:1], piece[1:]
    if kind == DATAGRAM:
        link.send_datagram(content)
    elif kind == STATE:
        link.send_message(message(Kind.STATE, content[:8] + zlib.compress(content[8:], wbits=RAW_DEFLATE)))
    elif kind == ENTITIES:
        link.send_message(message(Kind.ENTITIES, zlib.compress(content)))
    elif kind == PACKED:
        link.send_message(content[:1] + _packed_level(content[1:]))
    else:
        link.send_message(content)


def _packed_level(data: bytes) -> bytes:
    header, divided, triangles = data.partition(HEADER_END)
    return zlib.compress(LENGTH.pack(len(header)) + header + triangles) if divided else data


def _write_recording(path: Path, data: bytes) -> None:
    if data.startswith(container.SIGNATURE):
        path.write_bytes(data)
        return
    with path.open("wb") as file:
        file.write(container.START.pack(container.SIGNATURE, container.VERSION))
        for piece in filter(None, data.split(BREAK)):
            kind, text = piece[:1], piece[1:]
            content = _packed_level(text) if kind in (container.LEVEL, container.EDITS) else zlib.compress(text)
            container.write_chunk(file, kind, content, min(text.count(b"\n"), 0xFFFF))


def _check_view(game: fw.Local | Client | Playback) -> None:
    poses = [game.player, *game.others]
    _check_finite(
        [game.camera.eye, *(each.position for each in [*poses, *game.platforms, *game.props, *game.entities])]
    )
    _check_finite(point for pose in poses for point in (pose.up, pose.look, pose.velocity, *pose.rope))


def _check_finite(points: Iterable[tuple[float, ...]]) -> None:
    for point in points:
        assert all(map(math.isfinite, point)), f"{point} would be drawn"


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__.replace("_", "-"): target
    for target in (
        from_client,
        from_server,
        state,
        level,
        recording,
        saved_game,
        web_port,
        quic_header,
        relay_room,
        from_relay,
    )
}
