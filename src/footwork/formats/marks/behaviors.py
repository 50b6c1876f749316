"""Makes behaviours from marks such as `fw_door(speed=2)`, and from the classes in `entities=`."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from footwork.arguments import require
from footwork.entities import Breakable, Crumble, Door, Pushable
from footwork.errors import LevelError, brief, suggestion
from footwork.formats.marks.values import Axes, Bracketed, Link, flattened, number_of, numbers_in, truth, word_of
from footwork.formats.report import Report
from footwork.profile import BUILT_IN_BEHAVIORS
from footwork.state.fields import example_of
from footwork.world.behavior import Behavior

Kind = type[Behavior[Any, Any]]

# Among written marks, these keys hold a behaviour's mark, one of its settings, and what `entities=` gave.
BEHAVIOR, SETTING, GIVEN = "behavior ", "setting ", "entities"
BLOCKING = (Breakable, Crumble, Door, Pushable)
LENGTHS = ("speed", "gravity")  # the settings that a mark gives in the editor's units, beside every vector
PLACES = ("to",)  # the vectors that aren't offsets
MOST_LIKELY = 60.0  # metres, or metres a second


def is_behavior(word: str) -> bool:
    return word == GIVEN or word.startswith(BEHAVIOR)


def asks_for_entity(values: dict[str, object]) -> bool:
    return any(is_behavior(word) and _switch(value) is not False for word, value in values.items())


def is_solid(behaviors: list[Behavior[Any, Any]]) -> bool:
    return any(isinstance(each, BLOCKING) for each in behaviors)


class BehaviorMarks:
    def __init__(self, own: Sequence[Kind], reserved: Collection[str], axes: Axes, report: Report) -> None:
        self.axes, self.report = axes, report
        named = {word_of(kind.name): kind for kind in [*BUILT_IN_BEHAVIORS, *own]}
        self.kinds = {word: kind for word, kind in named.items() if word and word not in reserved}
        self.words = {
            word + setting: f"{SETTING}{word} {setting}"
            for word, kind in self.kinds.items()
            for setting in _fields(kind)
        }
        self.words |= {word: BEHAVIOR + word for word in self.kinds}

    def spellings(self) -> Iterator[str]:
        for word, kind in self.kinds.items():
            yield word
            yield from (f"{word}_{field.name}" for field in _fields(kind).values())

    def make(self, owner: str, values: dict[str, object], properties: dict[str, object]) -> list[Behavior[Any, Any]]:
        listed: Any = values.get(GIVEN, [])
        wanted = list(listed)
        for key, value in values.items():
            if key.startswith(BEHAVIOR) and _switch(value) is not False:
                wanted.append(self.kinds[key.removeprefix(BEHAVIOR)])
        for word in dict.fromkeys(key.split()[1] for key in values if key.startswith(SETTING)):
            if BEHAVIOR + word not in values and not any(word_of(each.name) == word for each in wanted):
                self.report.lose(f"the settings of fw_{word}", f"they do nothing without fw_{word}", owner)
        return [each if isinstance(each, Behavior) else self._made(each, owner, values, properties) for each in wanted]

    def _made(
        self, kind: Kind, owner: str, values: dict[str, object], properties: dict[str, object]
    ) -> Behavior[Any, Any]:
        word, fields = word_of(kind.name), _fields(kind)
        plain = {word_of(key): value for key, value in flattened(properties).items() if value != ""}
        marked = _arguments(word, values.get(BEHAVIOR + word, True), fields)
        settings = {}
        for key, field in fields.items():
            value = values.get(f"{SETTING}{word} {key}", "")
            if value != "" or key in marked:
                settings[field.name] = self._marked(
                    f"{word}_{field.name}", field, marked[key] if value == "" else value
                )
            elif key in plain:
                settings[field.name] = self._plain(f"{word}_{field.name}", field, plain[key], owner)
        try:
            return kind(**settings)
        except TypeError as error:
            raise LevelError(f"{kind.__name__} must take its settings as keywords: {error}") from None

    def _marked(self, word: str, field: Any, value: object) -> Any:
        """In the editor's units."""
        example = example_of(field)
        if isinstance(example, tuple):
            return self.axes.in_metres(word, value.place if isinstance(value, Link) and field.name in PLACES else value)
        if type(example) is float and field.name in LENGTHS:
            return number_of(word, value) * self.axes.metres
        return _converted(field, value)

    def _plain(self, word: str, field: Any, value: object, owner: str) -> Any:
        """As Python would give it."""
        if isinstance(value, Link):
            return self._marked(word, field, value)
        is_length = isinstance(example_of(field), tuple) or field.name in LENGTHS
        if self.axes.planar and is_length and max(map(abs, numbers_in(value)), default=0.0) > MOST_LIKELY:
            doubt = f"the property {brief(field.name)} of {brief(owner)} looks like pixels, and was read as metres"
            self.report.doubt(f"{doubt}; for pixels, call it fw_{word}", about=word)
        return _converted(field, value)


