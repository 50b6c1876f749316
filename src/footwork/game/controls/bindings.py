"""What can be bound, and a player's choices. Actions' names are in users' files, so none may be renamed or removed."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from footwork.character.profile import Profile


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
    "sprint": Action("Sprint (hold)", ("left_shift",), ("left_bumper",)),
    "dash": Action("Dash", ("left_shift",), ("b",)),
    "hook": Action("Hook (hold)", ("e", "mouse_4"), ("left_bumper",)),
    "climb": Action("Climb (hold)", ("f",), ("x",)),
    "blast": Action("Blast", ("g",), ("right_stick",)),
    "use": Action("Use a door or a lever", ("u", "mouse_middle"), ("left_stick",)),
    "rise": Action("Up a rope or a ladder", ("z",), ("dpad_up",)),
    "drop": Action("Down, or drop through", ("x",), ("dpad_down",)),
    "view": Action("Change the view", ("v",), ("y",)),
    "restart": Action("Restart", ("r", "backspace"), ("back",)),
    "network": Action("Network overlay", ("f3",), ()),
}
SLOTS = [f"weapon_{number}" for number in range(1, 10)]
FIGHTING = {
    "fire": Action("Fire (unarmed: blast)", ("mouse_left",), ("right_trigger",)),
    "aim": Action("Aim (unarmed: hook)", ("mouse_right",), ("left_trigger",)),
    "reload": Action("Reload", ("r",), ("x",)),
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
# These may share a key with any other action. Each takes it over in a profile that has that ability.
SHARING = ("sprint", "dash", "reload")
DEVICES = ("keys", "gamepad")


def abilities_of(profile: Profile) -> set[str]:
    """The names of its moves, and "reload" if a gun has a magazine."""
    return {*profile.moves, *["reload" for gun in profile.weapons.values() if getattr(gun, "magazine", 0)]}


def _defaults() -> dict[str, dict[str, list[str]]]:
    return {device: {name: list(getattr(action, device)) for name, action in ACTIONS.items()} for device in DEVICES}


@dataclass
class Bindings:
    bound: dict[str, dict[str, list[str]]] = field(default_factory=_defaults)  # by device, then by action
    mouse_sensitivity: float = 1.0
    stick_sensitivity: float = 1.0
    invert: bool = False
    camera_roll: bool = True
    weapon_bob: bool = True
    camera_kick: bool = True
    camera_turn: bool = True  # with gravity, in a side view
    volume: float = 0.6

    def keys_for(self, device: str, action: str, abilities: Container[str]) -> list[str]:
        """Those that do it, in a profile with these abilities."""
        table = self.bound[device]
        if action in SHARING:
            return table[action] if action in abilities else []
        taken = [name for each in SHARING if each in abilities for name in table[each]]
        return [name for name in table.get(action, ()) if name not in taken]

    def rebind(self, device: str, action: str, name: str) -> None:
        """An action that loses its only key gets the ones that were freed, so it isn't left without."""
        table = self.bound[device]
        freed = [each for each in table[action] if each != name]
        for other, names in table.items():
            if name in names and other not in SHARING and action not in SHARING:
                table[other] = [each for each in names if each != name] or freed
        table[action] = [name]
