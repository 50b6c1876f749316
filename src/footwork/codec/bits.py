"""Bits in and out. A reader trusts nothing: all that it can raise is `Malformed`."""

import struct
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from footwork.errors import Malformed

# The most that a datagram carries. With QUIC's own bytes it fits the 1,200 that every path must take.
MAX_DATAGRAM: Final = 1100
# Datagrams count the match's restarts in this many bits, so that one from an earlier level can be told.
EPOCH_BITS: Final = 4
COUNTER_MASK: Final = 0xFFFF
WORD: Final = 56  # bits: whole bytes that fit a machine word, with room to spare
WORD_MASK: Final = (1 << WORD) - 1
LONG_NUMBER: Final = 15


def unwrap(low_bits: int, near: int) -> int:
    """A counter from its low 16 bits, as the nearest value to `near` that has them."""
    return near + ((low_bits - near + 0x8000) & COUNTER_MASK) - 0x8000


def zigzag(value: int) -> int:
    return value + value if value >= 0 else -1 - value - value  # compiled, multiplying a negative is a call


def unzigzag(value: int) -> int:
    return -((value + 1) >> 1) if value & 1 else value >> 1


@final
@mypyc_attr(acyclic=True)
class Writer:
    def __init__(self) -> None:
        self._words: list[int] = []
        # Machine words: shifting Python's own ints was most of a crowded server's work.
        self._pending: i64 = 0
        self._pending_bits: i64 = 0

    def size(self) -> i64:
        """In bits."""
        return WORD * i64(len(self._words)) + self._pending_bits

    def bits(self, value: int, count: i64) -> None:
        """The low `count` bits of a value."""
        while count > WORD:
            self.put(value & WORD_MASK, WORD)
            value, count = value >> WORD, count - WORD
        low: i64 = value & WORD_MASK
        self.put(low & ((1 << count) - 1), count)

    def copy_into(self, out: "Writer") -> None:
        for word in self._words:
            out.put(word, WORD)
        out.put(self._pending, self._pending_bits)

    def put(self, value: i64, count: i64) -> None:
        """At most a word, with no bits above `count`."""
        room = WORD - self._pending_bits
        if count < room:
            self._pending |= value << self._pending_bits
            self._pending_bits += count
        else:
            self._words.append(self._pending | (value & ((1 << room) - 1)) << self._pending_bits)
            self._pending, self._pending_bits = value >> room, count - room

    def flag(self, value: bool) -> bool:
        self.put(1 if value else 0, 1)
        return value

    def number(self, value: int) -> None:
        """Zero in one bit; any other as its length, then its bits below the top one."""
        if self.flag(value != 0):
            length: i64 = value.bit_length() - 1
            if length < LONG_NUMBER:
                small: i64 = value
                self.put(length | (small ^ (1 << length)) << 4, 4 + length)
            else:
                self.put(LONG_NUMBER | ((length - LONG_NUMBER) & 63) << 4, 10)
                self.bits(value, length)

    def signed(self, value: int) -> None:
        self.number(zigzag(value))

    def blob(self, data: bytes) -> None:
        self.number(len(data))
        for byte in data:
            self.bits(byte, 8)

    def finish(self) -> bytes:
        data = bytearray(struct.pack(f"<{len(self._words) + 1}q", *self._words, self._pending))
        del data[7::8]  # which no word reaches
        return bytes(data[: (self.size() + 7) >> 3])


@final
@mypyc_attr(acyclic=True)
class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._next: i64 = 0
        self._pending: i64 = 0
        self._pending_bits: i64 = 0

    def bits(self, count: i64) -> int:
        if count > WORD:
            low = self._take(WORD)
            return int(low) | self.bits(count - WORD) << WORD
        return self._take(count)

    def _take(self, count: i64) -> i64:
        """At most a word."""
        while self._pending_bits < count:
            if self._next == len(self._data):
                raise Malformed("it is cut short")
            self._pending |= i64(self._data[self._next]) << self._pending_bits
            self._pending_bits += 8
            self._next += 1
        value = self._pending & ((1 << count) - 1)
        self._pending >>= count
        self._pending_bits -= count
        return value

    def flag(self) -> bool:
        return self._take(1) == 1

    def number(self) -> int:
        if not self.flag():
            return 0
        length = self._take(4)
        if length < LONG_NUMBER:
            return (1 << length) | self._take(length)
        length += self._take(6)
        return (1 << int(length)) | self.bits(length)

    def at_most(self, most: int) -> int:
        value = self.number()
        if value > most:
            raise Malformed("a number is past its limit")
        return value

    def signed(self) -> int:
        return unzigzag(self.number())

    def within(self, most: int) -> int:
        return unzigzag(self.at_most(2 * most))

    def blob(self) -> bytes:
        return bytes([self.bits(8) for _ in range(self.at_most(len(self._data)))])

    def finish(self) -> None:
        if self._next != len(self._data) or self._pending != 0:
            raise Malformed("it goes on past its end")
