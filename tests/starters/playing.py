"""Plays a starter game's rules with no window, from inputs that were noted down by the place at which each was given.

By place and not by tick, since a client's clock drifts, and so no two online runs have the same ticks.
"""

import importlib.util
import math
import sys
from pathlib import Path

import footwork as fw

STARTERS = Path(fw.__file__).parent / "starters"
JUMP, CROUCH = fw.Button.JUMP, fw.Button.CROUCH
# Right is held throughout. For each level, where along it jump went down and where it came up.
MEADOW_JUMPS = [
    [(12.3, 14), (16, 19), (21, 23), (25, 28), (33.5, 37), (54.5, 57), (62, 66), (66.2, 69)],
    [(6.5, 10), (11.5, 16), (16.6, 21), (22.5, 25), (39.5, 41), (44, 47), (61, 63), (66.5, 69)],
    [(6.5, 9), (18.4, 20), (32, 35), (36.5, 38), (39.5, 41), (43, 45), (52.5, 57)],
]
# Toward a place, as (x, z), with some buttons held. A jump is held to its top, and a glide throughout.
TEMPLE_ROUTE = [
    *[((0, -11), ""), ((0, -15), "dive"), ((0, -22), "jump"), ((0, -30), ""), ((-5.5, -43), "jump")],
    *[((5.5, -43), "jump"), ((0, -46), "jump"), ((0, -52), ""), ((0, -60), "jump"), ((0, -61.3), "")],
    *[((0, -75.5), "glide"), ((0, -82), "")],
]


def rules_of(game, folder=None):
    spec = importlib.util.spec_from_file_location(f"{game}_rules", (folder or STARTERS / game) / "rules.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class MeadowPlayer:
    def __init__(self, game, story):
        self.game, self.story, self.held = game, story, False

    def __call__(self, dt):
        pose, jumps = self.game.player, [*MEADOW_JUMPS, []][self.story.number]
        wants = any(start <= pose.position[0] < end for start, end in jumps)
        self.held = wants and not (self.held and pose.grounded)
        return fw.Input((1, 0), buttons=JUMP * self.held)


class TemplePlayer:
    def __init__(self, game):
        self.game, self.step, self.frames = game, 0, 0

    def __call__(self, dt):
        (x, z), how = TEMPLE_ROUTE[self.step]
        pose, self.frames = self.game.player, self.frames + 1
        across, along = x - pose.position[0], z - pose.position[2]
        if math.hypot(across, along) < 0.5 and (
            pose.position[1] < -3.1 if how == "dive" else pose.grounded or pose.mode == "swim"
        ):
            self.step, self.frames = min(self.step + 1, len(TEMPLE_ROUTE) - 1), 0
        buttons = {"": 0, "dive": CROUCH, "jump": JUMP * (self.frames % 30 < 25), "glide": JUMP}[how]
        push = min(math.hypot(across, along), 1)
        return fw.Input((0, push), yaw=math.degrees(math.atan2(-across, -along)), buttons=buttons)
