"""Prints the docstrings and signatures of some modules as JSON. It imports them, from the working folder."""

import inspect
import json
import sys
from importlib import import_module
from typing import Any
from unittest.mock import patch


def literal(value: object) -> str:
    """A compiled function's signature is text that holds only literals, so a named constant is given by its value."""
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return repr(value).replace("inf", "1e999").replace("nan", "...")
    if isinstance(value, int) and not isinstance(value, bool):
        return repr(int(value))
    return ascii(value) if value is None or type(value) in (bool, str, bytes) else "..."


class Verbatim(str):
    def __repr__(self) -> str:
        return str(self)


def signature(thing: Any, method: bool = False) -> str | None:
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # a class that inherits a built-in constructor
        return None
    bare = [
        inspect.Parameter(
            each.name, each.kind, default=each.empty if each.default is each.empty else Verbatim(literal(each.default))
        )
        for each in parameters
    ]
    return str(inspect.Signature(bare)).replace("(", "($" if method else "(", 1)


def members(owner: Any, module: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, member in vars(owner).items():
        function = member.__func__ if isinstance(member, staticmethod | classmethod) else member
        if isinstance(member, property):
            found[name] = {"doc": member.__doc__}
        elif inspect.isfunction(function):
            method = inspect.isclass(owner) and not isinstance(member, staticmethod)
            found[name] = {"doc": function.__doc__, "signature": signature(function, method)}
        elif inspect.isclass(member) and (member.__module__, member.__qualname__) == (module, name):
            found[name] = {"doc": member.__doc__, "signature": signature(member), "members": members(member, module)}
    return found


if __name__ == "__main__":
    sys.path[0] = ""
    # The protocol asks for footwork's version as it loads, and a wheel is built before anything is installed.
    with patch("importlib.metadata.version", return_value="0"):
        modules = {name: import_module(name) for name in sys.argv[1:]}
    print(json.dumps({name: {"doc": each.__doc__, "members": members(each, name)} for name, each in modules.items()}))
