"""Runs a copy of an example, and prints on each frame what its engine is showing."""

import builtins
import json
import runpy
import sys

import footwork as fw


def in_arcade(game):
    engine = sys.modules["arcade"].get_window().engine
    return engine.player_sprite.center_x / 48, engine.player_sprite.bottom / 48, len(engine.others)


def in_panda3d(game):
    render, hero = builtins.base.render, builtins.base.hero
    return hero.get_y(), hero.get_z(), len(render.find_all_matches("hero")) - 1


def in_pygame(game):
    pygame = sys.modules["pygame"]
    other = sys.modules["footwork.adapters.pygame._sketch"].OTHER
    return *game.player.position[:2], pygame.mask.from_threshold(pygame.display.get_surface(), other, (1, 1, 1)).count()


def in_ursina(game):
    player = sys.modules["ursina"].camera.parent.parent
    return player.z, player.y, len(player.others)


def watch(kind, look):
    update = kind.update

    def reporting(game, dt, input):
        if dt > 0 and getattr(game, "shown_once", False):
            ahead, up, others = look(game)
            seen = {"state": game.state, "grounded": game.player.grounded, "ahead": ahead, "up": up, "others": others}
            print("seen", json.dumps(seen | {"turn": game.player.forward[0]}), flush=True)
        game.shown_once = True
        return update(game, dt, input)

    kind.update = reporting


if __name__ == "__main__":
    for each in (fw.Local, fw.Client):
        watch(each, globals()[f"in_{sys.argv[1]}"])
    runpy.run_path(sys.argv[2], run_name="__main__")
