"""The options that several commands share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer

from footwork import FootworkError, Local, Profile, Simulation, arguments, load_profile
from footwork.errors import brief, printable
from footwork.levels import PRESET_FOR
from footwork.profile import PRESETS, behaviors_of, moves_of

if TYPE_CHECKING:
    from footwork.character.move import Move
    from footwork.net.server.server import Server
    from footwork.net.transport.conditions import Conditions
    from footwork.world.behavior import Behavior

MAX_BOTS = 256
DEFAULT_BOTS = 3
DEFAULT_LEVEL = "parkour"
PROFILE_DEFAULT = "By default, a built-in level's own preset, platformer for a 2D map, and otherwise basic."

LEVEL_HELP = "A glTF, GLB, OBJ, Tiled or LDtk file, or a built-in level."

LevelName = Annotated[str, typer.Argument(help=LEVEL_HELP)]
ProfileName = Annotated[str | None, typer.Option(metavar="P", help=f"A preset, or a TOML file. {PROFILE_DEFAULT}")]
Scale = Annotated[float | None, typer.Option(help="Multiply the file's lengths by this.")]
Solid = Annotated[
    list[str] | None, typer.Option(metavar="PATTERN", help="Only objects with such names are solid. Repeatable.")
]
Area = Annotated[str | None, typer.Option(metavar="NAME", help="The one level to take from an LDtk project.")]
Host = Annotated[str, typer.Option(help="Listen here; 0.0.0.0 lets other machines join.")]
Identity = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep the key and certificate here.", readable=False)
]
Bot = Annotated[bool, typer.Option("--bot", help="Watch a bot play.")]
Frames = Annotated[str | None, typer.Option(metavar="N", help="Stop after this many frames.")]
Screenshot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save the last frame, as PNG or JPEG.", readable=False)
]
Password = Annotated[str | None, typer.Option(envvar="FOOTWORK_PASSWORD", help="What players must give to join.")]
Lag = Annotated[float, typer.Option(metavar="MS", help="Add this much to the round trip.")]
Loss = Annotated[float, typer.Option(metavar="PERCENT", help="Lose this share of the packets, each way.")]
Reorder = Annotated[float, typer.Option(metavar="PERCENT", help="Deliver this share of them late, each way.")]
Record = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Record the game, for footwork replay.", readable=False)
]
Moves = Annotated[
    list[str] | None, typer.Option(metavar="MODULE", help="Take your moves and behaviours from here. Repeatable.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Let --record replace a file that exists.")]


def conditions_from(lag: float, loss: float, reorder: float) -> "Conditions":
    from footwork.net.transport.conditions import Conditions

    return Conditions(
        arguments.number(lag, "--lag", 0.0, 1500.0) / 2000.0,
        loss=arguments.number(loss, "--loss", 0.0, 100.0) / 100.0,
        reorder=arguments.number(reorder, "--reorder", 0.0, 100.0) / 100.0,
    )


def profile_name(chosen: str | None, level: str) -> str:
    """Unless one is chosen, a built-in level brings the preset that it is laid out for."""
    if chosen is not None or level in PRESET_FOR:
        return PRESET_FOR[level] if chosen is None else chosen
    from footwork.formats.level_file import MAPS

    return "platformer" if Path(level).suffix.lower() in MAPS else "basic"


def bot_count(bots: int) -> int:
    return arguments.whole(bots, "--bots", 0, MAX_BOTS)


def check_free(file: Path | None, overwrite: bool) -> None:
    """Before a long load."""
    if file is None and overwrite:
        raise FootworkError("--overwrite needs --record")
    if file is not None and os.path.lexists(file) and not overwrite:
        raise FootworkError(f"{printable(str(file))} exists; add --overwrite to replace it")


@contextmanager
def recording(game: "Local | Server | Simulation", file: Path | None, overwrite: bool) -> Iterator[None]:
    if file is None:
        yield
        return
    from footwork.recording.recorder import record

    with record(game, file, overwrite=overwrite):
        yield
    print(f"Recorded to {printable(str(file))}")


def module_name(given: str) -> str:
    """It may be given as a path from the current folder, as a shell completes it."""
    path = PurePath(given.removesuffix(".py"))
    name = ".".join(os.path.relpath(path).split(os.sep)) if path.is_absolute() else ".".join(path.parts)
    if not all(name.split(".")):
        raise FootworkError(f"--moves takes a module's name, or its file within the current folder, not {brief(given)}")
    return name


def own_classes(modules: list[str] | None) -> "tuple[list[type[Move[Any, Any]]], list[type[Behavior[Any, Any]]]]":
    """The moves and the behaviours in those that --moves names."""
    found = [imported(module_name(name)) for name in modules or ()]
    return [kind for each in found for kind in moves_of(each)], [kind for each in found for kind in behaviors_of(each)]


def profile_with(source: str, modules: list[str] | None) -> Profile:
    """A file picks among the user's moves by its tables. A preset has none for them, so it gets them all."""
    kinds = own_classes(modules)[0]
    tables: dict[str, object] = {"preset": source} | {kind.name: {} for kind in kinds}
    profile = load_profile(tables if source in PRESETS else source, moves=kinds)
    used = {type(move) for move in profile.moves.values()}
    for module in modules or ():
        found, behaviors = own_classes([module])
        if not found and not behaviors:
            raise FootworkError(
                f"--moves: {brief(module_name(module))} has no subclass of Move or Behavior with a name"
            )
        if found and used.isdisjoint(found):
            advice = f"add a table for one, like [{found[0].name}]"
            raise FootworkError(f"{source} uses no move from {brief(module_name(module))}; {advice}")
    return profile


def imported(module: str) -> ModuleType:
    """Only the command line can name a module; a level, a profile or a recording never does."""
    sys.path.insert(0, os.getcwd())
    try:
        return import_module(module)
    except Exception as error:  # it is the user's own code, so anything can go wrong
        raise FootworkError(f"--moves can't import {brief(module)}: {type(error).__name__}: {error}") from None
