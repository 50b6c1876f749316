"""Peers that send what no honest one would. These tests reach into a link, since the public interface can't lie."""

import json
import math
import random
import struct
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from match import Masher, Match, yard
from pytest import mark

import footwork as fw
from footwork.character.command import Command
from footwork.character.input import steps_of
from footwork.codec.bits import Writer
from footwork.codec.level import decode_level, encode_level
from footwork.errors import Malformed
from footwork.net.protocol.inputs import InputPacket, Run, decode_inputs, encode_inputs
from footwork.net.protocol.messages import Kind
from footwork.net.protocol.snapshots import decode_snapshot, write_address, write_changes, write_news

SEEDED = {"derandomize": True, "deadline": None, "database": None}
ODD_VALUES = [None, True, -1, 0, 2**70, 1e308, math.nan, 0.5, "", "x" * 99, "\ud800", [], [[]], [1, 2], {}, {"a": 1}]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, how = rng.randrange(len(data) + 1), rng.random()
        if how < 0.15:
            del data[at:]
        elif how < 0.3:
            data[at:at] = rng.randbytes(rng.randint(1, 9))
        elif at < len(data):
            data[at] ^= 1 << rng.randrange(8)
    return bytes(data)


def with_odd_value(value, rng):
    """The same JSON, with one thing in it replaced."""
    if not isinstance(value, (dict, list)) or not value or rng.random() < 0.08:
        return rng.choice(ODD_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_odd_value(value[key], rng)
    return value


def damaged_message(data, rng):
    if data[1:2] == b"{" and rng.random() < 0.7:
        return data[:1] + json.dumps(with_odd_value(json.loads(data[1:]), rng)).encode()
    return damaged(data, rng)


def encode_snapshot(snapshot):
    out, last = Writer(), (-1, 0)
    write_news(out, snapshot, len(snapshot.records))
    for record in snapshot.records:
        write_address(out, record.key, record.age, *last)
        write_changes(out, record.changes)
        last = record.key, record.age
    return out.finish()


def tap(link, method, change):
    send = getattr(link, method)
    setattr(link, method, lambda data: send(change(data)))


def busy_level():
    level = yard()
    level.add_box((2, 0, -1), (3, 1, 1), name="crate", movable=True)
    level.add_box((-3, 0, -3), (1, 0.2, 1), motion=fw.Motion([(1, 0, 0)], spin=20), one_way=True)
    level.add_goal((0, 0, 0), (1, 1, 1), name="goal")
    level.add_spawn((0, 1, 0))
    return level


@pytest.fixture(scope="module")
def traffic():
    """Real datagrams of each kind."""
    match, kept = Match(busy_level()), {"up": [], "down": []}
    for seed in range(4):
        match.join(latency=0.1, loss=0.3).keys = Masher(seed)
    for link, way in ((match.players[0].game._link, "up"), (match.server._slots[0].link, "down")):
        tap(link, "send_datagram", lambda data, way=way: kept[way].append(data) or data)
    match.players[0].character.teleport((0, 3, 0))
    match.run(3)
    return kept


@mark.parametrize(
    ("way", "decode", "encode"), [("up", decode_inputs, encode_inputs), ("down", decode_snapshot, encode_snapshot)]
)
@settings(max_examples=150, **SEEDED)
@given(seed=st.integers(0, 2**32))
def test_a_decoder_refuses_every_cut_and_survives_any_damage(traffic, way, decode, encode, seed):
    rng = random.Random(seed)
    data = rng.choice(traffic[way])
    assert encode(decode(data)) == data
    for size in range(len(data)):
        with pytest.raises(Malformed):
            decode(data[:size])
    for _ in range(50):
        with suppress(Malformed):
            decode(damaged(data, rng) if rng.random() < 0.9 else rng.randbytes(rng.randrange(1300)))


sticks, angles = st.floats(-2, 2), st.floats(-400, 400)
inputs = st.builds(
    fw.Input,
    st.tuples(sticks, sticks),
    yaw=angles,
    pitch=angles,
    aim=angles,
    lift=sticks,
    buttons=st.integers(0, 65535),
    slot=st.integers(0, 255),
)


@settings(max_examples=200, **SEEDED)
@given(st.lists(st.tuples(inputs, st.integers(0, 65535), st.integers(1, 600)), max_size=20))
def test_any_inputs_cross_the_wire_unchanged(runs):
    sent = [(steps_of(each), pressed, length) for each, pressed, length in runs]
    packet = decode_inputs(encode_inputs(InputPacket(1, 2, 3, True, [Run(Command(*run[:2]), run[2]) for run in sent])))
    assert [(run.command.steps, run.command.pressed, run.length) for run in packet.runs] == sent


@settings(max_examples=40, **SEEDED)
@given(seed=st.integers(0, 2**32))
def test_no_bytes_from_a_client_disturb_the_server_or_another_player(seed):
    rng, match = random.Random(seed), Match(busy_level())
    honest = match.join()
    honest.character.teleport((50, 0, 50))
    match.run(0.3)
    liar, chance = match.add(), rng.choice([0, 0.4])
    liar.keys = Masher(seed)
    tap(liar.game._link, "send_datagram", lambda data: damaged(data, rng) if rng.random() < 0.5 else data)
    tap(liar.game._link, "send_message", lambda data: damaged_message(data, rng) if rng.random() < chance else data)
    for _ in range(120):
        with suppress(fw.NetworkError):
            match.frame()
        if rng.random() < chance / 40:
            liar.game._link.send_message(bytes([rng.randrange(12)]) + rng.choice([b"", b"{}", b"[" * 4000]))
    assert (honest.game.state, honest.character.position, honest.game.stats.corrections) == ("playing", (50, 0, 50), 1)


@settings(max_examples=150, **SEEDED)
@given(seed=st.integers(0, 2**32))
def test_no_bytes_from_a_server_crash_a_client(seed):
    rng, match = random.Random(seed), Match(busy_level())
    bot = match.server.simulation.spawn(fw.load_profile("basic"))
    player, chance = match.add(), rng.choice([0, 0.05, 0.3])
    player.keys, masher, link = Masher(seed), Masher(1), match.server._slots[0].link

    def lie(data):
        snapshot = decode_snapshot(data)
        if snapshot.state and rng.random() < 0.5:
            plain = bytearray(zlib.decompress(snapshot.state, -15))
            at = 4 + 8 * rng.randrange(len(plain) // 8 - 1)
            plain[at : at + 8] = struct.pack("<d", rng.choice([math.nan, math.inf, -1e300, 1e6, 0, 1e-320]))
            snapshot.state = zlib.compress(plain, wbits=-15)
            return encode_snapshot(snapshot)
        return damaged(data, rng) if rng.random() < 0.3 else data

    tap(link, "send_datagram", lie)
    tap(link, "send_message", lambda data: damaged_message(data, rng) if rng.random() < chance else data)
    for frame in range(90):
        bot.input = masher(0.1)
        if frame % 20 == 19:
            bot.profile = fw.load_profile("basic")
            for character in match.server.players:
                character.velocity = (0, 3, 0)
        with suppress(fw.NetworkError):
            match.frame()
        game = player.game
        for pose in [game.player, *game.others, *game.platforms]:
            assert all(map(math.isfinite, [*pose.position, *game.camera.eye, game.stats.rtt]))
    assert player.game.state.isprintable()


@settings(max_examples=300, **SEEDED)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_level_is_refused_or_playable(seed):
    rng, plain = random.Random(seed), zlib.decompress(encode_level(busy_level()))
    end = 4 + struct.unpack_from("<I", plain)[0]
    header = json.dumps(with_odd_value(json.loads(plain[4:end]), rng)).encode()
    odd = struct.pack("<I", len(header)) + header + plain[end:]
    for data in (zlib.compress(odd), zlib.compress(damaged(plain, rng)), damaged(zlib.compress(plain), rng)):
        with suppress(Malformed):
            game = fw.Local(decode_level(data), fw.load_profile("basic"))
            game.update(0.2, fw.Input(move=(0, 1)))
            assert all(map(math.isfinite, game.player.position))


def test_a_level_that_claims_too_much_is_refused_before_it_is_inflated():
    with pytest.raises(Malformed, match="too large"):
        decode_level(zlib.compress(struct.pack("<I", 1 << 31) + bytes(1 << 20)))


def test_sending_faster_or_further_ahead_gains_nothing():
    match = Match()
    cheat = match.join()
    cheat.frozen, link, run = True, cheat.game._link, steps_of(fw.Input(move=(1, 0)))
    sequence = decode_inputs(cheat.game._connection.replica.datagram(1)).sequence
    for _ in range(120):
        for ahead in (10, 170, 20_000):
            sequence += 1
            packet = InputPacket(
                sequence, match.server.simulation.tick + ahead, None, False, [Run(Command(run), 25_000)]
            )
            link.send_datagram(encode_inputs(packet))
        match.frame()
    assert 11 < cheat.character.position[0] <= 12
    assert len(match.server._slots[0].player._inputs._waiting) <= 180


def test_a_stick_that_is_too_long_is_refused():
    with pytest.raises(Malformed):
        decode_inputs(encode_inputs(InputPacket(1, 2, 3, False, [Run(Command((1001, 0, 0, 0, 0, 0, 0, 0)), 1)])))


@mark.parametrize(("flood", "why"), [([b"hi"] * 300, "too many messages"), ([b"x" * 1001], "too long")])
def test_a_flood_of_messages_ends_that_players_game(flood, why):
    match = Match()
    player = match.join()
    for text in flood:
        player.game._link.send_message(bytes([Kind.TEXT]) + text)
    match.run(0.2)
    assert (why in player.game.state, match.server.players) == (True, ())
    assert match.count("message") <= 240


def test_a_client_that_never_reads_is_dropped_before_its_backlog_grows():
    match = Match()
    player = match.join()
    player.frozen = True
    for _ in range(1100):
        match.server.send("x" * 1000)
    match.frame()
    assert (match.count("timeout"), match.server.players) == (1, ())
