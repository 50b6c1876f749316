"""`footwork join`."""

from typing import Annotated

import typer

from footwork.cli.launcher import Launcher
from footwork.cli.options import Bot, Frames, Lag, Loss, Password, Reorder, Screenshot, conditions_from, own_classes
from footwork.codec.allowance import DEFAULT_MEGABYTES
from footwork.errors import NetworkError
from footwork.profile import profile_having


def join(
    address: Annotated[str, typer.Argument(help="The address or the code that the server printed.")],
    name: Annotated[str, typer.Option(help="What others see over your head.")] = "",
    password: Password = None,
    lag: Lag = 0.0,
    loss: Loss = 0.0,
    reorder: Reorder = 0.0,
    bot: Bot = False,
    frames: Frames = None,
    screenshot: Screenshot = None,
    moves: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE", help="Import the moves and behaviours that the server has. Repeatable."),
    ] = None,
    memory: Annotated[int, typer.Option(metavar="MB", help="Refuse a level that would take more.")] = DEFAULT_MEGABYTES,
) -> None:
    """Play on a server. Its level and settings come with it."""
    from footwork.game.sessions.online import Online
    from footwork.net.client.client import connect

    launcher, conditions = Launcher(bot, frames, screenshot), conditions_from(lag, loss, reorder)
    kinds, behaviors = own_classes(moves)
    own = profile_having(kinds)
    with connect(
        address, name=name, password=password, profile=own, conditions=conditions, behaviors=behaviors, memory=memory
    ) as game:
        online = Online(game, live=True)
        online.wait_to_play()
        launcher.show(online, address.strip().partition("/")[0])
        if game.state.startswith("closed"):
            raise NetworkError(f"the game ended: {game.state.removeprefix('closed: ')}")
