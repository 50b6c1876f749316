"""Stopping a loop cleanly."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event


@contextmanager
def interruption() -> Iterator[Event]:
    """Ctrl-C and SIGTERM set the event, so that the loop can end between two frames."""
    interrupted = Event()
    before = {kind: signal.signal(kind, lambda *_: interrupted.set()) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield interrupted
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
