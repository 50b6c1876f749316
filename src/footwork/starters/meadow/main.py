"""Meadow, a platformer for one or for friends. Run it with --help."""

import argparse
import platform
import sys
from contextlib import ExitStack
from pathlib import Path

import drawing
import pygame
import rules
from platformdirs import user_data_path

import footwork as fw
from footwork.adapters.pygame import Controls

# For a move of your own that listens for Button.USER1. On a couch, the first of each is the first player's.
OWN_KEYS = {"user1": [pygame.K_x, pygame.K_RSHIFT]}
WASD = {"left": [pygame.K_a], "right": [pygame.K_d], "up": [], "down": [pygame.K_s]}
ARROWS = {"left": [pygame.K_LEFT], "right": [pygame.K_RIGHT], "up": [], "down": [pygame.K_DOWN]}


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Meadow, a platformer for one or for friends.")
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument("--couch", action="store_true", help="two players on this machine")
    ways.add_argument("--host", nargs="?", const="0.0.0.0", help="let friends join, and print the address for them")
    ways.add_argument("--join", metavar="ADDRESS", help="play in a friend's game")
    parser.add_argument("--port", type=int, default=47800, help="to host on")
    parser.add_argument("--name", help="by which a host's saved game knows you; by default, this machine's")
    parser.add_argument("--new", action="store_true", help="start from the first level")
    parser.add_argument("--save", type=Path, metavar="FILE", help="where the game is saved")
    return parser.parse_args()


def start(chosen: argparse.Namespace, closing: ExitStack) -> tuple[fw.Local | fw.Client, rules.Story | None]:
    """The game that we play in, and its story if it runs on this machine."""
    if chosen.join:
        name = chosen.name or platform.node()[:32]
        client = fw.connect(chosen.join, name=name, profile=rules.PROFILE, behaviors=rules.BEHAVIORS)
        return closing.enter_context(client), None
    way = "online" if chosen.host else "couch" if chosen.couch else "alone"
    save = chosen.save or user_data_path(f"footwork-{Path(__file__).parent.name}", ensure_exists=True) / f"{way}.sav"
    game: fw.Local | fw.Client
    if chosen.host:
        server = closing.enter_context(fw.Server(rules.load(0), rules.PROFILE))
        print("Friends join with --join", server.listen(chosen.host, chosen.port), flush=True)
        game = server.connect_local(name=chosen.name or "Host", profile=rules.PROFILE, behaviors=rules.BEHAVIORS)
        story = rules.Story(server, save)
    else:
        game = fw.Local(rules.load(0), rules.PROFILE)
        story = rules.Story(game, save)
        if chosen.couch:
            game.add_player()
    if save.exists() and not chosen.new:
        story.resume()
    return game, story


def play(game: fw.Local | fw.Client, story: rules.Story | None) -> None:
    pygame.init()
    pygame.display.set_caption("Meadow")
    screen, clock = pygame.display.set_mode((1152, 648), pygame.SCALED | pygame.RESIZABLE), pygame.time.Clock()
    friends = game.local_players[1:] if isinstance(game, fw.Local) else []
    own = [{action: keys[index : index + 1] for action, keys in OWN_KEYS.items()} for index in (0, 1)]
    first = Controls({**WASD, "jump": [pygame.K_w, pygame.K_SPACE, "pad0"], **own[0]}, pad=0)
    second = Controls({**ARROWS, "jump": [pygame.K_UP, "pad0"], **own[1]}, pad=1)
    first = first if friends else Controls(OWN_KEYS)
    hint = "One plays with W A S D, the other with the arrows." if friends else "Arrows run, Space jumps."
    picture = drawing.Picture(game, screen, hint + " R starts again." * (story is not None))
    while not pygame.event.peek(pygame.QUIT):
        dt, keys = clock.tick(60) / 1000, pygame.event.get(exclude=pygame.QUIT)
        pressed = [key.key for key in keys if key.type == pygame.KEYDOWN]
        if pygame.K_ESCAPE in pressed:
            return
        if story and pygame.K_r in pressed:
            story.restart()
        for friend in friends:
            friend.input = second.read(keys)
        events = game.update(dt, first.read(keys))
        if story:
            story.notice(story.game.update(dt) if isinstance(story.game, fw.Server) else events)
        picture.notice(events)
        picture.draw(dt, [game.player, *[friend.player for friend in friends]])
        pygame.display.flip()


if __name__ == "__main__":
    try:
        with ExitStack() as closing:
            play(*start(options(), closing))
    except fw.FootworkError as error:
        sys.exit(str(error))
