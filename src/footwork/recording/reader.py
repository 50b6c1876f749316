"""`Recording`: a file's ticks, read a chunk at a time, so that memory doesn't grow with its length."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from footwork import arguments
from footwork.character.event import Event
from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.codec.entities import BehaviorClasses
from footwork.codec.events import read_event
from footwork.codec.json_fields import MAX_COUNT, get, get_whole, point
from footwork.errors import FootworkError, Malformed, brief, printable
from footwork.geometry.rotation import unturned
from footwork.geometry.vector import add
from footwork.profile import BUILT_IN_MOVES, class_label, from_tables
from footwork.recording.container import (
    ABOUT,
    EDITS,
    END,
    ENTITIES_A_POSE,
    LEVEL,
    MAX_POSES,
    PROFILE,
    TICKS,
    Chunk,
    Damaged,
    read_lines,
    scan,
)
from footwork.recording.entities import EntityReader, EntitySamples
from footwork.recording.level import LevelChunks, RecordedLevel
from footwork.recording.poses import Member, read_pose
from footwork.recording.unpacking import unpack
from footwork.view.pose import PlatformPose, PropSample, Sample
from footwork.world.behavior import Behavior
from footwork.world.layout.part import Part, PropStart
from footwork.world.layout.spec import FIRST_PROP
from footwork.world.level import Level, layout_of

MAX_MEMBERS = 16_384


class RecordingError(FootworkError):
    """It names the file."""


@dataclass(frozen=True, slots=True)
class Frame:
    """The end of one tick."""

    tick: int
    fresh: bool  # it doesn't follow from the one before: a start, a restart or another level
    level: LevelChunks
    edits: int  # how many chunks of them it comes after
    members: list[Member]
    samples: dict[int, Sample]
    aiming: set[int]
    platforms: list[PlatformPose]
    props: dict[PropStart, PropSample]
    events: list[Event]
    entities: EntitySamples


@dataclass(frozen=True, slots=True)
class Block:
    first: int  # frame
    ticks: int
    chunk: Chunk
    level: LevelChunks


class Recording:
    def __init__(
        self, path: Path, moves: Sequence[type[Move[Any, Any]]] = (), behaviors: Sequence[type[Behavior[Any, Any]]] = ()
    ) -> None:
        """`moves` and `behaviors` are the user's own."""
        self.behaviors = BehaviorClasses(behaviors, missing=[])
        self.path, self._moves = path, moves
        self.blocks: list[Block] = []
        self.length = 0  # in frames, which unlike ticks go on counting through a restart
        self._levels, self._frames = lru_cache(4)(self._read_level), lru_cache(3)(self._read_frames)
        self.profile = lru_cache(1024)(self._read_profile)
        with self.reading():
            if not path.is_file():
                raise RecordingError(f"{printable(str(path))}: there is no such file")
            self._index(self._scan())

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever goes wrong inside becomes one line about this file."""
        name = printable(str(self.path))
        try:
            yield
        except RecordingError:
            raise
        except OSError as error:
            raise RecordingError(f"{name}: {error.strerror}") from None
        except (Damaged, Malformed, FootworkError) as error:
            raise RecordingError(f"{name} is damaged: {printable(str(error))}") from None
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
            raise RecordingError(f"{name} is damaged: something in it has the wrong shape") from None

    def frame(self, index: int) -> Frame:
        block = self.blocks[bisect_right(self.blocks, index, key=lambda each: each.first) - 1]
        with self.reading():
            return self._frames(block)[index - block.first]

    def level(self, frame: Frame) -> Level:
        """As it was then. Frames of one level share it, so this changes what an earlier call gave."""
        with self.reading():
            # Frames are read ahead of what is shown, so a level with edits needs a copy for each job.
            return self._levels(frame.level, bool(frame.level.edits)).after(frame.edits)

    def lines(self, block: Block) -> list[dict[str, Any]]:
        lines = [json.loads(line) for line in read_lines(self.path, block.chunk)]
        if len(lines) != block.ticks:
            raise Damaged("a chunk has the wrong number of ticks")
        unpack(lines)
        return lines

    def missing_moves(self, number: int) -> list[str]:
        """Those of a profile that are neither built in nor given, and that `profile` leaves out."""
        known = {(move.name, class_label(move)) for move in [*BUILT_IN_MOVES, *self._moves]}
        moves = get(self._only_line(self._profiles[number]), "moves", dict)
        return [name for name, move in moves.items() if (name, get(move, "class", str)) not in known]

    def _scan(self) -> list[Chunk]:
        try:
            return scan(self.path)
        except FootworkError as error:
            raise RecordingError(f"{printable(str(self.path))}: {error}") from None

    def _index(self, chunks: list[Chunk]) -> None:
        level = None
        for chunk in chunks:
            if chunk.kind == LEVEL:
                level = LevelChunks(chunk)
            elif chunk.kind == EDITS and level is not None:
                level.edits.append(chunk)
            elif chunk.kind == TICKS and level is not None:
                ticks = chunk.ticks if chunk.whole else len(read_lines(self.path, chunk))
                self.blocks += [Block(self.length, ticks, chunk, level)] * bool(ticks)
                self.length += ticks
        if not self.blocks or chunks[0].kind != ABOUT:
            raise RecordingError(f"{printable(str(self.path))}: it ends before its first tick")
        about = self._only_line(chunks[0])
        self.release, self.collide = brief(get(about, "footwork", str))[1:-1], get(about, "collide", bool)
        self.tick_rate = get_whole(about, "tick_rate", 10, 1000)
        self.is_cut = chunks[-1].kind != END
        self._profiles = [chunk for chunk in chunks if chunk.kind == PROFILE]

    def _only_line(self, chunk: Chunk) -> Any:
        (line,) = read_lines(self.path, chunk)
        return json.loads(line)

    def _read_level(self, chunks: LevelChunks, shown: bool) -> RecordedLevel:
        return RecordedLevel(self.path, chunks, self.behaviors)

    def _read_profile(self, number: int) -> Profile:
        fields, own = self._only_line(self._profiles[number]), self.missing_moves(number)
        moves = {name: move["settings"] for name, move in fields["moves"].items() if name not in own}
        if "bow" not in moves:
            moves.pop("rope", None)
        given = [move for move in self._moves if fields["moves"].get(move.name, {}).get("class") == class_label(move)]
        return from_tables({"body": fields["body"], "health": fields["health"], **moves}, given)

    def _read_frames(self, block: Block) -> list[Frame]:
        recorded, frames, edits = self._levels(block.level, False), [], 0
        level = recorded.level
        poses: dict[str, dict[str, Any]] = {}
        movers: dict[str, Any] = {}
        props: dict[str, Any] = {}
        members: list[Member] = []
        count, entities = 0, EntityReader(layout_of(level), self.behaviors)
        for line in self.lines(block):
            if count + entities.copied // ENTITIES_A_POSE >= MAX_POSES:
                raise Damaged("a chunk has too many poses")
            edits = arguments.whole(line.get("edits", edits), "a count of edits", 0, len(block.level.edits))
            layout = layout_of(recorded.after(edits))
            if "roster" in line:
                members = [
                    self._member(*each) for each in arguments.rows(line["roster"]["members"], "members", MAX_MEMBERS)
                ]
            for identity, fields in line.get("poses", {}).items():
                poses[identity] = poses.get(identity, {}) | fields
            if "entities" in line:
                entities.read(line["entities"])
            movers, props = movers | line.get("movers", {}), props | line.get("props", {})
            tick, parts = get_whole(line, "tick", 1, 1 << 40), layout.moving_parts
            balls = {spec.prop: _prop(*props[str(spec.id - FIRST_PROP)]) for spec in layout.prop_specs if spec.prop}
            count += len(members) + len(parts) + len(balls)
            frames.append(
                Frame(
                    tick,
                    "fresh" in line,
                    block.level,
                    edits,
                    members,
                    {each.id: read_pose(poses[str(each.id)], each, level.planar) for each in members},
                    {each.id for each in members if poses[str(each.id)].get("aiming")},
                    [_platform(part, tick / self.tick_rate, movers.get(str(at))) for at, part in enumerate(parts)],
                    balls,
                    [read_event(fields, tick) for fields in line.get("events", ())],
                    entities.samples,
                )
            )
        return frames

    def _member(self, identity: object, name: object, human: object, profile: object) -> Member:
        return Member(
            arguments.whole(identity, "an id", 0, MAX_COUNT),
            arguments.instance(name, str, "a name"),
            bool(human),
            self.profile(arguments.whole(profile, "a profile's number", 0, MAX_COUNT)),
        )


def _platform(part: Part, seconds: float, fields: Any) -> PlatformPose:
    if not part.present:
        return PlatformPose(part.name, part.pivot, part.pivot, unturned(), False)
    if part.motion is None:
        position, rotation = point(fields[0]), arguments.quaternion(fields[1], "a rotation")
    else:
        position, rotation = add(part.pivot, part.motion.offset(seconds)), part.motion.rotation(seconds)
    return PlatformPose(part.name, part.pivot, position, rotation, bool(fields[-1]))


def _prop(position: object, teleports: object) -> PropSample:
    return PropSample(point(position), arguments.whole(teleports, "teleports", 0, MAX_COUNT))
