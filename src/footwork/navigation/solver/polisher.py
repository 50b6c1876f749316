"""Makes a run shorter and plainer, by trying small changes and keeping those with which it still arrives."""

from random import Random
from typing import Final, final

from footwork.character.input import Button, Input, buttons_of, from_steps, steps_of
from footwork.geometry.trig import arctangent
from footwork.geometry.vector import Vec, flatten, length, sub, unit
from footwork.navigation.manoeuvre import LANDED, RUNNING
from footwork.navigation.solver.runner import Runner, Step, turn_between
from footwork.navigation.steering import Gait, steer
from footwork.simulation.saved import Saved

# In ticks of the run.
STEP_COST: Final = 2.0
PRESS_COST: Final = 4.0
TURN_COST: Final = 0.08  # for each degree
ASKEW_COST: Final = 0.3  # for each tick of looking away from where it goes
OVERRUN: Final = 40  # for which the last step may be held longer
BUTTONS: Final = [int(each) for each in Button]


@final
class Mark:
    """Where a run is, before one of its steps."""

    def __init__(self, saved: Saved, position: Vec, cost: float) -> None:
        self.saved = saved
        self.position = position
        self.cost = cost


@final
class Polisher:
    def __init__(self, runner: Runner, start: Saved, last: Step, seed: int) -> None:
        self._runner = runner
        self._random = Random(seed)
        self._speed = Gait(runner.actor.profile).speed
        self._steps: list[Step] = []
        step: Step | None = last
        while step is not None:
            self._steps.append(step)
            step = step.before
        self._steps.reverse()
        runner.simulation.restore(start)
        self._marks = [Mark(start, runner.actor.moving.position, 0.0)]
        self._cost = 1e300
        self._try(0, self._steps)

    @property
    def ticks(self) -> int:
        """Of the run as it now is."""
        return self._marks[-1].saved.tick - self._marks[0].saved.tick

    def polish(self, ticks: int) -> None:
        """For about that many."""
        runner, random, end = self._runner, self._random, self._runner.ticks + ticks
        while runner.ticks < end:
            runner.ticks += 1
            index, chance = int(len(self._steps) * random.random()), random.random()
            span = 1 + int((len(self._steps) - index) * random.random() ** 4)
            if chance < 0.2:
                self._replace(index, span, [])
            elif chance < 0.45:
                self._replace(index, span, self._straight(index, span))
            elif chance < 0.55:
                ticks = self._marks[index + span].saved.tick - self._marks[index].saved.tick
                self._replace(index, span, [Step(None, self._steps[index + int(span * random.random())].input, ticks)])
            elif chance < 0.65:
                step = self._steps[index]
                self._replace(index, 1, [Step(None, step.input, 1 + int(1.2 * step.ticks * random.random()))])
            else:
                self._replace(index, span, self._plainer(index, span))

    def inputs(self) -> list[Input]:
        """One for each tick. It leaves the simulation at the run's end."""
        runner, log = self._runner, list[Input]()
        runner.simulation.restore(self._marks[0].saved)
        runner.log = log
        for step in self._steps:
            runner.play(step.input, step.ticks, False)
        runner.log = None
        return log

    def _straight(self, index: int, span: int) -> list[Step]:
        """A walk to where those steps lead."""
        runner, first = self._runner, self._steps[index].input
        runner.simulation.restore(self._marks[index].saved)
        way = flatten(sub(self._marks[index + span].position, self._marks[index].position), runner.actor.moving.up)
        ticks = int(length(way) / self._speed * runner.simulation.tick_rate * (0.9 + 0.3 * self._random.random()))
        buttons = buttons_of(first) if self._random.random() < 0.3 else 0
        return [Step(None, steer(runner.actor, unit(way), way, buttons, 0.0, first.slot), ticks)] if ticks > 0 else []

    def _plainer(self, index: int, span: int) -> list[Step]:
        """Those steps with a button less, or looking where they go."""
        steps, chance = self._steps[index : index + span], self._random.random()
        held = [each for each in BUTTONS if buttons_of(steps[0].input) & each]
        dropped = self._random.choice(held) if held and chance < 0.6 else 0
        plain = [_without(each.input, dropped) if dropped else self._ahead(each.input) for each in steps]
        return [Step(None, wish, step.ticks, step.lands) for wish, step in zip(plain, steps, strict=True)]

    def _ahead(self, wish: Input) -> Input:
        right, forward = wish.move
        buttons = buttons_of(wish)
        if self._runner.actor.motor.probe.planar:
            return Input(wish.axes, buttons=buttons, aim=0.0 if right >= 0.0 else 180.0, slot=wish.slot)
        yaw = wish.yaw + (0.0 if right == forward == 0.0 else arctangent(-right, forward))
        return Input((0.0, length((right, forward, 0.0))), yaw=yaw, buttons=buttons, lift=wish.lift, slot=wish.slot)

    def _replace(self, index: int, span: int, steps: list[Step]) -> None:
        self._try(index, self._steps[:index] + steps + self._steps[index + span :])

    def _try(self, index: int, steps: list[Step]) -> None:
        """Keep those steps if they arrive for less. They are as the present ones before `index`."""
        runner = self._runner
        runner.simulation.restore(self._marks[index].saved)
        cost, played, marks = self._marks[index].cost, steps[:index], self._marks[: index + 1]
        runner.outcome = RUNNING
        while len(played) < len(steps) and runner.outcome == RUNNING and cost < self._cost:
            step, last = steps[len(played)], runner.actor.input
            more = OVERRUN if len(played) == len(steps) - 1 else step.ticks // 2 if step.lands else 0
            ticks = runner.play(step.input, step.ticks + more, step.lands and len(played) < len(steps) - 1)
            cost += _cost_of(last, step.input, ticks, runner.actor.motor.probe.planar)
            played.append(Step(None, step.input, ticks, step.lands))
            marks.append(Mark(runner.simulation.save(), runner.actor.moving.position, cost))
        if runner.outcome == LANDED and cost < self._cost:
            self._steps, self._marks, self._cost = played, marks, cost


def _cost_of(last: Input, wish: Input, ticks: int, planar: bool) -> float:
    presses = (buttons_of(wish) & ~buttons_of(last)).bit_count()
    turn = abs(turn_between(last, wish)) + abs(wish.pitch - last.pitch)
    is_askew = wish.aim not in (0.0, 180.0) if planar else abs(wish.pitch) > 1.0 or abs(wish.move[0]) > 0.1
    return ticks * (1.0 + (ASKEW_COST if is_askew else 0.0)) + STEP_COST + PRESS_COST * presses + TURN_COST * turn


def _without(wish: Input, button: int) -> Input:
    right, forward, lift, yaw, pitch, aim, buttons, slot = steps_of(wish)
    return from_steps((right, forward, lift, yaw, pitch, aim, buttons & ~button, slot))
