"""`Local`: one player, at any frame rate."""

from typing import Self

from footwork import arguments
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.profile import Profile
from footwork.combat.damage import DamageRule
from footwork.entity.prop import Ball
from footwork.errors import FootworkError
from footwork.simulation.simulation import Simulation, state_of
from footwork.view.camera import Camera
from footwork.view.latch import Latch
from footwork.view.player import PlayerView
from footwork.view.pose import (
    PlatformPose,
    Pose,
    PropPose,
    PropSample,
    Sample,
    between,
    platform_poses,
    prop_pose,
    prop_sample,
    sample,
)
from footwork.world.level import Level

# Seconds simulated for one frame at most. After a longer stall the game goes on from where it was.
MAX_FRAME = 0.25


class Local:
    """One player on this machine. It runs a simulation on a fixed tick, and gives poses smoothed to your frame."""

    def __init__(
        self, level: Level, profile: Profile, *, tick_rate: int = 60, name: str = "", collide: bool = False
    ) -> None:
        self._simulation = Simulation(level, tick_rate, collide=collide)
        self._character = self._simulation.spawn(profile, name=name)
        self._closed = False
        self._share = 0.0  # of the next tick that has passed
        self._latch = Latch()
        self._before: dict[int, Sample] = {}
        self._props_before: dict[int, PropSample] = {}
        self._view = PlayerView(self._character)

    def update(self, dt: float, input: Input) -> list[Event]:
        """Call once a frame, with the seconds since the last. Returns the events of the ticks that ran."""
        if self._closed:
            raise FootworkError("this game is closed")
        seconds = min(arguments.number(dt, "dt", 0.0, 1e15), MAX_FRAME)
        self._latch.note(arguments.instance(input, Input, "input"))
        events: list[Event] = []
        self._share += seconds * self._simulation.tick_rate
        # The allowance keeps frames of exactly one tick from alternating between none and two.
        while self._share >= 1.0 - 1e-9:
            self._share = max(self._share - 1.0, 0.0)
            self._before = {each.id: sample(each) for each in self._other_characters()}
            self._props_before = dict(enumerate(map(prop_sample, self._balls())))
            self._view.before_tick()
            actor_of(self._character).command = self._latch.take(self._simulation.tick)
            events += self._simulation.step()
            self._view.after_tick()
        self._character.input = input
        self._view.show(self._share, seconds, events)
        self._latch.picture = (self._simulation.tick - 1 + self._share,) * 2
        return events

    def _balls(self) -> list[Ball]:
        state_of(self._simulation).refresh()
        return state_of(self._simulation).balls

    def _other_characters(self) -> list[Character]:
        return [each for each in self._simulation.characters if each is not self._character]

    @property
    def player(self) -> Pose:
        """The player's character, to draw."""
        return self._view.pose

    @property
    def others(self) -> list[Pose]:
        """Every other character, to draw."""
        samples = [sample(each) for each in self._other_characters()]
        return [between(self._before.get(now.pose.id, now), now, self._share).pose for now in samples]

    @property
    def platforms(self) -> list[PlatformPose]:
        """Every platform and movable collider, in the order that they were added to the level."""
        return platform_poses(self._simulation, self._share)

    @property
    def props(self) -> list[PropPose]:
        """In the order that they were added to the level."""
        samples = [(ball.start, prop_sample(ball)) for ball in self._balls()]
        return [
            prop_pose(start, self._props_before.get(index, now), now, self._share)
            for index, (start, now) in enumerate(samples)
        ]

    @property
    def camera(self) -> Camera:
        """The first-person view."""
        return self._view.camera

    @property
    def preview(self) -> Preview | None:
        """Of the arrow that the player is drawing."""
        return self._character.preview

    @property
    def level(self) -> Level:
        """The level that it runs."""
        return self._simulation.level

    @property
    def profile(self) -> Profile:
        """The player's."""
        return self._character.profile

    @property
    def on_damage(self) -> DamageRule | None:
        """The simulation's."""
        return self._simulation.on_damage

    @on_damage.setter
    def on_damage(self, rule: DamageRule | None) -> None:
        self._simulation.on_damage = rule

    @property
    def simulation(self) -> Simulation:
        """For spawning others, moving colliders and casting rays. `update` steps it."""
        return self._simulation

    @property
    def character(self) -> Character:
        """The player's character itself, to teleport it or change its profile."""
        return self._character

    @property
    def state(self) -> str:
        """Either "playing" or "closed"."""
        return "closed" if self._closed else "playing"

    def close(self) -> None:
        """End the game."""
        self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
