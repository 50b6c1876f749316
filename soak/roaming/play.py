"""Random play. Its characters have a simulation to themselves, so its seed alone repeats it."""

import random
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist
from pathlib import Path

import numpy as np

import footwork as fw
from roaming.escape import Escape
from roaming.judge import Fault, Track, first_fault
from roaming.scenery import Scenery
from roaming.yard import Yard

# A character that stays within this many metres for a second is tried for being stuck.
STILL = 0.1
# How likely each is to be held, whenever the input changes.
BUTTON_CHANCES = {"JUMP": 0.35, "CROUCH": 0.2, "CLIMB": 0.4, "HOOK": 0.2, "BLAST": 0.1, "FIRE": 0.25, "AIM": 0.1}
BUTTON_CHANCES |= {"SPRINT": 0.3, "DASH": 0.2}
_BUTTONS = [(int(fw.Button[name]), chance) for name, chance in BUTTON_CHANCES.items()]
_NOTED = {"respawn", "teleport", "rope_start", "rope_end"}
_SAMPLE = struct.Struct("10d").pack


class Player:
    """One character's inputs, and where they have taken it."""

    def __init__(self, sim: fw.Simulation, scenery: Scenery, profile: fw.Profile, rng: random.Random) -> None:
        self._scenery, self._rng, self._planar = scenery, rng, scenery.level.planar
        at_spawn = scenery.level.spawns and rng.random() < 0.1
        self.hero = sim.spawn(profile, None if at_spawn else scenery.somewhere(rng))
        self.samples: list[bytes] = []
        self.respawn_rows: list[int] = []
        self._rope_rows: list[int] = []  # where it takes hold, and where it has let go
        self._teleport_rows: list[int] = []
        self._drop_rows: list[int] = []  # where it starts to steer down, and where it stops
        self._respawns = 0  # as of the last change of input
        self._anchor, self._since = self.hero.position, 0
        self._note_teleport()

    def choose(self) -> None:
        self._meddle()
        chosen = self.hero.input = self._next_input()
        if ((chosen.lift or chosen.axes[1] * self._planar) <= -0.7) != len(self._drop_rows) % 2:
            self._drop_rows.append(len(self.samples))

    def note(self, kind: str) -> None:
        """An event of the tick whose sample is the next."""
        if kind in ("respawn", "teleport"):
            self.respawn_rows.append(len(self.samples))
        elif (kind == "rope_start") != len(self._rope_rows) % 2:
            self._rope_rows.append(len(self.samples) + (kind == "rope_end"))

    def has_been_still(self, sim: fw.Simulation) -> bool:
        hero = self.hero
        if dist(hero.position, self._anchor) > STILL or len(self.respawn_rows) > self._respawns or not hero.alive:
            self._anchor, self._since = hero.position, sim.tick
        elif sim.tick - self._since >= sim.tick_rate:
            self._since = sim.tick
            return True
        return False

    def track(self) -> Track:
        samples = np.frombuffer(b"".join(self.samples)).reshape(-1, 10)
        placed = np.zeros(len(samples), bool)
        placed[self._teleport_rows] = True
        ticks = (~placed).cumsum()
        placed[self.respawn_rows] = True
        rows, body = np.arange(len(samples)), self.hero.profile.body
        drops, roped = (np.searchsorted(each, rows, "right") % 2 == 1 for each in (self._drop_rows, self._rope_rows))
        return Track(body.radius, samples, ticks, placed, body.shape == "flat", drops, roped)

    def _meddle(self) -> None:
        """What a game's own code does between ticks."""
        rng, hero = self._rng, self.hero
        if len(self.respawn_rows) > self._respawns:  # a home chosen at random may be in a hazard, or over nothing
            hero.home, self._respawns = self._scenery.somewhere(rng), len(self.respawn_rows)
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
        forward = (1.0 if draw() < 0.5 else -1.0, 0.0) if self._planar else (0.0, 1.0)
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
        self._teleport_rows.append(len(self.samples))
        self.samples.append(_SAMPLE(*hero.position, *hero.up, *hero.velocity, hero.height))


class Play:
    """In a yard, the characters block each other."""

    def __init__(self, scenery: Scenery, profiles: Sequence[fw.Profile], seed: str, yard: Yard | None = None) -> None:
        self._scenery, self._rng, self._yard = scenery, random.Random(seed), yard
        self.sim = fw.Simulation(scenery.level, scenery.tick_rate, collide=yard is not None)
        self.players = [Player(self.sim, scenery, profile, self._rng) for profile in profiles]
        self.modes: Counter[str] = Counter()  # at each change of input
        if yard is not None:
            yard.note(self.sim)

    def judge(self, ticks: int, escape: Escape) -> Fault | None:
        """Play that many ticks, or until one is stuck, and return the first fault."""
        sim, fault = self.sim, None
        try:
            while sim.tick < ticks and fault is None:
                self._play_a_little(ticks)
                for player in self.players:
                    if player.has_been_still(sim):
                        fault = fault or escape.fault(sim, player.hero.id)
        except Exception as error:
            fault = Fault("error", sim.tick, repr(error))
        scenery = self._scenery if self._yard is None else self._yard.as_played()
        found = [(player.hero.id, first_fault(scenery, player.track())) for player in self.players]
        faults = [replace(each, detail=f"character {who}: {each.detail}") for who, each in found if each]
        return min(faults, key=lambda each: each.tick, default=fault)

    def record(self, ticks: int, path: Path) -> None:
        with fw.record(self.sim, path, overwrite=True):
            while self.sim.tick < ticks:
                self._play_a_little(ticks)

    def _play_a_little(self, last_tick: int) -> None:
        """Hold each input, from a single tick to a second and a half."""
        sim, yard, step = self.sim, self._yard, self.sim.step
        for player in self.players:
            player.choose()
            self.modes[player.hero.mode] += 1
        heroes = [(player.hero, player.samples.append) for player in self.players]
        for _ in range(min(1 + int(1.5 * sim.tick_rate * self._rng.random() ** 3), last_tick - sim.tick)):
            if yard:
                yard.meddle(sim)
            for event in step():
                if event.kind in _NOTED:
                    self.players[event.character].note(event.kind)
            for hero, note in heroes:
                note(_SAMPLE(*(hero.position + hero.up + hero.velocity), hero.height))
            if yard:
                yard.note(sim)
