"""Packs what makes a page quick, as `core.zip` in the package. It needs Pyodide's version of Python, and `npm install`.

python -m builder.cross.web_core WHEEL   takes the core from a wheel for Pyodide
"""

import py_compile
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from builder import sources

PACKED = sources.PACKAGE / "game" / "page" / "core.zip"
STDLIB = sources.ROOT / "node_modules" / "pyodide" / "python_stdlib.zip"


def bytecode(source: bytes, name: str, optimize: int = 0) -> bytes:
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "module.py")).write_bytes(source)
        py_compile.compile(str(file), f"{file}c", name, doraise=True, optimize=optimize, invalidation_mode=mode)
        return Path(f"{file}c").read_bytes()


def zipped(files: Iterator[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def standard_library() -> Iterator[tuple[str, bytes]]:
    """As bytecode, since compiling it is most of Pyodide's start. Only Pyodide's own reads its docstrings."""
    with zipfile.ZipFile(STDLIB) as library:
        for name in library.namelist():
            if name.endswith(".py"):
                yield f"{name}c", bytecode(library.read(name), name, 0 if "pyodide" in name else 2)
            else:
                yield name, library.read(name)


def contents(built: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    yield from built.items()
    yield "python_stdlib.zip", zipped(standard_library())
    for file in sorted(sources.PACKAGE.rglob("*.py")):  # by its source's checksum, so that none goes stale
        name, source = file.relative_to(sources.PACKAGE.parent).as_posix(), file.read_bytes()
        yield f"bytecode/{zlib.crc32(source)}/{name}c", bytecode(source, name)


def pack(files: dict[str, bytes]) -> None:
    """Of those files, by their paths from the package's parent, the compiler's are taken."""
    built = {name: content for name, content in sorted(files.items()) if name.endswith((".so", "/_built.py"))}
    PACKED.write_bytes(zipped(contents(built)))
    print(f"Wrote {PACKED.relative_to(sources.ROOT)}: {PACKED.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with zipfile.ZipFile(sys.argv[1]) as wheel:
        pack({name: wheel.read(name) for name in wheel.namelist()})
