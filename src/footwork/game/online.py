"""What only a game over the network has: a link to report on, and perhaps its own server to run."""

from collections import deque

from footwork.game.hosting import Host
from footwork.net.client.client import Client, Stats, wait_until_playing

RATE_SECONDS = 2.0


class Online:
    def __init__(self, client: Client, host: Host | None = None) -> None:
        self.client, self._host = client, host
        self._seconds = 0.0
        self._recent: deque[tuple[float, Stats]] = deque()

    def wait_to_play(self) -> None:
        """Raises `NetworkError` if the server can't be joined."""
        wait_until_playing(self.client, self.before_frame)
        self._recent.clear()

    def before_frame(self, dt: float) -> None:
        if self._host is not None:
            self._host.update(dt)
        self._seconds += dt
        self._recent.append((self._seconds, self.client.stats))
        while len(self._recent) > 2 and self._recent[1][0] < self._seconds - RATE_SECONDS:
            self._recent.popleft()

    def figures(self) -> list[tuple[str, str]]:
        stats = self.client.stats
        since, before = self._recent[0] if self._recent else (self._seconds, stats)
        seconds = max(self._seconds - since, 0.1)
        return [
            ("Players", str(1 + len(self.client.others))),
            ("Round trip", f"{1000 * stats.rtt:.0f} ms"),
            ("Loss", f"{stats.loss:.0%}"),
            ("Corrections", str(stats.corrections)),
            ("In", f"{(stats.bytes_in - before.bytes_in) / seconds:,.0f} B/s"),
            ("Out", f"{(stats.bytes_out - before.bytes_out) / seconds:,.0f} B/s"),
        ]
