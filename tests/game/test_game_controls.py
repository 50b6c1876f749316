"""The mapping from devices to inputs, the menu and the bindings file. No real gamepad is involved."""

from math import hypot

import pytest

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Controls, Reading
from footwork.game.menu.menu import ROWS, TABS, Menu
from footwork.game.menu.names import GAMEPAD_CODES, KEY_CODES
from footwork.game.menu.stored import read_bindings, save_bindings


def once(reading, dt=0.01, **settings):
    return Controls(Bindings(**settings), 0.0).input(reading, dt)


def presses(device, *names):
    return Reading(pressed=tuple((device, name) for name in names))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "controls.toml"


def test_a_resting_stick_does_nothing():
    assert once(Reading(move_stick=(0.1, -0.1), look_stick=(0.15, 0.0)), 1.0) == once(Reading())


def test_a_stick_starts_gently_keeps_its_direction_and_reaches_full_speed():
    assert 0.0 < once(Reading(move_stick=(0.0, -0.2))).move[1] < 0.05
    right, forward = once(Reading(move_stick=(0.1, -0.5))).move
    assert forward / right == pytest.approx(5.0, rel=0.02)
    assert hypot(*once(Reading(move_stick=(0.68, 0.68))).move) == pytest.approx(1.0, abs=0.002)


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_the_look_stick_turns_as_far_at_any_frame_rate(frame_rate):
    controls = Controls(Bindings(), 90.0)
    inputs = [controls.input(Reading(look_stick=(1.0, 0.0)), 1 / frame_rate) for _ in range(frame_rate // 2)]
    assert inputs[-1].yaw == pytest.approx(-10.0, abs=0.01)


def test_sensitivity_and_invert_and_the_limit_of_pitch():
    assert once(Reading(mouse_motion=(100, 0)), mouse_sensitivity=2.0).yaw == pytest.approx(-24.0, abs=0.01)
    assert once(Reading(mouse_motion=(0, 5000))).pitch == pytest.approx(-89.0, abs=0.01)
    assert once(Reading(mouse_motion=(0, 5000)), invert=True).pitch == pytest.approx(89.0, abs=0.01)


def test_gamepad_buttons_are_not_the_keys_of_the_same_name():
    pad, key = once(presses("gamepad", "a", "b")), once(presses("keys", "a"))
    assert (pad.buttons, pad.move) == (fw.Button.JUMP | fw.Button.CROUCH, (0.0, 0.0))
    assert (key.buttons, key.move) == (0, (-1.0, 0.0))


def test_taps_in_two_frames_running_are_two_presses():
    controls = Controls(Bindings(), 0.0)
    readings = [presses("keys", "space")] * 2 + [Reading()] * 2
    assert [bool(controls.input(each, 0.1).buttons) for each in readings] == [True, False, True, False]


@pytest.mark.parametrize("frame_rate", [30, 240])
def test_a_tap_drops_through_one_deck(frame_rate):
    game, controls = fw.Local(fw.load_level("gym"), fw.load_profile("basic")), Controls(Bindings(), 0.0)
    game.character.teleport((0, 10, -21))
    for reading in [presses("keys", "x")] + [Reading()] * frame_rate:
        game.update(1 / frame_rate, controls.input(reading, 1 / frame_rate))
    assert game.player.position[1] == pytest.approx(9.0, abs=0.02)


def test_names_have_the_codes_that_raylib_gives_them():
    rl = pytest.importorskip("raylib", exc_type=ImportError)
    for name, code in KEY_CODES.items():
        assert code == (rl.KEY_ZERO + int(name) if name.isdigit() else getattr(rl, f"KEY_{name.upper()}"))
    places = {"a": "RIGHT_FACE_DOWN", "x": "RIGHT_FACE_LEFT", "dpad_up": "LEFT_FACE_UP", "back": "MIDDLE_LEFT"}
    places |= {"start": "MIDDLE_RIGHT", "right_trigger": "RIGHT_TRIGGER_2", "right_stick": "RIGHT_THUMB"}
    for name, place in places.items():
        assert GAMEPAD_CODES[name] == getattr(rl, f"GAMEPAD_BUTTON_{place}")


def test_a_gamepad_alone_can_rebind_and_a_taken_button_is_swapped(file):
    menu = Menu(Bindings(), file)
    menu.update(presses("gamepad", "start", *["dpad_down"] * ROWS.index("jump"), "dpad_right", "a", "b", "start"), None)
    saved = read_bindings(file).bound["gamepad"]
    assert (saved["jump"], saved["crouch"], menu.is_open) == (["b"], ["a"], False)


def test_the_button_that_resumes_does_not_jump_until_it_is_pressed_again(file):
    menu, button = Menu(Bindings(), file), ("gamepad", "a")
    down, still_down = Reading(frozenset([button]), (button,)), Reading(frozenset([button]))
    menu.open()
    menu.update(down, None)
    jumps = []
    for reading in (still_down, Reading(), down, still_down):
        menu.update(reading, None)
        jumps.append(bool(once(menu.leftover(reading)).buttons))
    assert jumps == [False, False, True, True]


def test_escape_cancels_a_rebinding(file):
    menu = Menu(Bindings(), file)
    menu.update(presses("keys", "escape", "down", "enter", "escape", "q"), None)
    assert (menu.is_open, menu.bindings, file.exists()) == (True, Bindings(), False)


def test_look_settings_are_changed_and_saved(file):
    menu = Menu(Bindings(), file)
    menu.update(presses("keys", "escape", "up", "up", "enter", "up", "left", "up", "right"), None)
    assert read_bindings(file) == Bindings(mouse_sensitivity=1.25, stick_sensitivity=0.95, invert=True)


def test_a_file_needs_only_what_differs_and_its_keys_win_over_defaults(file):
    file.write_text('[keys]\njump = "c"\n')
    keys = read_bindings(file).bound["keys"]
    assert (keys["jump"], keys["crouch"], keys["forward"]) == (["c"], ["left_shift"], ["w", "up"])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"[keys", "isn't valid TOML"),
        (b"\xff\xfe", "isn't valid TOML"),
        (b"[kyes]", "'keys'"),
        (b"keys = 1", "must be a table"),
        (b'[keys]\njmup = "j"', "'jump'"),
        (b"[keys]\njump = 32", "name in quotes"),
        (b'[keys]\njump = "escape"', "can't be 'escape'"),
        (b'[gamepad]\njump = "dpad-up"', "'dpad_up'"),
        (b"[look]\nmouse_sensitivity = nan", "mouse_sensitivity"),
        (b"[look]\ninvert = 1", "true or false"),
        (b"[sound]\nvolume = 50", "from 0 to 1"),
        (b"[sound]\ninvert = true", "has no setting 'invert'"),
        (b"[look]\ninverted = true", "'invert'"),
    ],
)
def test_a_broken_file_gets_one_line_and_is_never_overwritten(file, content, named):
    file.write_bytes(content)
    with pytest.raises(fw.FootworkError, match=named) as raised:
        read_bindings(file)
    assert "\n" not in str(raised.value)
    menu = Menu(Bindings(), file)
    menu.update(presses("keys", "escape", "down", "enter", "i"), None)
    assert (file.read_bytes(), menu.bindings.bound["keys"]["forward"]) == (content, ["i"])
    assert named in menu.problem


