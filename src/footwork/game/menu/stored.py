"""The file that keeps a player's keys, buttons and settings."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from footwork import arguments
from footwork.errors import FootworkError, brief, printable, suggestion
from footwork.game.controls.bindings import ACTIONS, SHARING, Bindings
from footwork.game.menu.names import BINDABLE

MOTIONS = ("camera_roll", "weapon_bob", "camera_kick", "camera_turn")  # that can be turned off
SENSITIVITIES = ("mouse_sensitivity", "stick_sensitivity")
# The settings in each table of the file. Those with a range are numbers, and the rest are on or off.
SETTINGS = {"look": (*SENSITIVITIES, "invert", *MOTIONS), "sound": ("volume",)}
RANGES = {**dict.fromkeys(SENSITIVITIES, (0.05, 20.0)), "volume": (0.0, 1.0)}


def bindings_file() -> Path:
    return user_config_path("footwork", appauthor=False, roaming=True) / "controls.toml"


def read_bindings(path: Path) -> Bindings:
    """The defaults if there is no file. Raises `FootworkError` for one that is unusable."""
    try:
        return _from_tables(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        return Bindings()
    except OSError as error:
        problem = str(error.strerror)
    except (ValueError, RecursionError) as error:
        problem = f"it isn't valid TOML: {error}"
    except FootworkError as error:
        problem = str(error)
    raise FootworkError(printable(f"{path}: {problem}"))


def save_bindings(bindings: Bindings, path: Path) -> None:
    """Raises `FootworkError` rather than replace a file that it can't read, which is someone's work."""
    read_bindings(path)
    settings = {name: {key: getattr(bindings, key) for key in keys} for name, keys in SETTINGS.items()}
    lines = []
    for name, table in (settings | bindings.bound).items():
        lines += [f"[{name}]", *[f"{key} = {json.dumps(value)}" for key, value in table.items()], ""]
    try:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        draft.write_text("\n".join(lines), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise FootworkError(printable(f"{path}: {error.strerror}")) from None


def _from_tables(tables: dict[str, Any]) -> Bindings:
    bindings = Bindings()
    for name, table in tables.items():
        if name not in SETTINGS and name not in BINDABLE:
            raise FootworkError(f"there is no table {brief(name)}; {suggestion(name, [*SETTINGS, *BINDABLE])}")
        arguments.require(isinstance(table, dict), table, name, f"a table, like [{name}]")
        if name in SETTINGS:
            _read_settings(bindings, name, table)
        else:
            chosen = {action: _names(name, action, value) for action, value in table.items()}
            # A default gives way to a choice, so an action added by a later version can't take a player's key.
            taken = {each for action, names in chosen.items() for each in names if action not in SHARING}
            for action, names in bindings.bound[name].items():
                free = [each for each in names if action in SHARING or each not in taken]
                bindings.bound[name][action] = chosen.get(action, free)
    return bindings


def _read_settings(bindings: Bindings, name: str, table: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in SETTINGS[name]:
            raise FootworkError(f"[{name}] has no setting {brief(key)}; {suggestion(key, SETTINGS[name])}")
        if key in RANGES:
            value = arguments.number(value, f"[{name}] {key}", *RANGES[key])
        arguments.require(key in RANGES or isinstance(value, bool), value, f"[{name}] {key}", "true or false")
        setattr(bindings, key, value)


def _names(device: str, action: str, value: Any) -> list[str]:
    if action not in ACTIONS:
        raise FootworkError(f"[{device}] has no action {brief(action)}; {suggestion(action, ACTIONS)}")
    names = value if isinstance(value, list) else [value]
    for name in names:
        arguments.require(isinstance(name, str), value, f"[{device}] {action}", "a name in quotes, or a list of them")
        if name not in BINDABLE[device]:
            raise FootworkError(f"[{device}] {action} can't be {brief(name)}; {suggestion(name, BINDABLE[device])}")
    return names
