"""Temple, a third-person adventure for one or for friends. Run it with --help."""

import argparse
import sys
from contextlib import ExitStack

import drawing
import rules
from ursina import Entity, Ursina, application, camera, time

import footwork as fw


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Temple, a third-person adventure for one or for friends.")
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument("--host", nargs="?", const="0.0.0.0", help="let friends join, and print the address for them")
    ways.add_argument("--join", metavar="ADDRESS", help="play in a friend's game")
    parser.add_argument("--port", type=int, default=47800, help="to host on")
    return parser.parse_args()


def start(chosen: argparse.Namespace, closing: ExitStack) -> fw.Local | fw.Client:
    if chosen.join:
        return closing.enter_context(fw.connect(chosen.join, profile=rules.PROFILE, behaviors=rules.BEHAVIORS))
    if not chosen.host:
        rules.lead(game := fw.Local(rules.load(), rules.PROFILE))
        return game
    rules.lead(server := closing.enter_context(fw.Server(rules.load(), rules.PROFILE)))
    print("Friends join with --join", server.listen(chosen.host, chosen.port), flush=True)
    Entity(update=lambda: server.update(time.dt_unscaled), ignore_paused=True)
    return server.connect_local(profile=rules.PROFILE, behaviors=rules.BEHAVIORS)


def main() -> None:
    chosen = options()
    app = Ursina(title="Temple", size=(1152, 648), development_mode=False, fullscreen=False, editor_ui_enabled=False)
    with ExitStack() as closing:
        player = drawing.Player(game=start(chosen, closing), camera_distance=5)
        player.camera_pivot.rotation_x, camera.fov = 15, 95
        drawing.Picture(player)
        Entity(input=lambda key: key == "escape" and application.quit())
        app.run()


if __name__ == "__main__":
    try:
        main()
    except fw.FootworkError as error:
        sys.exit(str(error))
