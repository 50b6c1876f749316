"""What was done to a simulation between two ticks, other than by commands: joins, teleports, colliders, restarts.

It is found by comparing the whole state, so nothing that a game's own code can do is missed. It is in the core's own
layout, so only the release that wrote it can be sure to follow it.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from typing import Any

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.profile import Profile
from footwork.codec.json_fields import get
from footwork.codec.state import restore_state
from footwork.errors import Malformed
from footwork.motor.state import is_sound
from footwork.recording.container import Damaged
from footwork.recording.poses import MAX_COUNT
from footwork.simulation.game_state import GameState
from footwork.state.record import Record, unpacked

# Everything that could be changed, by a key that says what it is.
Survey = dict[str, Any]


def survey(game: GameState, number_of: Callable[[Profile], int]) -> Survey:
    game.refresh()
    found: Survey = {"characters": list(game.characters.by_id)}
    for actor in game.characters.actors:
        wounds = [[amount, by and by.id, weapon] for amount, by, weapon in actor.wounds]
        vitals = [actor.vitals.health, actor.vitals.score, actor.vitals.deaths]
        found[f"character {actor.id}"] = [number_of(actor.profile), _text(actor.record()), *vitals, wounds]
    found |= {f"prop {index}": _text(ball.record) for index, ball in enumerate(game.balls)}
    found |= {f"mover {mover.index}": _text(mover.record) for mover in game.world.movers}
    return found | {"disturbed": game.world.disturbed, "rewind": game.combat.rewind}


def repeat(game: GameState, changes: Survey, profile_of: Callable[[object], Profile]) -> None:
    """Do again what a survey found changed."""
    game.refresh()
    characters, present = game.characters, dict(game.characters.by_id)
    order = changes.get("characters", list(present))
    for identity in order:
        if f"character {identity}" in changes:
            number, packed, health, score, deaths, _ = changes[f"character {identity}"]
            profile, identity = profile_of(number), arguments.whole(identity, "an id", 0, MAX_COUNT)
            actor = present[identity] = present.get(identity) or Actor(identity, "", profile, characters)
            restore_state(actor, profile, b64decode(packed))
            actor.vitals.health, actor.character.score = arguments.number(health, "health", 0.0, 1e15), score
            actor.vitals.deaths = arguments.whole(deaths, "deaths", 0, MAX_COUNT)
    if len(set(order)) != len(order):
        raise Damaged("a character is there twice")
    characters.replace([present[identity] for identity in order])
    for actor in characters.actors:
        for amount, by, weapon in changes.get(f"character {actor.id}", [()])[-1]:
            # One who has left since still gets the credit.
            attacker = None if by is None else present.get(by) or Actor(by, "", actor.profile, characters)
            actor.character.hurt(amount, by=attacker and attacker.character, weapon=weapon)
    for index, ball in enumerate(game.balls):
        if f"prop {index}" in changes:
            record = unpacked(ball.record.schemas, b64decode(changes[f"prop {index}"]))
            if not is_sound(record.states[0], game.world):
                raise Malformed("a state is out of range")
            ball.record.restore(record.save())
    for mover in game.world.movers:
        if f"mover {mover.index}" in changes:
            mover.restore(unpacked(mover.record.schemas, b64decode(changes[f"mover {mover.index}"])).save())
            for place, turn in [(mover.position, mover.rotation), (mover.next_position, mover.next_rotation)]:
                arguments.vector(place, "a position")
                arguments.quaternion(turn, "a rotation")
            game.world.stamp += 1
    if "disturbed" in changes:
        game.world.disturbed = get(changes, "disturbed", bool)
    if "rewind" in changes:
        game.combat.rewind = arguments.number(changes["rewind"], "rewind", 0.0, 1.0)


def _text(record: Record) -> str:
    return b64encode(record.pack()).decode()
