"""Teams: a number that everyone can see, and no friendly fire."""

from dataclasses import dataclass
from typing import ClassVar

from mypy_extensions import mypyc_attr

from footwork.character.body import Body
from footwork.character.move import Move
from footwork.combat.damage import Damage
from footwork.state.fields import kept, shown
from footwork.state.settings import setting


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class TeamSettings:
    friendly_fire: float = setting(0.0, 0.0, 1.0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class TeamState:
    number: int = shown(0, keep=True)  # 0 is no team
    truce: bool = kept(False)  # between rounds
    counted: int = kept(0)  # of its score, by a match


@mypyc_attr(allow_interpreted_subclasses=True)
class Team(Move[TeamSettings, TeamState]):
    """A team's `number`, which others can see. Team-mates deal each other the share `friendly_fire` of their damage."""

    name: ClassVar[str] = "team"
    priority: ClassVar[int] = 6
    Settings: ClassVar[type] = TeamSettings
    State: ClassVar[type] = TeamState

    def update(self, body: Body, state: TeamState) -> None:
        if state.truce:
            body.signal("no_fire")

    def damage_taken(self, body: Body, state: TeamState, damage: Damage) -> float:
        attacker = damage.attacker
        if state.truce:
            return 0.0
        if state.number == 0 or attacker is None or attacker is damage.victim or "team" not in attacker.profile.moves:
            return damage.amount
        return damage.amount * (self.settings.friendly_fire if attacker.state("team").number == state.number else 1.0)
