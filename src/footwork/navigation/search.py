"""Finds a path: A* over the regions, A* again over the nodes of that corridor, and then straight lines where it can."""

from heapq import heappop, heappush
from typing import Final, final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, dot, length, lerp, sub
from footwork.navigation.graph import Exit, Graph, Link, Node, Region

LINK_COST: Final = 0.4  # seconds, for stopping and for the risk
FAILURE_COST: Final = 3.0  # seconds
BRINK_COST: Final = 1.6  # times the length of a walk
WALL_COST: Final = 1.2
# Times the estimate, over the regions and within a corridor.
HASTE: Final = 1.3
GREED: Final = 2.0
STRAIGHT: Final = 8  # the most nodes that one line passes


@final
class Leg:
    """To a node, by a link or else on foot."""

    def __init__(self, node: Node, link: Link | None) -> None:
        self.node = node
        self.link = link


@final
class Search:
    """Costs are in metres of walking."""

    def __init__(self, graph: Graph, speed: float) -> None:
        self._graph = graph
        self._speed = speed

    def path(self, start: Node, goal: Node) -> list[Leg] | None:
        """The first leg is to `start`."""
        self._graph.regroup()
        if not self.joins(start.region, goal.region, 1e300):
            return None
        self._mark_corridor(goal)
        return self._straightened(self._within_corridor(start, goal))

    def cost_of(self, link: Link) -> float:
        return self._speed * (link.seconds + LINK_COST + FAILURE_COST * link.failures)

    def joins(self, start: Region, goal: Region, most: float) -> bool:
        """Whether there is a way of at most that cost. It is left in the regions' `parent`."""
        graph = self._graph
        graph.stamp += 1
        stamp, regions = graph.stamp, [start]
        start.stamp, start.cost, start.closed, start.parent = stamp, 0.0, False, None
        queue = [(0.0, 0)]
        while queue:
            region = regions[heappop(queue)[1]]
            if region is goal:
                return True
            if region.closed:
                continue
            region.closed = True
            for way_out in region.ways_out():
                other = way_out.end.region
                cost = region.cost + self._crossing(region, way_out)
                if other.stamp == stamp and (other.closed or cost >= other.cost):
                    continue
                estimate = cost + length(sub(goal.center, other.center))
                if estimate <= most and way_out.end.present:
                    other.stamp, other.cost, other.closed, other.parent = stamp, cost, False, region
                    heappush(queue, (cost + HASTE * (estimate - cost), len(regions)))
                    regions.append(other)
        return False

    def _crossing(self, region: Region, way_out: Exit) -> float:
        link, center = way_out.link, way_out.end.region.center
        if link is None:
            return length(sub(center, region.center))
        ends = length(sub(link.start.position, region.center)) + length(sub(center, link.end.position))
        return ends + self.cost_of(link)

    def _mark_corridor(self, goal: Node) -> None:
        """Each region gets a beacon to make for, two regions on, and the cost that remains from there."""
        stamp, total = self._graph.stamp, goal.region.cost
        near = far = goal.position
        near_left = far_left = 0.0
        region: Region | None = goal.region
        while region is not None:
            region.corridor, region.beacon, region.remaining = stamp, far, far_left
            if region is not goal.region:
                far, far_left = near, near_left
                near, near_left = region.center, total - region.cost
            region = region.parent

    def _within_corridor(self, start: Node, goal: Node) -> list[Leg]:
        stamp, nodes = self._graph.stamp, [start]
        start.stamp, start.cost, start.closed, start.parent, start.via = stamp, 0.0, False, None, None
        queue: list[tuple[float, int]] = [(0.0, 0)]
        while queue:
            node = nodes[heappop(queue)[1]]
            if node is goal:
                break
            if node.closed:
                continue
            node.closed = True
            for other in node.walks:
                if other.region.corridor == stamp and other.present and not (other.stamp == stamp and other.closed):
                    weight = BRINK_COST if other.brink else 1.0 if other.open else WALL_COST
                    _relax(node, other, weight * length(sub(other.position, node.position)), None, nodes, queue)
            for link in node.links:
                if link.end.region.corridor == stamp and link.end.present:
                    _relax(node, link.end, self.cost_of(link), link, nodes, queue)
        legs: list[Leg] = []
        last: Node | None = goal if goal.stamp == stamp else None
        while last is not None:
            legs.append(Leg(last, last.via))
            last = last.parent
        legs.reverse()
        return legs

    def _straightened(self, legs: list[Leg]) -> list[Leg] | None:
        if not legs:
            return None
        kept, index = [legs[0]], 0
        while index < len(legs) - 1:
            ahead = 0
            while ahead < STRAIGHT and index + ahead + 1 < len(legs) and legs[index + ahead + 1].link is None:
                ahead += 1
            while ahead > 1 and not self.is_clear(legs[index].node.position, legs[index + ahead].node):
                ahead = ahead * 2 // 3
            index += max(ahead, 1)
            kept.append(legs[index])
        return kept

    def is_clear(self, start: Vec, end: Node) -> bool:
        """Whether all the cells between have open ground."""
        graph = self._graph
        steps = int(length(sub(end.position, start)) / graph.spacing) + 1
        for step in range(1, steps):
            point, found = lerp(start, end.position, step / steps), False
            for node in graph.at(point, end.part):
                is_level = abs(dot(sub(node.position, point), node.up)) < 0.3 * graph.spacing
                found = found or (node.open and is_level and node.floating == end.floating)
            if not found and (end.part != STATIC or graph.wide_at(point, end.up) is None):
                return False
        return steps > 1


def _relax(
    node: Node, other: Node, cost: float, link: Link | None, nodes: list[Node], queue: list[tuple[float, int]]
) -> None:
    total, region = node.cost + cost, other.region
    if other.stamp != node.stamp or (total < other.cost and not other.closed):
        other.stamp, other.cost, other.closed, other.parent, other.via = node.stamp, total, False, node, link
        heappush(queue, (total + GREED * (length(sub(region.beacon, other.position)) + region.remaining), len(nodes)))
        nodes.append(other)
