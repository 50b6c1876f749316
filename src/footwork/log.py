"""Output for a server, which must run on when its reader is slow or has gone."""

import os
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import TextIO

MAX_LINES = 1000  # that wait. Past that, the oldest are lost
LAST_WAIT = 1.0  # seconds


class Log:
    """A thread does the writing, through a file of its own, so that Python's exit doesn't wait for it either."""

    def __init__(self, stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        self._file = open(os.dup(stream.fileno()), "w", encoding=stream.encoding, errors="backslashreplace")  # noqa: SIM115
        self._lines: deque[str | None] = deque(maxlen=MAX_LINES)
        self._has_lines = threading.Event()
        self._thread = threading.Thread(target=self._write_all, name="Log", daemon=True)
        self._thread.start()

    def write(self, text: str | None) -> None:
        self._lines.append(text)
        self._has_lines.set()

    def close(self) -> None:
        self.write(None)
        self._thread.join(LAST_WAIT)

    def _write_all(self) -> None:
        with suppress(OSError), self._file as file:
            while self._has_lines.wait():
                self._has_lines.clear()
                while self._lines:
                    if (text := self._lines.popleft()) is None:
                        return
                    file.write(text)
                file.flush()
