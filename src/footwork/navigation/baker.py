"""Builds a graph, a little at a time, by sending the scout from each node. It mends the graph in the same way."""

from collections import deque
from typing import Final, final

from footwork.character.input import CLIMB
from footwork.character.profile import Profile
from footwork.geometry.trees.tree import Box, overlaps
from footwork.geometry.triangle import STATIC, as_triangles
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    dot,
    flatten,
    highest,
    length,
    lowest,
    offset,
    scale,
    sub,
    unit,
)
from footwork.motor.placing import north_for
from footwork.navigation.graph import MAX_NODES, MAX_WIDE, WIDE, Graph, Link, Node
from footwork.navigation.lookout import Lookout
from footwork.navigation.manoeuvre import Manoeuvre, is_supported, part_under
from footwork.navigation.repertoire import Repertoire
from footwork.navigation.scout import ARRIVED, BLOCKED, HARMED, LEFT, RATE, USUAL_RATE, Scout, as_built, as_placed
from footwork.navigation.search import Search
from footwork.navigation.seeds import Seeds
from footwork.navigation.steering import mode_of
from footwork.world.level import Level, layout_of
from footwork.world.mover import Mover

# The lattice's spacing, in the body's radii: a metre and half a metre for the presets.
SPACING_3D: Final = 1.0 / 0.35
SPACING_2D: Final = 0.5 / 0.35
MOST_IN_CELL: Final = 3
TOLERANCE: Final = 0.06  # of the spacing, within which a stride has arrived
LONGEST_TICK: Final = 0.6  # of the spacing, in a stride
MOST_FAILURES: Final = 2
LEEWAY: Final = 0.12  # seconds for which a timed link must stay possible
PHASES: Final = 12  # moments of a platform's round at which it is boarded and left
# Steps along the lattice, as (right, ahead). The first two are all that a walker has in 2D.
STEPS: Final = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0))


@final
class Trial:
    """Some manoeuvres to try from a node, at a moment of the platforms' motion or with a negative one at none."""

    def __init__(self, node: Node, manoeuvres: list[Manoeuvre], way: Vec, platform: int, moment: float) -> None:
        self.node = node
        self.manoeuvres = manoeuvres
        self.way = way
        self.platform = platform
        self.moment = moment


