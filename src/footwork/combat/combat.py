"""The step of a tick in which shots are cast and damage is dealt."""

from math import ceil
from typing import Any, final

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body import EYE_DEPTH
from footwork.character.character import actor_of
from footwork.character.characters import Characters
from footwork.character.command import LAG_STEPS
from footwork.character.event import Event, Impact
from footwork.character.queries.hitbox import Hitbox
from footwork.character.queries.shot import Aim
from footwork.combat.damage import Damage, DamageRule, deal, kill
from footwork.combat.entity_rewind import cast_rewound
from footwork.combat.rewind import MAX_OWN_REWIND, MAX_REWIND, Frame, History
from footwork.entity.entity import EntityDamage
from footwork.geometry.vector import Vec, add_scaled, length, scale, sub, unit, zero
from footwork.world.world import Hit

# A shot that has struck an entity: the shooter, the entity's id, and the damage.
Blow = tuple[Actor, int, EntityDamage]


@final
class Combat:
    def __init__(self, characters: Characters, tick_rate: int) -> None:
        self.rule: DamageRule | None = None
        self.rulings: list[float] = []  # what it answered in the last tick
        self.rewind = MAX_REWIND
        # A client predicts what its shots do to entities, and what entities do to it unless its server has a rule.
        self.deals_damage = True
        self._characters = characters
        self._tick_rate = float(tick_rate)
        self._most_frames = ceil(MAX_REWIND * tick_rate) + 2
        self._histories: dict[int, History] = {}
        self._in_order: list[History] = []  # of the characters

    def remember_positions(self) -> None:
        """Before anyone moves. There is no need unless someone has a weapon."""
        characters = self._characters
        if not characters.may_be_armed:
            return
        characters.may_be_armed = any(bool(actor.moveset.slots) for actor in characters.actors)
        histories: dict[int, History] = {}
        for actor in characters.actors if characters.may_be_armed else []:
            history = histories[actor.id] = self._histories.get(actor.id) or History([])
            history.extend(actor, self._most_frames)
        self._histories, self._in_order = histories, list(histories.values())

    def resolve(self, tick: int, events: list[Event]) -> None:
        """Every shot is cast before any does damage, so the order of joining saves nobody."""
        if self.rulings:
            self.rulings = []
        if not self._characters.fighting:
            return
        actors, entities = self._characters.actors, self._characters.entities
        damages: list[Damage] = []
        blows: list[Blow] = []
        for actor in actors:
            if self._characters.authoritative or entities.shootable > 0:
                self._cast(tick, actor, damages, blows, events if self._characters.authoritative else [])
                self._strike(tick, actor, damages, blows)
            self._take_wounds(actor, damages)
        for shooter, identity, damage in blows:
            self._hurt_entity(tick, shooter, identity, damage, events)
        for actor in actors if blows else []:  # such as a barrel's
            self._take_wounds(actor, damages)
        for each in damages:
            amount = self._ruled(each) if each.victim.health > 0.0 else 0.0
            if amount > 0.0:
                deal(each, amount, tick, events)
        for actor in actors:
            if actor.vitals.health <= 0.0 and actor.state.dead_ticks == 0:
                if not any(each.kind == "death" and each.character == actor.id for each in events):
                    events.append(Event(tick, actor.id, "death", actor.body.center, zero(), 0.0, ""))
                kill(actor, actors, actor.world.layout.spawns, events)

    def save(self) -> dict[int, list[Frame]]:
        return {identity: history.frames.copy() for identity, history in self._histories.items()}

    def restore(self, saved: dict[int, list[Frame]]) -> None:
        self._histories = {identity: History(frames.copy()) for identity, frames in saved.items()}

    def _ruled(self, damage: Damage) -> float:
        victim = actor_of(damage.victim)
        for each in victim.moveset.guards:
            guard: Any = each.move
            taken = guard.damage_taken(victim.body, victim.states[each.index], damage)
            damage.amount = arguments.number(taken, "what damage_taken returns", 0.0, 1e15)
        if self.rule is None:
            return damage.amount
        rule: Any = self.rule  # or compiled code would check what it returns first
        ruling = rule(damage)
        amount = damage.amount if ruling is None else 0.0 if ruling is False else ruling
        self.rulings.append(arguments.number(amount, "what on_damage returns", 0.0, 1e15))
        return self.rulings[-1]

    def _take_wounds(self, actor: Actor, damages: list[Damage]) -> None:
        for amount, attacker, cause in actor.wounds if self.deals_damage else ():
            damages.append(Damage(actor.character, attacker, amount, cause, actor.body.center))
        actor.wounds = ()

    def _cast(self, tick: int, shooter: Actor, damages: list[Damage], blows: list[Blow], events: list[Event]) -> None:
        if shooter.volley == 0:
            return
        state, history = shooter.state, self._histories[shooter.id]
        now, radius = history.frames[-1], shooter.profile.body.radius
        eye = add_scaled(history.own_position(self._own_age(shooter)), now.up, now.height - EYE_DEPTH * radius)
        aim = self._aim(tick, shooter, eye, shooter.volley_look, now.up)
        for number in range(state.shots - shooter.volley, state.shots):
            event = shooter.moveset.cast(tick, state.shot_slot, number, aim)
            if event is None:
                return
            events.append(event)
            struck = {impact.character for impact in event.impacts} - {None}
            for victim in [actor for actor in self._characters.actors if actor.id in struck] if struck else []:
                amount, point = _total([each for each in aim.pellets if each[0].character == victim.id])
                damages.append(Damage(victim.character, shooter.character, amount, event.name, point))
            for identity in sorted({impact.entity for impact in event.impacts if impact.entity is not None}):
                amount, point = _total([each for each in aim.pellets if each[0].entity == identity])
                blows.append((shooter, identity, EntityDamage(amount, event.name, point, shooter.body)))

    def _strike(self, tick: int, shooter: Actor, damages: list[Damage], blows: list[Blow]) -> None:
        for strike in shooter.strikes:
            way, wielder = sub(strike.end, strike.start), shooter.moveset.wielders[strike.weapon]
            aim = self._aim(tick, shooter, strike.start, unit(way), zero())
            impact = aim.first_impact(aim.look, length(way))
            if impact.character is None and self._characters.entities.shootable > 0:
                # A projectile that has landed ends exactly on the surface, which rounding could leave out of reach.
                identity = aim.first_impact(aim.look, length(way) + 1e-6).entity
                if identity is None:  # it stops at a solid where that is now, wherever it was seen
                    stop = shooter.world.cast(strike.start, scale(aim.look, length(way) + 1e-6), True)
                    identity = None if stop is None else stop.entity
                if identity is not None and self._characters.entities.nodes[identity].shootable:
                    blows.append(
                        (shooter, identity, EntityDamage(strike.damage, strike.weapon, impact.point, shooter.body))
                    )
                    wielder.move.projectile_hit(shooter.states[wielder.index], strike.end)
            elif impact.character is not None and self._characters.authoritative:
                victim = self._characters.by_id[impact.character]
                damages.append(Damage(victim.character, shooter.character, strike.damage, strike.weapon, impact.point))
                wielder.move.projectile_hit(shooter.states[wielder.index], strike.end)
                shooter.edits += 1

    def _hurt_entity(self, tick: int, shooter: Actor, identity: int, damage: EntityDamage, events: list[Event]) -> None:
        node = self._characters.entities.nodes.get(identity)
        if node is not None and node.shootable:
            if self._characters.authoritative:
                events.append(Event(tick, shooter.id, "hit", damage.point, zero(), 0.0, damage.weapon))
                events[-1].entity, events[-1].amount = identity, damage.amount
            shooter.events, self._characters.entities.cause = events, shooter.id
            node.call("hurt", damage)

    def _aim(self, tick: int, shooter: Actor, eye: Vec, look: Vec, up: Vec) -> Aim:
        age, own_age = min(float(shooter.lags[0]) / LAG_STEPS, self.rewind * self._tick_rate), self._own_age(shooter)

        def solids(origin: Vec, span: Vec) -> Hit | None:
            return cast_rewound(self._characters.entities, origin, span, shooter.id, tick - 1 - age, tick - 1 - own_age)

        def targets(origin: Vec, direction: Vec) -> list[Hitbox]:
            back = ceil(age)
            found = [
                Hitbox(each.id, each.position, each.up, each.radius, each.height) for each in self._characters.remote()
            ]
            for index, history in enumerate(self._in_order):
                if history.may_meet(origin, direction, back):
                    hitbox = history.hitbox(self._characters.actors[index], tick - 1, age, own_age)
                    if hitbox is not None:
                        found.append(hitbox)
            return found

        return Aim(shooter.id, eye, look, up, shooter.world.layout.planar, solids, targets)

    def _own_age(self, shooter: Actor) -> float:
        return min(float(shooter.lags[1]) / LAG_STEPS, min(self.rewind, MAX_OWN_REWIND) * self._tick_rate)


def _total(pellets: list[tuple[Impact, float]]) -> tuple[float, Vec]:
    """Their damage, and the first one's point."""
    amounts, total = [amount for _, amount in pellets], 0.0
    for amount in dict.fromkeys(amounts):  # a product rounds once, where a sum would for each
        total += amount * amounts.count(amount)
    return total, pellets[0][0].point
