"""`Simulation`: characters in a level, stepped one tick at a time."""

import struct
from collections.abc import Collection, Hashable
from hashlib import blake2b
from typing import Any, final

from footwork import arguments
from footwork.argument_types import BallLike, BoxLike, Checked, Ignorable, MeshLike, VectorLike
from footwork.character.actor import Actor
from footwork.character.body_state import VITALS_SCHEMA
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.character.profile import Profile
from footwork.character.queries.casting import cast
from footwork.combat.damage import DamageRule
from footwork.entity.collider import Collider
from footwork.entity.entity import Entity, node_of
from footwork.entity.meeting import meet, part_from
from footwork.entity.prop import Prop
from footwork.entity.updating import roll_props, update
from footwork.errors import FootworkError, brief, suggestion
from footwork.simulation.game_state import GameState
from footwork.simulation.saved import Saved
from footwork.world.behavior import Behavior
from footwork.world.layout.shapes import make_entity
from footwork.world.layout.spec import FIRST_ENTITY
from footwork.world.level import Level
from footwork.world.motion import Motion
from footwork.world.surface import Surface
from footwork.world.world import Hit


@final
class Simulation:
    """Characters in a level, stepped by hand at `tick_rate` a second. With `collide`, they block each other."""

    def __init__(self, level: Checked[Level], tick_rate: Checked[int] = 60, *, collide: Checked[bool] = False) -> None:
        checked = arguments.instance(level, Level, "level")
        rate = arguments.whole(tick_rate, "tick_rate", 10, 1000)
        self._game = GameState(checked, rate, arguments.instance(collide, bool, "collide"))
        self._game.characters.simulation = self

    def step(self) -> list[Event]:
        """Run one tick, and return its events."""
        game = self._game
        game.check_whole()
        game.check_between_ticks("step")
        for observer in game.observers:
            observer.before_tick()
        events, tick = game.begin_tick(), game.world.tick + 1
        try:
            game.make_room(tick, events)
            game.combat.remember_positions()
            game.world.advance()
            update(game.entities)
            game.make_room_to_ride(tick, events)
            game.characters.move(tick, events)
            meet(game.entities, events)
            game.combat.resolve(tick, events)
            game.make_room(tick, events)
            roll_props(game.entities)
        except BaseException:
            game.fail()
            raise
        game.end_tick()
        for observer in game.observers:
            observer.after_tick(events)
        return events

    @property
    def level(self) -> Level:
        """The level that it runs."""
        return self._game.level

    def change_level(self, level: Checked[Level]) -> None:
        """Go to another level, or start this one again. The next tick has a `level` event.

        Each character starts at a spawn, healed, with its id, items, score and kept state. The entities stay behind.
        """
        checked = arguments.instance(level, Level, "level")
        self._game.check_whole()
        self._game.check_between_ticks("change_level")
        self._game.enter(checked)

    @property
    def tick(self) -> int:
        """How many steps have been taken."""
        return self._game.world.tick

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
        self._game.entities.refresh()
        return tuple([node.prop for node in self._game.entities.props if node.prop is not None])

    @property
    def on_damage(self) -> DamageRule | None:
        """Your function, given each `Damage` before it is dealt. It returns the amount to deal, or None to leave it."""
        return self._game.combat.rule

    @on_damage.setter
    def on_damage(self, rule: DamageRule | None) -> None:
        self._game.combat.rule = arguments.function(rule, "on_damage", "a Damage")

    def spawn(self, profile: Checked[Profile], at: VectorLike | None = None, *, name: Checked[str] = "") -> Character:
        """Add a character. Without `at`, characters take the level's spawns in turn."""
        characters = self._game.characters
        arguments.require(isinstance(profile, Profile), profile, "profile", "what load_profile() returns")
        actor = Actor(characters.next_id, arguments.instance(name, str, "name"), profile, characters)
        actor.character.teleport(self._game.spawn_for(actor.id) if at is None else at)
        actor.state.home = actor.moving.position
        characters.add(actor)
        characters.next_id += 1
        return actor.character

    def character(self, identity: Checked[int | None]) -> Character | None:
        """By id, as an event gives it. None for one that has gone."""
        by_id: dict[Any, Actor] = self._game.characters.by_id
        actor = by_id.get(identity if isinstance(identity, Hashable) else arguments.whole(identity, "id", 0, 1 << 62))
        return None if actor is None else actor.character

    def remove(self, character: Checked[Character | Entity]) -> None:
        """Take out a character or an entity."""
        if isinstance(character, Entity):
            node = node_of(character)
            if node.entities is not self._game.entities:
                raise FootworkError(f"{brief(character)} is not in this simulation")
            node.entities.remove(node)
            return
        characters, actor = self._game.characters, actor_of(arguments.instance(character, Character, "character"))
        if characters.by_id.get(actor.id) is not actor:
            raise FootworkError(f"{brief(character)} is not in this simulation")
        characters.remove(actor)
        part_from(self._game.entities, actor)

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In order of id."""
        self._game.entities.refresh()
        nodes = self._game.entities.nodes
        return tuple([nodes[identity].entity for identity in sorted(nodes) if identity >= FIRST_ENTITY])

    def entity(self, key: Checked[str | int | None]) -> Entity | None:
        """By id, or the first with a name. None for one that has gone."""
        return self._game.entities.find(key)

    def add_entity(
        self,
        *behaviors: Checked[Behavior[Any, Any]],
        box: BoxLike | None = None,
        ball: BallLike | None = None,
        mesh: MeshLike | None = None,
        polygon: Collection[VectorLike] | None = None,
        solid: Checked[bool] = False,
        name: Checked[str] = "",
        color: VectorLike | None = None,
        motion: Checked[Motion | None] = None,
        surface: Checked[Surface | None] = None,
    ) -> Entity:
        """As `Level.add_entity`, but to this simulation alone, and in play."""
        shapes = {"box": box, "ball": ball, "mesh": mesh, "polygon": polygon}
        spec = make_entity(self._game.world.layout, behaviors, shapes, solid, name, color, motion, surface)
        entities = self._game.entities
        entities.refresh()
        entities.next_id += 1
        return entities.add(spec, entities.next_id - 1)

    def collider(self, name: Checked[str]) -> Collider:
        """The moving part with that name, to move it or to switch it off."""
        self._game.entities.refresh()
        movers = [mover for mover in self._game.world.movers if mover.part.present]
        named = [mover for mover in movers if mover.part.name == name]
        if not named:
            names = [mover.part.name for mover in movers if mover.part.name]
            raise FootworkError(f"the level has no moving part named {brief(name)}; {suggestion(name, names)}")
        movable = [mover for mover in named if mover.part.movable]
        return Collider(self._game.entities.nodes[(movable or named)[0].index])

    def raycast(
        self,
        origin: VectorLike,
        direction: VectorLike,
        reach: Checked[float],
        *,
        radius: Checked[float] = 0.0,
        characters: Checked[bool] = False,
        ignore: Collection[Ignorable] = (),
    ) -> Hit | None:
        """The first solid within `reach` metres, met by a ray or by a ball of that `radius`.

        With `characters` it meets the living too, but for any that it starts in. It passes all that is in `ignore`.
        """
        start, span = self._game.world.ray(origin, direction, reach)
        others = self._game.characters.targets(characters, start, span, radius, None)
        return cast(self._game.world, start, span, radius, others, ignore)

    def save(self) -> Saved:
        """The whole state, with inputs, entities and who is present. It is not a file format."""
        self._game.check_whole()
        return Saved(self._game)

    def restore(self, saved: Checked[Saved]) -> None:
        """Go back to what `save` gave, here or in another simulation of the same level."""
        arguments.require(isinstance(saved, Saved), saved, "saved", "what save() returned")
        self._game.check_between_ticks("restore")
        saved.restore_into(self._game)

    def checksum(self) -> int:
        """64 bits that are the same on every machine for the same state."""
        game = self._game
        digest = blake2b(struct.pack("<qQ", game.world.tick, game.entities.checksum()), digest_size=8)
        for actor in game.characters.actors:
            digest.update(struct.pack("<q", actor.id) + actor.record().pack() + VITALS_SCHEMA.pack(actor.vitals))
        return int.from_bytes(digest.digest(), "little")


def state_of(simulation: Simulation) -> GameState:
    return simulation._game  # noqa: SLF001
