"""What a player is told of a fight: hits, wounds, kills and scores."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from math import atan2, degrees
from typing import NamedTuple

from footwork.character.event import Event
from footwork.errors import printable
from footwork.geometry.vector import Vec, cross, dot, sub
from footwork.view.pose import Pose

MAX_NAME = 32
MAX_KILLS = 5
# Seconds for which each is shown.
HIT_TIME, KILL_TIME, WOUND_TIME, FEED_TIME = 0.25, 0.7, 1.0, 6.0


def shown_name(name: str, identity: int) -> str:
    return printable(name[:MAX_NAME]) or f"Player {identity}"


def spoken_name(name: str) -> str:
    return printable(name[:MAX_NAME]).replace("_", " ")


class Kill(NamedTuple):
    killer: str  # empty if there was none
    victim: str
    weapon: str

    @classmethod
    def of(cls, death: Event, names: Mapping[int, str]) -> "Kill":
        killer = "" if death.other is None else shown_name(names.get(death.other, ""), death.other)
        return cls(killer, shown_name(names.get(death.character, ""), death.character), spoken_name(death.name))

    @property
    def fate(self) -> str:
        """As the victim is told it."""
        return self._with_weapon(f"Killed by {self.killer}" if self.killer else "You died")

    def __str__(self) -> str:
        return self._with_weapon(f"{self.killer} killed {self.victim}" if self.killer else f"{self.victim} died")

    def _with_weapon(self, news: str) -> str:
        return f"{news} ({self.weapon})" if self.weapon else news


class Notice(NamedTuple):
    kill: Kill
    is_own: bool  # the player killed or died
    until: float


def standings(poses: Iterable[Pose]) -> list[Pose]:
    return sorted(poses, key=lambda pose: (-pose.score, pose.deaths, pose.id))


class CombatFeedback:
    def __init__(self) -> None:
        self.seconds = 0.0
        # These three fade from 1 to 0.
        self.hit = self.kill = self.wound = 0.0
        self.feed: deque[Notice] = deque(maxlen=MAX_KILLS)
        self.own_death: Kill | None = None  # the last
        self._attackers: dict[int, tuple[Vec, float]] = {}  # where each last hurt the player from, and when

    def update(self, dt: float, player: Pose, others: Sequence[Pose], events: Sequence[Event]) -> list[Kill]:
        """Returns this frame's kills."""
        self.seconds += dt
        self.hit, self.kill = max(self.hit - dt / HIT_TIME, 0.0), max(self.kill - dt / KILL_TIME, 0.0)
        self.wound = max(self.wound - dt / WOUND_TIME, 0.0)
        self._attackers = {who: last for who, last in self._attackers.items() if self.seconds < last[1] + WOUND_TIME}
        while self.feed and self.feed[0].until <= self.seconds:
            self.feed.popleft()
        kills = []
        for event in events:
            if event.kind == "death":
                kills.append(self._note_death(event, player, others))
            elif event.kind == "respawn" and event.character == player.id:
                self.wound, self._attackers = 0.0, {}
            elif event.kind == "hit" and event.character == player.id:
                self.hit = 1.0
            elif event.kind == "damage" and event.character == player.id:
                self.wound = 1.0
                self._attackers |= {pose.id: (pose.position, self.seconds) for pose in others if pose.id == event.other}
        return kills

    def threats(self, player: Pose, up: Vec | None = None) -> list[tuple[float, float]]:
        """For each recent attacker, the degrees clockwise from straight ahead, and a strength that fades from 1.

        In a side view they are from `up`, which is the screen's.
        """
        ahead, right = (up, cross(up, (0.0, 0.0, 1.0))) if up else (player.forward, cross(player.forward, player.up))
        ways = [(sub(place, player.position), self.seconds - when) for place, when in self._attackers.values()]
        return [(degrees(atan2(dot(way, right), dot(way, ahead))), 1.0 - age / WOUND_TIME) for way, age in ways]

    def _note_death(self, death: Event, player: Pose, others: Sequence[Pose]) -> Kill:
        kill = Kill.of(death, {pose.id: pose.name for pose in (player, *others)})
        self.feed.append(Notice(kill, player.id in (death.character, death.other), self.seconds + FEED_TIME))
        if death.character == player.id:
            self.own_death = kill
        elif death.other == player.id:
            self.kill = 1.0
        return kill
