"""Where characters have lately been, so that a shot can be cast at what its shooter saw."""

from math import ceil, inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.character.actor import Actor
from footwork.character.body_state import ADRIFT
from footwork.character.queries.hitbox import Hitbox
from footwork.geometry.clearance import DOUBT
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, dot, flatten, length, lerp, sub, unit, zero
from footwork.world.world import World

# Seconds that a shooter's view of the others can lag, and its view of itself.
MAX_REWIND: Final = 0.4
MAX_OWN_REWIND: Final = 0.1
# Per second: how fast a character that steps on or off a platform is eased between the platform's time and its own.
BOARDING_RATE: Final = 5.0


@final
@mypyc_attr(acyclic=True)
class Frame:
    """A character at the end of a tick."""

    def __init__(self, actor: Actor, before: "Frame | None") -> None:
        moving = actor.moving
        self.position = moving.position
        self.up = moving.lean
        self.height = moving.height
        self.size = actor.profile.body.height  # how far it can reach from its position, since the frame before
        self.teleports = moving.teleports
        self.deaths = actor.vitals.deaths
        self.alive = actor.is_tangible()
        # A client draws a rider on its platform, and fades out the one before.
        self.platform = self.last_platform = STATIC
        self.fade = 0.0
        if before is not None and before.teleports == self.teleports:
            self.size += length(sub(self.position, before.position))
            self.platform, self.last_platform = before.platform, before.last_platform
            self.fade = before.fade / (1.0 + BOARDING_RATE * actor.motor.dt)
        carrier = actor.carrier()
        if carrier not in (ADRIFT, self.platform):
            self.platform, self.last_platform, self.fade = carrier, self.platform, 1.0

    def is_riding(self) -> bool:
        """A rider is drawn elsewhere, so no ray can be ruled out."""
        return self.platform != STATIC or self.last_platform != STATIC


@final
class History:
    """One character's frames, the newest last. An `age` is in ticks before that one."""

    def __init__(self, frames: list[Frame]) -> None:
        self.frames = frames
        # A ball round all of them, which spares most rays a look at any. Its center moves once they are all new.
        self._center, self._radius = zero(), inf
        self._new_count, self._new_radius = 0, 0.0

    def extend(self, actor: Actor, most: int) -> None:
        frame = Frame(actor, self.frames[-1] if self.frames else None)
        self.frames.append(frame)
        if len(self.frames) > most:
            self.frames.pop(0)
        away = length(sub(frame.position, self._center))
        reach = inf if frame.is_riding() else away + frame.size + DOUBT
        self._radius, self._new_radius = max(self._radius, reach), max(self._new_radius, reach)
        self._new_count += 1
        if self._new_count >= len(self.frames):
            self._center, self._radius = frame.position, away + self._new_radius
            self._new_count, self._new_radius = 0, 0.0

    def own_position(self, age: float) -> Vec:
        before, after, share = self._around(age)
        newest = self.frames[-1]
        return lerp(before.position, after.position, share) if before.teleports == newest.teleports else newest.position

    def may_meet(self, origin: Vec, direction: Vec, age: int) -> bool:
        """Between that age and one less."""
        across = flatten(sub(self._center, origin), direction)
        if dot(across, across) > self._radius * self._radius:
            return False
        frame = self.frames[max(len(self.frames) - max(age, 1), 0)]
        if frame.is_riding():
            return True
        offset = sub(frame.position, origin)
        return dot(offset, direction) >= -frame.size and length(flatten(offset, direction)) <= frame.size

    def hitbox(self, actor: Actor, tick: int, age: float, platform_age: float) -> Hitbox | None:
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
        return Hitbox(actor.id, position, unit(lerp(before.up, after.up, share)), actor.profile.body.radius, height)

    def _around(self, age: float) -> tuple[Frame, Frame, float]:
        newest, whole = len(self.frames) - 1, max(ceil(age) - 1, 0)
        before, after = self.frames[max(newest - whole - 1, 0)], self.frames[max(newest - whole, 0)]
        return after if age == 0.0 else before, after, 1.0 - (age - float(whole))


def carried(world: World, platform: int, point: Vec, then: float, now: float) -> Vec:
    """Where a platform has taken a point, between two times in seconds."""
    mover = world.mover(platform)
    if mover is None or mover.spec.motion is None or then == now:
        return point
    return mover.spec.motion.carry(mover.spec.position, point, then, now)
