"""Builds a graph a little at a time, and mends it in the same way."""

from typing import Final, final

from footwork.character.profile import Profile
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.vector import (
    offset,
)
from footwork.navigation.baking.linker import Linker
from footwork.navigation.baking.repertoire import Repertoire
from footwork.navigation.baking.seeds import Seeds
from footwork.navigation.baking.walker import Walker
from footwork.navigation.graph import WIDE, Graph, Link, Node
from footwork.navigation.scout import Scout
from footwork.navigation.search import Search
from footwork.world.level import Level, layout_of

# The lattice's spacing, in the body's radii: a metre and half a metre for the presets.
SPACING_3D: Final = 1.0 / 0.35
SPACING_2D: Final = 0.5 / 0.35
MOST_FAILURES: Final = 2


@final
class Baker:
    def __init__(self, level: Level, profile: Profile) -> None:
        self._height = profile.body.height
        self.scout = Scout(level, profile)
        self.graph = Graph(profile.body.radius * (SPACING_2D if level.planar else SPACING_3D))
        self.search = Search(self.graph, self.scout.gait.speed)
        self.seeds = Seeds(layout_of(level), profile.body.max_slope)
        self.walker = Walker(self.scout, self.graph, Repertoire(profile, level.planar))
        self.linker = Linker(self.walker, self.search)
        self._jump = max(self.walker.repertoire.reach, self.walker.repertoire.rise) + 2.0 * self.graph.spacing
        self.done = 0  # pieces of work

    @property
    def waiting(self) -> int:
        return 2 * len(self.walker.waiting) + self.linker.waiting + self.seeds.left

    def work(self, ticks: int) -> None:
        """For about that many of the scout's ticks. Walks come first, since a link is judged against them."""
        scout, walker, end = self.scout, self.walker, self.scout.ticks + ticks
        while scout.ticks < end and self.waiting > 0:
            scout.ticks, self.done = scout.ticks + 1, self.done + 1
            if walker.waiting and not self.seeds.urgent:
                walker.work()
                while walker.walked:
                    self.linker.queue(walker.walked.pop())
            elif self.linker.waiting > 0 and not self.seeds.urgent:
                self.linker.work()
            else:
                walker.plant(self.seeds.take())

    def mend(self, box: Box) -> None:
        """Something has changed in it."""
        graph, walker, linker = self.graph, self.walker, self.linker
        near = _widened(box, 2.0 * graph.spacing + self._height)
        far = _widened(near, max(self._jump, 2.0 * WIDE * graph.spacing))
        for link in [each for each in graph.links if overlaps(each.path, near.low, near.high)]:
            graph.unlink(link)
            linker.queue(link.start)
        for node in graph.within(far.low, far.high):
            linker.queue(node)
            if node.wide or overlaps(near, node.position, node.position):
                walker.queue(node, True)
        walker.bare.clear()
        walker.bad_places = {each for each in walker.bad_places if not overlaps(far, each, each)}
        linker.bad_links = {each for each in linker.bad_links if not overlaps(far, each[0], each[0])}
        self.seeds.add_within(self.scout.world, box)

    def link_failed(self, link: Link) -> None:
        """One that keeps failing goes, and others are sought in its place."""
        link.failures += 1
        if link.failures >= MOST_FAILURES and link in self.graph.links:
            self.graph.unlink(link)
            self.linker.bad_links.add((link.start.position, link.way, link.manoeuvre))
            self._link_again_near(link.start)

    def walk_failed(self, node: Node) -> None:
        """So does a node."""
        node.mishaps += 1
        if node.mishaps >= MOST_FAILURES and node.present and not node.open:
            self.graph.remove(node)
            self.walker.bad_places.add(self.graph.snapped(node.position))
            self._link_again_near(node)

    def _link_again_near(self, node: Node) -> None:
        around = _widened(Box(node.position, node.position), self._jump)
        for other in node.region.nodes + self.graph.within(around.low, around.high):
            other.region.tried.clear()
            self.linker.queue(other)


def _widened(box: Box, margin: float) -> Box:
    return Box(offset(box.low, -margin), offset(box.high, margin))
