"""Turns sources into extension modules, with mypyc and the C compiler."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

from builder import docstrings
from builder.cross.toolchain import Toolchain
from builder.lock import say

# A fused multiply-add rounds once where Python rounds twice, so it would change the bits.
MSVC_FLAGS = ["/fp:precise"]
GCC_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-finline-limit=400", "-Wno-error", "-g0"]
# Python's own flags turn this warning on, and looking for it in so long a file takes minutes.
GCC_FLAGS += ["-Wno-misleading-indentation"]
MYPY_OPTIONS = ["--config-file=", "--follow-imports=silent", "--no-site-packages", f"--cache-dir={os.devnull}"]
JOBS = min(os.cpu_count() or 1, 8)


class BuildInParallel(build_ext):
    def build_extension(self, ext: Any) -> None:
        """setuptools compiles one extension's files one at a time."""

        def compile_one(source: str) -> list[str]:
            options = {"include_dirs": ext.include_dirs, "extra_postargs": ext.extra_compile_args}
            return list(self.compiler.compile([source], self.build_temp, **options))

        with ThreadPoolExecutor(JOBS) as pool:
            others = pool.map(compile_one, ext.sources[1:])
            ext.extra_objects = compile_one(ext.sources[0]) + [file for files in others for file in files]
        ext.sources = []
        super().build_extension(ext)


def works(scratch: Path) -> bool:
    with chdir(scratch):
        Path("probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        try:
            _build([Extension("probe", ["probe.c"])], "probe")
        except (BaseError, CCompilerError, OSError) as error:
            say(f"no working C compiler ({error}), so the core will run interpreted")
            return False
    return True


def compile_core(
    scratch: Path,
    inputs: dict[str, bytes],
    names: list[str],
    quick: bool,
    earlier: list[Path],
    cross: Toolchain | None = None,
) -> Path:
    """Compiles `names`, and returns the folder that holds the result. `earlier` are cores from the same tools."""
    files = {f"footwork.{name.removesuffix('.py').replace('/', '.')}": f"footwork/{name}" for name in names}
    with chdir(scratch):
        _write_sources(inputs)
        modules = docstrings.describe(list(files))
        for module, file in files.items():
            docstrings.add_to_source(Path(file), modules[module])
        _loosen_checked(Path("footwork/argument_types.py"))
        extensions: list[Any] = mypycify(
            [*MYPY_OPTIONS, *files.values()],
            group_name="footwork._core",
            target_dir="c",
            opt_level="1" if quick else "3",
            multi_file=quick,
        )
        library, *shims = extensions
        docstrings.add_to_c([Path(file) for file in library.sources], modules)
        if quick:
            library.sources = _join(library.sources)
            library.include_dirs.append("c/footwork")
        for extension in extensions:
            msvc = any(flag.startswith("/") for flag in extension.extra_compile_args)
            flags = [*MSVC_FLAGS, *["/Od"] * quick] if msvc else [*GCC_FLAGS, *["-Og"] * quick]
            extension.extra_compile_args = extension.extra_compile_args + flags
        build, suffix = (cross.build, cross.suffix) if cross else (_build, EXTENSION_SUFFIXES[0])
        build([library, *(shim for shim in shims if not _reuse(shim, earlier, suffix))], "core")
    return scratch / "core"


def _write_sources(inputs: dict[str, bytes]) -> None:
    """mypyc sees only this copy, so nothing that the core's key leaves out can reach it, nor can an edit meanwhile."""
    for name, source in inputs.items():
        file = Path("footwork", name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(source)
        for folder in file.parents[:-1]:
            (folder / "__init__.py").touch()


def _loosen_checked(file: Path) -> None:
    """A union with Any compiles as a plain object, so a wrong argument reaches its function's own check."""
    if file.exists():
        loose = "import typing; Checked = typing.Union[T, typing.Any]"
        text, count = re.subn(r"(?m)^Checked\b.* = Annotated\[T, .*", loose, file.read_text(encoding="utf-8"))
        if count != 1:
            raise RuntimeError(f"{file} must define Checked on one line, as `Checked = Annotated[T, ...]`")
        file.write_text(text, encoding="utf-8")


def _join(sources: list[str]) -> list[str]:
    """One file for each processor: reading the headers again for each module would double the work."""
    sources = sorted(sources, key=os.path.getsize)
    for job in range(JOBS):
        Path(f"part{job}.c").write_text("".join(f'#include "{source}"\n' for source in sources[job::JOBS]))
    return [f"part{job}.c" for job in range(JOBS)]


def _reuse(shim: Extension, earlier: list[Path], suffix: str) -> bool:
    """A module's own extension only calls into the library, so it depends on nothing but the module's name."""
    file = shim.name.replace(".", "/") + suffix
    for core in earlier:
        if (core / file).exists():
            Path("core", file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(core / file, Path("core", file))
            return True
    return False


def _build(extensions: list[Extension], folder: str) -> None:
    command = BuildInParallel(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = folder, "objects", JOBS
    command.ensure_finalized()
    command.run()
