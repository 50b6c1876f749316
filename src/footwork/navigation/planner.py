"""What a navigator and its agents share: a graph that follows the game, and paths between any two points."""

from math import floor
from typing import Final, final

from footwork._build import COMPILED
from footwork.character.actor import Actor
from footwork.character.profile import Profile
from footwork.entity.entities import Entities
from footwork.geometry.trees.tree import Box
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add_scaled, dot, is_zero, length, scale, sub
from footwork.navigation.baking.baker import Baker
from footwork.navigation.baking.linker import LEEWAY
from footwork.navigation.graph import Link, Node
from footwork.navigation.scout import as_built, as_placed
from footwork.navigation.search import Leg
from footwork.world.level import Level, layout_of
from footwork.world.world import World

# For all the agents together, in one tick of a game: the scout's ticks, and new paths.
WORK: Final = 150 if COMPILED else 8
PATHS: Final = 6 if COMPILED else 1
MAX_DROP: Final = 100.0  # metres, from a point in the air to the ground that stands for it


@final
class Planner:
    def __init__(self, level: Level, profile: Profile) -> None:
        self.level = level
        self.profile = profile
        self.baker = Baker(level, profile)
        self.graph = self.baker.graph
        self.search = self.baker.search
        self.gait = self.baker.scout.gait
        self.followed: Entities | None = None  # of the game
        self.work = WORK  # for each tick
        self.changes = 0  # that it has heard of
        self.paths_left = PATHS
        self.crowd: dict[int, list[Actor]] = {}  # the agents, by where they were in the last tick
        self._next_crowd: dict[int, list[Actor]] = {}
        self._revision = layout_of(level).revision
        self._tick = -1
        self._credit = 0  # of the scout's ticks, so that a long piece of work is paid for afterwards

    def refresh(self) -> None:
        """Hear of edits, doors and crates."""
        layout, scout, boxes = layout_of(self.level), self.baker.scout, list[Box]()
        if self._revision != layout.revision:
            changes, self._revision = layout.journal.since(self._revision), layout.revision
            scout.refresh()
            self._forget_lost_platforms()
            boxes += (
                [Box(layout.low, layout.high)] if changes is None else [Box(each.low, each.high) for each in changes]
            )
        if self.followed is not None:
            boxes += scout.follow(self.followed)
        for box in boxes:
            self.changes += 1
            self.baker.mend(box)

    def _forget_lost_platforms(self) -> None:
        platforms = self.baker.scout.world.platforms
        for block in self.graph.blocks.values():
            if block and block[0].part != STATIC and block[0].part not in platforms:
                for node in list(block):
                    self.graph.remove(node)

    def begin_tick(self, tick: int) -> None:
        if tick != self._tick:
            self._tick, self.paths_left = tick, PATHS
            self.crowd, self._next_crowd = self._next_crowd, {}
            self.refresh()
            self._credit, before = min(self._credit, 0) + self.work, self.baker.scout.ticks
            self.baker.work(self._credit)
            self._credit -= self.baker.scout.ticks - before

    @property
    def is_settled(self) -> bool:
        """Whether the graph will stay as it is, until the game changes."""
        return self.baker.waiting == 0 or self.work == 0

    def crowd_key(self, point: Vec) -> int:
        size = 4.0 * self.profile.body.radius
        return (floor(point[0] / size) * 8191 + floor(point[1] / size + 0.37)) * 131071 + floor(point[2] / size)

    def join_crowd(self, actor: Actor) -> None:
        self._next_crowd.setdefault(self.crowd_key(actor.moving.position), []).append(actor)

    def world(self) -> World:
        return self.baker.scout.world if self.followed is None else self.followed.world

    def place_of(self, node: Node) -> Vec:
        return node.position if node.part == STATIC else as_placed(self.world(), node.part, node.position)

    def node_near(self, point: Vec) -> Node | None:
        """That one at the point could walk to, or else that is near the ground under it."""
        world, radius = self.world(), self.profile.body.radius
        gravity = world.layout.gravity
        up = gravity.up(gravity.enter(point, ()), point)
        up = world.layout.up if is_zero(up) else up
        ground = world.cast(add_scaled(point, up, radius), scale(up, -MAX_DROP), True)
        part = ground.part if ground is not None and ground.part in world.platforms else STATIC
        node = self._in_sight(point, part, up, ground is not None and ground.distance < 1.5 * radius)
        if node is None and ground is not None:
            node = self._in_sight(ground.point, part, up, True)
        if node is None and part == STATIC and len(self.baker.seeds.urgent) < 16:
            self.baker.seeds.urgent.append(point if ground is None else add_scaled(ground.point, up, 1e-3))
        return node

    def _in_sight(self, point: Vec, part: int, up: Vec, stands: bool) -> Node | None:
        world, body, built = self.world(), self.profile.body, as_built(self.world(), part, point)
        knee = max(body.radius, body.step_height + 0.01)
        own = self.graph.at(built, part)
        is_plain = len(own) == 1 and own[0].open and abs(dot(sub(own[0].position, built), up)) < 0.1 * body.radius
        wide = None if is_plain or part != STATIC else self.graph.wide_at(point, up)
        if wide is not None:
            return wide
        for node in own if is_plain else self.graph.around(built, part, up, self.level.planar):
            way = sub(self.place_of(node), point)
            is_level = (node.floating and not stands) or abs(dot(way, up)) <= body.step_height + length(way) * 0.6
            if is_plain or (is_level and world.cast(add_scaled(point, up, knee), way, False) is None):
                return node
        return None

    def path(self, start: Vec, goal: Vec) -> list[Leg] | None:
        first, last = self.node_near(start), self.node_near(goal)
        if first is None or last is None:
            return None
        legs, walker = self.search.path(first, last), self.baker.walker
        ticks = self.baker.scout.ticks
        if legs is None and self.work > 0 and (walker.bridge(first, last) or walker.bridge(last, first)):
            legs = self.search.path(first, last)
            if legs is None and walker.bridge(last, first):
                legs = self.search.path(first, last)
        self.paths_left = self.paths_left if self.baker.scout.ticks == ticks else 0  # that was work enough for a tick
        return legs

    def reachable_from(self, start: Vec) -> list[Vec]:
        first = self.node_near(start)
        found = [] if first is None else [first]
        seen = set(found)
        for node in found:
            for other in [*node.walks, *[link.end for link in node.links]]:
                if other.present and other not in seen:
                    seen.add(other)
                    found.append(other)
        return [self.place_of(node) for node in found]

    def places_near(self, start: Vec, count: int) -> list[Vec]:
        """One in each of the nearest regions that can be reached, on fixed ground and away from its edges."""
        first = self.node_near(start)
        self.graph.regroup()
        regions = [] if first is None else [first.region]
        for region in regions:
            for way_out in region.ways_out() if len(regions) < count else []:
                if way_out.end.present and way_out.end.region not in regions:
                    regions.append(way_out.end.region)
        for region in regions if len(regions) < count else []:  # it may be stranded until their links are found
            for node in region.nodes:
                self.baker.linker.hurry(node)
        places = []
        for region in regions:
            firm = [node for node in region.nodes if node.part == STATIC and not (node.brink or node.to_walk)]
            places += [firm[len(firm) // 2].position] if firm else []
        return places

    def ground_under(self, point: Vec) -> Vec | None:
        node = self.node_near(point)
        return None if node is None else add_scaled(point, node.up, dot(sub(self.place_of(node), point), node.up))

    def works_now(self, actor: Actor, link: Link) -> bool:
        """Rehearse a timed link from where a character is, at this moment and just after."""
        rate, start = actor.world.tick_rate, as_built(actor.world, link.start.part, actor.moving.position)
        now = max(actor.world.tick - 1, 0) / rate  # the scout takes a tick to stand
        return all(self.baker.linker.works_at(link, start, now + wait, rate) for wait in (0.0, LEEWAY))
