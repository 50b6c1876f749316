"""What a core is made from, when it is made again, and what the build adds to mypyc's work."""

import shutil
import subprocess
import sys

import pytest

from builder import compiler, docstrings, sources
from builder.cores import Core, mirror
from builder.lock import locked

SAMPLE = r'''"""A sample."""
from enum import IntFlag
from math import inf
from typing import Final

from footwork.argument_types import Checked

DOWN: Final = (0.0, -1.0)


class Colour(IntFlag):
    """Not a native class."""

    RED = 1


class Lamp:
    @staticmethod
    def aim(at: tuple[float, float] = DOWN, /, *more: int, reach: float = -inf, colour: int = Colour.RED) -> None:
        """90° "down"??/ or \\ {up};"""

    @classmethod
    def make(cls, name: str = "é") -> None:
        """Makes one."""

    def __init__(self) -> None:
        self._power = 0.0

    @property
    def power(self) -> float:
        """In watts."""
        return self._power

    @power.setter
    def power(self, power: Checked[float]) -> None:
        if not isinstance(power, float):
            raise ValueError("its own check")
        self._power = power


def echo(lamp: Checked[Lamp], size: Checked[float] = 0.0, *, count: Checked[int] = 1,
         name: Checked[str | None] = None, at: Checked[tuple[float, float]] = (0.0, 1.0)) -> object:
    return [lamp, size, count, name, at]


def lit(lamp: Checked[Lamp]) -> float:
    if not isinstance(lamp, Lamp):
        raise ValueError("its own check")
    return lamp.power


def strict(lamp: Lamp) -> None:
    pass
'''


@pytest.fixture
def package(tmp_path):
    files = {
        "__init__.py": "from footwork import game",
        "errors.py": "from footwork.limits import MOST",
        "game.py": "",
        "limits/__init__.py": "MOST = 1",
        "moves/__init__.py": "",
        "moves/rope/swing.py": "from footwork import errors",
        "simulation/tick.py": "import math",
    }
    for name, text in files.items():
        (tmp_path / "footwork" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "footwork" / name).write_text(text)
    return tmp_path / "footwork"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """Evaluates an expression beside SAMPLE, compiled, and gives the result or the error as text."""
    scratch = tmp_path_factory.mktemp("sample")
    if not compiler.works(scratch):
        pytest.skip("needs a C compiler")
    inputs = {"argument_types.py": (sources.PACKAGE / "argument_types.py").read_bytes(), "sample.py": SAMPLE.encode()}
    core = compiler.compile_core(scratch, inputs, ["sample.py"], quick=True, earlier=[])
    shutil.copy(sources.PACKAGE / "argument_types.py", core / "footwork")
    (core / "footwork" / "__init__.py").touch()

    def evaluate(expression):
        code = f"import inspect; from footwork import sample; from footwork.sample import *; print({expression})"
        result = subprocess.run([sys.executable, "-Xutf8", "-c", code], cwd=core, capture_output=True, encoding="utf-8")
        return (result.stdout or result.stderr).splitlines()[-1]

    return evaluate


def test_the_core_is_found_in_sub_folders_and_leaves_out_packages_own_files(package):
    assert sources.compiled(package) == ["moves/rope/swing.py", "simulation/tick.py"]


@pytest.mark.parametrize(
    ("edited", "compiles"),
    [("moves/rope/swing.py", True), ("entity/new.py", True), ("errors.py", True), ("limits/__init__.py", True)]
    + [("game.py", False), ("__init__.py", False), ("moves/__init__.py", False)],
)
def test_only_an_edit_to_the_core_or_what_it_imports_needs_another_core(package, edited, compiles):
    before = Core(sources.inputs(package), quick=True).folder
    (package / edited).parent.mkdir(exist_ok=True)
    with (package / edited).open("a") as file:
        file.write("\nMOST = 2")
    assert (Core(sources.inputs(package), quick=True).folder != before) == compiles


def test_other_flags_or_tools_need_another_core(monkeypatch):
    folders = [Core({}, quick=True).folder, Core({}, quick=False).folder]
    monkeypatch.setenv("CFLAGS", "-DOTHER")
    folders.append(Core({}, quick=True).folder)
    monkeypatch.setattr("builder.cores.version", lambda _: "0")
    folders.append(Core({}, quick=True).folder)
    monkeypatch.setattr(sys, "version", "0")
    folders.append(Core({}, quick=True).folder)
    assert len(set(folders)) == 5


