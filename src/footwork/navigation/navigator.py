"""`Navigator` and `Route`."""

import warnings
from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.character.character import Character, actor_of
from footwork.character.profile import Profile
from footwork.errors import FootworkError
from footwork.geometry.vector import Vec, length, sub
from footwork.navigation.agent import Agent
from footwork.navigation.graph import MAX_NODES, MAX_WIDE
from footwork.navigation.planner import WORK, Planner
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.level import Level, layout_of

MENDING: Final = 12  # times an agent's share of work, which a route may do first


@final
class Route:
    """A way from one point to another: its `points`, both ends included, and about how many `seconds` it takes."""

    def __init__(self, points: list[Vec], seconds: float) -> None:
        self.points = points
        self.seconds = seconds

    def __repr__(self) -> str:
        return f"<Route of {len(self.points)} points, {self.seconds:.1f} s>"


@final
class Navigator:
    """Where a profile can go in a level, found by simulating it. Given a simulation, it follows that one's doors.

    It explores the whole level at once, calling `progress` with the share done, unless `bake` is false.
    """

    def __init__(
        self,
        level: Checked[Level | Simulation],
        profile: Checked[Profile],
        *,
        bake: Checked[bool] = True,
        progress: Checked[Callable[[float], object] | None] = None,
    ) -> None:
        checked = level.level if isinstance(level, Simulation) else arguments.instance(level, Level, "level")
        self._planner = Planner(checked, arguments.instance(profile, Profile, "profile"))
        self._planner.followed = state_of(level).entities if isinstance(level, Simulation) else None
        self._warned = False
        report, share = arguments.function(progress, "progress", "the share done"), 0.0
        baker = self._planner.baker
        while arguments.instance(bake, bool, "bake") and share < 1.0:
            share = 1.0 if self.work(0.05) else max(share, baker.done / (baker.done + baker.waiting))
            if report is not None:
                report(share)

    def work(self, seconds: Checked[float] = 0.002) -> bool:
        """Explore or mend for about that long. Returns whether all is done."""
        baker, end = self._planner.baker, perf_counter() + arguments.number(seconds, "seconds", 0.0)
        self._planner.refresh()
        while baker.waiting > 0 and perf_counter() < end:
            baker.work(WORK // 4)
        baker.graph.regroup()
        if (baker.graph.count >= MAX_NODES or baker.graph.wide_count >= MAX_WIDE) and not self._warned:
            self._warned = True
            warnings.warn(
                "footwork: this level is too large for a Navigator, which crosses its far ground only straight",
                stacklevel=2,
            )
        return baker.waiting == 0

    @property
    def ready(self) -> bool:
        """Whether all is explored, and every change has been mended."""
        return self.work(0.0)

    def route(self, start: VectorLike, goal: VectorLike) -> Route | None:
        """None if it knows of no way. A point in the air stands for the ground under it."""
        planner = self._planner
        first = arguments.vector(start, "start", planner.level.planar)
        last = arguments.vector(goal, "goal", planner.level.planar)
        planner.refresh()
        planner.baker.work(MENDING * WORK)
        legs = planner.path(first, last)
        if legs is None and planner.baker.seeds.urgent:  # ground that it hadn't come across
            planner.baker.work(MENDING * WORK)
            legs = planner.path(first, last)
        if legs is None:
            return None
        points, seconds = [first], 0.0
        for index, leg in enumerate(legs):
            link, is_inner = leg.link, 0 < index < len(legs) - 1
            if is_inner or link is not None or not leg.node.open or legs[min(1, len(legs) - 1)].link is not None:
                points.append(planner.place_of(leg.node))
                speed = planner.gait.climb_speed if leg.node.buttons != 0 else planner.gait.speed
                seconds += length(sub(points[-1], points[-2])) / speed if link is None else link.seconds
        return Route([*points, last], seconds + length(sub(last, points[-1])) / planner.gait.speed)

    def agent(self, character: Checked[Character]) -> Agent:
        """One that steers a character of this level. From then on, the navigator follows that character's game."""
        actor, planner = actor_of(arguments.instance(character, Character, "character")), self._planner
        if actor.world.layout is not layout_of(planner.level):
            raise FootworkError("this character is in another level than the navigator's")
        planner.followed = actor.characters.entities
        return Agent(planner, actor)


def planner_of(navigator: Navigator) -> Planner:
    return navigator._planner  # noqa: SLF001
