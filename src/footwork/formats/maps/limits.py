"""How much a map may ask for. Compression, templates and shared files let a small file ask for a great deal."""

from collections import Counter
from pathlib import Path

from footwork.errors import LevelError
from footwork.formats.files import read_file

MAX_MAP_BYTES = 128 * 2**20
MAX_DEPTH = 64  # of groups, and of XML
LIMITS = {
    "bytes": MAX_MAP_BYTES,
    "cells": 32_000_000,
    "tiles": 4_000_000,
    "layers, objects and kinds of tile": 200_000,
    "corners": 1_000_000,
    "characters of names and properties": 20_000_000,
}


class Budget:
    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, what: str, count: int) -> None:
        self._spent[what] += count
        if self._spent[what] > LIMITS[what]:
            raise LevelError(f"the map has at least {self._spent[what]:,} {what}, and the limit is {LIMITS[what]:,}")

    def spend_text(self, written: object) -> None:
        try:
            self.spend("characters of names and properties", len(repr(written)))
        except RecursionError:
            raise LevelError("a property is nested too deeply") from None

    def read(self, path: Path) -> bytes:
        data = read_file(path, MAX_MAP_BYTES)
        self.spend("bytes", len(data))
        return data
