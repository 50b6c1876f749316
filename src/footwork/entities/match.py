"""A match: teams, a score and a time limit, a result, and the next round."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from footwork.character.character import Character
from footwork.entity.entity import Entity
from footwork.state.fields import sequence, shown
from footwork.state.settings import setting
from footwork.world.behavior import Behavior

MAX_TEAMS: Final = 8
INTERVAL: Final = 0.1  # seconds between looks at the players
NOBODY: Final = -1


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(frozen=True)
class MatchSettings:
    teams: int = setting(2, 0.0, MAX_TEAMS)  # with 0, everyone plays for themselves
    score_limit: int = setting(20, 0.0, 1e9)  # 0 is none, here and for the time
    time_limit: float = setting(300.0, 0.0, 1e6)
    result_time: float = setting(8.0, 0.0, 1e6)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class MatchState:
    round: int = shown(0)  # 0 until someone has come
    seconds: int = shown(0)  # left of the round, or of its result
    scores: tuple[int, ...] = sequence(0, MAX_TEAMS, precision=1.0)  # from team 1 on
    over: bool = shown(False)
    winner: int = shown(NOBODY)  # a team's number, or with no teams a character's id
    ends_at: int = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Match(Behavior[MatchSettings, MatchState]):
    """Runs rounds among the characters whose profile has `[team]`. Give it to an entity with no shape."""

    name: ClassVar[str] = "match"
    Settings: ClassVar[type] = MatchSettings
    State: ClassVar[type] = MatchState

    def update(self, entity: Entity, state: MatchState) -> None:
        if not entity.authoritative or (entity.tick - 1) % max(entity.ticks(INTERVAL), 1) != 0:
            return
        settings, players = self.settings, [each for each in entity.characters if "team" in each.profile.moves]
        if not players and state.round == 0:
            return
        if state.round == 0 or (state.over and entity.tick >= state.ends_at):
            self._start_round(entity, state, players)
        self._fill_teams(players)
        if not state.over:
            scores = self._count(state, players)
            best = max(scores.values(), default=0)
            if 0 < settings.score_limit <= best or (settings.time_limit > 0.0 and entity.tick >= state.ends_at):
                leaders = [key for key in scores if scores[key] == best]
                state.over, state.winner = True, leaders[0] if len(leaders) == 1 else NOBODY
                state.ends_at = entity.tick + entity.ticks(settings.result_time)
                entity.emit("round_end")
        for each in players:
            if each.state("team").truce != state.over:
                each.set_state("team", truce=state.over)
        state.seconds = max(ceil((state.ends_at - entity.tick) * entity.dt - 1e-9), 0)

    def _start_round(self, entity: Entity, state: MatchState, players: list[Character]) -> None:
        for each in players if state.round > 0 else []:
            each.respawn()
            each.set_state("team", counted=0)
            each.score = each.deaths = 0
            for item, count in each.items.items():
                each.take(item, count)
        state.round, state.scores, state.over, state.winner = state.round + 1, (0,) * self.settings.teams, False, NOBODY
        state.ends_at = entity.tick + entity.ticks(self.settings.time_limit)
        entity.emit("round_start")

    def _fill_teams(self, players: list[Character]) -> None:
        """Whoever has none joins the smallest."""
        numbers: list[int] = [each.state("team").number for each in players]
        for index, each in enumerate(players):
            if self.settings.teams > 0 and not 1 <= numbers[index] <= self.settings.teams:
                sizes = [numbers.count(team + 1) for team in range(self.settings.teams)]
                numbers[index] = sizes.index(min(sizes)) + 1
                each.set_state("team", number=numbers[index])

    def _count(self, state: MatchState, players: list[Character]) -> dict[int, int]:
        """A team keeps the points of one who has left."""
        if self.settings.teams == 0:
            return {each.id: each.score for each in players}
        scores = (list(state.scores) + [0] * MAX_TEAMS)[: self.settings.teams]
        for each in players:
            team = each.state("team")
            if each.score != team.counted:
                scores[team.number - 1] += each.score - team.counted
                each.set_state("team", counted=each.score)
        state.scores = tuple(scores)
        return {index + 1: score for index, score in enumerate(scores)}
