"""Puts the optimised core in a wheel when a C compiler works. The rest is in pyproject.toml."""

import atexit
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).resolve().parent))

from builder import sources
from builder.cores import Core, is_built

# setuptools would otherwise pack what an earlier build left behind.
scratch = tempfile.mkdtemp(prefix="footwork-build-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
core = Core(sources.inputs(), quick=False) if "bdist_wheel" in sys.argv else None


class CopyCore(build_ext):
    def run(self) -> None:
        assert core is not None
        for file in filter(is_built, core.folder.rglob("*")):
            copy = Path(self.build_lib, file.relative_to(core.folder))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)


setup(
    # Naming any extension marks the wheel as one for this Python and platform.
    ext_modules=[Extension("footwork._core__mypyc", [])] if core is not None and core.build() else [],
    cmdclass={"build_ext": CopyCore},
    options={"build": {"build_base": scratch}},
)