def test_a_file_that_cannot_be_written_is_an_error(file):
    file.write_text("")
    with pytest.raises(fw.FootworkError, match=r"controls\.toml"):
        save_bindings(Bindings(), file / "controls.toml")


@pytest.mark.parametrize("press", [("keys", "mouse_right"), ("keys", "e"), ("gamepad", "left_trigger")])
def test_the_hook_has_a_button_on_each_device(press):
    assert once(Reading(held=frozenset([press]))).buttons == fw.Button.HOOK


def test_a_file_from_before_the_hook_keeps_its_keys_and_gains_the_rest(file):
    file.write_text('[look]\ninvert = true\n\n[keys]\njump = ["mouse_right"]\n')
    bindings = read_bindings(file)
    assert (bindings.bound["keys"]["jump"], bindings.bound["keys"]["hook"]) == (["mouse_right"], ["e", "mouse_4"])
    assert bindings.bound["keys"]["aim"] == []
    assert (bindings.invert, bindings.camera_roll, bindings.volume) == (True, True, 0.6)


def test_the_volume_stops_at_silence_and_roll_is_turned_off(file):
    menu = Menu(Bindings(), file)
    menu.update(presses("keys", "escape", *["down"] * ROWS.index("volume"), *["left"] * 9, "down", "enter"), None)
    assert read_bindings(file) == Bindings(volume=0.0, camera_roll=False)


