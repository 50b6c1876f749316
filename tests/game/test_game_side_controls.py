"""Ladders, planets and aiming in the side view, from readings of the devices."""

import pytest

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.hints import Hints
from footwork.game.controls.mapping import Controls, Reading
from footwork.game.controls.player_controller import LadderAssist
from footwork.game.controls.side_view import SideViewControls
from footwork.game.menu.menu import ROWS, Menu
from footwork.game.menu.stored import read_bindings
from footwork.view.side_camera import SideCamera

DT = 1 / 60


class Seat:
    def __init__(self, level, profile, turns=True):
        self.game, self._turns = fw.Local(level, fw.load_profile(profile)), turns
        bindings = Bindings(camera_turn=turns)
        self._controls, self._sideways, self._grip = (
            Controls(bindings, 0.0),
            SideViewControls(level, bindings),
            LadderAssist(),
        )
        self._camera = SideCamera(level)

    def hold(self, keys, seconds, pointer=None, **reading):
        reading = Reading(frozenset(("keys", key) for key in keys.split()), pointer=pointer or (0, 0), **reading)
        for _ in range(round(seconds / DT)):
            player = self.game.player
            self.frame = self._camera.follow(player, 20.0, 1.5, self._turns, DT)
            wish = self._controls.input(reading, DT, len(self.game.profile.weapons))
            if self.game.level.planar:
                wish = self._sideways.applied(wish, reading, pointer, player, self.frame)
            self.game.update(DT, self._grip.applied(wish, player, self.game.level.planar))
        return self.game.player


@pytest.fixture
def ladder():
    level = fw.Level(planar=True)
    level.add_box((-20, -1), (20, 0))
    level.add_climbable((-0.5, 0), (0.5, 5))
    level.add_polyline([(0.5, 5), (-0.5, 5)], one_way=True)
    level.add_spawn((0, 0))
    return Seat(level, "platformer")


def under_a_planet(turns):
    level = fw.Level(planar=True, default_gravity=False)
    level.add_ball((0, 0), 6)
    level.add_gravity(toward=(0, 0), reach=40)
    level.add_spawn((0, -6))
    return Seat(level, "astronaut", turns)


def test_up_takes_hold_which_lasts_until_a_jump(ladder):
    height = ladder.hold("w", 0.5).position[1]
    assert ladder.hold("", 1).position[1] == pytest.approx(height, abs=0.1)
    assert height > 1.5
    ladder.hold("space", 0.05)
    assert ladder.hold("", 2).position[1] == pytest.approx(0.0)


def test_one_climbs_onto_the_top_and_down_through_it_and_walks_off_at_full_speed(ladder):
    ladder.hold("up", 2)
    top = ladder.hold("", 0.3)
    assert (top.mode, top.position[1]) == ("walk", pytest.approx(5.0))
    assert ladder.hold("down", 0.5).mode == "climb"
    ladder.hold("down", 1.5)
    assert ladder.hold("", 0.05).mode == "walk"


def test_the_climb_key_holds_only_while_it_is_down(ladder):
    assert ladder.hold("f w", 0.5).mode == "climb"
    assert ladder.hold("", 0.1).mode == "air"


def test_in_3d_forward_does_not_grab_and_the_rise_key_does():
    level = fw.Level()
    level.add_box((-9, -1, -9), (9, 0, 9))
    level.add_climbable((-9, 0, -9), (9, 9, 9))
    level.add_spawn((0, 0, 0))
    seat = Seat(level, "climber")
    assert seat.hold("w", 0.2).mode == "walk"
    assert seat.hold("z", 1).position[1] > 2.0


@pytest.mark.parametrize("turns", [True, False])
def test_upside_down_the_right_key_goes_right_on_the_screen(turns):
    seat = under_a_planet(turns)
    start = seat.hold("", 0.2).position
    end = seat.hold("d", 0.3).position
    assert seat.frame.to_screen(end)[0] - seat.frame.to_screen(start)[0] > 0.08


def test_under_a_fixed_camera_a_held_key_goes_on_round_the_planet():
    assert under_a_planet(False).hold("d", 2).position[1] > 5.0


@pytest.mark.parametrize("turns", [True, False])
def test_the_pointer_and_the_stick_aim_across_the_screen(turns):
    seat = under_a_planet(turns)
    seat.hold("", 0.5)
    player = seat.hold("", 0.1, pointer=(0.4, -0.3))
    x, y = seat.frame.to_screen(player.eye)
    right, down = seat.frame.to_screen(tuple(a + b for a, b in zip(player.eye, player.look, strict=True)))
    assert ((right - x) > 0, (down - y) / (right - x)) == (True, pytest.approx((-0.3 - y) / (0.4 - x), abs=0.01))
    look = seat.hold("", 0.1, pointer=(0.4, -0.3), look_stick=(0.0, -1.0)).look
    assert look == pytest.approx(seat.frame.up, abs=0.01)


def test_with_no_weapon_the_fire_button_blasts():
    seat = under_a_planet(True)
    seat.hold("", 0.2, look_stick=(0.0, 1.0))
    assert seat.hold("mouse_left", 0.4).position[1] < -15.0


@pytest.mark.parametrize(
    ("profile", "planar", "deeds"),
    [
        ("platformer", True, "move, jump, climb, help"),
        ("astronaut", False, "move, jump, blast, view, help"),
        ("archer", True, "move, jump, hold to draw, arrow or rope, help"),
        ("shooter", False, "move, jump, crouch, hook, fire, aim, scores, help"),
    ],
)
def test_hints_name_only_what_the_profile_has(profile, planar, deeds):
    hints = Hints(Bindings(), "keys", fw.load_profile(profile), planar).opening()
    assert ", ".join(hint.partition(": ")[2] for hint in hints) == deeds


def test_turning_with_gravity_is_saved(tmp_path):
    menu = Menu(Bindings(), tmp_path / "controls.toml")
    keys = ["escape", *["down"] * ROWS.index("camera_turn"), "enter"]
    menu.update(Reading(pressed=tuple(("keys", key) for key in keys)), None)
    assert read_bindings(tmp_path / "controls.toml") == Bindings(camera_turn=False)
