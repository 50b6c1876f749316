"""The core and the tests on Windows's Python, under Wine."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from builder import sources
from builder.cores import Core, mirror
from builder.cross.toolchain import PYTHON, TOOLCHAINS, Toolchain, environment, need
from builder.lock import say

GCC = "x86_64-w64-mingw32-gcc"
PREFIX = TOOLCHAINS / "wine"
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d",
}
TOOLS = ("hypothesis", "numba", "prometheus-client", "psutil", "pytest", "PyYAML")
# These need a browser, or tools that build. Those that need a window skip themselves.
LEFT_OUT = [
    "web/test_web_in_a_browser.py",
    "web/test_web_online.py",
    "web/test_web_controls.py",
    "package/test_build.py",
    "package/test_builder.py",
    "package/test_editor.py",
    "adapters/test_frozen.py",
]
# Wine 8 lacks this, and no wheel that is built from Rust loads without it.
RANDOM = """#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""


def prepared() -> Path:
    """The folder of a Python for Windows, with the dependencies."""
    need("wine wine64 gcc-mingw-w64-x86-64-win32", "wine", GCC)
    folder = environment("windows", PYTHON, platform="win-64")
    project = tomllib.loads((sources.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras, packages = project["optional-dependencies"], folder / "Lib" / "site-packages"
    wanted = [*project["dependencies"], *extras["pygame"], *[each for each in extras["dev"] if each.startswith(TOOLS)]]
    stamp, wants = packages / "installed-for.txt", repr((wanted, project["version"]))
    if not stamp.exists() or stamp.read_text() != wants:
        say("downloading the dependencies for Windows")
        target = ["--target", str(packages), "--python-platform", "windows", "--only-binary", ":all:"]
        subprocess.run(
            [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable, *target, *wanted],
            check=True,
        )
        (packages / "footwork.dist-info").mkdir(exist_ok=True)
        (packages / "footwork.dist-info" / "METADATA").write_text(f"Name: footwork\nVersion: {project['version']}\n")
        # Wine 8 lacks what these two call, in Python 3.12 and later.
        (packages / "sitecustomize.py").write_text("import _winapi\nvars(_winapi).pop('CopyFile2', None)\n")
        (folder / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
        stamp.write_text(wants)
    random = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not random.exists():
        say("setting up Wine")
        for command in (["wineboot", "-i"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(command, env=os.environ | WINE | {"DISPLAY": ""}, check=True, stderr=subprocess.DEVNULL)
        subprocess.run([GCC, "-shared", "-xc", "-", "-ladvapi32", "-o", random], input=RANDOM, text=True, check=True)
    return folder


def python() -> list[str]:
    """The command that runs it, with the present source on a compiled core."""
    folder = prepared()
    library = folder / f"python{sys.version_info.major}{sys.version_info.minor}.dll"
    flags = ["-DMS_WIN64", f"-I{folder / 'include'}"]
    toolchain = Toolchain("windows", [GCC], flags, [GCC, "-shared", "-s"], [str(library), "-static-libgcc"], ".pyd")
    core = Core(sources.inputs(), True, toolchain)
    core.build()
    mirror(sources.PACKAGE, core.folder / "footwork")
    (folder / "Lib" / "site-packages" / "footwork.pth").write_text(f"Z:{core.folder}\n")
    return ["env", *[f"{name}={value}" for name, value in WINE.items()], "wine", str(folder / "python.exe")]


def run(command: list[str]) -> int:
    """Python under Wine can't start with a terminal or a file for its streams, so it gets pipes."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        while data := os.read(process.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), data)
    return process.returncode


def main(arguments: list[str]) -> None:
    """The arguments are pytest's. First, a client there plays on a server here."""
    wine = python()
    if arguments[:1] == ["--run"]:
        sys.exit(run([*wine, *arguments[1:]]))
    subprocess.run([sys.executable, sources.ROOT / "tests" / "across_platforms.py", *wine], check=True)
    # Wine gets no display, browser or engine, whatever the tests on Linux must have.
    for name in ["DISPLAY", *[name for name in os.environ if name.startswith("FOOTWORK_NEED_")]]:
        os.environ.pop(name, None)
    options = ["-p", "no:cacheprovider", "--numprocesses=logical", "--dist=worksteal", "--color=no"]
    options += ["-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true"]
    sys.exit(run([*wine, "-m", "pytest", *options, *[f"--ignore=tests/{each}" for each in LEFT_OUT], *arguments]))
