"""Who is in a server's simulation, as its clients have been told: players, and characters that its own code spawned."""

from collections.abc import Sequence

from footwork.character.character import Character
from footwork.character.characters import Characters
from footwork.net.protocol.dequantize import Member, check_showable
from footwork.net.server.entity_feed import EntityFeed
from footwork.net.server.replication import Replication
from footwork.net.server.snapshot_writer import SnapshotWriter
from footwork.simulation.simulation import Simulation, state_of


class Roster:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.members: dict[int, Member] = {}
        self._replications = [Replication()]  # one for each group of players
        self.entities = EntityFeed(state_of(simulation).entities)
        self._seen: tuple[Characters, int] | None = None

    def changes(self) -> tuple[list[Member], list[Member], list[Member]]:
        """Catch up with the simulation. Returns who has come, who has another profile, and who has gone."""
        characters = state_of(self._simulation).characters
        seen = characters, characters.revision
        if seen == self._seen:
            return [], [], []
        before, self.members, self._seen = self.members, {}, seen
        come, changed = [], []
        for character in self._simulation.characters:
            member = before.pop(character.id, None)
            if member is None:
                come.append(member := _member(character, 0))
            elif member.profile is not character.profile:
                changed.append(member := _member(character, (member.version + 1) & 0xFFFFFFFF))
            self.members[character.id] = member
        for identity in before:
            for replication in self._replications:
                replication.forget(identity)
        return come, changed, list(before.values())

    def new_items(self) -> list[dict[str, object]]:
        """Of each character whose items have changed since the last call."""
        changed: list[dict[str, object]] = []
        for actor in state_of(self._simulation).characters.actors:
            member, state = self.members[actor.id], actor.state
            if (state.item_names or member.items) and (items := dict(actor.character.items)) != member.items:
                member.items = items
                changed.append({"id": actor.id, "items": items})
        return changed

    @property
    def groups(self) -> int:
        return len(self._replications)

    def regroup(self, groups: int) -> None:
        self._replications = [Replication() for _ in range(groups)]
        self.entities.regroup(groups)

    def look(self, group: int, writers: Sequence[SnapshotWriter]) -> Replication:
        """Bring a group's replication up to date, for a round of its snapshots."""
        actors, replication = state_of(self._simulation).characters.by_id, self._replications[group]
        replication.begin_round(sorted([*self.entities.changes[group], *actors]))
        for thing in replication.in_order[: len(self.entities.changes[group])]:  # their keys are below zero
            self.entities.show(group, thing, replication.round, writers)
        replication.show_characters(actors, self.members)
        return replication


def _member(character: Character, version: int) -> Member:
    check_showable(character.profile)
    return Member(character.id, character.name, character.profile, version, dict(character.items))
