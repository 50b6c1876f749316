"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import arguments
from footwork.levels import PRESET_FOR

if TYPE_CHECKING:
    from footwork.net.transport.conditions import Conditions

MAX_BOTS = 256
DEFAULT_BOTS = 3
DEFAULT_LEVEL = "parkour"
PROFILE_DEFAULT = "By default, a built-in level's own preset, platformer for a 2D map, and otherwise basic."

LEVEL_HELP = "A glTF, GLB, OBJ, Tiled or LDtk file, or a built-in level."

LevelName = Annotated[str, typer.Argument(help=LEVEL_HELP)]
Scale = Annotated[float | None, typer.Option(help="Multiply the file's lengths by this.")]
Solid = Annotated[
    list[str] | None, typer.Option(metavar="PATTERN", help="Only objects with such names are solid. Repeatable.")
]
Area = Annotated[str | None, typer.Option(metavar="NAME", help="The one level to take from an LDtk project.")]
Bot = Annotated[bool, typer.Option("--bot", help="Watch a bot play.")]
Frames = Annotated[str | None, typer.Option(metavar="N", help="Stop after this many frames.")]
Screenshot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save the last frame, as PNG or JPEG.", readable=False)
]
Password = Annotated[str | None, typer.Option(envvar="FOOTWORK_PASSWORD", help="What players must give to join.")]
Lag = Annotated[float, typer.Option(metavar="MS", help="Add this much to the round trip.")]
Loss = Annotated[float, typer.Option(metavar="PERCENT", help="Lose this share of the packets, each way.")]
Reorder = Annotated[float, typer.Option(metavar="PERCENT", help="Deliver this share of them late, each way.")]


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
