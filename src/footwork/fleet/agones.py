"""A match's life under Agones: ready, healthy while it ticks, allocated, and shut down."""

import json
import os
import threading
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, Self

from footwork import arguments
from footwork.errors import FootworkError, printable
from footwork.log import Log
from footwork.net.server.server import REJOIN_TIME
from footwork.net.transport.address import Address

PORT_VARIABLE = "AGONES_SDK_HTTP_PORT"
TIMEOUT = 2.0
MAX_BYTES = 1 << 20
# Seconds between reports. Agones's default is to expect one every 5.
INTERVAL = 1.0
# An allocated match ends once it has been empty for so long that nobody can come back to their character.
EMPTY_TIME = REJOIN_TIME
SHUTDOWN_TIME = 5.0
TAKEN = ("Allocated", "Reserved")


class SidecarError(Exception):
    """A call that may work if it is made again."""


class Sidecar:
    """Its REST interface. Every call blocks, so none is made from the game's loop."""

    def __init__(self) -> None:
        port = os.environ.get(PORT_VARIABLE)
        if port is None:
            raise FootworkError(f"--agones needs the sidecar's port in {PORT_VARIABLE}, which Agones sets in its pods")
        is_port = port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536
        arguments.require(is_port, port, PORT_VARIABLE, "a port from 1 to 65535")
        self._port = int(port)

    def post(self, path: str) -> None:
        self._call("POST", path, "{}")

    def annotate(self, key: str, value: str) -> None:
        self._call("PUT", "/metadata/annotation", json.dumps({"key": key, "value": value}))

    def status(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._call("GET", "/gameserver"))["status"])
        except (ValueError, LookupError, TypeError, RecursionError):
            raise SidecarError("/gameserver: the answer has no status") from None

    def _call(self, method: str, path: str, body: str | None = None) -> bytes:
        # Unlike urllib, this heeds no proxy and follows no redirect.
        try:
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=TIMEOUT)) as connection:
                connection.request(method, path, body, {"Content-Type": "application/json"})
                with connection.getresponse() as response:
                    if response.status != HTTPStatus.OK:
                        raise SidecarError(f"{path}: HTTP status {response.status}")
                    return response.read(MAX_BYTES)
        except (OSError, HTTPException) as error:
            raise SidecarError(f"{path}: {printable(str(error))}") from None


class Agones:
    """The game's loop only leaves numbers here. A thread does the talking, so a slow sidecar can't stall a tick."""

    def __init__(self, sidecar: Sidecar, address: Address) -> None:
        self._sidecar, self._fingerprint = sidecar, address.fingerprint
        self._tick = self._reported_tick = 0
        self._empty_seconds = 0.0
        self._ready = self._allocated = self._failing = self._clean_end = False
        self._closing, self._log = threading.Event(), Log("stderr")
        self._thread = threading.Thread(target=self._talk, name="Agones", daemon=True)
        self._thread.start()

    @property
    def match_is_over(self) -> bool:
        return self._empty_seconds >= EMPTY_TIME

    def update(self, dt: float, tick: int, players: int) -> None:
        self._tick = tick
        self._empty_seconds = self._empty_seconds + dt if self._allocated and not players else 0.0

    def close(self, clean: bool) -> None:
        """A crash isn't reported as a shutdown, so that Agones counts it as unhealthy."""
        self._clean_end = clean
        self._closing.set()
        self._thread.join(SHUTDOWN_TIME)
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.close(clean=failure is None)

    def _talk(self) -> None:
        while not self._closing.wait(INTERVAL):
            try:
                self._report()
            except SidecarError as error:  # the sidecar may start after the game, or restart
                if not self._failing:
                    self._say(f"the sidecar failed, and will be tried again ({error})")
                self._failing = True
        if self._clean_end:
            try:
                self._sidecar.post("/shutdown")
            except SidecarError as error:
                self._say(f"the sidecar wasn't told of the shutdown ({error})")

    def _report(self) -> None:
        if self._tick == self._reported_tick:
            return
        self._reported_tick = self._tick
        self._sidecar.post("/health")
        status = self._sidecar.status()
        if not self._ready:
            # First, so that whoever allocates this server finds it.
            self._sidecar.annotate("fingerprint", self._fingerprint)
            # A call whose answer was lost may have worked, and another would hand a match back to the fleet.
            if status.get("state") not in TAKEN:
                self._sidecar.post("/ready")
            self._ready = True
            self._say("ready")
        elif self._failing:
            self._say("the sidecar answers again")
        allocated = status.get("state") == "Allocated"
        if allocated and not self._allocated:
            self._say(f"allocated{self._public_address(status)}")
        self._allocated, self._failing = allocated, False

    def _public_address(self, status: dict[str, Any]) -> str:
        match status:
            case {"address": str(host), "ports": [{"port": int(port)}, *_]}:
                return f", at {printable(str(Address(host, port, self._fingerprint)))}"
        return ""

    def _say(self, news: str) -> None:
        self._log.write(f"Agones: {news}\n")
