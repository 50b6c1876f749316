"""A level as a server sends it: its base once, and after that only its edits."""

import hashlib

from footwork.codec.level import encode_edits, encode_level
from footwork.net.protocol.messages import Kind, message
from footwork.world.layout.patch import Patch, patch_since
from footwork.world.level import Level, layout_of


class LevelFeed:
    def __init__(self, level: Level) -> None:
        self.level, self._layout = level, layout_of(level)
        self._layout.seal()
        self.base = message(Kind.LEVEL, encode_level(level, edits=False))
        self.digest = hashlib.sha256(self.base).hexdigest()
        self._revision = self._layout.revision

    def catch_up(self) -> Patch | None:
        """The edits since the last call, if there are any."""
        before, self._revision = self._revision, self._layout.revision
        return None if before == self._revision else patch_since(self._layout, before)

    def edits(self, patch: Patch) -> bytes:
        return message(Kind.EDITS, encode_edits(patch, self._layout))

    def baseline(self, entities: object) -> bytes:
        return message(Kind.BASELINE, encode_edits(patch_since(self._layout, -1), self._layout, entities=entities))
