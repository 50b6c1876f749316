"""The real window, driven by real events, and judged by what it prints and shows."""

import ctypes
import re
import subprocess
import sys
import tomllib
from itertools import product

import numpy as np
import pytest
from PIL import Image

BOXES = {
    "floor": ((-30, -1, -30), (30, 0, 30)),
    "fw_spawn": ((-0.1, 0, -0.1), (0.1, 0.2, 0.1)),
    "north fw_checkpoint": ((-1, 0, -4), (1, 2, -2)),
    "east fw_checkpoint": ((2, 0, -1), (4, 2, 1)),
    "overhead fw_checkpoint": ((-1, 1.95, -1), (1, 2.1, 1)),
    "sky fw_checkpoint": ((-1, 4, -1), (1, 4.2, 1)),
}
SIDES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
QUARTER_TURN = 750  # pixels


@pytest.fixture
def yard(tmp_path):
    """Checkpoints round the spawn, whose messages say where the character has gone."""
    lines = []
    for index, (name, (low, high)) in enumerate(BOXES.items()):
        lines += [f"o {name}"] + [f"v {x} {y} {z}" for x, y, z in product(*zip(low, high, strict=True))]
        lines += ["f " + " ".join(str(8 * index + corner) for corner in side) for side in SIDES]
    (tmp_path / "yard.obj").write_text("\n".join(lines) + "\n")
    return "yard.obj"


def share(picture, color):
    return (np.abs(np.asarray(picture.convert("RGB"), int) - color).max(axis=2) < 12).mean()


def suit_share(picture):
    red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    return ((red > 1.8 * green) & (green > 1.5 * blue)).mean()


def test_keys_move_and_jump_and_the_mouse_turns(play, yard):
    window = play(yard)
    window.hold_until("w", "Checkpoint: north")
    window.restart()
    window.tap("space")
    window.wait_for("Checkpoint: overhead")
    window.restart()
    window.xdotool("mousemove_relative", QUARTER_TURN, 0)
    window.hold_until("w", "Checkpoint: east")
    *messages, last = window.interrupt().splitlines()
    x, z = re.fullmatch(r"Played .* m, 1 jump, ended at \((.*), 0.0, (.*)\)", last).groups()
    assert float(x) > 1.5
    assert abs(float(z)) < 0.5
    assert all(message.startswith(("Checkpoint", "Restarted")) for message in messages)


def test_the_view_key_hides_and_shows_the_figure(play, yard):
    window = play(yard)
    between_the_hands = (200, 0, 280, 270)
    for shown in (True, False, True):
        window.wait_until(lambda shown=shown: (suit_share(window.picture().crop(between_the_hands)) > 0.005) == shown)
        window.tap("v")


def test_the_default_course_starts_with_hands_and_the_right_button_hooks(play):
    window = play()

    def hands_show():
        return suit_share(window.picture().crop((0, 220, 200, 270))) > 0.01

    def arch_shows():
        red, green, blue = np.asarray(window.picture().crop((140, 40, 340, 110)), int).transpose(2, 0, 1)[:3]
        return ((green > 1.4 * red) & (green > 1.4 * blue)).mean() > 0.05

    window.wait_until(hands_show)
    window.wait_until(arch_shows)
    window.xdotool("mousedown", 3)  # the floor beyond the arch is under the crosshair
    try:
        window.wait_until(lambda: not arch_shows())
    finally:
        window.xdotool("mouseup", 3)
    window.tap("v")
    window.wait_until(lambda: not hands_show())
    assert float(re.search(r"s: (\S+) m", window.interrupt())[1]) > 2.0


