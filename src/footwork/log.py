"""Output for a server, which must run on when its reader is slow or has gone."""

import os
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import Literal

MAX_LINES = 1000  # that wait. Past that, the oldest are lost
LAST_WAIT = 1.0  # seconds


class Log:
    """A thread does the writing."""

    def __init__(self, stream: Literal["stdout", "stderr"] = "stdout") -> None:
        self._stream = stream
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
        while self._has_lines.wait():
            self._has_lines.clear()
            while self._lines:
                if (text := self._lines.popleft()) is None:
                    return
                with suppress(OSError, ValueError):
                    self._put(text)

    def _put(self, text: str) -> None:
        stream = getattr(sys, self._stream)
        if stream is None or stream is not getattr(sys, f"__{self._stream}__"):  # a program has redirected it
            print(text, end="", file=stream, flush=True)
            return
        # Python's exit would wait for the lock of its own file.
        with open(os.dup(stream.fileno()), "w", encoding=stream.encoding, errors="backslashreplace") as own:
            own.write(text)
