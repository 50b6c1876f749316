"""The only datagram that a client sends: its unacknowledged inputs, as runs of equal ones.

The first run is written whole. For the rest, each field that varies gets one width for its changes, so a moving
mouse costs about as many bits as it moved.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.character.command import Command
from footwork.codec.bits import COUNTER_MASK, EPOCH_BITS, MAX_DATAGRAM, Reader, Writer, unwrap, unzigzag, zigzag
from footwork.codec.command import decode_command
from footwork.errors import Malformed

FIELDS: Final = 11
MAX_RUNS: Final = 512
MAX_RUN_LENGTH: Final = 30_000


@final
@mypyc_attr(acyclic=True)
class Run:
    """`length` ticks with the same command."""

    def __init__(self, command: Command, length: int) -> None:
        self.command = command
        self.length = length


@final
class InputPacket:
    """Counters are decoded as their low 16 bits."""

    def __init__(self, sequence: int, last_tick: int, snapshot: int | None, wants_state: bool, runs: list[Run]) -> None:
        self.sequence = sequence
        self.last_tick = last_tick  # on which the last run ends
        self.snapshot = snapshot  # the newest that the client has taken in
        self.wants_state = wants_state
        self.runs = runs
        self.epoch = 0


def encode_inputs(packet: InputPacket) -> bytes:
    """If the runs don't all fit, the oldest go now and the rest when those have been acknowledged."""
    runs, last_tick = packet.runs, packet.last_tick
    while True:
        if len(runs) <= MAX_RUNS:
            data = _encode(packet, runs, last_tick)
            if len(data) <= MAX_DATAGRAM:
                return data
        kept = len(runs) * 3 // 4
        for run in runs[kept:]:
            last_tick -= run.length
        runs = runs[:kept]


def _encode(packet: InputPacket, runs: list[Run], last_tick: int) -> bytes:
    out = Writer()
    out.bits(packet.sequence, 16)
    out.bits(last_tick, 16)
    out.bits(packet.epoch, EPOCH_BITS)
    snapshot = packet.snapshot
    out.flag(snapshot is not None)
    if snapshot is not None:
        out.bits(snapshot, 16)
    out.flag(packet.wants_state)
    out.number(len(runs))
    if not runs:
        return out.finish()
    rows = [run.command.numbers() for run in runs]
    for value in rows[0]:
        out.signed(value)
    for run in runs:
        out.number(run.length - 1)
    for field in range(FIELDS):
        changes = [zigzag(unwrap(rows[index][field] - rows[index - 1][field], 0)) for index in range(1, len(rows))]
        width = 0
        for change in changes:
            width = max(width, change.bit_length())
        if out.flag(width > 0):
            out.bits(width - 1, 4)
            for change in changes:
                if out.flag(change != 0):
                    out.bits(change, width)
    return out.finish()


def decode_inputs(data: bytes) -> InputPacket:
    if len(data) > MAX_DATAGRAM:
        raise Malformed("it is too long")
    source = Reader(data)
    sequence, last_tick, epoch = source.bits(16), source.bits(16), source.bits(EPOCH_BITS)
    snapshot = source.bits(16) if source.flag() else None
    wants_state, count = source.flag(), source.at_most(MAX_RUNS)
    runs: list[Run] = []
    if count > 0:
        first = [source.within(COUNTER_MASK) for _ in range(FIELDS)]
        lengths = [source.at_most(MAX_RUN_LENGTH - 1) + 1 for _ in range(count)]
        rows = [first.copy() for _ in range(count)]
        for field in range(FIELDS):
            if source.flag():
                width = source.bits(4) + 1
                for index in range(1, count):
                    rows[index][field] = rows[index - 1][field] + (unzigzag(source.bits(width)) if source.flag() else 0)
        runs = [Run(decode_command(rows[index]), lengths[index]) for index in range(count)]
    source.finish()
    packet = InputPacket(sequence, last_tick, snapshot, wants_state, runs)
    packet.epoch = epoch
    return packet