def _fields(kind: Kind) -> dict[str, Any]:
    require(dataclasses.is_dataclass(kind.Settings), kind.Settings, "Settings", "a dataclass", LevelError)
    return {word_of(field.name): field for field in dataclasses.fields(kind.Settings)}


def _switch(value: object) -> bool | None:
    """None where the value is a setting."""
    return truth(value) if not isinstance(value, Bracketed) or not value else None


def _arguments(word: str, value: object, fields: dict[str, Any]) -> dict[str, object]:
    """The settings in a behaviour's own mark: by name, or one alone, which is the first of its type."""
    if _switch(value):
        return {}
    named = dict(value) if isinstance(value, dict) and not (value and numbers_in(value)) else None
    if isinstance(value, str) and "=" in value:
        # Underscores part them too, since an OBJ exporter makes those of spaces.
        known = "|".join(re.escape(field.name) for field in fields.values()) or "="
        lead, *parts = re.split(rf"(?:^|[\s,;_])({known}|[a-z]+)\s*=", value, flags=re.IGNORECASE)
        require("=" not in lead, value, f"fw_{word}", "settings by name, as in fw_door(speed=2)", LevelError)
        named = {key: text.strip(" ,;_") for key, text in zip(parts[::2], parts[1::2], strict=True)}
        named = _arguments(word, Bracketed(lead.strip(" ,;_")), fields) | named
    if named is None:
        return {_first_of_its_type(word, value, fields): value}
    for key in named:
        if word_of(key) not in fields:
            advice = suggestion(key, [field.name for field in fields.values()])
            raise LevelError(f"fw_{word} has no setting {brief(key)}; {advice}")
    return {word_of(key): each for key, each in named.items()}


def _first_of_its_type(word: str, value: object, fields: dict[str, Any]) -> str:
    count = len(numbers_in(value))
    if isinstance(value, Bracketed) and "," in value and not count:
        example = ", ".join(f"{field.name}=..." for field in list(fields.values())[:2])
        raise LevelError(f"fw_{word} takes one setting alone or several by name ({example}), not {brief(value)}")
    types: list[tuple[type, ...]] = [(tuple,)] if count > 1 else [(int, float)] if count else [(str,)]
    if isinstance(value, Link) and value.name:
        types = [(str,), (tuple,)]
    for wanted in types:
        for key, field in fields.items():
            if type(example_of(field)) in wanted:
                return key
    names = ", ".join(field.name for field in fields.values()) or "it has none"
    raise LevelError(f"fw_{word} has no setting that takes {brief(value)} ({names})")


def _converted(field: Any, value: object) -> Any:
    """Editors keep many values as text. One that can't be converted is left for the behaviour to refuse."""
    example, numbers = example_of(field), numbers_in(value)
    if isinstance(example, bool):
        return value if truth(value) is None else truth(value)
    if isinstance(example, str):
        if isinstance(value, dict) and value.get("type") == "Object":  # a pointer, as Blender exports it
            value = value.get("name")
        text = value.name if isinstance(value, Link) else str(value) if isinstance(value, (str, int)) else value
        return next((each for each in field.metadata.get("choices", ()) if each.lower() == str(text).lower()), text)
    if isinstance(example, tuple):
        return numbers or value
    if len(numbers) != 1:
        return value
    return int(numbers[0]) if isinstance(example, int) and numbers[0].is_integer() else numbers[0]
