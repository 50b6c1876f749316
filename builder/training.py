"""Plays a little of everything, so that the C compiler can count which way each branch goes.

It runs where pip builds, which has no NumPy, so it reads no level file.
"""

import random
import struct
from math import sin

import footwork as fw
from footwork.arrays.packed import distances
from footwork.profile import PRESETS
from footwork.world.level import layout_of
from footwork.world.world import World


def rough_ground(rng: random.Random) -> fw.Level:
    """Small triangles, stairs and walls, as in a level that an artist has made."""
    level, side = fw.Level(), 60
    points = [(x / 2, max(sin(x / 5) * sin(z / 4), 0.0), z / 2) for x in range(side) for z in range(side)]
    corners = [x * side + z for x in range(side - 1) for z in range(side - 1)]
    level.add_mesh(points, [(at + step, at, at + side + 1) for at in corners for step in (1, side)])
    level.add_box((-20, -1, -20), (50, 0, 50))
    for _ in range(120):
        x, z = rng.uniform(-15, 40), rng.uniform(-15, 40)
        level.add_box((x, 0, z), (x + rng.uniform(0.3, 5), rng.choice([0.2, 0.3, 1, 3, 3]), z + rng.uniform(0.3, 5)))
        level.add_spawn((rng.uniform(-15, 45), 4, rng.uniform(-15, 45)))
    return level


def side_view(rng: random.Random) -> fw.Level:
    level = fw.Level(planar=True)
    level.add_tiles([(x, y) for x in range(-40, 40) for y in range(-1, 12) if y < 0 or rng.random() < 0.08])
    level.add_spawn((0, 13))
    return level


def play(level: fw.Level, preset: str, count: int, rng: random.Random) -> None:
    simulation, profile = fw.Simulation(level), fw.load_profile(preset)
    characters = [simulation.spawn(profile) for _ in range(count)]
    for tick in range(900):
        for character in characters[tick % 20 :: 20]:
            move = (rng.choice([-1, 1]), 0) if level.planar else (0, rng.random() < 0.9)
            buttons = rng.choice([0, 0, 0, 1, rng.getrandbits(11) & rng.getrandbits(11)])
            character.input = fw.Input(move, yaw=rng.uniform(0, 360), buttons=buttons, slot=rng.randrange(3))
        simulation.step()


def main() -> None:
    rng = random.Random(1)
    rough = rough_ground(rng)
    play(rough, "basic", 400, rng)
    for level in (rough, side_view(rng), *map(fw.load_level, ("gym", "parkour", "arena"))):
        for preset in PRESETS:
            play(level, preset, 8, rng)
    places = [[rng.uniform(0, 30), 1.5, rng.uniform(0, 30)] * rng.choice([1] * 15 + [16]) for _ in range(30_000)]
    origins = [number for each in places for number in each]
    directions = [rng.gauss(0, 1) for _ in origins]
    arrays = [struct.pack(f"<{len(each)}d", *each) for each in (origins, directions)]
    distances(World(layout_of(rough)), arrays[0], arrays[1], 20.0)


if __name__ == "__main__":
    main()
