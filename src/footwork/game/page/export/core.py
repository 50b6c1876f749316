"""The core as WebAssembly, with bytecode for the rest. A release's wheel has it, and `run.py build-web` makes it."""

import ast
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

PACKED = Path(__file__).parents[1] / "core.zip"
PACKAGE = Path(__file__).parents[3]
STDLIB = "python_stdlib.zip"


class WebCore(NamedTuple):
    files: dict[str, bytes]  # by path. With none, the page is interpreted
    news: str  # for the user

    def applied(self, sources: dict[str, bytes]) -> dict[str, bytes]:
        """Each source gives way to its compiled module or to its bytecode, where there is one."""
        built = {name: content for name, content in self.files.items() if name.startswith("footwork/")}
        compiled = {f"{name.partition('.')[0]}.py" for name in built}
        built = {name: content for name, content in built.items() if name.startswith("footwork/_")}  # see _library.py
        for name, source in sources.items():
            bytecode = self.files.get(f"bytecode/{zlib.crc32(source)}/{name}c")
            if name not in compiled:
                built[f"{name}c" if bytecode else name] = bytecode or source
        return built


def web_core(wanted: bool = True) -> WebCore:
    if not wanted:
        return WebCore({}, "The page's core is interpreted.")
    if not PACKED.exists():
        return WebCore({}, "The page's core is interpreted, since this copy of footwork has none as WebAssembly.")
    with zipfile.ZipFile(PACKED) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    built_from = ast.literal_eval(files["footwork/_built.py"].decode().partition("=")[2].strip())
    paths = {PACKAGE / name: checksum for name, checksum in built_from.items()}
    if any(not path.exists() or zlib.crc32(path.read_bytes()) != checksum for path, checksum in paths.items()):
        return WebCore({}, "The page's core is interpreted, since it has been edited after `run.py build-web`.")
    return WebCore(files, "The page's core is compiled.")
