"""What the cross builds share: programs from conda-forge, and a compiler that is driven by hand."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.lock import say
from builder.sources import ROOT

TOOLCHAINS = ROOT / "build" / "toolchains"
# mypyc writes C for the Python that runs it.
PYTHON = f"python={sys.version_info.major}.{sys.version_info.minor}"


def need(packages: str, *programs: str) -> None:
    if missing := [each for each in programs if shutil.which(each) is None]:
        sys.exit(f"footwork: this needs {', '.join(missing)}; on Debian, install: {packages}")


def environment(name: str, *packages: str, platform: str = "") -> Path:
    """It is made once."""
    folder = TOOLCHAINS / "-".join([name, *packages]).replace("=", "")
    if not (folder / "complete").exists():
        need("micromamba, from conda-forge", "micromamba")
        say(f"downloading {' and '.join(packages)} for {name}")
        shutil.rmtree(folder, ignore_errors=True)
        chosen = ["--platform", platform] * bool(platform)
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", folder, *chosen, "-c", "conda-forge", *packages], check=True
        )
        (folder / "complete").touch()
    return folder


@dataclass(frozen=True)
class Toolchain:
    name: str
    compiler: Sequence[str]
    flags: Sequence[str]  # after the usual ones, so that they can undo them
    linker: Sequence[str]
    libraries: Sequence[str]
    suffix: str

    def build(self, extensions: list[Any], folder: str) -> None:
        """As setuptools would."""
        jobs = [(extension, source) for extension in extensions for source in extension.sources]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda job: self._compile(*job), jobs))
            list(pool.map(lambda extension: self._link(extension, Path(folder)), extensions))

    def _compile(self, extension: Any, source: str) -> None:
        includes = [f"-I{each}" for each in extension.include_dirs]
        options = ["-c", "-w", "-DNDEBUG", "-fwrapv", *includes, *extension.extra_compile_args, *self.flags]
        subprocess.run([*self.compiler, *options, source, "-o", _object(source)], check=True)

    def _link(self, extension: Any, folder: Path) -> None:
        file = folder / (extension.name.replace(".", "/") + self.suffix)
        file.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([*self.linker, *map(_object, extension.sources), *self.libraries, "-o", file], check=True)


def _object(source: str) -> str:
    return source.replace("/", "_") + ".o"