def test_weapons_are_chosen_by_number_wheel_and_bumper_and_kept_through_a_pause():
    controls = Controls(Bindings(), 0.0)
    readings = [presses("keys", key) for key in ("3", "9", "wheel_down", "wheel_up", "wheel_up")]
    assert [controls.input(each, 0.01, 3).slot for each in readings] == [2, 2, 0, 2, 1]
    assert controls.input(presses("gamepad", "right_bumper"), 0.01, 3).slot == controls.idle().slot == 2


@pytest.mark.parametrize(
    ("device", "names"), [("keys", ["mouse_left", "mouse_right"]), ("gamepad", ["right_trigger", "left_trigger"])]
)
def test_with_a_gun_the_triggers_fire_and_aim_and_do_not_hook(device, names):
    assert Controls(Bindings(), 0.0).input(presses(device, *names), 0.01, 1).buttons == fw.Button.FIRE | fw.Button.AIM


@pytest.mark.parametrize("reading", [Reading(mouse_motion=(100, 0)), Reading(look_stick=(1, 0))])
def test_aiming_slows_the_look(reading):
    usual, aimed = (Controls(Bindings(), 0.0).input(reading, 0.1, 1, speed).yaw for speed in (1.0, 0.35))
    assert aimed == pytest.approx(0.35 * usual, abs=0.01)


@pytest.mark.parametrize("paused", [True, False])
def test_the_click_that_resumes_or_gives_the_focus_does_not_fire(file, paused):
    menu, controls, click = Menu(Bindings(), file), Controls(Bindings(), 0.0), ("keys", "mouse_left")
    down, still_down = Reading(frozenset([click]), (click,)), Reading(frozenset([click]))
    if paused:
        menu.open()
    menu.update(Reading(), None, focused=paused)
    fires = []
    for reading in (down, *[still_down] * 5, Reading(), down):
        menu.update(reading, (ROWS.index("resume"), 0))
        fires.append(bool(controls.input(menu.leftover(reading), 0.01, 3).buttons))
    assert fires == [False] * 7 + [True]


def test_the_pages_turn_and_bob_kick_and_a_weapon_on_the_wheel_are_saved(file):
    menu = Menu(Bindings(), file)
    menu.update(presses("keys", "escape", "tab", "tab", "down", "down", "enter", "down", "enter"), None)
    menu.update(presses("keys", "mouse_left"), (TABS, 1))
    assert menu.page == "Weapons"
    menu.update(presses("keys", *["down"] * 6, "enter", "wheel_up"), None)
    saved = read_bindings(file)
    assert (saved.camera_roll, saved.weapon_bob, saved.camera_kick) == (True, False, False)
    assert (saved.bound["keys"]["weapon_1"], saved.bound["keys"]["previous_weapon"]) == (["wheel_up"], ["1"])
    menu.update(presses("keys", *["up"] * 7), None)
    assert menu.page == "Moving"
