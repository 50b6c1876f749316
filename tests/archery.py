"""Shooting a rope, and judging its path with none of the rope's code."""

import math

import numpy as np
from clearance import crossings
from stage import Stage

import footwork as fw
from footwork.world.level import layout_of

FIRE = fw.Button.FIRE
PLAIN, ROPE = 0, 1
ARCHER = fw.load_profile("archer")


def archer(**changes):
    tables = {"body": {"gravity": 50}, "walk": {"speed": 5, "air_control": 0.1}, "jump": {}, "bow": {}, "rope": {}}
    return fw.load_profile({name: table | changes.get(name, {}) for name, table in tables.items()})


def marksman(**changes):
    """Its arrows fly straight, and land at once."""
    return archer(**changes | {"bow": {"gravity_share": 0, "min_speed": 9999, "max_speed": 9999, "range": 500}})


def path_length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


def fixed_triangles(level):
    fixed = [part for part in layout_of(level).parts if not part.moves() and not part.one_way]
    return np.array([(each.a, each.b, each.c) for part in fixed for each in part.triangles])


class Range(Stage):
    """A stage whose character shoots in the plane z = 0."""

    def aim(self, degrees, push=0, **keys):
        """Counter-clockwise from +X. `push` is toward +X, whichever way that looks."""
        back = math.cos(math.radians(degrees)) < -1e-9
        if self.planar:
            return fw.Input((push, 0), aim=degrees, **{"slot": ROPE} | keys)
        pitch = math.degrees(math.asin(math.sin(math.radians(degrees))))
        return self.keys(180 * back, (0, -push if back else push), pitch=pitch, **{"slot": ROPE} | keys)

    def shoot(self, degrees, seconds=0, slot=ROPE):
        self.play(seconds, self.aim(degrees, buttons=FIRE, slot=slot))
        self.play(0, self.aim(degrees, slot=slot))

    def attach(self, x, y):
        """With a marksman's bow."""
        eye = self.local(self.hero.eye)
        self.shoot(math.degrees(math.atan2(y - eye[1], x - eye[0])))
        self.play(0, self.aim(0))
        assert self.hero.state("rope").length > 0
        return self

    def shelf(self, x, y):
        self.outline((x - 0.2, y), (x + 0.2, y), name="shelf", movable=True)
        return self

    def hang(self, anchor, using, start=(0, 0, 0)):
        """Tied on while standing on a shelf, which is then taken away."""
        self.shelf(*start[:2]).spawn(start, using).attach(*anchor)
        self.sim.collider("shelf").solid = False
        return self

    def swing(self, seconds, push=0, lift=0, watch=None):
        """Returns the middle of the body on each tick, or what `watch` sees, and checks the path on each."""
        ropes = []

        def look():
            ropes.append(self.hero.rope)
            assert path_length(self.rope) <= self.hero.state("rope").length + 0.01
            return watch() if watch else self.local(self.hero.center)

        seen, fixed = self.play(seconds, self.aim(0, push, lift=lift), look), fixed_triangles(self.level)
        assert not len(fixed) or not any(crossings(fixed, np.array(rope)) for rope in ropes[:: self.rate // 30])
        return seen

    @property
    def rope(self):
        return np.array([self.local(point) for point in self.hero.rope]).reshape(-1, 3)

    @property
    def bends(self):
        return self.rope[1:-1, :2].round(3).tolist()
