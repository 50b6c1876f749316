"""Aiming, and a shooting range on a simulated link."""

import math

import numpy as np
from match import Match

import footwork as fw

FIRE, AIM = fw.Button.FIRE, fw.Button.AIM
MACHINE_GUN, SHOTGUN, LASER = range(3)


def armed(health=None, **guns):
    """The `basic` moves, with guns of a test's own."""
    return fw.load_profile({"walk": {}, "jump": {}, "crouch": {}, "guns": guns, "health": health or {}})


def aimed(eye, point, **keys):
    """For a character whose frame hasn't turned, where Y is up."""
    x, y, z = np.subtract(point, eye)
    yaw, pitch = math.degrees(math.atan2(-x, -z)), math.degrees(math.atan2(y, math.hypot(x, z)))
    return fw.Input(yaw=yaw, pitch=pitch, aim=math.degrees(math.atan2(y, x)), **keys)


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def harmless(simulation):
    """Refuse all damage. Returns the list in which it is noted."""
    struck = []
    simulation.on_damage = lambda damage: struck.append(damage) or 0
    return struck


def runner(bot, mode):
    """Keys that keep a character running, sliding or wall running to and fro along the range's wall."""
    heading, frames = 1, 0

    def keys():
        nonlocal heading, frames
        frames += 1
        if abs(bot.position[0]) > 30 and bot.position[0] * heading > 0:
            heading = -heading
        if mode == "wall_run":
            return fw.Input((0, 1), yaw=-75 * heading, buttons=fw.Button.JUMP * (bot.grounded and frames % 2))
        crouch = mode == "slide" and frames % 140 > 65
        return fw.Input((0, 1), yaw=-90 * heading, buttons=fw.Button.CROUCH * crouch)

    return keys


def share_that_hit(mode, shots, rewind=0.4, fps=60, **link):
    """Laser shots at the drawn centre of a target that is drawn in `mode`, by a shooter who strafes meanwhile."""
    level = fw.Level()
    level.add_box((-90, -1, -90), (90, 0, 90))
    level.add_box((-90, 0, -21), (90, 9, -20))
    match = Match(level, fw.load_profile("shooter"), fps=fps, rewind=rewind)
    struck = harmless(match.server.simulation)
    bot = match.server.simulation.spawn(fw.load_profile("parkour"), at=(0, 0, -19.6 if mode == "wall_run" else -15))
    shooter, steer = match.join(**link), runner(bot, mode)
    match.run(2)
    fired = waited = 0
    while fired < shots:
        bot.input, game, waited = steer(), shooter.game, waited + match.dt
        fire = waited > 0.7 and game.others[0].mode == mode
        side = 1 if game.player.position[0] < 20 * math.sin(fired) else -1
        shooter.keys = aimed(game.camera.eye, game.others[0].center, move=(side, 0), buttons=FIRE * fire, slot=LASER)
        fired, waited = fired + fire, 0 if fire else waited
        assert waited < 20, f"the target is never drawn in {mode}"
        match.frame()
    shooter.keys = fw.Input(slot=LASER)
    match.run(1)
    assert match.count("shot") == shots
    return len(struck) / shots


def cost_of_watching(seconds=20, **link):
    """Bytes a second that a watcher receives from a machine gun, beyond those while it is idle."""
    match = Match(profile=fw.load_profile("shooter"))
    shooter, watcher = match.join(**link), match.join(**link | {"seed": 7})
    watcher.character.teleport((9, 0, 0))
    rates = []
    for buttons in (0, FIRE):
        shooter.keys = fw.Input(buttons=buttons)
        match.run(2)
        before = watcher.game.stats.bytes_in
        match.run(seconds)
        rates.append((watcher.game.stats.bytes_in - before) / seconds)
    return rates[1] - rates[0]
