"""What `web.py` times, in the browser and in interpreted CPython. It needs only what a page has."""

import json
import sys
from time import perf_counter

import footwork as fw
from footwork.game.bots import bot_for
from footwork.levels import PRESET_FOR

RATE, TICKS = 60, 1200


def bot_inputs(level: fw.Level, profile: fw.Profile) -> list[fw.Input]:
    game, bot, inputs = fw.Local(level, profile), bot_for(level, profile=profile), []
    for _ in range(TICKS):
        inputs.append(bot.choose(1 / RATE, game.player, game.platforms))
        game.update(1 / RATE, inputs[-1])
    return inputs


def tick_times(level: fw.Level, profile: fw.Profile) -> list[float]:
    """The seconds of each tick of a bot's play, in the quickest of three runs."""
    inputs, runs = bot_inputs(level, profile), []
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
    """All the Python of each frame, with any bots, while a bot stands in for the player."""
    game, seconds = page.game, []
    bot, reading = bot_for(game.level, profile=game.profile), json.dumps({"held": [], "pressed": []})
    controller = page.loop._controller
    controls = controller.wish
    for _ in range(TICKS):
        wish = bot.choose(1 / RATE, game.player, game.platforms, game.others)
        controller.wish = lambda *arguments, wish=wish: controls(*arguments) and wish
        began = perf_counter()
        page.frame(1 / RATE, reading, 16 / 9)
        seconds.append(perf_counter() - began)
    return seconds


if __name__ == "__main__":
    assert not fw.COMPILED
    print(json.dumps(tick_times(fw.load_level(sys.argv[1]), fw.load_profile(PRESET_FOR[sys.argv[1]]))))
