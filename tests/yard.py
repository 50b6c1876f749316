"""A stage with entities, in any frame or on a planet, and a behaviour that notes what it is told."""

import itertools
import math

import numpy as np
from stage import FRAMES, Stage

import footwork as fw
from footwork.entities import Behavior

USE = fw.Button.USE
PLACES = [*FRAMES, "planet", "planar_planet"]
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
FACES = [face for a, b, c, d in SIDES for face in ((a, b, c), (a, c, d))]
# Every frame at 60 Hz, and the slowest and the fastest rate in 3D and in 2D.
SETTINGS = [(place, 60) for place in PLACES] + [(place, rate) for place in ("tilted", "planar") for rate in (30, 240)]
CORE = 1e5  # metres to the middle of a planet, so that its ground is as good as flat


def corners(low, high):
    return np.array(list(itertools.product(*zip(low, high, strict=True))), float)


def turned(rotation, points):
    axis, w = np.array(rotation[:3]), rotation[3]
    return points + 2 * np.cross(axis, np.cross(axis, points) + w * np.asarray(points))


class Yard(Stage):
    """On a planet, the stage is on its side: the level's own up is at right angles to gravity."""

    def __init__(self, place="plain", rate=60, floor=True):
        super().__init__({"planet": "plain", "planar_planet": "planar"}.get(place, place), rate)
        self.square = place != "tilted"
        if place.endswith("planet"):
            self.axes = np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)], float)
            self.level.add_gravity(toward=(-CORE, 0, 0), reach=2 * CORE)
        if floor:
            self.box((-60, -1, -60), (60, 0, 60))

    def shape(self, low, high):
        """A box from (x, y) to (x, y), 2 m deep, or with all three numbers."""
        low, high = (*low, -1)[:3], (*high, 1)[:3]
        if self.square:
            return {"box": (self.world(low), self.world(high))}
        return {"mesh": (self.world(corners(low, high)), FACES)}

    def put(self, low, high, *behaviors, **options):
        """In the level, or in the simulation once there is one."""
        return getattr(self, "sim", self.level).add_entity(*behaviors, **self.shape(low, high), **options)

    def cube(self, at, *behaviors, size=1.0, **options):
        """A solid whose underside is at (x, y). Where up is tilted, it has to turn to stand on a face."""
        middle = self.world((at[0], at[1] + size / 2, (*at, 0)[2]))
        box = (middle - size / 2, middle + size / 2)
        return getattr(self, "sim", self.level).add_entity(*behaviors, box=box, solid=True, **options)

    def where(self, name):
        return self.local(self.sim.entity(name).position)

    def goto(self, x, y=0):
        self.hero.teleport(self.world((x, y, 0)))

    def use(self, toward=0):
        self.play(0, self.look(toward, buttons=USE))
        self.play(0, self.look(toward))

    def look(self, toward=0, pitch=0, **keys):
        """Along +X, or with 180 along -X."""
        if not self.planar:
            return self.keys(toward, (0, 0), pitch=pitch, **keys)
        x, y, _ = self.world((math.cos(math.radians(toward + pitch)), math.sin(math.radians(toward + pitch)), 0))
        return fw.Input(aim=math.degrees(math.atan2(y, x)), **keys)

    def ticks_of(self, kind):
        return [event.tick for event in self.events if event.kind == kind]


class Witness(Behavior):
    """Reports each call as an event of that name."""

    name = "witness"

    def enter(self, entity, state, body):
        entity.emit("enter")

    def stay(self, entity, state, body):
        entity.emit("stay")

    def leave(self, entity, state, body):
        entity.emit("leave")

    def use(self, entity, state, body):
        entity.emit("use")


def behavior(name="own", **members):
    """One of a test's own, from functions that take no `self`."""
    methods = {
        key: staticmethod(value) if key.islower() and callable(value) else value for key, value in members.items()
    }
    return type(name.title(), (Behavior,), {"name": name, **methods})()
