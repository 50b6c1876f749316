"""`footwork join`."""

from typing import Annotated

import typer

from footwork import load_profile
from footwork.cli.launcher import Launcher
from footwork.cli.options import Bot, Frames, Lag, Loss, Password, Reorder, Screenshot, conditions_from, own_classes
from footwork.errors import NetworkError


def join(
    address: Annotated[str, typer.Argument(help="As the server printed it: host:port/fingerprint.")],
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
) -> None:
    """Play on a server. Its level and settings come with it."""
    from footwork.game.sessions.online import Online
    from footwork.net.client.client import connect

    launcher, conditions = Launcher(bot, frames, screenshot), conditions_from(lag, loss, reorder)
    kinds, behaviors = own_classes(moves)
    own = load_profile({"preset": "basic"} | {kind.name: {} for kind in kinds}, moves=kinds) if kinds else None
    with connect(
        address, name=name, password=password, profile=own, conditions=conditions, behaviors=behaviors
    ) as game:
        online = Online(game)
        online.wait_to_play()
        launcher.show(online, address.strip().rpartition("/")[0])
        if game.state.startswith("closed"):
            raise NetworkError(f"the game ended: {game.state.removeprefix('closed: ')}")
