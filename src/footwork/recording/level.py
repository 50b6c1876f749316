"""A recording's level, which its edits change as it goes."""

from dataclasses import dataclass, field
from pathlib import Path

from footwork.codec.container import Unpacker
from footwork.codec.entities import BehaviorClasses
from footwork.codec.level import decode_level, take_edits
from footwork.recording.container import Chunk, read_chunk
from footwork.world.layout.patch import apply, patch_since
from footwork.world.level import Level, layout_of


@dataclass(eq=False)
class LevelChunks:
    level: Chunk
    edits: list[Chunk] = field(default_factory=list)


class RecordedLevel:
    def __init__(self, path: Path, chunks: LevelChunks, classes: BehaviorClasses) -> None:
        self.chunks, self._path, self._classes = chunks, path, classes
        self.level = decode_level(read_chunk(path, chunks.level), classes)
        layout_of(self.level).seal()
        self._start, self._count = patch_since(layout_of(self.level), -1), 0

    def after(self, edits: int) -> Level:
        """The same level each time, changed to how it was after that many chunks of edits."""
        layout = layout_of(self.level)
        if edits < self._count:
            apply(self._start, layout)
            self._count = 0
        while self._count < edits:
            take_edits(Unpacker(read_chunk(self._path, self.chunks.edits[self._count])), layout, self._classes)
            self._count += 1
        return self.level
