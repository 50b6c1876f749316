"""The presets, and making a profile from tables of settings."""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

from footwork.arguments import require
from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.character.settings import HealthSettings, make_body
from footwork.entities import (
    Behavior,
    Breakable,
    Crumble,
    Door,
    Hurt,
    Launch,
    Match,
    Pickup,
    Push,
    Pushable,
    Switch,
    Teleport,
    Water,
)
from footwork.errors import ProfileError, brief, suggestion
from footwork.moves import (
    Blast,
    Climb,
    Crouch,
    Dash,
    Fall,
    Fly,
    Glide,
    Hook,
    Jump,
    Ledge,
    Rope,
    Slide,
    Sprint,
    Swim,
    Team,
    Vault,
    Walk,
    WallRun,
    WallSlide,
)
from footwork.state.settings import make_settings, merged
from footwork.weapons import Bow, Guns, Projectile

# Files name these by their bare class, as they do a user's own. So a later one must be told from a user's of its name.
FIRST_MOVES: list[type[Move[Any, Any]]] = [
    Walk,
    Jump,
    Crouch,
    Slide,
    WallRun,
    Vault,
    Hook,
    Climb,
    Blast,
    Rope,
    Guns,
    Bow,
]
LATER_MOVES: list[type[Move[Any, Any]]] = [Fall, Sprint, Dash, Glide, Fly, WallSlide, Ledge, Swim, Team]
BUILT_IN_MOVES = FIRST_MOVES + LATER_MOVES

BUILT_IN_BEHAVIORS: list[type[Behavior[Any, Any]]] = [
    Breakable,
    Crumble,
    Door,
    Hurt,
    Launch,
    Pickup,
    Push,
    Pushable,
    Switch,
    Teleport,
    Water,
]
# No level file marks these, but a server or a saved game may have them.
UNMARKED_BEHAVIORS: list[type[Behavior[Any, Any]]] = [Match, Projectile]

Tables = dict[str, dict[str, object]]

PARKOUR: Tables = {
    "body": {},
    "walk": {"speed": 10.0, "air_control": 1.0},
    "jump": {"air_jumps": 1},
    "crouch": {},
    "slide": {},
    "wall_run": {},
    "vault": {},
    "hook": {},
}
GUNS: dict[str, object] = {
    "machine_gun": {"rate": 40, "automatic": True, "damage": 4.4, "spread": 4}
    | {"recoil": 0.06, "max_recoil": 0.2, "kick": 5, "max_kick": 12, "aim_fov": 0.8, "aim_look": 0.8},
    "shotgun": {"rate": 1.3, "pellets": 24, "damage": 9, "spread": 10, "effect": "pellets"}
    | {"recoil": 1, "max_recoil": 0.7, "kick": 30, "max_kick": 25, "aim_fov": 0.8, "aim_look": 0.7},
    "laser": {"rate": 1.5, "damage": 1000, "effect": "beam"}
    | {"recoil": 1, "max_recoil": 0.5, "kick": 20, "max_kick": 12, "aim_fov": 0.5, "aim_look": 0.35},
}
LAUNCHER: dict[str, object] = {
    "rate": 1.25,
    "magazine": 4,
    "damage": 100,
    "splash": 3.75,
    "knockback": 13,
    "range": 200,
}
LAUNCHER |= {"self_damage": 0.5, "recoil": 0.5, "max_recoil": 0.5, "kick": 6}
ROCKETS = LAUNCHER | {"speed": 31, "effect": "rocket"}
GRENADES = LAUNCHER | {"speed": 20, "gravity": 20, "bounces": 100, "fuse": 2, "effect": "grenade"}
ARENA_GUNS = GUNS | {
    "rocket_launcher": ROCKETS | {"item": "rocket_launcher", "ammo": "rockets"},
    "grenade_launcher": GRENADES | {"item": "grenade_launcher", "ammo": "grenades"},
}
PRESETS: dict[str, Tables] = {
    "basic": {"body": {}, "walk": {}, "jump": {}, "crouch": {}},
    "parkour": PARKOUR,
    "shooter": PARKOUR | {"health": {"respawn": "away"}, "guns": GUNS},
    "climber": {"walk": {"speed": 7.5, "air_control": 0.8}, "jump": {}, "climb": {}},
    "astronaut": {
        "body": {"gravity": 64.0},
        "walk": {"speed": 10.0, "air_control": 0.5},
        "jump": {"height": 4.0},
        "blast": {},
    },
    "archer": {
        "body": {"gravity": 50.0},
        "walk": {"speed": 5.0, "air_control": 0.1},
        "jump": {},
        "bow": {},
        "rope": {},
    },
    # For maps in which a tile is a metre: it fits a gap of one tile, and jumps three.
    "platformer": {
        "body": {"height": 0.9, "gravity": 40.0},
        "walk": {"speed": 7.0, "air_control": 1.0},
        "jump": {"height": 3.3, "air_jumps": 1},
        "climb": {"speed": 4.0},
    },
    "precision": {
        "body": {"height": 0.9, "gravity": 70.0, "step_height": 0.25, "shape": "flat", "facing": "move"},
        "walk": {"speed": 11.0, "acceleration": 125.0, "braking": 125.0, "air_control": 0.75},
        "jump": {"height": 3.3, "buffer_time": 0.12, "corner": 0.25},
        "fall": {"max_speed": 20.0, "apex_scale": 0.5, "apex_speed": 5.0},
        "wall_slide": {"jump_away": 12.0, "climb_speed": 5.0},
        "dash": {},
        "climb": {"speed": 6.0},
        "swim": {"speed": 7.0},
    },
    "topdown": {
        "body": {"height": 0.7, "gravity": 0.0, "step_height": 0.0, "facing": "move"},
        "fly": {"speed": 7.0, "acceleration": 90.0, "corner": 0.3},
        "dash": {},
    },
    "adventure": {
        "body": {"facing": "move"},
        **{name: {} for name in ["walk", "jump", "crouch", "sprint", "ledge", "climb", "swim", "glide"]},
        "vault": {"max_height": 1.2},  # any higher is for the hands
    },
    # Quake's, with 32 of its units to a metre.
    "strafe": {
        "body": {"gravity": 25.0, "step_height": 0.55},
        "walk": {
            "speed": 10.0,
            "acceleration": 100.0,
            "braking": 12.5,
            "air_control": 1.0,
            "strafe": 0.94,
            "friction": 4.0,
        },
        "jump": {"height": 1.4, "release_keep": 1.0},
        "guns": {"rocket_launcher": ROCKETS},
    },
    "arena": PARKOUR | {"health": {"respawn": "away"}, "team": {}, "guns": ARENA_GUNS},
}


