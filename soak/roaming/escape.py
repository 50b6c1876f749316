"""Tries a character that has stopped moving, on a copy of its simulation, to see whether it is stuck."""

from math import cos, dist, radians, sin

import numpy as np
from numpy.typing import NDArray

import footwork as fw
from footwork.simulation.simulation import state_of
from footwork.world.layout.spec import FIRST_ENTITY
from roaming.distances import Array
from roaming.judge import TOLERANCE, Fault, axis_ends, overlaps
from roaming.scenery import Scenery
from roaming.yard import Yard

# Metres that count as getting somewhere.
AWAY = 0.2
# A wedge holds a capsule from 2 cm off.
SUPPORT_GAP = 0.03
YAWS = [0, 180, 90, 270, 45, 225, 135, 315]


class Escape:
    def __init__(self, scenery: Scenery, yard: Yard | None = None) -> None:
        self._scenery, self._yard = scenery, yard
        self._copy, self._alone = (fw.Simulation(scenery.level, scenery.tick_rate) for _ in range(2))
        buttons = [0, fw.Button.JUMP, fw.Button.CROUCH]
        sticks = [((1, 0), 0), ((-1, 0), 0)] if scenery.level.planar else [((0, 1), yaw) for yaw in YAWS]
        self._attempts = [fw.Input(move, yaw=yaw, buttons=held) for held in buttons for move, yaw in sticks]
        self._attempts += [fw.Input(buttons=fw.Button.JUMP), fw.Input(lift=-1), fw.Input(lift=1)]
        self.trials = self.pits = 0

    def fault(self, sim: fw.Simulation, identity: int = 0) -> Fault | None:
        hero = sim.characters[identity]
        if _is_by_entity(sim, hero) if self._yard is None else self._yard.is_forced(hero):
            return None
        self.trials += 1
        if len(sim.characters) > 1:  # alone, since the others may well be in its way
            self._alone.restore(sim.save())
            sim = self._alone
            for other in [each for each in sim.characters if each.id != identity]:
                sim.remove(other)
        hero, saved = sim.characters[0], sim.save()
        if not (self._rests(sim) or self._gets_away(saved, fw.Input()) or self._comes_to_rest(saved)):
            return Fault("hanging", sim.tick, f"neither falls nor stands at {hero.position}, in {hero.mode}")
        if any(self._gets_away(saved, attempt) for attempt in self._attempts):
            return None
        if self._has_room(sim):
            return Fault("stuck", sim.tick, f"has room but can't move at {hero.position}, in {hero.mode}")
        self.pits += 1
        return None

    def _gets_away(self, saved: object, attempt: fw.Input) -> bool:
        copy = self._copy
        copy.restore(saved)
        hero = copy.characters[0]
        start, hero.input = hero.position, fw.Input()  # a tick of letting go, so that a button is a fresh press
        for _ in range(copy.tick_rate):
            # Each can bring it back to the spot, or hold it there until a fresh press.
            if any(event.kind in ("bounce", "respawn", "rope_start") for event in copy.step()):
                return True
            hero.input = attempt
            if dist(hero.position, start) > AWAY or not hero.alive:  # a shot may be about to take effect
                return True
        return False

    def _comes_to_rest(self, saved: object) -> bool:
        """Within a second, if only for a tick: a quick platform may toss it up again."""
        copy = self._copy
        copy.restore(saved)
        copy.characters[0].input = fw.Input()
        for _ in range(copy.tick_rate):
            if any(event.kind == "land" for event in copy.step()) and self._rests(copy):
                return True
        return self._rests(copy)

    def _rests(self, sim: fw.Simulation) -> bool:
        """These modes hold with no button down, and with no gravity there is nowhere to fall."""
        hero = sim.characters[0]
        return hero.mode in ("rope", "ledge", "swim") or not any(hero.gravity) or self._stands(sim)

    def _stands(self, sim: fw.Simulation) -> bool:
        """It can jump, and there is something under it."""
        hero = sim.characters[0]
        lowered = -0.5 * hero.profile.body.radius * _upward(hero)
        return hero.grounded and bool(self._overlaps(sim, lowered[None], -SUPPORT_GAP, one_way=True)[0])

    def _has_room(self, sim: fw.Simulation) -> bool:
        """Whether the capsule could go straight up, or level in some direction, for twice as far as it has to."""
        hero = sim.characters[0]
        up = _upward(hero)
        if self._scenery.level.planar:
            ways = [np.cross(up, (0, 0, side)) for side in (1, -1)]
        else:
            ahead = np.array(hero.forward)
            ways = [ahead * cos(radians(yaw)) + np.cross(up, ahead) * sin(radians(yaw)) for yaw in YAWS]
        if hero.height == hero.profile.body.height:  # a jump needs room to stand
            ways.append(up)
        shares = np.linspace(0, 2 * AWAY, 41)[:, None]
        return any(not self._overlaps(sim, shares * way, TOLERANCE).any() for way in ways)

    def _overlaps(self, sim: fw.Simulation, shifts: Array, by: float, one_way: bool = False) -> NDArray[np.bool_]:
        hero = sim.characters[0]
        positions, radius = shifts + hero.position, hero.profile.body.radius
        ends, flat = (
            axis_ends(positions, np.array(hero.up), np.array(hero.height), radius),
            hero.profile.body.shape == "flat",
        )
        scenery = self._scenery if self._yard is None else self._yard.as_it_is(sim)
        return overlaps(scenery, ends, np.full(len(shifts), sim.tick), radius, flat, by, one_way)


def _is_by_entity(sim: fw.Simulation, hero: fw.Character) -> bool:
    """A solid one, such as a crate. The judge knows where those are only in a yard."""
    solids = [each for each in state_of(sim).world.by_id.values() if each.solid and each.index >= FIRST_ENTITY]
    return any(dist(np.clip(hero.center, each.low, each.high), hero.center) < hero.height for each in solids)


def _upward(hero: fw.Character) -> Array:
    up: Array = -np.array(hero.gravity) if any(hero.gravity) else np.array(hero.up)
    up /= np.linalg.norm(up)
    return up
