"""What only a game over the network has: a link to report on, and perhaps its own server to run."""

from collections import deque
from typing import TYPE_CHECKING

from footwork import Event, Input, Level, Profile
from footwork.character.character import Character
from footwork.game.bots.crew import Crew
from footwork.game.bots.manager import BotManager
from footwork.game.sessions.session import Session
from footwork.geometry.vector import Vec
from footwork.net.client.client import Client, Stats, controls_of, wait_until_playing
from footwork.view.latch import Latch

if TYPE_CHECKING:  # a page has none
    from footwork.net.server.server import Server

RATE_SECONDS = 2.0


class Host:
    """A server with bots, as `serve` and `play --online` run it."""

    def __init__(self, server: "Server", profile: Profile, bots: int, live: bool = False) -> None:
        self.server = server
        self._bots = BotManager(server.simulation, profile, bots, Crew(live=live))
        server.on_tick = self._bots.steer

    def change_level(self, level: Level, profile: Profile) -> None:
        self._bots.take_profile(profile)
        self.server.change_level(level, profile=profile)
        self._bots.restart()

    def update(self, dt: float) -> list[Event]:
        return self.server.update(dt)


class Online(Session):
    def __init__(self, client: Client, host: Host | None = None, live: bool = False) -> None:
        self.game: Client = client
        self._host, self._crew = host, Crew(live=live)
        self._seconds = 0.0
        self._recent: deque[tuple[float, Stats]] = deque()

    def wait_to_play(self) -> None:
        """Raises `NetworkError` if the server can't be joined."""
        wait_until_playing(self.game, self._before_frame)
        self._recent.clear()

    def update(self, dt: float, input: Input) -> list[Event]:
        self._before_frame(dt)
        return self.game.update(dt, input)

    def controls(self) -> tuple[Latch, Character, Crew] | None:
        controls = controls_of(self.game)
        return controls and (*controls, self._crew)

    def server_position(self) -> Vec | None:
        return self.game.stats.server_position

    def _before_frame(self, dt: float) -> None:
        if self._host is not None:
            self._host.update(dt)
        self._seconds += dt
        self._recent.append((self._seconds, self.game.stats))
        while len(self._recent) > 2 and self._recent[1][0] < self._seconds - RATE_SECONDS:
            self._recent.popleft()

    def figures(self) -> list[tuple[str, str]]:
        stats = self.game.stats
        since, before = self._recent[0] if self._recent else (self._seconds, stats)
        seconds = max(self._seconds - since, 0.1)
        return [
            ("Players", str(1 + len(self.game.others))),
            ("Round trip", f"{1000 * stats.rtt:.0f} ms"),
            ("Loss", f"{stats.loss:.0%}"),
            ("Corrections", str(stats.corrections)),
            ("In", f"{(stats.bytes_in - before.bytes_in) / seconds:,.0f} B/s"),
            ("Out", f"{(stats.bytes_out - before.bytes_out) / seconds:,.0f} B/s"),
        ]
