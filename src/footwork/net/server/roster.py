"""Who is in a server's simulation, as its clients have been told: players, and characters that its own code spawned."""

from typing import Any

from footwork.character.character import Character
from footwork.character.profile import Profile
from footwork.codec.profile import encode_profile
from footwork.net.protocol.dequantize import Member, check_showable
from footwork.net.protocol.quantize import FIRST_PROP, describe_character, describe_collider, describe_prop
from footwork.net.server.replication import Replication
from footwork.simulation.simulation import Simulation, state_of


def member_fields(member: Member) -> dict[str, Any]:
    return {"id": member.id, "name": member.name, "version": member.version, "profile": encode_profile(member.profile)}


class Roster:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.members: dict[int, Member] = {}
        self.replication = Replication()
        self._seen: list[tuple[int, Profile]] = []

    def changes(self) -> tuple[list[Member], list[Member], list[Member]]:
        """Catch up with the simulation. Returns who has come, who has another profile, and who has gone."""
        seen = [(actor.id, actor.profile) for actor in state_of(self._simulation).characters.actors]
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
            self.replication.forget(identity)
        return come, changed, list(before.values())

    def look(self) -> None:
        """Bring `replication` up to date, for a round of snapshots."""
        game = state_of(self._simulation)
        game.refresh()
        shown = {FIRST_PROP - index: (ball.prop.position, describe_prop(ball)) for index, ball in enumerate(game.balls)}
        for mover in game.world.movers:
            if mover.part.movable:
                shown[-1 - mover.index] = mover.position, describe_collider(mover)
        for each in game.characters.actors:
            shown[each.id] = each.moving.position, describe_character(each, self.members[each.id].version)
        self.replication.begin_round(sorted(shown))
        for thing in self.replication.in_order:
            thing.show(self.replication.round, *shown[thing.key])


def _member(character: Character, version: int) -> Member:
    check_showable(character.profile)
    return Member(character.id, character.name, character.profile, version)
