"""A run with no window: a bot plays, and its route is kept."""

from collections.abc import Callable
from contextlib import suppress

from footwork.game.bots import bot_for
from footwork.game.playable import Playable
from footwork.game.tally import Tally
from footwork.geometry.vector import Vec

FRAME_RATE = 60
DEFAULT_FRAMES = 90 * FRAME_RATE


def run_bot(game: Playable, frames: int | None, say: Callable[[str], None]) -> list[Vec]:
    """Ends at the goal, after `frames`, or on Ctrl-C."""
    dt = 1.0 / FRAME_RATE
    bot, tally = bot_for(game.level), Tally(game.player)
    route = [game.player.position]
    with suppress(KeyboardInterrupt):
        for _ in range(frames or DEFAULT_FRAMES):
            events = game.update(dt, bot.choose(dt, game.player, game.platforms))
            route.append(game.player.position)
            for message in tally.update(dt, game.player, events):
                say(message)
            if tally.finished or game.state == "closed":
                break
    say(tally.summary())
    return route
