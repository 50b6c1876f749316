"""One character's random play. It has a simulation to itself, so its seed alone repeats it."""

import random
import struct
from collections import Counter
from math import dist
from pathlib import Path

import numpy as np

import footwork as fw
from roaming.escape import Escape
from roaming.judge import Fault, Track, first_fault
from roaming.scenery import Scenery

# A character that stays within this many metres for a second is tried for being stuck.
STILL = 0.1
# How likely each is to be held, whenever the input changes.
BUTTON_CHANCES = {"JUMP": 0.35, "CROUCH": 0.2, "CLIMB": 0.4, "HOOK": 0.2, "BLAST": 0.1, "FIRE": 0.25, "AIM": 0.1}
BUTTON_CHANCES |= {"SPRINT": 0.3, "DASH": 0.2}
_BUTTONS = [(int(fw.Button[name]), chance) for name, chance in BUTTON_CHANCES.items()]
_SAMPLE = struct.Struct("10d").pack


class Play:
    def __init__(self, scenery: Scenery, profile: fw.Profile, seed: str) -> None:
        self._scenery, self._rng = scenery, random.Random(seed)
        self.sim = fw.Simulation(scenery.level, scenery.tick_rate)
        at_spawn = scenery.level.spawns and self._rng.random() < 0.1
        self.hero = self.sim.spawn(profile, None if at_spawn else scenery.somewhere(self._rng))
        self.modes: Counter[str] = Counter()  # at each change of input
        self._samples: list[bytes] = []
        self._teleport_rows: list[int] = []
        self._respawn_rows: list[int] = []
        self._respawned = False  # since the input last changed
        self._note_teleport()

    def judge(self, ticks: int, escape: Escape) -> Fault | None:
        """Play that many ticks, or until it is stuck, and return the first fault."""
        sim, hero, fault = self.sim, self.hero, None
        anchor, since = hero.position, 0
        try:
            while sim.tick < ticks and fault is None:
                self._play_a_little(ticks)
                if dist(hero.position, anchor) > STILL or self._respawned or hero.mode == "dead":
                    anchor, since = hero.position, sim.tick
                elif sim.tick - since >= sim.tick_rate:
                    fault, since = escape.fault(sim), sim.tick
        except Exception as error:
            fault = Fault("error", sim.tick, repr(error))
        return first_fault(self._scenery, self._track()) or fault

    def record(self, ticks: int, path: Path) -> None:
        with fw.record(self.sim, path, overwrite=True):
            while self.sim.tick < ticks:
                self._play_a_little(ticks)

    def _play_a_little(self, last_tick: int) -> None:
        """Hold one input, from a single tick to a second and a half."""
        sim, hero, samples = self.sim, self.hero, self._samples
        self._meddle()
        hero.input = self._next_input()
        self.modes[hero.mode] += 1
        for _ in range(min(1 + int(1.5 * sim.tick_rate * self._rng.random() ** 3), last_tick - sim.tick)):
            for event in sim.step():
                if event.kind in ("respawn", "teleport"):
                    self._respawn_rows.append(len(samples))
                    self._respawned = True
            samples.append(_SAMPLE(*(hero.position + hero.up + hero.velocity), hero.height))

    def _meddle(self) -> None:
        """What a game's own code does between ticks."""
        rng, hero = self._rng, self.hero
        if self._respawned:  # a home chosen at random may be in a hazard, or over nothing
            hero.home, self._respawned = self._scenery.somewhere(rng), False
        luck = rng.random()
        if luck < 0.02:
            hero.teleport(self._scenery.somewhere(rng))
            self._note_teleport()
        elif luck < 0.04:
            speed = rng.choice([5, 20, 80])
            hero.velocity = [rng.uniform(-speed, speed) for _ in range(3)]
        elif luck < 0.042:
            hero.hurt(hero.health)

    def _next_input(self) -> fw.Input:
        draw, last = self._rng.random, self.hero.input
        forward = (1.0 if draw() < 0.5 else -1.0, 0.0) if self._scenery.level.planar else (0.0, 1.0)
        stick, turn = draw(), draw()
        yaw = last.yaw + 120 * draw() - 60 if turn < 0.7 else 360 * draw() if turn < 0.9 else 45 * int(8 * draw())
        return fw.Input(
            forward if stick < 0.6 else (2 * draw() - 1, 2 * draw() - 1) if stick < 0.9 else (0.0, 0.0),
            yaw=yaw,
            pitch=180 * draw() - 90,
            aim=360 * draw(),
            buttons=sum([button for button, chance in _BUTTONS if draw() < chance]),
            lift=(0, 0, 0, 1, -1)[int(5 * draw())],
            slot=(0, 1, 1, 2)[int(4 * draw())],
        )

    def _note_teleport(self) -> None:
        hero = self.hero
        self._teleport_rows.append(len(self._samples))
        self._samples.append(_SAMPLE(*hero.position, *hero.up, *hero.velocity, hero.height))

    def _track(self) -> Track:
        samples = np.frombuffer(b"".join(self._samples)).reshape(-1, 10)
        placed = np.zeros(len(samples), bool)
        placed[self._teleport_rows] = True
        ticks = (~placed).cumsum()
        placed[self._respawn_rows] = True
        body = self.hero.profile.body
        return Track(body.radius, samples, ticks, placed, body.shape == "flat")
