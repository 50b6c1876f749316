"""An entity's shape, where one simulation has it. Platforms and colliders are entities too."""

from typing import Final, cast, final

from footwork.geometry.rotation import Rotation, inverse, rotate, turned_extent, unturned
from footwork.geometry.trees.dynamic_tree import Branch, DynamicTree
from footwork.geometry.trees.tree import RAY_PADDING, Box, encloses
from footwork.geometry.triangle import Triangle, as_triangle
from footwork.geometry.vector import Vec, add, highest, length, lerp, lowest, offset, scale, sub, zero
from footwork.world.layout.spec import EntitySpec

CACHE_MARGIN: Final = 2.0  # metres


@final
class Mover(Box):
    """Its bounds hold the part both where it is and where it was a tick ago."""

    def __init__(self, spec: EntitySpec) -> None:
        super().__init__(zero(), zero())
        self.spec = spec
        self.part = spec.part
        self.index = spec.id
        self.position = self.last_position = spec.position
        self.rotation = self.last_rotation = unturned()
        self.solid = spec.solid
        self.teleported_at = 0  # the first tick that found it there
        self.moved = False
        self._tree: DynamicTree | None = None
        self._leaf = Branch(self)
        self.go(spec.position, unturned())

    def file_in(self, tree: DynamicTree | None) -> None:
        if tree is not self._tree:
            if self._tree is not None:
                self._tree.remove(self._leaf)
            self._tree = tree
            if tree is not None:
                tree.insert(self._leaf)

    def go(self, position: Vec, rotation: Rotation) -> None:
        """Travel there in this tick."""
        self.position, self.rotation = position, rotation
        self.moved = position != self.last_position or rotation != self.last_rotation
        low, high = self._bounds(position, rotation)
        if self.moved:
            last_low, last_high = self._bounds(self.last_position, self.last_rotation)
            low, high = lowest(low, last_low), highest(high, last_high)
        self.low, self.high = low, high
        if self._tree is not None:
            self._tree.update(self._leaf, low, high)

    def put(self, position: Vec, rotation: Rotation) -> None:
        """Be there, without having travelled."""
        self.last_position, self.last_rotation = position, rotation
        self.go(position, rotation)

    def resting_bounds(self) -> Box:
        low, high = self._bounds(self.position, self.rotation)
        return Box(low, high)

    def _bounds(self, position: Vec, rotation: Rotation) -> tuple[Vec, Vec]:
        part = self.part
        center = add(position, rotate(rotation, sub(lerp(part.low, part.high, 0.5), part.pivot)))
        reach = offset(turned_extent(rotation, scale(sub(part.high, part.low), 0.5)), 1e-9)
        return sub(center, reach), add(center, reach)

    def to_world(self, point: Vec) -> Vec:
        return add(self.position, rotate(self.rotation, sub(point, self.part.pivot)))

    def to_part(self, point: Vec) -> Vec:
        return add(self.part.pivot, rotate(inverse(self.rotation), sub(point, self.position)))

    def turned(self, direction: Vec) -> Vec:
        """What this tick's turn makes of a direction."""
        if self.rotation == self.last_rotation:
            return direction
        return rotate(self.rotation, rotate(inverse(self.last_rotation), direction))

    def shift(self, point: Vec) -> Vec:
        """How far this tick carries a point that is fixed to the part."""
        arm = sub(point, self.last_position)
        return add(sub(self.position, self.last_position), sub(self.turned(arm), arm))

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append the triangles that may overlap a box, as they stand now."""
        reach = 0.5 * length(sub(high, low))
        center = self.to_part((0.5 * (low[0] + high[0]), 0.5 * (low[1] + high[1]), 0.5 * (low[2] + high[2])))
        start = len(found)
        self.part.tree().gather(offset(center, -reach), offset(center, reach), found)
        self._place(found, start)

    def gather_along(self, origin: Vec, span: Vec, found: list[Box], padding: float = RAY_PADDING) -> None:
        start = len(found)
        self.part.tree().gather_along(self.to_part(origin), rotate(inverse(self.rotation), span), found, padding)
        self._place(found, start)

    def _place(self, found: list[Box], start: int) -> None:
        for index in range(start, len(found)):
            built = as_triangle(found[index])
            placed = Triangle(self.to_world(built.a), self.to_world(built.b), self.to_world(built.c))
            placed.normal = rotate(self.rotation, built.normal)
            placed.mover, placed.one_way, placed.closed = self.index, built.one_way, built.closed
            placed.surfaced = self.spec.surface is not None
            found[index] = placed


def in_order(found: list[Box]) -> list[Mover]:
    """By id, so that no result depends on a tree's history."""
    movers = cast(list[Mover], found)
    if len(movers) > 1:
        movers.sort(key=_index)
    return movers


def _index(mover: Mover) -> int:
    return mover.index


@final
class Nearby:
    """The movers of a tree that are near one character, kept from tick to tick."""

    def __init__(self, tree: DynamicTree) -> None:
        self._tree = tree
        self._movers: list[Mover] = []
        self._low = self._high = zero()
        self._edits = -1

    def around(self, low: Vec, high: Vec) -> list[Mover]:
        """In order, all that overlap a box, and perhaps more."""
        if self._edits != self._tree.edits or not encloses(self._low, self._high, low, high):
            found: list[Box] = []
            self._low, self._high, self._edits = (
                offset(low, -CACHE_MARGIN),
                offset(high, CACHE_MARGIN),
                self._tree.edits,
            )
            self._tree.gather(self._low, self._high, found)
            self._movers = in_order(found)
        return self._movers
