"""Which modules are compiled, and which others the compiler reads."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src" / "footwork"

# Each names a module, or a package with all of its sub-folders.
CORE = [
    "arguments",
    "arrays/lockstep",
    "arrays/packed",
    "character",
    "combat",
    "entities",
    "entity",
    "geometry",
    "motor",
    "moves",
    "navigation",
    "simulation",
    "state",
    "weapons",
    "world",
    # A recorder's work for each character, and a server's and a client's for each player.
    "recording/tracks",
    "codec/bits",
    "codec/command",
    "codec/events",
    "net/client/interpolation",
    "net/client/remote_character",
    "net/protocol/dequantize",
    "net/protocol/inputs",
    "net/protocol/quantize",
    "net/protocol/snapshots",
    "net/server/event_feed",
    "net/server/input_queue",
    "net/server/sight",
    "net/server/player",
    "net/server/replication",
    "net/server/snapshot_writer",
    "rate_limit",
]
# The start of the path of each module that a plain tick or a ray runs. These are compiled together, and by a profile.
TICK = re.compile(
    r"arguments|arrays|character/(actor|body\.|character|input)|geometry/(?!shapes|box|rot|trees/dyn)|simulation/sim"
    r"|motor/(fly|foot|motor|open|probe|rid|travel|walk)|moves/(crouch|jump|walk)|world/(ray|world|layout/fixed)"
)


def compiled(package: Path = PACKAGE) -> list[str]:
    """The files to compile, as paths within the package."""
    files = [file for name in CORE for pattern in (f"{name}.py", f"{name}/**/*.py") for file in package.glob(pattern)]
    return sorted(file.relative_to(package).as_posix() for file in files if file.name != "__init__.py")


def inputs(package: Path = PACKAGE) -> dict[str, bytes]:
    """The compiled files and all that they import, since mypyc builds in the types and constants found there."""
    found: dict[str, bytes] = {}
    waiting = compiled(package)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = (package / name).read_bytes()
            waiting += _imported(package, ast.parse(found[name], package / name))
    return dict(sorted(found.items()))


def _imported(package: Path, tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = node.module if isinstance(node, ast.ImportFrom) else alias.name
                if file := _file_of(package, f"{module}.{alias.name}") or _file_of(package, f"{module}"):
                    yield file


def _file_of(package: Path, module: str) -> str | None:
    top, *parts = module.split(".")
    if top == "footwork":
        for name in ("/".join([*parts, "__init__.py"]), "/".join(parts) + ".py"):
            file = package / name
            # Listing the folder tells the class `Input` from input.py where file names ignore case.
            if file.is_file() and file.name in os.listdir(file.parent):
                return name
    return None
