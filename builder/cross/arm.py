"""The core on 64-bit ARM, under qemu."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from builder import sources
from builder.cores import Core, mirror
from builder.cross.toolchain import PYTHON, Toolchain, environment, need

GCC = "aarch64-linux-gnu-gcc"


def result_with(toolchain: Toolchain, python: Path) -> str:
    core = Core(sources.inputs(), False, toolchain)
    core.build()
    mirror(sources.PACKAGE, core.folder / "footwork")
    emulated = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", str(python), f"{sources.ROOT}/tests/whole_run.py"]
    paths = {"PYTHONPATH": str(core.folder), "PATH": "/usr/bin"}
    return subprocess.run(emulated, env=paths, stdout=subprocess.PIPE, text=True).stdout.strip()


def main(arguments: list[str]) -> None:
    """It must give the pinned checksum, and must not if the compiler may fuse a multiply with an add."""
    need("qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross", "qemu-aarch64", GCC)
    folder = environment("arm", PYTHON, "mypy_extensions", platform="linux-aarch64")
    (headers,) = (folder / "include").glob("python3*")
    ours = Toolchain("arm", [GCC], ["-O2", "-fPIC", f"-I{headers}"], [GCC, "-shared"], [], ".so")
    fused = replace(ours, name="fused", flags=[*ours.flags, "-ffp-contract=fast"])
    results = [result_with(each, folder / "bin" / "python3") for each in (ours, fused)]
    print(f"With our flags: {results[0]}\nWith fused multiply-adds: {results[1]}")
    if [each.partition(", ")[2] for each in results] != ["compiled, as pinned", "compiled, wrong"]:
        sys.exit("footwork: the first must be as pinned, and the second must not")
