"""Compiles the core with mypyc when a wheel is built and a C compiler works. The rest is in pyproject.toml."""

import atexit
import shutil
import sys
import tempfile
import zlib
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("src/footwork")
CORE = ["arguments.py", "geometry/*.py", "world/*.py", "motor/*.py", "character/*.py", "moves/*.py"]
CORE += ["moves/rope/*.py", "weapons/*.py", "simulation.py", "state/*.py", "codec/bits.py", "codec/command.py"]
CORE += ["simulation/*.py", "combat/*.py", "entity/*.py"]
CORE += [f"net/protocol/{name}.py" for name in ("inputs", "quantize", "rate_limit", "snapshots")]
CORE += [f"net/server/{name}.py" for name in ("input_queue", "player", "replication", "snapshot_writer")]
SOURCES = sorted(path for pattern in CORE for path in PACKAGE.glob(pattern) if path.name != "__init__.py")

# A fused multiply-add rounds once where Python rounds twice, so it would change the bits.
MSVC_FLAGS = ["/fp:precise"]
GCC_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-finline-limit=400", "-Wno-error", "-g0"]

# Nothing from an earlier build can reach this one.
scratch = Path(tempfile.mkdtemp(prefix="footwork-build-"))
atexit.register(shutil.rmtree, scratch, ignore_errors=True)


def compiler_works() -> bool:
    source = scratch / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    command = Distribution({"ext_modules": [Extension("probe", [str(source)])]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch / "probe")
    command.ensure_finalized()
    try:
        command.run()
    except (BaseError, CCompilerError, OSError) as error:
        print(f"footwork: no working C compiler ({error}), so the core will run interpreted", file=sys.stderr)
        return False
    return True


def compiled_core() -> list[Extension]:
    from mypyc.build import mypycify

    # Only the core is checked: the libraries that the rest imports aren't installed while building.
    options = ["--config-file=", "--follow-imports=silent", f"--cache-dir={scratch / 'mypy'}"]
    extensions: list[Extension] = mypycify(
        [*options, *map(str, SOURCES)], group_name="footwork._core", target_dir=str(scratch / "c")
    )
    for extension in extensions:
        msvc = any(flag.startswith("/") for flag in extension.extra_compile_args)
        extension.extra_compile_args = extension.extra_compile_args + (MSVC_FLAGS if msvc else GCC_FLAGS)
    return extensions


class RecordSources(build_py):
    """Notes which sources were compiled, for footwork/_build.py to check at import."""

    def run(self) -> None:
        super().run()
        if self.distribution.ext_modules:
            sums = {path.relative_to(PACKAGE).as_posix(): zlib.crc32(path.read_bytes()) for path in SOURCES}
            Path(self.build_lib, "footwork", "_built.py").write_text(f"SOURCES = {sums!r}\n")


setup(
    ext_modules=compiled_core() if "bdist_wheel" in sys.argv and compiler_works() else [],
    cmdclass={"build_py": RecordSources},
    options={"build": {"build_base": str(scratch / "build"), "parallel": 2}},
)
