"""Sets up .venv with the package as its source now stands, and runs something in it.

python run.py play [...]     or any other footwork command
python run.py test [...]     pytest, on every core; with --quick, only the quick tier
python run.py test-windows [...]  the same on Windows's Python, under Wine
python run.py test-arm       the pinned checksum on ARM, under qemu
python run.py check-wheels   that every dependency has a wheel for every platform
python run.py lint           ruff, mypy and import-linter
python run.py build          only compile the optimised core; with --quick, the one that tests use
python run.py build-web      compile the core as WebAssembly, for `web` and `serve --web`
python run.py bench [...]    the benchmark, with Jolt and Rapier
python run.py bench-online   corrections and bytes on simulated links
python run.py bench-scaling  how cost grows with characters and triangles
python run.py bench-loading  large level files; with --beside PYTHON, in another release too
python run.py bench-crowd    a server with up to 256 clients
python run.py bench-arrays   batches, rays and recording, beside Embree and single calls
python run.py bench-relay    a relay's delay, and the players that it carries
python run.py bench-engines  the Ursina and Arcade controllers among thousands of blocks
python run.py bench-navigation  routes, agents and the solver
python run.py bench-web      an exported page in Chromium
python run.py soak [...]     random play, judged on every tick
python run.py soak-server    a real server with visitors that misbehave
python run.py fuzz [...]     the decoders, with atheris
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("footwork needs Python 3.11 or later")

from builder.environment import SCRIPTS, install
from builder.sources import ROOT

PYTHON = str(SCRIPTS / "python")
BUILDER = [PYTHON, "-m", "builder"]
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal"]
EXTRAS = {"test": "dev", "lint": "dev", "bench": "bench", "soak": "dev", "soak-server": "dev", "fuzz": "fuzz"}
EXTRAS |= {"bench-arrays": "bench", "bench-web": "dev", "bench-relay": "dev", "bench-engines": "arcade ursina"}
CROSS = {"test-windows": "windows", "test-arm": "arm", "build-web": "wasm"}
EXTRAS |= dict.fromkeys(["test-windows", "check-wheels"], "dev")
TOOLS = {
    "bench": "benchmarks/speed.py",
    "bench-arrays": "benchmarks/arrays.py",
    "bench-online": "benchmarks/online.py",
    "bench-scaling": "benchmarks/scaling.py",
    "bench-loading": "benchmarks/loading.py",
    "bench-crowd": "benchmarks/crowd.py",
    "bench-relay": "benchmarks/relay.py",
    "bench-engines": "benchmarks/engines.py",
    "bench-navigation": "benchmarks/navigation.py",
    "bench-web": "benchmarks/web.py",
    "soak": "soak/movement.py",
    "soak-server": "soak/server.py",
    "fuzz": "soak/fuzz.py",
}


def use_core(wanted: str) -> None:
    subprocess.run([*BUILDER, wanted], cwd=ROOT, stdout=sys.stderr, check=True)


@contextmanager
def compiling_meanwhile() -> Iterator[None]:
    """The job has a process group of its own, so that it and its C compilers can be ended together."""
    with (ROOT / "build" / "compiling.log").open("w") as log:
        job = subprocess.Popen([*BUILDER, "ahead"], cwd=ROOT, stdout=log, stderr=log, process_group=0)
    try:
        yield
    finally:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(job.pid)], capture_output=True)
        elif job.poll() is None:
            os.killpg(job.pid, signal.SIGTERM)
        job.wait()


def run(command: str, arguments: list[str]) -> None:
    # pip is told not to compile .venv to bytecode, so each module must be cached when it is first used.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for extra in EXTRAS.get(command, "").split(" "):
        install(extra)
    if command == "lint":
        source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
        for tool, *options in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]):
            subprocess.run([str(SCRIPTS / tool), *options], cwd=ROOT, env=source, check=True)
        for main in ROOT.glob("src/footwork/starters/*/main.py"):
            bases = os.environ | {"MYPYPATH": os.pathsep.join([str(main.parent), str(ROOT / "src")])}
            subprocess.run([SCRIPTS / "mypy", "--explicit-package-bases", main], cwd=ROOT, env=bases, check=True)
    elif command == "build":
        if arguments not in ([], ["--quick"]):
            sys.exit(__doc__)
        use_core("quick" if arguments else "optimised")
    elif command == "test":
        use_core("quick")
        subprocess.run([PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments], cwd=ROOT, check=True)
    elif command in CROSS:
        if command == "test-windows":  # for the server that its client joins
            use_core("quick")
        subprocess.run([PYTHON, "-m", "builder.cross", CROSS[command], *arguments], cwd=ROOT, check=True)
    elif command == "check-wheels":
        subprocess.run([PYTHON, "tools/check_wheels.py"], cwd=ROOT, check=True)
    elif command == "play":
        use_core("kept")
        with compiling_meanwhile():
            subprocess.run([PYTHON, "-m", "footwork", command, *arguments], check=True)
    else:
        use_core("optimised")
        program = [str(ROOT / TOOLS[command])] if command in TOOLS else ["-m", "footwork", command]
        subprocess.run([PYTHON, *program, *arguments], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        run(sys.argv[1], sys.argv[2:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
