"""The quick tier leaves no area out, and its list of slow tests stays true."""

import re
from pathlib import Path

from tiers import SLOW

TESTS = {
    (file.parent.name, name)
    for file in Path(__file__).parents[1].rglob("test_*.py")
    for name in re.findall(r"^def (test_\w+)", file.read_text(encoding="utf-8"), re.M)
}


def test_every_name_in_slow_txt_is_a_test():
    assert SLOW - {name for _, name in TESTS} == set()


def test_every_folder_has_a_quick_test():
    assert {folder for folder, name in TESTS if name not in SLOW} == {folder for folder, _ in TESTS}
