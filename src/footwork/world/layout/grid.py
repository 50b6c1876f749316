"""A layer of tiles, whose cells can be set and cleared at the cost of their own edges.

The outlines that it started with stay in the level's tree. A side of one is hidden while any of its edges is closed,
and every open edge that no such side covers is patched in, merged within its strip. So the triangles follow from the
cells alone, and not from the order of the edits.
"""

from math import floor
from typing import Final, final

from footwork.errors import LevelError
from footwork.geometry.shapes.mesh import MAX_TRIANGLES, PLANAR_DEPTH, from_line, from_ring
from footwork.geometry.shapes.tiles import (
    LONGEST_SIDE,
    ROW,
    Cell,
    Runs,
    cell_of,
    corner_at,
    has_cell,
    islands,
    step,
    toggled,
)
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import Triangle, as_triangles
from footwork.geometry.vector import Vec, highest, lerp, lowest, offset, sub
from footwork.world.layout.fixed import FixedSolids
from footwork.world.layout.part import Addition, Part

MAX_CHANGED_CELLS: Final = 1_000_000


@final
class Side:
    def __init__(self, edges: list[int], triangles: list[Triangle]) -> None:
        self.edges = edges
        self.triangles = triangles


@final
class TileGrid(Addition):
    def __init__(self, runs: Runs, origin: Vec, width: float, height: float, name: str, one_way: bool) -> None:
        super().__init__("tiles", name, origin, origin)
        self.runs = runs  # as it started
        self.origin = origin
        self.width = width
        self.height = height
        self.one_way = one_way
        self.color: Vec | None = None
        self.flipped: set[Cell] = set()  # since then
        self.built: list[Part] = []  # of `runs`
        self.is_blank = True  # it has never had a cell, so its bounds mean nothing
        self._islands: list[Part] | None = None
        self._hidden: dict[int, Side] = {}  # by each of their edges
        self._patched: set[int] = set()
        self._strips: dict[int, Part] = {}

    def point(self, corner: Cell) -> Vec:
        return (self.origin[0] + corner[0] * self.width, self.origin[1] + corner[1] * self.height, 0.0)

    def cell_at(self, point: Vec) -> Cell:
        return floor((point[0] - self.origin[0]) / self.width), floor((point[1] - self.origin[1]) / self.height)

    def box_of(self, cell: Cell) -> Box:
        left, bottom, _ = self.point(cell)
        right, top, _ = self.point((cell[0] + 1, cell[1] + 1))
        return Box((left, bottom, -PLANAR_DEPTH), (right, top, PLANAR_DEPTH))

    def has(self, cell: Cell) -> bool:
        return has_cell(self.runs, cell[0], cell[1]) != (cell in self.flipped)

    def current_runs(self) -> Runs:
        return toggled(self.runs, list(self.flipped)) if self.flipped else self.runs

    def parts(self) -> list[Part]:
        """Each island as it now is, to draw. After an edit this takes as long as the whole layer did."""
        if self._islands is None:
            self._islands = self._parts_of(self.current_runs()) if self.flipped else self.built
        return self._islands

    def build(self) -> None:
        """Take the cells as they are for those that it starts with."""
        self.runs, self.flipped, self.is_blank = self.current_runs(), set(), True
        self.built = self._islands = self._parts_of(self.runs)
        for part in self.built:
            self._grow(part)

    def flip(self, cell: Cell, fixed: FixedSolids | None) -> None:
        """Set it if it is clear, and clear it if it is set."""
        if len(self.flipped) == MAX_CHANGED_CELLS and cell not in self.flipped:
            raise LevelError(f"at most {MAX_CHANGED_CELLS:,} of a layer's tiles can differ from how it started")
        self.flipped.symmetric_difference_update([cell])
        self._islands = None
        self._grow(self.box_of(cell))
        if fixed is None:
            return
        here = corner = corner_at(cell[0], cell[1])
        strips: set[int] = set()
        for heading in range(4):
            end = corner + step(heading)
            if self.has(cell_of(here + step((heading + 3) & 3))):
                self._turn(4 * end + ((heading + 2) & 3), not self.has(cell), fixed, strips)
            else:
                self._turn(4 * corner + heading, self.has(cell), fixed, strips)
            corner = end
        for strip in sorted(strips):
            self._patch(strip, fixed)

    def _turn(self, edge: int, is_open: bool, fixed: FixedSolids, strips: set[int]) -> None:
        changed = [edge]
        if is_open:
            self._patched.add(edge)
            side = self._hidden.get(edge)
            if side is not None and self._patched.issuperset(side.edges):
                changed = side.edges
                self._patched.difference_update(changed)
                for each in changed:
                    del self._hidden[each]
                for triangle in side.triangles:
                    triangle.show()
        else:
            if edge not in self._patched:
                cut = self._side_with(edge, fixed)
                changed = cut.edges
                self._patched.update(changed)
                self._hidden.update(dict.fromkeys(changed, cut))
                for triangle in cut.triangles:
                    triangle.hide()
            self._patched.remove(edge)
        strips.update([_strip_of(edge), _strip_of(changed[0]), _strip_of(changed[-1])])

    def _side_with(self, edge: int, fixed: FixedSolids) -> Side:
        heading = edge & 3
        start, end = self.point(cell_of(edge >> 2)), self.point(cell_of((edge >> 2) + step(heading)))
        middle, way = lerp(start, end, 0.5), sub(end, start)
        found: list[Box] = []
        fixed.gather(offset(middle, -1e-4), offset(middle, 1e-4), found)
        # Both triangles of a side run from its start, `a`, to its end, `c`.
        own = [each for each in as_triangles(found) if each.piece == self.piece]
        own = [each for each in own if (each.c[0] - each.a[0]) * way[0] + (each.c[1] - each.a[1]) * way[1] > 0.0]
        first, last = self._corner_near(own[0].a), self._corner_near(own[0].c)
        return Side(
            [4 * (first + index * step(heading)) + heading for index in range((last - first) // step(heading))], own
        )

    def _corner_near(self, point: Vec) -> int:
        x, y = self.cell_at((point[0] + 0.5 * self.width, point[1] + 0.5 * self.height, 0.0))
        return corner_at(x, y)

    def _patch(self, strip: int, fixed: FixedSolids) -> None:
        if strip in self._strips:
            fixed.remove(self._strips.pop(strip))
        triangles: list[Triangle] = []
        stride, start = 4 * step(strip & 3), -1
        for index in range(LONGEST_SIDE + 1):
            edge = strip + index * stride
            is_open = index < LONGEST_SIDE and edge in self._patched
            if start >= 0 and not is_open:
                triangles += from_line([self.point(cell_of(start >> 2)), self.point(cell_of(edge >> 2))])
            start = -1 if not is_open else edge if start < 0 else start
        if triangles:
            part = self._strips[strip] = Part(triangles, self.name, False)
            part.strip, part.one_way = strip, self.one_way
            part.claim(self)
            for triangle in triangles:
                triangle.one_way = triangle.closed = self.one_way
            fixed.add(part)

    def _parts_of(self, runs: Runs) -> list[Part]:
        found, parts = islands(runs), []
        if 2 * sum([len(ring) for island in found for ring in island]) > MAX_TRIANGLES:
            raise LevelError(f"the tiles' outlines would have over {MAX_TRIANGLES:,} triangles, which is the limit")
        for island in found:
            rings = [[self.point(corner) for corner in ring] for ring in island]
            part = Part([triangle for ring in rings for triangle in from_ring(ring)], self.name, self.one_way)
            part.kind, part.outlines, part.filled, part.color = self.kind, rings, True, self.color
            part.strip = corner_at(island[0][0][0], island[0][0][1]) - 4 * ROW * ROW  # before every strip
            part.claim(self)
            parts.append(part)
        return parts

    def _grow(self, box: Box) -> None:
        self.low = box.low if self.is_blank else lowest(self.low, box.low)
        self.high = box.high if self.is_blank else highest(self.high, box.high)
        self.is_blank = False


def _strip_of(edge: int) -> int:
    """The first of the row of edges that it is merged within."""
    heading, corner = edge & 3, edge >> 2
    along = corner % ROW if heading % 2 == 0 else corner // ROW
    return edge - 4 * step(heading) * ((along if step(heading) > 0 else -along) % LONGEST_SIDE)
