import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from tiers import quick_tier

import footwork

SOURCE = Path(__file__).parents[1] / "src" / "footwork"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out tests/slow.txt, and most cases of each sweep")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        kept = quick_tier(items)
        config.hook.pytest_deselected(items=list(set(items) - set(kept)))
        items[:] = kept


def pytest_configure():
    """A shell's background job ignores SIGINT, and so would the programs that tests send it to."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """The tests run on the installed package, so it must be this source."""
    installed = Path(footwork.__file__).parent
    for file in SOURCE.rglob("*.py"):
        twin = installed / file.relative_to(SOURCE)
        if not twin.exists() or twin.read_bytes() != file.read_bytes():
            raise pytest.UsageError(f"{twin} is not {file}; `python run.py test` installs the source again")


def pytest_report_header():
    return f"footwork: {'compiled' if footwork.COMPILED else 'interpreted'}, in {Path(footwork.__file__).parent}"


@pytest.fixture(scope="session")
def display():
    missing = [program for program in ("Xvfb", "xdotool") if shutil.which(program) is None]
    if missing:
        give_up = pytest.fail if os.environ.get("FOOTWORK_NEED_DISPLAY") == "1" else pytest.skip
        give_up(f"needs {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb didn't start"
            yield f":{number}"
        finally:
            server.terminate()
