"""The solver's passages from each stop of a level to the next: its checkpoints in order, a goal, and the spawn."""

from collections import deque
from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from footwork import COMPILED, Input, Level, Profile, Simulation
from footwork.character.actor import Actor
from footwork.character.character import actor_of
from footwork.geometry.vector import Vec, length
from footwork.navigation.manoeuvre import LANDED, RUNNING
from footwork.navigation.solver.explorer import Explorer
from footwork.navigation.solver.goal import Goal
from footwork.navigation.solver.polisher import Polisher
from footwork.navigation.solver.runner import Runner
from footwork.navigation.steering import is_at
from footwork.simulation.simulation import state_of
from footwork.world.level import layout_of

# In the solver's ticks.
WORK = 700 if COMPILED else 50  # for each tick of the game
HEAD_START = 300 * WORK  # for a bot in the player's place, so that it sets off at once
SLICE = 50
LONGEST_SEARCH = 6_000_000 if COMPILED else 100_000
POLISH, MOST_POLISH = 100, 50_000  # times a passage's own
HASTE = 0.02
# In metres.
AT_SPAWN = 4.0  # a checkpoint that leads back to within this is no stop
AT_START = 0.3
STILL = 0.01  # metres a second
FORESIGHT = 2.0  # seconds by which a search starts in the future, where platforms move
MOST_KEPT = 6  # passages for a stop


class Passage(NamedTuple):
    start: Vec
    from_rest: bool
    inputs: list[Input]


class Cue(NamedTuple):
    """An input, and where and when the character must be for it."""

    tick: int
    position: Vec
    input: Input


class Course:
    def __init__(self, level: Level, profile: Profile, tick_rate: int) -> None:
        self._level, self._profile, self._rate = level, profile, tick_rate
        volumes, self._spawn = layout_of(level).volumes, (level.spawns or [(0.0, 0.0, 0.0)])[0]
        self._goals = [each for each in volumes if each.kind == "goal"]
        marks = [each for each in volumes if each.kind == "checkpoint" and dist(each.respawn, self._spawn) > AT_SPAWN]
        self._homes = [each.respawn for each in marks]
        self.places = [*[each.center for each in [*marks, *self._goals[:1]]], self._spawn]  # by stop
        self._passages: list[deque[Passage]] = [deque(maxlen=MOST_KEPT) for _ in self.places]
        self._searches: dict[int, Iterator[int]] = {}  # by stop, the most urgent last
        self._hopeless: set[int] = set()
        self._stage = self._simulation()
        self._seed = self._credit = 0
        self._tick = -1

    def stop_after(self, stop: int, actor: Actor, home: Vec) -> int:
        """Where one that was making for `stop`, with that `home`, goes next."""
        last = len(self.places) - 1
        if stop == last:
            return 0 if is_at(actor, self._spawn) else stop
        if actor.state.at_goal:
            return last
        if actor.state.home == home and actor.moving.position != home:
            return stop
        return self._homes.index(actor.state.home) + 1 if actor.state.home in self._homes else 0

    def starts(self, stop: int) -> list[Vec]:
        """Of the passages that can be taken from a standstill."""
        return [each.start for each in self._passages[stop] if each.from_rest]

    def is_searching(self, stop: int) -> bool:
        return stop in self._searches

    def rehearse(self, stop: int, actor: Actor, urgent: bool) -> list[Cue]:
        """A passage that would take a character on from exactly where it now is, last cue first. It may be empty."""
        for passage in reversed(self._passages[stop]) if urgent or self._credit > -WORK else ():
            if dist(passage.start, actor.moving.position) < AT_START:
                runner, cues = self._runner(self._stage, stop, actor, 0), []
                for wish in passage.inputs:
                    cues.append(Cue(self._stage.tick, runner.actor.moving.position, wish))
                    runner.actor.input = wish
                    runner.play(wish, 1, False)
                    if runner.outcome != RUNNING:
                        break
                self._credit -= runner.ticks
                if runner.outcome == LANDED:
                    return cues[::-1]
        return []

    def search(self, stop: int, actor: Actor) -> None:
        """For a passage from where a character stands, unless one is being sought already."""
        if stop in self._searches:
            self._searches[stop] = self._searches.pop(stop)
        elif stop not in self._hopeless:
            delay = round(FORESIGHT * self._rate) if actor.world.platforms else 0
            self._searches[stop] = self._search(self._runner(self._simulation(), stop, actor, delay), stop)

    def work(self, tick: int, ticks: int) -> None:
        """Once for each tick of the game."""
        if tick != self._tick:
            self._tick, self._credit = tick, min(self._credit, 0) + ticks
            while self._searches and self._credit > 0:
                self._credit -= self._advance(next(reversed(self._searches)))

    def hurry(self, stop: int, ticks: int) -> int:
        """Go on with one search at once, for up to that many. Returns how many it took."""
        spent = 0
        while stop in self._searches and spent < ticks:
            spent += self._advance(stop)
        return spent

    def _advance(self, stop: int) -> int:
        spent = next(self._searches[stop], None)
        if spent is None:
            del self._searches[stop]
        return spent or 0

    def _search(self, runner: Runner, stop: int) -> Iterator[int]:
        """Yields the ticks that it spends. The next stop's search then starts from where this one ends."""
        actor, self._seed = runner.actor, self._seed + 1
        start, home, from_rest = actor.moving.position, actor.state.home, length(actor.moving.velocity) < STILL
        explorer, before = Explorer(runner, self._seed, HASTE), 0
        while explorer.found is None:
            if runner.ticks > LONGEST_SEARCH // (10 if runner.goal.may_fall else 1):  # many levels have no way home
                self._hopeless.add(stop)
                return
            explorer.explore(SLICE)
            yield runner.ticks - before
            before = runner.ticks
        polisher = Polisher(runner, explorer.start, explorer.found, self._seed)
        end = runner.ticks + min(POLISH * polisher.ticks, MOST_POLISH)
        while runner.ticks < end:
            polisher.polish(SLICE)
            yield runner.ticks - before
            before = runner.ticks
        self._passages[stop].append(Passage(start, from_rest, polisher.inputs()))
        following = self.stop_after(stop, actor, home)
        if following != stop and not self._passages[following] and following not in {*self._searches, *self._hopeless}:
            ahead = self._search(self._runner(self._simulation(), following, actor, 0), following)
            self._searches = {following: ahead, **self._searches}

    def _simulation(self) -> Simulation:
        simulation = Simulation(self._level, self._rate)
        simulation.spawn(self._profile)
        return simulation

    def _runner(self, simulation: Simulation, stop: int, actor: Actor, delay: int) -> Runner:
        """With the world and the character as they are in the game."""
        game, copy = state_of(simulation), actor_of(simulation.characters[0])
        game.entities.refresh()
        game.world.go_to(actor.world.tick + delay)
        game.entities.restore(actor.characters.entities.table())
        game.world.disturbed = None
        copy.record().restore(actor.record().save())
        copy.input, copy.start, copy.wounds, copy.vitals.health = actor.input, actor.start, (), actor.vitals.health
        if stop == len(self.places) - 1:
            return Runner(simulation, Goal([self._spawn], [], self._spawn, [], may_fall=True))
        homes = [each for each in self._homes[stop:] if each != actor.state.home]
        return Runner(simulation, Goal([self.places[stop]], [each.name for each in self._goals], None, homes))
