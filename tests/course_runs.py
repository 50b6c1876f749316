"""A clean run of each built-in course, by the moves that it teaches. A row is some ticks, and the input for them."""

import gzip
import json
from functools import cache
from pathlib import Path

from footwork.character.input import from_steps


@cache
def inputs_of(course):
    rows = json.loads(gzip.decompress((Path(__file__).parent / f"game/runs/{course}.json.gz").read_bytes()))
    return [from_steps(tuple(steps)) for ticks, *steps in rows for _ in range(ticks)]
