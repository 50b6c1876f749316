"""The names of keys and buttons. They are stored in users' files, so none may be renamed or removed."""

from string import ascii_lowercase, digits

# These two always pause, so that no file can lock a player out of the menu.
PAUSE_KEY = "escape"
PAUSE_BUTTON = "start"


def _numbered(first: int, names: str) -> dict[str, int]:
    return {name: first + index for index, name in enumerate(names.split())}


# With raylib's codes. A key is named for its place on a US keyboard.
KEY_CODES = {
    **{letter: ord(letter.upper()) for letter in ascii_lowercase + digits},
    **{"space": 32, "apostrophe": 39, "semicolon": 59, "equal": 61, "grave": 96},
    **_numbered(44, "comma minus period slash"),
    **_numbered(91, "left_bracket backslash right_bracket"),
    **_numbered(256, "escape enter tab backspace insert delete right left down up page_up page_down home end"),
    **_numbered(280, "caps_lock"),
    **{f"f{number}": 289 + number for number in range(1, 12)},  # raylib keeps F12 for itself
    **{f"kp_{number}": 320 + number for number in range(10)},
    **_numbered(330, "kp_decimal kp_divide kp_multiply kp_subtract kp_add kp_enter"),
    **_numbered(340, "left_shift left_control left_alt left_super right_shift right_control right_alt right_super"),
}
MOUSE_CODES = _numbered(0, "mouse_left mouse_right mouse_middle mouse_4 mouse_5")
WHEEL_UP, WHEEL_DOWN = "wheel_up", "wheel_down"  # a notch is a tap
# Named for their places on an Xbox pad.
GAMEPAD_CODES = {
    **_numbered(1, "dpad_up dpad_right dpad_down dpad_left y b a x"),
    **_numbered(9, "left_bumper left_trigger right_bumper right_trigger back"),
    **_numbered(15, "start left_stick right_stick"),
}

# What each table of the file may bind.
BINDABLE = {
    "keys": [name for name in [*KEY_CODES, *MOUSE_CODES, WHEEL_UP, WHEEL_DOWN] if name != PAUSE_KEY],
    "gamepad": [name for name in GAMEPAD_CODES if name != PAUSE_BUTTON],
}
