"""Bits in and out. A reader trusts nothing: all that it can raise is `Malformed`."""

import struct
from typing import Final, final

from mypy_extensions import mypyc_attr

# The most that a datagram carries. With QUIC's own bytes it fits the 1,200 that every path must take.
MAX_DATAGRAM: Final = 1100
COUNTER_MASK: Final = 0xFFFF
WORD: Final = 32
LONG_NUMBER: Final = 15


@mypyc_attr(native_class=False)
class Malformed(Exception):
    """Bytes that no honest peer would send."""


def unwrap(low_bits: int, near: int) -> int:
    """A counter from its low 16 bits, as the nearest value to `near` that has them."""
    return near + ((low_bits - near + 0x8000) & COUNTER_MASK) - 0x8000


def zigzag(value: int) -> int:
    return value << 1 if value >= 0 else (-value << 1) - 1


def unzigzag(value: int) -> int:
    return -((value + 1) >> 1) if value & 1 else value >> 1


@final
class Writer:
    def __init__(self) -> None:
        self._words: list[int] = []
        self._pending = 0
        self._pending_bits = 0

    def size(self) -> int:
        """In bits."""
        return WORD * len(self._words) + self._pending_bits

    def bits(self, value: int, count: int) -> None:
        """The low `count` bits of a value."""
        while count > 0:
            taken = min(count, WORD - self._pending_bits)
            self._pending |= (value & ((1 << taken) - 1)) << self._pending_bits
            self._pending_bits += taken
            if self._pending_bits == WORD:
                self._words.append(self._pending)
                self._pending = self._pending_bits = 0
            value >>= taken
            count -= taken

    def extend(self, other: "Writer") -> None:
        for word in other._words:
            self.bits(word, WORD)
        self.bits(other._pending, other._pending_bits)

    def flag(self, value: bool) -> bool:
        self.bits(1 if value else 0, 1)
        return value

    def number(self, value: int) -> None:
        """Zero in one bit; any other as its length, then its bits below the top one."""
        if self.flag(value != 0):
            length = value.bit_length() - 1
            self.bits(min(length, LONG_NUMBER), 4)
            if length >= LONG_NUMBER:
                self.bits(length - LONG_NUMBER, 6)
            self.bits(value, length)

    def signed(self, value: int) -> None:
        self.number(zigzag(value))

    def blob(self, data: bytes) -> None:
        self.number(len(data))
        for byte in data:
            self.bits(byte, 8)

    def finish(self) -> bytes:
        tail = self._pending.to_bytes((self._pending_bits + 7) // 8, "little")
        return struct.pack(f"<{len(self._words)}I", *self._words) + tail


@final
class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._next = 0
        self._pending = 0
        self._pending_bits = 0

    def bits(self, count: int) -> int:
        if count > WORD:
            low = self.bits(WORD)
            return low | self.bits(count - WORD) << WORD
        while self._pending_bits < count:
            if self._next == len(self._data):
                raise Malformed("it is cut short")
            self._pending |= self._data[self._next] << self._pending_bits
            self._pending_bits += 8
            self._next += 1
        value = self._pending & ((1 << count) - 1)
        self._pending >>= count
        self._pending_bits -= count
        return value

    def flag(self) -> bool:
        return self.bits(1) == 1

    def number(self) -> int:
        if not self.flag():
            return 0
        length = self.bits(4)
        if length == LONG_NUMBER:
            length += self.bits(6)
        return (1 << length) | self.bits(length)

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
