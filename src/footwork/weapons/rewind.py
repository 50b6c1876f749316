"""Where characters have lately been, so that a shot can be judged by what its shooter saw."""

from math import ceil
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.character.actor import Actor
from footwork.character.body_state import ADRIFT
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, length, lerp, sub, unit
from footwork.weapons.hitscan import Cone, Target
from footwork.world.world import World

# Seconds that a shooter's view of the others can lag, and its view of itself.
MAX_REWIND: Final = 0.4
MAX_OWN_REWIND: Final = 0.1
# Per second: how fast a character that steps on or off a platform is eased between the platform's time and its own.
BOARDING_RATE: Final = 5.0


@final
@mypyc_attr(acyclic=True)
class Mark:
    """A character at the end of a tick."""

    def __init__(self, actor: Actor, before: "Mark | None") -> None:
        moving = actor.moving
        self.position = moving.position
        self.up = moving.lean
        self.height = moving.height
        self.size = actor.profile._body.height  # how far it can reach from its position, since the mark before
        self.teleports = actor.state.teleports
        self.deaths = actor.vitals.deaths
        self.alive = actor.state.dead_ticks == 0
        # A client draws a rider on its platform, and fades out the one before.
        self.platform = self.last_platform = STATIC
        self.fade = 0.0
        if before is not None and before.teleports == self.teleports:
            self.size += length(sub(self.position, before.position))
            self.platform, self.last_platform = before.platform, before.last_platform
            self.fade = before.fade / (1.0 + BOARDING_RATE * actor.motor.dt)
        carrier = actor.body._carrier()
        if carrier not in (ADRIFT, self.platform):
            self.platform, self.last_platform, self.fade = carrier, self.platform, 1.0


@final
class Trail:
    """One character's marks, the newest last. An `age` is in ticks before that one."""

    def __init__(self, marks: list[Mark]) -> None:
        self.marks = marks

    def extend(self, actor: Actor, most: int) -> None:
        self.marks.append(Mark(actor, self.marks[-1] if self.marks else None))
        if len(self.marks) > most:
            self.marks.pop(0)

    def own_position(self, age: float) -> Vec:
        before, after, share = self._around(age)
        newest = self.marks[-1]
        return lerp(before.position, after.position, share) if before.teleports == newest.teleports else newest.position

    def may_meet(self, cone: Cone, age: int) -> bool:
        """Between that age and one less. A rider is drawn elsewhere, so it can't be ruled out."""
        mark = self.marks[max(len(self.marks) - max(age, 1), 0)]
        return mark.platform != STATIC or mark.last_platform != STATIC or cone.is_near(mark.position, mark.size)

    def target(self, identity: int, actor: Actor, tick: int, age: float, platform_age: float) -> Target | None:
        """As it was drawn. `None` if it was dead then, or has died since."""
        before, after, share = self._around(age)
        if not after.alive or after.deaths != actor.vitals.deaths:
            return None
        if before.teleports != after.teleports:
            before = after
        position = lerp(before.position, after.position, share)
        then, now = (float(tick) - age) * actor.motor.dt, (float(tick) - platform_age) * actor.motor.dt
        on_platform = carried(actor.world, after.platform, position, then, now)
        position = lerp(on_platform, carried(actor.world, after.last_platform, position, then, now), after.fade)
        # A client shows the height of its next snapshot, which may be a little later.
        height = max(after.height, self._around(max(age - 0.04 / actor.motor.dt, 0.0))[1].height)
        return Target(identity, position, unit(lerp(before.up, after.up, share)), actor.profile._body.radius, height)

    def _around(self, age: float) -> tuple[Mark, Mark, float]:
        newest, whole = len(self.marks) - 1, max(ceil(age) - 1, 0)
        before, after = self.marks[max(newest - whole - 1, 0)], self.marks[max(newest - whole, 0)]
        return after if age == 0.0 else before, after, 1.0 - (age - float(whole))


def carried(world: World, platform: int, point: Vec, then: float, now: float) -> Vec:
    """Where a platform has taken a point, between two times in seconds."""
    mover = world.mover(platform)
    if mover is None or mover.part.motion is None or then == now:
        return point
    return mover.part.motion.carry(mover.part.pivot, point, then, now)
