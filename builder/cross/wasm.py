"""The core as WebAssembly, for Pyodide."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from builder import sources
from builder.cores import Core
from builder.cross import web_core
from builder.cross.toolchain import Toolchain, environment

PYTHON, EMSCRIPTEN = "python=3.14.2", "emscripten=4.0.9"
FOUR_BYTES = r"SIZEOF_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)"
NATIVE_ONLY = r"HAVE_GCC_ASM_FOR_\w+|HAVE_GCC_UINT128_T|HAVE___UINT128_T|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC"
FLAGS = ["-O2", "-fPIC", "-fvisibility=hidden", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
# emcc's own optimising link doesn't work in conda-forge's build.
LINK = ["wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--export-dynamic", "-s"]
LINK += [
    "--export-if-defined=__wasm_call_ctors",
    "--export-if-defined=__wasm_apply_data_relocs",
    "--compress-relocations",
]


def headers(folder: Path) -> Path:
    """This machine's, as they would be for 32 bits."""
    copy = folder / "include-wasm"
    shutil.copytree(folder / "include" / "python3.14", copy, dirs_exist_ok=True)
    text = re.sub(rf"#define ({FOUR_BYTES}) \d+", r"#define \1 4", (copy / "pyconfig.h").read_text())
    text = re.sub(r"#define ALIGNOF_MAX_ALIGN_T \d+", "#define ALIGNOF_MAX_ALIGN_T 8", text)
    (copy / "pyconfig.h").write_text(re.sub(rf"#define (?:{NATIVE_ONLY}) .*", "", text))
    return copy


def main(arguments: list[str]) -> None:
    """mypyc must run on Pyodide's version of Python, so this starts itself again on one."""
    if not web_core.STDLIB.exists():
        sys.exit("footwork: this needs `npm install` in the clone")
    folder = environment("wasm", PYTHON, EMSCRIPTEN, "pip")
    if Path(sys.prefix) != folder:
        from importlib.metadata import version

        python, tools = folder / "bin" / "python", [f"{name}=={version(name)}" for name in ("mypy", "setuptools")]
        subprocess.run([python, "-m", "pip", "install", "-qq", "--root-user-action=ignore", *tools], check=True)
        path = {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}", "CONDA_PREFIX": str(folder)}
        sys.exit(subprocess.call([python, "-m", "builder.cross", "wasm", *arguments], env=os.environ | path))
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4  # mypyc writes sizes into its C, and reads this as it is imported
    toolchain = Toolchain("wasm", ["emcc"], [f"-I{headers(folder)}", *FLAGS], LINK, [], ".so")
    core = Core(sources.inputs(), False, toolchain)
    core.build()
    web_core.pack({file.relative_to(core.folder).as_posix(): file.read_bytes() for file in core.folder.rglob("*.*")})
