"""`Local`: one player, at any frame rate."""

from collections.abc import Callable, Collection
from typing import Self

from footwork import arguments
from footwork.argument_types import Ignorable, VectorLike
from footwork.attributes import LocalAttributes
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.input import Input
from footwork.character.move import Preview
from footwork.character.profile import Profile
from footwork.combat.damage import DamageRule
from footwork.entity.table import Table
from footwork.errors import FootworkError
from footwork.simulation.simulation import Simulation, state_of
from footwork.view.camera import Camera
from footwork.view.drawn_world import DrawnRays
from footwork.view.entities import EntityPose, EntityView
from footwork.view.latch import Latch
from footwork.view.player import PlayerView
from footwork.view.pose import PlatformPose, Pose, PropPose, Sample, between, platform_poses, sample
from footwork.world.level import Level
from footwork.world.world import Hit

# Seconds simulated for one frame at most. After a longer stall the game goes on from where it was.
MAX_FRAME = 0.25


class Local(LocalAttributes):
    """One player on this machine. It runs a simulation on a fixed tick, and gives poses smoothed to your frame."""

    def __init__(
        self, level: Level, profile: Profile, *, tick_rate: int = 60, name: str = "", collide: bool = False
    ) -> None:
        self._simulation = Simulation(level, tick_rate, collide=collide)
        self._character = self._simulation.spawn(profile, name=name)
        self._closed = False
        self._share = 0.0  # of the next tick that has passed
        self._latch = Latch()
        self._on_tick: Callable[[], object] | None = None
        state_of(self._simulation).on_restart = self._restart
        self._restart(False)

    def _restart(self, loaded: bool) -> None:
        game, old = state_of(self._simulation), self._character
        if loaded:  # it may have been saved by a server
            identity = old.id if old.id in game.players else min(game.players, default=old.id)
            found = self._simulation.character(identity)
            self._character = found or self._simulation.spawn(old.profile, name=old.name)
            self._latch = Latch(self._character.input, self._simulation.tick - 1 + self._share)
        game.players = {self._character.id}
        self._before: dict[int, Sample] = {}
        self._entities = game.entities
        self._entities_before = self._entities.table()
        self._entity_poses = EntityView(self._entities)
        self._followed: object = None
        self._rays = DrawnRays(self)
        self._view = PlayerView(self._character)

    def change_level(self, level: Level) -> None:
        """As `Simulation.change_level`."""
        self._simulation.change_level(level)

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
            if self._on_tick is not None:
                self._on_tick()
            self._before = {each.id: sample(each) for each in self._other_characters()}
            self._entities_before = self._entities.table()
            self._view.before_tick()
            actor_of(self._character).command = self._latch.take(self._simulation.tick)
            events += self._simulation.step()
            self._view.after_tick()
        for event in events:
            if event.kind == "level" and event.character < 0:  # as on a client
                event.character = self._character.id
        self._character.input = input
        self._view.show(self._share, seconds, events)
        self._latch.picture = (self._simulation.tick - 1 + self._share,) * 2
        return events

    def _entity_view(self) -> EntityView:
        """Nothing is made for a game that never asks."""
        if self._picture() != self._followed:
            self._entity_poses.follow(self._entities_before, self._share)
            self._followed = self._picture()
        return self._entity_poses

    def _picture(self) -> tuple[Table, int, int, float]:
        return self._entities.table(), self._entities.world.revision, self._simulation.tick, self._share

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
        self._entities.refresh()
        return platform_poses(self._simulation, self._share)

    @property
    def props(self) -> list[PropPose]:
        """In the order that they were added to the level."""
        return self._entity_view().props()

    @property
    def entities(self) -> list[EntityPose]:
        """In order of id, to draw."""
        return self._entity_view().entities()

    def raycast(
        self,
        origin: VectorLike,
        direction: VectorLike,
        reach: float,
        *,
        radius: float = 0.0,
        characters: bool = False,
        ignore: Collection[Ignorable] = (),
    ) -> Hit | None:
        """As `Simulation.raycast`, with everything where it is drawn."""
        return self._rays.cast(self._picture(), origin, direction, reach, radius, characters, ignore)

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
    def on_tick(self) -> Callable[[], object] | None:
        """Your function, called with no arguments before each tick."""
        return self._on_tick

    @on_tick.setter
    def on_tick(self, function: Callable[[], object] | None) -> None:
        self._on_tick = arguments.function(function, "on_tick", "no arguments")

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
