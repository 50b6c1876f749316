"""A server's Prometheus metrics. Their names are public, and none has a label that a player chooses."""

import re
import sys
from http.server import HTTPServer

from footwork.character.event import Event
from footwork.errors import FootworkError, brief
from footwork.net.server.server import Server

PLACE = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]:|(?P<host>[\w.-]+):)?(?P<port>[0-9]{1,5})", re.I)
# Seconds. One of them is a tick at 60 Hz, which an update has to fit in.
BUCKETS = (0.001, 0.002, 0.004, 0.008, 0.0167, 0.033, 0.1, 0.25)


class Metrics:
    def __init__(self, place: str) -> None:
        found = PLACE.fullmatch(place)
        if found is None or int(found["port"]) > 65535:
            raise FootworkError(f"--metrics must be PORT or HOST:PORT, with a port up to 65535, not {brief(place)}")
        try:
            import prometheus_client as prometheus
        except ImportError:
            raise FootworkError("--metrics needs prometheus-client: pip install 'footwork[metrics]'") from None
        registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._players = prometheus.Gauge("footwork_players", "People playing now.", registry=registry)
        self._ticks = prometheus.Counter("footwork_ticks", "Ticks simulated.", registry=registry)
        self._timeouts = prometheus.Counter("footwork_timeouts", "Players dropped for silence.", registry=registry)
        self._updates = prometheus.Histogram(
            "footwork_update_seconds", "Work in one turn of the loop.", buckets=BUCKETS, registry=registry
        )
        self._tick = 0
        host = found["v6"] or found["host"] or "127.0.0.1"
        try:
            # Its server sets SO_REUSEADDR, with which Windows lets it take a port that is in use.
            HTTPServer.allow_reuse_address = sys.platform != "win32"
            self._http, _ = prometheus.start_http_server(int(found["port"]), host, registry)
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", None) or error
            raise FootworkError(f"can't serve metrics on {brief(place)}: {why}") from None
        self.url = f"http://{f'[{host}]' if found['v6'] else host}:{self._http.server_port}/metrics"

    def update(self, server: Server, events: list[Event], busy: float) -> None:
        before, self._tick = self._tick, server.simulation.tick
        self._ticks.inc(self._tick - before)
        self._players.set(len(server.players))
        self._timeouts.inc(sum(event.kind == "timeout" for event in events))
        self._updates.observe(busy)

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()