@final
class Baker:
    def __init__(self, level: Level, profile: Profile) -> None:
        self._layout = layout_of(level)
        self._planar = level.planar
        self._body = profile.body
        self.scout = Scout(level, profile)
        self.graph = Graph(profile.body.radius * (SPACING_2D if level.planar else SPACING_3D))
        self.search = Search(self.graph, self.scout.gait.speed)
        self.repertoire = Repertoire(profile, level.planar)
        self._lookout = Lookout(self.scout, self.graph, self.search, self.repertoire)
        self.seeds = Seeds(self._layout, profile.body.max_slope)
        self.done = 0  # nodes walked from, and leapt from
        self._to_walk: deque[Node] = deque()
        self._to_leap: deque[Node] = deque()
        self._trials: list[Trial] = []
        self._stride_rate = max(int(self.scout.gait.speed / (LONGEST_TICK * self.graph.spacing)), 10)
        self._bare: dict[Vec, bool] = {}
        # What agents have found not to work, though the scout thought so.
        self._bad_places: set[Vec] = set()
        self._bad_links: set[tuple[Vec, Vec, Manoeuvre]] = set()

    @property
    def waiting(self) -> int:
        return 2 * len(self._to_walk) + len(self._to_leap) + len(self._trials) + self.seeds.left

    def work(self, ticks: int) -> None:
        """For about that many of the scout's ticks. Walks come first, since a link is judged against them."""
        scout, end = self.scout, self.scout.ticks + ticks
        while scout.ticks < end and self.waiting > 0:
            scout.ticks += 1
            if self.seeds.urgent:
                self.plant(self.seeds.take())
            elif self._to_walk:
                self._walk_from(self._to_walk.popleft())
            elif self._trials:
                self._try(self._trials.pop())
            elif self._to_leap:
                self._plan_trials(self._to_leap.popleft())
            else:
                self.plant(self.seeds.take())

    def plant(self, point: Vec) -> None:
        """Start a node on the ground there, unless it has one."""
        scout = self.scout
        if self.graph.at(point, STATIC) or self.graph.wide_at(point, self._layout.up) is not None:
            return
        if scout.world.fills(point) or not scout.stand(point, 0):
            return
        if length(sub(scout.actor.moving.position, point)) < self.graph.spacing and is_supported(scout.actor):
            self._node_here()

    def mend(self, box: Box) -> None:
        """Something has changed in it."""
        graph, margin = self.graph, 2.0 * self.graph.spacing + self._body.height
        self._bare.clear()
        far = 2.0 * WIDE * graph.spacing
        for node in [each for each in graph.within(offset(box.low, -far), offset(box.high, far)) if each.wide]:
            self._queue_walk(node, True)
        for link in [
            each for each in graph.links if overlaps(each.path, offset(box.low, -margin), offset(box.high, margin))
        ]:
            graph.unlink(link)
            self._queue_leap(link.start)
        for node in graph.within(offset(box.low, -margin), offset(box.high, margin)):
            self._queue_walk(node, True)
        margin += max(self.repertoire.reach, self.repertoire.rise)
        for node in graph.within(offset(box.low, -margin), offset(box.high, margin)):
            self._queue_leap(node)
        low, high = offset(box.low, -margin), offset(box.high, margin)
        self._bad_places = {each for each in self._bad_places if not overlaps(Box(low, high), each, each)}
        self._bad_links = {each for each in self._bad_links if not overlaps(Box(low, high), each[0], each[0])}
        self.seeds.add_within(self.scout.world, box)

    def link_failed(self, link: Link) -> None:
        """One that keeps failing goes, and others are sought in its place."""
        link.failures += 1
        if link.failures >= MOST_FAILURES and link in self.graph.links:
            self.graph.unlink(link)
            self._bad_links.add((link.start.position, link.way, link.manoeuvre))
            self._leap_again_near(link.start)

    def walk_failed(self, node: Node) -> None:
        node.mishaps += 1
        if node.mishaps >= MOST_FAILURES and node.present and not node.open:
            self.graph.remove(node)
            self._bad_places.add(self.graph.snapped(node.position))
            self._leap_again_near(node)

    def _leap_again_near(self, node: Node) -> None:
        reach = self.repertoire.reach + 2.0 * self.graph.spacing
        for other in [
            *node.region.nodes,
            *self.graph.within(offset(node.position, -reach), offset(node.position, reach)),
        ]:
            other.region.tried.clear()
            self._queue_leap(other)

    def _queue_walk(self, node: Node, first: bool) -> None:
        if not node.to_walk:
            node.to_walk = True
            if first:
                self._to_walk.appendleft(node)
            else:
                self._to_walk.append(node)

    def _queue_leap(self, node: Node) -> None:
        if not node.to_leap:
            node.to_leap = True
            self._to_leap.append(node)

    # Walks

    def _stand_at(self, node: Node) -> bool:
        scout = self.scout
        at = as_placed(scout.world, node.part, node.position)
        return scout.stand(at, node.buttons) and length(sub(scout.actor.moving.position, at)) < 0.5 * self.graph.spacing

    def _walk_from(self, node: Node) -> None:
        node.to_walk, self.done = False, self.done + 1
        if not node.present:
            return
        self.scout.set_rate(self._stride_rate)
        if self._stand_at(node):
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
            if is_bare and not graph.at(add_scaled(node.position, self._step(node, index), graph.spacing), STATIC):
                continue
            outcome = self._stride(node, index, node.buttons)
            node.walls |= (1 << index) if outcome == BLOCKED else 0
            node.edges |= (1 << index) if outcome == LEFT else 0
            node.boosts |= (1 << index) if scout.actor.state.touching or scout.actor.moving.surface != 0 else 0
            node.dangers |= (1 << index) if outcome == HARMED else 0
        for index in range(2, 4 if on_foot and self._is_by_ladder(at, 2.0 * self._body.height) else 2):
            self._stride(node, index, CLIMB)
        node.brink = (node.edges | node.dangers) != 0
        node.open = node.walls == 0 and not node.brink
        graph.touch(node)
        self._queue_leap(node)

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
            to = add_scaled(add(node.position, way), self._step(node, index), WIDE * graph.spacing)
            if self._stride_to(node, to, 0, True) != ARRIVED:
                self._bare[hub] = False
                return False
        if node.walks:
            graph.widen(node)
        return True

    def _is_bare(self, hub: Vec) -> bool:
        if hub not in self._bare:
            world, reach = self.scout.world, (WIDE + 1) * self.graph.spacing
            low, high = offset(hub, -reach), offset(hub, reach)
            things: list[Box] = []
            faces: list[Box] = []
            world.solids.gather(low, high, things)
            world.triggers.gather(low, high, things)
            self._layout.zones.gather(low, high, things)
            world.static.gather(low, high, faces)
            probe = self.scout.actor.motor.probe
            steep = [each for each in as_triangles(faces) if not probe.walkable(probe.upward_face(each))]
            things = [each for each in things + list[Box](steep) if overlaps(each, low, high)]
            self._bare[hub] = not (things or self._layout.gravity.fields)
        return self._bare[hub]

    def _step(self, node: Node, index: int) -> Vec:
        north = north_for(node.up)
        right, ahead = STEPS[index]
        return add_scaled(scale(cross(north, node.up), right), node.up if self._planar else north, ahead)

    def _stride(self, node: Node, index: int, buttons: int) -> int:
        graph = self.graph
        to = add_scaled(node.position, self._step(node, index), graph.spacing)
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
        other = self._node_here() if length(sub(here, node.position)) > 0.25 * graph.spacing else None
        if other is not None and other is not node and other not in node.walks:
            node.walks.append(other)
        return BLOCKED if other is None or other is node else outcome

    def _node_here(self) -> Node | None:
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
        is_outside = floating and (extent is None or not overlaps(extent, offset(here, -1.0), offset(here, 1.0)))
        if len(known) >= MOST_IN_CELL or graph.count >= MAX_NODES or is_outside:
            return None
        if self._bad_places and graph.snapped(here) in self._bad_places:
            return None
        node = graph.add(here, up, part, buttons, floating)
        self._queue_walk(node, False)
        return node

    def _is_by_ladder(self, point: Vec, reach: float) -> bool:
        found: list[Box] = []
        if self.repertoire.by_ladder:
            self._layout.ladders.gather(offset(point, -reach), offset(point, reach), found)
        return bool(found)

    # Links

    def _plan_trials(self, node: Node) -> None:
        node.to_leap, self.done = False, self.done + 1
        if not node.present or node.wide or (node.floating and node.open):
            return
        self.graph.regroup()
        known, trials = self.repertoire, []
        by_ladder = self._is_by_ladder(node.position, known.reach if self._planar else 2.0 * self.graph.spacing)
        for index in range(2 if self._planar else 8):
            way, bit = unit(self._step(node, index)), 1 << index
            tried = known.at_edge if node.edges & bit else known.at_wall if node.walls & bit else []
            if node.dangers & bit or (self._planar and not node.edges & bit):
                tried = known.at_danger
            if self._planar or self._leads_under(node, way):
                tried = tried + known.overhead + ([] if tried else known.at_wall)
            if tried and not node.boosts & bit and not self._lookout.sees_something_new(node, way):
                tried = []
            if node.walls & bit and self._lookout.sees_under(node, way):
                tried = tried + known.crawling
            tried = tried + known.by_ladder if by_ladder else tried
            trials += [Trial(node, tried, way, STATIC, -1.0)] if tried else []
            if node.part != STATIC and (node.edges | node.walls) & bit:
                trials += self._leaving(node, way, index)
        if self._planar or node.covered or self._is_on_one_way(node):
            trials.append(Trial(node, known.in_place, unit(self._step(node, 0)), STATIC, -1.0))
        for platform in self.scout.world.platforms.values():
            if platform.solid and platform.index != node.part and (self._planar or not node.open or node.covered):
                trials += self._boarding(node, platform)
        self._trials = trials[::-1]

    def _leads_under(self, node: Node, way: Vec) -> bool:
        ahead = self.graph.at(add_scaled(node.position, way, self.graph.spacing), node.part)
        return not node.covered and bool(ahead) and ahead[0].covered

    def _is_on_one_way(self, node: Node) -> bool:
        start, down = add_scaled(node.position, node.up, 0.05), scale(node.up, -0.1)
        return self.scout.world.cast(start, down, False) is None and not node.floating

    def _leaving(self, node: Node, way: Vec, index: int) -> list[Trial]:
        """Off a platform. One node tries each direction for its whole region."""
        period, tried = period_of(self.scout.world.platforms[node.part]), node.region.tried
        phases = [phase for phase in range(PHASES) if (index, phase) not in tried]
        tried.update([(index, phase) for phase in phases])
        return [Trial(node, self.repertoire.boarding, way, STATIC, period * phase / PHASES) for phase in phases]

    def _boarding(self, node: Node, platform: Mover) -> list[Trial]:
        """Whenever it is within reach, unless the region has a way onto it."""
        world, trials = self.scout.world, list[Trial]()
        if platform.index in [each.end.part for each in node.region.ways_out()]:
            return trials
        half = scale(sub(platform.part.high, platform.part.low), 0.5)
        middle = sub(add(platform.part.low, half), platform.part.pivot)
        reach = 0.7 * self.repertoire.reach + max(max(half[0], half[1]), half[2]) + self.graph.spacing
        for phase in range(PHASES):
            moment = period_of(platform) * phase / PHASES
            at, own = world.on_schedule(platform, moment * RATE)[0], world.platforms.get(node.part)
            carried = (
                node.position
                if own is None
                else add(node.position, sub(world.on_schedule(own, moment * RATE)[0], own.spec.position))
            )
            toward = sub(add(at, middle), carried)
            if length(flatten(toward, node.up)) < reach and dot(toward, node.up) < reach:
                trials.append(
                    Trial(node, self.repertoire.boarding, unit(flatten(toward, node.up)), platform.index, moment)
                )
        return trials

    def _try(self, trial: Trial) -> None:
        node, scout = trial.node, self.scout
        if trial.moment >= 0.0:
            scout.set_time(trial.moment)
        if node.present and self._stand_at(node):
            start = scout.actor.moving.position
            for manoeuvre in trial.manoeuvres:
                if self._bad_links and (node.position, trial.way, manoeuvre) in self._bad_links:
                    continue
                seconds = scout.attempt(manoeuvre, trial.way, trial.platform, start)
                if seconds > 0.0 and self._keep(trial, manoeuvre, seconds, start):
                    scout.set_time(trial.moment)
                    self._stand_at(node)
        if trial.moment >= 0.0:
            scout.set_time(-1.0)

    def _keep(self, trial: Trial, manoeuvre: Manoeuvre, seconds: float, start: Vec) -> bool:
        """Make a link of an attempt that has landed, if it is of use. Returns whether the scout must stand again."""
        node, scout, graph = trial.node, self.scout, self.graph
        landing, path, timed = scout.actor.moving.position, scout.path, scout.met_platform or node.part != STATIC
        if part_under(scout.actor) == node.part and (
            node.part != STATIC or length(sub(landing, start)) < graph.spacing
        ):
            return False
        end = self._node_here()
        if end is None or end is node:
            return False
        link = Link(
            node, end, manoeuvre, trial.way, trial.platform, Box(lowest(path.low, start), highest(path.high, start))
        )
        platform = scout.world.platforms.get(max(node.part, end.part))
        link.timed = timed or end.part != STATIC
        link.seconds = seconds + (0.0 if platform is None else 0.5 * period_of(platform))
        if self._lookout.is_near_already(node, end, self.search.cost_of(link)):
            return False
        if self._has_leeway(link, trial.moment) if link.timed else self._is_sure(link, start, landing):
            graph.link(link)
        return True

    def _has_leeway(self, link: Link, moment: float) -> bool:
        """An agent would take it at that moment or just after, even from a little way back."""
        at = add_scaled(link.start.position, link.way, -0.3 * self._body.radius)
        return all(self.works_at(link, at, max(moment, 0.0) + wait, USUAL_RATE) for wait in (0.0, 2.5 * LEEWAY))

    def works_at(self, link: Link, start: Vec, moment: float, rate: int) -> bool:
        """Rehearse a timed link. `start` is as its platform was added."""
        scout = self.scout
        scout.set_rate(rate)
        scout.set_time(moment)
        works = scout.stand(as_placed(scout.world, link.start.part, start), link.start.buttons)
        works = works and scout.attempt(link.manoeuvre, link.way, link.platform, scout.actor.moving.position) > 0.0
        works = works and self._has_landed(link)
        scout.set_rate(RATE)
        scout.set_time(-1.0)
        return works

    def _has_landed(self, link: Link) -> bool:
        """Whether the scout is about where a timed link ends."""
        miss, spacing = sub(self.scout.actor.moving.position, link.end.position), self.graph.spacing
        is_near = length(miss) < 3.0 * spacing and abs(dot(miss, link.end.up)) < spacing
        return part_under(self.scout.actor) == link.end.part and (link.end.part != STATIC or is_near)

    def _is_sure(self, link: Link, start: Vec, landing: Vec) -> bool:
        """It must work at a game's tick rate too, and from a little way off, since no agent stops on the very spot."""
        scout, spacing, error = self.scout, self.graph.spacing, 0.25 * self._body.radius
        aside = scale(cross(link.way, link.start.up), 0.0 if self._planar else 0.5 * error)
        scout.set_rate(USUAL_RATE)
        sure = True
        for side in (-1.0, 1.0):
            if sure:
                if not scout.stand(add_scaled(start, add_scaled(aside, link.way, error), side), link.start.buttons):
                    scout.stand(start, link.start.buttons)
                seconds = scout.attempt(link.manoeuvre, link.way, STATIC, start)
                miss = sub(scout.actor.moving.position, landing)
                sure = seconds > 0.0 and length(miss) < 1.5 * spacing and abs(dot(miss, link.end.up)) < 0.3 * spacing
        scout.set_rate(RATE)
        return sure


def period_of(platform: Mover) -> float:
    motion = platform.spec.motion
    if motion is None:
        return 0.0
    return motion.period if motion.period > 0.0 else 360.0 / abs(motion.spin)
