"""What the names and properties in other people's levels usually mean.

No list of words can be whole. So a name is sure only when each of its words is accounted for, and loading warns of the
rest.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from footwork.formats.marks.parsing import IN_NAME, has_marks
from footwork.formats.marks.values import flattened, numbers_in, truth

# A family of words, its role, and the words. The first that fits wins, so `Wall shadows` is decoration and
# `Player death zone` a hazard. A hyphen joins two words.
MEANINGS = [
    ("art", "decor", "no-collision no-collide non-solid not-solid camera"),
    ("item", "decor", "enemy enemie mob monster npc boss"),
    ("art", "decor", "shadow shading parallax deco decor decoration decorative"),
    ("harm", "hazard", "hazard death deadly kill killing killzone deathzone lethal danger damage hurt dont-touch"),
    ("trap", "hazard", "spike lava acid saw sawblade"),
    ("oneway", "oneway", "oneway one-way jumpthrough jump-through jumpthru jump-thru passthrough pass-through"),
    ("oneway", "oneway", "semisolid semi-solid"),
    ("ladder", "climbable", "ladder climbable climb vine"),
    ("collision", "solid", "collision collider collide collidable solid"),
    ("art", "decor", "background back-ground bg backdrop sign"),
    ("ground", "solid", "ground wall platform terrain floor block obstacle slope bound boundary boundarie"),
    ("art", "decor", "sky"),
    ("item", "decor", "coin gem item pickup collectible collectable key water"),
    ("checkpoint", "checkpoint", "checkpoint check-point savepoint save-point"),
    ("goal", "goal", "goal exit finish"),
    ("spawn", "spawn", "spawn spawnpoint player playerstart hero start"),
    ("front", "decor", "foreground fg overlay"),
    ("trigger", "decor", "trigger"),
]
PHRASES = [(family, role, {each.replace("-", " ") for each in words.split()}) for family, role, words in MEANINGS]
# As the name of a layer, these are as likely to be scenery.
MATERIALS = {"dirt", "stone", "rock", "earth", "brick", "grass", "sand", "ice", "metal", "wood"}
# The other families whose words leave a meaning sure.
COMPANIONS = {
    "harm": ("trap", "ground", "collision", "spawn", "trigger"),
    "trap": ("ground", "collision"),
    "oneway": ("ground", "collision", "material"),
    "ladder": ("ground", "material"),
    "collision": ("ground", "material", "front"),
    "ground": ("material", "front"),
    "checkpoint": ("trigger",),
    "goal": ("trigger",),
}
FILLER = "layer tile tileset object entity entitie group grid int zone area box rect shape main base level map world"
FILLER += " static left right top bottom up down upper lower middle mid corner edge inner outer big small long short"
FILLER += " ceiling invisible point position pos pit pool flag end one two the of and"
SCENERY = "art graphic visual scenery detail back front behind tree cloud bush bushe flower plant foliage leave"
SCENERY += " mountain hill star sun moon light lighting fog wallpaper"
NEUTRAL, LOOKS = set(FILLER.split()), set(SCENERY.split())
PICTURES = {"water": "decor", "lava": "hazard", "spike": "hazard", "ladder": "climbable"}
SWITCHES = dict.fromkeys(["solid", "collide", "collision", "collidable", "collider", "blocked"], "solid")
SWITCHES |= dict.fromkeys(["oneway", "jumpthrough", "jumpthru", "semisolid"], "oneway")
SWITCHES |= dict.fromkeys(["ladder", "climbable"], "climbable")
SWITCHES |= dict.fromkeys(["hazard", "hazardou", "deadly", "kill", "lethal", "fatal", "hurt", "harmful"], "hazard")
SOLAR2D = {"bodytype", "sensor", "floating", "fixedrotation", "bullet", "sleepingallowed"}
# What a solid with one of these names is, beyond solid.
SPECIAL = ("hazard", "oneway", "climbable", "checkpoint", "goal")


@dataclass(frozen=True)
class Meaning:
    role: str
    word: str  # the name or the property that gives it
    family: str  # or "property"
    sure: bool = True


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """In the singular."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", IN_NAME.sub(" ", name).replace("'", ""))
    written = re.findall(r"[^\W\d_]+", spaced.lower())
    return tuple(word if word.endswith("ss") else word.removesuffix("s") for word in written)


