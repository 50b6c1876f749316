"""Finds which of an engine's things have changed, at a cost that doesn't grow with the scene."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from footwork import Level, Piece
from footwork.geometry.rotation import Rotation
from footwork.geometry.trees.dynamic_tree import BoxSet
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec

# Up to this many things are all looked at on each frame. In a larger scene the engine has to tell of its changes.
POLLED = 100
# It can't tell of every kind, so these are looked at too: what is near the player, what has changed in the last
# `RESTLESS` frames, and `SWEPT` others in turn.
RESTLESS = 60
SWEPT = 24


class Scenery(Protocol):
    """An engine's solid things. A place is whatever says where one is and what shape, and can be compared."""

    def things(self) -> Iterable[Any]:
        """All that may be solid."""

    def listen(self) -> None:
        """From now on, note which are changed."""

    def noticed(self) -> Iterable[Any] | None:
        """Those that may have come, gone or changed since the last call, or None for any. It is called once a frame."""

    def place(self, thing: Any) -> Any:
        """None for one that isn't solid, or has gone."""

    def bounds(self, thing: Any, place: Any) -> Box: ...

    def bare_level(self) -> Level: ...

    def add(self, level: Level, thing: Any, **options: Any) -> Piece | None:
        """With its origin as the pivot. None if nothing of it is solid."""

    def rigid_move(self, built: Any, now: Any) -> tuple[Vec, Rotation] | None:
        """The new origin and the turn between two places, or None if the shape has changed."""

    def put_back(self, thing: Any, place: Any) -> None:
        """Undo a rigid move."""


class Change(NamedTuple):
    """Two places. None is for a thing that wasn't there, or isn't."""

    before: Any
    after: Any


class Watch:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self.places: dict[Any, Any] = {}
        self._boxes: dict[Any, Box] = {}
        self._things: dict[Box, Any] = {}
        self._tree = BoxSet()
        self._restless: dict[Any, int] = {}  # until which frame
        self._unswept: list[Any] = []
        self._frame = 0
        self._listening = False

    def look(self, near: Box | None = None) -> dict[Any, Change]:
        """What has changed since the last look. `near` is round the player."""
        self._frame += 1
        noticed = self._scenery.noticed()
        polling = noticed is None or not self._listening
        suspects = [*self.places, *self._scenery.things()] if polling else [*(noticed or ()), *self._doubtful(near)]
        changes = {}
        for thing in dict.fromkeys(suspects):
            before, after = self.places.get(thing), self._scenery.place(thing)
            if (before is None) != (after is None) or before != after:
                changes[thing] = Change(before, after)
                self.note(thing, after)
                if not polling:
                    self._restless[thing] = self._frame + (1 if before is None else RESTLESS)
        if len(self.places) > POLLED and not self._listening:
            self._listening = True
            self._scenery.listen()
        return changes

    def note(self, thing: Any, place: Any) -> None:
        if thing in self.places:
            box = self._boxes.pop(thing)
            self._tree.discard(box)
            del self._things[box]
        if place is None:
            self.places.pop(thing, None)
        else:
            box = self._scenery.bounds(thing, place)
            self.places[thing], self._boxes[thing], self._things[box] = place, box, thing
            self._tree.add(box)

    def within(self, region: Box) -> list[Any]:
        """As they were at the last look."""
        found: list[Box] = []
        self._tree.gather(region.low, region.high, found)
        return [self._things[box] for box in found]

    def _doubtful(self, near: Box | None) -> list[Any]:
        self._restless = {
            thing: last for thing, last in self._restless.items() if last >= self._frame and thing in self.places
        }
        self._unswept = self._unswept or list(self.places)
        swept = self._unswept[-SWEPT:]
        del self._unswept[-SWEPT:]
        return [*self._restless, *swept, *(self.within(near) if near else ())]
