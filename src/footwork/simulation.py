"""`Simulation`: characters in a level, stepped one tick at a time."""

import struct
from hashlib import blake2b
from typing import Any, final

from footwork import arguments
from footwork.character.character import VITALS_SCHEMA, Character, SavedCharacter
from footwork.character.event import Event
from footwork.character.prefetch import Prefetch
from footwork.character.profile import Profile
from footwork.character.prop import Prop
from footwork.errors import FootworkError, brief, suggestion
from footwork.geometry.rotation import unturned
from footwork.geometry.vector import zero
from footwork.motor.crowd import Member, separate
from footwork.motor.placing import place, settle
from footwork.weapons.combat import Combat
from footwork.world.collider import Collider, SavedMover
from footwork.world.level import Level, layout_of
from footwork.world.world import Hit, World


@final
class Simulation:
    def __init__(self, level: object, tick_rate: object = 60, *, collide: object = False) -> None:
        self._level: Level = arguments.instance(level, Level, "level")
        self._tick_rate = arguments.whole(tick_rate, "tick_rate", 10, 1000)
        self._collide: bool = arguments.instance(collide, bool, "collide")
        self._world = World(layout_of(self._level))
        self._world.disturbed = False
        self._characters: list[Character] = []
        self._bystanders: list[Character] = []  # on a client: others, who block but aren't stepped
        self._props: list[Prop] = []
        self._combat = Combat(self._tick_rate)
        self._prefetch = Prefetch()
        self._judges = True  # false on a client
        self._witness: Any = None  # a recorder
        self._tick = 0
        self._next_id = 0

    def step(self) -> list[Event]:
        witness = self._witness
        if witness is None:
            return self._step()
        witness._before_tick()
        events = self._step()
        witness._after_tick(events)
        return events

    def _step(self) -> list[Event]:
        """The order of a tick."""
        events: list[Event] = []
        outcomes: list[Event] = []
        self._settle()
        if self._judges and self._world.armed:
            self._world.armed = self._combat.remember(self._characters)
        self._tick += 1
        self._world.advance(self._tick / self._tick_rate)
        fighting = False
        for index, character in enumerate(self._characters):
            self._prefetch.prepare(self._characters, index)
            character._actor.act(self._tick, events)  # ride, turn, update the moves, pick a mode, steer, travel
            if not self._collide:  # at once, while it is still in the processor's cache
                fighting = _finish(character, outcomes) or fighting
        if self._collide:
            living = [each for each in self._characters + self._bystanders if each._actor.state.dead_ticks == 0]
            separate([Member(each._actor.motor, each._actor.start, each._id) for each in living])
            for character in self._characters:
                fighting = _finish(character, outcomes) or fighting
        events += outcomes
        if self._judges:
            self._combat.judge(self._tick, self._characters if fighting else [], layout_of(self._level).spawns, events)
            for prop in self._props:
                prop._step(self._tick, self._characters)
        return events

    def _settle(self) -> None:
        """Make way for whatever has appeared in the level since the last tick."""
        self._refresh()
        if self._world.disturbed:
            self._world.disturbed = False
            for character in self._characters:
                settle(character._actor.motor)
            for prop in self._props:
                settle(prop._character._actor.motor)

    def _refresh(self) -> None:
        self._world.refresh()
        starts = self._world.layout.props
        while len(self._props) < len(starts):
            self._props.append(Prop(starts[len(self._props)], self._world, 1.0 / self._tick_rate))

    @property
    def level(self) -> Level:
        return self._level

    @property
    def tick(self) -> int:
        return self._tick

    @property
    def tick_rate(self) -> int:
        return self._tick_rate

    @property
    def characters(self) -> tuple[Character, ...]:
        return tuple(self._characters)

    @property
    def props(self) -> tuple[Prop, ...]:
        self._refresh()
        return tuple(self._props)

    @property
    def on_damage(self) -> Any:
        """Your function, given each `Damage` before it is dealt. It returns the amount to deal."""
        return self._combat.rule

    @on_damage.setter
    def on_damage(self, rule: object) -> None:
        if rule is not None and not callable(rule):
            raise FootworkError(f"on_damage must be a function that takes a Damage, or None, not {brief(rule)}")
        self._combat.rule = rule

    def spawn(self, profile: object, at: object = None, *, name: object = "") -> Character:
        """Without `at`, characters take the level's spawns in turn."""
        spawns = layout_of(self._level).spawns
        if at is None:
            at = spawns[self._next_id % len(spawns)] if spawns else zero()
        if not isinstance(profile, Profile):
            raise FootworkError(f"profile must be what load_profile() returns, not {brief(profile)}")
        character = self._new_character(self._next_id, arguments.instance(name, str, "name"), profile)
        character.teleport(at)
        character._actor.state.home = character.position
        self._characters.append(character)
        self._next_id += 1
        return character

    def character(self, identity: object) -> Character | None:
        """By id, as an event gives it."""
        for character in self._characters:
            if character._id == identity:
                return character
        return None

    def remove(self, character: object) -> None:
        if arguments.instance(character, Character, "character") not in self._characters:
            raise FootworkError(f"{brief(character)} is not in this simulation")
        self._characters = [other for other in self._characters if other is not character]

    def _take_back(self, character: Character) -> None:
        """A removed character returns as it was, unless something has taken its place."""
        self._characters.append(character)
        self._world.armed = True  # until the next tick has looked
        place(character._actor.motor, character.position)

    def collider(self, name: object) -> Collider:
        self._refresh()
        named = [mover for mover in self._world.movers if mover.part.name == name]
        if not named:
            names = [mover.part.name for mover in self._world.movers if mover.part.name]
            raise FootworkError(f"the level has no moving part named {brief(name)}; {suggestion(name, names)}")
        movable = [mover for mover in named if mover.part.movable]
        return Collider(self._world, (movable or named)[0])

    def raycast(self, origin: object, direction: object, reach: object) -> Hit | None:
        return self._world.raycast(origin, direction, reach)

    def save(self) -> "Saved":
        self._refresh()
        return Saved(self)

    def restore(self, saved: object) -> None:
        if not isinstance(saved, Saved):
            raise FootworkError(f"restore takes what save() returned, not {brief(saved)}")
        world = self._world
        self._refresh()
        if (
            saved.tick_rate != self._tick_rate
            or len(saved.movers) > len(world.movers)
            or len(saved.props) > len(self._props)
        ):
            raise FootworkError("this was saved from a simulation with another tick rate or level")
        self._next_id = saved.next_id
        for index, mover in enumerate(world.movers):
            if index < len(saved.movers):
                saved.movers[index].restore(mover)
            else:
                mover.put(mover.part.pivot, unturned())
                mover.solid = True
        self._go_to(saved.tick)
        world.disturbed = saved.disturbed or saved.revision != world.revision
        present = {character._id: character for character in self._characters}
        self._characters = []
        for each in saved.characters:
            # A user's handles stay good: those from the saving simulation, or else this one's with the same id.
            character: Character | None = each.character
            if each.character._actor.world is not world:
                character = present.get(each.character._id)
            if character is None:
                character = self._new_character(each.character._id, each.character._name, each.profile)
            each.restore(character)
            self._characters.append(character)
        for character, each in zip(self._characters, saved.characters, strict=True):
            character._wounds = None
            for amount, attacker, cause in each.wounds:
                character._wound(amount, None if attacker is None else self.character(attacker._id), cause)
        self._combat.restore(saved.trails)
        world.armed = True  # until the next tick has looked
        for index, prop in enumerate(self._props):
            if index < len(saved.props):
                saved.props[index].restore(prop._character)
            else:
                prop.teleport(prop._start.at)

    def checksum(self) -> int:
        """64 bits that are the same on every machine for the same state."""
        self._refresh()
        digest = blake2b(struct.pack("<q", self._tick), digest_size=8)
        for mover in self._world.movers:
            digest.update(struct.pack("<?7d", mover.solid, *mover.position, *mover.rotation))
        for character in self._characters:
            digest.update(struct.pack("<q", character._id) + character._packed())
            digest.update(VITALS_SCHEMA.pack(character._actor.vitals))
        for prop in self._props:
            digest.update(prop._character._packed())
        return int.from_bytes(digest.digest(), "little")

    def _cast_list(self) -> list[tuple[int, Profile]]:
        return [(character._id, character._actor.profile) for character in self._characters]

    def _go_to(self, tick: int) -> None:
        self._tick = tick
        self._world.put_platforms(tick / self._tick_rate)

    def _new_character(self, identity: int, name: str, profile: Profile) -> Character:
        return Character(identity, name, profile, self._world, 1.0 / self._tick_rate)


def _finish(character: Character, events: list[Event]) -> bool:
    """Landings, contacts, volumes and respawns. Returns whether it has a shot, a wound or a death to be judged."""
    actor = character._actor
    actor.finish(events)
    return (
        actor.body._volley > 0 or bool(actor.body._darts) or character._wounds is not None or actor.vitals.health <= 0.0
    )


@final
class Saved:
    """A simulation's whole state. It never changes, so it can be restored any number of times."""

    def __init__(self, simulation: Simulation) -> None:
        world = simulation._world
        self.tick = simulation._tick
        self.tick_rate = simulation._tick_rate
        self.next_id = simulation._next_id
        self.revision = world.revision
        self.disturbed = world.disturbed
        self.props = [SavedCharacter(prop._character) for prop in simulation._props]
        self.trails = simulation._combat.save()
        self.movers = [SavedMover(mover) for mover in world.movers]
        self.characters = [SavedCharacter(character) for character in simulation._characters]
