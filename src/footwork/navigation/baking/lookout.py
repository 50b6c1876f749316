"""A few rays say whether a jump could lead anywhere new, which spares the scout most of its attempts."""

from typing import Final, final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add_scaled, length, scale, sub
from footwork.navigation.baking.repertoire import Repertoire
from footwork.navigation.graph import BLOCK, Graph, Node
from footwork.navigation.scout import Scout
from footwork.navigation.search import LINK_COST, Search

# A link is of use if any other way costs more than this many times its own.
SAVING: Final = 1.5
FURTHER: Final = 1.5  # times a level jump, that a jump down is looked for
DEEPEST: Final = 200.0  # metres


@final
class Lookout:
    def __init__(self, scout: Scout, graph: Graph, search: Search, repertoire: Repertoire) -> None:
        self._scout = scout
        self._graph = graph
        self._search = search
        self._repertoire = repertoire

    def is_near_already(self, start: Node, end: Node, cost: float) -> bool:
        """Whether a link of that cost would save little. Regions are measured from their middles."""
        self._graph.regroup()
        return self._search.joins(start.region, end.region, SAVING * cost + 2.0 * BLOCK * self._graph.spacing)

    def sees_under(self, node: Node, way: Vec) -> bool:
        """The wall that stopped a walk has a gap at its foot."""
        body = self._scout.actor.profile.body
        knee = add_scaled(node.position, node.up, 1.9 * body.radius)
        return self._scout.world.cast(knee, scale(way, 1.5 * self._graph.spacing + body.radius), False) is None

    def sees_something_new(self, node: Node, way: Vec) -> bool:
        """Where gravity bends, or in 2D, a look along the way proves nothing."""
        world, known, spacing = self._scout.world, self._repertoire, self._graph.spacing
        if world.layout.gravity.fields or world.layout.planar or node.part != STATIC or node.floating:
            return True
        radius, up = self._scout.actor.profile.body.radius, node.up
        height = known.rise + known.grasp
        ceiling = world.cast(add_scaled(node.position, up, radius), scale(up, height), False)
        eye = add_scaled(node.position, up, height if ceiling is None else ceiling.distance)
        wall = world.cast(eye, scale(way, FURTHER * known.reach + spacing), False)
        reach = FURTHER * known.reach + spacing if wall is None else wall.distance - 0.5 * radius
        passed = [node.region]
        for step in range(1, int(2.0 * reach / spacing) + 1):
            ground = world.cast(add_scaled(eye, way, 0.5 * spacing * step), scale(up, -DEEPEST), True)
            if ground is None or not self._scout.actor.motor.probe.walkable(ground.normal):
                continue
            other = self._node_by(ground.point, way)
            if other is None:
                return True
            if other.region not in passed:
                cost = length(sub(other.position, node.position)) + LINK_COST * self._scout.gait.speed
                if not self.is_near_already(node, other, cost):
                    return True
                passed.append(other.region)
        return False

    def _node_by(self, point: Vec, way: Vec) -> Node | None:
        """Ground by a wall may have no node in its own cell."""
        graph = self._graph
        for shift in (0.0, -0.6, 0.6):
            found = graph.at(add_scaled(point, way, shift * graph.spacing), STATIC)
            if found:
                return found[0]
        return graph.wide_at(point, self._scout.world.layout.up)
