"""Writes the stubs by which an editor knows each built-in move's settings. Run it after changing one."""

import ast
import dataclasses
from importlib import import_module
from pathlib import Path

from footwork.state.fields import example_of

PACKAGE = Path(__file__).parents[1] / "src" / "footwork"
MODULES = ["moves", "weapons"]


def stub(name: str) -> str:
    """The module's own imports, but that a class which takes its `Settings` as keywords says so."""
    module = import_module(f"footwork.{name}")
    imports, classes = ["# Written by tools/stubs.py."], []
    for node in ast.parse((PACKAGE / name / "__init__.py").read_text(encoding="utf-8")).body:
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            thing = getattr(module, alias.name)
            fields = dataclasses.fields(thing.Settings) if hasattr(thing, "Settings") else ()
            imports.append(f"from {node.module} import {alias.name} as {'_' * bool(fields)}{alias.name}")
            if fields:
                keywords = "".join(f"        {_keyword(field)},\n" for field in fields)
                signature = f"    def __init__(\n        self,\n        *,\n{keywords}    ) -> None: ...\n"
                classes.append(f'class {alias.name}(_{alias.name}):\n    """{thing.__doc__}"""\n\n{signature}')
    return "\n".join([*imports, "", *classes, f"__all__ = {module.__all__}", ""])


def _keyword(field: dataclasses.Field) -> str:
    return f"{field.name}: {type(example_of(field)).__name__} = {example_of(field)!r}"


if __name__ == "__main__":
    for each in MODULES:
        (PACKAGE / each / "__init__.pyi").write_text(stub(each), encoding="utf-8")
