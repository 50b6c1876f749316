"""Finds nodes and the walks between them, by sending the scout from each node to the cells round it."""

from collections import deque
from typing import Final, final

from footwork.character.input import CLIMB
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.triangle import STATIC, as_triangles
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    flatten,
    length,
    move_toward,
    offset,
    scale,
    sub,
)
from footwork.motor.placing import north_for
from footwork.navigation.baking.repertoire import Repertoire
from footwork.navigation.graph import MAX_NODES, MAX_WIDE, WIDE, Graph, Node
from footwork.navigation.manoeuvre import is_supported, part_under
from footwork.navigation.scout import ARRIVED, BLOCKED, HARMED, LEFT, RATE, Scout, as_built, as_placed
from footwork.navigation.steering import mode_of

MOST_IN_CELL: Final = 3
MOST_HOPS: Final = 125  # of a straight walk past the limit, each as long as a wide cell
TOLERANCE: Final = 0.06  # of the spacing, within which a stride has arrived
LONGEST_TICK: Final = 0.6  # of the spacing, in a stride
# Steps along the lattice, as (right, ahead). The first two are all that a walker has in 2D.
STEPS: Final = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0))


@final
class Walker:
    def __init__(self, scout: Scout, graph: Graph, repertoire: Repertoire) -> None:
        self.scout = scout
        self.graph = graph
        self.repertoire = repertoire
        self._layout = scout.world.layout
        self._planar = self._layout.planar
        self._body = scout.actor.profile.body
        self._stride_rate = max(int(scout.gait.speed / (LONGEST_TICK * graph.spacing)), 10)
        self.waiting: deque[Node] = deque()
        self.walked: list[Node] = []  # since it was last emptied
        self.bare: dict[Vec, bool] = {}  # by the middle of a wide cell
        self.bad_places: set[Vec] = set()  # where agents have kept failing

    def queue(self, node: Node, first: bool) -> None:
        if not node.to_walk:
            node.to_walk = True
            if first:
                self.waiting.appendleft(node)
            else:
                self.waiting.append(node)

    def plant(self, point: Vec) -> None:
        """Start a node on the ground there, unless it has one."""
        scout = self.scout
        if self.graph.at(point, STATIC) or self.graph.wide_at(point, self._layout.up) is not None:
            return
        if scout.world.fills(point) or not scout.stand(point, 0):
            return
        if length(sub(scout.actor.moving.position, point)) < self.graph.spacing and is_supported(scout.actor):
            self.node_here()

    def stand_at(self, node: Node) -> bool:
        scout = self.scout
        at = as_placed(scout.world, node.part, node.position)
        return scout.stand(at, node.buttons) and length(sub(scout.actor.moving.position, at)) < 0.5 * self.graph.spacing

    def work(self) -> None:
        """Walk from the next node that waits."""
        node = self.waiting.popleft()
        node.to_walk = False
        if not node.present:
            return
        self.scout.set_rate(self._stride_rate)
        if self.stand_at(node):
            self._stride_all_ways(node)
        else:
            self.graph.remove(node)
        self.scout.set_rate(RATE)

    def _stride_all_ways(self, node: Node) -> None:
        scout, graph = self.scout, self.graph
        for other in node.walks:
            other.region.stale = True
        node.walks, node.walls, node.edges, node.dangers, node.boosts = [], 0, 0, 0, 0
        at = scout.actor.moving.position
        reach = scale(node.up, self.repertoire.rise + 1.5 * self._body.height)
        node.covered = scout.world.cast(add_scaled(at, node.up, self._body.radius), reach, True) is not None
        on_foot, is_bare = self._planar and not node.floating, self._crosses_bare_ground(node)
        for index in range(0 if node.wide else 2 if on_foot else 8):
            if is_bare and not graph.at(add_scaled(node.position, self.step(node, index), graph.spacing), STATIC):
                continue
            outcome = self._stride(node, index, node.buttons)
            node.walls |= (1 << index) if outcome == BLOCKED else 0
            node.edges |= (1 << index) if outcome == LEFT else 0
            node.boosts |= (1 << index) if scout.actor.state.touching or scout.actor.moving.surface != 0 else 0
            node.dangers |= (1 << index) if outcome == HARMED else 0
        for index in range(2, 4 if on_foot and self.is_by_ladder(at, 2.0 * self._body.height) else 2):
            self._stride(node, index, CLIMB)
        for caller in [each for each in node.callers if each not in node.walks]:
            scout.go_back()
            self._walk_back(node, caller)
        node.callers = []
        node.brink = (node.edges | node.dangers) != 0
        node.open = node.walls == 0 and not node.brink
        graph.touch(node)
        self.walked.append(node)

    def _crosses_bare_ground(self, node: Node) -> bool:
        """Where there is only ground, one node in sixteen strides far, and any other just walks to that one."""
        graph, node.wide = self.graph, False
        hub = graph.snapped(node.position, WIDE)
        if self._planar or node.part != STATIC or node.floating or not self._is_bare(hub):
            return False
        way = flatten(sub(hub, node.position), node.up)
        if length(way) > 0.5 * graph.spacing:
            return self._stride_to(node, add(node.position, way), 0, True) == ARRIVED
        for index in range(8 if graph.wide_count < MAX_WIDE else 0):
            to = add_scaled(add(node.position, way), self.step(node, index), WIDE * graph.spacing)
            if self._stride_to(node, to, 0, True) != ARRIVED:
                self.bare[hub] = False
                return False
        if node.walks:
            graph.widen(node)
        return True

    def bridge(self, node: Node, goal: Node) -> bool:
        """Join one on bare ground past the limit to a goal, or to the known ground on the way, by a straight walk."""
        graph = self.graph
        if graph.wide_count < MAX_WIDE or node.part != STATIC or not self._is_bare(graph.snapped(node.position, WIDE)):
            return False
        end = None if graph.wide_at(node.position, node.up) is not None else self._walk_far(node, goal, True)
        if end is None or end in node.walks:
            return False
        for first, second in [(node, end), (end, node)]:
            if self._walk_far(first, second, False) is second:
                first.walks.append(second)
                graph.touch(first)
        return True

    def _walk_far(self, node: Node, goal: Node, stops_on_known: bool) -> Node | None:
        scout, hop = self.scout, WIDE * self.graph.spacing
        end: Node | None = None
        scout.set_rate(self._stride_rate)
        for _ in range(MOST_HOPS if self.stand_at(node) else 0):
            here = scout.actor.moving.position
            to = move_toward(here, goal.position, hop)
            if scout.stride(to, 0, True, TOLERANCE * self.graph.spacing) != ARRIVED:
                break
            end = self.graph.wide_at(to, node.up) if stops_on_known else None
            end = goal if length(sub(scout.actor.moving.position, goal.position)) < 0.3 * self.graph.spacing else end
            if end is not None:
                break
        scout.set_rate(RATE)
        return end

    def _is_bare(self, hub: Vec) -> bool:
        if hub not in self.bare:
            world, reach = self.scout.world, (WIDE + 1) * self.graph.spacing
            low, high = offset(hub, -reach), offset(hub, reach)
            things: list[Box] = []
            faces: list[Box] = []
            world.solids.gather(low, high, things)
            world.triggers.gather(low, high, things)
            self._layout.zones.gather(low, high, things)
            self._layout.ladders.gather(low, high, things)
            world.static.gather(low, high, faces)
            probe = self.scout.actor.motor.probe
            steep = [each for each in as_triangles(faces) if not probe.walkable(probe.upward_face(each))]
            things = [each for each in things + list[Box](steep) if overlaps(each, low, high)]
            self.bare[hub] = not (things or self._layout.gravity.fields)
        return self.bare[hub]

    def step(self, node: Node, index: int) -> Vec:
        north = north_for(node.up)
        right, ahead = STEPS[index]
        return add_scaled(scale(cross(north, node.up), right), node.up if self._planar else north, ahead)

    def _stride(self, node: Node, index: int, buttons: int) -> int:
        graph = self.graph
        to = add_scaled(node.position, self.step(node, index), graph.spacing)
        upright = not (self._planar and (node.floating or buttons != 0))
        known = graph.at(to, node.part)
        if known and known[0] is not node:
            to = known[0].position
        else:
            shift = sub(graph.snapped(to), to)
            to = add(to, flatten(shift, node.up) if upright or not node.floating else shift)
        return self._stride_to(node, to, buttons, upright)

    def _stride_to(self, node: Node, to: Vec, buttons: int, upright: bool) -> int:
        scout, graph = self.scout, self.graph
        scout.go_back()
        outcome = scout.stride(as_placed(scout.world, node.part, to), buttons, upright, TOLERANCE * graph.spacing)
        if outcome in (LEFT, HARMED):
            return outcome
        if not is_supported(scout.actor):
            return LEFT
        here = as_built(scout.world, node.part, scout.actor.moving.position)
        other = self.node_here() if length(sub(here, node.position)) > 0.25 * graph.spacing else None
        if other is not None and other is not node and other not in node.walks:
            node.walks.append(other)
            if other.to_walk:
                other.callers.append(node)
            else:
                self._walk_back(other, node)
        return BLOCKED if other is None or other is node else outcome

    def _walk_back(self, node: Node, caller: Node) -> None:
        """The scout is at `node`. Off the lattice, its own strides may miss one that walks to it."""
        if caller in node.walks or not caller.present:
            return
        scout, tolerance = self.scout, TOLERANCE * self.graph.spacing
        to, upright = (
            as_placed(scout.world, node.part, caller.position),
            not (self._planar and (node.floating or caller.floating)),
        )
        arrives = scout.stride(to, node.buttons | caller.buttons, upright, tolerance) == ARRIVED
        if arrives and length(sub(scout.actor.moving.position, to)) < 3.0 * tolerance:
            node.walks.append(caller)
            self.graph.touch(node)

    def node_here(self) -> Node | None:
        """One of the scout's cell that it can walk on to, or else a new one."""
        scout, graph = self.scout, self.graph
        actor = scout.actor
        part, up, floating = part_under(actor), actor.moving.up, not actor.moving.grounded
        here = as_built(scout.world, part, actor.moving.position)
        buttons, tolerance = CLIMB if floating and mode_of(actor) == "climb" else 0, TOLERANCE * graph.spacing
        known = graph.at(here, part)
        for node in known:
            if length(sub(node.position, here)) < 2.0 * tolerance and node.floating == floating:
                return node
        saved = actor.record().save() if len(known) > 1 else None
        for node in known:
            to, upright = as_placed(scout.world, part, node.position), not (self._planar and floating)
            arrives = node.floating == floating and scout.stride(to, buttons, upright, tolerance) == ARRIVED
            if arrives and length(sub(actor.moving.position, to)) < 3.0 * tolerance:
                return node
            if saved is not None:
                actor.record().restore(saved)
        extent = self._layout.extent
        is_outside = mode_of(actor) == "fly" and (
            extent is None or not overlaps(extent, offset(here, -1.0), offset(here, 1.0))
        )
        if len(known) >= MOST_IN_CELL or graph.count >= MAX_NODES or is_outside:
            return None
        if self.bad_places and graph.snapped(here) in self.bad_places:
            return None
        node = graph.add(here, up, part, buttons, floating)
        self.queue(node, False)
        return node

    def is_by_ladder(self, point: Vec, reach: float) -> bool:
        found: list[Box] = []
        if self.repertoire.by_ladder:
            self._layout.ladders.gather(offset(point, -reach), offset(point, reach), found)
        return bool(found)
