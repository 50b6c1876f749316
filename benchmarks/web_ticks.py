"""What `web.py` times, in the browser. It needs only what a page has."""

import json
import random
from time import perf_counter

import footwork as fw

RATE, TICKS = 60, 1200


def random_play(level: fw.Level) -> list[fw.Input]:
    """Running, turning and jumping, with a change each half second."""
    rng, inputs, yaw = random.Random(1), [], 0.0
    while len(inputs) < TICKS:
        move, yaw = (rng.choice([-1, 1, 1]), 0) if level.planar else (0, 1), yaw + rng.uniform(-50, 50)
        inputs += [fw.Input(move, yaw=yaw, buttons=rng.choice([0, fw.Button.JUMP]))] * (RATE // 2)
    return inputs


def tick_times(level: fw.Level, profile: fw.Profile) -> list[float]:
    """The seconds of each tick of random play, in the quickest of three runs."""
    inputs, runs = random_play(level), []
    for _ in range(3):
        sim, seconds = fw.Simulation(level, RATE), []
        hero = sim.spawn(profile)
        for hero.input in inputs:
            began = perf_counter()
            sim.step()
            seconds.append(perf_counter() - began)
        runs.append(seconds)
    return min(runs, key=sum)


def frame_times(page) -> list[float]:
    """All the Python of each frame, with any bots, in random play."""
    seconds, reading = [], json.dumps({"held": [], "pressed": []})
    controller = page.loop._controller
    controls = controller.wish
    for wish in random_play(page.game.level):
        controller.wish = lambda *arguments, wish=wish: controls(*arguments) and wish
        began = perf_counter()
        page.frame(1 / RATE, reading, 16 / 9)
        seconds.append(perf_counter() - began)
    return seconds
