"""`footwork sample` and `footwork new`: the starter games, to play and to copy."""

import runpy
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from footwork.errors import FootworkError, brief, printable, suggestion

STARTERS = Path(__file__).parents[1] / "starters"
ENGINES = {"meadow": "pygame", "temple": "ursina"}

Game = Annotated[str, typer.Argument(help="meadow is 2D, in pygame. temple is 3D, in Ursina.")]


def sample(
    game: Game, options: Annotated[list[str] | None, typer.Argument(help="The game's own; try --help.")] = None
) -> None:
    """Play a starter game."""
    main = _folder_of(game) / "main.py"
    import_module(f"footwork.adapters.{ENGINES[game]}")  # which says what to install
    sys.argv, sys.path = [str(main), *(options or [])], [str(main.parent), *sys.path]
    runpy.run_path(str(main), run_name="__main__")


def new(game: Game, folder: Annotated[Path | None, typer.Argument(help="By default, the game's name.")] = None) -> None:
    """Copy a starter game into a new or empty folder, to make your own of it."""
    source, target = _folder_of(game), folder or Path(game)
    try:
        if target.exists() and any(target.iterdir()):
            raise FootworkError(f"{target} already has files in it; name a new or empty folder")
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, target, ignore=ignored, copy_function=shutil.copyfile, dirs_exist_ok=True)
    except OSError as error:
        raise FootworkError(f"can't copy the game to {target}: {error.strerror or error}") from None
    print(printable(f'Made {target}. It needs the extra footwork[{ENGINES[game]}]. Run: python "{target / "main.py"}"'))


def _folder_of(game: str) -> Path:
    if game not in ENGINES:
        raise FootworkError(f"there is no starter game {brief(game)}; {suggestion(game, ENGINES)}")
    return STARTERS / game
