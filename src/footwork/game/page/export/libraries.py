"""Pyodide and three.js, each at the one version that the page is tested with."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

from footwork.errors import FootworkError, brief

VERSIONS = {"pyodide": "314.0.8", "three": "0.188.0"}
PACKAGES = [f"{name}@{version}" for name, version in VERSIONS.items()]
CDN = {
    "pyodide": f"https://cdn.jsdelivr.net/pyodide/v{VERSIONS['pyodide']}/full/",
    "three": f"https://cdn.jsdelivr.net/npm/three@{VERSIONS['three']}/",
}
FOLDER = "libraries/"
NOTICE = f"""pyodide/ is Pyodide {VERSIONS["pyodide"]}, under the Mozilla Public License 2.0.
It has CPython, under the PSF License. The source and the licences are at https://github.com/pyodide/pyodide.

three/ is three.js {VERSIONS["three"]}. Its licence is beside it.
"""
STDLIB_NOTICE = f"""python_stdlib.zip is that of Pyodide {VERSIONS["pyodide"]}, as bytecode.
It is under the PSF License and the Mozilla Public License 2.0.
The source and the licences are at https://github.com/pyodide/pyodide.
"""


class LibraryFile(NamedTuple):
    package: str
    path: str
    size: int  # for the progress bar, since a server that compresses doesn't say

    @property
    def in_site(self) -> str:
        """Some hosts give `.mjs` a type that a browser won't run."""
        return f"{FOLDER}{self.package}/{self.path.replace('.mjs', '.js')}"


FILES = {
    "loader": LibraryFile("pyodide", "pyodide.mjs", 17_758),
    "runtime": LibraryFile("pyodide", "pyodide.asm.mjs", 1_250_259),
    "wasm": LibraryFile("pyodide", "pyodide.asm.wasm", 9_597_892),
    "stdlib": LibraryFile("pyodide", "python_stdlib.zip", 2_545_550),
    "lock": LibraryFile("pyodide", "pyodide-lock.json", 119_077),
    "three": LibraryFile("three", "build/three.module.js", 675_006),
    "three_core": LibraryFile("three", "build/three.core.js", 1_500_994),
}


def downloads(bundled: bool) -> dict[str, tuple[str, int]]:
    """The address and the size of each."""
    return {
        role: (f"./{file.in_site}" if bundled else CDN[file.package] + file.path, file.size)
        for role, file in FILES.items()
    }


def bundle(folder: Path) -> dict[str, bytes]:
    """The site's copies, from where `npm install` ran, or its `node_modules`."""
    modules = folder if folder.name == "node_modules" else folder / "node_modules"
    remedy = f"to put them there, run: npm install --prefix {shlex.quote(str(modules.parent))} {' '.join(PACKAGES)}"
    try:
        for name, version in VERSIONS.items():
            found = json.loads((modules / name / "package.json").read_bytes())["version"]
            if found != version:
                raise FootworkError(f"--bundle needs {name} {version}, and this is {brief(found)}; {remedy}")
        files = [*FILES.values(), LibraryFile("three", "LICENSE", 0)]
        copies = {file.in_site: (modules / file.package / file.path).read_bytes() for file in files}
    except OSError as error:
        raise FootworkError(f"--bundle can't read {error.filename}: {error.strerror}; {remedy}") from None
    except (ValueError, KeyError, TypeError):
        raise FootworkError(f"--bundle found a damaged package.json; {remedy}") from None
    return copies | {f"{FOLDER}NOTICE.txt": NOTICE.encode()}
