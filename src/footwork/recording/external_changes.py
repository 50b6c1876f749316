"""What was done to a simulation between two ticks, other than by inputs: joins, teleports, colliders, restarts.

It is found by comparing the whole state, so nothing that a game's own code can do is missed. It is in the core's own
layout, so only the release that wrote it can be sure to follow it.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any

from footwork import arguments
from footwork.character.character import Character
from footwork.character.profile import Profile
from footwork.codec.json_fields import get, get_whole
from footwork.codec.state import restore_state
from footwork.recording.container import Damaged
from footwork.recording.poses import MAX_COUNT
from footwork.simulation import Simulation
from footwork.world.mover import Mover

# Everything that could be meddled with, by a key that says what it is.
Survey = dict[str, Any]


def survey(simulation: Simulation, number_of: Callable[[Profile], int]) -> Survey:
    found: Survey = {"characters": [character.id for character in simulation.characters]}
    for character in simulation.characters:
        wounds = [[amount, by and by.id, weapon] for amount, by, weapon in character._wounds or []]
        vitals = [character.health, character.score, character.deaths]
        found[f"character {character.id}"] = [number_of(character.profile), _packed(character), *vitals, wounds]
    for index, prop in enumerate(simulation.props):
        found[f"prop {index}"] = _packed(prop._character)
    for mover in simulation._world.movers:
        places = [mover.position, mover.rotation, mover.next_position, mover.next_rotation]
        found[f"mover {mover.index}"] = [mover.solid, *places * mover.part.movable]
    return found | {"disturbed": simulation._world.disturbed, "rewind": simulation._combat.rewind}


def repeat(simulation: Simulation, changes: Survey, profile_of: Callable[[object], Profile]) -> None:
    """Do again what a survey found changed."""
    present = {character.id: character for character in simulation.characters}
    order = changes.get("characters", list(present))
    for identity in order:
        if f"character {identity}" in changes:
            number, packed, health, score, deaths, _ = changes[f"character {identity}"]
            profile, identity = profile_of(number), arguments.whole(identity, "an id", 0, MAX_COUNT)
            character = present[identity] = present.get(identity) or simulation._new_character(identity, "", profile)
            restore_state(character, profile, b64decode(packed))
            vitals = character._actor.vitals
            vitals.health, character.score = arguments.number(health, "health", 0.0, 1e15), score
            vitals.deaths = arguments.whole(deaths, "deaths", 0, MAX_COUNT)
    if len(set(order)) != len(order):
        raise Damaged("a character is there twice")
    simulation._characters = [present[identity] for identity in order]
    for character in simulation.characters:
        for amount, by, weapon in changes.get(f"character {character.id}", [()])[-1]:
            # One who has left since still gets the credit.
            attacker = None if by is None else present.get(by) or simulation._new_character(by, "", character.profile)
            character.hurt(amount, by=attacker, weapon=weapon)
    for index, prop in enumerate(simulation.props):
        if f"prop {index}" in changes:
            restore_state(prop._character, prop._character.profile, b64decode(changes[f"prop {index}"]))
    for mover in simulation._world.movers:
        if f"mover {mover.index}" in changes:
            _place(mover, *changes[f"mover {mover.index}"])
            simulation._world.stamp += 1
    if "disturbed" in changes:
        simulation._world.disturbed = get(changes, "disturbed", bool)
    if "rewind" in changes:
        simulation._combat.rewind = arguments.number(changes["rewind"], "rewind", 0.0, 1.0)


def start_at(simulation: Simulation, line: Any) -> None:
    simulation._go_to(get_whole(line, "tick", 1, 1 << 40) - 1)


def _packed(character: Character) -> str:
    return b64encode(character._packed()).decode()


def _place(mover: Mover, solid: bool, *places: Any) -> None:
    mover.solid = solid
    if places:
        position, rotation, next_position, next_rotation = places
        for turn in (rotation, next_rotation):
            arguments.quaternion(turn, "a rotation")
        if (tuple(position), tuple(rotation)) != (mover.position, mover.rotation):
            mover.put(arguments.vector(position, "a position"), tuple(rotation))
        mover.next_position, mover.next_rotation = arguments.vector(next_position, "a position"), tuple(next_rotation)
