"""A rope's path: its anchor, the bends where it has caught on the level, and the hand.

A knot only ever moves in a straight line, while each of its stretches is swept for edges. Taking a bend off is such a
move too. So the path can't pass through anything, and in a planar level it is exactly the taut one.
"""

from typing import Final, final

from footwork.geometry.rotation import inverse, rotate
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, cross, dot, highest, length, lerp, lowest, scale, sub, zero
from footwork.world.layout.spec import MAX_ID
from footwork.world.mover import Mover
from footwork.world.rope.edge_hit import ANY_PART, STAND_OFF, first_edge_hit, is_clear
from footwork.world.world import World

MAX_BENDS: Final = 16
# Bends caught or dropped in one go. Any path that needs more is over the limit anyway.
MAX_CHANGES: Final = 48

# A knot as saved state: where it is; the same on its part; its edge's direction on that part; and the part.
SavedKnot = tuple[float, float, float, float, float, float, float, float, float, float]


@final
class Knot:
    def __init__(self, point: Vec, axis: Vec, mover: Mover | None) -> None:
        self.point = point
        self.was = point  # before this tick's movers moved
        self.mover = mover
        self.loose = False  # its part has gone from under it
        self.local = point if mover is None else mover.to_part(point)
        self.local_axis = axis if mover is None else rotate(inverse(mover.rotation), axis)

    def axis(self) -> Vec:
        """From the anchor to the hand, the rope turns counter-clockwise about it."""
        return self.local_axis if self.mover is None else rotate(self.mover.rotation, self.local_axis)

    def part(self) -> int:
        return STATIC if self.mover is None else self.mover.index