def test_pause_stops_play_and_rebinds_by_keys_and_clicks(play, yard, tmp_path):
    file = tmp_path / "config/footwork/controls.toml"

    def saved(action):
        return file.exists() and tomllib.loads(file.read_text())["keys"][action]

    window = play(yard)
    window.set_paused(True)
    window.wait_until(lambda: share(window.picture(), (22, 29, 44)) > 0.15)
    window.tap("Down", "Return", "i", "r")
    window.wait_until(lambda: saved("forward") == ["i"])
    window.xdotool("mousemove", "--window", window.id, 242, 108, "click", 1)  # the cell of jump's key
    window.wait_until(lambda: share(window.picture().crop((210, 106, 216, 110)), (255, 190, 80)) > 0.9)
    window.xdotool("click", 3)
    window.wait_until(lambda: saved("jump") == ["mouse_right"])
    window.set_paused(False)
    window.hold_until("i", "Checkpoint: north")
    assert window.interrupt().count("Restarted") == 3  # none while it was paused

    window = play(yard)
    window.xdotool("mousedown", 3, "mouseup", 3)
    window.wait_for("Checkpoint: overhead")
    window.set_paused(True)
    window.tap("Up", "Return")
    assert "1 jump" in window.ended()


def test_the_profile_reloads_and_a_broken_one_keeps_the_last_good_one(play, yard, tmp_path):
    banner = (165, 35, 40)
    profile = tmp_path / "mine.toml"
    profile.write_text("[walk]\n[jump]\n")
    window = play(yard, "--profile", profile.name)
    (tmp_path / "draft").write_text("[walk]\n[jump]\nheight = 3\n")
    (tmp_path / "draft").replace(profile)
    window.wait_for("Profile reloaded")
    profile.write_text("[walk]\n[jump]\nhieght = 1\n")
    window.wait_for("did you mean 'height'?")
    window.wait_until(lambda: share(window.picture(), banner) > 0.02)
    window.restart()
    window.hold_until("space", "Checkpoint: sky")
    profile.write_text("[walk]\n")
    window.wait_until(lambda: share(window.picture(), banner) == 0.0)


def test_broken_bindings_get_one_line_and_closing_the_window_ends_cleanly(play, yard, tmp_path):
    file = tmp_path / "config/footwork/controls.toml"
    file.parent.mkdir(parents=True)
    file.write_text('[keys]\njump = "spcae"\n')
    window = play(yard)
    click_close_button(window)
    first, *_, last = window.ended().splitlines()
    assert (
        first == f"footwork: {file}: [keys] jump can't be 'spcae'; did you mean 'space'? (using the default controls)"
    )
    assert last.startswith("Played")


