"""Makes .venv, with the dependencies and an editable footwork in it."""

import hashlib
import os
import subprocess
import sys
import tomllib
import venv

from builder.lock import locked, say
from builder.sources import ROOT

VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed-for.txt"


def install(extra: str) -> None:
    """Runs pip only when the Python, the project's metadata or the wanted extras have changed."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project, tools = settings["project"], settings["build-system"]["requires"]
    python, digest = repr((sys.version, str(ROOT))), hashlib.sha256(repr((project, tools)).encode()).hexdigest()
    with locked(ROOT / "build" / "venv.lock", "installing"):
        old_python, old_digest, *extras = STAMP.read_text(encoding="utf-8").splitlines() if STAMP.exists() else ("", "")
        if (old_python, old_digest) == (python, digest) and extra in ("", *extras):
            return
        if old_python != python:
            say("making .venv")
            venv.create(VENV, clear=True, symlinks=os.name != "nt")
        extras = sorted({*extras, extra} & project["optional-dependencies"].keys())
        wanted = project["dependencies"] + [each for name in extras for each in project["optional-dependencies"][name]]
        say("downloading and installing the dependencies in .venv")
        _pip("--prefer-binary", "--no-compile", *tools, *wanted)
        if (old_python, old_digest) != (python, digest):
            say("installing footwork")
            _pip("--no-deps", "--no-build-isolation", "--editable", ".")
        STAMP.write_text("\n".join([python, digest, *extras]), encoding="utf-8")


def _pip(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "--python", str(VENV), "install", "-q", *arguments]
    subprocess.run(command, cwd=ROOT, check=True)
