"""Stopping a loop cleanly."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

# On Windows, Ctrl-Break is the only one that another program can send.
SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def interruption() -> Iterator[Event]:
    """Ctrl-C and SIGTERM set the event, so that the loop can end between two frames."""
    interrupted = Event()
    before = {kind: signal.signal(kind, lambda *_: interrupted.set()) for kind in SIGNALS}
    try:
        yield interrupted
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
