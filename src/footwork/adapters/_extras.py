"""What to say when an adapter's engine is missing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from footwork.errors import FootworkError


class MissingEngine(FootworkError, ModuleNotFoundError):
    pass


@contextmanager
def needs(extra: str, *also: str) -> Iterator[None]:
    """Goes round an adapter's imports. The extra has its engine's import name; `also` are those that it brings."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in (extra, *also):
            raise
        python = " on Python 3.12 or later" if extra == "ursina" and sys.version_info < (3, 12) else ""
        advice = f"footwork.adapters.{extra} needs {extra}: install the extra footwork[{extra}]{python}"
        raise MissingEngine(advice, name=error.name) from None