@final
class RopePath:
    """A taut line from a tip to a hand, which bends round the level. `body.rope_path` makes one for a tick.

    `changed` says whether more than its last stretch has, and `slackened` is the metres that lost bends have freed.
    """

    def __init__(self, world: World, knots: tuple[SavedKnot, ...], hand: Vec) -> None:
        self._world = world
        self._knots: list[Knot] = [] if knots else [Knot(hand, zero(), None)]
        for x, y, z, local_x, local_y, local_z, axis_x, axis_y, axis_z, part in knots:
            knot = Knot((x, y, z), (axis_x, axis_y, axis_z), None)
            knot.local = (local_x, local_y, local_z)
            if 0.0 <= part < MAX_ID:
                knot.mover, knot.loose = world.mover(int(part)), not world.holds(int(part))
            elif self._knots:  # not the tip, which may be in flight
                knot.loose = not world.has_fixed_at(knot.point)
            self._knots.append(knot)
        self._knots.append(Knot(hand, zero(), None))
        self.changed = False
        self.slackened = 0.0

    @property
    def knots(self) -> tuple[SavedKnot, ...]:
        """The tip and up to 16 bends, of 10 floats each, to keep in your state with the `hand`."""
        return tuple([_saved(knot) for knot in self._knots[:-1]])

    @property
    def points(self) -> tuple[Vec, ...]:
        """Where the tip and the bends are."""
        return tuple([knot.point for knot in self._knots[:-1]])

    @property
    def hand(self) -> Vec:
        """Where the near end is."""
        return self._knots[-1].point

    @property
    def length(self) -> float:
        """From the tip to the hand."""
        return _length(self._knots)

    @property
    def pivot(self) -> Vec:
        """The point that the last stretch swings from."""
        return self._knots[-2].point

    @property
    def pivot_part(self) -> int:
        """What the pivot is on, as a hit's `part`."""
        return self._knots[-2].part()

    @property
    def pivot_axis(self) -> Vec:
        """Along the pivot's edge. From the tip to the hand, the line turns counter-clockwise about it."""
        return self._knots[-2].axis()

    @property
    def pivot_shift(self) -> Vec:
        """How far its part has carried the pivot in this tick."""
        pivot = self._knots[-2]
        return zero() if pivot.mover is None else pivot.mover.shift(pivot.was)

    def is_sound(self) -> bool:
        """False if it has too many bends, has lost its anchor, or has been pinched by something moving."""
        if len(self._knots) > MAX_BENDS + 2 or self._knots[0].loose:
            return False
        for index in range(1 if self.changed else len(self._knots) - 1, len(self._knots)):
            if not is_clear(self._world, self._knots[index - 1].point, self._knots[index].point):
                return False
        return True

    def move_hand(self, to: Vec) -> None:
        """Move the near end in a straight line, catching on edges and coming off them."""
        self._move(self._knots[-1], to, ANY_PART)
        self._tighten()

    def move_tip(self, to: Vec, part: int) -> None:
        """The same for the far end, which a hit's `part` then holds."""
        self._move(self._knots[0], to, ANY_PART)
        self._knots[0], self.changed = Knot(to, zero(), self._world.mover(part)), True
        self._tighten()

    def follow_movers(self) -> bool:
        """Once a tick, take in what moving parts have done. Returns whether the level has any."""
        if not (self._world.movers or self._world.solids.root is not None or any(knot.loose for knot in self._knots)):
            return False
        # Knots ride their parts past what is fixed. Then each part, seen from itself, has the rope sweep past it.
        for knot in self._knots.copy():
            if knot.mover is not None and not knot.loose:
                x, y, z = knot.mover.to_world(knot.local)
                self._move(knot, (x, y, 0.0 if self._world.layout.planar else z), STATIC)
        low = high = self._knots[0].point
        for knot in self._knots:
            low, high = lowest(low, lowest(knot.was, knot.point)), highest(high, highest(knot.was, knot.point))
        for mover in self._world.solids_in(low, high):
            self.changed = True
            self._pass(mover)
        self._tighten()
        return True

    def _pass(self, mover: Mover) -> None:
        passing = [(knot, knot.point) for knot in self._knots if knot.mover is not mover]
        for knot, _ in passing:
            knot.point = add(knot.was, mover.shift(knot.was))
        for knot, point in passing:
            self._move(knot, point, mover.index)

    def _move(self, knot: Knot, to: Vec, part: int) -> None:
        knots, start = self._knots, knot.point
        if start == to:
            return
        index = knots.index(knot)
        before = self._caught(knots[index - 1].point, start, to, part, 1.0) if index > 0 else []
        after = self._caught(knots[index + 1].point, start, to, part, -1.0) if index + 1 < len(knots) else []
        knot.point = to
        if before or after:
            self._knots, self.changed = knots[:index] + before + [knot] + after[::-1] + knots[index + 1 :], True

    def _caught(self, pivot: Vec, start: Vec, end: Vec, part: int, sense: float) -> list[Knot]:
        """The bends that a stretch gains as its far end moves, from the pivot outward."""
        bends: list[Knot] = []
        while len(bends) < MAX_CHANGES:
            hit = first_edge_hit(self._world, pivot, start, end, part)
            # Catching on the spot again is a knot being driven into a corner, which `is_sound` will find.
            if hit is None or length(sub(hit.point, pivot)) < 0.001 * STAND_OFF:
                break
            bends.append(Knot(hit.point, scale(hit.axis, sense), self._world.mover(hit.part)))
            pivot, start = hit.point, lerp(start, end, hit.share)
        return bends

    def _tighten(self) -> None:
        """Take off each bend that the rope has crossed back from. Whatever hides its neighbours takes its place."""
        index, changes = 1, 0
        while index + 1 < len(self._knots) and changes < MAX_CHANGES:
            before, bend, after = self._knots[index - 1], self._knots[index], self._knots[index + 1]
            turn = dot(cross(sub(bend.point, before.point), sub(after.point, bend.point)), bend.axis())
            if turn >= 0.0 and not bend.loose:
                index += 1
                continue
            others = self._caught(before.point, bend.point, after.point, ANY_PART, 1.0)
            self.slackened += _length([before, bend, after]) - _length([before, *others, after])
            self._knots, self.changed = self._knots[:index] + others + self._knots[index + 1 :], True
            index, changes = max(index - 1, 1), changes + 1


def _length(knots: list[Knot]) -> float:
    total = 0.0
    for index in range(1, len(knots)):
        total += length(sub(knots[index].point, knots[index - 1].point))
    return total


def _saved(knot: Knot) -> SavedKnot:
    point, local, axis = knot.point, knot.local, knot.local_axis
    return (point[0], point[1], point[2], local[0], local[1], local[2], axis[0], axis[1], axis[2], float(knot.part()))
