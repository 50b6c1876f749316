"""Random play on levels that other people made."""

import random
from pathlib import Path

import numpy as np
import pytest
from clearance import crossings, deepest_overlap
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


def roam(level, preset, seed, count):
    """Characters dropped on random triangles play for 5 s, then let go for 5 s."""
    rng, sim, profile = random.Random(seed), fw.Simulation(level), fw.load_profile(preset)
    triangles = np.array(level.triangles)
    crowd = [sim.spawn(profile, at=rng.choice(triangles).mean(axis=0) + (0, 0.5, 0)) for _ in range(count)]
    paths = [[] for _ in crowd]
    jumps = [[] for _ in crowd]
    for tick in range(600):
        for hero, path in zip(crowd, paths, strict=True):
            if tick == 300:
                hero.input = fw.Input()
            elif tick < 300 and rng.random() < 0.05:
                yaw, pitch = hero.input.yaw + rng.uniform(-90, 90), rng.uniform(-30, 60)
                hero.input = fw.Input((0, 1), yaw=yaw, pitch=pitch, buttons=rng.choice([0, 0, 1, 1, 2, 8, 9]))
            path.append((*hero.position, hero.height, hero.grounded))
        for event in sim.step():
            if event.kind == "respawn":
                jumps[event.character].append(tick)
    assert {hero.mode for hero in crowd} <= {"walk", "air", "crouch"}
    for path, respawns in zip(np.array(paths), jumps, strict=True):
        positions = path[:, :3]
        near = (triangles.min(axis=1) < positions.max(axis=0) + 2) & (triangles.max(axis=1) > positions.min(axis=0) - 2)
        yield path, respawns, triangles[near.all(axis=1)]


@pytest.mark.skipif(not LEVELS.is_dir(), reason="the collection of real levels is absent")
@mark.parametrize("file", FILES)
@mark.parametrize("preset", ["basic", "parkour"])
def test_never_inside_never_beyond_and_never_trapped(file, preset):
    for path, respawns, triangles in roam(fw.load_level(LEVELS / file), preset, seed=1, count=8):
        assert deepest_overlap(triangles, path[:320:2, :3], path[:320:2, 3]) < 1e-6
        for stretch in np.split(path[:320, :3], np.add(respawns, 1).astype(int)):
            assert crossings(triangles, stretch + (0, 0.45, 0)) == 0
        stands, still_falls = path[-1, 4], np.ptp(path[-60:, 1]) > 0.5 or path[-60:, 4].any()
        assert stands or still_falls
