"""Which build runs, and what importing it costs."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import footwork as fw

ROOT = Path(__file__).parents[2]
WALK_SPEED = "import footwork as fw; print(fw.COMPILED, fw.load_profile('basic').moves['walk'].settings.speed)"
compiled_only = pytest.mark.skipif(not fw.COMPILED, reason="this install is interpreted")


def python(*arguments, cwd=None, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, check=True)


def test_the_version_says_which_build_runs():
    assert python("-m", "footwork", "--version").stdout.endswith("(compiled)\n" if fw.COMPILED else "(interpreted)\n")
    assert python("-m", "footwork", "--version", FOOTWORK_INTERPRETED="1").stdout.endswith("(interpreted)\n")


def test_compiled_means_that_the_whole_core_is():
    layers = ("geometry.", "world.", "motor.", "character.", "moves.", "weapons.", "simulation")
    core = [module for name, module in sys.modules.items() if name.startswith(tuple("footwork." + x for x in layers))]
    core = [module for module in core if not module.__file__.endswith("__init__.py")]
    assert len(core) > 30
    assert {module.__file__.endswith(".py") for module in core} == {not fw.COMPILED}


@compiled_only
@pytest.mark.parametrize("recorded", [True, False], ids=["installed", "built by hand"])
def test_a_built_module_never_hides_an_edit(tmp_path, recorded):
    package = Path(shutil.copytree(Path(fw.__file__).parent, tmp_path / "footwork", ignore=lambda *_: ["__pycache__"]))
    assert python("-c", WALK_SPEED, cwd=tmp_path).stdout.split() == ["True", "6.0"]
    walk = package / "moves" / "walk.py"
    walk.write_text(walk.read_text().replace("setting(6.0", "setting(7.0"))
    if not recorded:
        (package / "_built.py").unlink()
    result = python("-c", WALK_SPEED, cwd=tmp_path)
    assert result.stdout.split() == ["False", "7.0"]
    assert ("walk.py has changed since it was compiled" in result.stderr) == recorded


@pytest.mark.skipif(os.name == "nt", reason="MSVC isn't chosen by CC")
def test_a_wheel_from_the_sdist_is_whole_and_with_no_compiler_is_interpreted(tmp_path):
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "MANIFEST.in"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("src/footwork", "builder"):
        shutil.copytree(ROOT / name, tmp_path / name)
    python("-c", "from setuptools import build_meta; build_meta.build_sdist('dist')", cwd=tmp_path)
    shutil.unpack_archive(*(tmp_path / "dist").glob("*.tar.gz"), tmp_path / "unpacked", filter="data")
    (unpacked,) = (tmp_path / "unpacked").iterdir()
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    assert "no working C compiler" in python("-c", build, cwd=unpacked, CC="no-such-compiler").stderr
    (wheel,) = (unpacked / "dist").glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    source = [file for file in (ROOT / "src").rglob("footwork/**/*.*") if file.suffix != ".pyc"]
    assert {".typed", ".tmx", ".glsl"} < {file.suffix for file in source}
    assert [file for file in source if not (tmp_path / "site" / file.relative_to(ROOT / "src")).exists()] == []
    assert python("-c", WALK_SPEED, cwd=tmp_path / "site").stdout.split() == ["False", "6.0"]


def test_importing_loads_no_reader_renderer_or_library():
    code = "import sys; before = set(sys.modules); import footwork; print(*set(sys.modules) - before)"
    loaded = python("-c", code).stdout.split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names <= {"footwork", "mypy_extensions"}
    assert not [
        name
        for name in loaded
        if name.startswith(("footwork.formats", "footwork.game", "footwork.net", "tomllib", "socket"))
    ]
