"""Points the Python that runs this at the present source, with a compiled core. run.py runs it in .venv.

python -m builder optimised   with the optimised core
python -m builder quick       with the quick one, unless the optimised one is kept
python -m builder kept        with the best that is kept, or interpreted
python -m builder ahead       only compiles both, for next time
"""

import os
import sys
import sysconfig
from pathlib import Path

from builder import sources
from builder.cores import CORES, Core, mirror
from builder.lock import locked, say

# Read before the editable install's file, whose name sorts later, so this folder comes before src.
POINTER = Path(sysconfig.get_path("purelib"), "__core_of_footwork.pth")


def use(core: Core | None) -> None:
    with locked(CORES / "use.lock", "copying"):
        if core is None:
            POINTER.unlink(missing_ok=True)
            return
        mirror(sources.PACKAGE, core.folder / "footwork")
        core.folder.touch()
        POINTER.with_suffix(".new").write_text(f"{core.folder}\n", encoding="locale")
        POINTER.with_suffix(".new").replace(POINTER)


def main(wanted: str) -> None:
    inputs = sources.inputs()
    optimised, quick = Core(inputs, quick=False), Core(inputs, quick=True)
    if wanted == "ahead":
        if sys.platform != "win32":
            os.nice(19)
        if not optimised.folder.exists() and quick.build():
            optimised.build()
        return
    core = optimised if wanted == "optimised" or optimised.folder.exists() else quick
    ready = core.folder.exists() if wanted == "kept" else core.build()
    use(core if ready else None)
    if wanted == "kept" and not ready:
        say("starting interpreted; with a C compiler, the core compiles while you play, for next time")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
