"""Reads the bits that `tracks` has written into a chunk's lines, and gives them the form that earlier formats have."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from footwork.codec.bits import Reader
from footwork.recording.container import MAX_POSES, Damaged
from footwork.recording.tracks import COMMAND_NUMBERS, STEPS, VECTORS

MAX_CHANGE = 1 << 61


def unpack(lines: list[dict[str, Any]]) -> None:
    commands: dict[str, list[int]] = {}
    motions: dict[str, dict[str, list[int]]] = {}
    count = 0
    for line in lines:
        for identity, source in _rows(line.pop("commands", "")):
            before = commands.get(identity, [0] * COMMAND_NUMBERS)
            commands[identity] = [each + source.within(MAX_CHANGE) for each in before]
            line.setdefault("inputs", {})[identity] = commands[identity]
            count = _counted(count)
        for identity, source in _rows(line.pop("motion", "")):
            is_first, vectors = (
                identity not in motions,
                motions.setdefault(identity, {name: [0, 0, 0] for name in VECTORS}),
            )
            for name in VECTORS:
                if changed := source.flag():
                    vectors[name] = [each + source.within(MAX_CHANGE) for each in vectors[name]]
                if changed or is_first:
                    pose = line.setdefault("poses", {}).setdefault(identity, {})
                    pose[name] = [each / STEPS for each in vectors[name]]
            count = _counted(count)


def _rows(text: str) -> Iterator[tuple[str, Reader]]:
    source, identity = Reader(b64decode(text) + b"\0"), -1
    while source.flag():
        identity += source.within(MAX_CHANGE) + 1
        yield str(identity), source


def _counted(count: int) -> int:
    if count >= 4 * MAX_POSES:
        raise Damaged("a chunk has too many poses")
    return count + 1
