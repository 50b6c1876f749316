"""A level's latest changes, from which simulations, servers, recorders and pictures each catch up."""

from typing import Final, final

from footwork.geometry.shapes.tiles import Cell
from footwork.geometry.trees.tree import Box

KEPT: Final = 8192


@final
class Change(Box):
    """A piece has come or gone, or one of its cells has. `spec` is an entity's id, or -1."""

    def __init__(self, piece: int, spec: int, cell: Cell | None, place: Box) -> None:
        super().__init__(place.low, place.high)
        self.piece = piece
        self.spec = spec
        self.cell = cell


@final
class Journal:
    def __init__(self) -> None:
        self.revision = 0
        self._changes: list[Change] = []

    def note(self, piece: int, spec: int, cell: Cell | None, place: Box) -> None:
        self._changes.append(Change(piece, spec, cell, place))
        self.revision += 1
        if len(self._changes) > 2 * KEPT:
            del self._changes[:KEPT]

    def since(self, revision: int) -> list[Change] | None:
        """None where it doesn't go back that far, so that anything may have changed."""
        first = len(self._changes) - (self.revision - revision)
        return self._changes[first:] if revision >= 0 and 0 <= first <= len(self._changes) else None

    def forget(self) -> None:
        self._changes, self.revision = [], self.revision + 1
