"""The core knows no content, and the built-in content uses only what a user's can. Both are read from the source."""

import ast
from importlib import import_module
from pathlib import Path

from pytest import mark

import footwork as fw
from builder.sources import compiled
from footwork.profile import BUILT_IN_BEHAVIORS, BUILT_IN_MOVES, PRESETS, UNMARKED_BEHAVIORS

PACKAGE = Path(__file__).parents[2] / "src" / "footwork"
CONTENT = ["moves", "weapons", "entities"]
CORE = ["simulation", "combat", "character", "entity", "state", "net", "codec"]
MODULES = [fw, *(import_module(f"footwork.{name}") for name in CONTENT)]
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]
PROMISED = set((Path(__file__).parent / "public.txt").read_text(encoding="utf-8").splitlines())
# `Body.walk`, `run_speed` and `jump_speed`, and `Character.rope`, go by a name, whoever's move has it.
ROLES = {"walk", "jump", "rope.points"}
NAMESAKES = {"hurt", "fall"}  # a method of every behaviour, and the event of walking off an edge


def sources(folders, *others):
    files = [file for folder in folders for file in (PACKAGE / folder).rglob("*.py") if file.name != "__init__.py"]
    files += [PACKAGE / name for name in others]
    return mark.parametrize("file", sorted(files), ids=lambda file: file.relative_to(PACKAGE).as_posix())


def imports(tree):
    """Of footwork's own, as a module and a name."""
    for node in ast.walk(tree):
        assert not (isinstance(node, ast.Import) and "footwork" in ast.unparse(node))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("footwork"):
            yield from ((node.module, alias.name) for alias in node.names)


@sources(CONTENT)
def test_built_in_content_imports_only_public_names(file):
    folder = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
    for module, name in imports(ast.parse(file.read_bytes())):
        if not module.startswith(folder):
            thing = getattr(import_module(module), name)
            is_button = fw.Button.__members__.get(name) == thing  # as a plain int, which is quicker
            assert is_button or any(thing is each for each in PUBLIC), f"{module}.{name}"


@sources(CONTENT)
def test_built_in_content_uses_only_public_members(file):
    """Strict mypy shows that each member exists, and `test_public` that each without an underscore is promised."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "super()"):
            assert not node.attr.startswith("_"), ast.unparse(node)
            if ast.unparse(node.value) == "body":
                assert f"footwork.moves.Body.{node.attr}" in PROMISED
            if ast.unparse(node.value) == "entity":
                assert f"footwork.Entity.{node.attr}" in PROMISED


@sources(CORE, "rate_limit.py")
def test_the_core_names_no_move_weapon_or_behaviour(file):
    tree = ast.parse(file.read_bytes())
    assert [module for module, _ in imports(tree) if module.partition(".")[2].split(".")[0] in CONTENT] == []
    names = {move.name for move in [*BUILT_IN_MOVES, *BUILT_IN_BEHAVIORS, *UNMARKED_BEHAVIORS]} | {
        name for each in PRESETS for name in fw.load_profile(each).weapons
    }
    words = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    assert {word for word in words if word.split(".")[0] in names} <= ROLES | NAMESAKES


def test_compiled_code_unpacks_no_tuple_within_a_tuple():
    """mypyc would box the inner one."""
    for file in compiled():
        for node in ast.walk(ast.parse((PACKAGE / file).read_bytes())):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
                assert not any(isinstance(each, ast.Tuple) for each in node.targets[0].elts), (file, node.lineno)