def test_the_copy_beside_a_core_follows_edits_and_removals_and_keeps_what_was_built(package, tmp_path):
    copy = tmp_path / "copy"
    mirror(package, copy)
    (copy / "errors.so").touch()
    (package / "game.py").unlink()
    (package / "errors.py").write_text("edited")
    mirror(package, copy)
    assert sorted(file.name for file in copy.glob("*.*")) == ["__init__.py", "errors.py", "errors.so"]
    assert (copy / "errors.py").read_text() == "edited"


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("echo(None)", "[None, 0.0, 1, None, (0.0, 1.0)]"),
        ("echo('a', 2, count=0.5, name=3, at=[4])", "['a', 2, 0.5, 3, [4]]"),
        ("lit(Lamp())", "0.0"),
        ("lit('a')", "ValueError: its own check"),
        ("setattr(lamp := Lamp(), 'power', 2.0) or lamp.power", "2.0"),
        ("setattr(Lamp(), 'power', 'a')", "ValueError: its own check"),
        ("strict('a')", "TypeError: footwork.sample.Lamp object expected; got str"),
    ],
)
def test_a_checked_parameter_reaches_its_compiled_function_untouched(sample, expression, result):
    assert sample(expression) == result


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("sample.__doc__, Colour.__doc__, Lamp.__doc__", "A sample. Not a native class. None"),
        ("Lamp.power.__doc__, Lamp.make.__doc__, lit.__doc__", "In watts. Makes one. None"),
        ("Lamp.aim.__doc__", '90° "down"??/ or \\ {up};'),
        ("inspect.signature(Lamp.aim)", "(at=(0.0, -1.0), /, *more, reach=-inf, colour=1)"),
        ("inspect.signature(Lamp.make), inspect.signature(Lamp)", "(name='é') ()"),
    ],
)
def test_docstrings_and_signatures_of_each_kind_survive_compiling(sample, expression, result):
    assert sample(expression) == result


C_MODULE = """static PyMethodDef amodule_methods[] = {
    {"f", (PyCFunction)f, METH_FASTCALL | METH_KEYWORDS, PyDoc_STR(NULL)},
};
static struct PyModuleDef amodule = {
    PyModuleDef_HEAD_INIT,
    "a",
"""


@pytest.mark.parametrize("changed", ["PyDoc_STR", "PyMethodDef", "PyModuleDef"])
def test_the_build_fails_if_mypyc_comes_to_write_other_c(tmp_path, changed):
    file, modules = tmp_path / "a.c", {"a": {"members": {"f": {"doc": "Its words."}}}}
    file.write_text(C_MODULE)
    docstrings.add_to_c([file], modules)
    assert 'PyDoc_STR("Its words.")' in file.read_text()
    file.write_text(C_MODULE.replace(changed, "Other"))
    with pytest.raises(RuntimeError, match="doesn't fit"):
        docstrings.add_to_c([file], modules)


def test_an_interrupted_build_keeps_nothing_and_a_finished_one_is_not_repeated(tmp_path, monkeypatch):
    outcomes = [KeyboardInterrupt, None]

    def compile_core(scratch, *_):
        (scratch / "core" / "footwork").mkdir(parents=True)
        if error := outcomes.pop(0):
            raise error
        return scratch / "core"

    monkeypatch.setattr("builder.cores.CORES", tmp_path)
    monkeypatch.setattr(compiler, "works", lambda _: True)
    monkeypatch.setattr(compiler, "compile_core", compile_core)
    core = Core({"a.py": b""}, quick=True)
    with pytest.raises(KeyboardInterrupt):
        core.build()
    assert not core.folder.exists()
    assert (core.build(), core.build(), outcomes) == (True, True, [])


def test_a_second_command_waits_for_the_first(tmp_path):
    code = "import pathlib, sys, builder.lock as lock\nwith lock.locked(pathlib.Path(sys.argv[1]), 'x'): print('mine')"
    command = [sys.executable, "-c", code, tmp_path / "lock"]
    with locked(tmp_path / "lock", "x"):
        second = subprocess.Popen(command, cwd=sources.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert b"waiting for another command" in second.stdout.readline()
    assert second.communicate(timeout=60)[0].strip() == b"mine"
