"""Adapters cost nothing until they are used, say what they lack, and are all in the manual."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENGINES = ["arcade", "panda3d", "pygame", "ursina"]


def python(source):
    return subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)


def test_importing_footwork_loads_no_engine():
    loaded = python("import sys, footwork; print(*sys.modules)").stdout.split()
    assert "footwork" in loaded
    assert not {*ENGINES, "footwork.adapters"} & set(loaded)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_missing_engine_names_its_extra(engine):
    hide = f"import sys; sys.modules.update(dict.fromkeys({ENGINES}))"
    said = python(f"{hide}\ntry: import footwork.adapters.{engine}\nexcept ImportError as error: print(error)").stdout
    assert len(said.splitlines()) == 1
    assert f"footwork[{engine}]" in said
    assert engine in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_public_name_is_in_the_manual(engine):
    folder = ROOT / "src" / "footwork" / "adapters" / engine
    names = ast.literal_eval((folder / "__init__.py").read_text("utf-8").partition("__all__ = ")[2])
    classes = [node for file in folder.glob("*.py") for node in ast.parse(file.read_text("utf-8")).body]
    classes = [node for node in classes if isinstance(node, ast.ClassDef) and node.name in names]
    names += [node.name for each in classes for node in each.body if isinstance(node, ast.FunctionDef)]
    manual = (ROOT / "docs" / "engines.md").read_text("utf-8")
    assert [name for name in names if name[0] != "_" and not re.search(rf"\b{name}\b", manual)] == []
