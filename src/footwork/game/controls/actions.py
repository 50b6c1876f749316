"""Which actions a profile has a use for, for a page's table of keys and its buttons on a phone."""

from collections.abc import Mapping

from footwork.character.profile import Profile
from footwork.game.controls.bindings import abilities_of
from footwork.weapons import Gun

MINOR = ("next_weapon", "scores", "view", "restart")  # these keep out of the thumbs' way
STICK = ("forward", "back", "left", "right")


def useful_actions(profile: Profile, planar: bool, extras: Mapping[str, str]) -> dict[str, str]:
    """Each with a short label, the most used first. `extras` are such actions that don't follow from the profile."""
    able, weapons = abilities_of(profile), profile.weapons
    has_gun = any(isinstance(weapon, Gun) for weapon in weapons.values())
    # In a side view, the stick goes up and down.
    crouches = able & {"crouch", "slide", *(() if planar else ("swim", "ledge"))}
    has_height = not planar and able & {"rope", "fly"}
    labels = {
        "jump": "Jump" * bool(able & {"jump", "swim", "vault"}),
        "fire": ("Fire" if has_gun else "Bow") * bool(weapons),
        "dash": "Dash" * ("dash" in able),
        "hook": "Hook" * ("hook" in able),
        "blast": "Blast" * ("blast" in able),
        "crouch": ("Slide" if "slide" in able else "Crouch" if "crouch" in able else "Down") * bool(crouches),
        "sprint": "Sprint" * ("sprint" in able),
        "climb": "Cling" if "wall_slide" in able else "Climb" * ("climb" in able and not planar),
        "rise": "Up" * bool(has_height),
        "drop": "Lower" * bool(has_height),
        "aim": "Aim" * (has_gun and not planar),
        "reload": "Reload" * ("reload" in able),
        **extras,
        "next_weapon": "Weapon" * (len(weapons) > 1),
        "scores": "Scores" * has_gun,
        "view": "View" * (not planar),
    }
    return {action: label for action, label in labels.items() if label}
