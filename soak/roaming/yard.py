"""A small level made from a seed and crammed with all that can move, and a game's code that keeps changing it."""

import random
from collections import defaultdict
from math import cos, dist, sin

import numpy as np

import footwork as fw
from footwork.entities import Crumble, Door, Launch, Push, Pushable, Switch, Teleport
from footwork.simulation.simulation import state_of
from footwork.world.mover import Mover
from roaming.scenery import Piece, Scenery, corners_of

SIDE = 7.0  # metres from the middle to each outer wall
UNMOVED = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)
Corners = tuple[tuple[float, float, float], tuple[float, float, float]]


class Yard:
    def __init__(self, seed: str, tick_rate: int, ticks: int) -> None:
        rng = self._rng = random.Random(seed)
        level = self.level = fw.Level(planar=rng.random() < 0.35)
        self._side = 2 * SIDE if level.planar else SIDE
        self._axes = np.array([1.0, 1.0, not level.planar])
        self._add_fixed()
        self.scenery = Scenery(level, tick_rate, ticks)
        self._add_entities()
        # Each comes and goes. Two are in the level from its start, which is another tree, and two are tiles in 2D.
        self._blocks = [self._box(0.1, 3) for _ in range(4)]
        self._present: list[object] = [level.add_box(*box) for box in self._blocks[:2]] + [None, None]
        self._tiles = level.add_tiles([(x, -1) for x in range(-14, 14)]) if level.planar else None
        self._cells = [(x, rng.randrange(3)) for x in rng.sample(range(-14, 14), 2 * level.planar)]
        self._blocks += [((x, y, -1.0), (x + 1, y + 1, 1.0)) for x, y in self._cells]
        self._present += [None] * len(self._cells)
        self._shapes = [(np.array(fw.Level().add_box(*box).triangles), np.zeros(3)) for box in self._blocks]
        self._drifts: dict[str, tuple[fw.Collider, list[float], float]] = {}  # each tick's motion and turn
        self._angles: defaultdict[str, float] = defaultdict(float)
        self._movers: list[Mover] = []
        self._history: list[list[tuple[float, ...]]] = []

    def meddle(self, sim: fw.Simulation) -> None:
        """Before each tick."""
        rng, luck = self._rng, self._rng.random() * sim.tick_rate
        if luck < 1.6:
            self._change(sim, f"collider {rng.randrange(3)}", luck)
        elif luck < 2.4:
            self._edit(rng.randrange(len(self._blocks)))
        for collider, (dx, dy, dz), spin in self._drifts.values():
            (x, y, z), side = collider.position, self._side
            to = (min(max(x + dx, -side), side), min(max(y + dy, -1.0), 5.0), min(max(z + dz, -SIDE), SIDE))
            self._angles[collider.name] += spin
            collider.move_to(to, angle=self._angles[collider.name])

    def _change(self, sim: fw.Simulation, name: str, luck: float) -> None:
        rng, collider = self._rng, sim.collider(name)
        if luck < 1.0:
            speed, spin = rng.choice([0, 0, 1, 4, 20]) / sim.tick_rate, rng.choice([0, 0, 0, 40, -200]) / sim.tick_rate
            step = self._axes * [rng.gauss(0, speed), rng.gauss(0, 0.4 * speed), rng.gauss(0, speed)]
            self._drifts[name] = collider, step.tolist(), spin
            if not (speed or spin):
                del self._drifts[name]
        elif luck < 1.3:
            at = rng.choice(sim.characters).center if rng.random() < 0.5 else self._point(3)
            collider.teleport(np.add(at, [rng.uniform(-1, 1) for _ in range(3)]) * self._axes)
        else:
            collider.solid = not collider.solid

    def note(self, sim: fw.Simulation) -> None:
        """At the start, and after each tick."""
        self._history.append(self._states(sim))

    def is_forced(self, hero: fw.Character) -> bool:
        """Whether it is by the spring or in the wind, either of which may rightly hold it against a wall."""
        return any(dist(np.clip(hero.center, *box), hero.center) < hero.height for box in self._forces)

    def as_played(self) -> Scenery:
        return self._with(self._history)

    def as_it_is(self, sim: fw.Simulation) -> Scenery:
        """On every tick."""
        return self._with([self._states(sim)])

    def _states(self, sim: fw.Simulation) -> list[tuple[float, ...]]:
        """Of each thing that changes: its pose, whether it is solid, and when it last jumped."""
        by_id = state_of(sim).world.by_id
        if not self._movers:
            self._movers = [each for each in by_id.values() if each.solid and each.spec.motion is None]
            self._shapes[:0] = [(corners_of([each.part]), np.array(each.part.pivot)) for each in self._movers]
        movers = [by_id[each.index] for each in self._movers]
        states = [(*each.position, *each.rotation, each.solid, each.teleported_at) for each in movers]
        return states + [(*UNMOVED, each is not None, 0) for each in self._present]

    def _with(self, history: list[list[tuple[float, ...]]]) -> Scenery:
        pairs = zip(self._shapes, np.array(history).swapaxes(0, 1), strict=True)
        return self.scenery.plus([Piece(*shape, states) for shape, states in pairs])

    def _edit(self, index: int) -> None:
        piece = self._present[index]
        if self._tiles is not None and index >= 4:
            (self._tiles.clear if piece else self._tiles.set)(self._cells[index - 4])
            self._present[index] = None if piece else True
        elif isinstance(piece, fw.Piece):
            self.level.remove(piece)
            self._present[index] = None
        else:
            self._present[index] = self.level.add_box(*self._blocks[index])

    def _add_fixed(self) -> None:
        rng, level, side = self._rng, self.level, self._side
        level.add_box((-side - 1, -1, -SIDE - 1), (side + 1, 0, SIDE + 1))
        for way in (-1, 1):
            level.add_box((way * side, 0, -SIDE), (way * (side + 0.05), 12, SIDE))
            if not level.planar:
                level.add_box((-side, 0, way * SIDE), (side, 12, way * (SIDE + 0.05)))
        for _ in range(3):
            level.add_box(*self._box(0.02, 4))
            (x, y, z), (far_x, _, far_z) = self._box(1, 4)
            level.add_box((x, y + 1, z), (far_x, y + 1.1, far_z), one_way=True)
        (x, _, z), rise, turn = self._point(0), rng.uniform(0.5, 4), rng.uniform(0, 6.3)
        if level.planar:
            level.add_polygon([(x, 0), (x + 3, 0), (x + 3, rise)])
        else:
            rim = [(x + 2 * cos(turn + each * 2.1), 0, z + 2 * sin(turn + each * 2.1)) for each in range(3)]
            level.add_mesh([*rim, (x, rise, z)], [(0, 1, 3), (1, 2, 3), (2, 0, 3)])
        for one_way in (False, True):
            (x, y, z), (far_x, _, far_z) = self._box(1, 3)
            way = (rng.uniform(-4, 4), rng.uniform(0, 3), 0 if level.planar else rng.uniform(-4, 4))
            motion = fw.Motion([way], speed=rng.choice([1, 3, 10]))
            level.add_box((x, y, z), (far_x, y + 0.3, far_z), one_way=one_way, motion=motion)
        level.add_spawn(self._point(6))

    def _add_entities(self) -> None:
        level = self.level
        for number in range(3):
            level.add_box(*self._box(0.05, 3), name=f"collider {number}", movable=True)
        for _ in range(2):
            level.add_entity(Pushable(), box=self._box(0.6, 1.5), solid=True)
        level.add_entity(Switch(hold=0.5), box=self._box(1, 3), name="plate")
        level.add_entity(Door(opened_by="plate"), box=self._box(0.1, 3), solid=True)
        level.add_entity(Crumble(respawn=1), box=self._box(0.3, 2), solid=True)
        self._forces = [self._box(0.3, 1), self._box(1, 3)]
        level.add_entity(Launch(velocity=self._point(14)), box=self._forces[0])
        level.add_entity(Push(velocity=self._point(2)), box=self._forces[1])
        level.add_entity(Teleport(to=self._point(3)), box=self._box(0.3, 1))

    def _point(self, top: float) -> tuple[float, float, float]:
        rng = self._rng
        return (
            rng.uniform(-self._side, self._side),
            rng.uniform(0, top),
            rng.uniform(-SIDE, SIDE) * (not self.level.planar),
        )

    def _box(self, least: float, most: float) -> Corners:
        """Half stand on the floor, and a side is often as thin as it may be."""
        rng, (x, y, z) = self._rng, self._point(3 * (self._rng.random() < 0.5))
        sizes = [rng.uniform(least, most) for _ in range(3)]
        sizes[rng.randrange(3)] = rng.choice([least, most])
        z, depth = (-1.0, 2.0) if self.level.planar else (z, sizes[2])
        return (x, y, z), (x + sizes[0], y + sizes[1], z + depth)
