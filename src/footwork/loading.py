"""`load_level` and `load_profile`: from a file or by name. The readers are imported only when a file needs them."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from footwork import arguments
from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.errors import FootworkError, LevelError, ProfileError, brief, printable, suggestion
from footwork.profile import PRESETS, from_tables
from footwork.world.behavior import Behavior
from footwork.world.level import Level

if TYPE_CHECKING:
    from footwork.formats.report import Report

BehaviorLike = Behavior[Any, Any] | type[Behavior[Any, Any]]
A_ROLE = "a role, like 'solid' (a behaviour goes in entities=)"


def load_profile(
    source: str | os.PathLike[str] | Mapping[str, Any], *, moves: Sequence[type[Move[Any, Any]]] = ()
) -> Profile:
    """A preset by name, a TOML file, or a mapping of the same shape. Raises `ProfileError` for one that is unusable.

    `moves` are classes of your own, whose tables it may then have.
    """
    arguments.subclasses(moves, Move, "moves", "Dash", ProfileError)
    if isinstance(source, Mapping):
        return from_tables(source, moves)
    arguments.path(source, "a profile", "a preset's name, a path or a mapping", ProfileError)
    if isinstance(source, str) and source in PRESETS:
        return from_tables(PRESETS[source], moves)
    if not os.path.lexists(source):
        hint = "" if Path(source).suffix else f" or preset; {suggestion(source, PRESETS)}"
        raise ProfileError(f"{printable(os.fspath(source))}: there is no such file{hint}")

    from footwork.formats.profiles import read_profile

    return read_profile(Path(source), moves)


def load_level(
    source: str | os.PathLike[str],
    *,
    scale: float | None = None,
    solid: str | Iterable[str] | None = None,
    area: str | None = None,
    roles: Mapping[str, str] | None = None,
    entities: Mapping[str, BehaviorLike | Sequence[BehaviorLike]] | None = None,
    behaviors: Sequence[type[Behavior[Any, Any]]] = (),
    allow_unmatched: bool = False,
    progress: Callable[[str, float], None] | None = None,
) -> Level:
    """Read a glTF, GLB, OBJ, Tiled or LDtk file, or build the built-in level of that name.

    `scale` multiplies the file's lengths; in a map it is the metres to a tile. `solid` names the objects, layers or
    values that are solid, by name or glob pattern in any letter case. `area` names the one level to take from an LDtk
    project. `progress(stage, share)` is called as the work goes on.

    `roles` says what things are, as in `{"Pipes": "solid", "Saw": "hazard"}`, and adds to the file `NAME.roles.toml`
    beside the level. `entities` gives them behaviours, as in `{"coin*": Pickup(item="coin"), "Spring": Spring}`, where
    a class takes its settings from each object's properties. `behaviors` are classes of your own that marks may name.
    With `allow_unmatched`, a pattern in those two tables may match nothing, so that they can serve many levels.

    Raises `LevelError` for a file that can't be used. One warning lists whatever was left out or guessed.
    """
    tables = {"roles": roles, "entities": entities, "behaviors": behaviors, "allow_unmatched": allow_unmatched}
    level, report = read_level(source, progress, scale=scale, solid=solid, area=area, **tables)
    if warning := report.warning():
        warnings.warn(f"{printable(os.fspath(source))}: {warning}", stacklevel=2)
    return level


def read_level(
    source: str | os.PathLike[str], progress: Callable[[str, float], None] | None, **options: Any
) -> "tuple[Level, Report]":
    """`load_level`, with a report of what was ignored or guessed in place of the warning."""
    from footwork.formats.report import Report
    from footwork.levels import BUILT_IN

    arguments.path(source, "a level", "a path or a built-in level's name", LevelError)
    arguments.function(progress, "progress", "(stage, share)")
    checked, report = _checked(**options), Report()
    if isinstance(source, str) and source in BUILT_IN:
        if any(checked.get(key) is not None for key in ("scale", "solid", "area")):
            raise LevelError(f"scale, solid and area are for files, and {brief(source)} is a built-in level")
        if (checked["roles"] or checked["entities"]) and not checked["allow_unmatched"]:
            raise LevelError(f"roles and entities are for files, and {brief(source)} is a built-in level")
        return BUILT_IN[source](), report

    from footwork.formats.level_file import read_level_file
    from footwork.formats.roles.table import Choices

    path = Path(source)
    try:
        if not path.suffix and not os.path.lexists(path):
            raise LevelError(f"there is no such file or built-in level (built in: {', '.join(BUILT_IN)})")
        return read_level_file(path, Choices(**checked), report, progress or (lambda stage, share: None)), report
    except FootworkError as error:
        raise LevelError(printable(f"{os.fspath(source)}: {error}")) from None


def _checked(
    scale: object = None,
    solid: object = None,
    area: object = None,
    roles: object = None,
    entities: object = None,
    behaviors: object = (),
    allow_unmatched: object = False,
) -> dict[str, Any]:
    arguments.subclasses(behaviors, Behavior, "behaviors", "Spring")
    if isinstance(roles, (str, os.PathLike)):
        raise FootworkError(
            "roles must be a mapping, like {'Pipes': 'solid'}; NAME.roles.toml beside a level is read unasked"
        )
    named = _table(roles, "roles", "{'Pipes': 'solid'}")
    for pattern, role in named.items():
        arguments.require(isinstance(role, str), role, f"roles[{brief(pattern)}]", A_ROLE)
    given = _table(entities, "entities", "{'coin*': Pickup(item='coin')}")
    return {
        "scale": None if scale is None else arguments.number(scale, "scale", 1e-6, 1e6),
        "solid": None if solid is None else _patterns(solid),
        "area": None if area is None else arguments.instance(area, str, "area"),
        "roles": named,
        "entities": {pattern: _behaviors(value, pattern) for pattern, value in given.items()},
        "behaviors": behaviors,
        "allow_unmatched": arguments.instance(allow_unmatched, bool, "allow_unmatched"),
    }


def _table(table: Any, what: str, example: str) -> dict[str, Any]:
    fits = table is None or (isinstance(table, Mapping) and all(isinstance(key, str) for key in table))
    arguments.require(fits, table, what, f"a mapping from names or patterns, like {example}")
    return dict(table or {})


def _behaviors(value: object, pattern: str) -> list[Any]:
    listed = list(value) if isinstance(value, (list, tuple)) else [value]
    fits = listed and all(issubclass(each if isinstance(each, type) else type(each), Behavior) for each in listed)
    expected = "a behaviour or its class, or a list of them" + " (text goes in roles=)" * isinstance(value, str)
    arguments.require(fits, value, f"entities[{brief(pattern)}]", expected)
    return listed


def _patterns(solid: object) -> list[str]:
    patterns = list(solid) if isinstance(solid, Iterable) and not isinstance(solid, str) else [solid]
    named = patterns and all(isinstance(pattern, str) for pattern in patterns)
    arguments.require(named, solid, "solid", "a name or a pattern, or a list of them")
    return [str(pattern) for pattern in patterns]
