"""Regenerates the manual's pictures in docs/images. Given a FILE, it saves a sheet of every move there instead.

xvfb-run -a -s "-screen 0 2560x1440x24" python tools/screenshot.py [FILE]
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PIL import Image

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.sessions.solo import Solo
from footwork.game.window.display import capture, open_window
from footwork.game.window.overlay.hud import HudPainter, draw_aim, draw_fight
from footwork.game.window.screen import Screen
from footwork.game.window.speaker import Speaker
from footwork.geometry.vector import Vec, add, cross, dot, length, unit
from footwork.levels import PRESET_FOR

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from course_runs import inputs_of

FOLDER = Path(__file__).parents[1] / "docs/images"
WIDTH, HEIGHT = 1120, 630  # it is drawn twice as large, for smooth edges with any driver
CELL = (640, 360)
DT = 1 / 60

Moment = Callable[[fw.Pose], bool]

# For each level: when, where the eye is from the character's feet, and the way that it looks.
PORTRAITS: dict[str, tuple[Moment, Vec, Vec]] = {
    "gym": (lambda pose: not pose.grounded and pose.position[0] > 11.0, (1.2, 2.3, 4.9), (-0.46, -0.09, -1.0)),
    "parkour": (lambda pose: pose.mode == "hook" and pose.position[2] < -292, (3.0, 1.3, 1.8), (-0.7, -0.06, -1.0)),
}
SIDE_VIEWS: dict[str, Moment] = {
    "planets": lambda pose: not pose.grounded and dot(pose.velocity, pose.up) > 5.0,
    "caves": lambda pose: len(pose.rope) > 3 and pose.position[0] > 73.0,
}
# In the order that the run comes to them.
MOVES: list[Moment] = [
    lambda pose: pose.position[2] < 4,
    lambda pose: pose.mode == "slide" and pose.position[2] < -76,
    lambda pose: pose.mode == "wall_run" and pose.position[2] < -138,
    lambda pose: pose.mode == "wall_run" and pose.position[0] < -28,
    lambda pose: pose.mode == "wall_run" and pose.position[0] < -60,
    lambda pose: pose.mode == "wall_run" and pose.position[0] < -72 and pose.position[2] < -188,
    lambda pose: pose.shown["vault.progress"] > 0.6,
    lambda pose: pose.mode == "hook" and pose.position[2] < -286,
]


class Shoot:
    """A run of a course, or a bot's fight, which is drawn only when asked."""

    def __init__(self, level: str, bots: int = 0) -> None:
        self.game = fw.Local(fw.load_level(level), fw.load_profile(PRESET_FOR[level]), name="Player")
        self.screen = Screen(Solo(self.game, bots=bots), Speaker({}), bot=bots > 0)
        self._level = level
        self.loop, self.painter = self.screen.loop, HudPainter(self.screen.canvas)
        self.scene = self.loop.scene
        self.scene.settings = self.loop.bindings = Bindings()  # not this machine's
        self.painter.update(60.0)  # past the opening hint

    def run_to(self, moment: Moment, seconds: int = 120) -> None:
        while not moment(self.game.player):
            if self.game.simulation.tick > seconds * self.game.simulation.tick_rate:
                sys.exit("The moment for a picture never came.")
            if self.loop.has_bot:
                self.loop.update(DT)
            else:
                self.scene.follow(DT, self.game.update(DT, inputs_of(self._level)[self.game.simulation.tick]))

    def as_played(self, third_person: bool) -> Image.Image:
        self.scene.third_person = third_person
        self.scene.follow(0.0)
        hud = self.screen.draw_world()
        draw_aim(self.screen.canvas, hud, self.game.player)
        self.painter.draw_hints([], hud)
        return capture().reduce(2)

    def seen_from(self, offset: Vec, direction: Vec) -> Image.Image:
        scene, player, forward = self.scene, self.game.player, unit(direction)
        right = unit(cross(forward, player.up))
        scene.third_person = True
        scene.follow(0.0)
        eye = add(player.position, offset)
        scene.camera = replace(scene.camera, eye=eye, forward=forward, right=right, up=cross(right, forward))
        self.screen.draw_world()
        return capture().reduce(2)


def save_portrait(level: str) -> None:
    moment, eye, direction = PORTRAITS[level]
    shoot = Shoot(level)
    shoot.run_to(moment)
    save(shoot.seen_from(eye, direction), level)


