"""Reads vectors from an array's bytes. A list or `struct` would make an object of each number, which is slow."""

from typing import Final

from mypy_extensions import i64

from footwork.geometry.vector import Vec

VECTOR_SIZE: Final = 24
FRACTION: Final = 52  # bits
SHIFT: Final = 62


def vector_at(data: bytes, index: i64) -> Vec:
    """Of finite little-endian doubles under 2 ** 52, three for each."""
    start = VECTOR_SIZE * index
    return (_double(data, start), _double(data, start + 8), _double(data, start + 16))


def _double(data: bytes, at: i64) -> float:
    low = i64(data[at]) | i64(data[at + 1]) << 8 | i64(data[at + 2]) << 16 | i64(data[at + 3]) << 24
    top, sign = i64(data[at + 6]), i64(data[at + 7])
    whole = low | i64(data[at + 4]) << 32 | i64(data[at + 5]) << 40 | (top & 15) << 48
    exponent = (sign & 127) << 4 | top >> 4
    if exponent == 0 and whole == 0:
        return 0.0
    if exponent == 0:
        exponent = 1
    else:
        whole |= 1 << FRACTION
    value, halvings = float(whole * (1 - (sign >> 7) * 2)), 1023 + FRACTION - exponent
    while halvings > SHIFT:
        value, halvings = value / float(1 << SHIFT), halvings - SHIFT
    return value / float(i64(1) << halvings)
