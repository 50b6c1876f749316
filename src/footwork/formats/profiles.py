"""Reads a profile from a TOML file."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.errors import ProfileError
from footwork.profile import from_tables

MAX_BYTES = 100_000


def read_profile(path: Path, own_moves: Sequence[type[Move[Any, Any]]]) -> Profile:
    try:
        if not path.is_file():
            raise ProfileError("it is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise ProfileError(f"it is over the limit of {MAX_BYTES:,} bytes for a profile")
        return from_tables(tomllib.loads(path.read_text(encoding="utf-8-sig")), own_moves)
    except UnicodeDecodeError:
        raise ProfileError(f"{path}: it isn't UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise ProfileError(f"{path}: it is nested too deeply to be a profile") from None
    except OSError as error:
        raise ProfileError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise ProfileError(f"{path}: it isn't valid TOML: {error}") from None
    except ProfileError as error:
        raise ProfileError(f"{path}: {error}") from None
