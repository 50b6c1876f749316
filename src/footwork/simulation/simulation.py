"""`Simulation`: characters in a level, stepped one tick at a time."""

import struct
from collections.abc import Hashable
from hashlib import blake2b
from typing import Any, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.character.actor import Actor
from footwork.character.body_state import VITALS_SCHEMA
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.combat.damage import DamageRule
from footwork.entity.collider import Collider
from footwork.entity.prop import Prop
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.vector import zero
from footwork.simulation.game_state import GameState
from footwork.simulation.saved import Saved
from footwork.world.level import Level, layout_of
from footwork.world.world import Hit


@final
class Simulation:
    """Characters in a level, stepped by hand at `tick_rate` a second. With `collide`, they block each other."""

    def __init__(self, level: Checked[Level], tick_rate: Checked[int] = 60, *, collide: Checked[bool] = False) -> None:
        self._level = arguments.instance(level, Level, "level")
        rate = arguments.whole(tick_rate, "tick_rate", 10, 1000)
        self._game = GameState(layout_of(self._level), rate, arguments.instance(collide, bool, "collide"))

    def step(self) -> list[Event]:
        """Run one tick, and return its events."""
        game = self._game
        events: list[Event] = []
        for observer in game.observers:
            observer.before_tick()
        game.make_room()
        if game.authoritative:
            game.combat.remember_positions()
        game.advance_world()
        game.characters.move(game.tick, events)
        if game.authoritative:
            game.combat.resolve(game.tick, events)
            game.move_props()
        for observer in game.observers:
            observer.after_tick(events)
        return events

    @property
    def level(self) -> Level:
        """The level that it was made with."""
        return self._level

    @property
    def tick(self) -> int:
        """How many steps have been taken."""
        return self._game.tick

    @property
    def tick_rate(self) -> int:
        """Ticks a second."""
        return self._game.tick_rate

    @property
    def characters(self) -> tuple[Character, ...]:
        """In order of joining."""
        return tuple([actor.character for actor in self._game.characters.actors])

    @property
    def props(self) -> tuple[Prop, ...]:
        """In the order that they were added to the level."""
        self._game.refresh()
        return tuple([ball.prop for ball in self._game.balls])

    @property
    def on_damage(self) -> DamageRule | None:
        """Your function, given each `Damage` before it is dealt. It returns the amount to deal, or None to leave it."""
        return self._game.combat.rule

    @on_damage.setter
    def on_damage(self, rule: DamageRule | None) -> None:
        self._game.combat.rule = arguments.function(rule, "on_damage", "a Damage")

    def spawn(self, profile: Checked[Profile], at: VectorLike | None = None, *, name: Checked[str] = "") -> Character:
        """Add a character. Without `at`, characters take the level's spawns in turn."""
        characters, spawns = self._game.characters, self._game.world.layout.spawns
        arguments.require(isinstance(profile, Profile), profile, "profile", "what load_profile() returns")
        actor = Actor(characters.next_id, arguments.instance(name, str, "name"), profile, characters)
        actor.character.teleport(at if at is not None else spawns[actor.id % len(spawns)] if spawns else zero())
        actor.state.home = actor.moving.position
        characters.add(actor)
        characters.next_id += 1
        return actor.character

    def character(self, identity: Checked[int | None]) -> Character | None:
        """By id, as an event gives it. None for one that has gone."""
        by_id: dict[Any, Actor] = self._game.characters.by_id
        actor = by_id.get(identity) if isinstance(identity, Hashable) else None
        return None if actor is None else actor.character

    def remove(self, character: Checked[Character]) -> None:
        """Take a character out."""
        characters, actor = self._game.characters, actor_of(arguments.instance(character, Character, "character"))
        if characters.by_id.get(actor.id) is not actor:
            raise FootworkError(f"{brief(character)} is not in this simulation")
        characters.replace([other for other in characters.actors if other is not actor])

    def collider(self, name: Checked[str]) -> Collider:
        """The moving part with that name, to move it or to switch it off."""
        self._game.refresh()
        world = self._game.world
        named = [mover for mover in world.movers if mover.part.name == name]
        if not named:
            names = [mover.part.name for mover in world.movers if mover.part.name]
            raise FootworkError(f"the level has no moving part named {brief(name)}; {suggestion(name, names)}")
        movable = [mover for mover in named if mover.part.movable]
        return Collider(world, (movable or named)[0])

    def raycast(self, origin: VectorLike, direction: VectorLike, reach: Checked[float]) -> Hit | None:
        """The first surface within `reach` metres, with moving parts where they now are."""
        return self._game.world.raycast(origin, direction, reach)

    def save(self) -> Saved:
        """The whole state, with inputs and who is present. It is not a file format."""
        self._game.refresh()
        return Saved(self._game)

    def restore(self, saved: Checked[Saved]) -> None:
        """Go back to what `save` gave, here or in another simulation of the same level."""
        arguments.require(isinstance(saved, Saved), saved, "saved", "what save() returned")
        self._game.refresh()
        saved.restore_into(self._game)

    def checksum(self) -> int:
        """64 bits that are the same on every machine for the same state."""
        game = self._game
        game.refresh()
        digest = blake2b(struct.pack("<q", game.tick), digest_size=8)
        for mover in game.world.movers:
            digest.update(mover.record.pack())
        for actor in game.characters.actors:
            digest.update(struct.pack("<q", actor.id) + actor.record().pack() + VITALS_SCHEMA.pack(actor.vitals))
        for ball in game.balls:
            digest.update(ball.record.pack())
        return int.from_bytes(digest.digest(), "little")


def state_of(simulation: Simulation) -> GameState:
    return simulation._game  # noqa: SLF001
