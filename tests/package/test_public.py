"""public.txt is what has been promised. A line may be added on purpose, and none may ever go."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROMISED = set((HERE / "public.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def present():
    environment = os.environ | {"FOOTWORK_INTERPRETED": "1"}
    return set(
        subprocess.check_output([sys.executable, HERE / "public_names.py"], env=environment, text=True).splitlines()
    )


def test_nothing_promised_has_gone(present):
    assert PROMISED - present == set()


def test_nothing_has_become_public_unnoticed(present):
    assert present - PROMISED == set()


def test_all_of_it_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in (HERE.parents[1] / "docs").glob("*.md"))
    named = [line for line in PROMISED if not re.search(r"\(\d", line)]  # an argument's place is enough to use it
    words = {re.findall(r"[-a-zA-Z_][-\w]*", re.sub(r" (priority|is) \d+", "", line))[-1] for line in named}
    assert sorted(word for word in words if not re.search(rf"(?<!\w){word}\b", manual)) == []
