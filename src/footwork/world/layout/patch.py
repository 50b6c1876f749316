"""A level's edits as a value: how some pieces and cells now are, and not what was done to them."""

from typing import final

from footwork.errors import LevelError
from footwork.geometry.shapes.tiles import Cell
from footwork.geometry.trees.tree import Box
from footwork.world.gravity import GravityField
from footwork.world.layout.grid import TileGrid
from footwork.world.layout.layout import Layout
from footwork.world.layout.part import Addition, Volume
from footwork.world.layout.spec import EntitySpec


@final
class Patch:
    """A `whole` one has all that differs from the base, so whatever it doesn't name is as the base has it."""

    def __init__(self, layout: Layout, whole: bool) -> None:
        self.whole = whole
        self.pieces: dict[int, Addition | None] = {}  # None for one that has gone
        self.cells: dict[int, dict[Cell, bool]] = {}
        self.next_piece = layout.next_piece
        self.slots = layout.slots.copy()
        self.extent: Box | None = layout.extent
        self.has_bottom = layout.has_bottom


def patch_since(layout: Layout, revision: int) -> Patch:
    """It is whole for a revision of -1, or one that is too old."""
    changes = layout.journal.since(revision)
    patch = Patch(layout, changes is None)
    if changes is None:
        patch.pieces = {identity: layout.pieces.get(identity) for identity in sorted(layout.edited)}
        patch.cells = {
            grid.piece: {cell: grid.has(cell) for cell in sorted(grid.flipped)} for grid in layout.grids if grid.flipped
        }
        return patch
    for change in changes:
        thing, cell = layout.pieces.get(change.piece), change.cell
        if cell is None:
            patch.pieces[change.piece] = thing
        elif isinstance(thing, TileGrid):
            patch.cells.setdefault(change.piece, {})[cell] = thing.has(cell)
    return patch


def apply(patch: Patch, layout: Layout) -> None:
    layout.seal()
    revision = layout.revision
    wanted = {identity: layout.base.get(identity) for identity in layout.edited if patch.whole} | patch.pieces
    changed = [identity for identity in sorted(wanted) if wanted[identity] is not layout.pieces.get(identity)]
    for identity in changed:
        if identity in layout.pieces:
            layout.remove(layout.pieces[identity])
    for kind, count in patch.slots.items():
        layout.reserve(kind, count)
    for identity in changed:
        thing = wanted[identity]
        if thing is not None:
            put_checked(thing, layout)
    for grid in layout.grids if patch.whole else []:
        for cell in sorted(grid.flipped - set(patch.cells.get(grid.piece, ()))):
            layout.set_cell(grid, cell, not grid.has(cell))
    for identity, cells in patch.cells.items():
        layer = layout.pieces.get(identity)
        if not isinstance(layer, TileGrid):
            raise LevelError("an edit names tiles that aren't there")
        for cell, solid in cells.items():
            layout.set_cell(layer, cell, solid)
    layout.next_piece = max(layout.next_piece, patch.next_piece)
    layout.extent, layout.has_bottom = patch.extent, patch.has_bottom
    layout.has_lost_solids = True  # it may have been of one that came and went
    if patch.whole and layout.revision != revision:  # a piece of the base may be back, which only a whole one can say
        layout.journal.forget()


def put_checked(thing: Addition, layout: Layout) -> None:
    """For one whose ids came from outside."""
    fields = layout.gravity.fields
    if (
        thing.piece in layout.pieces
        or (isinstance(thing, EntitySpec) and thing.id in layout.specs)
        or (isinstance(thing, GravityField) and thing.index < len(fields) and fields[thing.index].present)
    ):
        raise LevelError("two pieces have one id")
    if isinstance(thing, Volume):
        layout.reserve("platform", thing.mover + 1)
    layout.put(thing)
