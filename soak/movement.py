"""Random play with every preset, on the built-in levels and any that you name, with every tick judged.

Exits with status 1 if a character is ever inside or through a solid, stuck or not finite, and records each such run.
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
from pathlib import Path

from roaming.escape import Escape
from roaming.judge import Fault
from roaming.play import Play
from roaming.scenery import Scenery, corners_of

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


@dataclass
class Outcome:
    ticks: int = 0
    trials: int = 0
    pits: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    modes: Counter[str] = field(default_factory=Counter)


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


def schedule(levels: dict[str, fw.Level], seed: int, presets: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    """Level, preset and tick rate. Every level meets every preset, and then the larger and livelier get more."""
    rng = random.Random(seed)
    for name in levels:
        for preset in presets:
            yield name, preset, rng.choice(TICK_RATES)
    layouts = [layout_of(level) for level in levels.values()]
    weights = [min(each.triangle_count + 300 * len(each.moving_parts), 2000) ** 0.7 for each in layouts]
    while True:
        name, rate = rng.choices(list(levels), weights)[0], rng.choice(TICK_RATES)
        for preset in presets:
            yield name, preset, rate


def soak(
    levels: dict[str, fw.Level], ticks: int, seed: int, folder: Path, presets: Sequence[str] = (*PROFILES,)
) -> Outcome:
    @cache
    def stage(name: str, rate: int) -> tuple[Scenery, Escape]:
        scenery = Scenery(levels[name], rate, RUN_TICKS + rate)  # a trial goes on for a second
        escapes.append(Escape(scenery))
        return scenery, escapes[-1]

    outcome = Outcome()
    escapes: list[Escape] = []
    profiles = {preset: fw.load_profile(PROFILES[preset]) for preset in presets}
    for run, (name, preset, rate) in enumerate(schedule(levels, seed, presets)):
        if outcome.ticks >= ticks:
            break
        scenery, escape = stage(name, rate)
        play = Play(scenery, profiles[preset], f"{seed}/{run}")
        fault = play.judge(min(RUN_TICKS, ticks - outcome.ticks), escape)
        outcome.ticks += play.sim.tick
        outcome.modes += play.modes
        if fault is not None:
            outcome.faults[fault.kind] += 1
            print(f"{fault.kind}: run {run}, {name}, {preset}, {rate} Hz, tick {fault.tick}: {fault.detail}")
            if outcome.faults[fault.kind] <= RECORDINGS_OF_A_KIND:
                again = Play(scenery, profiles[preset], f"{seed}/{run}")
                _record(again, fault, folder / f"{fault.kind}-{seed}-{run}.fwr")
        if run % 1000 == 999:
            print(f"{outcome.ticks:,} ticks, {outcome.faults.total()} faults", flush=True)
    outcome.trials, outcome.pits = sum(each.trials for each in escapes), sum(each.pits for each in escapes)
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
    outcome = soak(levels, options.ticks, options.seed, options.out, options.presets)
    print(f"{outcome.ticks:,} ticks judged in {time.process_time() - started:.0f} s of processor time")
    print(", ".join(f"{mode} {count / outcome.modes.total():.2%}" for mode, count in outcome.modes.most_common()))
    print(f"{outcome.trials:,} trials of a still character, {outcome.pits:,} of them with no room to move")
    print("Faults:", ", ".join(f"{count} {kind}" for kind, count in outcome.faults.most_common()) or "none")
    return 1 if outcome.faults else 0


if __name__ == "__main__":
    sys.exit(main())
