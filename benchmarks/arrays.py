"""`Batch` beside Jolt, `raycast_many` beside Embree, sensors beside single calls, and the cost of recording."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from time import process_time

import numpy as np
from controllers import BODY, LAUNCH, MIDDLE, RATE, Footwork, Jolt, Order, plain_profile
from crowd import timed
from speed import random_orders, standing_places

import footwork as fw

REACH, SENSORS, SENSING = 20.0, 16, 256
RING = np.linspace(0, 2 * np.pi, SENSORS, endpoint=False)
SINGLE_CALLS = Path(__file__).with_name("single_calls.py")


class Stage:
    """A level's triangles, places to stand on them, and orders."""

    def __init__(self, name: str, count: int, ticks: int) -> None:
        level = fw.load_level(name)
        self.name, self.starts, self.bottom = Path(name).stem, standing_places(level, count), level.bounds[0][1] - 2
        self.vertices, faces = np.unique(np.reshape(level.triangles, (-1, 3)), axis=0, return_inverse=True)
        self.faces, self.rows = faces.reshape(-1, 3), random_orders(count, ticks)
        self.level = fw.Level()
        self.level.add_mesh(self.vertices, self.faces)
        for start in self.starts:
            self.level.add_spawn(start)


def columns(row: list[Order]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    table = np.array(row)
    return table[:, 0].copy(), table[:, [1, 1, 2]], table[:, 3].astype(int)


def by_batch(stage: Stage, senses: bool = False) -> float:
    """Seconds for all the ticks. Each takes arrays of orders, and gives arrays of positions and of who is grounded."""
    batch, seconds = fw.Batch(stage.level, plain_profile(), len(stage.starts)), 0.0
    ring = np.column_stack([np.cos(RING), 0 * RING, np.sin(RING)])
    batch.sense(ring, REACH)
    for yaws, _, jumps in map(columns, stage.rows):
        began = process_time()
        batch.step((0, 1), yaw=yaws, buttons=jumps)
        positions, _, _ = batch.positions, batch.grounded, senses and batch.sense(ring, REACH)
        seconds += process_time() - began
        batch.reset(positions[:, 1] < stage.bottom)
    return seconds


def by_jolt(stage: Stage) -> float:
    """It has no call for many characters, so all that can be done in arrays is, and the rest by bound methods."""
    jolt, seconds, dt = Jolt(stage.vertices, stage.faces, stage.starts), 0.0, 1 / RATE
    moves, places, stands = (
        [getattr(each, name) for each in jolt.heroes] for name in ("move", "get_position", "is_grounded")
    )
    rises, grounded = np.zeros(len(moves)), np.zeros(len(moves), bool)
    for _, velocities, jumps in map(columns, stage.rows):
        began = process_time()
        rises = velocities[:, 1] = np.where(grounded & (rises <= 0), jumps * LAUNCH, rises - BODY.gravity * dt)
        for move, velocity in zip(moves, velocities.tolist(), strict=True):
            move(velocity, dt)
        centers, grounded = [place() for place in places], np.array([each() for each in stands])
        seconds += process_time() - began
        for index in np.flatnonzero(np.array(centers)[:, 1] - MIDDLE < stage.bottom):
            jolt.put(index, stage.starts[index])
            rises[index] = 0.0
    return seconds


def by_single_calls(stage: Stage, python: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        work = {"vertices": stage.vertices.tolist(), "faces": stage.faces.tolist(), "starts": stage.starts}
        work |= {"rows": stage.rows, "ring": RING.tolist(), "reach": REACH, "bottom": stage.bottom}
        Path(folder, "work.json").write_text(json.dumps(work))
        return float(subprocess.check_output([python, SINGLE_CALLS, Path(folder, "work.json")]))


def by_simulation(stage: Stage, records: bool) -> float:
    """Only `step` is timed."""
    crowd, seconds = Footwork(stage.vertices, stage.faces, stage.starts), 0.0
    with (
        tempfile.TemporaryDirectory() as folder,
        fw.record(crowd.sim, Path(folder, "a.fwr")) if records else nullcontext(),
    ):
        crowd.sim.step()  # which writes the level
        for before, row in zip([[None] * len(stage.starts), *stage.rows], stage.rows, strict=False):
            for hero, old, order, start in zip(crowd.heroes, before, row, stage.starts, strict=True):
                if order is not old:
                    hero.input = fw.Input((0, 1), yaw=order.yaw, buttons=int(order.jump))
                if hero.position[1] < stage.bottom:
                    hero.teleport(start)
            seconds += timed(crowd.sim.step)
    return seconds


def rays_of(stage: Stage, scattered: bool, count: int) -> tuple[np.ndarray, np.ndarray]:
    """From about the height of a chest: any way from anywhere, or level rings as sensors cast them."""
    rng, fan = np.random.default_rng(1), 1 if scattered else SENSORS
    origins = rng.choice(stage.starts, count // fan) + rng.uniform(
        (-0.3, 0.5, -0.3), (0.3, 1.3, 0.3), (count // fan, 3)
    )
    turns = (rng.uniform(0, 2 * np.pi, (count // SENSORS, 1)) + RING).ravel()
    ways = rng.normal(size=(count, 3)) if scattered else np.column_stack([np.cos(turns), 0 * turns, np.sin(turns)])
    return origins.repeat(fan, axis=0), ways / np.linalg.norm(ways, axis=1, keepdims=True)


def embree_caster(stage: Stage, origins: np.ndarray, ways: np.ndarray) -> Callable[[], np.ndarray]:
    from embreex.mesh_construction import TriangleMesh
    from embreex.rtcore_scene import EmbreeScene

    scene, singles = EmbreeScene(), (origins.astype("f4"), ways.astype("f4"))
    TriangleMesh(scene, stage.vertices.astype("f4"), stage.faces.astype("i4"))
    return lambda: scene.run(*singles, dists=np.full(len(ways), REACH, "f4"), query="DISTANCE")


def best(runs: int, *works: Callable[[], float]) -> list[float]:
    """They take turns, and the quickest run of each counts."""
    return [min(each) for each in zip(*[[work() for work in works] for _ in range(runs)], strict=True)]


def compare_batch(stage: Stage, runs: int) -> tuple[str, float]:
    has_jolt, each = bool(find_spec(Jolt.module)), 1e6 / len(stage.starts) / len(stage.rows)
    ours, theirs = best(runs, lambda: by_batch(stage), lambda: by_jolt(stage) if has_jolt else np.nan)
    return f"{ours * each:.2f} | {theirs * each:.2f}", theirs / ours


def compare_rays(stage: Stage, runs: int) -> tuple[str, float]:
    cells, ratios, count = [], [], SENSORS * 16 * len(stage.rows)
    for origins, ways in (rays_of(stage, scattered, count) for scattered in (False, True)):
        cast = [lambda origins=origins, ways=ways: stage.level.raycast_many(origins, ways, REACH)]
        cast.append(embree_caster(stage, origins, ways) if find_spec("embreex") else cast[0])
        assert np.isclose(np.minimum(cast[0](), REACH), np.minimum(cast[1](), REACH), atol=0.01).mean() > 0.999
        ours, theirs = best(runs, *[lambda each=each: timed(each) for each in cast])
        ratios.append(ours / theirs if find_spec("embreex") else np.nan)
        cells.append(f"{1e9 * ours / count:.0f}, {ratios[-1]:.2f}")
    return " | ".join(cells), max(ratios)


def compare_sensors(stage: Stage, runs: int, python: str) -> tuple[str, float]:
    steps = len(stage.starts) * len(stage.rows)
    ours, theirs = best(runs, lambda: by_batch(stage, True), lambda: by_single_calls(stage, python))
    return f"{steps / ours:,.0f} | {steps / theirs:,.0f}", theirs / ours


def compare_recording(stage: Stage, runs: int) -> tuple[str, float]:
    each = 1e6 / len(stage.starts) / len(stage.rows)
    plain, recorded = best(runs, lambda: by_simulation(stage, False), lambda: by_simulation(stage, True))
    return f"{plain * each:.2f} | {recorded * each:.2f}", recorded / plain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["gym"], help="built-in names or files")
    parser.add_argument("--beside", metavar="PYTHON", default=sys.executable, help="one with another release")
    parser.add_argument("--ticks", type=int, default=360)
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    options = parser.parse_args()
    tables = [
        ("Batch, µs | Jolt, µs | Times as fast", 128, compare_batch),
        ("Rings: ns, over Embree | Scattered: the same | The worse", 128, compare_rays),
        ("Steps a second with 16 rays | By single calls | Times as many", SENSING, compare_sensors),
        ("A tick, µs | Recorded | Times as long", 100, compare_recording),
    ]
    for heading, count, compare in tables:
        print(f"\n| Level | {heading} |\n|---|---|---|---|")
        ratios = []
        for name in options.levels:
            stage = Stage(name, count, options.ticks)
            cells, ratio = compare(stage, options.runs, *[options.beside] * (compare is compare_sensors))
            print(f"| {stage.name} | {cells} | {ratio:.2f} |", flush=True)
            ratios.append(ratio)
        print(f"| Geometric mean | | | {geometric_mean(ratios) if np.isfinite(ratios).all() else np.nan:.2f} |")


if __name__ == "__main__":
    try:
        main()
    except fw.FootworkError as error:
        sys.exit(str(error))
