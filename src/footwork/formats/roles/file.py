"""Reads and drafts the roles file: `cave.roles.toml`, beside `cave.tmx`. It is a stored format."""

import json
import os
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from footwork import arguments
from footwork.errors import FootworkError, LevelError, brief, printable, suggestion
from footwork.formats.files import read_file
from footwork.formats.report import Guess, Report
from footwork.formats.roles.table import Choices

VERSION = 1
MAX_BYTES = 16 * 2**20
KEYS = ("version", "scale", "roles")
HEADING = """\
# What each thing in {level} is. These were guesses, so correct any that are wrong.
# The roles: solid, one_way, hazard, climbable, checkpoint, goal, spawn, decor (left out), or any other mark.
"""


def roles_path(level: Path) -> Path:
    return level.with_suffix(".roles.toml")


def with_roles_file(choices: Choices, level: Path, report: Report) -> Choices:
    path = roles_path(level)
    if not os.path.lexists(path):
        # Notepad adds its own ending.
        for name in filter(
            lambda name: os.path.lexists(level.with_name(name)), [f"{path.name}.txt", f"{level.name}.roles.toml"]
        ):
            report.doubt(f"{brief(name)} isn't read; call it {brief(path.name)}")
        return choices
    try:
        tables = _tables(path)
        scale = arguments.number(tables["scale"], "scale", 1e-6, 1e6) if "scale" in tables else None
        roles = tables.get("roles", {})
        arguments.require(isinstance(roles, dict), roles, "roles", "a table")
        for key, role in roles.items():
            hint = "; put a name with a dot in quotes" * isinstance(role, dict)
            if not isinstance(role, str):
                raise LevelError(f'the role of {brief(key)} must be text, like "solid", not {brief(role)}{hint}')
    except FootworkError as error:
        raise LevelError(f"{path.name}: {error}") from None
    return replace(choices, scale=choices.scale or scale, stored_roles=roles, roles_file=path.name)


def _tables(path: Path) -> dict[str, Any]:
    try:
        tables = tomllib.loads(read_file(path, MAX_BYTES).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise LevelError("it isn't UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise LevelError("it is nested too deeply") from None
    except ValueError as error:
        raise LevelError(f"it isn't valid TOML: {error}") from None
    version = arguments.whole(tables.get("version", 1), "version", 1, 2**31)
    if version > VERSION:
        raise LevelError(f"it is of version {version}, and this release reads up to {VERSION}; upgrade footwork")
    for key in tables:
        if key not in KEYS:
            advice = "a role goes under the line [roles]" if isinstance(tables[key], str) else suggestion(key, KEYS)
            raise LevelError(f"it has an unknown key {brief(key)}; {advice}")
    return tables


def write_draft(level: Path, scale: float | None, report: Report) -> Path:
    """It keeps the level as it was read, and never replaces a file."""
    path = roles_path(level)
    lines = [HEADING.format(level=printable(level.name)), f"version = {VERSION}"]
    if report.likely_scale is not None:
        lines.append(f"scale = 1.0  # {report.likely_scale:g} would make a solid cell one metre")
    elif scale is not None:
        lines.append(f"scale = {scale!r}")
    lines += ["", "[roles]", *map(entry_for, report.guesses), ""]
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write("\n".join(lines))
    except FileExistsError:
        raise FootworkError(f"{printable(str(path))} exists; add the guesses to it, or delete it first") from None
    except OSError as error:
        raise FootworkError(f"can't write {printable(str(path))}: {error.strerror}") from None
    return path


def entry_for(guess: Guess) -> str:
    return f"{_quoted(guess.pattern)} = {_quoted(guess.role)}  # {printable(guess.why)}"


def _quoted(text: str) -> str:
    # JSON can hold half of a surrogate pair, and TOML can't, so a wildcard stands for it.
    whole = text.encode(errors="replace").decode()
    quoted = json.dumps(whole, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in quoted)
