"""Where a character can be and go: nodes on a lattice, grouped into regions, with walks and links between them."""

from math import floor
from typing import Final, final

from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, add_scaled, dot, flatten, length, offset, scale, sub, zero
from footwork.navigation.manoeuvre import Manoeuvre

BLOCK: Final = 6  # cells along the side of a block, which a region never leaves
WIDE: Final = 4  # cells between the nodes of bare ground
MAX_NODES: Final = 200_000
MAX_WIDE: Final = 25_000  # of those, so that an endless plain leaves room for the rest


@final
class Node:
    """A place to stand. On a platform, its `position` is as that was added."""

    def __init__(self, position: Vec, up: Vec, part: int, buttons: int, floating: bool, region: "Region") -> None:
        self.position = position
        self.up = up
        self.part = part
        self.buttons = buttons  # that keep it there
        self.floating = floating
        self.region = region
        self.walks: list[Node] = []
        self.callers: list[Node] = []  # that walk to it, while it waits to be walked from
        self.links: list[Link] = []
        self.present = True
        self.mishaps = 0  # of agents on their way to it, in a row
        self.open = False  # it can walk every way, so a path may pass it at any angle
        self.wide = False  # it stands for all the bare ground round it
        self.brink = False  # some way leads to a fall or to harm
        self.covered = False  # by something that a jump might get onto
        # A bit for each direction in which a walk was stopped: by a wall, by an edge, and by harm.
        self.walls = self.edges = self.dangers = 0
        self.boosts = 0  # and in which it met an entity or a surface, which may throw it anywhere
        self.to_walk = self.to_leap = False  # it is waiting in that queue
        # For a search.
        self.stamp = 0
        self.cost = 0.0
        self.closed = False
        self.parent: Node | None = None
        self.via: Link | None = None


@final
class Link:
    """A manoeuvre that has been seen to work. One that is `timed` depends on where a platform is."""

    def __init__(self, start: Node, end: Node, manoeuvre: Manoeuvre, way: Vec, platform: int, path: Box) -> None:
        self.start = start
        self.end = end
        self.manoeuvre = manoeuvre
        self.way = way
        self.platform = platform
        self.path = path
        self.timed = False
        self.seconds = 0.0
        self.failures = 0  # of agents, in a row


@final
class Exit:
    def __init__(self, end: Node, link: Link | None) -> None:
        self.end = end
        self.link = link