def profile_having(own_moves: Sequence[type[Move[Any, Any]]]) -> Profile | None:
    """Any that has these, by which a client is given their code."""
    return from_tables({"preset": "basic"} | {kind.name: {} for kind in own_moves}, own_moves) if own_moves else None


def from_tables(tables: Mapping[Any, Any], own_moves: Sequence[type[Move[Any, Any]]] = ()) -> Profile:
    if "preset" in tables:
        tables = _on_top_of_preset(tables)
    known = {move.name: move for move in [*BUILT_IN_MOVES, *own_moves]}
    moves = []
    for name, table in tables.items():
        require(isinstance(table, Mapping), table, brief(name), "a table of settings, like [walk]", ProfileError)
        if name in known:
            moves.append(make_move(known[name], table))
        elif name not in ("body", "health"):
            hint = suggestion(name, ["body", "health", *known])
            hint += (
                ""
                if hint.endswith("?")
                else ". A move of your own must be in load_profile's moves=, or footwork web's --moves"
            )
            raise ProfileError(f"there is no table {brief(name)}; {hint}")
    if not tables:
        raise ProfileError("the profile is empty; it needs a table for each move, like [walk] and [jump]")
    if "rope" in tables and "bow" not in tables:
        raise ProfileError("[rope] needs a [bow] to shoot it")
    health = make_settings(HealthSettings, "health", tables.get("health", {}))
    return Profile(make_body(tables.get("body", {})), health, []).with_moves(*moves)


def _on_top_of_preset(tables: Mapping[Any, Any]) -> dict[Any, Any]:
    name = tables["preset"]
    if not isinstance(name, str) or name not in PRESETS:
        raise ProfileError(f"there is no preset {brief(name)}; {suggestion(name, PRESETS)}")
    return merged(PRESETS[name], {key: value for key, value in tables.items() if key != "preset"})


def class_label(kind: type[Move[Any, Any]]) -> str:
    """How a server, a recording or a saved game names a move's class."""
    return f"footwork.{kind.__name__}" if kind in LATER_MOVES else kind.__name__


def moves_of(module: ModuleType) -> list[type[Move[Any, Any]]]:
    """Those that it defines or imports, but for the built-in ones."""
    return _classes(module, Move, BUILT_IN_MOVES)


def behaviors_of(module: ModuleType) -> list[type[Behavior[Any, Any]]]:
    return _classes(module, Behavior, BUILT_IN_BEHAVIORS + UNMARKED_BEHAVIORS)


def _classes(module: ModuleType, base: type, built_in: Sequence[type]) -> list[Any]:
    kinds: list[Any] = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, base)]
    return [kind for kind in kinds if kind.name and kind not in built_in]


def make_move(kind: type[Move[Any, Any]], table: Mapping[Any, Any]) -> Move[Any, Any]:
    """Keys that couldn't be keywords are named here, before Python refuses them."""
    if not issubclass(kind, Guns):
        make_settings(kind.Settings, kind.name, table)
    for key in table:
        if not isinstance(key, str) or key == "self":
            raise ProfileError(f"[{kind.name}] can't have an entry named {brief(key)}")
    return kind(**table)
