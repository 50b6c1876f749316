"""What can be bound, with its default keys. The names are in users' files, so none may be renamed or removed."""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    keys: tuple[str, ...]
    gamepad: tuple[str, ...]


MOVING = {
    "forward": Action("Forward", ("w", "up"), ()),
    "back": Action("Back", ("s", "down"), ()),
    "left": Action("Left", ("a", "left"), ()),
    "right": Action("Right", ("d", "right"), ()),
    "jump": Action("Jump", ("space",), ("a",)),
    "crouch": Action("Crouch", ("left_shift", "c"), ("b",)),
    "hook": Action("Hook (hold)", ("e", "mouse_4"), ("left_bumper",)),
    "climb": Action("Climb (hold)", ("f",), ("x",)),
    "blast": Action("Blast", ("g",), ("right_stick",)),
    "rise": Action("Up a rope or a ladder", ("z",), ("dpad_up",)),
    "drop": Action("Down, or drop through", ("x",), ("dpad_down",)),
    "view": Action("Change the view", ("v",), ("y",)),
    "restart": Action("Restart", ("r",), ("back",)),
    "network": Action("Network overlay", ("f3",), ()),
}
SLOTS = [f"weapon_{number}" for number in range(1, 10)]
FIGHTING = {
    "fire": Action("Fire (unarmed: blast)", ("mouse_left",), ("right_trigger",)),
    "aim": Action("Aim (unarmed: hook)", ("mouse_right",), ("left_trigger",)),
    "next_weapon": Action("Next weapon", ("wheel_down", "q"), ("right_bumper",)),
    "previous_weapon": Action("Previous weapon", ("wheel_up",), ("dpad_left",)),
    "scores": Action("Scoreboard (hold)", ("tab",), ("dpad_right",)),
    **{name: Action(f"Weapon {number}", (str(number),), ()) for number, name in enumerate(SLOTS, 1)},
}
ACTIONS = MOVING | FIGHTING
# For a user's own moves, which only an exported page can have.
SPARE = {
    "user_1": Action("Button 1", ("t",), ("left_stick",)),
    "user_2": Action("Button 2", ("b",), ()),
    "user_3": Action("Button 3", ("y",), ()),
    "user_4": Action("Button 4", ("h",), ()),
}
DEVICES = ("keys", "gamepad")
