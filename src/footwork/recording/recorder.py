"""`record`: writes each tick of a simulation as one line of JSON, half a second to a chunk."""

import json
import os
import warnings
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, Self

from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.codec.level import encode_level
from footwork.codec.profile import encode_profile
from footwork.errors import FootworkError, brief, printable
from footwork.local import Local
from footwork.net.server.server import Server
from footwork.recording.container import (
    ABOUT,
    END,
    LEVEL,
    MAX_POSES,
    PROFILE,
    SIGNATURE,
    START,
    TICKS,
    VERSION,
    write_chunk,
)
from footwork.recording.external_changes import Survey, survey
from footwork.recording.poses import event_fields, pose_fields, rounded
from footwork.simulation import Simulation
from footwork.world.level import layout_of

CHUNK_SECONDS = 0.5
CHUNK_BYTES = 4 << 20


def record(game: Local | Server | Simulation, path: str | os.PathLike[str], *, overwrite: bool = False) -> "Recorder":
    """Write every tick from now on to a file for `footwork replay`, until the result is closed."""
    if not isinstance(game, (Local, Server, Simulation)):
        raise FootworkError(f"only a Local, a Server or a Simulation can be recorded, not {brief(game)}")
    if not isinstance(path, (str, os.PathLike)):
        raise FootworkError(f"a recording needs the path of a file, not {brief(path)}")
    simulation = game if isinstance(game, Simulation) else game.simulation
    if simulation._witness is not None:
        raise FootworkError("this game is already being recorded")

    def humans() -> Sequence[Character]:
        return game.players if isinstance(game, Server) else [game.character] if isinstance(game, Local) else []

    try:
        return Recorder(simulation, Path(path).open("wb" if overwrite else "xb"), humans)
    except FileExistsError:
        raise FootworkError(f"{printable(os.fspath(path))} exists; pass overwrite=True to replace it") from None
    except OSError as error:
        raise FootworkError(f"can't record to {printable(os.fspath(path))}: {error.strerror}") from None


class Recorder:
    def __init__(self, simulation: Simulation, file: BinaryIO, humans: Callable[[], Sequence[Character]]) -> None:
        self._simulation, self._file, self._humans = simulation, file, humans
        self._profiles: dict[Profile, int] = {}
        self._revision = self._tick = -1
        self._trails: object = None
        self._left: Survey = {}  # as the last tick left it
        self._line: dict[str, Any] = {}
        self._lines: list[bytes] = []
        self._size = self._poses = 0
        self._written: dict[str, Any] = {}  # in this chunk; a line has only what has changed
        about = {"footwork": version("footwork"), "tick_rate": simulation.tick_rate, "collide": simulation._collide}
        file.write(START.pack(SIGNATURE, VERSION))
        simulation._witness = self
        self._write(ABOUT, zlib.compress(_json(about)))

    def close(self) -> None:
        self._flush()
        self._write(END, b"\n")
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _before_tick(self) -> None:
        simulation, self._line = self._simulation, {}
        if layout_of(simulation.level).revision != self._revision:
            self._flush()
            self._write(LEVEL, encode_level(simulation.level))
            self._revision, self._tick = layout_of(simulation.level).revision, -1
        if simulation.tick != self._tick or simulation._combat._trails is not self._trails:  # it has been restored
            self._line["fresh"], self._left = True, {}
            simulation._combat.restore({})  # where characters have been isn't recorded, so it may play no part
        self._line["changes"] = _changed(self._left, survey(simulation, self._number_of))
        inputs = {
            str(each.id): [*each.input._steps(), each._actor.taps, each._actor.lag, each._actor.own_lag]
            for each in simulation.characters
        }
        self._line["inputs"] = self._news("inputs", inputs)

    def _after_tick(self, events: list[Event]) -> None:
        simulation, humans = self._simulation, self._humans()
        self._tick, self._left = simulation.tick, survey(simulation, self._number_of)
        self._trails = simulation._combat._trails
        members = [
            [each.id, each.name, each in humans, self._number_of(each.profile)] for each in simulation.characters
        ]
        movers = {
            str(each.index): [rounded(each.position), rounded(each.rotation), each.solid]
            if each.part.movable
            else [each.solid]
            for each in simulation._world.movers
        }
        props = {
            str(index): [rounded(prop.position), prop._character._actor.state.teleports]
            for index, prop in enumerate(simulation.props)
        }
        poses = {str(each.id): self._news(f"pose {each.id}", pose_fields(each)) for each in simulation.characters}
        line = self._line | {
            "tick": simulation.tick,
            "checksum": f"{simulation.checksum():016x}",
            "rulings": simulation._combat.rulings,
            "roster": self._news("roster", {"members": members}),
            "poses": {identity: fields for identity, fields in poses.items() if fields},
            "movers": self._news("movers", movers),
            "props": self._news("props", props),
            "events": [event_fields(event) for event in events if event.kind != "contact"],
        }
        self._lines.append(_json({key: value for key, value in line.items() if value}))
        self._size += len(self._lines[-1])
        self._poses += len(members) + len(movers) + len(props)
        is_full = self._size >= CHUNK_BYTES or self._poses >= MAX_POSES
        if is_full or len(self._lines) >= CHUNK_SECONDS * simulation.tick_rate:
            self._flush()

    def _news(self, subject: str, now: dict[str, Any]) -> dict[str, Any]:
        before, self._written[subject] = self._written.get(subject, {}), now
        return _changed(before, now)

    def _number_of(self, profile: Profile) -> int:
        if profile not in self._profiles:
            self._profiles[profile] = len(self._profiles)
            self._write(PROFILE, zlib.compress(_json(encode_profile(profile))))
        return self._profiles[profile]

    def _flush(self) -> None:
        if self._lines:
            self._write(TICKS, zlib.compress(b"".join(self._lines)), len(self._lines))
        self._lines, self._size, self._poses, self._written = [], 0, 0, {}

    def _write(self, kind: bytes, content: bytes, ticks: int = 0) -> None:
        """A full disk ends the recording, and not the game."""
        try:
            if not self._file.closed:
                write_chunk(self._file, kind, content, ticks)
        except OSError as error:
            self._stop()
            warnings.warn(f"the recording has stopped: {error.strerror}", stacklevel=1)

    def _stop(self) -> None:
        if self._simulation._witness is self:
            self._simulation._witness = None
        with suppress(OSError):
            self._file.close()


def _changed(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in now.items() if key not in before or before[key] != value}


def _json(fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"
