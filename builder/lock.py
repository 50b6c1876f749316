"""Makes two commands that would write the same folder take turns."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def say(message: str) -> None:
    print(f"footwork: {message}", file=sys.stderr, flush=True)


@contextmanager
def locked(file: Path, waiting_for: str) -> Iterator[None]:
    """The system drops the lock when its process ends, however that happens."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a") as held:
        if not _take(held.fileno()):
            say(f"waiting for another command to finish {waiting_for}")
            while not _take(held.fileno()):
                time.sleep(0.2)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
