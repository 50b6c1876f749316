"""What to tell a player to press. It names their own keys, and only what their profile can do."""

from collections.abc import Mapping
from functools import cache

from footwork.character.profile import Profile
from footwork.game.controls.bindings import Bindings, abilities_of
from footwork.levels.looks import setting_of
from footwork.view.entities import EntityPose, spec_of
from footwork.view.pose import Pose
from footwork.weapons import Gun


def spoken(names: list[str]) -> str:
    return ", ".join(map(_spoken_key, names))


@cache
def _spoken_key(name: str) -> str:
    return name.replace("_stick", "_stick_click").replace("_", " ").title()


class Hints:
    """For the `device` that was used last."""

    def __init__(self, bindings: Bindings, device: str, profile: Profile, planar: bool) -> None:
        self.device = device
        able = abilities_of(profile)
        self._keys = {each: spoken(bindings.keys_for(device, each, able)[:1]) for each in bindings.bound[device]}
        self._on_keys, self._profile, self._planar = device == "keys", profile, planar
        self._pause = "Esc" if self._on_keys else "Start"

    def opening(self) -> list[str]:
        return _worded([*self._basics(), (self._pause, "help")])

    def listing(self, spare: Mapping[str, str], can_use: bool, can_restart: bool) -> list[tuple[str, str]]:
        """Keys with what they do, for a front with no page of bindings. `spare` says that of each spare action."""
        moves, guns = self._profile.moves, sum(isinstance(each, Gun) for each in self._profile.weapons.values())
        aims = self._profile.weapons or "hook" in moves or "blast" in moves
        move, *basics = self._basics()
        hints = [
            move,
            ("Mouse" if self._on_keys else "Right Stick", "aim" * bool(aims) if self._planar else "look"),
            *basics,
            (self._up_and_down(), "climb the rope" * ("rope" in moves)),
            (self._keys["next_weapon"], "next weapon" * (guns > 1)),
            (self._keys["use"], "use" * can_use),
            *[(self._keys[action], meaning) for action, meaning in spare.items()],
            (self._keys["restart"], "restart" * can_restart),
            (self._pause, "pause"),
        ]
        return [(keys, meaning) for keys, meaning in hints if keys and meaning]

    def _basics(self) -> list[tuple[str, str]]:
        moves, weapons = self._profile.moves, self._profile.weapons
        has_gun = any(isinstance(weapon, Gun) for weapon in weapons.values())
        is_side_on = self._planar and "fly" not in moves
        return [
            (self._stick(*(("left", "right") if is_side_on else ("forward", "left", "back", "right"))), "move"),
            (self._keys["jump"], "jump, hold to glide" if "glide" in moves else "jump" * ("jump" in moves)),
            (self._keys["sprint"], "sprint"),
            (self._keys["dash"], "dash"),
            (self._keys["climb"] and f"Hold {self._keys['climb']}", "cling" * ("wall_slide" in moves)),
            (self._keys["crouch"], "crouch" if "crouch" in moves else "slide" * ("slide" in moves)),
            (self._climbing(), "climb" * ("climb" in moves)),
            (self._keys["hook"], "hook" * ("hook" in moves)),
            (self._keys["blast" if weapons else "fire"], "blast" * ("blast" in moves)),
            (self._keys["fire"], "fire" if has_gun else "hold to draw" * ("bow" in moves)),
            (self._keys["next_weapon"], "arrow or rope" * ("bow" in moves and "rope" in moves)),
            (self._keys["aim"], "aim" * (has_gun and not self._planar)),
            (self._keys["reload"], "reload"),
            (self._keys["scores"], "scores" * has_gun),
            (self._keys["view"], "view" * (not has_gun and not self._planar)),
        ]

    def prompts(self, player: Pose, can_climb: bool, usable: EntityPose | None = None) -> list[str]:
        """For what can be done just now."""
        if usable and (deed := use_of(usable)):
            return _worded([(self._keys["use"], deed)]) or [f'To {deed} this, pause and give "Use" a control']
        if player.shown.get("vault.possible"):
            return _worded([(self._keys["jump"], "vault")])
        if player.mode == "ledge" and not player.shown.get("ledge.progress"):
            return _worded([(self._keys["jump"], "climb up"), (self._keys["crouch"], "drop")])
        if player.mode == "swim" and not self._planar:
            return _worded([(self._keys["jump"], "up, or jump out"), (self._keys["crouch"], "dive")])
        if player.mode == "rope":
            return _worded([(self._up_and_down(), "up and down"), (self._keys["jump"], "let go")])
        if can_climb and "climb" in self._profile.moves and player.mode != "climb":
            return _worded([(self._climbing(), "climb")])
        return []

    def _climbing(self) -> str:
        return self._up_and_down() if self._planar else self._keys["climb"] and f"Hold {self._keys['climb']}"

    def _up_and_down(self) -> str:
        return self._stick("forward", "back") if self._planar else f"{self._keys['rise']} {self._keys['drop']}".strip()

    def _stick(self, *actions: str) -> str:
        return " ".join(self._keys[action] for action in actions).strip() if self._on_keys else "Left Stick"


def use_of(entity: EntityPose) -> str:
    """What using it does. Empty for a plate, and for a door that a switch opens."""
    spec = spec_of(entity)
    for name in [spec.behaviors[index].name for index in spec.hooks.get("use", ())]:
        if name == "door" and not setting_of(spec, name, "opened_by"):
            return "close" if entity.shown.get("door.open") else "open"
        if name != "door" and (name != "switch" or setting_of(spec, name, "mode") == "lever"):
            return "use"
    return ""


def _worded(hints: list[tuple[str, str]]) -> list[str]:
    return [f"{keys}: {meaning}" for keys, meaning in hints if keys and meaning]
