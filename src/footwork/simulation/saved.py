"""A simulation's whole state, as a value."""

from typing import final

from footwork.character.actor import Actor
from footwork.character.body_state import VITALS_SCHEMA
from footwork.errors import FootworkError
from footwork.simulation.game_state import GameState
from footwork.world.layout.fingerprint import LevelMark


@final
class SavedActor:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.name = actor.name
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
            actor = Actor(saved.id, self.name, self.profile, characters)
        elif actor.profile is not self.profile:
            actor.refit(self.profile)
        actor.name, actor.command, actor.wounds, actor.lost_mode = self.name, self.command, self.wounds, self.lost_mode
        actor.record().restore(self.values)
        actor.start = actor.moving.position
        VITALS_SCHEMA.restore(actor.vitals, self.vitals)
        return actor


@final
class Saved:
    """A simulation's whole state, from `save`. It never changes, so it can be restored any number of times."""

    def __init__(self, game: GameState) -> None:
        self.table = game.entities.table()
        self.tick = game.world.tick
        self.tick_rate = game.tick_rate
        self.source = game.level
        self.level = LevelMark(game.world.layout)
        self.next_ids = (game.characters.next_id, game.entities.next_id)
        self.disturbed = game.world.disturbed
        self.events = tuple(game.entities.events)
        self.histories = game.combat.save()
        self.actors = [SavedActor(actor) for actor in game.characters.actors]

    def restore_into(self, game: GameState, edited: bool = True) -> None:
        """Without `edited`, any edits since the save are known to have been undone."""
        world, characters = game.world, game.characters
        game.entities.refresh()
        if self.tick_rate != game.tick_rate or not self.level.begins(world.layout):
            raise FootworkError("this was saved from a simulation with another tick rate or level")
        world.go_to(self.tick)
        game.entities.restore(self.table)
        game.entities.events, world.disturbed = list(self.events), self.disturbed
        since = self.level.revision_in(world.layout)
        if edited and since != world.revision:
            changes = world.layout.journal.since(since)
            world.disturb_changes(changes)
            game.entities.wake_near(changes)
        characters.replace([each.restored(game) for each in self.actors])
        characters.next_id, game.entities.next_id = self.next_ids
        for actor in characters.actors:
            wounds, actor.wounds = actor.wounds, ()
            for amount, by, cause in wounds:
                attacker = None if by is None else characters.by_id.get(by.id)
                actor.wounds += ((amount, None if attacker is None else attacker.character, cause),)
        game.combat.restore(self.histories)
        game.restores, game.failed = game.restores + 1, False
