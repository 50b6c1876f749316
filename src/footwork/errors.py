"""The exceptions that footwork raises, and the wording that their messages share."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches


class FootworkError(Exception):
    """A bad argument or file. The message is one line that names the value and what was expected."""


class LevelError(FootworkError):
    """A level that can't be read or built."""


class ProfileError(FootworkError):
    """A profile or a setting that can't be used."""


class NetworkError(FootworkError):
    """A server that can't be started or joined."""


class BehaviorError(FootworkError):
    """A behaviour that raised an exception, or that can't be predicted. The message names it."""


class Malformed(Exception):
    """Bytes that no honest peer, and no release, would have written."""


def brief(value: object) -> str:
    """A value as one short line, with control characters escaped."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 80
    return printable(" ".join(shortener.repr(value).splitlines()))


def printable(text: str) -> str:
    """Users' text with whatever a terminal would act on spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def suggestion(word: object, known: Iterable[str]) -> str:
    """What to tell someone who wrote `word` where one of `known` belongs."""
    choices = list(known)
    nearest = get_close_matches(str(word).lower(), choices, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return f"expected one of {printable(', '.join(choices))}" if choices else "there are none"
