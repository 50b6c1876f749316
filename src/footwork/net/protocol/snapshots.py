"""The only datagram that a server sends: news of the owner, and of everything else as changes to what it has.

Each thing in view is a key and a list of whole numbers. What those mean is for `quantize` and `codec.entities`.
"""

from typing import Final, final

from mypy_extensions import i64

from footwork.codec.bits import EPOCH_BITS, MAX_DATAGRAM, Reader, Writer
from footwork.errors import Malformed

# A record can be a change from this many snapshots back, so a client keeps that many.
MAX_AGE: Final = 64
MAX_VALUES: Final = 134
MAX_RECORDS: Final = 1024
MAX_KEY: Final = 1 << 50
MAX_VALUE_BITS: Final = 64
MAX_EVENTS_AGE: Final = 255
MAX_INTERVAL: Final = 200  # ticks
# The values that change all the time come first. One bit says that none of the rest has.
BUSY_VALUES: Final = 5
# Times are in this many parts of a tick.
TICK_PARTS: Final = 8


@final
class Record:
    def __init__(self, key: int, age: int, changes: list[int]) -> None:
        self.key = key  # a character's id, or an entity's with its bits flipped
        self.age = age  # how many snapshots ago the values that it changes were sent; zero for none
        self.changes = changes

    def applied_to(self, base: list[int]) -> list[int]:
        if self.age == 0:
            return self.changes
        values = base.copy()
        if len(self.changes) > len(values):
            raise Malformed("a record changes values that aren't there")
        for index in range(len(self.changes)):
            values[index] += self.changes[index]
            if values[index].bit_length() > MAX_VALUE_BITS:
                raise Malformed("a value is out of range")
        return values


def hidden_changes() -> list[int]:
    """The record, of age zero, of a character that the client is no longer shown."""
    return [0] * BUSY_VALUES


def changes_between(base: list[int], values: list[int]) -> list[int]:
    count = len(values)
    while count > BUSY_VALUES and values[count - 1] == base[count - 1]:
        count -= 1
    return [values[index] - base[index] for index in range(count)]


@final
class Snapshot:
    """Counters are decoded as their low 16 bits."""

    def __init__(self, sequence: int, tick: int, owner_hash: int) -> None:
        self.sequence = sequence
        self.tick = tick
        self.owner_hash = owner_hash
        self.epoch = 0
        self.received = 0  # the newest tick whose input has arrived, counted from `tick`
        self.loss = 0  # of the client's packets, in 255ths
        self.echo = -1  # the low 8 bits of the newest packet's sequence, if one has come since the last snapshot
        self.arrived = 0  # when it came, in parts of a tick from `tick`
        self.held = 0  # and the parts of a tick from then until this was sent
        self.vitals = [0, 0, 0]  # the owner's, which aren't in its hash
        self.ruled = False  # the server has an `on_damage`, so damage can't be predicted
        self.events_age = 0  # one more than the ticks since events of entities were last sent, if that was lately
        self.state = b""  # the owner's whole state, when it is needed
        self.complete = True  # whatever has no record is unchanged, and wasn't left out for room
        self.thinned = False  # some characters were left out even so, since it wasn't their turn
        self.interval = 1  # ticks between snapshots
        self.sparing = False  # the client should send as few packets as it can
        self.records: list[Record] = []


def write_news(out: Writer, snapshot: Snapshot, records: int) -> None:
    """All that comes before the records. Each of those is an address, then its changes."""
    out.bits(snapshot.sequence, 16)
    out.bits(snapshot.tick, 16)
    out.bits(snapshot.owner_hash, 32)
    out.bits(snapshot.epoch, EPOCH_BITS)
    out.signed(snapshot.received)
    out.number(snapshot.loss)
    if out.flag(snapshot.echo >= 0):
        out.bits(snapshot.echo, 8)
        out.signed(snapshot.arrived)
        out.number(snapshot.held)
    for value in snapshot.vitals:
        out.signed(value)
    out.flag(snapshot.ruled)
    out.number(snapshot.events_age)
    out.blob(snapshot.state)
    out.flag(snapshot.complete)
    out.flag(snapshot.thinned)
    out.number(snapshot.interval - 1)
    out.flag(snapshot.sparing)
    out.number(records)


def write_address(out: Writer, key: int, age: i64, last_key: int, last_age: i64) -> None:
    out.signed(key - last_key - 1)
    if out.flag(age != last_age):
        out.number(age)


def write_changes(out: Writer, changes: list[int]) -> None:
    out.number(len(changes) - BUSY_VALUES)
    for change in changes:
        out.signed(change)


def decode_snapshot(data: bytes) -> Snapshot:
    if len(data) > MAX_DATAGRAM:
        raise Malformed("it is too long")
    source = Reader(data)
    snapshot = Snapshot(source.bits(16), source.bits(16), source.bits(32))
    snapshot.epoch = source.bits(EPOCH_BITS)
    snapshot.received, snapshot.loss = source.within(MAX_KEY), source.at_most(255)
    if source.flag():
        snapshot.echo, snapshot.arrived, snapshot.held = source.bits(8), source.within(MAX_KEY), source.at_most(MAX_KEY)
    snapshot.vitals = [source.within(MAX_KEY) for _ in range(3)]
    snapshot.ruled, snapshot.events_age = source.flag(), source.at_most(MAX_EVENTS_AGE)
    snapshot.state, snapshot.complete = source.blob(), source.flag()
    snapshot.thinned, snapshot.interval = source.flag(), source.at_most(MAX_INTERVAL - 1) + 1
    snapshot.sparing = source.flag()
    key, age = -1, 0
    for _ in range(source.at_most(MAX_RECORDS)):
        key += source.within(2 * MAX_KEY) + 1
        if source.flag():
            age = source.at_most(MAX_AGE)
        count = BUSY_VALUES + source.at_most(MAX_VALUES - BUSY_VALUES)
        snapshot.records.append(Record(key, age, [source.signed() for _ in range(count)]))
    source.finish()
    return snapshot
