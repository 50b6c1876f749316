"""Spreads out characters that have appeared at one point.

Pushing them apart in pairs would cost the square of their number, for hundreds of ticks. So a batch each tick goes
straight to the nearest free sites of a hexagonal lattice, and the rest wait. Until then they block nobody.
"""

from math import floor, frexp, ldexp, sqrt
from typing import Final, cast, final

from footwork.geometry.trees.tree import Box, Tree
from footwork.geometry.vector import Vec, add, add_scaled, cross, dot, flatten, length, scale, sub
from footwork.motor.crowd.member import Member, by_place, tree_of
from footwork.motor.footing import TOUCH
from footwork.motor.travel import shift

# This many in a cell no wider than one of them. Walking can't pack them so.
PILE: Final = 6
# Where the lattice has no room, as in a narrow passage, up to this many are still cheap to push apart.
SMALL_PILE: Final = 16
# A tick moves one in this many of all the characters, so that its cost stays in proportion to the usual.
BATCHES: Final = 8
# It starts on no further pile once it has tried this many sites for each character.
SITES_EACH: Final = 2
SPACING: Final = 2.02  # radii

Cell = tuple[int, int, int, int]  # its size as a power of two, and its coordinates


def spread_piles(members: list[Member]) -> list[Member]:
    """Returns those that are left to be pushed apart in pairs."""
    cells: dict[Cell, list[Member]] = {}
    for member in members:
        cells.setdefault(_cell(member), []).append(member)
    piles = sorted([cell for cell in cells if len(cells[cell]) >= PILE])
    if not piles:
        return members
    rest = [member for group in cells.values() if len(group) < PILE for member in group]
    batch = Batch(tree_of(rest), max(len(members) // BATCHES, PILE))
    for cell in piles:
        if batch.moves_left > 0 and batch.sites_tried < SITES_EACH * len(members):
            pile = sorted(cells[cell], key=by_place)
            if batch.spread(pile) == 0 and len(pile) <= SMALL_PILE:
                rest += pile
    return rest


def _cell(member: Member) -> Cell:
    power = frexp(member.motor.probe.radius)[1]
    x, y, z = scale(member.motor.state.position, ldexp(1.0, -power))
    return power, floor(x), floor(y), floor(z)


@final
class Batch:
    """One tick's share of the work, for all the piles."""

    def __init__(self, standing: Tree, moves: int) -> None:
        self.standing = standing
        self.moved: list[Member] = []
        self.moves_left = moves
        self.sites_tried = 0

    def spread(self, pile: list[Member]) -> int:
        """Returns how many it found sites for."""
        # Too few left behind would be no pile in the next tick.
        count = self.moves_left if len(pile) - self.moves_left >= PILE else len(pile)
        radius = max([member.motor.probe.radius for member in pile])
        sites = self._free_sites(pile[len(pile) // 2], radius, count)
        for index, site in enumerate(sites):
            motor = pile[index].motor
            shift(motor, flatten(sub(site, motor.state.position), motor.state.up))
            self.moved.append(pile[index])
        self.moves_left -= len(sites)
        return len(sites)

    def _free_sites(self, middle: Member, radius: float, count: int) -> list[Vec]:
        """Breadth first, so that walls end the search. There are fewer than `count` where the room is full."""
        state = middle.motor.state
        across = scale(cross(state.north, state.up), SPACING * radius)
        aslant = add_scaled(scale(across, 0.5), state.north, SPACING * radius * sqrt(0.75))
        steps = [(1, 0), (-1, 0)]
        if not middle.motor.probe.planar:
            steps += [(0, 1), (0, -1), (-1, 1), (1, -1)]
        queue, seen, index = [(0, 0)], {(0, 0)}, 0
        sites: list[Vec] = []
        while index < len(queue) and len(sites) < count:
            column, row = queue[index]
            index += 1
            way = add_scaled(scale(across, float(column)), aslant, float(row))
            if not self._is_taken(middle, way, radius):
                if _is_walled_off(middle, way):
                    continue
                if _has_room(middle, add(state.position, way)):
                    sites.append(add(state.position, way))
            for step in steps:
                neighbour = (column + step[0], row + step[1])
                if neighbour not in seen:
                    seen.add(neighbour)
                    queue.append(neighbour)
        self.sites_tried += index
        return sites

    def _is_taken(self, middle: Member, way: Vec, radius: float) -> bool:
        """By anyone as far above or below the site as a slope could have led."""
        probe, up = middle.motor.probe, middle.motor.state.up
        site, rise = add(middle.motor.state.position, way), length(way)
        low, high = probe.bounds(add_scaled(site, up, -rise), add_scaled(site, up, rise))
        found: list[Box] = []
        self.standing.gather(low, high, found)
        for item in found:
            if _covers(cast(Member, item), site, radius, rise):
                return True
        return any(_covers(other, site, radius, rise) for other in self.moved)


def _covers(member: Member, site: Vec, radius: float, rise: float) -> bool:
    state = member.motor.state
    apart = sub(state.position, site)
    beside = length(flatten(apart, state.up)) < radius + member.motor.probe.radius
    return beside and abs(dot(apart, state.up)) < rise + state.height


def _is_walled_off(middle: Member, way: Vec) -> bool:
    """A ray is enough to choose a site by, since the motor still makes the move."""
    probe = middle.motor.probe
    hit = probe.world.cast(middle.motor.center(), way, False)
    return hit is not None and not probe.walkable(hit.normal)


def _has_room(middle: Member, site: Vec) -> bool:
    probe = middle.motor.probe
    return all(probe.walkable(contact.normal) for contact in probe.contacts(site, -TOUCH))
