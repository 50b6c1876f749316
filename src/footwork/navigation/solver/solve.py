"""`solve` and `Run`."""

from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.errors import LevelError, brief, suggestion
from footwork.navigation.solver.explorer import RATE, Explorer
from footwork.navigation.solver.goal import Goal
from footwork.navigation.solver.polisher import Polisher
from footwork.navigation.solver.runner import Runner
from footwork.simulation.simulation import Simulation
from footwork.world.level import Level, layout_of

BATCH: Final = 500  # ticks between looks at the clock
HASTE: Final = 0.003
POLISH: Final = 100  # times a run's own ticks, which are spent on shortening it
MOST_POLISH: Final = 300_000


@final
class Run:
    """The `inputs`, one for each tick at 60 a second, that take a new simulation's first character to a goal."""

    def __init__(self, inputs: list[Input]) -> None:
        self.inputs = inputs

    @property
    def seconds(self) -> float:
        """How long it takes to play."""
        return len(self.inputs) / RATE

    def __repr__(self) -> str:
        return f"<Run of {self.seconds:.1f} s>"


def solve(
    level: Checked[Level],
    profile: Checked[Profile],
    to: Checked[VectorLike | str | None] = None,
    seconds: Checked[float] = 60.0,
    seed: Checked[int] = 0,
) -> Run | None:
    """Search for a run from the first spawn to a goal, or `to` a point or the goal of that name.

    None means that it found none in that many `seconds`, and not that there is none. A `seed` gives one run.
    """
    explorer = search(level, profile, to, seconds, seed, None)
    return None if explorer.found is None else Run(polished(explorer))


def search(
    level: object,
    profile: object,
    to: object,
    seconds: object,
    seed: object,
    report: Callable[[Explorer], object] | None,
) -> Explorer:
    """It calls `report` every so often."""
    checked = arguments.instance(level, Level, "level")
    end = perf_counter() + arguments.number(seconds, "seconds", 0.0)
    name = to if isinstance(to, str) else None
    point = None if to is None or name is not None else arguments.vector(to, "to", checked.planar)
    goals = [each for each in layout_of(checked).volumes if each.kind == "goal"]
    names = [each.name for each in goals]
    if point is None and not names:
        raise LevelError("this level has no goal; add one, or give a point to go to")
    if name is not None and name not in names:
        raise LevelError(f"this level has no goal named {brief(name)}; {suggestion(name, names)}")
    number = arguments.whole(seed, "seed", 0, 1 << 62)
    goals = [each for each in goals if point is None and name in (None, each.name)]
    goal = Goal([each.center for each in goals] if point is None else [point], [each.name for each in goals], point, [])
    simulation = Simulation(checked, RATE)
    simulation.spawn(arguments.instance(profile, Profile, "profile"))
    explorer = Explorer(Runner(simulation, goal), number, HASTE)
    while explorer.found is None and perf_counter() < end:
        explorer.explore(BATCH)
        if report is not None:
            report(explorer)
    return explorer


def polished(explorer: Explorer) -> list[Input]:
    """Of the run that it has found."""
    assert explorer.found is not None
    polisher = Polisher(explorer.runner, explorer.start, explorer.found, 0)
    polisher.polish(min(POLISH * polisher.ticks, MOST_POLISH))
    return polisher.inputs()
