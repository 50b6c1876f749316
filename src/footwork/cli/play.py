"""`footwork play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork.character.profile import Profile
from footwork.cli import options
from footwork.cli.progress import load_with_progress
from footwork.cli.showing import Showing
from footwork.errors import FootworkError
from footwork.game.solo import Solo
from footwork.loading import load_profile
from footwork.local import Local
from footwork.profile import PRESETS
from footwork.world.level import Level

if TYPE_CHECKING:
    from footwork.net.conditions import Conditions

DEFAULT_BOTS = 3


def play(
    level: options.LevelName = options.DEFAULT_LEVEL,
    profile: Annotated[
        str | None,
        typer.Option(metavar="P", help=f"A preset, or a TOML file that reloads when saved. {options.PROFILE_DEFAULT}"),
    ] = None,
    bot: options.Bot = False,
    frames: options.Frames = None,
    screenshot: options.Screenshot = None,
    scale: options.Scale = None,
    solid: options.Solid = None,
    area: options.Area = None,
    online: Annotated[bool, typer.Option("--online", help="Start a server with bots, and join it.")] = False,
    bots: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Bots to play with: {DEFAULT_BOTS} in the arena or online, else none."),
    ] = None,
    lag: options.Lag = 0.0,
    loss: options.Loss = 0.0,
    reorder: options.Reorder = 0.0,
) -> None:
    """Run round a level. With no display, a bot does, and its route is saved as a picture."""
    showing, title = Showing(bot, frames, screenshot), Path(level).name
    profile = options.profile_name(profile, level)
    settings = load_profile(profile)  # a mistake in it is reported before a long load
    count = options.bot_count(DEFAULT_BOTS * (online or level == "arena") if bots is None else bots)
    if online:
        conditions = options.conditions_from(lag, loss, reorder)
        _play_online(load_with_progress(level, scale, solid, area), settings, count, conditions, showing, title)
    elif lag or loss or reorder:
        raise FootworkError("--lag, --loss and --reorder need --online")
    else:
        # The profile is read again, so that an edit during the load still counts.
        with Local(load_with_progress(level, scale, solid, area), load_profile(profile), name="Player") as game:
            showing.show(game, title, solo=Solo(game, None if profile in PRESETS else Path(profile), count))


def _play_online(
    level: Level, profile: Profile, bots: int, conditions: "Conditions", showing: Showing, title: str
) -> None:
    from footwork.game.hosting import Host
    from footwork.game.online import Online
    from footwork.net.client import connect
    from footwork.net.server import Server

    with Server(level, profile) as server:
        address = server.listen(port=0)
        print(f"Others on this machine can join with:\n\n  footwork join {address}\n", flush=True)
        with connect(address, name="Host", conditions=conditions) as game:
            online = Online(game, Host(server, profile, bots))
            online.wait_to_play()
            game.level._art = level._art  # it isn't sent, but this machine has it
            showing.show(game, title, online=online)
