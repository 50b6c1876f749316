"""`Piece`, `Tiles` and `Edit`: a user's handles on what a level has, and on what has changed in it."""

from typing import Any, cast, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.errors import LevelError
from footwork.geometry.shapes.tiles import MAX_CELL, Cell
from footwork.geometry.vector import Vec
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.journal import Change
from footwork.world.layout.layout import Layout, parts_of
from footwork.world.layout.part import Addition, Part
from footwork.world.layout.spec import EntitySpec
from footwork.world.surface import Surface


class Piece:
    """What one of a level's `add_` methods has made. Give it to `level.remove`."""

    def __init__(self, layout: Layout, thing: Addition) -> None:
        self._layout = layout
        self._first = thing

    @property
    def _thing(self) -> Addition:
        return self._layout.pieces.get(self._first.piece, self._first)

    @property
    def id(self) -> int:
        """The same on a server and its clients."""
        return self._first.piece

    @property
    def kind(self) -> str:
        """One of solid, tiles, platform, spawn, hazard, checkpoint, goal, climbable, gravity, prop and entity."""
        return self._thing.kind

    @property
    def name(self) -> str:
        """As it was added."""
        return self._thing.name

    @property
    def present(self) -> bool:
        """False once it has been removed."""
        return self.id in self._layout.pieces

    @property
    def bounds(self) -> tuple[Vec, Vec]:
        """The low and high corners of a box round it, where it was added."""
        return self._thing.low, self._thing.high

    @property
    def triangles(self) -> list[tuple[Vec, Vec, Vec]]:
        """The corners of its faces, if it is a solid, tiles or a platform."""
        return [(each.a, each.b, each.c) for part in parts_of(self._thing) for each in part.triangles]

    @property
    def color(self) -> Vec | None:
        """As it was added."""
        thing = self._thing
        if isinstance(thing, EntitySpec):
            return thing.part.color if thing.kind == "platform" else thing.color
        return thing.color if isinstance(thing, (Part, TileGrid)) else None

    @property
    def surface(self) -> Surface | None:
        """As it was added."""
        return self._thing.surface

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and other._layout is self._layout and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<Piece {self.id}: {self.kind} {self.name!r}>"


@final
class Tiles(Piece):
    """A layer of tiles, from `add_tiles`. A cell is a column and a row; `cell in tiles` says whether it is set."""

    @property
    def _grid(self) -> TileGrid:
        return cast(TileGrid, self._thing if self._thing.kind == "tiles" else self._first)

    @property
    def cells(self) -> list[Cell]:
        """All that are set, row by row from the bottom."""
        runs = self._grid.current_runs()
        return [
            (x, y)
            for y in sorted(runs)
            for at in range(0, len(runs[y]), 2)
            for x in range(runs[y][at], runs[y][at + 1])
        ]

    def cell_at(self, point: VectorLike) -> Cell:
        """The one that a point is in, set or not."""
        return self._grid.cell_at(arguments.point(point, "point", True))

    def cell_bounds(self, cell: VectorLike) -> tuple[Vec, Vec]:
        """Its lower left and upper right corners."""
        x, y = checked_cell(cell, "cell")
        return self._grid.point((x, y)), self._grid.point((x + 1, y + 1))

    def set(self, cell: VectorLike) -> None:
        """Make a cell solid."""
        for corner in self.cell_bounds(cell):
            arguments.point(corner, "a tile", True)
        self._change(cell, True)

    def clear(self, cell: VectorLike) -> None:
        """Make a cell empty."""
        self._change(cell, False)

    def _change(self, cell: VectorLike, solid: bool) -> None:
        self._layout.check_own()
        if not self._grid.present:
            raise LevelError(f"{self!r} has been removed from its level")
        self._layout.set_cell(self._grid, checked_cell(cell, "cell"), solid)

    def __contains__(self, cell: Checked[VectorLike]) -> bool:
        return self.present and self._grid.has(checked_cell(cell, "cell"))


@final
class Edit:
    """The `piece` with this id has been added or removed; or, with a `cell`, that has been set or cleared.

    `bounds` is the low and high corners of a box round what changed.
    """

    def __init__(self, change: Change) -> None:
        self.piece: int = change.piece
        self.cell: Cell | None = change.cell
        self.bounds: tuple[Vec, Vec] = (change.low, change.high)

    def __repr__(self) -> str:
        return f"Edit(piece={self.piece}, cell={self.cell})"


def handle_on(layout: Layout, thing: Addition) -> Piece:
    return Tiles(layout, thing) if isinstance(thing, TileGrid) else Piece(layout, thing)


def layout_with(piece: Piece) -> Layout:
    return piece._layout  # noqa: SLF001


def checked_cell(value: Any, what: str) -> Cell:
    pair = arguments.rows(value, what, 1000)
    arguments.require(len(pair) == 2, value, what, "a column and a row", LevelError)
    column = arguments.whole(pair[0], "a column", -MAX_CELL, MAX_CELL)
    return column, arguments.whole(pair[1], "a row", -MAX_CELL, MAX_CELL)
