"""`footwork play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footwork import FootworkError, Local
from footwork.cli import options
from footwork.cli.launcher import Launcher
from footwork.cli.progress import load_with_progress
from footwork.game.bots.crew import Crew
from footwork.game.sessions.solo import Solo
from footwork.profile import PRESETS
from footwork.world.level import layout_of

if TYPE_CHECKING:
    from footwork.recording.ghost import Ghost


def play(
    level: Annotated[str | None, typer.Argument(help=options.LEVEL_HELP, show_default=options.DEFAULT_LEVEL)] = None,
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
        typer.Option(metavar="N", help=f"Bots to play with: {options.DEFAULT_BOTS} in the arena or online, else none."),
    ] = None,
    lag: options.Lag = 0.0,
    loss: options.Loss = 0.0,
    reorder: options.Reorder = 0.0,
    record: options.Record = None,
    overwrite: options.Overwrite = False,
    ghost: Annotated[Path | None, typer.Option(metavar="FILE", help="Race a recording.", readable=False)] = None,
    moves: options.Moves = None,
) -> None:
    """Run round a level. With no display, a bot does, and its route is saved as a picture."""
    launcher, conditions = Launcher(bot, frames, screenshot), None
    if online:
        conditions = options.conditions_from(lag, loss, reorder)
    elif lag or loss or reorder:
        raise FootworkError("--lag, --loss and --reorder need --online")
    options.check_free(record, overwrite)
    count = options.bot_count(options.DEFAULT_BOTS * (online or level == "arena") if bots is None else bots)
    behaviors = options.own_classes(moves)[1]
    rival = None if ghost is None else _ghost_in(ghost, record)
    if ghost is not None and rival is not None and level is None:
        if scale is not None or solid or area:
            raise FootworkError("--scale, --solid and --area need a LEVEL")
        title, loaded = ghost.name, rival.level
        settings = rival.profile if profile is None else options.profile_with(profile, moves)
    else:
        title = Path(level := options.DEFAULT_LEVEL if level is None else level).name
        profile = options.profile_name(profile, level)
        options.profile_with(profile, moves)  # a mistake in it is reported before a long load
        loaded, settings = (
            load_with_progress(level, scale, solid, area, behaviors),
            options.profile_with(profile, moves),
        )
        if rival is not None and rival.level.triangles != loaded.triangles:
            print("The ghost was recorded in another level, or another version of this one.", flush=True)
    if conditions is None:
        file = None if profile is None or profile in PRESETS else Path(profile)
        with Local(loaded, settings, name="Player") as game, options.recording(game, record, overwrite):
            launcher.show(Solo(game, file, count, Crew(live=True)), title, rival)
        return
    from footwork.game.sessions.online import Host, Online
    from footwork.net.client.client import connect
    from footwork.net.server.server import Server

    with Server(loaded, settings) as server:
        address = server.listen(port=0)
        print(f"Others on this machine can join with:\n\n  footwork join {address}\n", flush=True)
        with (
            options.recording(server, record, overwrite),
            connect(
                address, name="Host", profile=settings, conditions=conditions, behaviors=behaviors, memory=1 << 20
            ) as client,
        ):
            session = Online(client, Host(server, settings, count, live=True), live=True)
            session.wait_to_play()
            layout_of(client.level).art = layout_of(loaded).art  # it isn't sent, but this machine has it
            launcher.show(session, title, rival)


def _ghost_in(file: Path, record: Path | None) -> "Ghost":
    from footwork.recording.ghost import Ghost
    from footwork.recording.reader import Recording

    source = Recording(file)
    if record is not None and record.exists() and record.samefile(file):
        raise FootworkError("--record can't replace the recording that --ghost is reading")
    return Ghost(source)