def save_entities() -> None:
    shoot = Shoot("gym")
    shoot.game.character.teleport((-3.9, 0.0, 37.9))
    for _ in range(30):  # pushing the crate
        shoot.scene.follow(DT, shoot.game.update(DT, fw.Input((0.0, 1.0), yaw=90.0)))
    save(shoot.seen_from((7.0, 3.0, -10.5), (-0.5, -0.1, 1.0)), "entities")


def save_surfaces() -> None:
    shoot = Shoot("gym")
    shoot.game.character.teleport((10.0, 0.05, 13.6))
    for _ in range(30):  # wading through the mud
        shoot.scene.follow(DT, shoot.game.update(DT, fw.Input((0.0, 1.0), yaw=-90.0)))
    save(shoot.seen_from((-4.2, 3.2, 1.6), (1.0, -0.38, 0.0)), "surfaces")


def save_side_view(level: str) -> None:
    shoot = Shoot(level)
    shoot.run_to(SIDE_VIEWS[level])
    shoot.screen.draw_world()
    save(capture().reduce(2), level)


def save_lesson(level: str, start: Vec, moves: list[tuple[int, fw.Input]]) -> None:
    """Each input is held for that many frames."""
    shoot = Shoot(level)
    shoot.game.character.teleport(start)
    for frames, keys in [(90, fw.Input(pitch=-12)), *moves]:
        for _ in range(frames):
            shoot.scene.follow(DT, shoot.game.update(DT, keys))
    shoot.screen.draw_world()
    save(capture().reduce(2), level)


def save(picture: Image.Image, name: str) -> None:
    file = FOLDER / f"{name}.png"
    picture.save(file, optimize=True)
    print(f"Saved {file} ({file.stat().st_size // 1000} kB)")


def save_fight() -> None:
    """The bot's own view, as it hits an enemy in the arena's yard with the machine gun."""
    shoot = Shoot("arena", bots=7)
    combat, canvas = shoot.loop.combat, shoot.screen.canvas

    def is_the_moment(player: fw.Pose) -> bool:
        inward = -dot(unit(player.position), player.forward)
        firing = player.weapon == "machine_gun" and player.id in shoot.scene.effects.flashes and combat.hit > 0.8
        return firing and inward > 0.8 and length(player.position) > 14.0 and bool(combat.feed) and not combat.wound

    shoot.run_to(is_the_moment, 600)
    hud = shoot.screen.draw_world()
    draw_aim(canvas, hud, shoot.game.player)
    draw_fight(canvas, hud.fight)
    shoot.painter.draw(hud)
    save(capture().reduce(2), "arena")


def save_sheet(file: Path) -> None:
    """A row for each move: in first person, in third, and from the side."""
    shoot, sheet = Shoot("parkour"), Image.new("RGB", (3 * CELL[0], len(MOVES) * CELL[1]))
    for row, moment in enumerate(MOVES):
        shoot.scene.third_person = True
        shoot.run_to(moment)
        player = shoot.game.player
        x, _, z = cross(player.forward, player.up)
        away = -3.2 if player.shown["wall_run.side"] > 0 else 3.2
        beside = shoot.seen_from((away * x, 1.4, away * z), (-away * x, -0.5, -away * z))
        for column, picture in enumerate([shoot.as_played(False), shoot.as_played(True), beside]):
            sheet.paste(picture, (column * CELL[0], row * CELL[1]))
    sheet.save(file)
    print(f"Saved {file}")


def main() -> None:
    width, height = CELL if sys.argv[1:] else (WIDTH, HEIGHT)
    with open_window("footwork", (2 * width, 2 * height)):
        if capture().size != (2 * width, 2 * height):
            sys.exit(f"The screen is too small for the window.\n{__doc__}")
        if sys.argv[1:]:
            save_sheet(Path(sys.argv[1]))
        else:
            for level in PORTRAITS:
                save_portrait(level)
            for level in SIDE_VIEWS:
                save_side_view(level)
            run, jump, dash = fw.Input((1, 0)), fw.Button.JUMP, fw.Button.DASH
            leap = [(22, run), (22, fw.Input((1, 0), buttons=jump)), (7, fw.Input((1, 0), buttons=dash))]
            save_lesson("summit", (50, 16, 0), leap)
            save_lesson("lagoon", (0, 14, -91), [(100, fw.Input((0, 1), pitch=-12, yaw=8, buttons=jump))])
            save_fight()
            save_entities()
            save_surfaces()


if __name__ == "__main__":
    main()
