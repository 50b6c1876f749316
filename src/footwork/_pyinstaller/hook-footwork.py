"""What a frozen game needs of footwork. PyInstaller can't see a compiled module's imports, or those made by name."""

import ast
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

PACKAGE = Path(__file__).parents[1]
# A game that imports one of these gets it in the usual way. Each would bring in a large library.
OPTIONAL = ("__main__.py", "_library.py", "_pyinstaller", "adapters", "cli", "fleet", "game", "picture", "starters")


def _modules(file: Path) -> list[str]:
    """Its own name, and those that it imports."""
    names = [".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")]
    for node in ast.parse(file.read_bytes()).body:
        names += [each.name for each in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
    return names


_files = [file for file in PACKAGE.rglob("*.py") if file.relative_to(PACKAGE).parts[0] not in OPTIONAL]
hiddenimports = sorted({name for file in _files for name in _modules(file)})
hiddenimports += ["footwork._core__mypyc"] * any(PACKAGE.glob("_core__mypyc.*"))
datas = copy_metadata("footwork") + collect_data_files("footwork", includes=["levels/**/*.tmx"])
