"""Where characters collide, stand-ins for those nearby, which a client's prediction runs into.

One that stands still is known exactly, so it is simulated as on the server. One that moves is taken to go on a little.
"""

from math import dist

from footwork.character.actor import Actor
from footwork.character.characters import Characters
from footwork.geometry.vector import Vec, add_scaled, flatten, length, zero
from footwork.net.client.remote import Remote
from footwork.net.client.remote_character import RemoteCharacter

REMOTE_RADII = 30.0
FORESIGHT = 0.15  # seconds
NUDGED = 2.0  # radii a second, under which it is only being pushed aside


class StandIn:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self._since = 0
        self._velocity = zero()
        self._trail: dict[int, Vec] = {}  # where each tick has left it, from the last that the server spoke of

    def take(self, known: RemoteCharacter, since: int) -> None:
        seen, moving = known.newest, self.actor.moving
        moving.up, moving.lean, moving.north, moving.height = seen.up, seen.up, seen.forward, seen.height
        moving.grounded, moving.ground_normal = seen.pose.grounded, seen.up
        velocity = flatten(known.velocity, seen.up)
        is_still = since > known.tick or length(velocity) < NUDGED * seen.radius
        self._since, self._velocity = since, zero() if is_still else velocity
        was_right = is_still and self._trail.get(since) == seen.position
        self._trail = {tick: at for tick, at in self._trail.items() if tick > since and was_right} | {
            since: seen.position
        }

    def move(self, tick: int) -> None:
        actor, dt = self.actor, self.actor.motor.dt
        seconds, first = max(tick - self._since, 1) * dt, self._trail[self._since]
        if any(self._velocity):
            actor.start = add_scaled(first, self._velocity, min(seconds - dt, FORESIGHT))
        else:
            actor.start = self._trail.get(tick - 1, first)
        actor.moving.velocity = self._velocity if seconds <= FORESIGHT else zero()
        actor.moving.position = add_scaled(actor.start, actor.moving.velocity, dt)

    def note(self, tick: int) -> None:
        if tick > self._since:
            self._trail[tick] = self.actor.moving.position


class Blockers:
    def __init__(self, characters: Characters) -> None:
        self._characters = characters
        self._stand_ins: dict[int, StandIn] = {}

    def take(self, others: Remote, near: Vec) -> None:
        """From the newest snapshot."""
        before, self._stand_ins = self._stand_ins, {}
        for identity, each in others.characters.items():
            seen, profile = each.newest, others.members[identity].profile
            if seen.alive and dist(seen.position, near) < REMOTE_RADII * seen.radius:
                stand_in = before.get(identity)
                if stand_in is None or stand_in.actor.profile is not profile:
                    stand_in = StandIn(Actor(identity, "", profile, self._characters))
                stand_in.take(each, max(each.tick, others.still_until))
                self._stand_ins[identity] = stand_in
        self._characters.blockers = [each.actor for each in self._stand_ins.values()]

    def before_tick(self, tick: int) -> None:
        for each in self._stand_ins.values():
            each.move(tick)

    def after_tick(self, tick: int) -> None:
        for each in self._stand_ins.values():
            each.note(tick)
