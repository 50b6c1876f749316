"""Turns sources into extension modules, with mypyc and the C compiler."""

import copy
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

from builder import docstrings, sources, tuning
from builder.cross.toolchain import Toolchain
from builder.lock import say

# A fused multiply-add rounds once where Python rounds twice, so it would change the bits.
MSVC_FLAGS = ["/fp:precise"]
GCC_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-finline-limit=400", "-Wno-error", "-g0"]
# Python's own flags turn this warning on, and looking for it in so long a file takes minutes.
GCC_FLAGS += ["-Wno-misleading-indentation"]
# To build with counters of the branches taken, and then by their counts. Code that wasn't run is optimised as usual.
COUNT, GUIDE = "-fprofile-generate", ["-fprofile-use", "-fprofile-partial-training"]
# With counts, gcc would copy code until each `min` and `max` was a branch, which slows a ray by up to half.
GUIDE += ["-fno-tracer"]
MYPY_OPTIONS = ["--config-file=", "--follow-imports=silent", "--no-site-packages", f"--cache-dir={os.devnull}"]
MYPY_OPTIONS += ["--disable-error-code=import-not-found"]  # NumPy's types, which are plain objects to the core
JOBS = min(os.cpu_count() or 1, 8)


class BuildInParallel(build_ext):
    """setuptools compiles one extension's files one at a time, and all with the same flags."""

    guided = False

    def build_extension(self, ext: Any) -> None:
        def compile_one(source: str, flags: Sequence[str] = ()) -> str:
            options = {"include_dirs": ext.include_dirs, "extra_postargs": [*ext.extra_compile_args, *flags]}
            return str(self.compiler.compile([source], self.build_temp, **options)[0])

        first, *rest = ext.sources
        guided, ext.sources = self.guided and bool(rest), []
        with ThreadPoolExecutor(max(JOBS - 1, 1)) as pool:
            others = pool.map(compile_one, rest)
            ext.extra_objects = [compile_one(first, [COUNT] * guided), *others]
        if guided:
            super().build_extension(_with_counters(ext))
            _train(Path(self.build_lib))
            compile_one(first, GUIDE)
        super().build_extension(ext)


def works(scratch: Path) -> bool:
    error = _probe(scratch, [])
    if error:
        say(f"no working C compiler ({error}), so the core will run interpreted")
    return not error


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
            opt_level="1" if quick else "2",
            multi_file=True,
        )
        library, *shims = extensions
        docstrings.add_to_c([Path(file) for file in library.sources], modules)
        # Inlining adds half to the size, which a page would have to download.
        library.sources = _join(library.sources, quick, not quick and (cross is None or cross.name != "wasm"))
        library.include_dirs.append("c/footwork")
        for extension in extensions:
            msvc = any(flag.startswith("/") for flag in extension.extra_compile_args)
            flags = [*MSVC_FLAGS, *["/Od"] * quick] if msvc else [*GCC_FLAGS, *["-Og"] * quick]
            extension.extra_compile_args = extension.extra_compile_args + flags
        build, suffix = (cross.build, cross.suffix) if cross else (_build, EXTENSION_SUFFIXES[0])
        build([shim for shim in shims if not _reuse(shim, earlier, suffix)], "core")
        # Only gcc knows these flags, and on Linux what is built can be run.
        if not (quick or cross) and sys.platform == "linux" and not _probe(Path(), [COUNT, GUIDE[1], "-Werror"]):
            _build([library], "core", guided=True)
        else:
            build([library], "core")
    return scratch / "core"


def _probe(scratch: Path, flags: list[str]) -> str:
    """What went wrong in building an empty module, if anything did."""
    with chdir(scratch):
        Path("probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        try:
            _build([Extension("probe", ["probe.c"], extra_compile_args=flags, extra_link_args=flags)], "probe")
        except (BaseError, CCompilerError, OSError) as error:
            return str(error)
    return ""


def _with_counters(library: Any) -> Any:
    counting = copy.copy(library)
    counting.extra_link_args = [*library.extra_link_args, COUNT]
    return counting


def _train(core: Path) -> None:
    """The counts are written beside the object files. They change how the code is laid out, and no result."""
    trial = shutil.copytree(sources.PACKAGE, Path("trial", "footwork"), ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(core / "footwork", trial, dirs_exist_ok=True)
    (trial / "_built.py").write_text("SOURCES = {}\n")
    script = shutil.copy(Path(__file__).with_name("training.py"), "trial")
    subprocess.run([sys.executable, script], env=os.environ | {"FOOTWORK_INTERPRETED": ""}, check=True)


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


def _join(files: list[str], quick: bool, inline: bool) -> list[str]:
    """About one file for each processor: reading the headers again for each module would double the work.

    In an optimised core, the first has all that a plain tick runs.
    """
    files = sorted(files, key=os.path.getsize)
    head, texts = tuning.WHOLE_COUNTS, tuning.pruned([Path(file).read_text(encoding="utf-8") for file in files])
    if inline:
        copies, texts = tuning.inlined([tuning.branchless(text) for text in texts])
        head += f'#include "__native_internal__core.h"\n{tuning.CHOICES}{copies}'
    for file, text in zip(files, texts, strict=True):
        Path(file).write_text(text, encoding="utf-8")
    own = [file for file in files if "__native_footwork___" in file]
    tick = [file for file in own if not quick and sources.TICK.match(file.split("___", 1)[1].replace("___", "/"))]
    rest, count = [file for file in files if file not in tick], max(JOBS - bool(tick), 1)
    parts = [part for part in [tick, *[rest[job::count] for job in range(count)]] if part]
    for job, part in enumerate(parts):
        Path(f"part{job}.c").write_text(head + "".join(f'#include "{file}"\n' for file in part), encoding="utf-8")
    return [f"part{job}.c" for job in range(len(parts))]


def _reuse(shim: Extension, earlier: list[Path], suffix: str) -> bool:
    """A module's own extension only calls into the library, so it depends on nothing but the module's name."""
    file = shim.name.replace(".", "/") + suffix
    for core in earlier:
        if (core / file).exists():
            Path("core", file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(core / file, Path("core", file))
            return True
    return False


def _build(extensions: list[Extension], folder: str, guided: bool = False) -> None:
    command = BuildInParallel(Distribution({"ext_modules": extensions}))
    command.guided, command.force = guided, True
    command.build_lib, command.build_temp, command.parallel = folder, "objects", JOBS
    command.ensure_finalized()
    command.run()
