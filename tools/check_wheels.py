"""Checks that footwork installs from wheels alone, on each platform and each Python that it supports."""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-manylinux_2_28"]
PLATFORMS += ["aarch64-manylinux_2_35"]  # the oldest that raylib has


def problem(platform: str, python: str) -> str:
    target = ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "--python", sys.executable, *target, str(PROJECT)]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


if __name__ == "__main__":
    classifiers = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["classifiers"]
    pythons = [each.rpartition(" ")[2] for each in classifiers if each.startswith("Programming Language")]
    problems = {target: problem(*target) for target in product(PLATFORMS, pythons)}
    for (platform, python), why in problems.items():
        print(f"{platform}, Python {python}: {why or 'wheels for all'}")
    sys.exit(any(problems.values()))
