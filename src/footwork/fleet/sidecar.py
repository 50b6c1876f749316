"""The REST interface of Agones's sidecar. Every call blocks, so none is made from the game's loop."""

import json
import os
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from footwork import arguments
from footwork.errors import FootworkError, printable

PORT_VARIABLE = "AGONES_SDK_HTTP_PORT"
TIMEOUT = 2.0
MAX_BYTES = 1 << 20


class SidecarError(Exception):
    """A call that may work if it is made again."""


class Sidecar:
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