def click_close_button(window):
    """Sends what a window manager would. xdotool's own commands for this need one, or destroy the window."""

    class ClientMessage(ctypes.Structure):
        _fields_ = [
            *[("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("sent", ctypes.c_int), ("display", ctypes.c_void_p)],
            *[("window", ctypes.c_ulong), ("topic", ctypes.c_ulong), ("format", ctypes.c_int)],
            ("data", ctypes.c_long * 24),
        ]

    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(window.environment["DISPLAY"].encode()))
    message = ClientMessage(33, window=int(window.id), topic=x11.XInternAtom(display, b"WM_PROTOCOLS", 0), format=32)
    message.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
    x11.XSendEvent(display, ctypes.c_ulong(message.window), 0, ctypes.c_long(0), ctypes.byref(message))
    x11.XCloseDisplay(display)


def run_python(arguments, display, environment, folder):
    done = subprocess.run(
        [sys.executable, *arguments], env=environment | {"DISPLAY": display}, cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_bot_plays_the_gym_in_a_window_and_the_last_frame_is_saved(display, environment, tmp_path):
    arguments = ["-m", "footwork", "play", "gym", "--bot", "--frames", "5", "--screenshot", "last.png"]
    output = run_python(arguments, display, environment, tmp_path)
    assert float(re.search(r"s: (\S+) m", output)[1]) > 0.0
    picture = Image.open(tmp_path / "last.png")
    red, _, blue = picture.getpixel((640, 5))
    assert blue > red + 40  # sky
    assert suit_share(picture) > 0.001


OTHERS_ON_A_WIDE_PLAIN = """
import footwork as fw
from footwork.game.sessions.solo import Solo
from footwork.game.window.app import App
from footwork.game.window.display import run_window

level = fw.Level()
level.add_mesh([(-1000, 0, -1000), (1000, 0, -1000), (1000, 0, 1000), (-1000, 0, 1000)], [(0, 1, 2), (0, 3, 2)])
level.add_box((-300, 0, -900.5), (-100, 200, -899.9), color=(0, 0, 0))
level.add_box((-300, 0, -901), (-100, 200, -900), color=(1, 0, 0))  # drawn last, so it would win a tie
game = fw.Local(level, fw.load_profile("basic"))
game.simulation.spawn(fw.load_profile("basic"), at=(3, 0, -2), name="Zoë")
run_window(lambda speaker: App(Solo(game), "plain", False, None, speaker), 1).save("plain.png")
"""


def test_others_are_drawn_and_a_wide_level_neither_clips_nor_fights(display, environment, tmp_path):
    run_python(["-c", OTHERS_ON_A_WIDE_PLAIN], display, environment, tmp_path)
    pixels = np.asarray(Image.open(tmp_path / "plain.png"), int)
    red, _, blue = pixels[330:480, 780:960].transpose(2, 0, 1)
    assert (blue > 2.5 * red).mean() > 0.01  # the second suit
    wall, sky = pixels[200:280, 470:550], pixels[200:280, 730:810]
    assert (wall[..., 0] < wall[..., 2]).all()  # none of the red one, 10 cm behind, shows through
    assert np.ptp(wall, axis=(0, 1)).max() < 5
    assert wall[..., 2].mean() < sky[..., 2].mean() - 15
    assert np.abs(pixels[500, 200] - pixels[500, 1080]).max() < 30  # each half of the ground is wound its own way


ON_A_WALL = """
import footwork as fw
from footwork.game.sessions.solo import Solo
from footwork.game.window.display import capture, open_window
from footwork.game.window.overlay.hud import draw_aim
from footwork.game.window.screen import Screen
from footwork.game.window.speaker import Speaker

level = fw.Level()
level.add_box((-9, -1, -9), (9, 0, 9))
level.add_box((0.5, 0, -99), (2, 9, 9))
game = fw.Local(level, fw.load_profile("parkour"))
with open_window("footwork"):
    screen = Screen(Solo(game), Speaker({}))
    view = screen.loop.scene
    for frame in range(90):
        game.update(1 / 60, fw.Input((0, 1), yaw=-10, buttons=fw.Button.JUMP if frame > 20 else 0))
    view.third_person = False
    for view.settings.camera_roll in (True, False):
        view.follow(0.0)
        print(round(view.camera.roll))
    for name, reach in [("reaches", 50), ("short", 1)]:
        game.character.profile = fw.load_profile({"walk": {}, "hook": {"range": reach}})
        draw_aim(screen.canvas, screen.draw_world(), game.player)
        capture().save(f"{name}.png")
"""


def test_roll_can_be_turned_off_and_the_crosshair_shows_the_hooks_own_reach(display, environment, tmp_path):
    assert run_python(["-c", ON_A_WALL], display, environment, tmp_path).split() == ["15", "0"]
    reaches, short = (Image.open(tmp_path / f"{name}.png").crop((620, 340, 660, 380)) for name in ("reaches", "short"))
    assert share(reaches, (255, 190, 80)) > 0.02
    assert share(short, (255, 190, 80)) == 0.0


RUNNING_AND_FIRING = """
import footwork as fw
from footwork.game.sessions.solo import Solo
from footwork.game.window.display import open_window
from footwork.game.window.screen import Screen
from footwork.game.window.speaker import Speaker

game = fw.Local(fw.load_level("arena"), fw.load_profile("shooter"))
with open_window("footwork"):
    view = Screen(Solo(game), Speaker({})).loop.scene
    game.update(0.2, fw.Input((0, 1), buttons=fw.Button.FIRE))
    for view.settings.weapon_bob, view.settings.camera_kick in [(True, False), (False, True)]:
        view.follow(0.0)
        print(any(view.camera.bob), view.camera.fov > 75.001)
"""


def test_bob_and_kick_can_each_be_turned_off(display, environment, tmp_path):
    assert run_python(["-c", RUNNING_AND_FIRING], display, environment, tmp_path) == "True False\nFalse True\n"
