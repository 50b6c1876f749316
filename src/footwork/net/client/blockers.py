"""Where characters collide, stand-ins for those nearby, which a client's prediction runs into."""

from math import dist

from footwork.character.actor import Actor
from footwork.character.characters import Characters
from footwork.geometry.vector import Vec, add_scaled, flatten, zero
from footwork.net.client.remote import Remote

REMOTE_RADII = 30.0
# Seconds for which one is taken to go on as it was going.
FORESIGHT = 0.3


class Blockers:
    def __init__(self, characters: Characters) -> None:
        self._characters = characters
        self._actors: dict[int, Actor] = {}
        self._courses: list[tuple[Actor, Vec, Vec, int]] = []  # a position and a velocity, as of a tick

    def take(self, others: Remote, near: Vec) -> None:
        """From the newest snapshot."""
        before, self._actors, self._courses = self._actors, {}, []
        for identity, each in others.characters.items():
            seen, profile = each.newest, others.members[identity].profile
            if seen.alive and dist(seen.position, near) < REMOTE_RADII * seen.radius:
                actor = before.get(identity)
                if actor is None or actor.profile is not profile:
                    actor = Actor(identity, "", profile, self._characters)
                moving, self._actors[identity] = actor.moving, actor
                moving.up, moving.lean, moving.north, moving.height = seen.up, seen.up, seen.forward, seen.height
                velocity = zero() if others.still_until > each.tick else flatten(each.velocity, seen.up)
                self._courses.append((actor, seen.position, velocity, each.tick))
        self._characters.blockers = list(self._actors.values())

    def move(self, tick: int) -> None:
        """Before that tick is run."""
        dt = self._characters.dt
        for actor, position, velocity, since in self._courses:
            seconds = max(tick - since, 1) * dt
            actor.start = add_scaled(position, velocity, min(seconds - dt, FORESIGHT))
            actor.moving.position = add_scaled(position, velocity, min(seconds, FORESIGHT))
            actor.moving.velocity = velocity if seconds <= FORESIGHT else zero()
