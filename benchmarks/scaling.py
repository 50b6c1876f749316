"""How cost grows with characters, triangles and entities, and what an edit and a replay cost, as ratios in one run."""

import argparse
import gc
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

import numpy as np
from controllers import RATE, Order, plain_profile
from speed import random_orders

import footwork as fw
from footwork.entities import Behavior, Door, Entity, Pickup, Pushable, Switch, shown

REPLAYED = 15


def hills(triangles: int) -> tuple[np.ndarray, np.ndarray]:
    """Rolling ground, two triangles to a square metre."""
    side = round((triangles / 2) ** 0.5)
    x, z = np.meshgrid(np.arange(side + 1.0), np.arange(side + 1.0))
    corners = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    faces = np.concatenate([corners + (0, side + 1, 1), corners + (1, side + 1, side + 2)])
    return np.stack([x, np.sin(0.4 * x) * np.cos(0.3 * z), z], axis=-1).reshape(-1, 3), faces


def loaded(mesh: tuple[np.ndarray, np.ndarray]) -> fw.Level:
    level = fw.Level()
    level.add_mesh(*mesh)
    level.raycast((0, 9, 0), (0, -1, 0), 1)  # builds the tree
    return level


def input_for(order: Order) -> fw.Input:
    return fw.Input((0, 1), yaw=order.yaw, buttons=fw.Button.JUMP * order.jump)


def tick_cost(level: fw.Level, count: int, ticks: int = 120) -> Callable[[], float]:
    """Seconds a character-tick, spread over the whole level."""
    sim, profile, side = fw.Simulation(level, RATE), plain_profile(), level.bounds[1][0]
    places = np.random.default_rng(1).uniform(14, side - 14, (count, 2))
    heroes = [sim.spawn(profile, at=(x, 1.1, z)) for x, z in places]
    rows = [[input_for(order) for order in row] for row in random_orders(128, ticks)]
    while any(prop.velocity != (0, 0, 0) for prop in sim.props) or sim.tick < 3:  # until what will rest does
        sim.step()
    saved = sim.save()

    def run() -> float:
        sim.restore(saved)
        began = process_time()
        for row in rows:
            for index, hero in enumerate(heroes):
                hero.input = row[index & 127]
            sim.step()
        return (process_time() - began) / count / ticks

    return run


class Spinner(Behavior):
    """Always awake, and always changing."""

    name = "spinner"

    @dataclass
    class State:
        turns: int = shown(0)

    def update(self, entity: Entity, state: State) -> None:
        state.turns += 1


class Patrol(Spinner):
    def update(self, entity: Entity, state: Spinner.State) -> None:
        state.turns += 1
        x, y, z = entity.home
        entity.move_to((x + 0.03 * abs(state.turns % 120 - 60), y, z))


