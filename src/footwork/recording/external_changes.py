"""What was done to a simulation between two ticks, other than by commands: joins, teleports, entities, restarts.

A character that has been changed is written whole. That is in the core's own layout, so only the release that wrote
it can be sure to follow it.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.profile import Profile
from footwork.codec.entities import BehaviorClasses, decode_changes
from footwork.codec.json_fields import MAX_COUNT
from footwork.codec.state import restore_state
from footwork.recording.container import Damaged
from footwork.simulation.game_state import GameState
from footwork.state.record import Record
from footwork.world.layout.spec import FIRST_ADDED, FIRST_MADE

# All but the entities that could be changed, by a key that says what it is.
Survey = dict[str, Any]


def survey(game: GameState) -> Survey:
    """Of all but the characters."""
    box = game.world.disturbed
    return {"disturbed": box and [box.low, box.high], "rewind": game.combat.rewind, "next": game.entities.next_id}


def survey_of(actor: Actor, profile_number: int) -> Survey:
    wounds = [[amount, by and by.id, weapon] for amount, by, weapon in actor.wounds]
    vitals = [actor.vitals.health, actor.vitals.score, actor.vitals.deaths]
    return {f"character {actor.id}": [profile_number, _text(actor.record()), *vitals, wounds]}


def repeat(game: GameState, changes: Survey, profile_of: Callable[[object], Profile], classes: BehaviorClasses) -> None:
    """Do again what a survey found changed."""
    characters, present = game.characters, dict(game.characters.by_id)
    order = changes.get("characters", list(present))
    for identity in order:
        if f"character {identity}" in changes:
            number, packed, health, score, deaths, _ = changes[f"character {identity}"]
            profile, identity = profile_of(number), arguments.whole(identity, "an id", 0, MAX_COUNT)
            actor = present[identity] = present.get(identity) or Actor(identity, "", profile, characters)
            restore_state(actor, profile, b64decode(packed))
            actor.vitals.health, actor.character.score = arguments.number(health, "health", 0.0, 1e15), score
            actor.wounds = ()
            actor.vitals.deaths = arguments.whole(deaths, "deaths", 0, MAX_COUNT)
    if len(set(order)) != len(order):
        raise Damaged("a character is there twice")
    characters.replace([present[identity] for identity in order])
    for actor in characters.actors:
        for amount, by, weapon in changes.get(f"character {actor.id}", [()])[-1]:
            # One who has left since still gets the credit.
            attacker = None if by is None else present.get(by) or Actor(by, "", actor.profile, characters)
            actor.character.hurt(amount, by=attacker and attacker.character, weapon=weapon)
    if "entities" in changes:
        game.entities.restore(decode_changes(changes["entities"], game.entities, game.entities.table(), classes))
    if "next" in changes:
        game.entities.next_id = arguments.whole(changes["next"], "an id", FIRST_ADDED, FIRST_MADE)
    if "disturbed" in changes:
        game.world.disturbed = None
        if changes["disturbed"]:
            (x, y, z), (far_x, far_y, far_z) = (
                arguments.numbers(at, "a corner", 3, 1e300) for at in changes["disturbed"]
            )
            game.world.disturb((x, y, z), (far_x, far_y, far_z))
    if "rewind" in changes:
        game.combat.rewind = arguments.number(changes["rewind"], "rewind", 0.0, 1.0)


def _text(record: Record) -> str:
    return b64encode(record.pack()).decode()
