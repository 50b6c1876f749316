"""Finds links, by having the scout try manoeuvres wherever a walk has stopped."""

from collections import deque
from typing import Final, final

from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import (
    Vec,
    add,
    add_scaled,
    cross,
    dot,
    flatten,
    length,
    scale,
    sub,
    unit,
)
from footwork.navigation.baking.lookout import Lookout
from footwork.navigation.baking.walker import Walker
from footwork.navigation.graph import Link, Node
from footwork.navigation.manoeuvre import Manoeuvre, part_under
from footwork.navigation.scout import RATE, USUAL_RATE, as_placed
from footwork.navigation.search import Search
from footwork.world.mover import Mover

LEEWAY: Final = 0.12  # seconds for which a timed link must stay possible
PHASES: Final = 12  # moments of a platform's round at which it is boarded and left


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
class Linker:
    def __init__(self, walker: Walker, search: Search) -> None:
        self._walker = walker
        self.scout = walker.scout
        self.graph = walker.graph
        self.repertoire = walker.repertoire
        self.search = search
        self._lookout = Lookout(self.scout, self.graph, search, self.repertoire)
        self._planar = self.scout.world.layout.planar
        self._body = self.scout.actor.profile.body
        self._to_leap: deque[Node] = deque()
        self._trials: list[Trial] = []
        self.bad_links: set[tuple[Vec, Vec, Manoeuvre]] = set()  # that have kept failing agents

    @property
    def waiting(self) -> int:
        return len(self._to_leap) + len(self._trials)

    def queue(self, node: Node) -> None:
        if not node.to_leap:
            node.to_leap = True
            self._to_leap.append(node)

    def hurry(self, node: Node) -> None:
        if node.to_leap and not node.open:
            self._to_leap.appendleft(node)

    def work(self) -> None:
        if self._trials:
            self._try(self._trials.pop())
        else:
            self._plan_trials(self._to_leap.popleft())

    def _plan_trials(self, node: Node) -> None:
        waits, node.to_leap = node.to_leap, False
        if not (waits and node.present) or node.wide or (node.floating and node.open):
            return
        self.graph.regroup()
        known, trials = self.repertoire, []
        by_ladder = self._walker.is_by_ladder(node.position, known.reach if self._planar else 2.0 * self.graph.spacing)
        for index in range(2 if self._planar else 8):
            way, bit = unit(self._walker.step(node, index)), 1 << index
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
            trials.append(Trial(node, known.in_place, unit(self._walker.step(node, 0)), STATIC, -1.0))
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
            toward = sub(add(at, middle), node.position)
            if own is not None:
                toward = sub(toward, sub(world.on_schedule(own, moment * RATE)[0], own.spec.position))
            if length(flatten(toward, node.up)) < reach and dot(toward, node.up) < reach:
                trials.append(
                    Trial(node, self.repertoire.boarding, unit(flatten(toward, node.up)), platform.index, moment)
                )
        return trials

    def _try(self, trial: Trial) -> None:
        node, scout = trial.node, self.scout
        if trial.moment >= 0.0:
            scout.set_time(trial.moment)
        if node.present and self._walker.stand_at(node):
            start = scout.actor.moving.position
            for manoeuvre in trial.manoeuvres:
                if self.bad_links and (node.position, trial.way, manoeuvre) in self.bad_links:
                    continue
                seconds = scout.attempt(manoeuvre, trial.way, trial.platform, start)
                if seconds > 0.0 and self._keep(trial, manoeuvre, seconds, start):
                    scout.set_time(trial.moment)
                    self._walker.stand_at(node)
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
        end = self._walker.node_here()
        if end is None or end is node:
            return False
        link = Link(node, end, manoeuvre, trial.way, trial.platform, path)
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
