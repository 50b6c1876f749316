"""Guns in the real window, worked by real clicks."""

import re

import numpy as np


def slot_shown(window):
    """Which of the three rows on the left is lit."""
    picture = window.picture()
    lit = [picture.getpixel((76, y))[:3] == (255, 190, 80) for y in (190, 201, 212)]
    return lit.index(True) if any(lit) else None


def darkness(window):
    """Of the floor round the crosshair, where marks land."""
    return (np.asarray(window.picture().convert("RGB").crop((200, 95, 280, 150))).max(axis=2) < 90).mean()


def test_the_wheel_and_numbers_change_guns_and_only_a_fresh_click_fires(play):
    window = play("arena", "--bots", "0")
    window.xdotool("mousemove_relative", 0, 400)
    for command, slot in [(("click", 4), 2), (("click", 5), 0), (("key", "2"), 1)]:
        window.xdotool(*command)
        window.wait_until(lambda slot=slot: slot_shown(window) == slot)
    clean = darkness(window)

    window.set_paused(True)
    window.xdotool("mousemove", "--window", window.id, 242, 30, "mousedown", 1)  # on Resume
    try:
        window.wait_until(lambda: "paused" not in window.xdotool("getwindowname", window.id))
        for key, slot in [("1", 0), ("3", 2), ("2", 1)]:  # the machine gun would fire while it is held
            window.tap(key)
            window.wait_until(lambda slot=slot: slot_shown(window) == slot)
    finally:
        window.xdotool("mouseup", 1)
    window.tap("3")
    window.wait_until(lambda: slot_shown(window) == 2)
    assert darkness(window) < clean + 0.01

    window.xdotool("click", 1)
    window.wait_until(lambda: darkness(window) > clean + 0.05)
    assert window.interrupt().endswith("kills 0, deaths 0\n")


def test_online_the_bots_come_for_a_player_who_stands_still(play):
    window = play("arena", "--online", "--bots", "12", "--profile", "shooter")
    window.wait_for("killed Host")
    assert re.search(r"deaths [1-9]\d*\n$", window.interrupt())
