"""The step of a tick in which shots are cast and damage is dealt."""

from math import ceil
from typing import Any, final

from footwork import arguments
from footwork.character.actor import Actor
from footwork.character.body import EYE_DEPTH
from footwork.character.characters import Characters
from footwork.character.command import LAG_STEPS
from footwork.character.event import Event
from footwork.character.hitbox import Hitbox
from footwork.character.shot import Aim, Targets
from footwork.combat.damage import Damage, DamageRule, deal, kill
from footwork.combat.rewind import MAX_OWN_REWIND, MAX_REWIND, Frame, History
from footwork.geometry.vector import Vec, add_scaled, length, sub, unit, zero


@final
class Combat:
    def __init__(self, characters: Characters, tick_rate: int) -> None:
        self.rule: DamageRule | None = None
        self.rulings: list[float] = []  # what it answered in the last tick
        self.rewind = MAX_REWIND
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
        actors = self._characters.actors if self._characters.fighting else []
        damages: list[Damage] = []
        self.rulings = []
        for actor in actors:
            if actor.volley > 0:
                self._cast(tick, actor, damages, events)
            if actor.strikes:
                self._strike(tick, actor, damages)
            for amount, attacker, cause in actor.wounds:
                damages.append(Damage(actor.character, attacker, amount, cause, actor.body.center))
            actor.wounds = ()
        for damage in damages:
            amount = self._ruled(damage) if damage.victim.health > 0.0 else 0.0
            if amount > 0.0:
                deal(damage, amount, tick, events)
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
        if self.rule is None:
            return damage.amount
        rule: Any = self.rule  # or compiled code would check what it returns first
        ruling = rule(damage)
        amount = damage.amount if ruling is None else 0.0 if ruling is False else ruling
        self.rulings.append(arguments.number(amount, "what on_damage returns", 0.0, 1e15))
        return self.rulings[-1]

    def _cast(self, tick: int, shooter: Actor, damages: list[Damage], events: list[Event]) -> None:
        state, history = shooter.state, self._histories[shooter.id]
        now, radius = history.frames[-1], shooter.profile.body.radius
        eye = add_scaled(history.own_position(self._own_age(shooter)), now.up, now.height - EYE_DEPTH * radius)
        aim = Aim(shooter.id, eye, shooter.volley_look, now.up, shooter.world, self._targets(tick, shooter))
        for number in range(state.shots - shooter.volley, state.shots):
            event = shooter.moveset.cast(tick, state.shot_slot, number, aim)
            if event is None:
                return
            events.append(event)
            struck = {impact.character for impact in event.impacts} - {None}
            for victim in [actor for actor in self._characters.actors if actor.id in struck] if struck else []:
                pellets = [each for each in aim.pellets if each[0].character == victim.id]
                amounts, total = [amount for _, amount in pellets], 0.0
                for amount in dict.fromkeys(amounts):  # a product rounds once, where a sum would for each
                    total += amount * amounts.count(amount)
                damages.append(Damage(victim.character, shooter.character, total, event.name, pellets[0][0].point))

    def _strike(self, tick: int, shooter: Actor, damages: list[Damage]) -> None:
        for strike in shooter.strikes:
            way = sub(strike.end, strike.start)
            aim = Aim(shooter.id, strike.start, unit(way), zero(), shooter.world, self._targets(tick, shooter))
            impact = aim.first_impact(aim.look, length(way))
            if impact.character is not None:
                victim, wielder = self._characters.by_id[impact.character], shooter.moveset.wielders[strike.weapon]
                damages.append(Damage(victim.character, shooter.character, strike.damage, strike.weapon, impact.point))
                wielder.move.projectile_hit(shooter.states[wielder.index], strike.end)
                shooter.edits += 1

    def _targets(self, tick: int, shooter: Actor) -> Targets:
        age, own_age = min(float(shooter.lags[0]) / LAG_STEPS, self.rewind * self._tick_rate), self._own_age(shooter)

        def along(origin: Vec, direction: Vec) -> list[Hitbox]:
            back, found = ceil(age), []
            for index, history in enumerate(self._in_order):
                if history.may_meet(origin, direction, back):
                    hitbox = history.hitbox(self._characters.actors[index], tick - 1, age, own_age)
                    if hitbox is not None:
                        found.append(hitbox)
            return found

        return along

    def _own_age(self, shooter: Actor) -> float:
        return min(float(shooter.lags[1]) / LAG_STEPS, min(self.rewind, MAX_OWN_REWIND) * self._tick_rate)
