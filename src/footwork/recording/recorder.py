"""`record`: writes each tick of a simulation as one line of JSON, half a second to a chunk."""

import json
import os
import warnings
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, Self

from footwork import arguments
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.codec.entities import encode_changes
from footwork.codec.events import event_fields
from footwork.codec.level import encode_edits, encode_level
from footwork.codec.profile import encode_profile
from footwork.entity.table import EMPTY
from footwork.errors import FootworkError, printable
from footwork.local import Local
from footwork.net.server.server import Server
from footwork.recording.container import (
    ABOUT,
    EDITS,
    END,
    ENTITIES_A_POSE,
    LEVEL,
    MAX_POSES,
    PROFILE,
    SIGNATURE,
    START,
    TICKS,
    VERSION,
    write_chunk,
)
from footwork.recording.entities import entity_fields
from footwork.recording.external_changes import Survey, survey, survey_of
from footwork.recording.tracks import Tracks, check, rounded
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.layout.patch import patch_since
from footwork.world.layout.spec import FIRST_PROP
from footwork.world.level import Level, layout_of

CHUNK_SECONDS = 0.5
CHUNK_BYTES = 4 << 20
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def record(game: Local | Server | Simulation, path: str | os.PathLike[str], *, overwrite: bool = False) -> "Recorder":
    """Write every tick from now on to a file for `footwork replay`, until the result is closed."""
    recordable = isinstance(game, (Local, Server, Simulation))
    arguments.require(recordable, game, "what is recorded", "a Local, a Server or a Simulation")
    arguments.path(path, "path")
    simulation = game if isinstance(game, Simulation) else game.simulation
    if any(isinstance(each, _Writer) for each in state_of(simulation).observers):
        raise FootworkError("this game is already being recorded")

    def humans() -> Sequence[Character]:
        return game.players if isinstance(game, Server) else [game.character] if isinstance(game, Local) else []

    try:
        return Recorder(_Writer(simulation, Path(path).open("wb" if overwrite else "xb"), humans))
    except FileExistsError:
        raise FootworkError(f"{printable(os.fspath(path))} exists; pass overwrite=True to replace it") from None
    except OSError as error:
        raise FootworkError(f"can't record to {printable(os.fspath(path))}: {error.strerror}") from None


