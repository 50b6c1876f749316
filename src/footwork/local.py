"""`Local`: the players on one machine, at any frame rate."""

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
from footwork.view.frames import FrameChanges
from footwork.view.latch import Latch
from footwork.view.player import PlayerView
from footwork.view.pose import PlatformPose, Pose, PropPose, Sample, between, platform_poses, sample
from footwork.world.level import Level
from footwork.world.world import Hit

# Seconds simulated for one frame at most. After a longer stall the game goes on from where it was.
MAX_FRAME = 0.25


class PlayerSlot:
    """A `LocalPlayer` from the inside."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.latch = Latch()
        self.view = PlayerView(character)


class LocalPlayer:
    """One of the people who play a `Local`. Set its `input` once a frame, before the game's `update`."""

    def __init__(self, game: "Local", slot: PlayerSlot) -> None:
        self._game, self._slot = game, slot

    @property
    def input(self) -> Input:
        """It stays until you replace it. A press between two ticks isn't lost."""
        return self._slot.character.input

    @input.setter
    def input(self, value: Input) -> None:
        self._slot.character.input = value

    @property
    def player(self) -> Pose:
        """Its character, to draw."""
        return self._slot.view.pose

    @property
    def camera(self) -> Camera:
        """Its first-person view, whose `follow` gives the third-person one."""
        self._slot.view.boom.raycast = self._game.raycast
        return self._slot.view.camera

    @property
    def preview(self) -> Preview | None:
        """Of the arrow that it is drawing."""
        return self._slot.character.preview

    @property
    def character(self) -> Character:
        """Its character itself, to teleport it or change its profile."""
        return self._slot.character

    @property
    def profile(self) -> Profile:
        """Its character's."""
        return self._slot.character.profile

    @property
    def level(self) -> Level:
        """The game's."""
        return self._game.level


class Local(LocalAttributes):
    """A game on this machine. It runs a simulation on a fixed tick, and gives poses smoothed to your frame."""

    def __init__(
        self, level: Level, profile: Profile, *, tick_rate: int = 60, name: str = "", collide: bool = False
    ) -> None:
        self._simulation = Simulation(level, tick_rate, collide=collide)
        self._slot = PlayerSlot(self._simulation.spawn(profile, name=name))
        self._first = LocalPlayer(self, self._slot)
        self._slots = {self._first: self._slot}
        self._closed = False
        self._share = 0.0  # of the next tick that has passed
        self._on_tick: Callable[[], object] | None = None
        self._changes = FrameChanges(state_of(self._simulation))
        state_of(self._simulation).on_restart = self._restart
        self._restart(False)

    def _restart(self, loaded: bool) -> None:
        game, slots = state_of(self._simulation), self._slots.values()
        # It may have been saved by a server, or with another number of players.
        free = sorted(game.players - {slot.character.id for slot in slots})
        for slot in slots:
            old = slot.character
            if loaded:
                identity = old.id if old.id in game.players else free.pop(0) if free else None
                identity = old.id if slot is self._slot and not game.players else identity
                slot.character = self._simulation.character(identity) or self._simulation.spawn(
                    old.profile, name=old.name
                )
                slot.latch = Latch(slot.character.input, self._simulation.tick - 1 + self._share)
            slot.view = PlayerView(slot.character)
        game.players = {slot.character.id for slot in slots}
        self._before: dict[int, Sample] = {}
        self._entities = game.entities
        self._entities_before = self._entities.table()
        self._entity_poses = EntityView(self._entities)
        self._followed: object = None
        self._rays = DrawnRays(self)

    def change_level(self, level: Level) -> None:
        """As `Simulation.change_level`."""
        self._simulation.change_level(level)

    def add_player(
        self, profile: Profile | None = None, at: VectorLike | None = None, *, name: str = ""
    ) -> LocalPlayer:
        """Add one more person, by default with the first one's profile and at the level's next spawn."""
        slot = PlayerSlot(self._simulation.spawn(self.profile if profile is None else profile, at, name=name))
        slot.latch.picture = self._slot.latch.picture
        state_of(self._simulation).players.add(slot.character.id)
        self._slots[player := LocalPlayer(self, slot)] = slot
        return player

    def remove_player(self, player: LocalPlayer) -> None:
        """Take out one that `add_player` gave, with its character."""
        is_guest = isinstance(player, LocalPlayer) and player in self._slots and player is not self._first
        arguments.require(is_guest, player, "player", "one that this game's add_player gave, and that is still in it")
        identity = self._slots.pop(player).character.id
        state_of(self._simulation).players.discard(identity)
        if (character := self._simulation.character(identity)) is not None:
            self._simulation.remove(character)

    @property
    def local_players(self) -> tuple[LocalPlayer, ...]:
        """Everyone who plays here. The first is the one whose `player` and `camera` are the game's own."""
        return tuple(self._slots)

    def update(self, dt: float, input: Input) -> list[Event]:
        """Call once a frame, with the seconds since the last and the first player's input. Returns the events."""
        if self._closed:
            raise FootworkError("this game is closed")
        seconds, simulation = min(arguments.number(dt, "dt", 0.0, 1e15), MAX_FRAME), self._simulation
        arguments.instance(input, Input, "input")
        inputs = {slot: input if slot is self._slot else slot.character.input for slot in self._slots.values()}
        for slot, wish in inputs.items():
            slot.latch.note(slot.view.boom.aimed(wish))
        events: list[Event] = []
        self._share += seconds * simulation.tick_rate
        self._changes.begin_frame(seconds * simulation.tick_rate)
        # The allowance keeps frames of exactly one tick from alternating between none and two.
        while self._share >= 1.0 - 1e-9:
            self._share = max(self._share - 1.0, 0.0)
            events += self._tick()
        self._changes.end_frame()
        for event in events:
            if event.kind == "level" and event.character < 0:  # as on a client
                event.character = self._slot.character.id
        for slot in self._slots.values():
            slot.character.input = inputs.get(slot, slot.character.input)
            slot.view.show(self._share, seconds, events)
            slot.latch.picture = (simulation.tick - 1 + self._share,) * 2
        return events

    def _tick(self) -> list[Event]:
        self._changes.before_tick(self._share)
        if self._on_tick is not None:
            self._on_tick()
        self._before = {each.id: sample(each) for each in self._other_characters()}
        self._entities_before = self._entities.table()
        for slot in self._slots.values():
            slot.view.before_tick()
            actor_of(slot.character).command = slot.latch.take(self._simulation.tick)
        events = self._simulation.step()
        for slot in self._slots.values():
            slot.view.after_tick()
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
        return [each for each in self._simulation.characters if each is not self._slot.character]

    @property
    def player(self) -> Pose:
        """The player's character, to draw."""
        return self._slot.view.pose

    @property
    def others(self) -> list[Pose]:
        """Every other character, to draw. Any further local players are among them."""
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
        """The first-person view. Its `follow` gives the third-person one."""
        return self._first.camera

    @property
    def preview(self) -> Preview | None:
        """Of the arrow that the player is drawing."""
        return self._slot.character.preview

    @property
    def level(self) -> Level:
        """The level that it runs."""
        return self._simulation.level

    @property
    def profile(self) -> Profile:
        """The player's."""
        return self._slot.character.profile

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
        return self._slot.character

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


def controls_of(game: Local) -> tuple[Latch, Character]:
    return game._slot.latch, game.character  # noqa: SLF001
