"""Carries the source's docstrings and signatures into compiled code, since mypyc drops them.

mypyc is itself compiled, so its functions can't be replaced. This edits what it reads and the C that it writes.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from mypyc.codegen.cstring import c_string_initializer

Described = dict[str, Any]

STRING = r'NULL|(?:"(?:\\.|[^"\\])*"\s*)+'
MODULE = re.compile(r'^static struct PyModuleDef \w+ = \{\s*PyModuleDef_HEAD_INIT,\s*"([\w.]+)",', re.M)
BLOCK = re.compile(r"^static (PyTypeObject|PyMethodDef|PyGetSetDef) (\w+)(?:\[\])? = \{\n.*?^\};", re.M | re.S)
# For each kind of block: an entry, with its name and its docstring, and a word that each entry has once.
ENTRIES = {
    "PyTypeObject": (rf'(?s)\.tp_name = "(\w+)",.*?\.tp_doc = PyDoc_STR\(({STRING})\)', "PyVarObject_HEAD_INIT"),
    "PyMethodDef": (rf'\{{"(\w+)",[^{{}}]*?PyDoc_STR\(({STRING})\)', "METH_KEYWORDS"),
    "PyGetSetDef": (r'\{"(\w+)",\s*\(getter\)\w+,\s*(?:NULL|\(setter\)\w+),\s*(NULL), NULL\}', "(getter)"),
}
MISFIT = "builder/docstrings.py doesn't fit the C that this mypyc writes"


def describe(modules: list[str]) -> dict[str, Described]:
    command = [sys.executable, str(Path(__file__).with_name("describe.py")), *modules]
    return dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))


def add_to_source(file: Path, module: Described) -> None:
    """A module or class can be given its docstring as it loads, which also serves enums and exceptions."""
    classes = {name: member for name, member in module["members"].items() if "members" in member}
    lines = [f"setattr({name}, '__doc__', {member['doc']!a})" for name, member in classes.items()]
    with file.open("a", encoding="utf-8") as source:
        print("", f"globals()['__doc__'] = {module['doc']!a}", *lines, sep="\n", file=source)


def add_to_c(files: list[Path], modules: dict[str, Described]) -> None:
    """The docstrings of functions and properties, and all signatures, are constants in C tables."""
    seen = []
    for file in files:
        text, done, start = file.read_text(encoding="utf-8"), "", 0
        # A module's tables come before its definition.
        for definition in MODULE.finditer(text):
            done += _fill_module(text[start : definition.end()], modules[definition[1]])
            start = definition.end()
            seen.append(definition[1])
        file.write_text(done + text[start:], encoding="utf-8")
    if sorted(seen) != sorted(modules):
        raise RuntimeError(f"{MISFIT}: found {len(seen)} of {len(modules)} modules")


def _fill_module(text: str, module: Described) -> str:
    blocks = list(BLOCK.finditer(text))
    owners = {block[2]: module for block in blocks if block[1] == "PyTypeObject" or block[2].endswith("module_methods")}
    types = [block[0] for block in blocks if block[1] == "PyTypeObject"]
    if (len(types), len(owners)) != (text.count("PyVarObject_HEAD_INIT"), len(types) + 1):
        raise RuntimeError(f"{MISFIT}: a class or a module's functions weren't found")
    for block_text in types:
        fields = dict(re.findall(r'\.(\w+) = "?(\w+)', block_text))
        # mypyc has classes of its own, for closures.
        owner = module["members"].get(fields["tp_name"], {})
        owners |= {fields[table]: owner for table in ("tp_methods", "tp_getset") if table in fields}
    return BLOCK.sub(lambda block: _fill_block(block[0], block[1], owners.get(block[2], {}).get("members", {})), text)


def _fill_block(text: str, kind: str, members: dict[str, Described]) -> str:
    def fill(entry: re.Match[str]) -> str:
        if entry[1] not in members:
            return entry[0]
        signature, doc = members[entry[1]].get("signature"), members[entry[1]]["doc"] or ""
        doc = f"{entry[1]}{signature}\n--\n\n{doc}" if signature else doc
        string = c_string_initializer(doc.encode()) if doc else "NULL"
        return text[entry.start() : entry.start(2)] + string + text[entry.end(2) : entry.end()]

    pattern, word = ENTRIES[kind]
    filled, count = re.subn(pattern, fill, text)
    if count != text.count(word):
        raise RuntimeError(f"{MISFIT}:\n{text}")
    return filled