def phrases_in(name: str) -> set[str]:
    """Its words and pairs of words."""
    return {*words_in(name), *map(" ".join, pairwise(words_in(name)))}


def unknown_words(name: str, *families: str) -> set[str]:
    """Those that are neither neutral nor of these families."""
    known = set(MATERIALS if "material" in families else ())
    for family, _, phrases in PHRASES:
        if family in families:
            known.update(word for phrase in phrases & phrases_in(name) for word in phrase.split())
    return {word for word in words_in(name) if len(word) > 1 or not word.isascii()} - known - NEUTRAL - {""}


def is_scenery(name: str) -> bool:
    unknown = unknown_words(name)
    return bool(unknown) and unknown <= LOOKS


@lru_cache(maxsize=4096)
def meaning_of(names: tuple[str, ...]) -> Meaning | None:
    for family, role, phrases in PHRASES:
        for name in names:
            if phrases_in(name) & phrases:
                return Meaning(role, name, family, _is_sure(family, role, name, names))
    return None


def _is_sure(family: str, role: str, name: str, names: tuple[str, ...]) -> bool:
    if family == "art":
        # Platforms that are drawn behind the player are often one-way.
        return not {"background", "platform"} <= phrases_in(name)
    families = (family, *COMPANIONS.get(family, ()))
    rivals = [meaning_of((other,)) for other in names if other != name]
    if any(each and each.family not in families for each in rivals) or family in ("item", "trigger"):
        return False
    return not unknown_words(name, *families) - (LOOKS if role == "decor" else set())


def role_by_picture(name: str) -> str | None:
    """Of a tile among the solid ones. `lavaTop` isn't a block, but `lavaRock` is."""
    written = phrases_in(name)
    if written & MATERIALS or any(written & phrases for _, role, phrases in PHRASES if role == "solid"):
        return None
    return next((role for word, role in PICTURES.items() if word in written), None)


def meaning_by_property(properties: dict[str, object], of_object: bool) -> Meaning | None:
    found: dict[str, Meaning] = {}
    plain = {_switch_word(key): (key, value) for key, value in flattened(properties).items()}
    for word, (key, value) in plain.items():
        if word in SWITCHES and _is_on(value):
            found[SWITCHES[word]] = Meaning(SWITCHES[word], key, "property")
        elif SWITCHES.get(word) == "solid" and truth(value) is False:
            found["decor"] = Meaning("decor", key, "property")
        elif word == "damage" and not of_object and _is_positive(value):  # an object may be an enemy
            found.setdefault("hazard", Meaning("hazard", key, "property", sure=False))
    if "bodytype" in plain:
        switched_on = {word for word, (_, value) in plain.items() if _is_on(value)}
        role, word = ("oneway", "floating") if "floating" in switched_on else ("solid", "bodytype")
        if "sensor" in switched_on:
            role, word = "decor", "sensor"
        found[role] = Meaning(role, plain[word][0], "property", sure=role != "decor")
    return next((found[role] for role in ("hazard", "climbable", "oneway", "solid", "decor") if role in found), None)


def stray_property(properties: dict[str, object], role: str) -> str | None:
    """One that hints at another role; or, on a solid, one that is switched on and isn't understood."""
    for key, value in flattened(properties).items():
        if _switch_word(key) in SWITCHES.keys() | SOLAR2D or has_marks("", {key: value}):
            continue
        is_set = _is_on(value) or _is_positive(value)
        hint = meaning_of((key if is_set else value if isinstance(value, str) and len(value) < 32 else "",))
        if (hint and hint.role in SPECIAL[:3] and hint.role != role) or (value is True and role == "solid"):
            return key
    return None


def _switch_word(key: str) -> str:
    return re.sub(r"^is|s$|[\s_-]", "", key.lower())


def _is_on(value: object) -> bool:
    return value != "" and bool(truth(value))


def _is_positive(value: object) -> bool:
    return isinstance(value, (int, float, str)) and max(numbers_in(value), default=0.0) > 0.0
