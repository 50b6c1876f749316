"""Who is in a server's simulation, as its clients have been told: players, and characters that its own code spawned."""

from typing import Any

from footwork.character.character import Character
from footwork.net.appearance import (
    FIRST_PROP,
    Member,
    check_showable,
    describe_character,
    describe_collider,
    describe_prop,
)
from footwork.net.feed import Sight
from footwork.net.profile_data import encode_profile
from footwork.simulation import Simulation
from footwork.view.pose import prop_sample


def member_fields(member: Member) -> dict[str, Any]:
    return {"id": member.id, "name": member.name, "version": member.version, "profile": encode_profile(member.profile)}


class Roster:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.members: dict[int, Member] = {}

    def changes(self) -> tuple[list[Member], list[Member], list[Member]]:
        """Catch up with the simulation. Returns who has come, who has another profile, and who has gone."""
        before, self.members = self.members, {}
        come, changed = [], []
        for character in self._simulation.characters:
            member = before.pop(character.id, None)
            if member is None:
                come.append(member := _member(character, 0))
            elif member.profile is not character.profile:
                changed.append(member := _member(character, (member.version + 1) & 0xFFFFFFFF))
            self.members[character.id] = member
        return come, changed, list(before.values())

    def sights(self) -> dict[int, Sight]:
        """Everything that clients are shown, in order of key."""
        movers = reversed(self._simulation._world.movers)
        props = reversed(list(enumerate(map(prop_sample, self._simulation.props))))
        sights = {FIRST_PROP - index: Sight(prop.position, describe_prop(prop)) for index, prop in props}
        sights |= {
            -1 - each.index: Sight(each.position, describe_collider(each)) for each in movers if each.part.movable
        }
        for character in sorted(self._simulation.characters, key=lambda each: each.id):
            values = describe_character(character, self.members[character.id].version)
            sights[character.id] = Sight(character.position, values)
        return sights


def _member(character: Character, version: int) -> Member:
    check_showable(character.profile)
    return Member(character.id, character.name, character.profile, version)
