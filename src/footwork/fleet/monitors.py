"""Whichever of Agones and Prometheus `serve` was asked to report to."""

from typing import Self

from footwork.character.event import Event
from footwork.fleet.agones import Agones
from footwork.fleet.metrics import Metrics
from footwork.fleet.sidecar import Sidecar
from footwork.net.server.server import Server
from footwork.net.transport.address import parse_address


class Monitors:
    """Close the server first, so that its players are told before the pod is taken away."""

    def __init__(self, agones: bool, metrics: str | None) -> None:
        self._sidecar = Sidecar() if agones else None
        self._metrics = None if metrics is None else Metrics(metrics)
        self._agones: Agones | None = None

    @property
    def match_is_over(self) -> bool:
        return self._agones is not None and self._agones.match_is_over

    def start(self, address: str) -> None:
        if self._metrics:
            print(f"Metrics are at {self._metrics.url}", flush=True)
        if self._sidecar:
            self._agones = Agones(self._sidecar, parse_address(address))

    def update(self, server: Server, events: list[Event], dt: float, busy: float) -> None:
        if self._metrics:
            self._metrics.update(server, events, busy)
        if self._agones:
            self._agones.update(dt, server.simulation.tick, len(server.players))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        if self._agones:
            self._agones.close(clean=failure is None)
        if self._metrics:
            self._metrics.close()
