"""The search: go back to a state that was new, play on at random, and keep the states that are new in turn."""

from heapq import heappop, heappush
from random import Random
from typing import Final, final

from footwork.character.input import Input
from footwork.geometry.vector import Vec, length, sub
from footwork.navigation.manoeuvre import FAILED, LANDED, rests
from footwork.navigation.solver.actions import Actions
from footwork.navigation.solver.novelty import Novelty
from footwork.navigation.solver.runner import Runner, Step, at_rest
from footwork.navigation.steering import Gait
from footwork.simulation.saved import Saved
from footwork.simulation.simulation import state_of

RATE: Final = 60
MAX_STATES: Final = 80_000  # in the air, and as many at rest
LONGEST_TRY: Final = 3 * RATE  # ticks with nothing new
QUEUES: Final = 5
CROWDED: Final = 12.0  # states in one area, beyond which ever fewer are kept
STALE: Final = 1.5


@final
class State:
    def __init__(
        self, saved: Saved, step: Step | None, position: Vec, distance: float, progress: int, area: int
    ) -> None:
        self.saved = saved
        self.step = step
        self.position = position
        self.distance = distance  # from the goal
        self.progress = progress
        self.area = area
        self.tries = 0


@final
class Explorer:
    """It starts from where the runner's simulation now is.

    `haste` is the tries that a state is put back by for each tick of its run. More gives shorter runs, more slowly.
    """

    def __init__(self, runner: Runner, seed: int, haste: float) -> None:
        self._haste = haste
        self.runner = runner
        self._simulation = runner.simulation
        self._game = state_of(self._simulation)
        self._actor = runner.actor
        self._random = Random(seed)
        layout, profile = self._game.world.layout, runner.actor.profile
        self.start = self._simulation.save()
        self._size = profile.body.radius / 0.35 * (0.7 if layout.planar else 1.5)
        self._actions = Actions(layout, profile, self._random)
        self._novelty = Novelty(self._game.entities, self._size, Gait(profile).speed)
        self._goals = runner.goal.places
        marks = [each.center for each in layout.volumes if each.kind == "checkpoint"]
        things = [spec.position for spec in layout.entities if spec.shape]
        self._actions.landmarks = self._goals + things + (self._goals * 3 if runner.goal.homes else marks)
        self._seen: dict[int, State] = {}
        self.states: list[State] = []
        self._aloft = 0  # of those
        self._queues: list[list[tuple[float, int]]] = [[] for _ in range(QUEUES)]
        self._turn = 0
        self._kept: dict[tuple[int, int], int] = {}  # states, by area and progress
        self._tries: dict[int, int] = {}  # by area
        self.nearest = 1e300  # metres from a goal
        self.found: Step | None = None
        self._note(None)

    def explore(self, ticks: int) -> None:
        """For about that many, or until it has `found` a run."""
        while ticks > 0 and self.found is None:
            self._turn += 1
            queue = self._turn % QUEUES if self._queues[self._turn % QUEUES] else 0
            state = self._pick(queue)
            ticks -= self._try(state)

    def _pick(self, queue: int) -> State:
        """A rank goes stale as the state's neighbours are tried, so it is looked at again."""
        heap = self._queues[queue]
        while heap:
            rank, index = heappop(heap)
            state = self.states[index]
            is_fresh = self._rank(index, queue) <= rank + STALE + 0.1 * abs(rank)
            if is_fresh:
                state.tries, self._tries[state.area] = state.tries + 1, self._tries.get(state.area, 0) + 1
            heappush(heap, (self._rank(index, queue), index))
            if is_fresh:
                return state
        return self.states[0]

    def _rank(self, index: int, queue: int) -> float:
        """Even queues are of states at rest, and odd ones of those in the air. The least tried comes first.

        The first two count the tries of an area, the next two are drawn to the goal, and the last to progress.
        """
        state = self.states[index]
        rank = float(state.tries)
        if queue < 2:
            rank += self._tries.get(state.area, 0) + state.progress
        elif queue < 4:
            rank += 0.2 * self._tries.get(state.area, 0) + state.distance / self._size
        else:
            rank -= 3.0 * state.progress
        return rank + self._haste * (state.saved.tick - self.start.tick) - 1e-7 * index

    def _try(self, state: State) -> int:
        actor, simulation, actions = self._actor, self._simulation, self._actions
        simulation.restore(state.saved)
        actions.begin(actor)
        step, total, dull = state.step, 0, 0
        if self._game.world.platforms and actor.moving.grounded and self._random.random() < 0.15:
            total = 1 + int(5 * RATE * self._random.random())
            step = self._play(step, at_rest(actor.input), total)
        while total == 0 or (step is not None and self.runner.outcome != LANDED):
            before, ticks = step, int(actions.duration() * RATE)
            step, total = self._play(before, actions.next(actor), ticks), total + ticks
            if step is None or self.runner.outcome == LANDED:
                break
            dull = 0 if self._note(step) else dull + ticks
            is_idle = actor.moving.grounded and not actions.calm
            if dull > (LONGEST_TRY // 3 if is_idle else LONGEST_TRY) or total > 5 * LONGEST_TRY:
                break
        return total

    def _play(self, before: Step | None, wish: Input, ticks: int) -> Step | None:
        """It stops early on landing. None if it has failed."""
        taken = self.runner.play(wish, ticks, True)
        step = None if self.runner.outcome == FAILED else Step(before, wish, taken, taken < ticks)
        self.found = step if self.runner.outcome == LANDED else None
        return step

    def _note(self, step: Step | None) -> bool:
        """Keep the present state, if it is new or came sooner. Returns whether it is new."""
        actor, novelty = self._actor, self._novelty
        place, resting = novelty.place(actor), rests(actor)
        keys = [hash((place, fact)) for fact in novelty.facts(actor)]
        new = [key for key in keys if key not in self._seen]
        if not new:
            old = self._seen[keys[0]]
            if resting and len(keys) == 1 and self._game.world.tick < old.saved.tick - RATE // 2:
                old.saved, old.step = self._simulation.save(), step
            return False
        if (len(self.states) - self._aloft if resting else self._aloft) >= MAX_STATES:
            return False
        crowd = (novelty.area(actor), novelty.progress)
        if self._random.random() * self._kept.get(crowd, 0) > CROWDED:
            return False
        self._kept[crowd] = self._kept.get(crowd, 0) + 1
        position = actor.moving.position
        distance = min([length(sub(goal, position)) for goal in self._goals], default=0.0)
        state = State(self._simulation.save(), step, position, distance, novelty.progress, novelty.area(actor))
        for key in new:
            self._seen[key] = state
        self.states.append(state)
        self._aloft, self.nearest = self._aloft + (0 if resting else 1), min(self.nearest, distance)
        for queue in (0, 2, 4) if resting else (1, 3):
            heappush(self._queues[queue], (self._rank(len(self.states) - 1, queue), len(self.states) - 1))
        return True

    def footholds(self) -> list[Vec]:
        """Where it has been at rest."""
        return [self.states[index].position for _, index in self._queues[0]]
