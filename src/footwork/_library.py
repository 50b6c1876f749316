"""In a browser, takes the compiled modules straight from their one library.

mypyc gives each module a small library of its own to do that, and a browser takes milliseconds to load each.
"""

import ctypes
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

LIBRARY = "footwork._core__mypyc"
_pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class LibraryFinder:
    def __init__(self) -> None:
        self._library = import_module(LIBRARY)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if hasattr(self._library, _initialiser(name)) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        name = _initialiser(spec.name)
        pointer = _pointer_in(getattr(self._library, name), f"{LIBRARY}.{name}".encode())
        module: ModuleType = ctypes.PYFUNCTYPE(ctypes.py_object)(pointer)()
        return module

    def exec_module(self, module: ModuleType) -> None:
        """It has run already."""


def _initialiser(module: str) -> str:
    return f"init_{module.replace('.', '___')}"
