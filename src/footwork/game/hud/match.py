"""What a player is told of a match: the teams' scores, the clock and the result."""

from collections.abc import Sequence
from typing import NamedTuple

from footwork.game.hud.combat import shown_name
from footwork.game.models.figure import SUITS
from footwork.geometry.vector import Vec
from footwork.view.entities import EntityPose
from footwork.view.pose import Pose

TEAMS = ("Orange", "Blue", "Green", "Pink", "Yellow", "Violet")  # as their suits are
PLAIN = (1.0, 1.0, 1.0)


class Round(NamedTuple):
    banner: list[tuple[str, Vec]]  # each piece with its colour
    result: list[str]  # once it is over


def team_name(number: int) -> str:
    return TEAMS[number - 1] if 0 < number <= len(TEAMS) else f"Team {number}"


def round_of(match: EntityPose, poses: Sequence[Pose]) -> Round | None:
    """The player comes first. There is none until the match has someone with a team to play it."""
    shown, own = match.shown, poses[0].shown.get("team.number")
    if not shown.get("match.round"):
        return None
    seconds, winner = shown["match.seconds"], shown["match.winner"]
    scores = [round(score) for score in shown["match.scores"]]
    banner = [
        (f"{team_name(index + 1)}{' (you)' * (index + 1 == own)}  {score}", SUITS[index % len(SUITS)])
        for index, score in enumerate(scores)
    ]
    if not shown["match.over"]:
        banner[len(banner) // 2 : len(banner) // 2] = [(f"{seconds // 60}:{seconds % 60:02}", PLAIN)] * (seconds > 0)
        return Round(banner, [])
    names = {pose.id: pose.name for pose in poses}
    name = team_name(winner) if scores else shown_name(names.get(winner, ""), winner)
    return Round(banner, ["A draw" if winner < 0 else f"{name} wins", f"Next round in {seconds}"])
