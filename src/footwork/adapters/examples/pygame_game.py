"""A platformer in pygame. Arrows or WASD move, Space jumps, Shift holds a ladder, Down drops through a shelf."""

import pygame

import footwork as fw
from footwork.adapters.pygame import Controls, View, level_from_rects

PROFILE = fw.load_profile("platformer")


def make_level() -> fw.Level:
    ground, tower = pygame.Rect(-640, 0, 1280, 400), pygame.Rect(256, -192, 128, 192)
    walls = [pygame.Rect(x, -400, 640, 800) for x in (-1280, 640)]
    level = level_from_rects(
        [ground, tower, *walls],
        one_way=[pygame.Rect(0, -80, 128, 10), pygame.Rect(64, -160, 128, 10)],
        ladders=[pygame.Rect(228, -208, 28, 208)],
        spawn=(-48, 0),
        pixels_per_meter=32,
    )
    level.add_polygon([(-12, 0), (-4, 0), (-9, 2.5), (-12, 2.5)])  # the level's own methods take metres, with Y up
    level.add_box((-8, 4.2), (-5.5, 4.6), motion=fw.Motion([(4, 0)], pause=1))
    level.add_prop((3, 1))
    return level


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((854, 480), pygame.RESIZABLE)
    pygame.display.set_caption("footwork in pygame")
    font, clock = pygame.font.Font(None, 24), pygame.time.Clock()

    game = fw.Local(make_level(), PROFILE)  # online: game = fw.connect("ADDRESS")
    controls, view = Controls(), View(game)
    with game:
        while True:
            events = pygame.event.get()
            if any(event.type == pygame.QUIT for event in events):
                break
            dt = clock.tick(60) / 1000
            game.update(dt, controls.read(events, aim=view.aim(pygame.mouse.get_pos())))
            view.follow(screen, dt)
            screen.fill((24, 28, 40))
            view.draw_debug(screen)  # or blit your own sprite at view.rect(game.player)
            status = "Arrows move, Space jumps, Shift climbs" if game.state == "playing" else game.state
            screen.blit(font.render(status, True, "white"), (12, 12))
            pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
