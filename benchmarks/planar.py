"""The benchmark's 2D rows: a tile map beside Arcade's platformer engine, a far larger map, and the rope."""

import importlib
import math
import random
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from time import process_time

from controllers import BODY, LAUNCH, RATE, SPEED, plain_profile

import footwork as fw

TILE = 32  # pixels
STOREY = 10  # tiles
# A direction and whether to jump, for each character on each tick.
Orders = list[list[tuple[int, bool]]]
# Takes one tick's orders, and returns each character's x in metres.
Step = Callable[[list[tuple[int, bool]]], list[float]]


def tile_map(width: int, height: int) -> list[tuple[int, int]]:
    """Storeys of uneven floor with ledges over it, walled at each end."""
    rng = random.Random(1)
    cells = [(x, y) for x in (0, width - 1) for y in range(height)]
    for floor in range(0, height, STOREY):
        for left in range(0, width, 8):
            cells += [(x, floor + y) for x in range(left, left + 8) for y in range(2 + (rng.random() < 0.3))]
            cells += [(left + x, floor + 6) for x in range(rng.randrange(5))]
    return sorted(set(cells))


def starts_in(width: int, height: int, count: int) -> list[tuple[float, float]]:
    rng = random.Random(2)
    return [(rng.uniform(2, width - 2), STOREY * rng.randrange(height // STOREY) + 3.1) for _ in range(count)]


def random_orders(count: int, ticks: int) -> Orders:
    rng, row, rows = random.Random(3), [(1, False)] * count, []
    for _ in range(ticks):
        row = [(-way if rng.random() < 0.5 / RATE else way, rng.random() < 1 / RATE) for way, _ in row]
        rows.append(row)
    return rows


def with_footwork(level: fw.Level, starts: list[tuple[float, float]], preset: str = "") -> Step:
    """With a preset, each jump to the right is a dash too."""
    sim, profile = fw.Simulation(level, RATE), fw.load_profile(preset) if preset else plain_profile()
    heroes = [sim.spawn(profile, at=start) for start in starts]
    inputs = {(way, jump): fw.Input((way, 0), buttons=int(jump)) for way in (-1, 1) for jump in (False, True)}

    if preset:
        inputs[1, True] = fw.Input((1, 0), buttons=fw.Button.JUMP | fw.Button.DASH)

    def step(orders: list[tuple[int, bool]]) -> list[float]:
        for hero, order in zip(heroes, orders, strict=True):
            hero.input = inputs[order]
        sim.step()
        return [hero.position[0] for hero in heroes]

    return step


def with_arcade(cells: list[tuple[int, int]], starts: list[tuple[float, float]]) -> Step:
    """As its own platformer tutorial has it: the walls are in a sprite list with a spatial hash."""
    arcade = importlib.import_module("arcade")
    walls = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    walls.extend(arcade.SpriteSolidColor(TILE, TILE, (x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in cells)
    size = round(2 * BODY.radius * TILE), round(BODY.height * TILE)
    heroes = [arcade.SpriteSolidColor(*size, x * TILE, (y + BODY.height / 2) * TILE) for x, y in starts]
    gravity = BODY.gravity * TILE / RATE**2
    engines = [arcade.PhysicsEnginePlatformer(hero, walls=walls, gravity_constant=gravity) for hero in heroes]

    def step(orders: list[tuple[int, bool]]) -> list[float]:
        for hero, engine, (way, jump) in zip(heroes, engines, orders, strict=True):
            hero.change_x = way * SPEED * TILE / RATE
            if jump and engine.can_jump():
                hero.change_y = LAUNCH * TILE / RATE
            engine.update()
        return [hero.center_x / TILE for hero in heroes]

    return step


def on_ropes(count: int) -> Step:
    """Archers who swing from a roof between pegs, which the rope is round for about half of the time."""
    level = fw.Level(planar=True)
    level.add_tiles([(x, 12) for x in range(-20, 20)] + [(-2, 7), (1, 7)])
    level.add_box((-0.2, -1), (0.2, 0), name="shelf", movable=True)
    sim = fw.Simulation(level, RATE)
    heroes = [sim.spawn(fw.load_profile("archer")) for _ in range(count)]
    for tick in range(3 * RATE):
        for hero in heroes:
            hero.input = fw.Input(aim=90, buttons=fw.Button.FIRE * (tick < 1.5 * RATE), slot=1)
        sim.step()
    sim.collider("shelf").solid = False
    for hero in heroes:
        hero.velocity = (9 + hero.id % 8, 0)
    inputs = {way: fw.Input((way, 0), slot=1) for way in (-1, 1)}

    def step(orders: list[tuple[int, bool]]) -> list[float]:
        for hero in heroes:
            hero.input = inputs[1 if hero.velocity[0] > 0 else -1]
        sim.step()
        return [hero.position[0] for hero in heroes]

    return step


def measure(step: Step, orders: Orders) -> tuple[float, float]:
    """Microseconds a character-tick, and the mean speed."""
    before, seconds, metres = step(orders[0]), 0.0, 0.0
    for row in orders:
        began = process_time()
        after = step(row)
        seconds += process_time() - began
        metres, before = metres + math.fsum(abs(a - b) for a, b in zip(after, before, strict=True)), after
    ticks = len(orders) * len(before)
    return 1e6 * seconds / ticks, metres * RATE / ticks


def print_rows(count: int, ticks: int, runs: int) -> None:
    rows: dict[tuple[str, str], Callable[[], Step]] = {}
    for width, height in [(200, 50), (2000, 500)]:
        name, level = f"{width} x {height} tiles", fw.Level(planar=True)
        cells, starts = tile_map(width, height), starts_in(width, height, count)
        level.add_tiles(cells)
        rows[name, "Footwork"] = partial(with_footwork, level, starts)
        if width == 200 and find_spec("arcade"):
            rows[name, "Arcade"] = partial(with_arcade, cells, starts)
        for preset in ["platformer", "precision"] * (width == 200):
            rows[name, preset] = partial(with_footwork, level, starts, preset)
    rows["2D pegs", "Rope"] = partial(on_ropes, count)
    orders = random_orders(count, ticks)
    results = [[measure(make(), orders) for make in rows.values()] for _ in range(runs)]
    best = [min(each) for each in zip(*results, strict=True)]
    for (name, controller), (micros, speed) in zip(rows, best, strict=True):
        print(f"| {name} | {controller} | {micros:.2f} | {speed:.2f} | {micros / best[0][0]:.2f} |")
