"""Writes the stubs by which an editor knows each built-in move's and behaviour's settings."""

import ast
import dataclasses
from importlib import import_module
from pathlib import Path

from footwork.profile import BUILT_IN_BEHAVIORS
from footwork.state.fields import example_of

PACKAGE = Path(__file__).parents[1] / "src" / "footwork"
MODULES = ["entities", "moves", "weapons"]


def stub(name: str) -> str:
    """The module's own imports, but that a class which takes its `Settings` as keywords says so."""
    module = import_module(f"footwork.{name}")
    imports, classes = ["# Written by tools/stubs.py.", "from footwork.argument_types import VectorLike"], []
    for node in ast.parse((PACKAGE / name / "__init__.py").read_text(encoding="utf-8")).body:
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            thing = getattr(module, alias.name)
            fields = dataclasses.fields(thing.Settings) if hasattr(thing, "Settings") else ()
            typed = bool(fields) or thing in BUILT_IN_BEHAVIORS
            imports.append(f"from {node.module} import {alias.name} as {'_' * typed}{alias.name}")
            if typed:
                keywords = "".join(
                    f"        {each},\n" for each in ["self", *"*" * bool(fields), *map(_keyword, fields)]
                )
                signature = f"    def __init__(\n{keywords}    ) -> None: ...\n"
                classes.append(f'class {alias.name}(_{alias.name}):\n    """{thing.__doc__}"""\n\n{signature}')
    return "\n".join([*imports, "", *classes, f"__all__ = {module.__all__}", ""])


def _keyword(field: dataclasses.Field) -> str:
    example = example_of(field)
    return f"{field.name}: {'VectorLike' if isinstance(example, tuple) else type(example).__name__} = {example!r}"


if __name__ == "__main__":
    for each in MODULES:
        (PACKAGE / each / "__init__.pyi").write_text(stub(each), encoding="utf-8")
