"""Another character on a client, drawn between two of its records. It is worked out only in a frame that asks."""

from math import exp
from typing import Final, final

from footwork.character.queries.hitbox import Hitbox
from footwork.combat.rewind import BOARDING_RATE, carried
from footwork.geometry.triangle import STATIC
from footwork.geometry.vector import Vec, add, is_zero, lerp, scale, sub, unit, zero
from footwork.net.client.interpolation import InterpolationBuffer
from footwork.net.protocol.dequantize import Member
from footwork.view.pose import Pose, Sample, mixed
from footwork.world.world import World

LONG_AGO: Final = -1e9


@final
class Seen:
    """A sample, with what a frame needs of it where compiled code can read it."""

    def __init__(self, sample: Sample, ground: int) -> None:
        pose = self.pose = sample.pose
        self.sample = sample
        self.ground = ground
        self.position: Vec = pose.position
        self.up: Vec = pose.up
        self.forward: Vec = pose.forward
        self.look: Vec = pose.look
        self.teleports = sample.teleports
        self.radius = pose.radius
        self.height = pose.height
        self.alive = pose.alive


@final
class Moment:
    """Of the frame being drawn."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.frame = 0
        self.seconds = 0.0
        self.tick = LONG_AGO  # at which the others are drawn
        self.platform_tick = 0.0


@final
class RemoteCharacter:
    def __init__(self, identity: int, tick: int, seen: Seen, moment: Moment) -> None:
        self.id = identity
        self.newest = seen
        self.tick = tick  # of that
        self.velocity = zero()  # from the one before
        self._buffer = InterpolationBuffer(tick, seen)
        self._moment = moment
        self._frame = -1
        self._seconds = moment.seconds
        self._before = self._after = seen
        self._share = 0.0
        self._position = self._speed = self._shift = zero()
        self._pose: Pose | None = None
        # Platforms are drawn at the predicted tick, so whoever rides one is carried forward to then too.
        self._mover = STATIC
        self._leftover = zero()
        self._teleports = seen.teleports

    def add(self, tick: int, seen: Seen, still_until: int, skipped: int) -> None:
        """It is known not to have changed up to the tick `still_until`."""
        if still_until > self.tick:
            self._buffer.add(still_until, self.newest)
            self.tick = still_until
        self._buffer.add(tick, seen, skipped)
        travel = sub(seen.position, self.newest.position) if seen.teleports == self.newest.teleports else zero()
        self.velocity = scale(travel, self._moment.world.tick_rate / max(tick - self.tick, 1))
        self.newest, self.tick = seen, tick

    def hitbox(self) -> Hitbox | None:
        self._place()
        after = self._after
        up = _turned(self._before.up, after.up, self._share)
        return Hitbox(self.id, self._position, up, after.radius, after.height) if after.alive else None

    def pose(self, member: Member) -> Pose:
        self._place()
        if self._pose is None or self._pose.items != member.items:
            before, after, share = self._before, self._after, self._share
            old, new = before.pose.shown, after.pose
            self._pose = Pose(
                self.id,
                new.name,
                self._position,
                self._speed,
                after.up if before is after else _turned(before.up, after.up, share),
                after.forward if before is after else _turned(before.forward, after.forward, share),
                after.look if before is after else _turned(before.look, after.look, share),
                after.radius,
                after.height,
                new.grounded,
                new.mode,
                new.shown
                if old == new.shown
                else {key: mixed(old.get(key), now, share) for key, now in new.shown.items()},
                new.weapon,
                new.health,
                new.score,
                new.deaths,
                self._moment.world.layout.planar,
                dict(member.items),
                zero() if new.grounded else self._shift,
                new.surface,
            )
        return self._pose

    def _place(self) -> None:
        moment = self._moment
        if self._frame == moment.frame:
            return
        before, after, share, ticks, tick = self._buffer.around(moment.tick)
        before = before if before.teleports == after.teleports else after  # a teleport isn't a journey
        place = after.position if before is after else lerp(before.position, after.position, share)
        position = self._ridden(place, after, tick)
        if not (before is after is self._before is self._after and position == self._position):
            self._pose = None
        self._frame, self._before, self._after, self._share = moment.frame, before, after, share
        self._position, self._shift = position, sub(position, place)
        self._speed = scale(sub(after.position, before.position), moment.world.tick_rate / ticks)

    def _ridden(self, place: Vec, seen: Seen, tick: float) -> Vec:
        seconds, self._seconds = self._moment.seconds - self._seconds, self._moment.seconds
        if self._teleports != seen.teleports:
            self._mover, self._leftover, self._teleports = STATIC, zero(), seen.teleports
        if seen.ground != self._mover and seen.ground >= STATIC:
            was = self._carried(place, self._mover, tick)
            self._leftover, self._mover = (
                add(self._leftover, sub(was, self._carried(place, seen.ground, tick))),
                seen.ground,
            )
        if not is_zero(self._leftover):
            self._leftover = scale(self._leftover, exp(-BOARDING_RATE * seconds))
        return add(self._carried(place, self._mover, tick), self._leftover)

    def _carried(self, point: Vec, platform: int, tick: float) -> Vec:
        world = self._moment.world
        return carried(world, platform, point, tick / world.tick_rate, self._moment.platform_tick / world.tick_rate)


def _turned(start: Vec, end: Vec, share: float) -> Vec:
    direction = unit(lerp(start, end, share))
    return end if is_zero(direction) else direction


def hitboxes(characters: list[RemoteCharacter]) -> list[Hitbox]:
    """Of the living, where they are drawn."""
    return [hitbox for each in characters if (hitbox := each.hitbox()) is not None]
