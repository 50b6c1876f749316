"""`Local`: one player, at any frame rate."""

from typing import Self

from footwork import arguments
from footwork.character.character import Character
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.profile import Profile
from footwork.errors import FootworkError
from footwork.simulation import Simulation
from footwork.view.camera import Camera, Eye
from footwork.view.pose import PlatformPose, Pose, Sample, between, platform_pose, sample
from footwork.world.level import Level

# Seconds simulated for one frame at most. After a longer stall the game goes on from where it was.
MAX_FRAME = 0.25


class Local:
    """Runs a simulation on its fixed tick, and gives poses smoothed to the frame."""

    def __init__(
        self, level: Level, profile: Profile, *, tick_rate: int = 60, name: str = "", collide: bool = False
    ) -> None:
        self._simulation = Simulation(level, tick_rate, collide=collide)
        self._character = self._simulation.spawn(profile, name=name)
        self._closed = False
        self._share = 0.0  # of the next tick that has passed
        self._held = 0
        self._before: dict[int, Sample] = {}
        self._step_left = 0.0  # of the last tick's step up or down, which the pose hasn't shown yet
        self._eye = Eye()
        self._show(0.0, 0.0)

    def update(self, dt: float, input: Input) -> list[Event]:
        """Call once a frame, with the seconds since the last. Returns the events of the ticks that ran."""
        if self._closed:
            raise FootworkError("this game is closed")
        seconds = min(arguments.number(dt, "dt", 0.0, 1e15), MAX_FRAME)
        character = self._character
        character.input = input
        character._actor.taps |= input._buttons & ~self._held
        self._held = input._buttons
        events: list[Event] = []
        stepped = self._step_left
        self._share += seconds * self._simulation.tick_rate
        # The allowance keeps frames of exactly one tick from alternating between none and two.
        while self._share >= 1.0 - 1e-9:
            self._share = max(self._share - 1.0, 0.0)
            self._before = {each.id: sample(each) for each in self._simulation.characters}
            events += self._simulation.step()
            stepped += character._actor.motor.stepped
        self._step_left = character._actor.motor.stepped * (1.0 - self._share)
        self._show(seconds, stepped - self._step_left)
        return events

    def _smoothed(self, character: Character) -> Sample:
        now = sample(character)
        return between(self._before.get(character.id, now), now, self._share)

    def _show(self, dt: float, stepped: float) -> None:
        self._player, self._camera = self._eye.follow(self._smoothed(self._character), self._character, stepped, dt)

    @property
    def player(self) -> Pose:
        """The player's character, to draw."""
        return self._player

    @property
    def others(self) -> list[Pose]:
        """Every other character, to draw."""
        return [self._smoothed(each).pose for each in self._simulation.characters if each is not self._character]

    @property
    def platforms(self) -> list[PlatformPose]:
        """Every platform and movable collider, in the order that they were added to the level."""
        return [platform_pose(mover, self._share) for mover in self._simulation._world.movers]

    @property
    def camera(self) -> Camera:
        """The first-person view."""
        return self._camera

    @property
    def level(self) -> Level:
        return self._simulation.level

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
        self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