class Recorder:
    """A recording in progress, from `record`. It is a context manager."""

    def __init__(self, writer: "_Writer") -> None:
        self._writer = writer

    def close(self) -> None:
        """Finish the file."""
        self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class _Writer:
    def __init__(self, simulation: Simulation, file: BinaryIO, humans: Callable[[], Sequence[Character]]) -> None:
        self._simulation, self._file, self._humans = simulation, file, humans
        self._game = state_of(simulation)
        self._tracks = Tracks()
        self._profiles: dict[Profile, int] = {}
        self._level: Level | None = None
        self._revision = self._tick = self._restores = -1
        self._edits = 0  # chunks of them, since the level's own
        self._left: Survey = {}  # as the last tick left it
        self._table = self._shown = EMPTY  # of the entities: the same, and as this chunk last had them
        self._entities_written: set[str] = set()
        self._entity_copies = 0
        self._line: dict[str, Any] = {}
        self._lines: list[bytes] = []
        self._size = self._poses = 0
        self._written: dict[str, Any] = {}  # in this chunk; a line has only what has changed
        about = {
            "footwork": version("footwork"),
            "tick_rate": simulation.tick_rate,
            "collide": state_of(simulation).characters.collide,
        }
        file.write(START.pack(SIGNATURE, VERSION))
        self._game.observers = [*self._game.observers, self]
        self._write(ABOUT, zlib.compress(_json(about)))

    def close(self) -> None:
        self._flush()
        self._write(END, b"\n")
        self._stop()

    def before_tick(self) -> None:
        simulation, game, tracks, self._line = self._simulation, self._game, self._tracks, {}
        self._follow_level(simulation.level)
        if simulation.tick != self._tick or game.restores != self._restores:
            self._line["fresh"], self._left, self._table = True, {}, EMPTY
            tracks.forget()
            game.combat.restore({})  # where characters have been isn't recorded, so it may play no part
            game.entities.forget_trails()
        table, changes, revision = game.entities.table(), _changed(self._left, survey(game)), tracks.revision
        for actor in tracks.changed(game.characters.actors):
            changes |= survey_of(actor, self._number_of(actor.profile))
        if tracks.revision != revision:
            changes["characters"] = list(game.characters.by_id)
        if table is not self._table and self._table.differences(table):
            changes["entities"] = encode_changes(self._table, table)
        self._line["changes"], self._line["commands"] = changes, b64encode(tracks.commands()).decode()

    def _follow_level(self, level: Level) -> None:
        if level is not self._level or level.revision != self._revision:
            patch = patch_since(layout_of(level), self._revision) if level is self._level else None
            if patch is None or patch.whole:
                self._flush()
                self._write(LEVEL, encode_level(level))
                self._edits, self._tick = 0, -1
            else:
                self._write(EDITS, encode_edits(patch, layout_of(level)))
                self._edits += 1
            self._level, self._revision = level, level.revision
        self._line |= self._news("level", {"edits": self._edits})

    def after_tick(self, events: list[Event]) -> None:
        simulation, game, line = self._simulation, self._game, self._line
        self._tick, self._left, self._restores = simulation.tick, survey(game), game.restores
        self._table, line["poses"] = game.entities.table(), {}
        line["motion"] = b64encode(self._tracks.motion(game.characters.actors, line["poses"])).decode()
        if self._news("cast", {"revision": self._tracks.revision, "humans": self._humans()}):
            line["roster"] = self._news("roster", {"members": self._members()})
        if self._news("things", {"table": self._table, "edits": self._edits}) or "fresh" in line:
            line |= self._things()
        line["tick"], line["check"], line["rulings"] = simulation.tick, check(game), game.combat.rulings
        line["events"] = [_rounded_fields(event) for event in events if event.kind != "contact"]
        self._lines.append(_json({key: value for key, value in line.items() if value}))
        self._size += len(self._lines[-1])
        self._poses += len(game.characters.actors) + len(game.world.movers) + len(game.entities.props)
        is_full = self._size >= CHUNK_BYTES or self._poses + self._entity_copies // ENTITIES_A_POSE >= MAX_POSES
        if is_full or len(self._lines) >= CHUNK_SECONDS * simulation.tick_rate:
            self._flush()

    def _members(self) -> list[list[object]]:
        humans = set(self._humans())
        return [
            [each.id, each.name, each in humans, self._number_of(each.profile)] for each in self._simulation.characters
        ]

    def _things(self) -> dict[str, Any]:
        """What has changed among the moving parts, the props and the entities."""
        game = self._game
        movers = {
            str(each.index): [rounded(each.position), rounded(each.rotation), each.solid]
            if each.part.movable
            else [each.solid]
            for each in game.world.movers
        }
        props = {
            str(node.id - FIRST_PROP): [rounded(node.version.position), node.version.teleports]
            for node in game.entities.props
        }
        entities, self._shown = entity_fields(game.entities, self._shown, self._table), self._table
        if entities:
            self._entities_written.update(entities["poses"])
            self._entity_copies += len(self._entities_written)
        return {"movers": self._news("movers", movers), "props": self._news("props", props), "entities": entities}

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
            self._write(TICKS, zlib.compress(b"".join(self._lines), 1), len(self._lines))
        self._lines, self._size, self._poses, self._written = [], 0, 0, {}
        self._shown, self._entities_written, self._entity_copies = EMPTY, set(), 0
        self._tracks.begin_chunk()

    def _write(self, kind: bytes, content: bytes, ticks: int = 0) -> None:
        """A full disk ends the recording, and not the game."""
        try:
            if not self._file.closed:
                write_chunk(self._file, kind, content, ticks)
        except OSError as error:
            self._stop()
            warnings.warn(f"the recording has stopped: {error.strerror}", stacklevel=1)

    def _stop(self) -> None:
        self._game.observers = [each for each in self._game.observers if each is not self]
        with suppress(OSError):
            self._file.close()


def _rounded_fields(event: Event) -> dict[str, Any]:
    return {key: rounded(value) for key, value in event_fields(event).items()}


def _changed(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in now.items() if key not in before or before[key] != value}


def _json(fields: object) -> bytes:
    return _ENCODER.encode(fields).encode() + b"\n"
