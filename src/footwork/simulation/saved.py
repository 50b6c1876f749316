"""A simulation's whole state, as a value."""

from typing import final

from footwork.character.actor import Actor
from footwork.character.body_state import VITALS_SCHEMA
from footwork.errors import FootworkError
from footwork.geometry.rotation import unturned
from footwork.simulation.game_state import GameState


@final
class SavedActor:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.profile = actor.profile
        self.command = actor.command
        self.wounds = actor.wounds
        self.lost_mode = actor.lost_mode
        self.values = actor.record().save()
        self.vitals = VITALS_SCHEMA.save(actor.vitals)

    def restored(self, game: GameState) -> Actor:
        """A user's handles stay good: those from the saving simulation, or else this one's with the same id."""
        saved, characters = self.actor, game.characters
        actor = saved if saved.characters is characters else characters.by_id.get(saved.id)
        if actor is None:
            actor = Actor(saved.id, saved.name, self.profile, characters)
        elif actor.profile is not self.profile:
            actor.refit(self.profile)
        actor.command, actor.wounds, actor.lost_mode = self.command, self.wounds, self.lost_mode
        actor.record().restore(self.values)
        VITALS_SCHEMA.restore(actor.vitals, self.vitals)
        return actor


@final
class Saved:
    """A simulation's whole state, from `save`. It never changes, so it can be restored any number of times."""

    def __init__(self, game: GameState) -> None:
        self._tick = game.tick
        self._tick_rate = game.tick_rate
        self._next_id = game.characters.next_id
        self._revision = game.world.revision
        self._disturbed = game.world.disturbed
        self._histories = game.combat.save()
        self._balls = [ball.record.save() for ball in game.balls]
        self._movers = [mover.record.save() for mover in game.world.movers]
        self._actors = [SavedActor(actor) for actor in game.characters.actors]

    def restore_into(self, game: GameState) -> None:
        world, characters = game.world, game.characters
        if (
            self._tick_rate != game.tick_rate
            or len(self._movers) > len(world.movers)
            or len(self._balls) > len(game.balls)
        ):
            raise FootworkError("this was saved from a simulation with another tick rate or level")
        for index, mover in enumerate(world.movers):
            if index < len(self._movers):
                mover.restore(self._movers[index])
            else:
                mover.put(mover.part.pivot, unturned())
                mover.solid = True
        game.go_to(self._tick)
        world.disturbed = self._disturbed or self._revision != world.revision
        characters.replace([each.restored(game) for each in self._actors])
        characters.next_id = self._next_id
        for actor in characters.actors:
            wounds, actor.wounds = actor.wounds, ()
            for amount, by, cause in wounds:
                attacker = None if by is None else characters.by_id.get(by.id)
                actor.wounds += ((amount, None if attacker is None else attacker.character, cause),)
        game.combat.restore(self._histories)
        game.restores += 1
        for index, ball in enumerate(game.balls):
            if index < len(self._balls):
                ball.record.restore(self._balls[index])
            else:
                ball.prop.teleport(ball.start.at)
