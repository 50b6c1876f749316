"""Lays the user's roles and entities over a file's own marks. A role is itself marks, so one reader serves both."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from glob import has_magic
from typing import Any, Generic, TypeVar
from unicodedata import normalize

from footwork.errors import LevelError, brief, suggestion
from footwork.formats.marks.behaviors import GIVEN, Kind
from footwork.formats.marks.parsing import MarkReader, Written, flags_of, is_role
from footwork.formats.marks.values import bracketed, flattened
from footwork.formats.report import Guess
from footwork.world.behavior import Behavior

T = TypeVar("T", bound=Hashable)

MARK = re.compile(r"[\s,]*(?:fw[_-])?(one way|[a-z][a-z_-]*)\s*(?:\(([^()]*)\))?[\s,]*", re.IGNORECASE)
MAX_PATTERNS = 200  # with wildcards, since each is tried on every name


@dataclass
class Choices:
    """All that the user has said about how to read a file."""

    scale: float | None = None
    solid: list[str] | None = None
    area: str | None = None
    roles: dict[str, str] = field(default_factory=dict)
    entities: dict[str, list[Behavior[Any, Any] | Kind]] = field(default_factory=dict)
    behaviors: Sequence[Kind] = ()
    allow_unmatched: bool = False
    stored_roles: dict[str, str] = field(default_factory=dict)  # from the roles file
    roles_file: str = ""  # its name


class Given(Written):
    """The marks that one entry of a table gives."""

    def __init__(self, marks: Written, key: str, stored: bool) -> None:
        super().__init__(marks)
        self.key, self.stored = key, stored  # `stored` is for the roles file


class Names(Generic[T]):
    """Finds a file's things by name or pattern. One with `/` or `=` in it is tried on their `selectors` too."""

    def __init__(self, names: Mapping[T, Iterable[str]], selectors: Callable[[T], Iterable[str]], noun: str) -> None:
        self._plain = _by_name(names)
        self._things, self._selectors, self._noun = list(names), selectors, noun
        self._all: dict[str, list[T]] | None = None

    def is_pattern(self, key: str) -> bool:
        """`Box [old]` is a name, if something is called that."""
        return has_magic(key) and _folded(key) not in self._index_for(key)

    def find(self, key: str) -> list[T]:
        return self._matching(key) if self.is_pattern(key) else self._index_for(key).get(_folded(key), [])

    def _matching(self, key: str) -> list[T]:
        index, wanted = self._index_for(key), _folded(key)
        return [thing for name in index if name == wanted or fnmatchcase(name, wanted) for thing in index[name]]

    def _index_for(self, key: str) -> dict[str, list[T]]:
        if "/" not in key and "=" not in key:
            return self._plain
        if self._all is None:
            self._all = _by_name({thing: self._selectors(thing) for thing in self._things})
            self._all |= {name: [*self._all.get(name, []), *things] for name, things in self._plain.items()}
        return self._all

    def unmatched(self, option: str, pattern: str) -> str:
        advice = suggestion(pattern, list(self._plain)[:2000])
        return f"{option}{brief(pattern)} matches no {self._noun}; {advice[:200]}{'...' * (len(advice) > 200)}"

    def chosen(self, solid: list[str]) -> set[T]:
        found: set[T] = set()
        for pattern in solid:
            if not (things := self._matching(pattern)):
                raise LevelError(self.unmatched("solid=", pattern))
            found.update(things)
        return found


def given_marks(names: Names[T], choices: Choices, reader: MarkReader) -> dict[T, Given]:
    """An argument beats the file. Within a table, a plain name beats a pattern, and then the first entry wins."""
    given: dict[T, Given] = {}
    for option, table in [("roles=", choices.roles), (f"{choices.roles_file}: ", choices.stored_roles)]:
        for pattern in _ranked(table, names, option):
            marks, things = _marks_of(table[pattern], f"{option}{brief(pattern)}", reader), names.find(pattern)
            if not things and table is choices.stored_roles:
                # The other levels of an LDtk project have names too.
                if choices.area is None:
                    reader.report.lose(f"entries of {choices.roles_file}", "they match nothing in the level", pattern)
            elif not things and not choices.allow_unmatched:
                raise LevelError(names.unmatched(option, pattern))
            for thing in things:
                given.setdefault(thing, Given(marks, pattern, table is choices.stored_roles))
    for pattern in _ranked(choices.entities, names, "entities="):
        if not (things := names.find(pattern)) and not choices.allow_unmatched:
            raise LevelError(names.unmatched("entities=", pattern))
        for thing in things:
            marks = given.get(thing) or {}
            if GIVEN not in marks:
                kept = {word: value for word, value in marks.items() if word == "solid" or not is_role(word)}
                given[thing] = Given(kept | {GIVEN: choices.entities[pattern]}, pattern, False)
    return given


def overlaid(written: Written, given: Written) -> Written:
    """A given role takes the place of the file's. An entity keeps what was said of its being solid."""
    if not any(map(is_role, given)):
        return written | given
    kept = ("solid",) if "entity" in flags_of(given) else ()
    return {word: value for word, value in written.items() if word in kept or not is_role(word)} | given


def property_selectors(properties: dict[str, object]) -> Iterator[str]:
    for key, value in flattened(properties).items():
        if isinstance(value, (str, int, float)):
            yield f"{key}={str(value).lower() if isinstance(value, bool) else value}"


def guess_for(name: str, role: str, why: str) -> Guess:
    return Guess(name, role.replace("oneway", "one_way", 1), why)


def base_name(name: str) -> str:
    """Without the number that Blender gives to a copy."""
    return re.sub(r"\.\d+$", "", name)


def _folded(name: str) -> str:
    """An accent may be part of its letter or follow it, by the keyboard and the editor."""
    return normalize("NFC", name.casefold())


def _by_name(names: Mapping[T, Iterable[str]]) -> dict[str, list[T]]:
    index: dict[str, list[T]] = defaultdict(list)
    for thing, listed in names.items():
        for name in dict.fromkeys(_folded(each) for each in listed if each):
            index[name].append(thing)
    return dict(index)


def _ranked(patterns: Iterable[str], names: Names[T], option: str) -> list[str]:
    """A selector is more particular than a name, and `Coin.001` than `Coin`."""
    ranked = sorted(
        patterns, key=lambda key: (names.is_pattern(key), "=" not in key, "/" not in key, base_name(key) == key)
    )
    if (count := sum(map(names.is_pattern, ranked))) > MAX_PATTERNS:
        raise LevelError(f"{option}{count:,} entries have wildcards, and the limit is {MAX_PATTERNS}")
    return ranked


def _marks_of(role: str, where: str, reader: MarkReader) -> Written:
    marks: Written = {}
    place = 0
    while found := MARK.match(role, place):
        if (word := reader.word(found[1])) is None:
            raise LevelError(f"{where}: there is no role {brief(found[1])}; {reader.advice(found[1], '')}")
        marks[word], place = bracketed(found[2]), found.end()
    if not marks or place < len(role):
        raise LevelError(f"{where} must be a role, like 'solid' or 'one_way grip(0.1)', not {brief(role)}")
    return marks
