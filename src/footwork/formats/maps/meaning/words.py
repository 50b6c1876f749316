"""What the names and properties in other people's maps usually mean."""

import re
from itertools import pairwise

from footwork.formats.maps.plan import Label
from footwork.formats.marks import IN_NAME, truth

COLLISION = "collision collider collide collidable solid"
# The first that fits wins, so `Wall shadows` is decoration and `Player death zone` a hazard. A hyphen joins two words.
MEANINGS = [
    ("decor", "no-collision no-collide non-solid not-solid enemy enemie mob monster npc boss camera"),
    ("decor", "shadow shading parallax deco decor decoration decorative"),
    ("hazard", "hazard spike lava acid death deadly kill killzone deathzone danger damage dont-touch"),
    ("oneway", "oneway one-way jumpthrough jump-through jumpthru jump-thru passthrough pass-through"),
    ("oneway", "semisolid semi-solid"),
    ("climbable", "ladder climbable climb vine"),
    ("solid", COLLISION),
    ("decor", "background back-ground bg backdrop sign"),
    ("solid", "ground wall platform terrain floor block obstacle slope bound boundary boundarie"),
    ("decor", "sky coin gem item pickup collectible collectable key water"),
    ("checkpoint", "checkpoint check-point savepoint save-point"),
    ("goal", "goal exit finish"),
    ("spawn", "spawn spawnpoint player playerstart hero start"),
    ("decor", "foreground fg overlay trigger"),
]
PHRASES = [(role, {phrase.replace("-", " ") for phrase in phrases.split()}) for role, phrases in MEANINGS]
# As the name of a layer, these are as likely to be scenery.
MATERIALS = {"dirt", "stone", "rock", "earth", "brick", "grass", "sand", "ice", "metal", "wood"}
PICTURES = {"water": "decor", "lava": "hazard", "spike": "hazard", "ladder": "climbable"}
SWITCHES = dict.fromkeys(["solid", "collide", "collision", "collidable", "collider", "blocked"], "solid")
SWITCHES |= dict.fromkeys(["oneway", "jumpthrough", "jumpthru", "semisolid"], "oneway")
SWITCHES |= dict.fromkeys(["ladder", "climbable"], "climbable") | dict.fromkeys(["hazard", "deadly", "kill"], "hazard")


def phrases_in(name: str) -> set[str]:
    """Its words and pairs of words, in the singular."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", IN_NAME.sub(" ", name).replace("'", ""))
    written = re.findall(r"[^\W\d_]+", spaced.lower())
    words = [word if word.endswith("ss") else word.removesuffix("s") for word in written]
    return {*words, *map(" ".join, pairwise(words))}


def role_by_name(label: Label) -> tuple[str, str] | None:
    """The role, and the name that gives it."""
    found = [(name, phrases_in(name)) for name in label.names]
    for role, phrases in PHRASES:
        for name, written in found:
            if written & phrases:
                return role, name
    return next((("solid", name) for name, written in found if label.kind == "value" and written & MATERIALS), None)


def role_by_picture(name: str) -> str | None:
    """Of a tile among the solid ones. `lavaTop` isn't a block, but `lavaRock` is."""
    written = phrases_in(name)
    if written & MATERIALS or any(written & phrases for role, phrases in PHRASES if role == "solid"):
        return None
    return next((role for word, role in PICTURES.items() if word in written), None)


def role_by_property(label: Label) -> tuple[str, str] | None:
    """The role, and the property that gives it."""
    found: dict[str, str] = {}
    plain = {re.sub(r"^is|s$|[\s_-]", "", key.lower()): (key, value) for key, value in label.properties.items()}
    for word, (key, value) in plain.items():
        if word in SWITCHES and value != "" and truth(value):
            found[SWITCHES[word]] = key
        elif SWITCHES.get(word) == "solid" and truth(value) is False:
            found["decor"] = key
    # Solar2D's physics bodies.
    if "bodytype" in plain:
        switched_on = {word for word, (_, value) in plain.items() if value != "" and truth(value)}
        role, word = ("oneway", "floating") if "floating" in switched_on else ("solid", "bodytype")
        if "sensor" in switched_on:
            role, word = "decor", "sensor"
        found[role] = plain[word][0]
    by_rank = ("hazard", "climbable", "oneway", "solid", "decor")
    return next(((role, found[role]) for role in by_rank if role in found), None)
