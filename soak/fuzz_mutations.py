"""Changes that keep the shape of JSON, base64 and doubles, which a change of random bytes seldom does."""

import math
import random
import re
import struct
from base64 import b64decode, b64encode
from binascii import Error
from contextlib import suppress

# A string that isn't a key, a number, a constant, or an innermost list or object.
JSON_VALUE = re.compile(rb'(?<=[:,\[])(?=("[^"]*"(?!:)|-?\d[\d.e+-]*|true|false|null|\[[^\[\]]*\]|\{[^{}]*\})[,\]}])')
ODD_JSON = b'null true false "" "\\ud800" "\\u001b" [] [[]] [1,2] [0,0,0] {} {"a":1} NaN Infinity'.split()
ODD_JSON += b"-1 0 1 2 255 65536 1099511627776 0.0 -1.0 1e-320 1e-9 0.001 1e3 1e6 -1e9 1e15 1e308".split() + [
    b"9" * 400
]
ODD_BINARY = [struct.pack("<d", each) for each in (math.nan, math.inf, -1e300, 1e11, 1e6, -1.0, 0.0, 1e-320)]
ODD_BINARY += [struct.pack("<q", each) for each in (-1, 1, 1000, (1 << 63) - 1, -(1 << 63))]
SHORTEST_BASE64 = 100


def mutated(data: bytes, rng: random.Random) -> bytes:
    values = list(JSON_VALUE.finditer(data))
    if not values or rng.random() < 0.25:
        return _with_odd_number(data, rng)
    states = [value for value in values if value[1][:1] == b'"' and len(value[1]) > SHORTEST_BASE64]
    if states and rng.random() < 0.25:
        chosen = rng.choice(states)
        with suppress(Error):
            return _replaced(chosen, b'"' + b64encode(_with_odd_number(b64decode(chosen[1]), rng)) + b'"')
    return _replaced(rng.choice(values), rng.choice(ODD_JSON) if rng.random() < 0.8 else rng.choice(values)[1])


def _replaced(value: re.Match[bytes], other: bytes) -> bytes:
    return value.string[: value.start(1)] + other + value.string[value.end(1) :]


def _with_odd_number(data: bytes, rng: random.Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.choice(ODD_BINARY) + data[at + 8 :]
