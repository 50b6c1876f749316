"""Random play on levels that other people made."""

import random
from pathlib import Path

import numpy as np
import pytest
from clearance import deepest_overlap
from pytest import mark

import footwork as fw

LEVELS = Path(__file__).parents[3] / "shared" / "levels"
FILES = [
    "recast/dungeon.obj",
    "recast/nav_test.obj",
    "bvhecctrl/testMap.glb",
    "ecctrl/testMap.glb",
    "godot-demos/town_model.gltf",
]


def roam(level, seed, count):
    """Characters dropped on random triangles play for 5 s, then let go for 5 s."""
    rng, sim, basic = random.Random(seed), fw.Simulation(level), fw.load_profile("basic")
    triangles = np.array(level.triangles)
    crowd = [sim.spawn(basic, at=rng.choice(triangles).mean(axis=0) + (0, 0.5, 0)) for _ in range(count)]
    paths = [[] for _ in crowd]
    for tick in range(600):
        for hero, path in zip(crowd, paths, strict=True):
            if tick == 300:
                hero.input = fw.Input()
            elif tick < 300 and rng.random() < 0.05:
                hero.input = fw.Input((0, 1), yaw=rng.uniform(0, 360), buttons=rng.choice([0, 0, 0, 1, 1, 2]))
            path.append((*hero.position, hero.height, hero.grounded))
        sim.step()
    for path in np.array(paths):
        positions = path[:, :3]
        near = (triangles.min(axis=1) < positions.max(axis=0) + 2) & (triangles.max(axis=1) > positions.min(axis=0) - 2)
        yield path, triangles[near.all(axis=1)]


@pytest.mark.skipif(not LEVELS.is_dir(), reason="the collection of real levels is absent")
@mark.parametrize("file", FILES)
def test_never_inside_and_never_hanging(file):
    for path, triangles in roam(fw.load_level(LEVELS / file), seed=1, count=12):
        assert deepest_overlap(triangles, path[:320:4, :3], path[:320:4, 3]) < 1e-6
        stands, still_falls = path[-1, 4], np.ptp(path[-60:, 1]) > 0.5 or path[-60:, 4].any()
        assert stands or still_falls
