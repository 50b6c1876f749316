"""Navigators beside Recast and Detour; how often agents arrive; a chase; and the solver."""

import argparse
import random
import re
import subprocess
import time
import warnings
from math import dist
from pathlib import Path

from speed import standing_places

import footwork as fw
from footwork.levels import PRESET_FOR
from footwork.moves import Vec

RATE = 60
Pair = tuple[Vec, Vec]


def travelled(level: fw.Level, profile: fw.Profile, starts: list[Vec], count: int) -> list[Pair]:
    """Where random play began, and where it stood some seconds later without having died."""
    rng, pairs = random.Random(1), []
    while len(pairs) < count:
        sim = fw.Simulation(level)
        hero, last = sim.spawn(profile, at=rng.choice(starts)), None
        start = hero.position
        for _ in range(rng.randrange(3 * RATE, 20 * RATE)):
            if sim.tick % 30 == 0:
                move = (rng.choice([-1, 1]), rng.choice([0, 1])) if level.planar else (0, 1)
                buttons = rng.choice([0, fw.Button.JUMP]) | rng.choice([0, fw.Button.CLIMB])
                hero.input = fw.Input(move, yaw=hero.input.yaw + rng.uniform(-70, 70), buttons=buttons)
            if any(event.kind == "respawn" for event in sim.step()):
                break
            last = hero.position if hero.grounded and level.raycast(hero.center, (0, -1, 0), hero.height) else last
        if last is not None and dist(start, last) > 2:
            pairs.append((start, last))
    return pairs


def arrives(level: fw.Level, profile: fw.Profile, nav: fw.Navigator, pair: Pair, route: fw.Route) -> bool:
    sim = fw.Simulation(level)
    agent = nav.agent(hero := sim.spawn(profile, at=pair[0]))
    agent.go_to(pair[1])
    while not agent.arrived and sim.tick < RATE * (3 * route.seconds + 15):
        hero.input = agent.input()
        sim.step()
    return agent.arrived


def floors(level: fw.Level, profile: fw.Profile) -> list[Vec]:
    """In 2D, where a character that is dropped at random comes to stand."""
    if not level.planar:
        return standing_places(level, 400)
    rng, (low, high), places = random.Random(1), level.bounds, list[Vec]()
    while len(places) < 400:
        sim = fw.Simulation(level)
        hero = sim.spawn(profile, at=(rng.uniform(low[0], high[0]), rng.uniform(low[1], high[1])))
        if not any(event.kind == "respawn" for _ in range(90) for event in sim.step()) and hero.grounded:
            places.append(hero.position)
    return places


def measure(name: str, recast: str | None, count: int) -> None:
    level = fw.load_level(name)
    profile = fw.load_profile(PRESET_FOR.get(name, "platformer" if level.planar else "basic"))
    start = time.process_time()
    nav = fw.Navigator(level, profile)
    bake, rng, places = time.process_time() - start, random.Random(1), floors(level, profile)
    pairs = [(rng.choice(places), rng.choice(places)) for _ in range(10 * count)]
    start = time.process_time()
    routes = [nav.route(*pair) for pair in pairs]
    each = (time.process_time() - start) / len(pairs)
    given = [(pair, route) for pair, route in zip(pairs, routes, strict=True) if route]
    played = sum(nav.route(*pair) is not None for pair in travelled(level, profile, places, count))
    arrived = [arrives(level, profile, nav, *each) for each in given[:count]]
    print(f"{Path(name).name}: bake {bake:.2f} s, route {1e6 * each:.0f} µs, {len(given) / len(pairs):.0%} joined;")
    print(f"  arrived {sum(arrived)} of {len(arrived)}; a route for {played} of {count} that random play travelled")
    if recast and name.endswith(".obj"):
        line = subprocess.run([recast, name, "0.15"], capture_output=True, text=True, check=True).stdout
        theirs, path, whole, tried = map(float, re.findall(r"bake (\S+) ms, path (\S+) us, (\d+)/(\d+)", line)[0])
        print(f"  {1e3 * bake / theirs:.0f} times Recast's bake, {1e6 * each / path:.0f} times Detour's path", end="")
        print(f", which joins {whole / tried:.0%}")
    if given and not level.planar:
        chase(level, profile, nav, [pair[0] for pair, _ in given if nav.route(pair[0], given[0][0][1])], count)


def chase(level: fw.Level, profile: fw.Profile, nav: fw.Navigator, places: list[Vec], count: int) -> None:
    """Four players are agents too, and run from place to place."""
    rng, sim = random.Random(1), fw.Simulation(level)
    everyone = [sim.spawn(profile, at=rng.choice(places)) for _ in range(count + 4)]
    agents, times = [nav.agent(each) for each in everyone], []
    for index, agent in enumerate(agents[4:]):
        agent.go_to(everyone[index % 4])
    for tick in range(6 * count):
        for agent in agents[:4] if tick % (4 * RATE) == 0 else ():
            agent.go_to(rng.choice(places))
        start = time.process_time()
        for character, agent in zip(everyone, agents, strict=True):
            character.input = agent.input()
        sim.step()
        times.append(1e3 * (time.process_time() - start))
    print(f"  {count} chasers: {sum(times) / len(times):.2f} ms a tick, and {max(times):.1f} at worst", flush=True)


def solve_built_in(seconds: float) -> None:
    for name, preset in PRESET_FOR.items():
        level, start = fw.load_level(name), time.perf_counter()
        if any(piece.kind == "goal" for piece in level.pieces):
            run = fw.solve(level, fw.load_profile(preset), seconds=seconds)
            print(f"{name}: {run} after {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="with none, it solves the built-in levels")
    parser.add_argument("--recast", help="a program that takes an OBJ file and a cell's size, and times Recast")
    parser.add_argument("--count", type=int, default=200, help="of pairs, and of chasers")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for each in options.levels:
        measure(each, options.recast, options.count)
    if not options.levels:
        solve_built_in(120.0)
