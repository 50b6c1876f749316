from pathlib import Path

import pytest

import footwork

SOURCE = Path(__file__).parents[1] / "src" / "footwork"


def pytest_sessionstart():
    """The tests run on the installed package, so it must be this source."""
    installed = Path(footwork.__file__).parent
    for file in SOURCE.rglob("*.py"):
        twin = installed / file.relative_to(SOURCE)
        if not twin.exists() or twin.read_bytes() != file.read_bytes():
            raise pytest.UsageError(f"{twin} is not {file}; `python run.py test` installs the source again")


def pytest_report_header():
    return f"footwork: {'compiled' if footwork.COMPILED else 'interpreted'}, in {Path(footwork.__file__).parent}"
