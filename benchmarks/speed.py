"""CPU time for one character's tick, beside Jolt, Rapier and Arcade where they are installed."""

import argparse
import math
import random
import sys
from importlib.util import find_spec
from pathlib import Path
from time import process_time

import numpy as np
import planar
from controllers import RATE, SPEED, Basic, Controller, Footwork, Jolt, Order, Parkour, Rapier

import footwork as fw
from footwork.moves import Vec


def standing_places(level: fw.Level, count: int) -> list[Vec]:
    """Drop characters on random level-ish triangles, and keep those that stand where they fell."""
    triangles = np.array(level.triangles)
    across = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas = np.linalg.norm(across, axis=1) / 2
    # Capped, or a town's ground plane would get nearly everyone.
    weights = np.minimum(areas, 100) * (across[:, 1] > 1.6 * areas)
    if not weights.any():
        raise fw.LevelError("the level has no floor to stand on")
    rng, sim, basic, places = np.random.default_rng(1), fw.Simulation(level), fw.load_profile("basic"), []
    for triangle in rng.choice(triangles, 20 * count, p=weights / weights.sum()):
        point = rng.dirichlet((1, 1, 1)) @ triangle + (0, 0.25, 0)
        hero = sim.spawn(basic, at=point)
        if math.dist(hero.position, point) < 1e-9:
            places.append(hero.position)
        if len(places) == count:
            return places
    raise fw.LevelError("the level has too little room to stand in")


def random_orders(count: int, ticks: int) -> list[list[Order]]:
    """Each character turns about once a second, and jumps about every other."""
    rng, rows = random.Random(1), []
    row = [Order(0.0, 0.0, -SPEED, False)] * count
    for tick in range(ticks):
        row = list(row)
        for index, order in enumerate(row):
            if tick == 0 or rng.random() < 1 / RATE:
                yaw = rng.uniform(0, math.tau)
                row[index] = Order(math.degrees(yaw), -SPEED * math.sin(yaw), -SPEED * math.cos(yaw), False)
            elif order.jump or rng.random() < 0.5 / RATE:
                row[index] = order._replace(jump=not order.jump)
        rows.append(row)
    return rows


def measure(kind: type[Controller], level: fw.Level, starts: list[Vec], rows: list[list[Order]]) -> tuple[float, float]:
    """Microseconds a character-tick, and the mean speed: a character that is stuck would be cheap."""
    vertices, faces = np.unique(np.reshape(level.triangles, (-1, 3)), axis=0, return_inverse=True)
    controller, bottom = kind(vertices, faces.reshape(-1, 3), starts), level.bounds[0][1] - 2
    seconds, metres, before = 0.0, 0.0, list(starts)
    for row in rows:
        began = process_time()
        after = controller.step(row)
        seconds += process_time() - began
        for index, feet in enumerate(after):
            metres += math.dist(before[index][::2], feet[::2])
            before[index] = feet
            if feet[1] < bottom:
                controller.put(index, starts[index])
                before[index] = starts[index]
    ticks = len(starts) * len(rows)
    return 1e6 * seconds / ticks, metres * RATE / ticks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["gym"], help="built-in names or files")
    parser.add_argument("--characters", type=int, default=128)
    parser.add_argument("--ticks", type=int, default=360)
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    options = parser.parse_args()
    if min(options.characters, options.ticks, options.runs) < 1:
        parser.error("--characters, --ticks and --runs must be at least 1")
    kinds: list[type[Controller]] = [Footwork, Basic, Parkour]
    for peer in (Jolt, Rapier):
        if find_spec(peer.module):
            kinds.append(peer)
        else:
            print(f"{peer.__name__} is left out: {peer.module} isn't installed", file=sys.stderr)
    print(f"footwork is {'compiled' if fw.COMPILED else 'interpreted'}\n")
    print("| Level | Controller | µs | m/s | Time over its group's first |\n|---|---|---|---|---|")
    rows = random_orders(options.characters, options.ticks)
    for name in options.levels:
        level = fw.load_level(name)
        starts = standing_places(level, options.characters)
        runs = [[measure(kind, level, starts, rows) for kind in kinds] for _ in range(options.runs)]
        best = [min(results) for results in zip(*runs, strict=True)]
        for kind, (micros, speed) in zip(kinds, best, strict=True):
            print(f"| {Path(name).stem} | {kind.__name__} | {micros:.2f} | {speed:.2f} | {micros / best[0][0]:.2f} |")
    planar.print_rows(options.characters, options.ticks, options.runs)


if __name__ == "__main__":
    try:
        main()
    except fw.FootworkError as error:
        sys.exit(str(error))
