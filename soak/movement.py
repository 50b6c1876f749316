"""Random play with every preset, on the built-in levels and any that you name, and in crowded yards.

Every tick is judged. Exits with status 1 if a character is ever inside or through a solid, stuck or not finite,
and records each such run.
"""

import argparse
import gc
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from pathlib import Path

from roaming.escape import Escape
from roaming.judge import Fault
from roaming.play import Play
from roaming.scenery import Scenery, corners_of
from roaming.yard import Yard

import footwork as fw
from footwork.levels import BUILT_IN
from footwork.loading import read_level
from footwork.profile import PRESETS
from footwork.world.level import layout_of

# Every preset, and the flat body at full size with every move that a 3D game has.
PROFILES = PRESETS | {"flat": {"preset": "adventure", "body": {"shape": "flat"}, "wall_slide": {}, "dash": {}}}
RUN_TICKS = 2000
TICK_RATES = [30, 60, 60, 30, 60, 120]
SUFFIXES = {".glb", ".gltf", ".obj", ".tmx", ".tmj", ".json", ".ldtk"}
RECORDINGS_OF_A_KIND = 25
# What a yard is called, how many characters it has, and the share of the ticks that are played in yards.
YARD, CROWD, YARDS = "a yard", 5, 0.1


@dataclass
class Outcome:
    ticks: int = 0
    yard_ticks: int = 0
    trials: int = 0
    pits: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    modes: Counter[str] = field(default_factory=Counter)

    def add(self, play: Play, escape: Escape, in_yard: bool) -> None:
        ticks = play.sim.tick * len(play.players)
        self.ticks, self.yard_ticks = self.ticks + ticks, self.yard_ticks + ticks * in_yard
        self.trials, self.pits = self.trials + escape.trials, self.pits + escape.pits
        self.modes += play.modes


def find_levels(paths: Sequence[Path]) -> dict[str, fw.Level]:
    levels = {name: fw.load_level(name) for name in BUILT_IN}
    for path in paths:
        if not path.is_dir():
            levels[path.as_posix()] = _read(path)
            continue
        for file in sorted(file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES):
            try:
                levels[file.relative_to(path.parent).as_posix()] = _read(file)
            except fw.LevelError as error:  # a folder has tilesets and the like as well
                print(f"Skipped {error}")
    return levels


def _read(path: Path) -> fw.Level:
    level = read_level(path, None)[0]
    if not len(corners_of(layout_of(level).parts)):
        raise fw.LevelError(f"{path}: nothing in it is solid")
    return level


def schedule(levels: dict[str, fw.Level], seed: int) -> Iterator[tuple[str, int]]:
    """A level and a tick rate. Every level comes once, and then the larger and livelier more often."""
    rng, layouts = random.Random(seed), [layout_of(level) for level in levels.values()]
    weights = [min(each.triangle_count + 300 * len(each.moving_parts), 2000) ** 0.7 for each in layouts]
    for name in levels:
        yield name, rng.choice(TICK_RATES)
    while True:
        yield rng.choices(list(levels), weights)[0], rng.choice(TICK_RATES)


def soak(
    levels: dict[str, fw.Level],
    ticks: int,
    seed: int,
    folder: Path,
    presets: Sequence[str] = (*PROFILES,),
    yards: float = YARDS,
) -> Outcome:
    """`yards` is the share of the ticks that are played in those. A level has one character for each preset.

    A tick is one character's.
    """

    @cache
    def stage(name: str, rate: int) -> tuple[Scenery, Escape]:
        scenery = Scenery(levels[name], rate, RUN_TICKS + rate)  # a trial goes on for a second
        return scenery, Escape(scenery)

    def begin(name: str, rate: int, count: int, run: int) -> tuple[Play, Escape]:
        crowd = [profiles[presets[(run + each) % len(presets)]] for each in range(count)]
        if name != YARD:
            return Play(stage(name, rate)[0], crowd, f"{seed}/{run}"), stage(name, rate)[1]
        yard = Yard(f"{seed}/{run}", rate, RUN_TICKS + rate)
        return Play(yard.scenery, crowd, f"{seed}/{run}", yard), Escape(yard.scenery, yard)

    outcome = Outcome()
    profiles = {preset: fw.load_profile(PROFILES[preset]) for preset in presets}
    plain, run = schedule(levels, seed), -1
    while outcome.ticks < ticks:
        if outcome.yard_ticks < yards * outcome.ticks:
            name, rate, count = YARD, TICK_RATES[run % len(TICK_RATES)], CROWD
        else:
            name, rate, count = (*next(plain), len(presets))
        run, count = run + 1, min(count, ceil((ticks - outcome.ticks) / RUN_TICKS))
        play, escape = begin(name, rate, count, run)
        escape.trials = escape.pits = 0
        fault = play.judge(min(RUN_TICKS, ceil((ticks - outcome.ticks) / count)), escape)
        outcome.add(play, escape, name == YARD)
        if fault is not None:
            outcome.faults[fault.kind] += 1
            print(f"{fault.kind}: run {run}, {name}, {rate} Hz, tick {fault.tick}: {fault.detail}")
            if outcome.faults[fault.kind] <= RECORDINGS_OF_A_KIND:
                _record(begin(name, rate, count, run)[0], fault, folder / f"{fault.kind}-{seed}-{run}.fwr")
        if run % 500 == 499:
            print(f"{outcome.ticks:,} ticks, {outcome.faults.total()} faults", flush=True)
    return outcome


def _record(play: Play, fault: Fault, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        play.record(fault.tick + play.sim.tick_rate, path)
    except Exception as error:  # as the run did, perhaps; what came before is on disk
        print(f"  the replay ended with {error!r}")
        if not path.exists():
            return
    print(f"  recorded in {path}", flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="level files, or folders to search for them")
    parser.add_argument("--ticks", type=int, default=50_000_000, help="in all (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed and levels give the same play")
    parser.add_argument("--presets", nargs="+", choices=PROFILES, default=list(PROFILES), help="default: all")
    parser.add_argument("--out", type=Path, default=Path("soak-failures"), help="for recordings (default: %(default)s)")
    parser.add_argument("--yards", type=float, default=YARDS, help="their share of the ticks (default: %(default)s)")
    options = parser.parse_args(arguments)
    if options.ticks < 1:
        parser.error(f"--ticks must be at least 1, not {options.ticks}")
    try:
        levels = find_levels(options.levels)
    except fw.LevelError as error:
        parser.error(str(error))
    core = "compiled" if fw.COMPILED else "interpreted"
    print(f"{len(levels)} levels, {len(options.presets)} presets, seed {options.seed}, {core} core", flush=True)
    gc.freeze()  # or each full collection would walk every triangle
    started = time.process_time()
    outcome = soak(levels, options.ticks, options.seed, options.out, options.presets, options.yards)
    print(f"{outcome.ticks:,} ticks judged in {time.process_time() - started:.0f} s of processor time")
    print(f"{outcome.yard_ticks:,} of them in yards")
    print(", ".join(f"{mode} {count / outcome.modes.total():.2%}" for mode, count in outcome.modes.most_common()))
    print(f"{outcome.trials:,} trials of a still character, {outcome.pits:,} of them with no room to move")
    print("Faults:", ", ".join(f"{count} {kind}" for kind, count in outcome.faults.most_common()) or "none")
    return 1 if outcome.faults else 0


if __name__ == "__main__":
    sys.exit(main())
