"""Plays held inputs in a simulation of one character, and says how that ends."""

from typing import Final, final

from footwork.character.character import actor_of
from footwork.character.input import BLAST, CLIMB, FIRE, HOOK, Input, buttons_of
from footwork.geometry.trig import cosine, sine
from footwork.geometry.vector import clamp
from footwork.motor.volumes import touched
from footwork.navigation.manoeuvre import FAILED, LANDED, RUNNING, rests
from footwork.navigation.solver.goal import Goal
from footwork.simulation.simulation import Simulation

AIMED: Final = FIRE | HOOK | BLAST
# Degrees by which the look turns in a tick.
SLOWEST_TURN: Final = 5.0
FASTEST_TURN: Final = 15.0
SAFE_FOR: Final = 0.7  # seconds


@final
class Step:
    """An input that is held for some ticks, after the steps before it. One that `lands` ends on landing."""

    def __init__(self, before: "Step | None", input: Input, ticks: int, lands: bool = False) -> None:
        self.before = before
        self.input = input
        self.ticks = ticks
        self.lands = lands


@final
class Runner:
    def __init__(self, simulation: Simulation, goal: Goal) -> None:
        self.simulation = simulation
        self.actor = actor_of(simulation.characters[0])
        self.goal = goal
        self.outcome = RUNNING  # of the last step: LANDED is at the goal
        self.ticks = 0  # ever run, as a measure of work
        self.reached: set[int] = set()  # checkpoints and goals, by piece
        self.touched: set[int] = set()  # entities
        self.log: list[Input] | None = None

    def play(self, wish: Input, ticks: int, until_landing: bool) -> int:
        """Returns the ticks that it took. A death fails, since a run that needs one is no fair one."""
        actor, simulation, goal, log = self.actor, self.simulation, self.goal, self.log
        self.outcome, turning = RUNNING, True
        for tick in range(ticks):
            if turning:
                actor.input = eased = _turned_toward(actor.input, wish)
                turning = eased is not wish
            if log is not None:
                log.append(actor.input)
            events = simulation.step()
            self.ticks += 1
            for identity in actor.state.touching:
                self.touched.add(identity)
            if events and {each.kind for each in events} & {"respawn", "death"}:
                self.outcome = LANDED if goal.may_fall and goal.is_reached(actor, events) else FAILED
                return tick + 1
            if tick == 0 or events:
                self.reached.update([each.piece for each in touched(actor.motor.probe, actor.start)])
            if goal.is_reached(actor, events) or (tick % 4 == 0 and goal.is_past_checkpoint(actor) and self._is_safe()):
                self.outcome = LANDED
                return tick + 1
            if until_landing and actor.moving.grounded and not actor.was_grounded:
                return tick + 1
        return ticks

    def _is_safe(self) -> bool:
        """Whether it could stop here."""
        actor, simulation = self.actor, self.simulation
        saved, teleports, ticks = simulation.save(), actor.moving.teleports, int(SAFE_FOR * simulation.tick_rate)
        actor.input = at_rest(actor.input)
        for _ in range(ticks):
            simulation.step()
        is_safe = rests(actor) and actor.moving.teleports == teleports
        simulation.restore(saved)
        self.ticks += ticks
        return is_safe


def at_rest(last: Input) -> Input:
    """It lets go of all but a ladder."""
    return Input(yaw=last.yaw, pitch=last.pitch, aim=last.aim, buttons=buttons_of(last) & CLIMB, slot=last.slot)


def turn_between(start: Input, end: Input) -> float:
    """Degrees to the left."""
    return (end.yaw - start.yaw + 180.0) % 360.0 - 180.0


def _turned_toward(last: Input, wish: Input) -> Input:
    """The look turns as a player's does, and the stick makes up the difference. What needs aim waits for it."""
    turn, tilt = turn_between(last, wish), wish.pitch - last.pitch
    size = max(abs(turn), abs(tilt))
    if size <= SLOWEST_TURN:
        return wish
    share = clamp(0.3 * size, SLOWEST_TURN, FASTEST_TURN) / size
    right, forward = wish.move
    rest = turn * (1.0 - share)
    move = (right * cosine(rest) - forward * sine(rest), right * sine(rest) + forward * cosine(rest))
    buttons = (buttons_of(wish) & ~AIMED) | (buttons_of(last) & AIMED)
    yaw, pitch = last.yaw + share * turn, last.pitch + share * tilt
    return Input(move, yaw=yaw, pitch=pitch, buttons=buttons, lift=wish.lift, slot=wish.slot)