def with_idle_entities(count: int) -> fw.Level:
    """On a grid over ground that has ten square metres for each. They are just over the characters' heads."""
    level, side = loaded(hills(200_000)), 316
    for index in range(count):
        x, z = (index % 100 + 0.5) * side / 100, (index // 100 + 0.5) * side / 100
        behavior = [Pickup(item="coin"), Door(), Switch(), Pushable(gravity=0)][index % 4]
        level.add_entity(behavior, box=((x, 5, z), (x + 0.5, 5.5, z + 0.5)), solid=index % 2 == 1)
    return level


def with_distant(kind: str, count: int) -> fw.Level:
    level = loaded(hills(10_000))
    level.add_box((-300, -1, 0), (-100, 0, 70))
    for index in range(count):
        x, z = 3 * (index % 50) - 280, 3 * (index // 50) + 5
        if kind == "props":
            level.add_prop((x, 0.3, z))
        else:
            level.add_box((x, 0, z), (x + 1, 1, z + 1), name=str(index), movable=True)
    return level


def awake_cost(behavior: Spinner, count: int, runs: int) -> float:
    """Seconds a tick."""
    sim, times = fw.Simulation(loaded(hills(10_000)), RATE), []
    sim.spawn(plain_profile(), at=(35, 1.1, 35))
    for index in range(count):
        sim.add_entity(behavior, ball=((3 * (index % 20), 3, 3 * (index // 20)), 0.3))
    for _ in range(runs):
        began = process_time()
        for _ in range(120):
            sim.step()
        times.append((process_time() - began) / 120)
    return min(times)


def handle_cost(method: str, count: int) -> Callable[[], float]:
    """Seconds a call, among that many characters."""
    sim, profile = fw.Simulation(loaded(hills(10_000)), RATE), plain_profile()
    heroes = [sim.spawn(profile, at=(5 + index % 60, 1.1, 5 + index // 60 % 60)) for index in range(count)]
    chosen, saved = heroes[:: max(count // 100, 1)], sim.save()
    acts: dict[str, Callable[[fw.Character], object]] = {
        "character": lambda hero: sim.character(hero.id),
        "remove": sim.remove,
        "teleport": lambda hero: hero.teleport((35, 1.1, 35)),
    }

    def run() -> float:
        sim.restore(saved)
        for hero in chosen:  # into the processor's cache, which the restore of a crowd has emptied
            acts["character"](hero), acts["teleport"](hero)
        began = process_time()
        for hero in chosen:
            acts[method](hero)
        return (process_time() - began) / len(chosen)

    return run


def entity_rows(runs: int, shrink: int) -> dict[str, str]:
    many, some, rows = 10_000 // shrink, 1000 // shrink, {}
    bare, furnished = with_idle_entities(0), with_idle_entities(many)
    for count in (1, 100):
        ticks = 120 if count > 1 else 2400 // shrink
        rows[f"A character's tick among {count}, from none to {many:,} idle entities"] = ratio(
            tick_cost(bare, count, ticks), tick_cost(furnished, count, ticks), runs
        )
    for kind in ("colliders", "props"):
        rows[f"The same among 100, from none to {some:,} distant resting {kind}"] = ratio(
            tick_cost(with_distant(kind, 0), 100), tick_cost(with_distant(kind, some), 100), runs
        )
    for method in ("character", "remove", "teleport"):
        rows[f"`{method}`, from 100 to {many:,} characters"] = ratio(
            handle_cost(method, 100), handle_cost(method, many), runs
        )
    return rows


def edit_cost(kind: str, count: int) -> dict[str, Callable[[], float]]:
    """Seconds for an edit beside a character and the tick after it, in a square of that many boxes or tiles."""
    side, level = round(count**0.5), fw.Level(planar=kind == "tile")
    places = [(x, y) for x in range(side) for y in range(side)]
    if kind == "tile":
        tiles = level.add_tiles([(x, -1 - y) for x, y in places])
    else:
        boxes = {(x, z): level.add_box((x, -1, z), (x + 1, 0, z + 1)) for x, z in places}
    sim, middle = fw.Simulation(level, RATE), side // 2
    sim.spawn(plain_profile(), at=(middle + 0.5, 0, middle + 0.5 if kind == "box" else 0))
    chosen = [(middle + x, y) for x in (-3, -2, -1, 1, 2, 3) for y in range(middle - 4, middle + 4)]

    def act(adding: bool, x: int, y: int) -> None:
        if kind == "tile":
            (tiles.set if adding else tiles.clear)((x, middle - 5 - y))
        elif adding:
            boxes[x, y] = level.add_box((x, -1, y), (x + 1, 0, y + 1))
        else:
            level.remove(boxes[x, y])

    def run(adding: bool) -> float:
        took = {}
        for step in (False, True):
            began = process_time()
            for place in chosen:
                act(step, *place)
                sim.step()
            took[step] = (process_time() - began) / len(chosen)
        return took[adding]

    return {"Removing": lambda: run(False), "Adding": lambda: run(True)}


def edit_rows(runs: int, shrink: int) -> dict[str, str]:
    rows = {}
    for kind, most in (("box", max(10_000 // shrink, 100)), ("tile", max(1_000_000 // shrink, 100))):
        few, many = edit_cost(kind, 100), edit_cost(kind, most)
        rows |= {f"{act} a {kind}, from 100 to {most:,}": ratio(few[act], many[act], runs) for act in few}
    return rows


def replay_cost() -> float:
    """Restoring and replaying, in plain ticks."""
    sim = fw.Simulation(fw.load_level("parkour"), RATE)
    hero, plain, replay = sim.spawn(fw.load_profile("parkour")), 0.0, 0.0
    inputs = [input_for(row[0]) for row in random_orders(1, 600 * REPLAYED)]

    def play(script: list[fw.Input]) -> None:
        for hero.input in script:
            sim.step()

    for first in range(0, len(inputs), REPLAYED):
        saved, script, began = sim.save(), inputs[first : first + REPLAYED], process_time()
        play(script)
        played = process_time()
        sim.restore(saved)
        play(script)
        plain, replay = plain + played - began, replay + process_time() - played
    return REPLAYED * replay / plain


def load_time(mesh: tuple[np.ndarray, np.ndarray]) -> float:
    gc.collect()
    began = process_time()
    level = loaded(mesh)
    took = process_time() - began
    del level
    return took


def ratio(first: Callable[[], float], second: Callable[[], float], runs: int) -> str:
    """Taken in turn, so that a slow spell of the machine falls on both. The quickest of each counts."""
    small, large = np.min([(first(), second()) for _ in range(runs)], axis=0)
    unit, name = (1e6, "µs") if large < 1e-3 else (1, "s")
    return f"{large / small:.2f} ({unit * small:.2f} to {unit * large:.2f} {name})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--shrink", type=int, default=1, help="divide the large sizes by this")
    options = parser.parse_args()
    runs, crowd, most = options.runs, 10_000 // options.shrink, 1_000_000 // options.shrink
    small, tenth, whole = loaded(hills(10_000)), hills(most // 10), hills(most)
    few = tick_cost(small, 128)
    rows = {
        f"A character's tick, from 128 to {crowd:,} characters": ratio(few, tick_cost(small, crowd), runs),
        f"The same, from 10,000 to {most:,} triangles": ratio(few, tick_cost(loaded(whole), 128), runs),
        f"Loading, from {most // 10:,} to {most:,} triangles": ratio(
            lambda: load_time(tenth), lambda: load_time(whole), runs
        ),
    }
    rows |= entity_rows(runs, options.shrink) | edit_rows(runs, options.shrink)
    print("| What grows | Ratio |\n|---|---|")
    for what, growth in rows.items():
        print(f"| {what} | {growth} |")
    print(f"| Restoring and replaying {REPLAYED} ticks of parkour, over one tick | {replay_cost():.1f} |")
    counting, moving = (1e3 * awake_cost(behavior, 200, runs) for behavior in (Spinner(), Patrol()))
    print(f"\nA tick with 200 awake entities in Python takes {counting:.2f} ms, or {moving:.2f} ms if they all move")
    tracemalloc.start()
    level = loaded(tenth)
    kept, peak = (each / len(tenth[1]) for each in tracemalloc.get_traced_memory())
    print(f"\nA triangle takes {kept:.0f} bytes, and {peak:.0f} while a level of {len(level.triangles):,} loads")


if __name__ == "__main__":
    main()
