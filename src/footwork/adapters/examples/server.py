"""A server for one of the examples. It needs no display. Ctrl-C stops it."""

import argparse
import time
from contextlib import suppress

import footwork as fw


def make_server(engine: str) -> "fw.Server":
    if engine == "ursina":
        from ursina import Ursina

        from footwork.adapters.examples import ursina_game

        Ursina(window_type="none")
        return ursina_game.make_player().make_server()
    if engine == "arcade":
        from footwork.adapters.examples import arcade_game

        return arcade_game.make_engine().make_server()
    if engine == "panda3d":
        from footwork.adapters.examples import panda3d_game
        from footwork.adapters.panda3d import level_from_node

        return fw.Server(level_from_node(panda3d_game.make_scene()), panda3d_game.PROFILE)
    from footwork.adapters.examples import pygame_game

    return fw.Server(pygame_game.make_level(), pygame_game.PROFILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=["arcade", "panda3d", "pygame", "ursina"])
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines join")
    parser.add_argument("--port", type=int, default=47800)
    parser.add_argument("--identity", help="the file that keeps its key and certificate")
    options = parser.parse_args()
    with make_server(options.engine) as server, suppress(KeyboardInterrupt):
        print("ADDRESS is", server.listen(options.host, options.port, identity=options.identity), flush=True)
        last = time.perf_counter()
        while True:
            time.sleep(1 / 120)
            before, last = last, time.perf_counter()
            server.update(last - before)


if __name__ == "__main__":
    main()
