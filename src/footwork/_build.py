"""Lets the compiled core run only while its sources are the ones that it was built from.

Python prefers a built module to the source beside it, which would hide an edit.
"""

import os
import sys
import warnings
import zlib
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path


class SourceFinder:
    """Finds footwork's modules among source files alone."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("footwork.") or not path:
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


def _build_is_current() -> bool:
    try:
        built_from: dict[str, int] = import_module("footwork._built").SOURCES
    except ModuleNotFoundError:
        return False
    for name, checksum in built_from.items():
        source = Path(__file__).parent / name
        # A frozen application ships no sources, so it has none to edit.
        if source.exists() and zlib.crc32(source.read_bytes()) != checksum:
            warnings.warn(
                f"{source} has changed since it was compiled, so footwork runs interpreted; reinstall it to compile",
                stacklevel=1,
            )
            return False
    return True


COMPILED = os.environ.get("FOOTWORK_INTERPRETED") != "1" and _build_is_current()
if not COMPILED:
    sys.meta_path.insert(0, SourceFinder())
elif sys.platform == "emscripten":
    sys.meta_path.insert(0, import_module("footwork._library").LibraryFinder())
