"""A small level with one character, which a test describes as if up were +Y and can run in any frame."""

import math
from dataclasses import asdict
from itertools import pairwise

import numpy as np

import footwork as fw

JUMP, CROUCH = fw.Button.JUMP, fw.Button.CROUCH
RATES = [30, 60, 240]
FRAMES_3D = ["plain", "mirrored", "z_up", "tilted"]
FRAMES = [*FRAMES_3D, "planar"]
UPS = {"z_up": (0, 0, 1), "tilted": (0.6, -0.64, 0.48)}
INSTANT = {"acceleration": 1e7, "braking": 1e7, "air_control": 1.0}
BODY = {}  # what test_flat_body.py changes, to put the motor's tests to the other shape


def profile(**tables):
    """The `basic` preset, with some settings changed."""
    return fw.load_profile({"walk": {}, "jump": {}, "crouch": {}} | tables | {"body": BODY | tables.get("body", {})})


def parkour(**changes):
    """The `parkour` preset, with some settings changed."""
    tables = {name: asdict(move.settings) for name, move in fw.load_profile("parkour").moves.items()}
    return fw.load_profile(
        {name: tables.get(name, {}) | changes.get(name, {}) for name in tables}
        | {"body": BODY | changes.get("body", {})}
    )


def preset(name, **changes):
    return fw.load_profile({"preset": name} | changes)


def instant(speed, **tables):
    return profile(walk={"speed": speed, **INSTANT}, **tables)


def tan(degrees):
    return math.tan(math.radians(degrees))


class Stage:
    def __init__(self, frame="plain", rate=60):
        self.planar, self.mirror, self.rate = frame == "planar", -1 if frame == "mirrored" else 1, rate
        self.level = fw.Level(planar=self.planar, up=UPS.get(frame, (0, 1, 0)))
        if self.planar:
            self.axes = np.eye(3)
        else:
            scout = fw.Simulation(fw.Level(up=self.level.up)).spawn(profile())
            self.axes = np.array(
                [self.mirror * np.cross(scout.forward, scout.up), scout.up, np.negative(scout.forward)]
            )
        self.events = []

    def world(self, points):
        return np.asarray(points, float) @ self.axes

    def local(self, vector):
        return self.axes @ vector

    def mesh(self, vertices, faces, **options):
        self.level.add_mesh(self.world(vertices), faces, **options)

    def quad(self, a, b, c, d, **options):
        self.mesh([a, b, c, d], [(0, 1, 2), (0, 2, 3)], **options)

    def outline(self, *points, depth=200, **options):
        """A line of (x, y) points, drawn out along z."""
        for (x0, y0), (x1, y1) in pairwise(points):
            self.quad((x0, y0, depth), (x1, y1, depth), (x1, y1, -depth), (x0, y0, -depth), **options)

    def floor(self):
        self.outline((-500, 0), (500, 0), depth=500)

    def wall(self, start, end, height=4):
        """From one (x, z) to another."""
        (x0, z0), (x1, z1) = start, end
        self.quad((x0, 0, z0), (x1, 0, z1), (x1, height, z1), (x0, height, z0))

    def box(self, low, high, **options):
        if np.abs(self.axes).max(axis=1).min() == 1:
            self.level.add_box(self.world(low), self.world(high), **options)
            return
        corners = [(x, y, z) for z in (low[2], high[2]) for y in (low[1], high[1]) for x in (low[0], high[0])]
        sides = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
        self.mesh(corners, [face for a, b, c, d in sides for face in ((a, b, c), (a, c, d))], **options)

    def motion(self, *path, **options):
        return fw.Motion([self.world(stop) for stop in path], **options)

    def spawn(self, at=(0, 0, 0), using=None):
        self.sim = fw.Simulation(self.level, tick_rate=self.rate)
        self.hero = self.sim.spawn(using or profile(), at=self.world(at))
        return self

    def hold(self, seconds, toward=None, buttons=0, push=1.0, lift=0):
        """Play for a while, and return the positions. `toward` is in degrees from +X to +Z."""
        if toward is None:
            steering = {}
        elif self.planar:
            steering = {"move": (push * math.cos(math.radians(toward)), 0)}
        else:
            steering = {"move": (0, push), "yaw": self.mirror * (-90 - toward)}
        self.hero.input = fw.Input(buttons=buttons, lift=lift, **steering)
        path, self.grounded = [self.position], []
        for _ in range(max(1, round(seconds * self.rate))):
            self.events += self.sim.step()
            path.append(self.position)
            self.grounded.append(self.hero.grounded)
        return np.array(path)

    def play(self, seconds, keys, watch=None):
        """Any `Input`, or a function that gives one for each tick. Returns what `watch` sees, or the positions."""
        seen = []
        for _ in range(max(1, round(seconds * self.rate))):
            self.hero.input = keys() if callable(keys) else keys
            self.events += self.sim.step()
            seen.append(watch() if watch else self.position)
        return np.array(seen)

    def keys(self, toward, move=(0, 1), **rest):
        """Looking `toward` degrees from +X to +Z, in 3D."""
        return fw.Input((self.mirror * move[0], move[1]), yaw=self.mirror * (-90 - toward), **rest)

    def tick(self, **keys):
        return self.hold(0, **keys)

    def speeds(self, path):
        """Horizontal, for each tick."""
        return np.linalg.norm(np.diff(path[:, ::2], axis=0), axis=1) * self.rate

    @property
    def position(self):
        return self.local(self.hero.position)

    @property
    def velocity(self):
        return self.local(self.hero.velocity)

    @property
    def kinds(self):
        return [event.kind for event in self.events]
