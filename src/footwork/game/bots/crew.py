"""What the bots of one game share: for each profile, what is known of the level."""

from functools import cached_property
from typing import Any

from footwork import COMPILED, Level, Profile
from footwork.character.actor import Actor
from footwork.game.bots.course import WORK, Course
from footwork.game.bots.throttle import Throttle
from footwork.navigation.navigator import Navigator, planner_of
from footwork.navigation.packing import unpack
from footwork.world.level import layout_of

BAKING = 400 if COMPILED else 30  # the scout's ticks, for each tick of the game


class Knowledge:
    def __init__(self, level: Level, profile: Profile, tick_rate: int, graph: Any) -> None:
        self.level, self.profile, self._graph = level, profile, graph
        has_goal = any(volume.kind == "goal" for volume in layout_of(level).volumes)
        self.course = Course(level, profile, tick_rate) if has_goal else None

    @cached_property
    def navigator(self) -> Navigator:
        navigator = Navigator(self.level, self.profile, bake=False)
        if self._graph is not None:
            unpack(self._graph, planner_of(navigator).graph)
        return navigator

    def allow_baking(self, allowed: bool) -> None:
        """For this tick. With no work at all, agents would take the graph to be finished."""
        planner_of(self.navigator).work = 0 if self._graph is not None else BAKING if allowed else 1


class Crew:
    """A `live` one plays in real time. A page's has a packed `graph`, since it has no time to explore or to search."""

    def __init__(self, graph: Any = None, live: bool = False) -> None:
        self._graph, self.throttle = graph, Throttle(live)
        self.thinking = WORK if graph is None else 0  # the solver's ticks, for each tick of the game
        self.grace = 0  # more of those, for which the game may stop in all while a bot has nothing to play
        self._known: list[Knowledge] = []

    def knowledge_for(self, actor: Actor) -> Knowledge:
        simulation: Any = actor.characters.simulation
        level, profile = simulation.level, actor.profile
        for known in self._known:
            if known.level is level and known.profile is profile:
                return known
        # The player's profile may be reloaded again and again, and the bots have one other.
        self._known = [*self._known[-1:], Knowledge(level, profile, simulation.tick_rate, self._graph)]
        return self._known[-1]
