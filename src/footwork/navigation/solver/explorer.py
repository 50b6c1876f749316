"""The search: go back to a state that was new, play on at random, and keep the states that are new in turn."""

from heapq import heappop, heappush
from random import Random
from typing import Final, final

from footwork.character.character import actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.geometry.vector import Vec, length, lerp, sub
from footwork.motor.volumes import touched
from footwork.navigation.manoeuvre import rests
from footwork.navigation.solver.actions import Actions
from footwork.navigation.solver.novelty import Novelty
from footwork.navigation.steering import Gait, is_at
from footwork.simulation.saved import Saved
from footwork.simulation.simulation import Simulation, state_of
from footwork.world.level import Level, layout_of

RATE: Final = 60
MAX_STATES: Final = 80_000  # in the air, and as many at rest
LONGEST_TRY: Final = 3 * RATE  # ticks with nothing new
QUEUES: Final = 5
CROWDED: Final = 12.0  # states in one area, beyond which ever fewer are kept
STALE: Final = 1.5


@final
class Step:
    """An input that was held for some ticks, after the steps before it."""

    def __init__(self, before: "Step | None", input: Input, ticks: int) -> None:
        self.before = before
        self.input = input
        self.ticks = ticks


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
    """It makes for any goal of the level; or for the one with a `name`; or for a `point`."""

    def __init__(self, level: Level, profile: Profile, name: str | None, point: Vec | None, seed: int) -> None:
        layout = layout_of(level)
        self._simulation = Simulation(level, RATE)
        self._game = state_of(self._simulation)
        self._actor = actor_of(self._simulation.spawn(profile))
        self._random = Random(seed)
        self._name = name
        self._point = point
        self._size = profile.body.radius / 0.35 * (0.7 if level.planar else 1.5)
        self._actions = Actions(layout, profile, self._random)
        self._novelty = Novelty(self._game.entities, self._size, Gait(profile).speed)
        goals = [each for each in layout.volumes if each.kind == "goal" and name in (None, each.name)]
        self._goals = [lerp(each.low, each.high, 0.5) for each in goals] if point is None else [point]
        marks = [lerp(each.low, each.high, 0.5) for each in layout.volumes if each.kind == "checkpoint"]
        self._actions.landmarks = self._goals + marks + [spec.position for spec in layout.entities if spec.shape]
        self._seen: dict[int, State] = {}
        self.states: list[State] = []
        self._aloft = 0  # of those
        self._queues: list[list[tuple[float, int]]] = [[] for _ in range(QUEUES)]
        self._turn = 0
        self._kept: dict[tuple[int, int], int] = {}  # states, by area and progress
        self._tries: dict[int, int] = {}  # by area
        self.nearest = 1e300  # metres from a goal
        self.reached: set[int] = set()  # checkpoints and goals, by piece
        self.touched: set[int] = set()  # entities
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
        return rank - 1e-7 * index

    def _try(self, state: State) -> int:
        actor, simulation, actions = self._actor, self._simulation, self._actions
        simulation.restore(state.saved)
        actions.begin(actor)
        step, total, dull = state.step, 0, 0
        if self._game.world.platforms and actor.moving.grounded and self._random.random() < 0.15:
            step = self._play(step, Input(yaw=actor.input.yaw), 1 + int(5 * RATE * self._random.random()))
        while step is not None or total == 0:
            before, ticks = step, int(actions.duration() * RATE)
            step, total = self._play(before, actions.next(actor), ticks), total + ticks
            if step is None or self.found is not None:
                break
            dull = 0 if self._note(step) else dull + ticks
            if dull > (LONGEST_TRY // 3 if actor.moving.grounded else LONGEST_TRY) or total > 5 * LONGEST_TRY:
                break
        return total

    def _play(self, before: Step | None, wish: Input, ticks: int) -> Step | None:
        """It stops early on landing. None if it has died, since a run that needs a death is no fair one."""
        actor, simulation = self._actor, self._simulation
        actor.input = wish
        for tick in range(ticks):
            events = simulation.step()
            for identity in actor.state.touching:
                self.touched.add(identity)
            if events and {each.kind for each in events} & {"respawn", "death"}:
                return None
            if tick == 0 or events:
                self.reached.update([each.piece for each in touched(actor.motor.probe, actor.start)])
            if self._has_arrived(events):
                self.found = Step(before, wish, tick + 1)
                return self.found
            if actor.moving.grounded and not actor.was_grounded:
                return Step(before, wish, tick + 1)
        return Step(before, wish, ticks)

    def _has_arrived(self, events: list[Event]) -> bool:
        point = self._point
        for event in events:
            if event.kind == "goal" and point is None and self._name in (None, event.name):
                return True
        return point is not None and is_at(self._actor, point)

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

    def inputs(self) -> list[Input]:
        """Of the run that it has found."""
        inputs: list[Input] = []
        step = self.found
        while step is not None:
            inputs += [step.input] * step.ticks
            step = step.before
        return inputs[::-1]
