"""Damage to characters, and death."""

from collections.abc import Callable
from typing import final

from footwork.character.actor import Actor
from footwork.character.character import Character, actor_of
from footwork.character.event import Event
from footwork.geometry.vector import Vec, dot, sub, zero


@final
class Damage:
    """What is about to be dealt: all the pellets of one shot that struck one character.

    It has the `victim`, the `attacker` or None, the `amount`, the `weapon`'s name and the `point`.
    """

    def __init__(self, victim: Character, attacker: Character | None, amount: float, weapon: str, point: Vec) -> None:
        self.victim = victim
        self.attacker = attacker
        self.amount = amount
        self.weapon = weapon
        self.point = point

    def __repr__(self) -> str:
        return f"<Damage: {self.amount:g} to character {self.victim.id} by {self.weapon!r}>"


# What to deal instead: 0 refuses it, and None leaves it.
DamageRule = Callable[[Damage], float | None]


def deal(damage: Damage, amount: float, tick: int, events: list[Event]) -> None:
    vitals, attacker = actor_of(damage.victim).vitals, damage.attacker
    vitals.health = vitals.health - amount if vitals.health - amount > 1e-9 else 0.0
    if attacker is not None:
        events.append(_event(tick, "hit", attacker, damage.victim, damage, amount))
    events.append(_event(tick, "damage", damage.victim, attacker, damage, amount))
    if vitals.health == 0.0:
        events.append(_event(tick, "death", damage.victim, attacker, damage, amount))
        if attacker is not None and attacker is not damage.victim:
            actor_of(attacker).vitals.score += 1


def kill(actor: Actor, everyone: list[Actor], spawns: list[Vec], events: list[Event]) -> None:
    """Put down a character that has no health left, and choose where it will come back."""
    if actor.profile.health.respawn == "away" and len(spawns) > 1:
        actor.state.home = _furthest(spawns, [each.moving.position for each in everyone])
    actor.die(events)
    actor.edits += 1


def _furthest(spawns: list[Vec], positions: list[Vec]) -> Vec:
    best, best_room = spawns[0], -1.0
    for spawn in spawns:
        room = 1e300
        for position in positions:
            room = min(room, dot(sub(spawn, position), sub(spawn, position)))
        if room > best_room:
            best, best_room = spawn, room
    return best


def _event(tick: int, kind: str, subject: Character, other: Character | None, damage: Damage, amount: float) -> Event:
    event = Event(tick, subject.id, kind, damage.point, zero(), 0.0, damage.weapon)
    event.other, event.amount = None if other is None else other.id, amount
    return event
