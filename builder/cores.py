"""Keeps compiled cores in build/cores, each under a key of everything that it was made from."""

import hashlib
import os
import shutil
import sys
import sysconfig
import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from builder import sources
from builder.cross.toolchain import Toolchain
from builder.lock import locked, say

CORES = sources.ROOT / "build" / "cores"
KEPT = 8
RECIPE = ("compiler.py", "describe.py", "docstrings.py", "training.py", "tuning.py")
COMPILER_VARIABLES = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "CL", "ARCHFLAGS", "MACOSX_DEPLOYMENT_TARGET")


class Core:
    """The core as its sources now stand. A quick one compiles in a fraction of the time, and runs slower."""

    def __init__(self, inputs: dict[str, bytes], quick: bool, cross: Toolchain | None = None) -> None:
        self.inputs, self.quick, self._cross = inputs, quick, cross
        self.kind = cross.name if cross else "quick" if quick else "optimised"
        python = [sys.version, sysconfig.get_platform(), sysconfig.get_config_var("EXT_SUFFIX"), version("mypy")]
        recipe = [Path(__file__).with_name(name).read_bytes() for name in RECIPE]
        compiler = cross or [os.environ.get(name) for name in COMPILER_VARIABLES]
        self._tools = f"{self.kind}-{_digest(python, recipe, compiler)}"
        self._names = sources.compiled()
        self.folder = CORES / f"{self._tools}-{_digest(inputs, self._names)}"

    def build(self) -> bool:
        """Compiles it unless it is kept already. False if there is no C compiler."""
        if not self.folder.exists():
            with locked(CORES / f"{self.kind}.lock", "compiling"):
                if not self.folder.exists():
                    self._compile()
        return self.folder.exists()

    def _compile(self) -> None:
        from builder import compiler

        scratch = CORES / f"unfinished-{self.kind}"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        if self._cross or compiler.works(scratch):
            say(f"compiling the {self.kind} core, which takes {'under a minute' if self.quick else 'a few minutes'}")
            earlier = list(CORES.glob(f"{self._tools}-*"))
            built = compiler.compile_core(scratch, self.inputs, self._names, self.quick, earlier, self._cross)
            sums = {name: zlib.crc32(source) for name, source in self.inputs.items()}
            (built / "footwork" / "_built.py").write_text(f"SOURCES = {sums!r}\n")
            # One rename, so an interrupted build leaves no half of a core.
            built.rename(self.folder)
            for old in sorted(CORES.glob(f"{self.kind}-*"), key=os.path.getmtime)[:-KEPT]:
                with suppress(OSError):  # Windows won't move a core that is running
                    old.rename(scratch / old.name)
        shutil.rmtree(scratch, ignore_errors=True)


def mirror(source: Path, copy: Path) -> None:
    """Lays the package's files beside a core's own, and leaves unchanged ones alone."""
    wanted = _files(source)
    for name in _files(copy) - wanted:
        (copy / name).unlink()
    for name in wanted:
        content = (source / name).read_bytes()
        if not (copy / name).exists() or (copy / name).read_bytes() != content:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)


def _files(folder: Path) -> set[Path]:
    files = [file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts]
    return {file.relative_to(folder) for file in files if not is_built(file)}


def is_built(file: Path) -> bool:
    """Whether a file of the package comes from the compiler."""
    return file.suffix in (".so", ".pyd") or file.name == "_built.py"


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