@final
class Region:
    """Nodes of one block that can all walk to each other."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.center = zero()
        self.exits: list[Exit] = []
        self.stale = True  # its exits
        self.tried: set[tuple[int, int]] = set()  # off a platform: in which direction, at which phase
        # For a search.
        self.stamp = self.corridor = 0
        self.cost = self.remaining = 0.0
        self.closed = False
        self.parent: Region | None = None
        self.beacon = zero()

    def ways_out(self) -> list[Exit]:
        """One walk to each neighbour, and every link."""
        if self.stale:
            self.stale, self.exits = False, []
            reached = [self]
            for node in self.nodes:
                for other in node.walks:
                    if other.region not in reached and other.present:
                        reached.append(other.region)
                        self.exits.append(Exit(other, None))
                self.exits += [Exit(link.end, link) for link in node.links if link.end.present]
        return self.exits


@final
class Graph:
    def __init__(self, spacing: float) -> None:
        self.spacing = spacing
        self.count = self.wide_count = 0
        self.links: dict[Link, None] = {}
        self.blocks: dict[int, list[Node]] = {}
        self.stamp = 0
        self._cells: dict[int, list[Node]] = {}
        self._wide: dict[int, list[Node]] = {}
        self._changed: dict[int, None] = {}  # blocks
        self._nowhere: list[Node] = []
        self._ungrouped = Region()

    def snapped(self, point: Vec, cells: int = 1) -> Vec:
        size = cells * self.spacing
        return (_cell(point[0], size) * size, _cell(point[1], size) * size, _cell(point[2], size) * size)

    def at(self, point: Vec, part: int) -> list[Node]:
        """Those of the cell that a point is in."""
        return self._cells.get(_key(point, part, self.spacing), self._nowhere)

    def wide_at(self, point: Vec, up: Vec) -> Node | None:
        """The node that stands for the bare ground at a point."""
        size = WIDE * self.spacing
        for rise in [0.0, -size, size] if self._wide else []:
            for node in self._wide.get(_key(add_scaled(point, up, rise), STATIC, size), self._nowhere):
                way = sub(point, node.position)
                if (
                    node.wide
                    and node.present
                    and abs(dot(way, up)) < 0.3 * self.spacing + 0.7 * length(flatten(way, up))
                ):
                    return node
        return None

    def widen(self, node: Node) -> None:
        nodes = self._wide.setdefault(_key(node.position, STATIC, WIDE * self.spacing), [])
        node.wide = True
        if node not in nodes:
            nodes.append(node)
            self.wide_count += 1

    def around(self, point: Vec, part: int, up: Vec, planar: bool) -> list[Node]:
        """Those of that cell and its neighbours, the nearest first. Height counts double."""
        found: list[tuple[float, int, Node]] = []
        for x in range(-1, 2):
            for y in range(-1, 2):
                for z in range(0 if planar else -1, 1 if planar else 2):
                    for node in self.at(add_scaled(point, (float(x), float(y), float(z)), self.spacing), part):
                        way = sub(node.position, point)
                        found.append((length(way) + abs(dot(way, up)), len(found), node))
        found.sort()
        return [each[2] for each in found]

    def within(self, low: Vec, high: Vec) -> list[Node]:
        """Of those on fixed ground."""
        size, box = BLOCK * self.spacing, Box(low, high)
        counts = offset(scale(sub(high, low), 1.0 / size), 2.0)
        if counts[0] * counts[1] * counts[2] > len(self.blocks):
            keys = list(self.blocks)
        else:
            keys = [
                _key(add_scaled(low, (float(x), float(y), float(z)), size), STATIC, size)
                for x in range(int(counts[0]))
                for y in range(int(counts[1]))
                for z in range(int(counts[2]))
            ]
        nodes = [node for key in dict.fromkeys(keys) for node in self.blocks.get(key, self._nowhere)]
        return [node for node in nodes if node.part == STATIC and overlaps(box, node.position, node.position)]

    def add(self, position: Vec, up: Vec, part: int, buttons: int, floating: bool) -> Node:
        node = Node(position, up, part, buttons, floating, self._ungrouped)
        self._cells.setdefault(_key(position, part, self.spacing), []).append(node)
        self.blocks.setdefault(self._block_of(node), []).append(node)
        self.count += 1
        self.touch(node)
        return node

    def remove(self, node: Node) -> None:
        self.at(node.position, node.part).remove(node)
        self.blocks[self._block_of(node)].remove(node)
        for link in list(node.links):
            self.unlink(link)
        for other in node.walks:
            other.region.stale = True
        node.present, self.count = False, self.count - 1
        self.touch(node)

    def link(self, link: Link) -> None:
        self.links[link] = None
        link.start.links.append(link)
        link.start.region.stale = True

    def unlink(self, link: Link) -> None:
        del self.links[link]
        link.start.links.remove(link)
        link.start.region.stale = True

    def touch(self, node: Node) -> None:
        """Its walks have changed."""
        self._changed[self._block_of(node)] = None

    def _block_of(self, node: Node) -> int:
        return _key(node.position, node.part, BLOCK * self.spacing)

    def regroup(self) -> None:
        """Make regions afresh in the blocks that have changed."""
        while self._changed:
            nodes = self.blocks[self._changed.popitem()[0]]
            self.stamp += 1
            for node in nodes:
                node.stamp = self.stamp
            for node in nodes:
                if node.stamp == self.stamp:
                    self._grow(node)

    def _grow(self, first: Node) -> None:
        region, total = Region(), zero()
        region.nodes, first.stamp, first.region = [first], 0, region
        for node in region.nodes:
            total = add(total, node.position)
            for other in node.walks:
                if other.stamp == self.stamp and node in other.walks:
                    other.stamp, other.region = 0, region
                    region.nodes.append(other)
                else:
                    other.region.stale = True
        region.center = scale(total, 1.0 / len(region.nodes))


def _cell(value: float, size: float) -> int:
    return floor(value / size + 0.5)


def cell_of(point: Vec, size: float) -> int:
    """One number for the cell of a lattice that a point is in."""
    return (_cell(point[0], size) * 8191 + _cell(point[1], size)) * 131071 + _cell(point[2], size)


def _key(point: Vec, part: int, size: float) -> int:
    return cell_of(point, size) + (part + 1) * 17592186044399
