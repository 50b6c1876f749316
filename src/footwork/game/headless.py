"""A run with no window: a bot plays, and its route is kept."""

import sys
import time
from contextlib import suppress

from footwork.game.controls.bindings import Bindings
from footwork.game.loop import FrameLoop
from footwork.game.sessions.session import Session
from footwork.game.sessions.solo import Solo
from footwork.geometry.vector import Vec

FRAME_RATE = 60
DEFAULT_FRAMES = 90 * FRAME_RATE


def run_bot(session: Session, frames: int | None) -> list[Vec]:
    """Ends at the goal, after `frames`, or on Ctrl-C. The route is that in the last level."""
    dt, last = 1.0 / FRAME_RATE, time.perf_counter()
    loop, route = FrameLoop(session, Bindings(), bot=True), [session.game.player.position]
    loop.is_shown = False
    if isinstance(session, Solo):  # nobody watches, so the game can wait for a search
        session.crew.grace, session.crew.throttle.live = sys.maxsize, False
    with suppress(KeyboardInterrupt):
        for _ in range(frames or DEFAULT_FRAMES):
            if not isinstance(session, Solo):  # a server keeps real time
                time.sleep(max(last + 1.0 / FRAME_RATE - time.perf_counter(), 0.0))
                before, last = last, time.perf_counter()
                dt = last - before
            scene, output = loop.scene, loop.update(dt)
            if loop.scene is not scene:
                route.clear()
            route.append(loop.game.player.position)
            for line in [*output.messages, *output.kills]:
                print(line, flush=True)
            if loop.stats.finished or loop.game.state.startswith("closed"):
                break
    print(loop.stats.summary(), flush=True)
    return route
