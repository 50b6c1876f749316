"""A player's keys, buttons and settings."""

from dataclasses import dataclass, field

from footwork.game.controls.actions import ACTIONS, DEVICES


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

    def rebind(self, device: str, action: str, name: str) -> None:
        """An action that loses its only key gets the ones that were freed, so it isn't left without."""
        table = self.bound[device]
        freed = [each for each in table[action] if each != name]
        for other, names in table.items():
            if name in names:
                table[other] = [each for each in names if each != name] or freed
        table[action] = [name]
