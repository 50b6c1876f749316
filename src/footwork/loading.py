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
from footwork.world.level import Level

if TYPE_CHECKING:
    from footwork.formats.report import Report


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
    progress: Callable[[str, float], None] | None = None,
) -> Level:
    """Read a glTF, GLB, OBJ, Tiled or LDtk file, or build the built-in level of that name.

    `scale` multiplies the file's lengths; in a map it is the metres to a tile. `solid` names the objects, layers or
    values that are solid, by name or glob pattern in any letter case. `area` names the one level to take from an LDtk
    project. `progress(stage, share)` is called as the work goes on.

    Raises `LevelError` for a file that can't be used, and warns of any geometry or mark that is left out.
    """
    level, report = read_level(source, scale=scale, solid=solid, area=area, progress=progress)
    for loss in report.losses():
        warnings.warn(f"{printable(os.fspath(source))}: {loss}", stacklevel=2)
    return level


def read_level(
    source: str | os.PathLike[str],
    *,
    scale: float | None = None,
    solid: str | Iterable[str] | None = None,
    area: str | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> "tuple[Level, Report]":
    """`load_level`, with a report of what was ignored in place of the warnings."""
    from footwork.formats.report import Report
    from footwork.levels import BUILT_IN

    arguments.path(source, "a level", "a path or a built-in level's name", LevelError)
    arguments.function(progress, "progress", "(stage, share)")
    if area is not None:
        arguments.instance(area, str, "area")
    report = Report()
    if isinstance(source, str) and source in BUILT_IN:
        if scale is not None or solid is not None or area is not None:
            raise LevelError(f"scale, solid and area are for files, and {brief(source)} is a built-in level")
        return BUILT_IN[source](), report

    from footwork.formats.level_file import read_level_file

    path = Path(source)
    factor = None if scale is None else arguments.number(scale, "scale", 1e-6, 1e6)
    patterns = None if solid is None else _patterns(solid)
    try:
        if not path.suffix and not os.path.lexists(path):
            raise LevelError(f"there is no such file or built-in level (built in: {', '.join(BUILT_IN)})")
        return read_level_file(path, factor, patterns, area, report, progress or (lambda stage, share: None)), report
    except FootworkError as error:
        raise LevelError(printable(f"{os.fspath(source)}: {error}")) from None


def _patterns(solid: object) -> list[str]:
    patterns = list(solid) if isinstance(solid, Iterable) and not isinstance(solid, str) else [solid]
    named = patterns and all(isinstance(pattern, str) for pattern in patterns)
    arguments.require(named, solid, "solid", "a name or a pattern, or a list of them")
    return [str(pattern) for pattern in patterns]
